//! The memory of a loaded chunk of the 1.16 sample world, and the time that its light takes.

use mortar_data::{ChunkMemory, SECTION_COUNT, SECTION_VOLUME, Section};
use mortar_world::{Source, Template, Worlds};

use crate::{median, milliseconds, timed};

/// A pointer and a tag.
const UNPACKED_SLOT_BYTES: usize = 16;
const ARC_BYTES: usize = 16;

pub fn run(_: &str) {
    let Some(samples) = mortar_tests::samples() else { return };
    let terrain = mortar_formats::open_template(&samples.join("worlds/anvil/1.16")).unwrap().terrain;
    let (positions, mut worlds) = (terrain.chunk_positions(), Worlds::default());
    let id = worlds.create("sample", Template { source: Source::Empty, terrain }, None).unwrap();
    let blocks = worlds.blocks(id).unwrap();

    let (mut totals, mut light_times) = ([0; 7], Vec::new());
    for &pos in &positions {
        let (chunk, light) = (blocks.chunk(pos), blocks.lazy_light(pos));
        light_times.push(timed(|| _ = light.get()).1);
        let ChunkMemory { blocks, biomes, block_entities } = ChunkMemory::of(chunk);
        let (whole, light) = (blocks + biomes + block_entities, ChunkMemory::of_light(light.get()));
        let mixed = chunk.sections.iter().filter(|section| !matches!(section, Section::Uniform(_))).count();
        let unpacked = ARC_BYTES + SECTION_COUNT * UNPACKED_SLOT_BYTES + mixed * (ARC_BYTES + 2 * SECTION_VOLUME);
        let figures = [blocks, biomes, block_entities, whole, light, whole + light, unpacked];
        totals.iter_mut().zip(figures).for_each(|(total, bytes)| *total += bytes);
    }

    let names = [
        "Blocks",
        "Biomes",
        "Block entities",
        "A loaded chunk",
        "Light",
        "A loaded chunk with its light",
        "Blocks alone at two bytes each, as in 1.0.0",
    ];
    println!("| Mean of {} chunks | Bytes |\n|---|---|", positions.len());
    for (name, total) in names.into_iter().zip(totals) {
        println!("| {name} | {} |", total / positions.len());
    }
    println!("\nLighting a chunk takes {:.2} ms of CPU time (the median).", milliseconds(median(light_times)));
}
