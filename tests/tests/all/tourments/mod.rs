//! Tourments, through its real `.wasm`.

mod belongings;
mod files;
mod gates;
mod hero;
mod leech;
mod levels;
mod putride;
mod rat;
mod sentinel;
mod walkthrough;
mod walls;

use mortar_tests::{Folder, Game, assert_has};
use serde_json::{Value, json};

const CONFIG: &str = "plugins/Tourments/config.yml";
const RAMPARTS: &str = "plugins/Tourments/levels/ramparts.txt";
const TICKS_BETWEEN_STRIKES: u64 = 10;

/// Tourments alone, on a server where nobody heals, so that every HP lost shows.
fn folder() -> Folder {
    let wasm = "plugins/tourments.wasm";
    Folder::empty().with_file(wasm, Folder::bundled().read(wasm)).with_settings("", "regeneration-ticks: 0")
}

fn configured(config: &str) -> Folder {
    folder().with_file(CONFIG, config)
}

/// One enemy at 0 64 0 of the main world, and the stand-in Alex.
struct Duel {
    game: Game,
    enemy: Value,
    _folder: Folder,
}

impl Duel {
    fn new(kind: &str, hero_x: f64) -> Self {
        Self::in_folder(folder(), &format!("{kind} 0.0 64 0.0"), hero_x)
    }

    /// `arguments` are those of `tourments spawn`.
    fn in_folder(folder: Folder, arguments: &str, hero_x: f64) -> Self {
        let mut game = Game::sim(&folder);
        game.run(&format!("player Alex spawn {hero_x:?} 64 0.0"));
        let enemy = game.run(&format!("tourments spawn {arguments}"))["id"].take();
        Self { game, enemy, _folder: folder }
    }

    fn status(&mut self) -> Value {
        status(&mut self.game)
    }

    fn hero_hp(&mut self) -> f64 {
        number(&self.status()["hp"])
    }

    /// Null once it is gone.
    fn enemy(&mut self) -> Value {
        let status = self.status();
        list(&status["enemies"]).iter().find(|enemy| enemy["id"] == self.enemy).cloned().unwrap_or_default()
    }

    fn enemy_hp(&mut self) -> f64 {
        self.enemy()["hp"].as_f64().unwrap_or(0.0)
    }

    fn state(&mut self) -> String {
        self.enemy()["state"].as_str().unwrap_or("gone").to_owned()
    }

    fn move_hero(&mut self, x: f64, z: f64) {
        self.game.run(&format!("tp Alex {x:.4} 64 {z:.4}"));
    }

    /// Puts the hero this far west of the enemy.
    fn stand_off(&mut self, blocks: f64) {
        let [x, _, z] = position(&self.enemy());
        self.move_hero(x - blocks, z);
    }

    fn heal_hero(&mut self) {
        self.game.run("effect give Alex instant_health 1 10");
    }

    /// The HP that the enemy loses to one strike.
    fn strike(&mut self, stroke: &str) -> f64 {
        let before = self.enemy_hp();
        assert_eq!(self.game.run(&format!("as Alex tourments strike {stroke}"))["struck"], true);
        before - self.enemy_hp()
    }

    /// Returns how many ticks that took.
    #[track_caller]
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> u64 {
        for ticks in 0..2_000 {
            if is_done(self) {
                return ticks;
            }
            self.game.step(1);
        }
        panic!("still waiting: {}\n{:#?}", self.status(), self.game.take_logs());
    }

    #[track_caller]
    fn wait_for(&mut self, state: &str) -> u64 {
        self.wait_until(|duel| duel.state() == state)
    }

    /// The HP that the hero loses next.
    #[track_caller]
    fn next_wound(&mut self) -> f64 {
        let before = self.hero_hp();
        self.wait_until(|duel| duel.hero_hp() < before);
        before - self.hero_hp()
    }

    /// The enemy after each of so many ticks.
    fn watch(&mut self, ticks: usize) -> Vec<Value> {
        let step = |_| {
            self.game.step(1);
            self.enemy()
        };
        (0..ticks).map(step).collect()
    }
}

impl Drop for Duel {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.game.faults(), 0, "{:#?}", self.game.take_logs());
        }
    }
}

fn status(game: &mut Game) -> Value {
    game.run("tourments status Alex")
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn position(thing: &Value) -> [f64; 3] {
    ["x", "y", "z"].map(|axis| number(&thing[axis]))
}

fn distance(a: &Value, b: &Value) -> f64 {
    position(a).into_iter().zip(position(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

#[test]
fn each_enemy_spawns_with_its_figures() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let mut figures = |kind: &str| {
        let data = game.run(&format!("tourments spawn {kind} 0 64 0"));
        let body = game.run(&format!("entities {}", data["id"]))[0].take();
        assert_eq!((number(&body["health"]), &body["owner"]), (number(&data["hp"]), &json!("tourments")));
        ["hp", "attack", "defense", "xp"].map(|field| data[field].as_u64().unwrap())
    };
    assert_eq!(figures("rat"), [31, 24, 3, 34]);
    assert_eq!(figures("sangsueVolante"), [8, 20, 1, 24]);
    assert_eq!(figures("GRANDPUTRIDE"), [240, 30, 60, 500]);
    assert_eq!(figures("sentinelle")[1..], [44, 50, 101]);
    let sentinel_hps: std::collections::BTreeSet<u64> = (0..150).map(|_| figures("sentinelle")[0]).collect();
    assert_eq!(sentinel_hps, (55..=65).collect());
}

#[test]
fn bad_commands_are_refused_with_the_cause() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    for (line, cause) in [
        ("tourments spawn dragon 0 64 0", "sangsueVolante"),
        ("tourments spawn sentinelle 0 64 0 10", "PROBA should be from 1 to 9"),
        ("tourments spawn sentinelle 0 64 0 99", "99 needs a variable"),
        ("tourments spawn rat 0 64 0 3", "Only a sentinelle"),
        ("tourments var a/b 1", "letters or digits"),
        ("tourments play rampart", "Did you mean `ramparts`?"),
        ("as Alex tourments quit", "not in a level"),
        ("as Alex tourments spawn rat 0 64 0", "permission"),
    ] {
        assert_has(&game.refused(line), &[cause]);
    }
    assert_eq!((status(&mut game)["enemies"].take(), game.faults()), (json!([]), 0));
}

#[test]
fn as_many_enemies_as_there_is_room_for_fit_a_tick() {
    let folder = configured("hero: {defense: 1000, hp: 1000}");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 0 64 0\ntourments var 1 1");
    for index in 0..1_000 {
        let kind = ["rat ~", "sangsueVolante ~", "sentinelle ~ 99 1", "grandPutride ~"][index % 4];
        game.run(&format!("tourments spawn {}", kind.replace('~', &format!("{} 64 {}", 3 + index % 8, index % 5))));
    }
    assert_has(&game.refused("tourments spawn rat 0 64 0"), &["room for 1000 enemies"]);
    game.step(50);
    game.run("as Alex tourments strike low\ntourments status Alex\ntourments clear");
    assert_eq!(status(&mut game)["enemies"], json!([]));
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
}
