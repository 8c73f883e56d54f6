//! Level files and `config.yml`, as people type them.

use super::*;
use crate::games::MISHAPS;

const LEVEL: &str = "plugins/Tourments/levels/trial.txt";

fn enemies_of(level: impl AsRef<[u8]>) -> Value {
    let folder = folder().with_file(LEVEL, level);
    Game::sim(&folder).run("tourments play trial\ntourments var 5 1\ntick step 1\ntourments status")["enemies"].take()
}

#[test]
fn case_spacing_dashes_blank_lines_and_crlf_make_no_difference() {
    let tidy = enemies_of("Ennemi1 - rat_20_0\nEnnemi2 - sangsueVolante_30_5\nEnnemi3 - sentinelle_40_2_99_5\n");
    assert_eq!(list(&tidy).len(), 3);
    let typed = "\r\nENNEMI1\u{2013}RAT_20_0\r\n\r\n  ennemi 2 \u{2014}\tsangsuevolante _ 30 _ 5 \r\n\
                 Ennemi3\u{A0}\u{2212} Sentinelle_40_2_99_5";
    assert_eq!(enemies_of(format!("\u{FEFF}{typed}")), tidy);
    assert_eq!(enemies_of(typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), tidy);
}

#[test]
fn mistakes_get_file_line_and_cause_at_the_start_and_on_play() {
    let level = "Ennemi1 - rat_5_0\n\nEnnemi2 - ratt_9_0\nEnnemi3 - sentinelle_20_2_12\nEnnemi4 - sentinelle_30_2_99\n";
    let problems = [
        "plugins/Tourments/levels/trial.txt:3: unknown enemy `ratt`; did you mean `rat`?",
        "plugins/Tourments/levels/trial.txt:4: PROBA should be from 1 to 9, not `12`",
        "plugins/Tourments/levels/trial.txt:5: 99 needs a variable",
    ];
    let folder = folder().with_file(LEVEL, level);
    let mut game = Game::sim(&folder);
    assert_has(&game.take_logs().join("\n"), &problems);
    assert_has(&game.refused("tourments play trial"), &problems);
    assert_has(&game.refused("tourments reload"), &problems);
    assert_eq!(list(&game.run("worlds")).len(), 1);
}

#[test]
fn no_level_file_faults_the_plugin() {
    let largest: String =
        (0..200).map(|index| format!("Ennemi{index} - sentinelle_{}_30\n", 1000 - index * 5)).collect();
    let folder = folder().with_file(LEVEL, &largest);
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nas Alex tourments play trial\ntick step 2");
    for (content, cause) in [
        (format!("{largest}rat_1_0").into_bytes(), "at most 200"),
        (Vec::new(), "the level is empty"),
        (vec![b'x'; 60_000], "unknown enemy"),
        (b"?\n".repeat(30_000), "reading stops here"),
        ((0..=255).cycle().take(60_000).collect(), "trial.txt:1: "),
        (vec![b'\n'; 1 << 20], "larger than 64 KiB"),
    ] {
        folder.write(LEVEL, content);
        assert_has(&game.refused("as Alex tourments play trial"), &[cause]);
    }
    assert_eq!((status(&mut game)["state"].take(), game.faults()), (json!("playing"), 0));
}

#[test]
fn reload_takes_in_new_figures_and_a_wrong_one_keeps_its_default() {
    let folder = configured("");
    let mut game = Game::sim(&folder);
    folder.write(CONFIG, "rat:\n  hp: 50\n  attack: lots\n  body: ratt\n");
    let causes = ["config.yml:3: `attack` should be a whole number", "config.yml:4: there is no mob `ratt`"];
    assert_has(&game.refused("tourments reload"), &causes);
    let rat = game.run("tourments spawn rat 0 64 0");
    assert_eq!([&rat["hp"], &rat["attack"]], [50, 24]);
}

#[test]
fn the_settings_outlast_a_mishap_of_their_file() {
    for mishap in MISHAPS {
        let folder = configured("rat: {hp: 50}");
        Game::with_save(&folder).stop();
        mishap(&folder, CONFIG);
        let mut game = Game::with_save(&folder);
        game.take_log_with(CONFIG);
        assert_has(&game.refused("tourments reload"), &[CONFIG]);
        assert_eq!(game.run("tourments spawn rat 0 64 0")["hp"], 50);
        folder.write(CONFIG, "{}");
        assert_eq!(game.run("tourments reload\ntourments spawn rat 0 64 0")["hp"], 31);
    }
}
