//! The tables of blocks, their states and their collision shapes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{
    dataset::Dataset,
    source::{Source, intern},
};

pub fn blocks(dataset: &Dataset) -> Result<Source> {
    let blocks = read_blocks(dataset)?;
    let mut property_sets = Vec::new();
    let property_set_of_block: Vec<usize> =
        blocks.iter().map(|block| intern(&mut property_sets, block.properties_literal())).collect();

    let mut source = Source::default();
    source.line("/// A property's name and values. The last property of a block varies fastest among its states.");
    source.line("pub type Property = (&'static str, &'static [&'static str]);");
    source.names(&blocks.iter().map(|block| block.name.as_str()).collect::<Vec<_>>());
    source.array("FIRST_STATE", "u16", blocks.iter().map(|block| block.min_state_id));
    source.array("DEFAULT_STATE", "u16", blocks.iter().map(|block| block.default_state));
    source.array("HARDNESS", "f32", blocks.iter().map(|block| format!("{:?}", block.hardness)));
    source.array("BLAST_RESISTANCE", "f32", blocks.iter().map(|block| format!("{:?}", block.resistance)));
    source.array("NEEDS_TOOL", "u8", blocks.iter().map(|block| u8::from(block.harvest_tools.is_some())));
    source.array("PROPERTY_SET_OF_BLOCK", "u16", property_set_of_block);
    source.array("PROPERTY_SETS", "&[Property]", property_sets);
    let block_of_state = blocks.iter().enumerate().flat_map(|(id, block)| vec![id; block.state_count()]);
    source.array("BLOCK_OF_STATE", "u16", block_of_state);

    let named = ["air", "bedrock", "cave_air", "dirt", "grass_block", "lava", "stone", "void_air", "water"];
    source.line("// Default states.");
    for name in named {
        let block = blocks.iter().find(|block| block.name == name).with_context(|| format!("no block {name}"))?;
        source.line(format!("pub const {}: u16 = {};", name.to_uppercase(), block.default_state));
    }
    Ok(source)
}

pub fn shapes(dataset: &Dataset) -> Result<Source> {
    let mut shapes = Vec::new();
    let shape_of_state: Vec<_> =
        collision_boxes(dataset)?.into_iter().map(|boxes| intern(&mut shapes, boxes)).collect();
    let full_cube = shapes.iter().position(|boxes| *boxes == [[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]);

    let mut source = Source::default();
    source.line(format!("pub const FULL_CUBE: u16 = {};", full_cube.context("no shape is a full cube")?));
    source.array("SHAPES", "&[[f32; 6]]", shapes.iter().map(|boxes| format!("&{boxes:?}").replace(' ', "")));
    source.array("SHAPE_OF_STATE", "u16", shape_of_state);
    Ok(source)
}

/// Each is min x, y, z, then max x, y, z.
pub type Boxes = Vec<[f32; 6]>;

/// By block state.
pub fn collision_boxes(dataset: &Dataset) -> Result<Vec<Boxes>> {
    let collisions: Collisions = dataset.table("blockCollisionShapes")?;
    let mut boxes_of_state = Vec::new();
    for block in read_blocks(dataset)? {
        let ids = match collisions.blocks.get(&block.name).with_context(|| format!("{} has no shape", block.name))? {
            ShapeIds::Shared(id) => vec![*id; block.state_count()],
            ShapeIds::PerState(ids) => ids.clone(),
        };
        ensure!(ids.len() == block.state_count(), "{} does not have one shape per state", block.name);
        for id in ids {
            boxes_of_state.push(collisions.shapes.get(&id).with_context(|| format!("no shape {id}"))?.clone());
        }
    }
    Ok(boxes_of_state)
}

/// Checks what the registry's arithmetic on state ids relies on.
pub fn read_blocks(dataset: &Dataset) -> Result<Vec<Block>> {
    let blocks: Vec<Block> = dataset.table("blocks")?;
    let mut next_state = 0;
    for block in &blocks {
        ensure!(block.min_state_id == next_state, "the states of {} do not follow the previous block's", block.name);
        next_state += block.state_count();
        ensure!(block.max_state_id + 1 == next_state, "the properties of {} do not match its states", block.name);
    }
    ensure!(next_state <= usize::from(u16::MAX), "state ids no longer fit in 16 bits");
    Ok(blocks)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    pub name: String,
    pub emit_light: u8,
    pub filter_light: u8,
    hardness: f32,
    resistance: f32,
    harvest_tools: Option<serde::de::IgnoredAny>,
    pub default_state: usize,
    pub min_state_id: usize,
    max_state_id: usize,
    #[serde(rename = "states")]
    properties: Vec<Property>,
}

impl Block {
    pub fn state_count(&self) -> usize {
        self.properties.iter().map(|property| property.values.len()).product()
    }

    /// The value of a property in the block's nth state.
    pub fn value(&self, mut state: usize, name: &str) -> Option<&str> {
        for property in self.properties.iter().rev() {
            if property.name == name {
                return Some(&property.values[state % property.values.len()]);
            }
            state /= property.values.len();
        }
        None
    }

    fn properties_literal(&self) -> String {
        let literal = |property: &Property| format!("({:?},&{:?})", property.name, property.values).replace(' ', "");
        format!("&[{}]", self.properties.iter().map(literal).collect::<Vec<_>>().join(","))
    }
}

#[derive(Deserialize)]
struct Property {
    name: String,
    /// minecraft-data leaves out the values of a boolean.
    #[serde(default = "boolean_values")]
    values: Vec<String>,
}

fn boolean_values() -> Vec<String> {
    vec!["true".into(), "false".into()]
}

#[derive(Deserialize)]
struct Collisions {
    blocks: BTreeMap<String, ShapeIds>,
    shapes: BTreeMap<u32, Vec<[f32; 6]>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ShapeIds {
    Shared(u32),
    PerState(Vec<u32>),
}
