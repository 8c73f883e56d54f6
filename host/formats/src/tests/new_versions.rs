//! What Minecraft 26.1 and 26.3 changed in their files.

use mortar_data::{BlockPos, BlockState};
use mortar_nbt::{CompoundWriter, kind};

use super::fixtures::*;
use crate::open_template;

fn log_along_x() -> CompoundWriter {
    tags().string("id", "minecraft:oak_log").compound("properties", tags().string("axis", "x"))
}

fn names(names: &[&str]) -> CompoundWriter {
    let strings = names.iter().flat_map(|name| [&(name.len() as u16).to_be_bytes(), name.as_bytes()].concat());
    let count = (names.len() as u32).to_be_bytes();
    tags().entry(kind::LIST, "palette", &[&[kind::STRING], &count, &strings.collect::<Vec<_>>()])
}

fn chunk_with(states: CompoundWriter) -> CompoundWriter {
    let section = tags().int("Y", 0).compound("block_states", states);
    tags().int("DataVersion", V26_3).string("Status", "minecraft:full").list("sections", [section])
}

#[test]
fn a_chunk_of_26_3_is_read_with_every_form_of_palette() {
    // Four bits a block: entries 0 and 1 take turns along x.
    let alternating = |states: CompoundWriter| chunk_with(states.longs("data", &[0x1010_1010_1010_1010; 256]));
    let region = zlib_region([
        (0, chunk_with(names(&["minecraft:dirt"]))),
        (1, alternating(names(&["minecraft:sand", "minecraft:oak_log"]))),
        (2, alternating(tags().list("palette", [tags().string("", "minecraft:sand"), log_along_x()]))),
        (3, chunk_with(tags().list("palette", [log_along_x()]))),
        (4, chunk_with(tags().list("palette", [tags().int("", 1)]))),
    ]);
    let world = folder(&[("dimensions/minecraft/overworld/region/r.0.0.mca", &region)]);
    let template = open_template(world.path()).unwrap();
    let expected = ["dirt", "sand", "oak_log[axis=y]", "sand", "oak_log[axis=x]", "oak_log[axis=x]"];
    assert_eq!([0, 16, 17, 32, 33, 48].map(|x| block_at(&template, x, 5, 5)), expected.map(block));
    assert_eq!([template.warnings.clone(), template.terrain.take_warnings()].concat(), [""; 0]);
    assert_mentions(&chunk_error(&template, 4, 0), &["names no block"]);
}

#[test]
fn a_structure_of_26_3_is_read() {
    let file = (tags().int("DataVersion", V26_3).vector("size", [2, 1, 1]))
        .list("palette", [tags().string("id", "minecraft:dirt"), log_along_x()])
        .list("blocks", [0, 1].map(|x| tags().vector("pos", [x, 0, 0]).int("state", x)));
    let template = open_bytes(&gzip(&file.into_document())).unwrap();
    assert_eq!([0, 1].map(|x| block_at(&template, x, 0, 0)), [BlockState::DIRT, block("oak_log[axis=x]")]);
    assert_eq!(template.warnings, [""; 0]);
}

#[test]
fn the_dimensions_of_26_1_are_found() {
    let dimensions = [("overworld", "dirt"), ("the_nether", "netherrack"), ("the_end", "end_stone")];
    let files = dimensions
        .map(|(name, ground)| (format!("dimensions/minecraft/{name}/region/r.0.0.mca"), solid_region(ground)));
    let files = files.each_ref().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    for (first, (name, ground)) in dimensions.into_iter().enumerate() {
        let without_earlier = folder(&files[first..]);
        assert_eq!(block_at(&open_template(without_earlier.path()).unwrap(), 0, 0, 0), block(ground));
        let whole = folder(&files);
        let own_folder = whole.path().join("dimensions/minecraft").join(name);
        assert_eq!(block_at(&open_template(&own_folder).unwrap(), 0, 0, 0), block(ground));
    }
}

#[test]
fn a_spawn_in_another_dimension_is_not_used() {
    let spawn_with = |dimension| {
        let level =
            level_dat(tags().compound("spawn", tags().vector("pos", [3, 70, 5]).string("dimension", dimension)));
        let world =
            folder(&[("dimensions/minecraft/the_nether/region/r.0.0.mca", &stone_region()), ("level.dat", &level)]);
        open_template(world.path()).unwrap().terrain.spawn()
    };
    assert_eq!(spawn_with("minecraft:the_nether"), BlockPos::new(3, 70, 5));
    assert_eq!(spawn_with("minecraft:overworld"), BlockPos::new(8, 16, 8));
}
