//! Players who wander, climb, teleport and build, with every bundled plugin loaded.
//!
//! `MORTAR_SIEGE_SEEDS=0..200` plays those seeds in place of the first few.

use mortar_data::Random;
use mortar_tests::samples;

use super::*;

const LANDS: [Option<&str>; 5] = [None, Some("1.16"), None, Some("minestom-vanilla"), Some("1.18.2")];
const ROUNDS: usize = 30;
const TICKS_PER_ROUND: u64 = 10;
const MATERIALS: [&str; 8] =
    ["stone", "oak_planks", "obsidian", "oak_fence", "red_carpet", "glass_pane", "water", "air"];

struct Party {
    game: Game,
    random: Random,
    world: &'static str,
    /// The world's spawn, and how far from it players appear.
    middle: (i64, i64),
    spread: i64,
}

impl Party {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.random.next_u64() % (high - low + 1) as u64) as i64
    }

    /// A place on the ground. The samples are small, so the land may end sooner than the spread does.
    fn somewhere(&mut self) -> [i64; 3] {
        for spread in [self.spread, self.spread, 200, 200, 64, 64, 16, 0] {
            let (x, z) = (self.middle.0 + self.between(-spread, spread), self.middle.1 + self.between(-spread, spread));
            let mut is_ground = |y: &i64| block(&mut self.game, &format!("{x} {y} {z} {}", self.world)) != "air";
            if let Some(y) = (0..160).rev().step_by(3).find(&mut is_ground) {
                return [x, y + 3, z];
            }
        }
        [self.middle.0, 100, self.middle.1]
    }

    fn act(&mut self, player: &str) {
        let body = self.game.run(&format!("entities {player}"))[0].take();
        let [x, y, z] = ["x", "y", "z"].map(|axis| number(&body[axis]).floor() as i64);
        let (dx, dz, material) = (self.between(-40, 40), self.between(-40, 40), MATERIALS[self.between(0, 7) as usize]);
        let lines = match self.between(0, 15) {
            0..=5 => vec![format!("player {player} walk {} {y} {}", x + dx, z + dz)],
            6 => {
                let top = y + self.between(3, 90);
                let pillar = format!("fill {x} {y} {z} {x} {} {z} stone", top - 1);
                vec![format!("player {player} stop"), pillar, format!("tp {player} {x} {top} {z}")]
            }
            7 => {
                let [x, y, z] = self.somewhere();
                vec![format!("tp {player} {x} {y} {z}")]
            }
            8 => vec![format!("fill {} {} {} {} {} {} {material} hollow", x - 4, y - 1, z - 4, x + 4, y + 4, z + 4)],
            9 => vec![format!(
                "fill {} {y} {} {} {} {} {material}",
                x + 2,
                z + 2,
                x + 2 + dx.abs(),
                y + 2,
                z + 2 + dz.abs()
            )],
            10 => vec![
                format!("player {player} break {} {} {z}", x + 1, y - 1),
                format!("player {player} use {x} {} {}", y - 1, z + 2),
            ],
            11 => vec![format!("player {player} fight @e[owner=siege,limit=20]")],
            _ => Vec::new(),
        };
        for line in lines {
            // A player may be dead, out of reach or above the world just now.
            self.game.attempt(&format!("in {} {line}", self.world));
        }
    }
}

/// Returns the most fuel that any plugin used in one turn.
fn play(folder: &Folder, seed: u64) -> u64 {
    let land = LANDS[seed as usize % LANDS.len()].and_then(|land| Some(samples()?.join("worlds/anvil").join(land)));
    let world = if land.is_some() { "land" } else { "world" };
    let mut game = Game::sim_with_seed(folder, seed);
    if let Some(land) = land {
        game.run(&format!("world import land {}", land.display()));
    }
    let spawn = game.run(&format!("in {world} player P0 spawn\n entities P0"))[0].take();
    let middle = (number(&spawn["x"]) as i64, number(&spawn["z"]) as i64);
    let mut party = Party { game, random: Random::new(seed, "wandering"), world, middle, spread: 0 };
    party.spread = [30, 100, 300, 3_000][party.between(0, 3) as usize];
    let (players, phase) = (party.between(1, 20), party.between(1, 100));
    for player in 1..players {
        let [x, y, z] = party.somewhere();
        party.game.run(&format!("in {world} player P{player} spawn {x} {y} {z}"));
        // Waves take minutes to reach the cap, so each player starts with a share of it.
        party.game.run(&format!("in {world} siege spawn {} {} {y} {z}", (20 * phase / players).max(1), x + 12));
    }
    party.game.run(&format!("in {world} siege start\n in {world} siege phase {phase}\n in {world} time set night"));
    party.game.run("effect give @a resistance 1000 4\n give @a stone 64");
    for _ in 0..ROUNDS {
        (0..players).for_each(|player| party.act(&format!("P{player}")));
        party.game.step(TICKS_PER_ROUND);
    }

    let runtime = party.game.server.runtime();
    let peak = runtime.plugins().map(|(owner, _)| runtime.costs(owner).peak_fuel).max().unwrap();
    let about = format!("seed {seed}: {players} players in {world} at phase {phase}, peak fuel {peak}");
    println!(
        "{about}, {} zombies, {} fields solved",
        count(&mut party.game, "zombies"),
        count(&mut party.game, "fields_solved")
    );
    assert_eq!(party.game.faults(), 0, "{about}: {:#?}", party.game.take_logs());
    assert!(peak <= TICK_FUEL * 6 / 10, "{about}");
    peak
}

#[test]
fn no_plugin_faults_or_nears_its_fuel_however_players_move() {
    let seeds = std::env::var("MORTAR_SIEGE_SEEDS").unwrap_or("0..4".to_owned());
    let (first, end) = seeds.split_once("..").expect("seeds are given as FIRST..END");
    let folder = Folder::bundled().with_settings("", "");
    let peak = (first.parse().unwrap()..end.parse().unwrap()).map(|seed| play(&folder, seed)).max();
    println!("the most fuel in one turn was {peak:?}");
}
