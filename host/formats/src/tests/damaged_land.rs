//! Land that cannot be read is an error, and the rest of the world still opens.

use mortar_data::{BlockPos, BlockState, ChunkPos};
use zip::CompressionMethod;

use super::fixtures::*;
use crate::open_template;

#[test]
fn a_chunk_before_1_13_is_an_error() {
    let numbered = || [tags().int("Y", 0).byte_array("Blocks", &[1; 4096])];
    let level = || tags().list("Sections", numbered());
    let region = zlib_region([
        (0, solid_chunk(0, "stone")),
        (1, tags().int("DataVersion", V1_12).compound("Level", level())),
        // Versions before 1.9 have no number.
        (2, tags().compound("Level", level())),
        (3, tags().int("DataVersion", V1_16).compound("Level", level())),
    ]);
    let world = folder(&[("r.0.0.mca", &region)]);
    let template = open_template(world.path()).unwrap();
    assert_eq!(block_at(&template, 0, 0, 0), BlockState::STONE);
    for x in 1..4 {
        assert_mentions(&chunk_error(&template, x, 0), &[&format!("chunk {x} 0"), "too old", "Optimize World"]);
    }
}

#[test]
fn a_chunk_with_its_blocks_missing_is_an_error() {
    let full = || tags().int("DataVersion", V1_21).string("Status", "minecraft:full");
    let no_palette = tags().int("Y", 0).compound("block_states", tags().longs("data", &[1; 256]));
    let region = zlib_region([
        (0, solid_chunk(0, "stone")),
        (1, full().int("sections", 0)),
        (2, full().list("sections", [no_palette])),
        (3, tags().int("DataVersion", V1_21).list("Entities", [])),
    ]);
    let world = folder(&[("r.0.0.mca", &region)]);
    let template = open_template(world.path()).unwrap();
    for x in 1..4 {
        assert_mentions(&chunk_error(&template, x, 0), &["damaged"]);
    }
}

#[test]
fn one_damaged_region_leaves_the_others_readable() {
    let whole = stone_region();
    let mut in_header = whole.clone();
    in_header[..4].copy_from_slice(&[0, 0, 1, 1]);
    let scrambled = [&whole[..8192], &[0xa5; 4096]].concat();
    for damaged in [&whole[..100], &whole[..8192], &whole[..whole.len() - 9], &in_header, &scrambled, &[0xff; 9000]] {
        // The spawn is in the damaged region, in the other one, and not saved.
        for level in [Some(level_with_spawn(8, 16, 8)), Some(level_with_spawn(520, 16, 8)), None] {
            let mut files = vec![("region/r.0.0.mca", damaged), ("region/r.1.0.mca", &whole)];
            files.extend(level.as_deref().map(|level| ("level.dat", level)));
            for (_keep, path) in folder_and_zip(&files) {
                let template = open_template(&path).unwrap();
                assert_mentions(&chunk_error(&template, 0, 0), &["r.0.0.mca", "chunk 0 0"]);
                assert!(template.terrain.chunk_positions().contains(&ChunkPos::new(0, 0)));
                let BlockPos { x, y, z } = template.terrain.spawn();
                assert_eq!(block_at(&template, x, y - 1, z), BlockState::STONE);
            }
        }
    }
}

#[test]
fn every_chunk_of_a_region_without_a_header_is_an_error() {
    let world = folder(&[("r.0.0.mca", &[0; 100]), ("r.1.0.mca", &stone_region())]);
    let template = open_template(world.path()).unwrap();
    assert_mentions(&template.warnings.concat(), &["r.0.0.mca", "truncated"]);
    assert_mentions(&chunk_error(&template, 31, 31), &["r.0.0.mca", "truncated"]);
}

#[test]
fn a_region_that_is_damaged_inside_a_zip_leaves_the_others_readable() {
    let sand = solid_region("sand");
    let mut packed = zip_with(CompressionMethod::Stored, &[("r.0.0.mca", &sand), ("r.1.0.mca", &stone_region())]);
    let chunk_data = find(&packed, &sand[8192..]);
    packed[chunk_data + 10] ^= 1;
    let download = folder(&[("map.zip", &packed)]);
    let template = open_template(&download.path().join("map.zip")).unwrap();
    assert_mentions(&template.warnings.concat(), &["r.0.0.mca", "damaged"]);
    assert_mentions(&chunk_error(&template, 5, 5), &["map.zip", "r.0.0.mca", "damaged"]);
    assert_eq!(block_at(&template, 512, 0, 0), BlockState::STONE);
}

#[test]
fn a_region_with_data_but_a_blank_header_is_named() {
    let mut blank = stone_region();
    blank[..8192].fill(0);
    let world = folder(&[("r.0.0.mca", &blank), ("r.1.0.mca", &stone_region()), ("r.2.0.mca", &[0; 8192])]);
    let [warning] = open_template(world.path()).unwrap().warnings.try_into().unwrap();
    assert_mentions(&warning, &["r.0.0.mca", "lists no chunks"]);
}
