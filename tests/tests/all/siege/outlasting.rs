//! Whole games of `siege play`: what building is worth, generated land, and that a game repeats exactly.

use mortar_tests::{assert_has, assert_reloads_change_nothing, mortar};
use serde_json::json;

use super::*;
use crate::{MORTAR, games::inventory};

/// These slots of the kit's hotbar hold the blocks for the walls and for the roof.
const STONE: [u8; 2] = [2, 3];
const DIRT: [u8; 2] = [4, 4];
/// The second wave comes 1,326 ticks into the night, and needs about 200 to arrive.
const INTO_THE_SECOND_WAVE: u64 = 1_800;

/// Lines with which Alex builds a keep from the kit, block by block, and gets on top. Its walls are six high, and its
/// roof reaches `roof` blocks from the middle: 1 is flush with them, and 2 makes a ledge.
fn keep(slots: [u8; 2], roof: i32) -> String {
    let square = |reach: i32, y: i32| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |z| (x, y, z)));
    let click = |(x, y, z): (i32, i32, i32)| format!("player Alex use {x} {y} {z}\n");
    let walls: String = (64..70).flat_map(|y| square(1, y)).filter(|&(x, _, z)| (x, z) != (0, 0)).map(click).collect();
    let (top, [first, second]): (String, _) = (square(roof, 70).map(click).collect(), slots);
    format!("player Alex hold {first}\n {walls} player Alex hold {second}\n {top} in siege_1 tp Alex 0 71 0\n")
}

/// Returns how many ticks of the first night two stand-ins last, after these lines.
fn ticks_lasted(folder: &Folder, seed: u64, building: &str) -> u64 {
    let mut game = Game::sim_with_seed(folder, seed);
    game.run("player Alex spawn\n player Sam spawn\n as Alex siege play\n as Alex siege invite Sam");
    game.run(&format!("{building}\n as Sam siege join Alex\n as Alex siege ready\n as Sam siege ready"));
    while status(&mut game, "state") != "over" && count(&mut game, "night_ticks") < INTO_THE_SECOND_WAVE {
        game.step(20);
    }
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
    count(&mut game, "night_ticks")
}

#[test]
fn stone_walls_with_a_ledge_outlast_dirt_which_outlasts_doing_nothing() {
    let folder = folder();
    // Dirt buys only seconds, so one lucky night must not decide.
    let mean = |building: &str| (0..3).map(|seed| ticks_lasted(&folder, seed, building)).sum::<u64>() / 3;
    let (idle, dirt, stone) = (mean(""), mean(&keep(DIRT, 1)), ticks_lasted(&folder, 0, &keep(STONE, 2)));
    println!("ticks of the night lasted: {idle} doing nothing, {dirt} on dirt, and {stone} or more on stone");
    assert!(idle < dirt && dirt < stone && stone >= INTO_THE_SECOND_WAVE, "{idle}, {dirt}, {stone}");
}

/// The siege, with the two plugins that give it land.
fn with_land() -> Folder {
    let (folder, new) = (folder(), Folder::bundled());
    for path in ["plugins/terrain.wasm", "plugins/survival.wasm"] {
        folder.write(path, new.read(path));
    }
    folder
}

/// A game in parts: up to the first wave, on through a fall, and through a dawn into the next night.
fn parts(building: &str) -> [String; 3] {
    [
        format!(
            "siege config playWarningTicks 20\n player Alex spawn\n player Sam spawn\n as Alex siege play 1\n {building}
            as Alex siege invite Sam\n as Sam siege join Alex\n effect give Alex resistance 1000 4
            as Alex siege ready\n as Sam siege ready\n tick step 100"
        ),
        "player Alex fight @e[type=zombie]\n kill Sam\n tick step 120".to_owned(),
        "in siege_1 time set 22990\n tick step 20\n as Alex siege ready\n tick step 30".to_owned(),
    ]
}

fn games() -> [(Folder, [String; 3]); 2] {
    [(folder(), parts(&keep(STONE, 2))), (with_land(), parts(""))]
}

#[test]
fn a_game_has_the_same_hash_with_reloads() {
    for (folder, parts) in games() {
        assert_reloads_change_nothing(&folder, "siege", |game| {
            game.run(&parts.join("\n"));
            assert_eq!([count(game, "nights"), count(game, "phase")], [1, 2]);
        });
    }
}

#[test]
fn a_game_has_the_same_hash_with_restarts() {
    let [straight, restarted] = [false, true].map(|restarts| {
        games().map(|(folder, parts)| {
            let mut game = Game::with_save(&folder);
            for part in parts {
                game.run(&part);
                if restarts {
                    game.stop();
                    game = Game::with_save(&folder);
                }
            }
            (game.run("hash"), game.run("siege status"), game.faults())
        })
    });
    assert_eq!(straight, restarted);
}

#[test]
fn a_game_on_a_new_server_with_all_its_plugins_has_the_same_hash_with_restarts() {
    let [straight, restarted] = [false, true].map(|restarts| {
        let folder = Folder::new_server();
        let mut game = Game::with_save(&folder);
        for part in ["tick step 1".to_owned()].into_iter().chain(parts("")) {
            game.run(&part);
            if restarts {
                let before = game.run("hash");
                game.stop();
                game = Game::with_save(&folder);
                assert_eq!(game.run("hash"), before, "after {part}");
            }
        }
        game.run("hash")
    });
    assert_eq!(straight, restarted);
}

#[test]
fn a_game_replays() {
    for (folder, parts) in games() {
        let elsewhere = Folder::empty();
        let recording = elsewhere.text_of("play.recording");
        let played = mortar(MORTAR, &["sim", &folder.text_of(""), "--record", &recording], &parts.join("\n"));
        assert_has(&played.stdout, &["Night 2 falls"]);
        assert_has(&mortar(MORTAR, &["replay", &recording], "").stdout, &["Every hash matches"]);
    }
}

#[test]
fn on_generated_land_a_player_starts_with_nothing_can_craft_and_is_found_by_the_horde() {
    let folder = with_land();
    for seed in 1..=3 {
        let mut game = scene(&folder, "player Alex spawn\n give Alex diamond");
        assert_eq!(game.run(&format!("as Alex siege play {seed}")), json!({ "world": "siege_1", "kit": false }));
        assert!(inventory(&mut game, "Alex").is_empty());
        game.run("give Alex oak_log\n player Alex craft oak_planks\n as Alex siege ready");
        game.step_until(1_000, |game| status(game, "state") == "over");
        assert!(game.faults() == 0 && fuel(&game).1 < TICK_FUEL / 2, "seed {seed}: {:?}", fuel(&game));
        assert_eq!(inventory(&mut game, "Alex"), ["1 diamond"]);
    }
}

#[test]
fn a_party_gets_the_kit_if_either_plugin_is_missing_and_once_if_survival_is_lost() {
    let folder = with_land();
    let mut game = scene(&folder, "player Alex spawn");
    for plugin in ["terrain", "survival"] {
        assert_eq!(game.run(&format!("plugin disable {plugin}\n as Alex siege play"))["kit"], true);
        assert_eq!(block(&mut game, "500 63 500 siege_1"), "grass_block");
        game.run(&format!("as Alex siege leave\n plugin enable {plugin}"));
    }

    game.run("as Alex siege play 1\n plugin disable terrain\n tick step 20");
    assert!(inventory(&mut game, "Alex").is_empty(), "the save has the generator, so the land goes on");
    for _ in 0..2 {
        game.run("plugin disable survival\n tick step 20\n plugin enable survival\n tick step 20");
        assert_eq!(inventory(&mut game, "Alex").iter().filter(|stack| *stack == "1 iron_sword").count(), 1);
    }
    game.run("give Alex oak_log\n player Alex craft oak_planks");
    assert_eq!(game.faults(), 0);
}
