//! The bundled terrain plugin, as the host runs it. The rules of its land are tested in its own crate.

use mortar_tests::{Folder, Game};

fn folder() -> Folder {
    let plugin = Folder::new_server().read("plugins/terrain.wasm");
    Folder::empty().with_file("plugins/terrain.wasm", plugin).with_settings("", "")
}

/// Makes a world, and gives its spawn.
fn create(game: &mut Game, world: &str, seed: i64) -> [i64; 3] {
    let made = game.run(&format!("world create {world} terrain {seed}"));
    [0, 1, 2].map(|axis| made["spawn"][axis].as_i64().unwrap())
}

fn block(game: &mut Game, world: &str, [x, y, z]: [i64; 3]) -> String {
    game.run(&format!("block {x} {y} {z} {world}"))["block"].as_str().unwrap().replace("minecraft:", "")
}

#[test]
fn a_player_arrives_on_grass_over_bedrock_and_stays_there_unhurt() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    for (name, seed) in [("one", 1), ("two", -2), ("three", i64::MAX)] {
        let [x, y, z] = create(&mut game, name, seed);
        assert_eq!(block(&mut game, name, [x, y - 1, z]), "grass_block[snowy=false]");
        assert_eq!(block(&mut game, name, [x, -64, z]), "bedrock");
        assert_eq!(game.run(&format!("block {x} {y} {z} {name}"))["sky_light"], 15);

        game.run(&format!("in {name} player {name} spawn {x} {y} {z}\ntick step 20"));
        let player = game.run(&format!("player {name} status"));
        assert_eq!(player["world"], name);
        assert_eq!((player["y"].as_f64(), player["health"].as_f64()), (Some(y as f64), Some(20.0)));
    }
    assert_eq!(game.faults(), 0);
}

#[test]
fn a_seed_gives_the_same_land_in_any_order_of_visiting() {
    let folder = folder();
    let visit = |seed: i64, places: &[[i64; 3]]| {
        let mut game = Game::sim(&folder);
        create(&mut game, "land", seed);
        let mut blocks: Vec<_> = places.iter().map(|&place| (place, block(&mut game, "land", place))).collect();
        blocks.sort();
        blocks
    };
    // Columns on both sides of a chunk's border, and one near the world's.
    let columns = [[15, 3], [16, 3], [-700, 900], [29_999_000, -29_999_000]];
    let mut places: Vec<_> = columns.iter().flat_map(|&[x, z]| (-64..120).map(move |y| [x, y, z])).collect();
    let forwards = visit(7, &places);
    places.reverse();
    assert_eq!(visit(7, &places), forwards);
    assert_ne!(visit(8, &places), forwards);
}
