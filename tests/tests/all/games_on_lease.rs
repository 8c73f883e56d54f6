//! The three games that borrow their players: when the plugin goes, when the player does, and across an upgrade.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::{Value, json};

use crate::{
    games::{TWO_MINUTES, inventory},
    upgrade::folder_of_1_0_0,
};

/// Each plugin, with the commands that start and leave its game.
const GAMES: [[&str; 3]; 3] = [
    ["eternal-td", "etd join orchard", "etd quit"],
    ["dungeons", "dungeon enter crypt", "dungeon leave"],
    ["tourments", "tourments play ramparts", "tourments quit"],
];

/// Returns how the player is before any game.
fn arrive(game: &mut Game, name: &str) -> Value {
    game.run(&format!("player {name} spawn 40.5 64 -7.5\ngive {name} diamond 5\nplayer {name} equip iron_helmet"));
    game.run(&format!("damage {name} 5 magic\ngamemode creative {name}"));
    condition(game, name)
}

fn condition(game: &mut Game, name: &str) -> Value {
    let status = game.run(&format!("player {name} status"));
    // Tourments takes its shield back only while it runs.
    let worn: Vec<&Value> =
        status["equipment"].as_array().unwrap().iter().filter(|it| *it != "minecraft:shield").collect();
    json!([
        (["world", "x", "z", "health", "max_health", "game_mode", "inventory", "lease"].map(|key| &status[key])),
        worn
    ])
}

fn folder() -> Folder {
    Folder::bundled().with_settings("", "regeneration-ticks: 0")
}

#[test]
fn a_player_gets_their_things_back_from_a_plugin_that_is_disabled_missing_or_purged() {
    for [plugin, start, _] in GAMES {
        for (fate, is_offline) in ["disable", "missing", "purge"].into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let folder = folder();
            let mut game = Game::sim(&folder);
            let before = arrive(&mut game, "Alex");
            game.run(&format!("as Alex {start}\ntick step 2"));
            assert_ne!(condition(&mut game, "Alex"), before);
            game.run(if is_offline { "player Alex leave" } else { "" });
            if fate != "disable" {
                folder.remove(&format!("plugins/{plugin}.wasm"));
                game.server.rescan_plugins();
            }
            game.run(&if fate == "missing" { String::new() } else { format!("plugin {fate} {plugin}") });
            game.run(if is_offline { "player Alex spawn" } else { "" });
            assert_eq!(condition(&mut game, "Alex"), before, "{plugin}, {fate}, offline: {is_offline}");
        }
    }
}

#[test]
fn one_who_drops_out_comes_back_into_their_game_across_a_restart() {
    for [plugin, start, leave] in GAMES {
        let folder = folder();
        let mut game = Game::with_save(&folder);
        let before = arrive(&mut game, "Alex");
        game.run(&format!("as Alex {start}\ntick step 2"));
        let playing = condition(&mut game, "Alex");
        game.run(&format!("player Alex leave\ntick step {}", TWO_MINUTES - 1));
        game.stop();

        let mut game = Game::with_save(&folder);
        game.run("player Alex spawn\ntick step 5");
        assert_eq!(condition(&mut game, "Alex"), playing, "{plugin}");
        game.run(&format!("as Alex {leave}"));
        assert_eq!((condition(&mut game, "Alex"), game.faults()), (before, 0), "{plugin}");
    }
}

#[test]
fn a_game_for_one_ends_when_its_player_has_been_away_for_two_minutes() {
    for [plugin, start, _] in [GAMES[0], GAMES[2]] {
        let folder = folder();
        let mut game = Game::sim(&folder);
        let before = arrive(&mut game, "Alex");
        game.run(&format!("as Alex {start}\nplayer Alex leave"));
        assert_eq!(game.step_until(3_000, |game| game.run("worlds").as_array().unwrap().len() == 1), TWO_MINUTES);
        let worn = game.run("player Alex spawn\nplayer Alex status")["equipment"].to_string();
        assert_eq!((condition(&mut game, "Alex"), worn.contains("shield")), (before, false), "{plugin}");
    }
}

#[test]
fn a_hero_is_in_no_other_game_and_nobody_in_another_game_is_a_hero() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 0 64 0\ntourments spawn sentinelle 9 64 0 99 1");
    assert_has(&game.refused("as Alex etd join orchard"), &["plugin tourments"]);
    game.run("tp Alex 99 64 0\ntick step 201\nas Alex dungeon enter crypt");
    game.run("in crypt_run_1 tourments spawn sentinelle 15 1 8 99 1\ntick step 5");
    assert_eq!((game.run("player Alex status")["max_health"].take(), game.faults()), (json!(20.0), 0));
}

#[test]
fn what_1_0_0_put_away_in_mid_game_comes_back_after_a_swap_or_a_restart() {
    let names = |state: &str| ["Towers", "Delver", "Hero"].map(|name| format!("{name}{state}"));
    for restarts in [false, true] {
        let (folder, new) = (folder_of_1_0_0().with_settings("", "regeneration-ticks: 0"), Folder::bundled());
        let mut game = Game::with_save(&folder);
        let mut before = Value::Null;
        for (name, [_, start, _]) in ["On", "Off", "Held"].into_iter().flat_map(|it| names(it).into_iter().zip(GAMES)) {
            before = arrive(&mut game, &name);
            game.run(&format!("as {name} {start}\ntick step 2"));
        }
        game.run("player TowersOff leave\nplayer DelverOff leave\nplayer HeroOff leave\ngive TowersOn emerald");
        let playing = names("On").map(|name| game.run(&format!("entities {name}"))[0].take());

        let upgrade = || {
            for path in GAMES.map(|[plugin, ..]| format!("plugins/{plugin}.wasm")) {
                folder.write(&path, new.read(&path));
            }
        };
        if restarts {
            game.stop();
            upgrade();
            game = Game::with_save(&folder);
        } else {
            upgrade();
            GAMES.iter().for_each(|[plugin, ..]| drop(game.run(&format!("plugin reload {plugin}"))));
        }
        for (name, was) in names("On").iter().zip(playing) {
            let body = game.run(&format!("entities {name}"))[0].take();
            assert_eq!(
                ["world", "x", "z", "health"].map(|key| &body[key]),
                ["world", "x", "z", "health"].map(|key| &was[key])
            );
        }

        game.run("tick step 2\nplayer TowersOff spawn\nplayer HeroOff spawn\nplayer DelverOff spawn");
        game.run(
            "as DelverOff dungeon leave\nas DelverOn dungeon leave\nas HeroOn tourments quit\nas TowersOn etd quit",
        );
        assert_eq!(inventory(&mut game, "TowersOn"), ["1 emerald", "5 diamond"]);
        for name in ["DelverOn", "HeroOn", "DelverOff"] {
            assert_eq!(condition(&mut game, name), before, "{name}, restarts: {restarts}");
        }
        // Their games had ended in 1.0.0, which kept no way home after that.
        for name in ["TowersOff", "HeroOff"] {
            let now = condition(&mut game, name);
            assert_eq!(now[0].as_array().unwrap()[3..], before[0].as_array().unwrap()[3..], "{name}");
            assert_eq!(now[1], before[1], "{name}");
        }
        assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());

        // Only a lease could give these theirs.
        GAMES.iter().for_each(|[plugin, ..]| drop(game.run(&format!("plugin disable {plugin}"))));
        for name in names("Held") {
            assert_eq!(condition(&mut game, &name), before, "{name}, restarts: {restarts}");
        }
    }
}
