//! Reading and writing blocks by name, with each state looked up once.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use mortar_sdk::prelude::*;

use crate::rules::block::Block;

#[derive(Default)]
pub struct Palette(RefCell<BTreeMap<BlockState, Rc<Block>>>);

impl Palette {
    pub fn of(&self, state: BlockState) -> Rc<Block> {
        self.0.borrow_mut().entry(state).or_insert_with(|| Rc::new(look_up(state).unwrap_or_default())).clone()
    }

    pub fn at(&self, world: WorldId, at: BlockPos) -> Result<Rc<Block>> {
        Ok(self.of(blocks::get_block(world, at)?))
    }

    /// Says something of each block in a box, with x fastest, then z, then y. Above and below the world is air.
    pub fn survey<T: Copy>(
        &self,
        world: WorldId,
        (low, high): (BlockPos, BlockPos),
        judge: impl Fn(&Block) -> T,
    ) -> Result<Vec<T>> {
        let (bottom, top) = (low.y.max(LOWEST_Y), high.y.min(HIGHEST_Y));
        let layer = ((high.x - low.x + 1) * (high.z - low.z + 1)) as usize;
        let mut states = vec![blocks::AIR; layer * (bottom - low.y) as usize];
        if bottom <= top {
            states.extend(blocks::get_blocks(world, BlockPos { y: bottom, ..low }, BlockPos { y: top, ..high })?);
        }
        states.resize(layer * (high.y - low.y + 1) as usize, blocks::AIR);
        let mut verdicts = Vec::with_capacity(states.len());
        for run in states.chunk_by(|one, other| one == other) {
            verdicts.resize(verdicts.len() + run.len(), judge(&self.of(run[0])));
        }
        Ok(verdicts)
    }

    /// Says whether nothing but plants stands between a block and the sky. It is far cheaper than asking for the light.
    pub fn is_under_sky(&self, world: WorldId, at: BlockPos) -> Result<bool> {
        Ok(match blocks::highest_block(world, at.x, at.z)? {
            Some(y) if y >= at.y => y <= at.y + 1 && self.at(world, BlockPos { y, ..at })?.is_open(),
            _ => true,
        })
    }
}

const LOWEST_Y: i32 = -64;
const HIGHEST_Y: i32 = 319;

/// Sets a block without the hooks. That is for changes that stay within what is already there.
pub fn put(world: WorldId, at: BlockPos, name: &str) -> Result {
    Ok(blocks::set_block(world, at, blocks::state_of(name)?)?)
}

/// Returns the corners of a box around a block.
pub fn around(at: BlockPos, sideways: i32, (below, over): (i32, i32)) -> (BlockPos, BlockPos) {
    (at - BlockPos::new(sideways, below, sideways), at + BlockPos::new(sideways, over, sideways))
}

fn look_up(state: BlockState) -> Result<Block> {
    let info = blocks::info(state)?;
    let mut block = Block::named(&info.name);
    (block.hardness, block.is_solid) = (info.hardness, info.solid);
    block.is_full = blocks::collision_boxes(state)? == [(Vec3::ZERO, Vec3::splat(1.0))];
    Ok(block)
}
