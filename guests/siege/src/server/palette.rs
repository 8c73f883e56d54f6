//! What the host says of each block state, asked once.

use mortar_sdk::prelude::*;

use crate::{
    rules::{
        breaking::is_breakable,
        cell::Cell,
        ground::{Ground, is_passable, is_tall},
        map::runs,
    },
    settings::Settings,
};

pub const AIR: BlockState = 0;

#[derive(Clone, Copy)]
pub struct Block {
    pub hardness: f32,
    pub is_obstacle: bool,
    pub is_fluid: bool,
    pub is_tall: bool,
}

impl Block {
    pub fn ground(self, settings: &Settings) -> Ground {
        match self {
            Self { is_fluid: true, .. } => Ground::FLUID,
            Self { is_obstacle: false, .. } => Ground::OPEN,
            Self { hardness, .. } if is_breakable(settings, hardness) => Ground::of_hardness(hardness),
            _ => Ground::UNBREAKABLE,
        }
    }
}

#[derive(Default)]
pub struct Palette(Vec<Option<Block>>);

impl Palette {
    pub fn block(&mut self, state: BlockState) -> Block {
        let index = usize::from(state);
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        *self.0[index].get_or_insert_with(|| {
            let info = blocks::info(state).expect("the state came from the host");
            let is_obstacle = info.solid && !is_passable(&info.name);
            let is_tall = is_obstacle && is_tall(&info.name);
            Block { hardness: info.hardness, is_obstacle, is_fluid: info.fluid, is_tall }
        })
    }

    /// The grounds of a box of blocks, whose layers have `layer` blocks each.
    pub fn grounds(&mut self, settings: &Settings, states: &[BlockState], layer: usize) -> Vec<Ground> {
        let (mut grounds, mut fences) = (Vec::with_capacity(states.len()), Vec::new());
        for (state, length) in runs(states) {
            let (block, start) = (self.block(state), grounds.len());
            grounds.resize(start + length, block.ground(settings));
            if block.is_tall {
                fences.extend(start..grounds.len());
            }
        }
        for fence in fences {
            if grounds.get(fence + layer) == Some(&Ground::OPEN) {
                grounds[fence + layer] = grounds[fence];
            }
        }
        grounds
    }
}

/// `None` where the land is closed. Beyond the world's edge is air.
pub fn state_at(world: WorldId, cell: Cell) -> Option<BlockState> {
    match blocks::get_block(world, cell.into()) {
        Err(mortar_sdk::Error::Denied(_)) => None,
        other => Some(other.unwrap_or(AIR)),
    }
}
