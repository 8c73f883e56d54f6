//! Checks the committed files against the generator, and the worlds against the committed level files.

use std::{collections::BTreeSet, fs, io::Read, path::Path};

use flate2::read::GzDecoder;
use mortar_config::Document;
use mortar_data::BlockPos;

use crate::{
    canvas::{Area, SIDES, World},
    hamlet,
    level::Level,
    scenes::LEVELS,
    skyhaven,
};

const REGENERATE: &str = "is out of date; run `cargo run -p mortar-levels -- plugins/EternalTD`";

#[test]
fn the_committed_worlds_are_what_the_generator_builds() {
    for level in &LEVELS {
        let (path, built) = (level.world_path(), level.build().unwrap().schematic().unwrap());
        assert!(unpack(&committed(&path)) == unpack(&built), "{path} {REGENERATE}");
    }
}

#[test]
fn the_committed_maps_are_what_the_generator_builds() {
    for (path, world) in maps() {
        let committed = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../worlds").join(path)).unwrap();
        let is_current = unpack(&committed) == unpack(&world.schematic().unwrap());
        assert!(is_current, "{path} is out of date; run `cargo run -p mortar-levels -- worlds worlds`");
    }
}

#[test]
fn nobody_can_walk_or_jump_off_the_lobbys_island() {
    let world = skyhaven::build().unwrap();
    let [width, height, _] = world.size.map(i32::from);
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![(width / 2, width / 2)]);
    while let Some((x, z)) = waiting.pop() {
        let column = || (0..height).map(|y| world.get(BlockPos::new(x, y, z)));
        let is_walled = column().next_back().is_some_and(|top| top.name() == "barrier");
        if !is_walled && reached.insert((x, z)) {
            assert!(column().any(|block| block.is_full_cube()), "there is no land at {x}, {z}");
            waiting.extend(Area::around(x, z, 1).cells());
        }
    }
    assert!(reached.len() > 3_000, "the island is over 30 blocks in radius");
}

#[test]
fn the_committed_level_files_are_what_the_generator_writes() {
    // Playing in the repository's folder changes the high scores.
    let fixed_lines = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.starts_with("highscore")).map(str::to_owned).collect()
    };
    for level in &LEVELS {
        let path = level.file_path();
        let text = mortar_config::decode(&committed(&path));
        assert!(fixed_lines(&text) == fixed_lines(&level.file_text().unwrap()), "{path} {REGENERATE}");
    }
}

#[test]
fn every_tile_has_a_solid_floor_and_open_sky() {
    for (level, tile_count) in LEVELS.iter().zip([11 * 7, 15 * 11 - 4, 17 * 13 - 5]) {
        let world = level.build().unwrap();
        let tiles = locations(level, "levelLocations");
        assert_eq!(tiles.len(), tile_count, "{}", level.id);
        for tile in tiles {
            assert!(i32::from(world.size[1]) >= tile.y + 8);
            for (x, z) in Area::around(tile.x, tile.z, 1).cells() {
                let block = |y| world.get(BlockPos::new(x, y, z));
                assert!(block(tile.y - 1).is_full_cube(), "{}: no floor at {x}, {z}", level.id);
                assert!((tile.y..world.size[1].into()).all(|y| block(y).is_air()), "{}: {x}, {z} is covered", level.id);
            }
        }
    }
}

#[test]
fn starts_are_green_and_ends_are_red() {
    for level in &LEVELS {
        let world = level.build().unwrap();
        for (key, block) in [("startLocation", "emerald_block"), ("endLocation", "redstone_block")] {
            for tile in locations(level, key) {
                assert_eq!(world.get(BlockPos { y: tile.y - 1, ..tile }).name(), block, "{}", level.id);
            }
        }
    }
}

#[test]
fn no_liquid_can_spill() {
    let levels = LEVELS.iter().map(|level| (level.id, level.build().unwrap()));
    for (name, world) in levels.chain(maps()) {
        let [width, height, length] = world.size.map(i32::from);
        let block = |x, y, z| world.get(BlockPos::new(x, y, z));
        let holds = |x, y, z| block(x, y, z).is_fluid() || !block(x, y, z).collision_boxes().is_empty();
        for (x, z) in Area::new(0..=width - 1, 0..=length - 1).cells() {
            for y in (0..height).filter(|&y| block(x, y, z).is_fluid()) {
                let is_contained = match block(x, y, z).property("level") {
                    Some("0") => holds(x, y - 1, z) && SIDES.iter().all(|(_, dx, dz)| holds(x + dx, y, z + dz)),
                    // A fall does not spread while it lands in liquid.
                    _ => block(x, y - 1, z).is_fluid(),
                };
                assert!(is_contained, "{name}: liquid spills at {x}, {y}, {z}");
            }
        }
    }
}

fn maps() -> [(&'static str, World); 2] {
    [(hamlet::PATH, hamlet::build().unwrap()), (skyhaven::PATH, skyhaven::build().unwrap())]
}

fn locations(level: &Level, key: &str) -> Vec<BlockPos> {
    let document = Document::parse(level.id, &committed(&level.file_path()));
    assert_eq!(document.problems(), []);
    let position = |text: &str| {
        let numbers: Vec<i32> = text.split(',').skip(1).map(|number| number.parse().unwrap()).collect();
        BlockPos::new(numbers[0], numbers[1], numbers[2])
    };
    document.root().get(key).unwrap().items().into_iter().map(|item| position(item.string().unwrap())).collect()
}

fn committed(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugins/EternalTD").join(path)).unwrap()
}

/// Worlds are compared unpacked, since another version of the compressor may pack the same data differently.
pub fn unpack(bytes: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut data).unwrap();
    data
}
