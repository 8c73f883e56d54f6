//! The light that each block state gives and holds back. minecraft-data has these for default states only.

use anyhow::{Context, Result, ensure};

use crate::{
    blocks::{Block, Boxes, collision_boxes, read_blocks},
    dataset::Dataset,
    source::{Source, intern, runs},
};

/// Besides slabs, stairs and shelves, these are the blocks whose shape stops light.
const SHAPED: [&str; 13] = [
    "calibrated_sculk_sensor",
    "daylight_detector",
    "dirt_path",
    "enchanting_table",
    "end_portal_frame",
    "farmland",
    "lectern",
    "piston",
    "piston_head",
    "sculk_sensor",
    "sculk_shrieker",
    "sticky_piston",
    "stonecutter",
];

pub fn light(dataset: &Dataset) -> Result<Source> {
    let blocks = read_blocks(dataset)?;
    let states = blocks.iter().flat_map(|block| (0..block.state_count()).map(move |state| (block, state)));
    let emissions: Vec<u8> = states.clone().map(|(block, state)| emission(block, state)).collect();
    let mut filters = Vec::new();
    let mut filter_of_state = Vec::new();
    for ((block, state), boxes) in states.zip(collision_boxes(dataset)?) {
        let filter = match opacity(block, state) {
            15 => (15, [0; 6]),
            opacity => (opacity, covered_quarters(&shape(block, state, boxes))),
        };
        filter_of_state.push(u8::try_from(intern(&mut filters, filter)).ok().context("too many light filters")?);
    }
    ensure!(filters[..2] == [(0, [0; 6]), (15, [0; 6])], "air and stone no longer come first");

    let mut source = Source::default();
    source.line("/// Runs of block states: how many, and the light that they give.");
    source.array("EMISSION", "(u16, u8)", runs(&emissions));
    source.line("/// Runs of block states: how many, and their place in `FILTERS`.");
    source.array("FILTER", "(u16, u8)", runs(&filter_of_state));
    source.line("/// An opacity, and for each face in the game's order a bit for each quarter that the shape covers.");
    source.array("FILTERS", "(u8, [u8; 6])", filters.iter().map(|filter| format!("{filter:?}").replace(' ', "")));
    Ok(source)
}

fn emission(block: &Block, state: usize) -> u8 {
    let is = |property, value| block.value(state, property) == Some(value);
    let number = |property| number(block, state, property);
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

fn opacity(block: &Block, state: usize) -> u8 {
    let is = |state, property, value| block.value(state, property) == Some(value);
    let is_wet_by_default = is(block.default_state - block.min_state_id, "waterlogged", "true");
    match block.name.as_str() {
        _ if is(state, "type", "double") => 15,
        "snow" if is(state, "layers", "8") => 15,
        name if name.ends_with("copper_grate") => 0,
        _ if is(state, "waterlogged", "true") => block.filter_light.max(1),
        _ if is_wet_by_default || is(state, "extended", "true") => 0,
        _ => block.filter_light,
    }
}

/// The boxes that stop light. Most blocks that are not opaque have none.
fn shape(block: &Block, state: usize, collision: Boxes) -> Boxes {
    let name = block.name.as_str();
    if name == "snow" {
        // Feet sink one layer into it.
        return vec![[0.0, 0.0, 0.0, 1.0, f32::from(number(block, state, "layers")) / 8.0, 1.0]];
    }
    let is_shaped = SHAPED.contains(&name) || ["_slab", "_stairs", "_shelf"].iter().any(|end| name.ends_with(end));
    if is_shaped { collision } else { Vec::new() }
}

/// Quarters are enough, since the shapes that can complete each other's faces are halves and quarters.
fn covered_quarters(boxes: &Boxes) -> [u8; 6] {
    let is_inside =
        |point: [f32; 3]| boxes.iter().any(|at| (0..3).all(|axis| (at[axis]..at[axis + 3]).contains(&point[axis])));
    [(1, 0.001), (1, 0.999), (2, 0.001), (2, 0.999), (0, 0.001), (0, 0.999)].map(|(axis, depth)| {
        let is_covered = |quarter: &u8| {
            (0..64u8).all(|pixel| {
                let mut point = [depth; 3];
                point[(axis + 1) % 3] = (f32::from(quarter % 2 * 8 + pixel % 8) + 0.5) / 16.0;
                point[(axis + 2) % 3] = (f32::from(quarter / 2 * 8 + pixel / 8) + 0.5) / 16.0;
                is_inside(point)
            })
        };
        (0..4).filter(is_covered).map(|quarter| 1 << quarter).sum()
    })
}

fn number(block: &Block, state: usize, property: &str) -> u8 {
    block.value(state, property).and_then(|value| value.parse().ok()).unwrap_or(0)
}
