//! Terraces, platforms, ledges and gates: what keeps a hero from walking past the enemies.

use mortar_tests::assert_reloads_change_nothing;

use super::*;

/// The z of one who keeps to the north wall, the middle and the south wall.
const LINES: [f64; 3] = [-2.7, 0.5, 3.7];
const LEVEL: &str = "plugins/Tourments/levels/trial.txt";

/// So that only the level stops this hero.
fn hardy() -> Folder {
    configured("hero: {defense: 1000, hp: 1000}").with_file(RAMPARTS, Folder::bundled().read(RAMPARTS))
}

fn playing(folder: &Folder, level: &str) -> Game {
    let mut game = Game::sim(folder);
    game.run(&format!("player Alex spawn\nas Alex tourments play {level}"));
    game
}

/// Walks east for half a minute, jumping at whatever is in the way, and returns where that ends.
fn press_on(game: &mut Game, z: f64) -> [f64; 3] {
    let x = number(&status(game)["x"]);
    game.run(&format!("player Alex walk {x:.2} 64 {z}\ntick step 20\nplayer Alex walk 200 64 {z}\ntick step 600"));
    assert_eq!((status(game)["state"].take(), game.faults()), (json!("playing"), 0));
    position(&status(game))
}

#[test]
fn no_part_of_the_ramparts_can_be_walked_past() {
    let folder = hardy();
    // Where each part begins, the enemies of the earlier ones, and the gate or the boss at its end.
    for (start, beaten, end_x) in [
        ("0.5 64", &[][..], 33.5),
        ("34.5 66", &["silverfish"], 68.5),
        ("69.5 70", &["silverfish", "phantom"], 84.5),
        ("85.5 68", &["silverfish", "phantom"], 124.5),
        ("125.5 64", &["silverfish", "phantom"], 144.5),
    ] {
        for z in LINES {
            let mut game = playing(&folder, "ramparts");
            beaten.iter().for_each(|body| drop(game.run(&format!("kill @e[type={body}]"))));
            game.run(&format!("in tourments_1 tp Alex {start} 0.5"));
            let [x, ..] = press_on(&mut game, z);
            assert!(x < end_x, "from {start} along {z}, Alex got to {x}");
            // In the middle nothing else is in the way, though spikes and shock waves throw a hero back.
            assert!(z != 0.5 || x > end_x - 9.0, "from {start}, Alex got only to {x}");
        }
    }
}

#[test]
fn only_the_platforms_lead_one_who_walks_over_the_moat() {
    let folder = hardy();
    for z in LINES {
        let mut game = playing(&folder, "ramparts");
        game.run("kill @e[type=silverfish]\nkill @e[type=phantom]");
        let [x, y, _] = press_on(&mut game, z);
        assert_eq!(x > 62.0, z == 0.5, "along {z}, Alex got to {x} {y}");
    }
}

#[test]
fn a_gate_says_what_it_waits_for_and_then_opens_whatever_reloads_happen() {
    let level = "rat_4_0\nlevier_6_1_5\nsentinelle_8_2_99_6\nherse_14_0_5\nrat_22_0";
    assert_reloads_change_nothing(&hardy().with_file(LEVEL, level), "tourments", |game| {
        game.run("player Alex spawn\nas Alex tourments play trial");
        let times_told =
            |game: &mut Game, hint: &str| game.take_messages().iter().filter(|it| it.contains(hint)).count();
        assert!(press_on(game, 0.5)[0] < 14.5);
        assert_eq!(times_told(game, "1 enemy left to beat"), 1, "neither the statue nor the far rat counts");

        let rats = status(game)["enemies"].take();
        let rat = list(&rats).iter().find(|it| it["kind"] == "rat" && number(&it["x"]) < 14.5).unwrap();
        game.run(&format!("kill {}", rat["id"]));
        assert!(press_on(game, 0.5)[0] < 14.5);
        assert_eq!(times_told(game, "right-click the lever"), 1);

        game.run("player Alex use 6 65 -3");
        game.step_until(200, |game| status(game)["state"] == "won");
    });
}

#[test]
fn floors_are_built_where_their_lines_say_and_bury_nothing() {
    let folder = folder().with_file(LEVEL, "terrasse_10_3_5\nrat_12_0\nplateforme_20_4_2\ncorniche_30_2_3");
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("player Alex spawn\nas Alex tourments play trial")["exit_x"], 32 + 12);
    assert_eq!(status(&mut game)["enemies"][0]["y"], 67.0);
    let mut is_air = |place: &str| game.run(&format!("block {place} tourments_1"))["block"] == "minecraft:air";
    for solid in ["10 64 -3", "14 66 3", "20 67 -1", "21 67 1", "30 65 2", "32 65 3"] {
        assert!(!is_air(solid), "{solid}");
    }
    for air in ["9 64 0", "15 64 0", "12 67 0", "20 66 0", "20 67 2", "22 67 0", "30 64 3", "30 65 1", "33 65 3"] {
        assert!(is_air(air), "{air}");
    }
}

#[test]
fn the_most_rugged_level_is_built_within_a_ticks_fuel() {
    let line = |index: i32| format!("terrasse_{}_{}_3\n", 1000 - index * 5, 30 - index % 7);
    let folder = folder().with_file(LEVEL, (0..200).map(line).collect::<String>());
    let mut game = playing(&folder, "trial");
    assert_eq!((status(&mut game)["state"].take(), game.faults()), (json!("playing"), 0));
}
