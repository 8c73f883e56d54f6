//! What the host says of each block state, asked once.

use std::collections::BTreeMap;

use mortar_sdk::prelude::*;

use super::Turn;
use crate::{
    rules::{
        block_entities::has_block_entity,
        breaking::is_breakable,
        cell::Cell,
        ground::Ground,
        map::runs,
        region::Region,
        shape::{Bounds, Form},
    },
    settings::Settings,
};

#[derive(Clone, Copy)]
pub struct Block {
    pub hardness: f32,
    pub form: Form,
    pub is_fluid: bool,
    pub is_leaves: bool,
    is_lava: bool,
    is_air: bool,
    has_block_entity: bool,
}

impl Block {
    pub fn collides(self) -> bool {
        self.form != Form::Empty
    }

    pub fn can_be_dug(self, settings: &Settings) -> bool {
        let is_spared = self.has_block_entity && settings.break_protect_block_entities;
        !self.is_air && !self.is_fluid && !is_spared && is_breakable(settings, self.hardness)
    }

    #[inline]
    fn ground(self, settings: &Settings, is_obstacle: bool) -> Ground {
        match is_obstacle {
            _ if self.is_lava => Ground::LAVA,
            _ if self.is_fluid => Ground::WATER,
            false => Ground::OPEN,
            true if self.can_be_dug(settings) => Ground::of_hardness(self.hardness),
            true => Ground::UNBREAKABLE,
        }
    }
}

#[derive(Default)]
pub struct Palette {
    blocks: Vec<Option<Block>>,
    boxes: BTreeMap<BlockState, Vec<Bounds>>,
}

impl Palette {
    #[inline]
    pub fn block(&mut self, state: BlockState) -> Block {
        self.blocks.get(usize::from(state)).copied().flatten().unwrap_or_else(|| self.learn(state))
    }

    /// Returns a block's collision boxes, measured from its lowest corner.
    pub fn boxes(&mut self, state: BlockState) -> &[Bounds] {
        self.boxes.entry(state).or_insert_with(|| {
            let boxes = blocks::collision_boxes(state).expect("the state came from the host");
            boxes.into_iter().map(|(low, high)| Bounds { low, high }).collect()
        })
    }

    /// The ground of a block that stands at `cell`.
    pub fn ground(&mut self, turn: Turn, cell: Cell, state: BlockState) -> Ground {
        self.ground_among(turn.settings, cell, state, |cell| state_at(turn.world, cell))
    }

    /// The grounds of a box of blocks, and how many of them needed a look at their neighbours.
    pub fn grounds(&mut self, turn: Turn, region: Region, states: &[BlockState]) -> (Vec<Ground>, usize) {
        let (mut grounds, mut fences, mut neighbourly) = (Vec::with_capacity(states.len()), Vec::new(), Vec::new());
        let (mut last, mut before) =
            ((blocks::AIR, Ground::OPEN, Form::Empty), (blocks::AIR, Ground::OPEN, Form::Empty));
        for (state, length) in runs(states) {
            // Land mostly alternates between two states.
            (last, before) = (if before.0 == state { before } else { self.alone(turn.settings, state) }, last);
            let (start, (_, ground, form)) = (grounds.len(), last);
            grounds.resize(start + length, ground);
            if form == Form::Tall {
                fences.extend(start..grounds.len());
            } else if form.depends_on_neighbours() {
                neighbourly.extend(start..grounds.len());
            }
        }
        let read =
            |cell| if region.contains(cell) { Some(states[region.index_of(cell)]) } else { state_at(turn.world, cell) };
        for &index in &neighbourly {
            grounds[index] = self.ground_among(turn.settings, region.cell_at(index), states[index], read);
        }
        let layer = region.size()[0] * region.size()[2];
        for fence in fences {
            if grounds.get(fence + layer) == Some(&Ground::OPEN) {
                grounds[fence + layer] = grounds[fence];
            }
        }
        (grounds, neighbourly.len())
    }

    fn alone(&mut self, settings: &Settings, state: BlockState) -> (BlockState, Ground, Form) {
        let block = self.block(state);
        (state, block.ground(settings, block.collides()), block.form)
    }

    fn ground_among(
        &mut self,
        settings: &Settings,
        cell: Cell,
        state: BlockState,
        read: impl Fn(Cell) -> Option<BlockState>,
    ) -> Ground {
        let block = self.block(state);
        let form_at = |cell| read(cell).map_or(Form::Cube, |state| self.block(state).form);
        block.ground(settings, block.form.is_obstacle(cell, form_at))
    }

    #[cold]
    fn learn(&mut self, state: BlockState) -> Block {
        let info = blocks::info(state).expect("the state came from the host");
        let name = info.name.trim_start_matches("minecraft:").split('[').next().unwrap_or_default();
        // Filling what has spilled out of a doorway would raise the ground and take the headroom.
        let is_spill = name == "water" && (1..8).any(|level| info.name.ends_with(&format!("[level={level}]")));
        let block = Block {
            hardness: info.hardness,
            form: if info.solid { Form::of(self.boxes(state)) } else { Form::Empty },
            is_fluid: info.fluid && !is_spill,
            is_leaves: name.ends_with("_leaves"),
            is_lava: name == "lava",
            is_air: name == "air" || name.ends_with("_air") || is_spill,
            has_block_entity: has_block_entity(name),
        };
        let index = usize::from(state);
        self.blocks.resize(self.blocks.len().max(index + 1), None);
        self.blocks[index] = Some(block);
        block
    }
}

/// Reads a block, or returns `None` where the land is closed. Beyond the world's edge is air.
pub fn state_at(world: WorldId, cell: Cell) -> Option<BlockState> {
    match blocks::get_block(world, cell.into()) {
        Err(mortar_sdk::Error::Denied(_)) => None,
        other => Some(other.unwrap_or(blocks::AIR)),
    }
}
