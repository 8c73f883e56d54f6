//! Each block state's light, block and block entity. minecraft-data has light for default states only.

use anyhow::{Context, Result, ensure};

use crate::{
    azalea::Azalea,
    blocks::{Block, read_blocks},
    dataset::Dataset,
    source::Source,
};

pub fn block_traits(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let blocks = read_blocks(dataset)?;
    let light: Vec<u8> = (blocks.iter())
        .flat_map(|block| (0..block.state_count()).map(|state| emission(block, state) << 4 | opacity(block, state)))
        .collect();
    let types: Vec<String> = azalea.registry("BlockEntityKind")?.into_iter().map(|entry| entry.name).collect();
    let type_of = |block: &Block| types.iter().position(|name| name == block_entity_name(&block.name));
    for (id, name) in types.iter().enumerate() {
        ensure!(blocks.iter().any(|block| type_of(block) == Some(id)), "no block has the block entity {name}");
    }
    let no_block_entity = u8::try_from(types.len()).ok().context("too many types of block entity")?;

    let mut source = Source::default();
    source.line(format!("pub const STATE_COUNT: usize = {};", light.len()));
    source.line(format!("pub const NO_BLOCK_ENTITY: u8 = {no_block_entity};"));
    source.line("/// Runs of block states: how many, and their emission * 16 + opacity.");
    source.array("LIGHT", "(u16, u8)", runs(&light));
    let block_entities: Vec<u8> = (blocks.iter())
        .flat_map(|block| vec![type_of(block).map_or(no_block_entity, |id| id as u8); block.state_count()])
        .collect();
    source.line("/// Runs of block states: how many, and their type of block entity.");
    source.array("BLOCK_ENTITY", "(u16, u8)", runs(&block_entities));
    source.line("/// By block id.");
    source.array("FIRST_STATE", "u16", blocks.iter().map(|block| block.min_state_id));
    Ok(source)
}

fn runs(values: &[u8]) -> impl Iterator<Item = String> {
    values.chunk_by(|a, b| a == b).map(|run| format!("({},{})", run.len(), run[0]))
}

fn emission(block: &Block, state: usize) -> u8 {
    let is = |property, value| block.value(state, property) == Some(value);
    let number = |property| block.value(state, property).and_then(|value| value.parse::<u8>().ok()).unwrap_or(0);
    match block.name.trim_start_matches("waxed_") {
        _ if is("lit", "false") => 0,
        "furnace" | "blast_furnace" | "smoker" => 13,
        "redstone_ore" | "deepslate_redstone_ore" => 9,
        "redstone_lamp" | "copper_bulb" => 15,
        "exposed_copper_bulb" => 12,
        "weathered_copper_bulb" => 8,
        "oxidized_copper_bulb" => 4,
        "cave_vines" | "cave_vines_plant" if is("berries", "true") => 14,
        "glow_lichen" => 7,
        "light" => number("level"),
        "respawn_anchor" => (4 * number("charges")).saturating_sub(1),
        "sea_pickle" => u8::from(is("waterlogged", "true")) * (3 + 3 * number("pickles")),
        name if name.ends_with("candle") => 3 * number("candles"),
        name if name.ends_with("candle_cake") => 3,
        _ => block.emit_light,
    }
}

/// A block that stops light on some faces only, as stairs do, lets it through here.
fn opacity(block: &Block, state: usize) -> u8 {
    if block.value(state, "type") == Some("double") { 15 } else { block.filter_light }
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
