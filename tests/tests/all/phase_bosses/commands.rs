//! The `em` commands.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn spawn_boss_puts_it_on_the_block_aimed_at_or_a_few_steps_ahead() {
    let folder = bosses(&[("a", "")]);
    let mut game = Game::sim(&folder);
    game.run("em spawn boss a 7");
    assert_eq!(boss(&mut game)["level"], 7);
    assert_at(&body(&mut game), [0.5, 64.0, 4.5]);
    game.run("em kill\n setblock 0 65 20 stone\n elitemobs spawn boss a.yml");
    assert_at(&body(&mut game), [0.5, 66.0, 20.5]);
}

#[test]
fn a_wrong_name_gets_a_suggestion_and_each_command_its_permission() {
    let folder = bosses(&[("ogre", "")]);
    let mut game = with_alex(&folder);
    assert_has(&game.refused("em spawn bossAt orge.yml world 0 64 0"), &["did you mean `ogre.yml`?"]);
    assert_has(&game.refused("em kill type ZOMBI"), &["did you mean zombie?"]);
    let commands = [
        ("spawn boss ogre", "place.admin"),
        ("place boss ogre", "place.admin"),
        ("remove", "remove"),
        ("kill", "kill.command"),
        ("respawn all", "respawn.force"),
        ("track boss 1", "boss.track"),
        ("reload", "reload"),
        ("transitiveBlocks cancel", "transitiveblocks"),
    ];
    for (command, permission) in commands {
        assert_has(&game.refused(&format!("as Alex em {command}")), &[&format!("elitemobs.{permission}")]);
    }
}

#[test]
fn kill_takes_bosses_by_type_and_radius_without_loot() {
    let folder = bosses(&[("a", "uniqueLootList: [material=COAL]"), ("b", "entityType: PIG_ZOMBIE")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 1.0);
    game.run(
        "op Alex\n em spawn bossAt a world 50 64 0\n em spawn bossAt b world 0 64 0\n em spawn bossAt b world 50 64 0",
    );
    for (line, left) in [("type ZOMBIFIED_PIGLIN 10", [2, 1]), ("10", [1, 1]), ("type zombie", [0, 1]), ("", [0, 0])] {
        assert_eq!(game.run(&format!("as Alex em kill {line}")), json!({ "removed": 1 }));
        assert_eq!([count(&mut game, "zombie"), count(&mut game, "zombified_piglin")], left);
    }
    assert_eq!(count(&mut game, "item"), 0);
}

#[test]
fn a_placed_point_lasts_until_the_removal_tool_hits_its_boss() {
    let folder = bosses(&[("a", "")]);
    let mut game = with_alex(&folder);
    game.run("op Alex\n as Alex em place boss a\n em reload\n em kill\n tick step 1");
    assert_at(&body(&mut game), [5.5, 64.0, 0.5]);
    game.run("as Alex em remove\n as Alex em remove\n player Alex attack @e[type=zombie]");
    assert_eq!(count(&mut game, "zombie"), 1);
    game.run("as Alex em remove\n player Alex attack @e[type=zombie]\n tick step 5");
    assert_eq!((count(&mut game, "zombie"), game.run("em info a")["spawn_points"].take()), (0, json!([])));
}

#[test]
fn list_and_info_show_the_chain_its_health_and_what_is_unsupported() {
    let folder =
        two_phases("", "healthMultiplier: 2\npowers: [taze.yml, comet_shower.yml]\nuniqueLootList: ['gem.yml:1']");
    write_boss(&folder, "off", "isEnabled: false");
    write_boss(&folder, "typo", "level: 5\ntimeout: soon");
    let mut game = Game::sim(&folder);
    let row = |file: &str, state: &str, phases: u8| json!({ "file": file, "state": state, "phases": phases });
    let rows =
        [row("a.yml", "ready", 2), row("b.yml", "ready", 1), row("off.yml", "off", 0), row("typo.yml", "broken", 0)];
    assert_eq!(game.run("em list"), json!(rows));
    assert_eq!(game.run("em list OF"), json!([rows[2]]));
    let parts =
        ["Phase 1", "1000 of 1000", "Phase 2 from 50 %", "200 of 400", "taze", "`comet_shower.yml`", "`gem.yml`"];
    assert_has(&game.text("em info a.yml"), &parts);
    assert_eq!(game.run("entities"), json!([]));
}

#[test]
fn tracking_shows_the_location_message_from_afar() {
    let folder = bosses(&[("a", "name: Ogre\nlocationMessage: $name, $distance blocks, at $location"), ("quiet", "")]);
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("op Alex\n as Alex em track boss {id}\n tp Alex 300 64 0\n tick step 30"));
    assert_eq!(
        player(&mut game, "Alex")["boss_bars"],
        json!([{ "title": "Ogre, 300 blocks, at 0, 64, 0", "progress": 1.0 }])
    );
    game.run(&format!("as Alex em track boss {id}"));
    assert_eq!(player(&mut game, "Alex")["boss_bars"], json!([]));
    let quiet = spawn(&mut game, "quiet");
    assert_has(&game.refused(&format!("em track boss {quiet}")), &["announcementPriority"]);
}

#[test]
fn recorded_blocks_come_with_the_next_spawn() {
    let folder = bosses(&[("a", "ai: false")]);
    let mut game = Game::sim(&folder);
    assert_has(&game.refused("em transitiveBlocks register a ON_SPAWN"), &["em place boss"]);
    game.run("em place boss a\n fill 2 64 0 2 65 1 stone\n setblock -2 64 0 glass");
    let record = |game: &mut Game, command: &str, clicks: &[&str]| {
        let line = format!("em transitiveBlocks {command} a.yml ON_SPAWN");
        game.run(&line);
        clicks.iter().for_each(|place| drop(game.run(&format!("player console use {place}"))));
        game.run(&line)["blocks"].as_array().unwrap().len()
    };
    assert_eq!(record(&mut game, "registerArea", &["2 64 0", "2 65 1"]), 4);
    assert_eq!(record(&mut game, "edit", &["2 64 0", "2 64 1", "-2 64 0"]), 3);
    game.run("em transitiveBlocks register a ON_SPAWN\n em transitiveBlocks cancel");
    game.run("fill -2 64 0 2 65 1 air\n em kill\n tick step 1");
    assert_eq!(["2 64 0", "2 65 1", "-2 64 0"].map(|place| block(&mut game, place)), ["air", "stone", "glass"]);
}
