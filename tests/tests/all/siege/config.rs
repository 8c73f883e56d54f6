//! `lethalbreed.json`.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;
use crate::games::MISHAPS;

#[test]
fn a_file_from_the_mod_is_read_with_a_summary_and_warnings() {
    let file = "{\n\"Breaking\": {\n\"breakProgressPerTick\": 0.5,\n\"breakMaxHardness\": 30.0\n},\n\
                \"Pack\": {\"packEnabled\": true, \"packMaxSize\": 24},\n\"breachRadios\": 3\n}";
    let folder = folder().with_file(CONFIG, file);
    let mut game = Game::sim(&folder);
    assert_has(
        &game.take_logs().join("\n"),
        &[
            "lethalbreed.json:4: `breakMaxHardness` is 30, so obsidian is immune",
            "lethalbreed.json:7: unknown key `breachRadios` is ignored; did you mean `breachRadius`?",
            "2 of LethalBreed's keys do nothing here: packEnabled, packMaxSize",
        ],
    );
    assert_eq!(game.run("siege breach stone 1")["ticks"], 3);
    assert_eq!(game.run("siege breach obsidian 1")["ticks"], json!(null));
}

#[test]
fn the_command_writes_the_same_file_and_changes_nothing_else() {
    let folder = folder();
    let (before, mut game) = (folder.read_text(CONFIG), Game::with_save(&folder));
    assert_eq!(game.run("siege config breakgraceticks")["value"], 10);
    game.run("siege config breakGraceTicks 25");
    assert_has(&game.refused("siege config breakGraceTicks 2.5"), &["a whole number from 1 to 1000"]);
    assert_has(&game.refused("siege config breakGraceTick 2"), &["did you mean `breakGraceTicks`?"]);
    assert_has(&game.refused("siege config packEnabled false"), &["do nothing here"]);
    game.stop();
    assert_eq!(folder.read_text(CONFIG), before.replace("\"breakGraceTicks\": 10", "\"breakGraceTicks\": 25"));
    assert_eq!(Game::with_save(&folder).run("siege config breakGraceTicks")["value"], 25);
}

#[test]
fn a_file_that_does_not_parse_is_never_overwritten_and_the_settings_stay() {
    let folder = folder().with_file(CONFIG, r#"{"navSpeed": 2}"#);
    let mut game = Game::with_save(&folder);
    let broken = "{\n  \"navSpeed\": 3\n  \"leapChance\": 1\n}";
    folder.write(CONFIG, broken);
    assert_has(&game.refused("siege reload"), &["stay as they were"]);
    assert_has(&game.refused("siege config navSpeed 4"), &["does not parse", "lethalbreed.json:3"]);
    assert_eq!(game.run("siege config navSpeed")["value"], 2.0);
    game.stop();
    assert_eq!(folder.read_text(CONFIG), broken);
}

#[test]
fn no_setting_at_either_end_of_its_range_faults_the_plugin() {
    let shipped: Value = serde_json::from_slice(&folder().read(CONFIG)).unwrap();
    let keys = shipped.as_object().unwrap().values().flat_map(|group| group.as_object().unwrap());
    let numbers: Vec<&String> = keys.filter(|(_, value)| value.is_number()).map(|(key, _)| key).collect();
    // Out of range is clamped, so these stand for the two ends, in four mixtures.
    for ends in [[-1e9, -1e9], [1e9, 1e9], [-1e9, 1e9], [1e9, -1e9]] {
        let file = numbers.iter().zip(ends.into_iter().cycle()).map(|(&key, end)| (key.clone(), json!(end as i64)));
        let folder = folder().with_file(CONFIG, Value::Object(file.collect()).to_string());
        let mut game =
            scene(&folder, &format!("{} player Alex spawn 0 64 0\n siege start\n time set night", hut("stone")));
        for variant in ["sprinter", "leaper", "bomber", "screamer", "healer", "juggernaut", "necromancer", "splitter"] {
            game.run(&format!("siege spawn 3 0 64 5 {variant}"));
        }
        game.run("siege phase 1000000\n tick step 60\n damage @e[type=zombie] 1000 magic\n tick step 30\n siege breach stone 9");
        assert_eq!(game.faults(), 0, "{ends:?}: {:#?}", game.take_logs().last());
    }
}

#[test]
fn the_settings_outlast_a_mishap_of_their_file_which_is_not_replaced() {
    for mishap in MISHAPS {
        let folder = folder().with_file(CONFIG, r#"{"navSpeed": 2}"#);
        Game::with_save(&folder).stop();
        mishap(&folder, CONFIG);
        let spoilt = std::fs::read(folder.path().join(CONFIG)).ok();
        let mut game = Game::with_save(&folder);
        game.take_log_with(CONFIG);
        assert_has(&game.refused("siege reload"), &["stay as they were"]);
        assert_has(&game.refused("siege config leapChance 1"), &[CONFIG]);
        assert_eq!(game.run("siege config navSpeed")["value"], 2.0);
        assert!(std::fs::read(folder.path().join(CONFIG)).ok() == spoilt);
        folder.write(CONFIG, "{}");
        assert_eq!(game.run("siege reload\nsiege config navSpeed")["value"], 1.0);
    }
}

#[test]
fn a_refused_write_is_told_and_changes_no_setting() {
    let folder = folder().with_settings("", "");
    let mut game = Game::with_save(&folder);
    assert_has(&game.refused("siege config navSpeed 2"), &[CONFIG, "is unchanged"]);
    assert_eq!(game.run("siege config navSpeed")["value"], 1.0);
}
