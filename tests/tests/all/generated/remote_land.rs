//! Workers make the land around players, and land that everyone has left goes out of memory.

use std::{thread, time::Duration};

use mortar_data::ChunkPos;
use mortar_runtime::generators::spent_on_this_thread;
use mortar_tests::Game;
use mortar_world::blocks::Prefetch;

use super::{folder, listed, marker};

#[test]
fn the_tick_makes_none_of_the_land_around_a_stand_in() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("world create land strata 5\n in land player Alex spawn 808 64 808");
    let worlds = &game.server.universe().worlds;
    let blocks = worlds.blocks(worlds.find("land").unwrap()).unwrap();
    for pos in (43..=57).flat_map(|z| (43..=57).map(move |x| ChunkPos::new(x, z))) {
        while matches!(blocks.prefetch(pos), Prefetch::Running) {
            thread::sleep(Duration::from_millis(1));
        }
        assert!(matches!(blocks.prefetch(pos), Prefetch::Ready), "nobody has asked for {pos:?}");
    }
    let made = spent_on_this_thread().chunks;
    game.step(100);
    for chunk in [[44, 44], [56, 50], [56, 56]] {
        assert_eq!(marker(&mut game, "land", 5, chunk), "gold_block");
    }
    assert_eq!(spent_on_this_thread().chunks, made);
}

#[test]
fn land_that_was_left_goes_out_of_memory_and_what_is_in_it_waits() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("world create land strata 5\n in land player Alex spawn 808 64 808\n map land 808 808 64");
    game.run("in land summon armor_stand 812 66 808\n in land summon cow 780 64 780\n player Alex leave");
    let height = |game: &Game| game.server.universe().entities.awake().next().unwrap().1.position.y;
    assert!(listed(&mut game, "land")["loaded_chunks"].as_u64() >= Some(64));
    game.step(700);
    assert_eq!((listed(&mut game, "land")["loaded_chunks"].take(), height(&game)), (0.into(), 66.0));

    game.run("player Alex spawn\n tick step 100\n player Alex leave");
    assert_eq!(height(&game), 64.0);
}
