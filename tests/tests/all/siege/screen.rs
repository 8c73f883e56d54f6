//! The settings screen.

use mortar_tests::assert_has;

use super::*;

/// Clicks the button whose name has these words.
fn click(game: &mut Game, words: &str) {
    let menu = game.run("player Alex status")["menu"].take();
    let button = menu["items"]
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item["name"].as_str().is_some_and(|name| name.contains(words)));
    let slot = &button.unwrap_or_else(|| panic!("no button has `{words}`: {menu}"))["slot"];
    game.run(&format!("player Alex click {slot}\n tick step 6"));
}

fn open(folder: &Folder) -> Game {
    let mut game = Game::with_save(folder);
    game.run("player Alex spawn\n op Alex\n as Alex siege settings");
    game
}

#[test]
fn the_screen_writes_numbers_and_switches_to_the_file_and_nothing_else() {
    let folder = folder();
    let (before, mut game) = (folder.read_text(CONFIG), open(&folder));
    for words in ["Breaking", "breakGraceTicks", "+10", "-1000", "Default", "+10", "Save", "breakDropsItems"] {
        click(&mut game, words);
    }
    assert_has(&game.take_messages().join("\n"), &["breakGraceTicks is 20", "breakDropsItems is false"]);
    assert_eq!(game.run("siege config breakGraceTicks")["value"], 20);
    let after = before.replace("Ticks\": 10,", "Ticks\": 20,").replace("Items\": true", "Items\": false");
    assert_eq!(folder.read_text(CONFIG), after);
}

#[test]
fn a_write_that_fails_is_told_and_changes_no_setting() {
    let too_large = format!("{{{}}}", " ".repeat(60_000));
    let folders = [
        (folder().with_settings("", ""), "write-files"),
        (folder().with_file(CONFIG, "{\"navSpeed\": 3"), "does not parse"),
        (folder().with_file(CONFIG, too_large), "siege config leapEnabled false"),
    ];
    for (folder, cause) in folders {
        let (before, mut game) = (folder.read_text(CONFIG), open(&folder));
        click(&mut game, "Leap");
        click(&mut game, "leapEnabled");
        assert_has(&game.take_messages().join("\n"), &["Not saved", cause]);
        assert_eq!(
            (game.run("siege config leapEnabled")["value"].take(), folder.read_text(CONFIG)),
            (true.into(), before)
        );
    }
}

#[test]
fn the_largest_file_that_the_screen_takes_fits_a_ticks_fuel() {
    let keys: String = (0..599).map(|index| format!("\"spare{index:030}\":1,\n")).collect();
    let folder = folder().with_file(CONFIG, format!("{{{keys}\"navSpeed\": 1}}"));
    let mut game = open(&folder);
    click(&mut game, "Leap");
    click(&mut game, "leapEnabled");
    assert_eq!(game.faults(), 0);
    assert_has(&game.take_messages().join("\n"), &["Saved"]);
}

#[test]
fn a_click_counts_only_while_the_player_has_the_permission() {
    let folder = folder();
    let mut game = open(&folder);
    click(&mut game, "Leap");
    game.run("deop Alex");
    click(&mut game, "leapEnabled");
    assert_eq!(game.run("siege config leapEnabled")["value"], true);
    assert_has(&game.refused("as Alex siege settings"), &["permission"]);
}
