//! A trapped call leaves no trace, whatever it did first.
//!
//! Two games get the same random calls, and one of them also gets calls that trap. `PROPTEST_CASES` runs more cases.

use mortar_tests::{Folder, Game, block, point};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

const KINDS_OF_STEP: usize = 60;
const SETUP: &str = "player Alex spawn\n summon pig\n summon zombie 3 64 3\n setblock 0 64 5 chest";

/// A kind of step, and the numbers that choose its arguments.
type Choice = (usize, [u8; 4]);

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn a_trapped_call_leaves_the_hash_and_all_that_follows_unchanged(
        rounds in prop::collection::vec((script(), script(), 0..5usize), 20),
    ) {
        let limits = "faults-per-minute: 1000, memory-mb: 64";
        let folder = Folder::probed().with_settings(limits, "grants: {probe: [write-files, run-commands]}");
        let [mut trapping, mut calm] = [(); 2].map(|()| Game::sim(&folder));
        trapping.run(SETUP);
        calm.run(SETUP);
        for (doomed, kept, trap) in rounds {
            let mut steps = steps_for(&trapping, &doomed);
            steps.push(ending(trap));
            let (hash, faults) = (trapping.hash(), trapping.faults());
            trapping.refused(&format!("probe call {}", json!(steps)));
            prop_assert_eq!((trapping.hash(), trapping.faults()), (hash, faults + 1), "after {}", json!(steps));

            let line = format!("probe call {}", json!(steps_for(&calm, &kept)));
            let [after_trap, after_none] = [&mut trapping, &mut calm].map(|game| {
                let results = game.run(&line);
                game.step(1);
                (results, game.hash(), game.take("message"), game.take("event"), game.take_heard())
            });
            prop_assert_eq!(after_trap, after_none, "{} after {}", line, json!(steps));
        }
    }
}

fn script() -> impl Strategy<Value = Vec<Choice>> {
    prop::collection::vec((0..KINDS_OF_STEP, any::<[u8; 4]>()), 1..25)
}

fn ending(trap: usize) -> Value {
    let endings = json!([
        ["panic"],
        ["spin", u64::MAX],
        ["recurse"],
        ["allocate", 100_000_000],
        ["repeat", u32::MAX, ["random.next"]],
    ]);
    endings[trap].clone()
}

fn steps_for(game: &Game, choices: &[Choice]) -> Vec<Value> {
    let (universe, entities) = (game.server.universe(), &game.server.universe().entities);
    // With ids that are stale, and ids that an earlier step of the same call may make.
    let mut ids: Vec<u64> = entities.all().map(|(index, _)| entities.id(index).0).collect();
    ids.extend([0, ids.len() as u64 + 1]);
    let mut worlds: Vec<u32> = universe.worlds.iter().map(|(id, _)| id.0).collect();
    worlds.extend([1, worlds[worlds.len() - 1] + 1]);
    choices.iter().map(|&choice| step(choice, &ids, &worlds)).collect()
}

fn step((kind, numbers): Choice, ids: &[u64], worlds: &[u32]) -> Value {
    let [a, b, c, d] = numbers.map(usize::from);
    let (id, other, world, alex) = (ids[a % ids.len()], ids[b % ids.len()], worlds[c % worlds.len()], 1);
    let [x, y, z] = [a % 40, 80 + b % 8, d % 40].map(|number| number as i32 - 20);
    let (at, spot) = (block(x, y, z), point(x.into(), f64::from(y) + 4.0, z.into()));
    let (name, state, scope) = (format!("n{}", d % 3), d % 8, ["Nothing", "Owned", "All"][d % 3]);
    let pair = json!({ "xs": [x % 3, 1], "ys": [y, 5], "zs": [z % 3, 1] });
    let item = json!({ "item": "iron_helmet", "count": 1, "name": name, "lore": [] });
    let template = [json!("Flat"), json!("Empty"), json!({ "CopyOf": world })][a % 3].clone();
    let effect = ["poison", "instant_damage", "instant_health", "levitation"][c % 4];
    let command = json!({ "path": name, "help": "", "parameters": [], "repeat_last": 0, "needs_player": false, "reads_files": false });
    let arrow = json!({
        "kind": "arrow", "position": spot, "velocity": point(0.0, -1.0, 0.0), "damage": 3, "gravity": 0.05,
        "lifetime_ticks": 9,
    });
    let steps: [Value; KINDS_OF_STEP] = [
        json!(["blocks.set-block", world, at, state]),
        json!(["blocks.fill", world, at, block(0, 64, 0), state]),
        json!(["blocks.set-blocks", world, at, block(x + 1, y, z), [state, 1]]),
        json!(["blocks.get-blocks", world, at, block(x, 64, z)]),
        json!(["blocks.request-break", world, at, id]),
        json!(["blocks.request-place", { "in_world": world, "position": at, "block": state }]),
        json!(["columns.spawn", world, "zombie", pair]),
        json!(["columns.remove", [id, other]]),
        json!(["columns.set-positions", [id, other], pair]),
        json!(["columns.set-velocities", [id, other], { "xs": [x % 3, 1], "ys": [1, 0], "zs": [0, 0] }]),
        json!(["columns.set-yaws", [id, other], [c, d]]),
        json!(["columns.set-healths", [id, other], [c % 3, d % 30]]),
        json!(["columns.set-numbers", name, [id, other], [c, d]]),
        json!(["columns.numbers", name, [id]]),
        json!(["combat.request-damage", { "target": id, "amount": d % 30, "cause": "mob_attack", "attacker": other }]),
        json!(["combat.launch", world, arrow]),
        json!(["commands.register", command]),
        json!(["commands.add-alias", name, "probe call"]),
        json!(["commands.set-suggestions", name, [d.to_string()]]),
        json!(["commands.run-as-console", format!("setblock {x} {y} {z} dirt")]),
        json!(["display.tell", alex, name]),
        json!(["display.set-boss-bar", name, { "title": name, "progress": 1, "colour": "Red", "viewers": [id] }]),
        json!(["display.set-boss-bar", name, null]),
        json!(["display.set-sidebar", alex, { "title": name, "lines": [] }]),
        json!(["entities.spawn", world, "pig", spot]),
        json!(["entities.remove", id]),
        json!(["entities.nearby", world, spot, d]),
        json!(["entities.teleport", id, world, spot]),
        json!(["entities.set-look", id, c, d % 90]),
        json!(["entities.set-max-health", id, d]),
        json!(["entities.set-name", id, name]),
        json!(["entities.set-traits", id, d]),
        json!(["entities.set-scale", id, d % 4]),
        json!(["entities.set-equipment", id, "Head", item]),
        json!(["entities.set-effect", id, { "effect": effect, "amplifier": d % 3, "duration_ticks": b % 9 }]),
        json!(["files.write", name, a.to_string()]),
        json!(["files.read", name]),
        json!(["messaging.publish", "test:ping", d]),
        json!(["messaging.set-fact", name, a]),
        json!(["players.set-game-mode", alex, (["Survival", "Creative"][a % 2])]),
        json!(["players.give", alex, item]),
        json!(["random.next"]),
        json!(["state.set", name, a.to_string()]),
        json!(["state.delete", name]),
        json!(["subscriptions.damage-hook", scope, a]),
        json!(["subscriptions.named-event", "test:ping", a % 2 == 0]),
        json!(["timers.set", name, a % 4, 1 + b % 4]),
        json!(["timers.cancel", name]),
        json!(["worlds.create", name, template]),
        json!(["worlds.remove", world]),
        json!(["worlds.set-day-time", world, a, b % 2 == 0]),
        json!(["worlds.set-dimension", world, "the_end"]),
        json!(["blocks.set-chest-items", world, block(0, 64, 5), [null, item]]),
        json!(["blocks.set-block", world, block(0, 64, 5), state]),
        json!(["entities.set-viewers", id, [other]]),
        json!(["entities.set-vehicle", id, other]),
        json!(["entities.drop-items", world, spot, item]),
        json!(["players.set-may-fly", alex, a % 2 == 0]),
        json!(["menus.open", alex, { "key": name, "title": name, "items": [item] }]),
        json!(["menus.close", alex]),
    ];
    steps[kind].clone()
}
