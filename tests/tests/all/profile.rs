use mortar_tests::{Folder, Game, Process, assert_has, point};
use serde_json::json;

use crate::MORTAR;

#[test]
fn profile_gives_each_stage_and_what_each_plugin_used() {
    let folder = Folder::probed().with_plugin("greeter");
    let mut game = Game::sim(&folder);
    game.call(json!(["entities.spawn", 1, "zombie", point(0.0, 64.0, 0.0)]));
    game.on("probe", "tick", json!([["spin", 100_000]]));
    let hash = game.run("tick step 10\n hash");
    let profile = game.run("profile");
    let (greeter, probe) = (&profile["plugins"][0], &profile["plugins"][1]);
    assert_eq!(
        (&greeter["fuel_per_tick"], &greeter["entities"], &probe["entities"]),
        (&json!(0), &json!(0), &json!(1))
    );
    assert!(probe["fuel_per_tick"].as_u64().unwrap() > 100_000 && probe["mean_ms"].as_f64().unwrap() > 0.0, "{probe}");
    let stages: f64 =
        profile["stages"].as_array().unwrap().iter().map(|stage| stage["mean_ms"].as_f64().unwrap()).sum();
    assert!((stages - profile["mean_ms"].as_f64().unwrap()).abs() < 0.01, "{profile}");
    assert_eq!(game.run("hash"), hash);
}

#[test]
fn moving_mobs_is_charged_to_whoever_owns_them() {
    let share_of_probe = |of_probe: usize, of_server: usize| {
        let folder = Folder::probed();
        let mut game = Game::sim(&folder);
        for x in 0..of_probe {
            game.call(json!(["entities.spawn", 1, "pig", point(x as f64 * 2.0, 64.0, 0.0)]));
        }
        (0..of_server).for_each(|x| drop(game.run(&format!("summon pig {} 64 40", x * 2))));
        let profile = game.run("tick step 20\n profile");
        let simulation = profile["stages"].as_array().unwrap().iter().find(|stage| stage["name"] == "simulation");
        let [moving, all] = ["entities_ms", "mean_ms"].map(|key| profile["plugins"][0][key].as_f64().unwrap());
        assert!(all >= moving, "{profile}");
        moving / simulation.unwrap()["mean_ms"].as_f64().unwrap()
    };
    assert_eq!(share_of_probe(100, 0), 1.0);
    assert_eq!(share_of_probe(0, 100), 0.0);
    assert!((0.1..0.9).contains(&share_of_probe(100, 100)));
}

#[test]
fn an_overrun_tick_names_the_plugin_that_caused_it() {
    // The backstop ends the call, so the tick is this long on any machine.
    let folder = Folder::probed().with_settings("fuel-per-tick: 1000000000000, milliseconds-per-tick: 300", "");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command(&format!("probe on tick {}", json!([["spin", u64::MAX]])));
    server.wait_for_log("disabled until");
    assert_has(server.command("tps")["last_overrun"].as_str().unwrap(), &["probe ran for"]);
    assert_has(&server.wait_for_log("`profile` has more"), &["tick", "took"]);
}
