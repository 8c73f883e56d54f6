//! Every arrival is on safe ground, with room to stand.

use mortar_data::BlockState;
use mortar_formats::write_schematic;
use mortar_tests::{Folder, Game};

/// After long enough for any fall.
fn place_of(game: &mut Game, name: &str) -> (String, f64, f64, f64) {
    let player = game.run(&format!("tick step 100\n player {name} status"));
    assert_eq!(player["health"], 20.0, "{player}");
    let [x, y, z] = ["x", "y", "z"].map(|axis| player[axis].as_f64().unwrap());
    (player["world"].as_str().unwrap().to_owned(), x, y, z)
}

#[test]
fn a_shaft_at_the_spawn_kills_nobody_and_an_admin_can_move_the_spawn() {
    let folder = Folder::empty().with_settings("", "regeneration-ticks: 0");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 10 64 10\n player Kim spawn 1 64 0\n player Kim leave\n fill -1 -64 -1 1 63 1 air");
    game.run("kill Alex\n player Sam spawn\n player Kim spawn");
    for name in ["Alex", "Sam", "Kim"] {
        let (_, x, y, z) = place_of(&mut game, name);
        assert!(y == 64.0 && (x - 0.5).hypot(z - 0.5) < 3.0, "{name} is at {x} {y} {z}");
    }
    game.run("setworldspawn 100 90 -20\n kill Alex");
    assert_eq!(place_of(&mut game, "Alex"), ("world".to_owned(), 100.5, 64.0, -19.5));
}

#[test]
fn a_death_in_a_world_without_ground_does_not_repeat() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("world create void empty\n in void player Alex spawn\n tick step 200");
    assert_eq!(place_of(&mut game, "Alex"), ("world".to_owned(), 0.5, 64.0, 0.5));
    game.refused("in void setworldspawn 0 64 0");
}

#[test]
fn a_templates_spawn_is_on_its_floor_and_not_on_an_open_trapdoor() {
    let trapdoor = BlockState::parse("oak_trapdoor[open=true]").unwrap();
    let mast = write_schematic([5, 31, 5], |at| match (at.x, at.y, at.z) {
        (_, 0, _) => BlockState::STONE,
        (2, 30, 2) => trapdoor,
        _ => BlockState::AIR,
    });
    let folder = Folder::empty().with_file("worlds/mast.schem", mast.unwrap());
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("in mast player Alex spawn\n player Alex status")["y"], 1.0);
}

#[test]
fn leaving_a_game_that_was_joined_in_mid_fall_ends_on_the_ground() {
    let folder = Folder::bundled().with_settings("", "regeneration-ticks: 0");
    for (join, quit) in [
        ("etd join orchard", "etd quit"),
        ("dungeon enter crypt", "dungeon leave"),
        ("tourments play ramparts", "tourments quit"),
    ] {
        let mut game = Game::sim(&folder);
        game.run(&format!(
            "player Alex spawn 100 200 100\n tick step 40\n as Alex {join}\n tick step 20\n as Alex {quit}"
        ));
        assert_eq!(place_of(&mut game, "Alex"), ("world".to_owned(), 100.5, 64.0, 100.5), "{join}");
    }
}
