//! Three players who enter, kill, leave and reload at random.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;

const CAP: usize = 6;
const NAMES: [&str; 3] = ["Alex", "Sam", "Kim"];
const MOBS: &str = "
mobs:
  pigs:
    {room: hall, positions: [[14, 64, 4], [24, 64, 4]], entityType: PIG, count: 3, maxSimultaneous: 4,
     onCleared: {event: 't:pigs'}}
  herd:
    room: hall
    positions: [24, 64, 16]
    entityType: COW
    onCleared: {event: 't:herd'}
    onWaveCleared: {event: 't:any-wave'}
    waves:
    - {count: 3, onWaveStart: {event: 't:start'}, onWaveCleared: {event: 't:end'}}
    - {count: 2, start: AFTER_DELAY, delayTicks: 15, onWaveStart: {event: 't:start'}, onWaveCleared: {event: 't:end'}}
    - {count: 4, delayTicks: 5, onWaveStart: {event: 't:start'}, onWaveCleared: {event: 't:end'}}
  ooze: {room: vault, positions: [80, 64, 4], entityType: SLIME, count: 2, onCleared: {event: 't:ooze'}}
";
/// Each entry's mobs, by kind and by the health that tells them from offspring, and how many it has in all.
const TOTALS: [(&str, &str, f64, usize); 3] =
    [("pigs", "minecraft:pig", 10.0, 6), ("herd", "minecraft:cow", 10.0, 9), ("ooze", "minecraft:slime", 16.0, 2)];
/// Three sites are cleared, and each of three waves starts, ends, and sets off the entry's own trigger.
const TRIGGERS_PER_RUN: usize = 3 + 3 * 3;

#[derive(Clone, Debug)]
enum Move {
    /// Lines that may be refused. `NAME` is one player and `OTHER` the next.
    Type(usize, &'static str),
    Go(usize, i32),
    Kill(usize),
    Wait(u64),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let lines = vec![
        "as NAME dungeon enter pit",
        "as NAME dungeon enter pit",
        "as NAME dungeon invite OTHER\nas OTHER dungeon accept",
        "as NAME dungeon leave",
        "player NAME leave",
        "player NAME spawn",
        "player NAME spawn",
        "kill NAME",
        "plugin reload dungeons",
        "dungeon reload",
    ];
    let one = prop_oneof![
        4 => (0..3usize, prop::sample::select(lines)).prop_map(|(player, lines)| Move::Type(player, lines)),
        3 => (0..3usize, prop::sample::select(vec![PORCH, HALL, HALL, VAULT])).prop_map(|(player, x)| Move::Go(player, x)),
        4 => (0..64usize).prop_map(Move::Kill),
        1 => (1..20u64).prop_map(Move::Wait),
    ];
    prop::collection::vec(one, 60..120)
}

/// What has been seen of each run, by its world's name.
#[derive(Default)]
struct Ledger {
    spawned: BTreeMap<(String, &'static str), BTreeSet<u64>>,
    deaths: BTreeMap<(String, String), usize>,
    /// By name and wave, with the players that each ran for.
    triggers: BTreeMap<String, BTreeMap<String, BTreeSet<String>>>,
}

impl Ledger {
    fn audit(&mut self, game: &mut Game) {
        let mobs = list(game, "entities @e[owner=dungeons]");
        for run in list(game, "dungeon status") {
            let (world, own) =
                (run["world"].as_str().unwrap(), || mobs.iter().filter(|mob| mob["world"] == run["world"]));
            assert!(own().count() <= CAP && run["mobs_alive"] == own().count(), "{run}");
            assert!(own().filter(|mob| mob["type"] == "minecraft:pig").count() <= 4);
            for (entry, kind, health, total) in TOTALS {
                let spawned = self.spawned.entry((world.to_owned(), entry)).or_default();
                spawned.extend(
                    own()
                        .filter(|mob| mob["type"] == kind && mob["max_health"] == health)
                        .filter_map(|mob| mob["id"].as_u64()),
                );
                assert!(spawned.len() <= total, "{entry} in {world}");
            }
        }
        let mut in_this_turn = BTreeSet::new();
        for event in game.take("event") {
            let (name, data) = (event["name"].as_str().unwrap(), &event["data"]);
            let world = format!("pit_run_{}", data["run"]);
            if name == "on_dungeon_mob_death" {
                *self.deaths.entry((world, data["mob"].as_str().unwrap().to_owned())).or_default() += 1;
            } else if name.starts_with("t:") {
                let trigger = format!("{name} {}", data["wave"]);
                let is_first = in_this_turn.insert((world.clone(), trigger.clone()));
                let players = self.triggers.entry(world).or_default().entry(trigger).or_default();
                assert!(is_first == players.is_empty() && players.insert(data["player"].to_string()), "again: {event}");
            }
        }
        assert_eq!(game.faults(), 0);
    }
}

fn make(game: &mut Game, one: &Move) {
    match *one {
        Move::Type(player, lines) => {
            let lines = lines.replace("NAME", NAMES[player]).replace("OTHER", NAMES[(player + 1) % 3]);
            lines.lines().for_each(|line| drop(game.attempt(line)));
        }
        Move::Go(player, x) if list(game, "entities @a").iter().any(|body| body["name"] == NAMES[player]) => {
            go(game, NAMES[player], x)
        }
        Move::Go(..) => {}
        Move::Kill(choice) => {
            let mobs = list(game, "entities @e[owner=dungeons]");
            mobs.get(choice % mobs.len().max(1)).inspect(|mob| drop(game.run(&format!("kill {}", mob["id"]))));
        }
        Move::Wait(ticks) => game.step(ticks),
    }
}

#[test]
fn no_play_exceeds_a_count_or_repeats_a_trigger_and_every_run_can_be_finished() {
    // With no time to come back, a run always has a member online for its triggers to run for.
    let folder = pit(&format!("maxAliveMobs: {CAP}\nrejoinTicks: 0{MOBS}"));
    folder.remove("plugins/probe.wasm");
    let config = Config { cases: 24, max_shrink_iters: 64, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&moves(), |moves| {
        let (game, mut ledger) = (&mut party(&folder, &["Alex", "Sam"]), Ledger::default());
        game.run("player Kim spawn");
        let finish = (0..12).flat_map(|_| {
            let tour = [PORCH, HALL, VAULT].into_iter().flat_map(|x| (0..3).map(move |player| Move::Go(player, x)));
            tour.chain([Move::Type(0, "kill @e[owner=dungeons]"), Move::Wait(6)])
        });
        for one in
            moves.into_iter().chain([Move::Type(0, "player NAME spawn\nas NAME dungeon enter pit")]).chain(finish)
        {
            make(game, &one);
            ledger.audit(game);
        }
        for run in list(game, "dungeon status") {
            let world = run["world"].as_str().unwrap().to_owned();
            assert_eq!(ledger.triggers[&world].len(), TRIGGERS_PER_RUN, "{:?}", ledger.triggers[&world]);
            for (entry, _, _, total) in TOTALS {
                assert_eq!(ledger.deaths[&(world.clone(), entry.to_owned())], total, "{entry} in {world}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
