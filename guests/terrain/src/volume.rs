//! The blocks of the chunk that is being made.

use std::ops::RangeInclusive;

use crate::{
    blocks::{AIR, Block},
    canopy::Canopy,
    ground::Column,
    relief::WATER_TOP,
};

/// The y of the world's lowest blocks.
pub const BOTTOM: i32 = -64;

/// A chunk's blocks, in the order that the host takes them. Its methods count x and z from the chunk's lowest corner.
pub struct Volume {
    blocks: Vec<Block>,
}

impl Volume {
    /// Makes air, with room for the columns, the water, the trees, and a cactus or snow on top.
    pub fn holding(columns: &[Column], canopy: &Canopy) -> Self {
        let highest = columns.iter().map(|column| column.top).fold(WATER_TOP.max(canopy.top()), i32::max);
        let sections = (highest + 3 - BOTTOM) / 16 + 1;
        Self { blocks: vec![AIR; sections as usize * 4096] }
    }

    /// Gives the y above the highest block that it can hold.
    pub fn ceiling(&self) -> i32 {
        BOTTOM + (self.blocks.len() / 256) as i32
    }

    /// Gives the block at a place, or air for a y that it does not hold.
    pub fn get(&self, x: i32, y: i32, z: i32) -> Block {
        self.blocks.get(index(x, y, z)).copied().unwrap_or(AIR)
    }

    /// Sets the block at a place, unless it does not hold that y.
    pub fn set(&mut self, x: i32, y: i32, z: i32, block: Block) {
        if let Some(place) = self.blocks.get_mut(index(x, y, z)) {
            *place = block;
        }
    }

    /// Fills a part of one column.
    pub fn stack(&mut self, x: i32, heights: RangeInclusive<i32>, z: i32, block: Block) {
        for y in *heights.start()..heights.end() + 1 {
            self.set(x, y, z, block);
        }
    }

    /// Fills whole layers.
    pub fn flood(&mut self, heights: RangeInclusive<i32>, block: Block) {
        // A copy is one instruction in wasm, where filling with two-byte values is a loop.
        let layer = [block; 256];
        for y in heights {
            self.blocks[index(0, y, 0)..][..256].copy_from_slice(&layer);
        }
    }

    /// Cuts it into sections, with one entry for a section of one block, and none for the air at the top.
    pub fn sections(&self) -> Vec<Vec<Block>> {
        let shorten = |section: &[Block]| {
            let is_uniform = section.iter().rev().all(|&block| block == section[0]);
            if is_uniform { vec![section[0]] } else { section.to_vec() }
        };
        let mut sections: Vec<_> = self.blocks.chunks(4096).map(shorten).collect();
        while sections.pop_if(|section| *section == [AIR]).is_some() {}
        sections
    }
}

fn index(x: i32, y: i32, z: i32) -> usize {
    ((y - BOTTOM) * 256 + z * 16 + x) as usize
}
