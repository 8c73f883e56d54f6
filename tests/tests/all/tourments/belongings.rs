//! What a player brings to a level, and what the plugin keeps of them.

use super::*;
use crate::games::{FIVE_MINUTES, empty_inventory, fill_inventory, hold_without_room, inventory, plugin_figure, throw};

fn folder() -> Folder {
    super::folder().with_plugin("probe").with_file("plugins/Tourments/levels/trial.txt", "rat_90_0")
}

fn with_a_sword_dropped(mut game: Game) -> Game {
    game.run("player Alex spawn 7.5 64 9.5\nas Alex tourments play trial");
    throw(&mut game, "Alex", "diamond_sword");
    game.run("in tourments_1 tp Alex 20 64 0");
    game
}

#[test]
fn a_dropped_sword_comes_back_however_the_level_ends() {
    let folder = folder();
    for ending in [
        "as Alex tourments quit",
        "as Alex tourments play trial\nas Alex tourments quit",
        "kill Alex",
        "in tourments_1 tp Alex 103 64 0",
        "in world tp Alex 0 64 0",
        "player Alex leave\ntick step 2400\nplayer Alex spawn",
        "tick step 6100\nas Alex tourments quit",
        "plugin disable tourments\nplugin enable tourments\nas Alex tourments quit",
        "plugin disable tourments\ntick step 6100\nplugin enable tourments\nas Alex tourments quit",
        "plugin disable tourments\nplayer Alex leave\nplugin enable tourments\nplayer Alex spawn",
    ] {
        let mut game = with_a_sword_dropped(Game::sim(&folder));
        game.run(&format!("{ending}\ntick step 130"));
        assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"], "{ending}");
        assert_eq!((list(&game.run("worlds")).len(), game.faults()), (1, 0), "{ending}");
    }
}

#[test]
fn one_that_is_picked_up_again_is_not_given_twice() {
    let folder = folder();
    let mut game = with_a_sword_dropped(Game::sim(&folder));
    game.run("tick step 40\nin tourments_1 tp @e[type=item] 20 64 0\ntick step 20\nplugin disable tourments");
    game.step(FIVE_MINUTES);
    game.run("plugin enable tourments\nas Alex tourments quit");
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"]);
}

#[test]
fn it_waits_through_a_restart_and_for_room() {
    let folder = folder();
    let mut game = with_a_sword_dropped(Game::with_save(&folder));
    fill_inventory(&mut game, "Alex");
    game.run("player Alex leave\ntick step 2400");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\ntick step 50");
    assert_has(&game.take_messages().join("\n"), &["inventory is full"]);
    empty_inventory(&mut game, "Alex");
    game.step(20);
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"]);
}

#[test]
fn a_level_goes_on_when_the_plugin_is_enabled_again() {
    let folder = folder();
    let mut game = with_a_sword_dropped(Game::sim(&folder));
    game.run("plugin disable tourments\ntick step 60\nplugin enable tourments\ntick step 5");
    assert_eq!(status(&mut game)["state"], "playing");
    let home = game.run("as Alex tourments quit\nentities Alex")[0].take();
    assert_eq!(position(&home), [7.5, 64.0, 9.5]);
}

#[test]
fn no_result_piles_up_for_those_who_have_left() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let mut stored_after = |players: std::ops::Range<u32>| {
        for name in players.map(|number| format!("P{number}")) {
            game.run(&format!("player {name} spawn\nas {name} tourments play trial\nkill {name}\ntick step 25"));
            game.run(&format!("player {name} leave\ntick step 1"));
        }
        plugin_figure(&mut game, "tourments", "stored_bytes")
    };
    assert_eq!(stored_after(100..120), stored_after(120..160));
}

#[test]
fn what_the_mouse_holds_on_leaving_comes_back() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nas Alex tourments play trial");
    hold_without_room(&mut game, "Alex", "diamond_sword");
    game.run("as Alex tourments quit");
    empty_inventory(&mut game, "Alex");
    game.run("player Alex close");
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"]);
}
