use mortar_data::{BlockPos, BlockState};
use mortar_nbt::kind;

use super::fixtures::*;
use crate::write_schematic;

fn spawn_of(size: [u16; 3], name_at: impl Fn(BlockPos) -> &'static str) -> BlockPos {
    open_bytes(&write_schematic(size, |pos| block(name_at(pos))).unwrap()).unwrap().terrain.spawn()
}

#[test]
fn every_block_state_survives_writing_and_reading() {
    let state_at = |pos: BlockPos| BlockState::from_id((pos.x + 37 * (pos.z + 41 * pos.y)) as u32).unwrap_or_default();
    let bytes = write_schematic([37, 20, 41], state_at).unwrap();
    assert_eq!(bytes, write_schematic([37, 20, 41], state_at).unwrap());
    assert_eq!(bytes[4..8], [0; 4], "the gzip header has no time");

    let template = open_bytes(&bytes).unwrap();
    assert_eq!(template.warnings, [""; 0]);
    for (x, y, z) in (0..37 * 20 * 41).map(|index| (index % 37, index / 37 % 20, index / 37 / 20)) {
        assert_eq!(block_at(&template, x, y, z), state_at(BlockPos::new(x, y, z)));
    }
    assert_eq!([block_at(&template, 37, 0, 0), block_at(&template, 1, -1, 0)], [BlockState::AIR; 2]);
}

#[test]
fn blocks_run_along_x_then_z_then_y_gzipped_or_not() {
    let plain = sponge_v2(V1_21, [2, 2, 2], &["air", "stone", "dirt", "sand"], &[0, 1, 2, 0, 3, 0, 0, 0]);
    let templates = [open_bytes(&plain).unwrap(), open_bytes(&gzip(&plain)).unwrap()];
    for template in &templates {
        let blocks = [block_at(template, 1, 0, 0), block_at(template, 0, 0, 1), block_at(template, 0, 1, 0)];
        assert_eq!(blocks.map(BlockState::name), ["stone", "dirt", "sand"]);
    }
    let other = open_bytes(&sponge_v2(V1_21, [2, 2, 2], &["stone"], &[0; 8])).unwrap();
    assert_eq!(templates[0].terrain.fingerprint(), templates[1].terrain.fingerprint());
    assert_ne!(templates[0].terrain.fingerprint(), other.terrain.fingerprint());
}

#[test]
fn a_side_may_be_longer_than_a_signed_short() {
    let template = open_bytes(&sponge_v2(V1_21, [40_000, 1, 1], &["stone"], &[0; 40_000])).unwrap();
    assert_eq!(block_at(&template, 39_999, 0, 0), BlockState::STONE);
}

#[test]
fn the_top_of_the_world_is_the_limit() {
    assert_eq!(spawn_of([1, 320, 1], |_| "stone"), BlockPos::new(0, 319, 0));
    let too_tall = open_bytes(&sponge_v2(V1_21, [1, 321, 1], &["stone"], &[0; 321])).unwrap_err();
    assert_mentions(&too_tall.to_string(), &["321 blocks tall", "320"]);
    assert!(write_schematic([1, 321, 1], |_| BlockState::STONE).is_err());
    assert!(write_schematic([0, 1, 1], |_| BlockState::STONE).is_err());
}

#[test]
fn the_spawn_is_on_the_ground_nearest_the_centre() {
    let meadow = |pos: BlockPos| ["dirt", "grass_block", "short_grass", "air", "oak_leaves"][pos.y as usize];
    assert_eq!(spawn_of([9, 5, 7], meadow), BlockPos::new(4, 2, 3));
    let lake = |pos: BlockPos| if pos.y == 0 || pos.x < 3 { "sand" } else { "water" };
    assert_eq!(spawn_of([41, 2, 41], lake), BlockPos::new(2, 2, 20));
    assert_eq!(spawn_of([3, 2, 3], |_| "water"), BlockPos::new(1, 2, 1));
    assert_eq!(spawn_of([3, 2, 3], |_| "air"), BlockPos::new(1, 0, 1));
}

#[test]
fn a_structure_places_its_listed_blocks() {
    let file = structure(V1_21, [20, 3, 2], &["stone", "minecraft:oak_log axis=x"], &[([0, 0, 0], 0), ([19, 2, 1], 1)]);
    let template = open_bytes(&gzip(&file)).unwrap();
    let blocks = [block_at(&template, 0, 0, 0), block_at(&template, 19, 2, 1), block_at(&template, 1, 0, 0)];
    assert_eq!(blocks, [BlockState::STONE, block("oak_log[axis=x]"), BlockState::AIR]);
}

#[test]
fn a_structure_with_several_palettes_uses_the_first() {
    let palette = |name| [&[kind::COMPOUND, 0, 0, 0, 1][..], &palette_entry(name).into_payload()].concat();
    let file = (tags().int("DataVersion", V1_21).vector("size", [1; 3]))
        .entry(kind::LIST, "palettes", &[&[kind::LIST, 0, 0, 0, 2], &palette("dirt"), &palette("sand")])
        .list("blocks", [tags().vector("pos", [0; 3]).int("state", 0)]);
    assert_eq!(block_at(&open_bytes(&file.into_document()).unwrap(), 0, 0, 0), BlockState::DIRT);
}

#[test]
fn files_before_1_13_are_too_old() {
    let mcedit = tags().string("Materials", "Alpha").byte_array("Blocks", &[1]).byte_array("Data", &[0]);
    assert_mentions(&open_bytes(&mcedit.into_document()).unwrap_err().to_string(), &["too old", "WorldEdit"]);
    let old_structure = structure(V1_12, [1; 3], &["stone"], &[]);
    assert_mentions(&open_bytes(&old_structure).unwrap_err().to_string(), &["too old", "structure block"]);
}
