//! Files as admins save them, and files that are wrong.

use mortar_tests::{Game, mortar};

use super::*;
use crate::MORTAR;

const CLEAN: &str = "\
isEnabled: true
baseMobAmount: 7
waveEntities:
- wave=1:entityType=ZOMBIE:healthMultiplier=1.5:fast
prewaveMessages:
- wave: 1
  message:
  - \"&aPr\u{ea}t ?\"
";

/// What a player would see of the lane's first wave.
fn first_wave(folder: &Folder) -> (Value, String, String) {
    let mut game = Game::sim(folder);
    let welcome = game.text("etd join lane");
    game.run("etd start");
    (game.run("etd preview lane_waves.yml 1"), welcome, heard(&mut game))
}

#[test]
fn messy_files_play_like_clean_ones() {
    let expected = first_wave(&lane(CLEAN));
    assert_has(&expected.2, "Pr\u{ea}t ?");
    let windows_1252: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    let wave_files = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        windows_1252,
        CLEAN.replace("true", "yes").replace(": 7", ": '7'").replace("wave: 1", "wave: \"1\"").into_bytes(),
        CLEAN.replace("ZOMBIE", "minecraft:zombie").replace("fast", "fast:").into_bytes(),
        CLEAN.replace("=1:entityType=ZOMBIE:", " = 1 : entityType = zombie : ").into_bytes(),
        format!("baseMobAmount: 99\n{}", CLEAN.replace("wave=1", "wave=9:wave=1")).into_bytes(),
    ];
    for file in wave_files {
        assert_eq!(first_wave(&lane("").with_file(LANE_WAVES, &file)), expected, "{}", String::from_utf8_lossy(&file));
    }

    let level = lane_level().replace(",64,", ".5, 64.0, ").replace('\n', "\r\n");
    let renamed = Folder::bundled()
        .with_file("plugins/EternalTD/levels/Lane.YAML", level)
        .with_file("plugins/EternalTD/waves/lane_waves.yaml", CLEAN);
    assert_eq!(first_wave(&renamed), expected);
}

#[test]
fn a_wrong_file_is_named_with_line_cause_and_cure_and_harms_no_other() {
    let level = lane_level();
    let cut_in_two = ["- world,15,64,0,0,0\n", "- world,15,64,3,0,0\n", "- world,15,64,6,0,0\n"]
        .iter()
        .fold(level.clone(), |level, tile| level.replace(tile, ""));
    let cases = [
        (LANE_WAVES, CLEAN.replace("ZOMBIE", "ZOMBI"), "waves/lane_waves.yml:4: ", "did you mean `ZOMBIE`?"),
        (LANE_WAVES, CLEAN.replace("1.5", "1,5"), "waves/lane_waves.yml:4: ", "write `1.5`"),
        (LANE_WAVES, CLEAN.replace("  message", "\tmessage"), "waves/lane_waves.yml:7: ", "tab"),
        (LANE_WAVES, CLEAN.replace("fast", "amount=99999999999"), "waves/lane_waves.yml:4: ", "from 1 to 5000"),
        (LANE_WAVES, String::new(), "waves/lane_waves.yml:1: ", "`waveEntities` is missing"),
        (LANE_WAVES, "#".repeat(300_000), "waves/lane_waves.yml: ", "larger than 256 KiB"),
        (
            LANE_WAVES,
            format!("waveEntities:\n{}", "- wave=1:entityType=PIG\n".repeat(501)),
            "lane_waves.yml:502: ",
            "500 entries",
        ),
        (LANE_LEVEL, cut_in_two, "levels/lane.yml:5: ", "no route"),
        (LANE_LEVEL, level.replace("lane_waves", "lane_wave"), "levels/lane.yml:3: ", "did you mean `lane_waves.yml`?"),
        (LANE_LEVEL, level.replace("Name: world", "Name: moon"), "levels/lane.yml:2: ", "no world `moon`"),
    ];
    for (path, content, place, cure) in cases {
        let folder = lane(CLEAN).with_file(path, content);
        let mut game = Game::sim(&folder);
        let logs = game.take_logs();
        assert!(matches!(&logs[..], [only] if only.contains(place) && only.contains(cure)), "{logs:#?}");
        assert_has(&game.refused("etd join lane"), cure);
        if path == LANE_WAVES {
            assert_has(&game.refused("etd preview lane_waves 1"), place);
        }
        assert_has(&game.text("etd levels"), place);
        game.run("etd join orchard");
    }
}

#[test]
fn check_fails_on_an_error_and_only_warns_of_a_gap() {
    for (line, status, message) in [
        ("wave=3:entityType=PIG", 0, "lane_waves.yml:3: warning: wave 2 is missing"),
        ("wave=2:entityType=PIGG", 1, "lane_waves.yml:3: error: `entityType` `PIGG` is not a mob; did you mean `PIG`?"),
    ] {
        let folder = lane(&format!("{}- {line}\n", repeated(1, "entityType=PIG")));
        let finished = mortar(MORTAR, &["check", folder.path().to_str().unwrap()], "");
        assert_eq!(finished.status, Some(status));
        assert_has(&finished.stdout, message);
    }
}

#[test]
fn a_wave_file_that_is_turned_off_takes_its_level_with_it() {
    let folder = lane(&CLEAN.replace("true", "no"));
    let mut game = Game::sim(&folder);
    assert_has(&game.refused("etd join lane"), "waves/lane_waves.yml is turned off");
    folder.write(LANE_WAVES, CLEAN);
    game.run("etd reload\netd join lane");
}

#[test]
fn a_broken_tower_file_gives_way_to_the_defaults() {
    let folder = lane(CLEAN).with_file(TOWERS, "basic_tower:\n  cost: 7\n  damage: lots\n");
    let mut game = Game::sim(&folder);
    assert_has(&game.take_logs()[0], "towers.yml:3: ");
    assert_eq!(game.run("etd towers")[0]["price"], 10);
    folder.write(TOWERS, "basic_tower:\n  cost: 7\n");
    assert_eq!(game.run("etd reload\netd towers")[0]["price"], 7);
}

#[test]
fn a_truncated_world_is_explained_on_joining() {
    let path = "plugins/EternalTD/worlds/etd_orchard.schem";
    let folder = Folder::bundled();
    folder.write(path, &folder.read(path)[..500]);
    let mut game = Game::sim(&folder);
    assert_has(&game.refused("etd join orchard"), "Cannot copy the world etd_orchard");
    game.run("etd join caldera");
}

#[test]
fn one_reload_reads_a_hundred_levels_but_only_for_an_operator() {
    let folder = Folder::bundled().with_settings("", "");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\npermission add Alex eternaltd.admin\nas Alex etd reload");
    let caldera = folder.read("plugins/EternalTD/levels/caldera.yml");
    (0..100).for_each(|number| folder.write(&format!("plugins/EternalTD/levels/copy{number}.yml"), &caldera));
    assert_has(&game.refused("as Alex etd reload"), "too much to read in a tick, so an operator or the console");
    assert_eq!(game.run("op Alex\nas Alex etd reload")["levels"], 103);
    game.run("etd levels\netd menu\netd join copy99");
    assert_eq!(game.faults(), 0);
}

#[test]
fn a_folder_past_its_limit_loses_the_files_that_do_not_fit_without_a_fault() {
    let folder = Folder::bundled().with_settings("", "");
    let mut game = Game::sim(&folder);
    // At 40 bytes an item, six of these fit 1,536 KiB beside the bundled files. Every item is a mistake.
    let dense = format!("prewaveMessages: [{}]", "a,".repeat(6_400));
    (0..8).for_each(|number| folder.write(&format!("plugins/EternalTD/waves/z{number}.yml"), &dense));
    game.run("etd reload");
    assert!(!game.refused("etd preview z5 1").contains("in all"));
    assert_has(&game.refused("etd preview z6 1"), "more than 1536 KiB in all");
    folder.write(LANE_LEVEL, format!("levelLocations: [{}]", "a,".repeat(11_000)));
    (0..8).for_each(|number| folder.remove(&format!("plugins/EternalTD/waves/z{number}.yml")));
    assert_eq!(game.run("player Alex spawn\netd reload")["levels"], 3);
    assert_has(&game.refused("as Alex etd showselection lane"), "an operator or the console");
    assert_eq!(game.faults(), 0);
}

#[test]
fn the_largest_wave_file_can_be_previewed_and_played() {
    let entries = (0..10_000).map(|index| format!("- wave={}:entityType=PIG\n", index / 500 + 1));
    let folder = lane(&format!("waveEntities:\n{}", entries.collect::<String>())).with_settings("", "");
    let mut game = joined(&folder);
    game.run("etd preview lane 1\netd start");
    game.step(CONSTRUCTION_TICKS + 10);
    assert_eq!((status(&mut game, "state"), game.faults()), ("DEFENSIVE_PHASE".into(), 0));
}

#[test]
fn a_file_dense_with_mistakes_leaves_the_others_playable() {
    let floods = [
        (LANE_WAVES, format!("waveEntities:\n{}", "- entityType=ZOMBIFIED_PIGLINN:hord:fsat\n".repeat(6000))),
        (LANE_WAVES, format!("waveEntities: [{}]", "a,".repeat(130_000))),
        (LANE_WAVES, format!("prewaveMessages: [{}]", "a,".repeat(130_000))),
        (LANE_WAVES, format!("prewaveMessages: [{}]", "a,".repeat(11_900))),
        (LANE_LEVEL, lane_level() + &"- a\n".repeat(11_900)),
        (LANE_LEVEL, lane_level().replace("- world,0,64,3,0,0\nend", &("- w,0,64,3\n".repeat(11_900) + "end"))),
    ];
    for (path, content) in floods {
        let folder = lane(CLEAN).with_file(path, content).with_settings("", "");
        let mut game = Game::sim(&folder);
        assert_eq!((game.run("etd reload")["levels"].as_u64(), game.faults()), (Some(3), 0));
    }
}

#[test]
fn every_accepted_mob_can_be_spawned() {
    let source = include_str!("../../../../guests/eternal-td/src/files/mobs.rs");
    let list = source.split_once("] = [").unwrap().1.split_once("];").unwrap().0;
    let mobs: Vec<&str> = list.split('"').skip(1).step_by(2).collect();
    let entries: String = mobs.iter().map(|mob| format!("- wave=1:entityType={mob}:boss:air\n")).collect();
    let folder = lane(&format!("waveEntities:\n{entries}- wave=1:entityType=SNOWMAN:boss:horde:air\n"));
    let mut game = joined(&folder);
    game.run("etd start");
    game.step(CONSTRUCTION_TICKS + 2 * (mobs.len() as u64 + 2));
    assert_eq!(game.run("entities @e[owner=eternal-td]").as_array().unwrap().len(), mobs.len() + 2);
    assert_eq!(entities(&mut game, "snow_golem").len(), 3);
}
