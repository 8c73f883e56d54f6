//! Files that are absent, truncated, garbled or unreadable for a moment.

use super::*;
use crate::games::MISHAPS;

fn folder() -> Folder {
    lane(&repeated(1, "entityType=PIG:amount=1"))
}

#[test]
fn a_record_waits_for_its_level_file_and_is_never_written_over_a_spoilt_one() {
    for (mishap, reload) in MISHAPS.into_iter().flat_map(|mishap| [(mishap, "etd reload"), (mishap, "")]) {
        let folder = folder();
        let mut game = Game::with_save(&folder);
        game.run("etd join lane\netd start");
        mishap(&folder, LANE_LEVEL);
        let spoilt = std::fs::read(folder.path().join(LANE_LEVEL)).ok();
        game.run(reload);
        finish_game(&mut game);
        game.take_log_with("levels/lane.yml");
        assert!(std::fs::read(folder.path().join(LANE_LEVEL)).ok() == spoilt);

        folder.write(LANE_LEVEL, lane_level());
        game.run("etd reload\ntick step 1");
        assert_has(&folder.read_text(LANE_LEVEL), "highscoreWave: 1\nhighscorePlayerName: console");
    }
}

#[test]
fn a_record_keeps_an_edit_that_has_not_been_reloaded() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("etd join lane\netd start");
    folder.write(LANE_LEVEL, format!("# Mine\n{}", lane_level()));
    finish_game(&mut game);
    assert_has(&folder.read_text(LANE_LEVEL), "# Mine");
    assert_has(&folder.read_text(LANE_LEVEL), "highscoreWave: 1");
}

#[test]
fn the_towers_keep_their_figures() {
    for mishap in MISHAPS {
        let folder = folder().with_file(TOWERS, "basic_tower:\n  cost: 7\n");
        let mut game = Game::sim(&folder);
        mishap(&folder, TOWERS);
        assert_eq!(game.run("etd reload\netd reload\netd towers")[0]["price"], 7);
        game.take_log_with(TOWERS);
        folder.write(TOWERS, "{}");
        assert_eq!(game.run("etd reload\netd towers")[0]["price"], 10);
    }
}

#[test]
fn registering_leaves_a_spoilt_file_alone_and_keeps_the_record_of_an_absent_one() {
    let folder =
        folder().with_file(LANE_LEVEL, format!("highscoreWave: 9\nhighscorePlayerName: Zoe\n{}", lane_level()));
    let mut game = Game::with_save(&folder);
    game.run("etd selectfloorcoordinates -1 64 -1 34 64 7");
    for mishap in &MISHAPS[1..] {
        mishap(&folder, LANE_LEVEL);
        let spoilt = folder.read(LANE_LEVEL);
        assert_has(&game.refused("etd register lane"), "levels/lane.yml");
        assert!(folder.read(LANE_LEVEL) == spoilt);
    }
    folder.remove(LANE_LEVEL);
    game.run("etd register lane");
    assert_has(&folder.read_text(LANE_LEVEL), "highscoreWave: 9\nhighscorePlayerName: 'Zoe'");
}

#[test]
fn a_level_that_moves_twice_keeps_both_copies() {
    let (folder, orchard) = (Folder::bundled(), "plugins/EternalTD/levels/orchard.yml");
    folder.write(&format!("{orchard}.bak"), "the first");
    let (mut game, original) = (Game::with_save(&folder), folder.read(orchard));
    assert_has(&game.text("etd selectfloorcoordinates 0 64 0 29 64 14\netd register orchard"), "orchard.yml.2.bak");
    assert_eq!(folder.read_text(&format!("{orchard}.bak")), "the first");
    assert_eq!(folder.read(&format!("{orchard}.2.bak")), original);
}

#[test]
fn a_refused_write_is_told_and_changes_nothing() {
    let folder = folder().with_settings("", "");
    let mut game = Game::with_save(&folder);
    game.run("etd selectfloorcoordinates 0 64 0 29 64 14");
    assert_has(&game.refused("etd register meadow"), "Nothing was saved to plugins/EternalTD/levels/meadow.yml");
    assert_has(&game.refused("etd showselection meadow"), "There is no level");
}
