//! Biomes, in each form that a file can have them.

use mortar_data::{BlockPos, Dimension};
use mortar_nbt::{CompoundWriter, kind};

use super::fixtures::*;
use crate::{Template, open_template};

fn biome_at(template: &Template, [x, y, z]: [i32; 3]) -> &'static str {
    let pos = BlockPos::new(x, y, z);
    template.terrain.chunk(pos.chunk()).unwrap().unwrap().biome(pos, Dimension::End).name()
}

/// The biomes at some blocks of a world of one chunk, and its warnings.
fn biomes_in<const N: usize>(chunk: CompoundWriter, places: [[i32; 3]; N]) -> ([&'static str; N], String) {
    let world = folder(&[("r.0.0.mca", &zlib_region([(0, chunk)]))]);
    let template = open_template(world.path()).unwrap();
    let biomes = places.map(|pos| biome_at(&template, pos));
    (biomes, [template.warnings.clone(), template.terrain.take_warnings()].concat().concat())
}

fn old_chunk(data_version: i32, count: usize, number_at: impl Fn(usize) -> i32) -> CompoundWriter {
    let numbers: Vec<u8> = (0..count).flat_map(|at| number_at(at).to_be_bytes()).collect();
    let level =
        tags().string("Status", "full").entry(kind::INT_ARRAY, "Biomes", &[&(count as u32).to_be_bytes(), &numbers]);
    tags().int("DataVersion", data_version).compound("Level", level)
}

fn new_chunk(sections: &[(i32, &[&str], &[u64])]) -> CompoundWriter {
    let section = |&(y, names, words): &(i32, &[&str], &[u64])| {
        tags().int("Y", y).compound("biomes", strings(tags(), "palette", names).longs("data", words))
    };
    tags().int("DataVersion", V1_21).string("Status", "full").list("sections", sections.iter().map(section))
}

#[test]
fn a_chunk_of_1_13_has_a_number_for_each_column() {
    // Desert from x = 8 on, and mountains in the first four rows.
    let chunk = old_chunk(V1_13, 256, |at| {
        if at % 16 >= 8 {
            2
        } else if at < 64 {
            3
        } else {
            6
        }
    });
    let (biomes, warnings) = biomes_in(chunk, [[8, -64, 0], [7, 70, 3], [7, 319, 4]]);
    assert_eq!(biomes, ["desert", "windswept_hills", "swamp"]);
    assert!(!warnings.contains("biome"), "{warnings}");
}

#[test]
fn a_chunk_of_1_16_has_a_number_for_each_cell_from_y_0() {
    let chunk = old_chunk(V1_16, 1024, |at| match at {
        1 => 30,
        20 => 22,
        1023 => 999,
        _ => 0,
    });
    let (biomes, warnings) = biomes_in(chunk, [[4, 0, 0], [4, -60, 0], [0, 4, 4], [0, 8, 4], [15, 300, 15]]);
    assert_eq!(biomes, ["snowy_taiga", "snowy_taiga", "jungle", "ocean", "plains"]);
    assert_mentions(&warnings, &["unknown biome 999"]);
}

#[test]
fn a_chunk_of_1_21_has_a_palette_in_each_section() {
    let three = ["minecraft:river", "minecraft:stone_shore", "some_mod:fog"];
    // Two bits a cell: the second cell is entry 1, and the 33rd, at y = 8, is entry 2.
    let chunk = new_chunk(&[(-4, &["minecraft:deep_dark"], &[]), (0, &three, &[1 << 2, 2])]);
    let (biomes, warnings) = biomes_in(chunk, [[0, -64, 0], [0, 0, 0], [4, 0, 0], [0, 8, 0]]);
    assert_eq!(biomes, ["deep_dark", "river", "stony_shore", "plains"]);
    assert_mentions(&warnings, &["unknown biome some_mod:fog"]);
}

#[test]
fn damaged_biomes_are_left_out_and_the_land_still_loads() {
    let too_few_words = new_chunk(&[(0, &["river", "beach", "desert"], &[0])]);
    let index_too_high = new_chunk(&[(0, &["river", "beach", "desert"], &[3, 0])]);
    for chunk in [too_few_words, index_too_high, old_chunk(V1_16, 7, |_| 2)] {
        let (biomes, warnings) = biomes_in(chunk, [[0, 0, 0]]);
        assert_eq!(biomes, ["the_end"]);
        assert_mentions(&warnings, &["biomes are damaged"]);
    }
}

#[test]
fn schematics_have_a_biome_for_each_column_or_each_block() {
    let sponge = |version| {
        let sized = tags().short("Width", 20).short("Height", 8).short("Length", 1);
        sized.int("Version", version).int("DataVersion", V1_21)
    };
    let biomes = || tags().int("minecraft:desert", 0).int("minecraft:jungle_edge", 1);
    let by_column: Vec<u8> = (0..20).map(|x| u8::from(x >= 16)).collect();
    let v2 = sponge(2).compound("Palette", tags().int("air", 0)).byte_array("BlockData", &[0; 160]);
    let v2 = open_bytes(&v2.compound("BiomePalette", biomes()).byte_array("BiomeData", &by_column).into_document());
    let v2 = v2.unwrap();
    assert_eq!(
        [[15, 7, 0], [16, 0, 0], [31, 99, 9]].map(|pos| biome_at(&v2, pos)),
        ["desert", "sparse_jungle", "sparse_jungle"]
    );

    let by_block: Vec<u8> = (0..160).map(|at| u8::from(at >= 80)).collect();
    let v3 = sponge(3).compound("Biomes", tags().compound("Palette", biomes()).byte_array("Data", &by_block));
    let v3 = open_bytes(&tags().compound("Schematic", v3).into_document()).unwrap();
    assert_eq!([[0, 3, 0], [19, 4, 0]].map(|pos| biome_at(&v3, pos)), ["desert", "sparse_jungle"]);
}
