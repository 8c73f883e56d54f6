//! What a player has before, during and after a game.

use mortar_tests::Game;
use serde_json::json;

use super::*;
use crate::games::{FIVE_MINUTES, empty_inventory, fill_inventory, hold_without_room, inventory};

fn folder() -> Folder {
    lane(&repeated(9, "entityType=PIG:boss")).with_plugin("probe")
}

fn belongings(game: &mut Game) -> Value {
    let (player, shown) = (player_id(game), game.run("player console status"));
    json!([game.call(json!(["players.inventory", player])), shown["equipment"], shown["game_mode"]])
}

/// Returns what the player had before joining.
fn join_well_equipped(game: &mut Game) -> Value {
    game.run("player console spawn\ngive console arrow 70\ngamemode creative console");
    game.run("player console equip iron_helmet\nplayer console equip shield");
    let before = belongings(game);
    game.run("etd join lane\netd start");
    before
}

#[test]
fn everything_comes_back_however_the_game_ends() {
    let endings = [
        "etd quit",
        "tick step 2000",
        "in world tp console 0 64 0",
        "player console leave\ntick step 2400\nplayer console spawn",
        "player console leave\nplayer console spawn\netd quit",
        "player console leave\netd quit",
        "kill console\netd quit\ntick step 30",
        "plugin disable eternal-td\nplugin enable eternal-td\netd quit",
        "plugin disable eternal-td\nplayer console leave\nplugin enable eternal-td\nplayer console spawn",
        // With a tower on the mouse.
        "player console click 36\netd quit",
    ];
    let folder = folder();
    for ending in endings {
        let mut game = Game::sim(&folder);
        let before = join_well_equipped(&mut game);
        let during = belongings(&mut game);
        assert_eq!((&during[1], &during[2]), (&json!(["minecraft:arrow"]), &json!("adventure")));
        game.run(ending);
        assert_eq!(status(&mut game, "state"), "ENDING", "{ending}");
        assert_eq!((belongings(&mut game), game.faults()), (before, 0), "{ending}");
    }
}

#[test]
fn a_gift_outlasts_a_game_that_ends_without_its_player_or_its_plugin() {
    let folder = folder();
    for ending in [
        "player console leave\ntick step 2400\nplayer console spawn",
        "plugin disable eternal-td\nplugin enable eternal-td\netd quit",
    ] {
        let mut game = joined(&folder);
        game.run(&format!("give console diamond\ntick step 1\n{ending}"));
        assert_eq!(inventory(&mut game, "console"), ["1 diamond"], "{ending}");
    }
    let mut game = joined(&folder);
    game.run("give console diamond\nplayer console click 9\netd quit");
    assert_eq!(inventory(&mut game, "console"), ["1 diamond"], "it was on the mouse");
}

#[test]
fn a_gift_during_the_game_is_kept_and_nothing_is_given_back_twice() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player console spawn\ngive console stone 2\netd join lane\ngive console diamond\netd quit");
    game.run("player console leave\nplayer console spawn\nplugin disable eternal-td\nplugin enable eternal-td");
    let expected = json!([{"item": "minecraft:stone", "count": 2}, {"item": "minecraft:diamond", "count": 1}]);
    assert_eq!(game.run("player console status")["inventory"], expected);
}

#[test]
fn a_tower_item_outside_a_game_vanishes_instead_of_being_placed() {
    let folder = folder();
    let mut game = joined(&folder);
    let beacon = belongings(&mut game)[0][5].take();
    let alex = game.run("player Alex spawn")["id"].take();
    game.call(json!(["players.set-inventory", alex, [beacon]]));
    game.run("player Alex use 3 63 3");
    assert_eq!(game.run("player Alex status")["inventory"], json!([]));
    assert_eq!(game.run("block 3 64 3 world")["block"], "minecraft:air");
}

#[test]
fn a_dropped_tower_goes_back_to_the_hotbar() {
    let folder = folder();
    let mut game = joined(&folder);
    let before = belongings(&mut game);
    game.run("player console drop");
    assert_eq!((belongings(&mut game), entities(&mut game, "item").len()), (before, 0));
}

#[test]
fn a_player_in_a_game_may_fly_even_after_a_death_and_takes_no_damage() {
    let folder = folder();
    let mut game = joined(&folder);
    let may_fly = |game: &Game| {
        let universe = game.server.universe();
        universe.entities.player(universe.players.find("console").unwrap()).unwrap().may_fly()
    };
    game.attempt("damage console 5");
    assert_eq!((game.run("player console status")["health"].take(), may_fly(&game)), (json!(20.0), true));
    game.run("kill console\ntick step 30");
    assert!(may_fly(&game));
    game.run("etd quit");
    assert!(!may_fly(&game));
}

#[test]
fn a_gift_that_is_dropped_in_the_game_comes_back() {
    let folder = folder();
    for ending in ["etd quit", "player console leave\ntick step 2400\nplayer console spawn"] {
        let mut game = joined(&folder);
        // A death throws it down.
        hold_without_room(&mut game, "console", "diamond_sword");
        game.run("kill console");
        empty_inventory(&mut game, "console");
        game.run("tick step 30\nin world_0 tp console 0 64 0");
        assert_eq!(entities(&mut game, "item").len(), 1);
        game.run(ending);
        assert_eq!(inventory(&mut game, "console"), ["1 diamond_sword"], "{ending}");
    }
}

#[test]
fn a_gift_that_does_not_fit_waits_for_room() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player console spawn");
    fill_inventory(&mut game, "console");
    game.run("etd join lane\ngive console diamond\netd quit");
    game.step(FIVE_MINUTES + 1);
    empty_inventory(&mut game, "console");
    game.step(20);
    assert_eq!(inventory(&mut game, "console"), ["1 diamond"]);
}
