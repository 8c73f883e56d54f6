//! The arena that any player may enter.

use mortar_tests::{Folder, Game, assert_has, assert_reloads_change_nothing};
use serde_json::{Value, json};

use super::{CONFIG, living};
use crate::games::{TWO_MINUTES, inventory};

fn folder() -> Folder {
    Folder::bundled().with_settings("", "")
}

/// Alex is no operator, has a cake, and is in the arena at the end of its countdown of 5 s.
fn enter(game: &mut Game, boss: &str) {
    game.run(&format!("player Alex spawn 7 64 7\ngive Alex cake\nas Alex em arena {boss}\ntick step 100"));
}

fn alex(game: &mut Game) -> Value {
    game.run("player Alex status")
}

#[track_caller]
fn assert_home(game: &mut Game) {
    let alex = alex(game);
    let seen = json!(["world", "x", "game_mode", "health", "lease"].map(|key| &alex[key]));
    assert_eq!(seen, json!(["world", 7.5, "survival", 20.0, null]));
    assert!(!alex.to_string().contains("Arena kit") && inventory(game, "Alex").contains(&"1 cake".into()), "{alex}");
    assert_eq!((game.run("worlds").as_array().unwrap().len(), living(game).len(), game.faults()), (1, 0, 0));
}

fn fight(game: &mut Game) {
    game.step_until(6_000, |game| {
        // The line fails between two phases.
        drop(game.attempt("player Alex fight @e[owner=phase-bosses,type=!arrow,type=!item,type=!firework_rocket]"));
        alex(game)["world"] == "world"
    });
}

#[test]
fn the_kit_beats_each_sample_boss_and_the_loot_goes_home() {
    for (boss, prize) in [("phase_1_boss.yml", "1 bow"), ("cinder_marshal", "_axe")] {
        let folder = folder();
        let mut game = Game::sim(&folder);
        game.run("player Sam spawn");
        enter(&mut game, boss);
        assert!(!inventory(&mut game, "Alex").contains(&"1 cake".into()));
        fight(&mut game);
        let messages = game.take("message");
        assert!(messages.iter().all(|message| message["to"] == "Alex"), "{messages:#?}");
        assert_has(&json!(messages).to_string(), &["You won in"]);
        assert_has(&inventory(&mut game, "Alex").join("\n"), &[prize]);
        assert_home(&mut game);
    }
}

#[test]
fn every_way_out_leads_home_with_ones_own_things() {
    for way in [
        "as Alex em leave",
        "player Alex hold 8\nplayer Alex use\nplayer Alex click 6",
        "kill Alex\ntick step 21",
        "em kill\ntick step 5",
        "in world tp Alex 7 64 7",
        "plugin disable phase-bosses\nplugin enable phase-bosses",
        &format!("player Alex leave\ntick step {}\nplayer Alex spawn", TWO_MINUTES + 1),
    ] {
        let folder = folder();
        let mut game = Game::sim(&folder);
        enter(&mut game, "");
        assert_eq!((living(&mut game).len(), &alex(&mut game)["game_mode"]), (1, &json!("adventure")));
        game.run(way);
        assert_home(&mut game);
    }
}

#[test]
fn one_who_drops_out_comes_back_into_the_fight_across_a_restart() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    enter(&mut game, "");
    game.run("give Alex emerald\ntick step 5\nplayer Alex leave\ntick step 200");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\ntick step 5");
    assert_eq!((&alex(&mut game)["world"], living(&mut game).len()), (&json!("boss_arena_1"), 1));
    game.run("as Alex em leave");
    assert_eq!(inventory(&mut game, "Alex"), ["1 cake", "1 emerald"]);
    assert_home(&mut game);
}

#[test]
fn only_the_listed_bosses_can_be_fought_and_one_at_a_time() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    assert_has(&game.refused("as Alex em arena cinder_squire"), &["no arena boss"]);
    assert_has(&game.refused("as Alex em leave"), &["not in the arena"]);
    game.run("as Alex em arena");
    assert_has(&game.refused("as Alex em arena"), &["already"]);
    assert_has(&game.refused("as Alex etd join orchard"), &["plugin phase-bosses"]);
    folder.write(CONFIG, "arenaBosses: [cinder_marshall.yml]");
    game.run("as Alex em leave\nem reload");
    assert_has(&game.take_log_with("arenaBosses"), &["cinder_marshall.yml", "cinder_marshal.yml"]);
    assert_has(&game.refused("as Alex em arena"), &["closed"]);
}

#[test]
fn reloads_in_mid_bout_change_nothing() {
    assert_reloads_change_nothing(&folder(), "phase-bosses", |game| {
        enter(game, "");
        fight(game);
    });
}

#[test]
fn help_names_only_what_the_sender_may_use() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    for (root, open, closed) in [
        ("em", "em arena", ["em spawn", "em info", "em kill"]),
        ("siege", "siege status", ["demo", "siege start", "settings"]),
    ] {
        let (for_alex, for_the_console) = (game.text(&format!("as Alex {root}")), game.text(root));
        assert!(for_alex.contains(open) && !closed.iter().any(|line| for_alex.contains(line)), "{for_alex}");
        assert_has(&for_the_console, &closed);
    }
}
