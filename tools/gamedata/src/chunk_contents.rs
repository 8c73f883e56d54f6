//! The tables of biomes and of the kinds of block entity.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{
    azalea::Azalea,
    blocks::{Block, read_blocks},
    constants,
    dataset::Dataset,
    protocol::synced,
    source::{Source, runs},
};

/// The last version whose worlds number their biomes. No number ever changed its biome.
const LAST_NUMBERED_VERSION: &str = "1.17.1";

#[derive(Deserialize)]
struct NumberedBiome {
    id: i32,
    name: String,
}

/// A biome's id is its place in the registry that clients are sent.
pub fn biomes(dataset: &Dataset) -> Result<Source> {
    let mut source = Source::default();
    let names = synced::names(dataset, "worldgen/biome")?;
    source.names(&names.iter().map(String::as_str).collect::<Vec<_>>());
    constants::of_registry(&mut source, "Biome", &names);
    let numbered: Vec<NumberedBiome> = dataset.of_version(LAST_NUMBERED_VERSION)?.table("biomes")?;
    let numbered: BTreeMap<i32, String> = numbered.into_iter().map(|biome| (biome.id, biome.name)).collect();
    source.line("/// The biomes of worlds from before 1.18, in the order of their numbers.");
    source.array("NUMBERED", "(i32, &str)", numbered.iter().map(|(number, name)| format!("({number},{name:?})")));
    Ok(source)
}

pub fn block_entities(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let blocks = read_blocks(dataset)?;
    let kinds: Vec<String> = azalea.registry("BlockEntityKind")?.into_iter().map(|entry| entry.name).collect();
    let kind_of = |block: &Block| kinds.iter().position(|name| name == block_entity_name(&block.name));
    for (id, name) in kinds.iter().enumerate() {
        ensure!(blocks.iter().any(|block| kind_of(block) == Some(id)), "no block has the block entity {name}");
    }
    let none = u8::try_from(kinds.len()).ok().context("too many kinds of block entity")?;
    let kind_of_state: Vec<u8> =
        blocks.iter().flat_map(|block| vec![kind_of(block).map_or(none, |id| id as u8); block.state_count()]).collect();

    let mut source = Source::default();
    source.names(&kinds.iter().map(String::as_str).collect::<Vec<_>>());
    constants::of_registry(&mut source, "BlockEntityKind", &kinds);
    source.line("/// Runs of block states: how many, and their kind of block entity, or one past the last for none.");
    source.array("KIND", "(u16, u8)", runs(&kind_of_state));
    Ok(source)
}

/// The name that a block's block entity has, if it has one. Most are named after their block.
fn block_entity_name(block: &str) -> &str {
    let families = ["hanging_sign", "sign", "banner", "bed", "shulker_box", "campfire", "command_block", "skull"];
    match block {
        "piston" | "piston_head" => "",
        "moving_piston" => "piston",
        "spawner" => "mob_spawner",
        "bee_nest" => "beehive",
        "suspicious_sand" | "suspicious_gravel" => "brushable_block",
        _ if block.ends_with("_head") => "skull",
        _ if block.ends_with("_shelf") => "shelf",
        _ if block.ends_with("copper_chest") => "chest",
        _ if block.ends_with("copper_golem_statue") => "copper_golem_statue",
        _ => families.into_iter().find(|family| block.ends_with(&format!("_{family}"))).unwrap_or(block),
    }
}
