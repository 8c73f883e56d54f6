//! Games among other things: other games, departures, admins and restarts.

use mortar_tests::Game;
use serde_json::json;

use super::*;

fn world_names(game: &mut Game) -> Vec<String> {
    game.run("worlds").as_array().unwrap().iter().map(|world| world["name"].as_str().unwrap().to_owned()).collect()
}

fn whereabouts(game: &mut Game, player: &str) -> Value {
    let player = &game.run(&format!("entities {player}"))[0];
    json!([player["world"], player["x"], player["y"], player["z"]])
}

fn mid_wave(game: &mut Game) {
    game.run("etd join orchard\netd place basic 12 4 12 6\netd start");
    game.step(CONSTRUCTION_TICKS + 100);
}

#[test]
fn each_game_has_its_own_world_gold_and_clock() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 5 64 5\nplayer Bo spawn\nas Alex etd join orchard\nas Bo etd join orchard");
    assert_eq!(world_names(&mut game), ["world", "etd_orchard_0", "etd_orchard_1"]);
    game.run("as Alex etd place basic 2 4\nas Bo etd place gold 2 4\nas Bo etd start");
    game.step(CONSTRUCTION_TICKS + 50);
    let [alex, bo] = ["Alex", "Bo"].map(|name| game.run(&format!("as {name} etd status")));
    assert_eq!(
        json!([alex["state"], alex["gold"], bo["state"], bo["gold"]]),
        json!(["STARTING", 140, "DEFENSIVE_PHASE", 50])
    );
    assert_eq!(entities(&mut game, "rabbit")[0]["world"], "etd_orchard_1");

    game.run("as Alex etd stop");
    assert_eq!(whereabouts(&mut game, "Alex")[0], "world");
    game.run("etd join orchard");
    assert_eq!(whereabouts(&mut game, "console")[0], "etd_orchard_0", "the first free number is used again");
}

#[test]
fn a_player_goes_back_to_where_they_joined_from_and_nothing_is_left_behind() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    game.run("world create lobby flat\nplayer console spawn\nin lobby tp console 5.5 64 -7.5");
    mid_wave(&mut game);
    game.run("etd quit");
    assert_eq!(whereabouts(&mut game, "console"), json!(["lobby", 5.5, 64.0, -7.5]));
    assert_eq!(world_names(&mut game), ["world", "lobby"]);
    assert_eq!(game.run("entities @e[owner=eternal-td]"), json!([]));
}

#[test]
fn staying_offline_or_leaving_the_world_ends_the_game() {
    for departure in ["player console leave\ntick step 2400", "in world tp console 0 64 0"] {
        let folder = Folder::bundled();
        let mut game = Game::sim(&folder);
        mid_wave(&mut game);
        game.run(departure);
        assert_eq!(world_names(&mut game), ["world"], "{departure}");
        assert_eq!([status(&mut game, "state"), status(&mut game, "wave")], [json!("ENDING"), json!(1)]);
        assert_eq!(game.faults(), 0);
    }
}

#[test]
fn a_game_stands_still_while_its_player_is_offline() {
    let folder = Folder::bundled();
    // In the countdown, and in the wave.
    for ticks in [50, CONSTRUCTION_TICKS + 100] {
        let [calm, interrupted] = ["", "player console leave\ntick step 1000\nplayer console spawn"].map(|lines| {
            let mut game = Game::sim(&folder);
            game.run(&format!("etd join orchard\netd place basic 12 4 12 6\netd start\ntick step {ticks}\n{lines}"));
            let ticks_left = game.step_until(5_000, |game| status(game, "wave") == 2);
            let shown = game.run("player console status")["sidebar"].take();
            (ticks_left, game.run("etd status"), shown, game.faults())
        });
        assert_eq!(calm, interrupted);
    }
}

#[test]
fn killing_every_entity_changes_nothing_in_the_game() {
    let folder = Folder::bundled();
    let [calm, wiped] = ["etd status", "kill @e"].map(|command| {
        let mut game = Game::sim(&folder);
        mid_wave(&mut game);
        game.run(command);
        game.step(100);
        let census = ["rabbit", "item_display"].map(|kind| entities(&mut game, kind).len());
        let seat = whereabouts(&mut game, "console");
        finish_wave(&mut game);
        (census, seat, game.run("etd status"), game.faults())
    });
    assert_eq!(calm, wiped);
    assert!(wiped.0[0] > 0 && wiped.0[1] == 2, "{wiped:?}");
}

#[test]
fn a_game_survives_a_restart_a_disable_and_a_reload_of_its_files() {
    let end_of_wave = |interrupt: &dyn Fn(Game, &Folder) -> Game| {
        let folder = Folder::bundled();
        let mut game = Game::with_save(&folder);
        mid_wave(&mut game);
        let mut game = interrupt(game, &folder);
        assert_eq!(whereabouts(&mut game, "console")[0], "etd_orchard_0");
        finish_wave(&mut game);
        (game.tick(), game.run("etd status"), entities(&mut game, "item_display").len(), game.faults())
    };
    let undisturbed = end_of_wave(&|game, _| game);
    let restarted = end_of_wave(&|game, folder| {
        game.stop();
        Game::with_save(folder)
    });
    let disabled = end_of_wave(&|mut game, _| {
        game.run("plugin disable eternal-td\nplugin enable eternal-td");
        game
    });
    let emptied = end_of_wave(&|mut game, folder| {
        folder.remove("plugins/EternalTD/levels");
        folder.remove("plugins/EternalTD/waves");
        assert_eq!(game.run("etd reload")["levels"], 0);
        game
    });
    assert_eq!([&restarted, &disabled, &emptied], [&undisturbed; 3]);
}

#[test]
fn a_game_whose_player_left_while_the_plugin_was_off_ends_when_it_is_back() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    mid_wave(&mut game);
    game.run("plugin disable eternal-td\nplayer console leave\nplugin enable eternal-td");
    assert_eq!(world_names(&mut game), ["world"]);
    assert_eq!((status(&mut game, "state"), game.faults()), (json!("ENDING"), 0));
}

#[test]
fn a_lone_wasm_file_brings_its_levels() {
    let wasm = Folder::bundled().read("plugins/eternal-td.wasm");
    let folder = Folder::empty().with_file("plugins/eternal-td.wasm", wasm);
    let mut game = Game::with_save(&folder);
    for level in ["tutorial", "orchard", "caldera"] {
        game.run(&format!("etd join {level}\netd quit"));
    }
    assert_has(&folder.read_text(TOWERS), "basic_tower:");
}

#[test]
fn the_largest_game_that_files_allow_stays_within_a_ticks_fuel() {
    let tiles: String = (0..64 * 64).map(|index| format!("- w,{},64,{}\n", index % 64 * 3, index / 64 * 3)).collect();
    let gates = "startLocation: w,0,64,0\nendLocation: w,189,64,189";
    let level = format!("worldName: world\nwavesConfigFile: lane_waves.yml\n{gates}\nlevelLocations:\n{tiles}");
    let folder = lane(&repeated(1, "entityType=ZOMBIE:amount=5000:horde:healthMultiplier=1000000"));
    let mut game = Game::sim(&folder);
    folder.write(LANE_LEVEL, level);
    game.run("etd reload\netd showselection lane\netd join lane\netd cheat");
    for (tower, row) in
        [("basic", 1), ("beam", 2), ("basic", 3), ("napalm", 4), ("basic", 5), ("basic", 6), ("basic", 7)]
    {
        game.run(&format!("etd place {tower}{}", (0..63).map(|column| format!(" {column} {row}")).collect::<String>()));
    }
    game.run("etd start");
    game.step(CONSTRUCTION_TICKS + 450);
    game.run("etd map\netd towers");
    assert_eq!((entities(&mut game, "zombie").len(), game.faults()), (400, 0));
}
