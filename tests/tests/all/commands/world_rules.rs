use mortar_tests::{Folder, Game};
use serde_json::json;

use super::{heard, names, place_of, status};

fn breaks(game: &mut Game, player: &str, at: &str) -> bool {
    game.attempt(&format!("player {player} break {at}"))["data"]["broken"] == true
}

fn dealt(game: &mut Game, hit: &str) -> f64 {
    game.run(&format!("damage {hit}"))["dealt"].as_f64().unwrap()
}

#[test]
fn a_rule_has_its_old_and_its_new_name_and_holds_in_one_world() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("world create other\n gamerule doDaylightCycle false\n tick step 10");
    assert_eq!(game.run("gamerule minecraft:advance_time"), json!({ "rule": "advance_time", "value": false }));
    assert_eq!([&game.run("time query")["time"], &game.run("in other time query")["time"]], [0, 10]);
    assert_eq!(game.run("gamerule advance_time true\n tick step 5\n time query")["time"], 5);
    assert_eq!(game.run("gamerule mobGriefing FALSE\n gamerule")["mob_griefing"], false);
    assert!(game.refused("gamerule keepInventroy true").contains("did you mean keep_inventory?"));
    assert!(game.refused("gamerule doFireTick false").contains("Mortar has no game rule"));
    assert!(game.refused("gamerule pvp 1").contains("true or false"));
}

#[test]
fn each_rule_about_harm_stops_its_own_kind_and_no_other() {
    let folder = Folder::empty();
    let hits = ["player_attack by Bo", "arrow by Bo", "fall", "lava", "drown", "mob_attack by @e[type=pig]"];
    for (rule, stopped) in [
        ("pvp", &[0, 1][..]),
        ("fallDamage", &[2]),
        ("fire_damage", &[3]),
        ("drowningDamage", &[4]),
        ("damage", &[0, 1, 2, 3, 4, 5]),
    ] {
        let mut game = Game::sim(&folder);
        game.run(&format!("player Alex spawn\n player Bo spawn\n summon pig\n gamerule {rule} false"));
        for (place, hit) in hits.iter().enumerate() {
            let expected = if stopped.contains(&place) { 0.0 } else { 1.0 };
            assert_eq!(dealt(&mut game, &format!("Alex 1 {hit}")), expected, "{hit} without {rule}");
        }
        assert_eq!(dealt(&mut game, "@e[type=pig] 1 player_attack by Bo"), 1.0);
    }
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n gamerule naturalRegeneration false\n damage Alex 5\n tick step 10s");
    assert_eq!(status(&mut game, "Alex")["health"], 15.0);
}

#[test]
fn the_spawn_is_kept_from_players_and_creepers_but_not_from_those_with_the_permission() {
    let folder = Folder::empty().with_file("server.yml", "worlds:\n  world:\n    spawn-protection: 4\n");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 4 64 0\n give Alex stone\n setblock 3 64 1 chest\n setblock 4 64 2 oak_door");
    heard(&mut game);
    assert_eq!([breaks(&mut game, "Alex", "4 63 -4"), breaks(&mut game, "Alex", "5 63 0")], [false, true]);
    assert_eq!(heard(&mut game), ["Alex: This place is protected"]);
    game.run("player Alex use 3 63 0\n player Alex use 3 64 1");
    assert_eq!(game.text("block 3 64 0"), "minecraft:air");
    let universe = game.server.universe();
    assert!(universe.entities.activity(universe.players.find("Alex").unwrap()).unwrap().window.is_none());
    assert!(game.text("player Alex use 4 64 2\n block 4 64 2").contains("open=true"));
    game.run("permission add Alex mortar.build.anywhere");
    assert!(breaks(&mut game, "Alex", "4 63 -4"));
}

#[test]
fn building_and_drops_can_be_turned_off() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 100 64 0\n gamerule doTileDrops false");
    assert!(breaks(&mut game, "Alex", "102 63 0"));
    assert!(names(&mut game, "entities @e[type=item]").is_empty());
    game.run("gamerule building false");
    assert!(!breaks(&mut game, "Alex", "103 63 0"));
    game.run("op Alex");
    assert!(breaks(&mut game, "Alex", "103 63 0"));
}

#[test]
fn a_death_drops_everything_only_where_the_rule_says_so() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run(
        "player Alex spawn 50 64 0\n give Alex diamond 3\n player Alex equip iron_helmet\n kill Alex\n tick step 30",
    );
    assert_eq!(game.run("clear Alex * 0")["count"], 4);
    game.run("tp Alex 50 64 0\n gamerule keepInventory false\n kill Alex\n tick step 30");
    assert_eq!(game.run("clear Alex * 0")["count"], 0);
    game.run("tp Alex 50 64 0\n tick step 30");
    assert_eq!(game.run("clear Alex * 0")["count"], 4);
}

#[test]
fn a_worlds_game_mode_does_not_leave_that_world_even_across_a_restart() {
    let folder = Folder::empty().with_file("server.yml", "worlds:\n  plots: {game-mode: creative}\n");
    let mut game = Game::with_save(&folder);
    assert!(game.take_logs().iter().any(|line| line.contains("no effect yet") && line.contains("plots")));
    game.run("player Alex spawn\n gamemode adventure Alex\n world create plots\n in plots tp Alex 0 64 0");
    assert_eq!(names(&mut game, "entities @a[gamemode=creative]"), ["Alex"]);
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("in world tp Alex 0 64 0");
    assert_eq!(names(&mut game, "entities @a[gamemode=adventure]"), ["Alex"]);
}

#[test]
fn a_game_decides_the_mode_of_a_player_who_comes_from_a_creative_world() {
    let folder = Folder::bundled().with_file("server.yml", "worlds:\n  world: {game-mode: creative}\n");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n as Alex dungeon enter crypt\n tick step 5");
    assert!(names(&mut game, "entities @a[gamemode=creative]").is_empty());
    game.run("as Alex dungeon leave\n tick step 5");
    assert_eq!(names(&mut game, "entities @a[gamemode=creative]"), ["Alex"]);
}

#[test]
fn the_file_wins_at_each_start_and_a_key_that_is_taken_out_has_no_more_effect() {
    let file = "worlds:\n  world:\n    pvp: false\n    time: noon\n    weather: rain\n    difficulty: hard\n";
    let folder = Folder::empty().with_file("server.yml", file);
    let mut game = Game::with_save(&folder);
    assert_eq!(game.run("tick step 20\n time query")["time"], 6_000);
    assert_eq!(game.run("difficulty")["difficulty"], "hard");
    assert!(game.text("gamerule fall_damage false\n gamerule pvp true").contains("until a restart"));
    game.stop();
    let mut game = Game::with_save(&folder);
    let rules = game.run("gamerule");
    assert_eq!([&rules["pvp"], &rules["fall_damage"]], [false, false]);
    game.stop();
    folder.write("server.yml", "motd: Hi\n");
    let mut game = Game::with_save(&folder);
    assert_eq!(game.run("gamerule pvp")["value"], true);
    assert_eq!(game.run("tick step 20\n time query")["time"], 6_020);
}

#[test]
fn a_misspelt_setting_stops_the_start_with_its_line() {
    for (file, cause) in [
        (
            "worlds:\n  world:\n    biulding: false\n",
            "server.yml:3: a world has no setting `biulding`; did you mean `building`?",
        ),
        ("worlds:\n  pvp: false\n", "server.yml:2: a setting goes under a world's name"),
        ("worlds:\n  world: {time: 24000}\n", "server.yml:2:"),
    ] {
        let refusal = Game::try_with_save(&Folder::empty().with_file("server.yml", file)).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn weather_lasts_as_long_as_it_was_asked_to() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    let mut weather_after = |lines: &str| {
        game.run(lines);
        let worlds = &game.server.universe().worlds;
        worlds.get(worlds.main()).unwrap().info.weather.name()
    };
    assert_eq!([weather_after("weather thunder 2s\n tick step 39"), weather_after("tick step")], ["thunder", "clear"]);
    assert_eq!(weather_after("weather rain 5\n gamerule doWeatherCycle false\n tick step 50"), "rain");
}

#[test]
fn a_player_respawns_at_their_spawn_point_while_its_world_exists() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n world create camp\n in camp spawnpoint Alex 20 64 -9 90\n kill Alex\n tick step 30");
    assert_eq!(place_of(&mut game, "Alex"), json!(["camp", 20.5, 64.0, -8.5]));
    game.run("in world tp Alex 9 64 9\n world delete camp confirm\n kill Alex\n tick step 30");
    assert_eq!(place_of(&mut game, "Alex"), json!(["world", 0.5, 64.0, 0.5]));
}

#[test]
fn a_worlds_spawn_is_set_by_a_line_that_has_the_games_angles() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    assert!(game.text("setworldspawn 9 64 -3 90 0").contains("keeps no angle"));
    game.run("player Alex spawn");
    assert_eq!(place_of(&mut game, "Alex"), json!(["world", 9.5, 64.0, -2.5]));
}
