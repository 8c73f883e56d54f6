//! The course of a game: states, messages, gold, lives and cheats.

use mortar_tests::Game;
use serde_json::json;

use super::*;

#[test]
fn a_game_passes_through_the_four_states() {
    let folder = lane(&repeated(1, "entityType=ZOMBIE:amount=1"));
    let mut game = joined(&folder);
    game.step(500);
    assert_eq!(
        game.run("etd status"),
        json!({"state": "STARTING", "wave": 0, "gold": 150, "lives": 20, "cheated": false})
    );
    game.run("eternaltd go");
    game.step(CONSTRUCTION_TICKS - 1);
    assert_eq!(status(&mut game, "state"), "CONSTRUCTION_PHASE");
    assert_has(&game.refused("etd start"), "already started");
    game.step(1);
    assert_eq!(status(&mut game, "state"), "DEFENSIVE_PHASE");
    finish_wave(&mut game);
    assert_eq!(
        game.run("etd status"),
        json!({"state": "ENDING", "wave": 1, "gold": 160, "lives": 18, "cheated": false})
    );
    assert_has(&heard(&mut game), "Victory");

    game.run("etd join lane");
    assert_eq!(status(&mut game, "state"), "STARTING");
}

#[test]
fn messages_come_at_the_start_of_their_phase() {
    let folder = lane(
        "waveEntities: [wave=1:entityType=ZOMBIE:amount=1, wave=2:entityType=ZOMBIE:fast:treasure]\n\
         prewaveMessages: [{wave: 1, message: ['&aBuild!']}, {wave: 2, message: [More]}]\n\
         waveMessages: [{wave: 1, message: ['&cFight!']}]",
    );
    let mut game = joined(&folder);
    let said = |game: &mut Game| {
        let lines = game.take_messages();
        ["Build!", "Fight!", "More"].map(|text| lines.iter().any(|line| line == text))
    };
    game.run("etd start");
    assert_eq!(said(&mut game), [true, false, false]);
    game.step(CONSTRUCTION_TICKS - 1);
    assert_eq!(said(&mut game), [false, false, false]);
    game.step(1);
    assert_eq!(said(&mut game), [false, true, false]);
    finish_wave(&mut game);
    let between_waves = heard(&mut game);
    assert_has(&between_waves, "More");
    assert_has(&between_waves, "Modifiers: fast, treasure");
}

#[test]
fn a_wave_pays_once_and_a_perfect_one_half_again() {
    let folder = lane(&repeated(3, "entityType=ZOMBIE:amount=1"));
    let mut game = joined(&folder);
    game.run("etd start");
    finish_wave(&mut game);
    assert_eq!(status(&mut game, "gold"), 150 + 10);
    assert!(!heard(&mut game).contains("Perfect"));

    game.run("etd place basic 3 0");
    finish_wave(&mut game);
    game.step(100);
    assert_eq!(status(&mut game, "gold"), 150 + 2 + 20 + 10);
    assert_has(&heard(&mut game), "Wave 2 cleared: +20 gold. Perfect: +10 gold");
}

#[test]
fn each_boss_costs_five_lives_and_the_lost_wave_pays_nothing() {
    let folder = lane(&repeated(9, "entityType=WITHER_SKELETON:boss"));
    let mut game = joined(&folder);
    game.run("etd start");
    for lives in [15, 10, 5, 0] {
        finish_wave(&mut game);
        assert_eq!(status(&mut game, "lives"), lives);
    }
    assert_eq!(
        game.run("etd status"),
        json!({"state": "ENDING", "wave": 4, "gold": 210, "lives": 0, "cheated": false})
    );
    assert_has(&heard(&mut game), "Defeat at wave 4");
}

#[test]
fn a_level_ends_at_the_first_missing_wave() {
    let folder = lane(&(repeated(2, "entityType=PIG:amount=1") + "- wave=4:entityType=PIG\n"));
    let mut game = joined(&folder);
    game.run("etd start");
    finish_game(&mut game);
    assert_eq!(status(&mut game, "wave"), 2);
}

#[test]
fn the_cheat_is_never_taken_back() {
    let folder = lane(&repeated(1, "entityType=PIG"));
    let mut game = joined(&folder);
    let cheated = json!({"state": "STARTING", "wave": 0, "gold": 10_000_000, "lives": 1_000_000, "cheated": true});
    for mode in ["is on", "is off"] {
        assert_has(&game.text("etd cheat"), mode);
        assert_eq!(game.run("etd status"), cheated);
    }
}

#[test]
fn a_wave_that_is_jumped_back_to_pays_again() {
    let folder = lane(&repeated(5, "entityType=PIG:amount=1"));
    let mut game = joined(&folder);
    game.run("etd setwave 3");
    finish_wave(&mut game);
    game.step_until(300, |game| !entities(game, "pig").is_empty());
    game.run("etd setwave 3");
    assert_eq!(entities(&mut game, "pig").len(), 0);
    finish_wave(&mut game);
    let expected = json!({"state": "CONSTRUCTION_PHASE", "wave": 4, "gold": 210, "lives": 16, "cheated": true});
    assert_eq!(game.run("etd status"), expected);
    assert_has(&game.refused("etd setwave 6"), "it has 5 waves");
}

#[test]
fn admin_commands_need_the_permission() {
    let folder = lane(&repeated(2, "entityType=PIG"));
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nas Alex etd join lane");
    for command in ["cheat", "setwave 2", "reload", "selectfloor", "register lane", "register start", "register end"] {
        assert_has(&game.refused(&format!("as Alex etd {command}")), "you may not use");
    }
    game.run("op Alex\nas Alex etd cheat");
}

#[test]
fn without_a_game_each_command_says_how_to_get_one() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    for command in
        ["start", "quit", "status", "map", "cheat", "setwave 1", "place basic 1 1", "upgrade 1 1", "sell 1 1"]
    {
        assert_has(&game.refused(&format!("etd {command}")), "etd join tutorial");
    }
    assert_has(&game.refused("etd join orchad"), "Did you mean `orchard`?");
    assert_has(&game.text("etd join Orchard.yml"), "tick freeze");
    assert_has(&game.refused("etd join caldera"), "etd quit");
}
