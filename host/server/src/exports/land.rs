//! Which of a world's land an export holds.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::{Result, anyhow, ensure};
use mortar_data::{BlockBox, BlockPos, BlockState, Chunk, ChunkPos, MAX_Y, MIN_Y, block_in};
use mortar_world::{
    Source, Terrain as _, WorldInfo,
    blocks::{FlatTerrain, Snapshot},
};

/// This is a square of 16,384 blocks a side.
const MOST_CHUNKS: u64 = 1 << 20;

/// A world at one moment, or a box of it.
pub(crate) struct Land {
    pub info: WorldInfo,
    pub blocks: Snapshot,
    pub area: Option<BlockBox>,
}

impl Land {
    pub fn is_endless(&self) -> bool {
        self.info.source.is_endless()
    }

    /// Lists the chunks that may hold something, and that of the spawn.
    pub fn positions(&self) -> Result<BTreeSet<ChunkPos>> {
        let check = |count: u64| {
            ensure!(count <= MOST_CHUNKS, "it has {count} chunks, and the limit is {MOST_CHUNKS}; give a smaller box");
            Ok(())
        };
        let known = self.blocks.changed_positions().into_iter().chain([self.spawn()?.chunk()]);
        let positions: BTreeSet<ChunkPos> = match (self.is_endless(), self.area) {
            (true, Some(area)) => {
                let (first, last) = (area.min().chunk(), area.max().chunk());
                check((last.x - first.x + 1) as u64 * (last.z - first.z + 1) as u64)?;
                area.by_chunk().map(|(pos, _)| pos).collect()
            }
            // What was built has some of the land around it.
            (true, None) => known.flat_map(with_neighbours).filter(|&pos| column_of(pos).is_some()).collect(),
            (false, _) => {
                known.chain(self.blocks.terrain_positions()).filter(|&pos| self.part_of(pos).is_some()).collect()
            }
        };
        check(positions.len() as u64)?;
        Ok(positions)
    }

    /// Reads a chunk, with air where it is outside the box. Land that cannot be read is an error.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>> {
        let Some(part) = self.part_of(pos) else { return Ok(None) };
        let (x, z) = (pos.x * 16, pos.z * 16);
        let chunk =
            self.blocks.chunk(pos).map_err(|cause| anyhow!("the land at x={x} z={z} cannot be read: {cause}"))?;
        Ok(chunk.map(|chunk| if Some(part) == column_of(pos) { chunk } else { Arc::new(cut(&chunk, part)) }))
    }

    /// Returns the world's spawn if the export has it, and otherwise the top of the land in the middle of the box.
    pub fn spawn(&self) -> Result<BlockPos> {
        let spawn = BlockPos::containing(self.info.spawn);
        let spawn = BlockPos { y: spawn.y.clamp(MIN_Y, MAX_Y), ..spawn };
        let Some(area) = self.area.filter(|area| !area.contains(spawn)) else { return Ok(spawn) };
        let (min, max) = (area.min(), area.max());
        let middle = BlockPos::new(min.x.midpoint(max.x), min.y, min.z.midpoint(max.z));
        let top = self.chunk(middle.chunk())?.and_then(|chunk| chunk.top(middle.x, middle.z));
        Ok(BlockPos { y: top.map_or(min.y, |top| MAX_Y.min(top + 1)), ..middle })
    }

    /// Returns each column's blocks beyond the export, from the bottom up. Only a whole plain goes on.
    pub fn layers_beyond(&self) -> Vec<BlockState> {
        let goes_on = self.info.source == Source::Flat && self.area.is_none();
        let plain = FlatTerrain::default().chunk(ChunkPos::default()).ok().flatten().filter(|_| goes_on);
        let Some((top, plain)) = plain.and_then(|plain| Some((plain.top(0, 0)?, plain))) else { return Vec::new() };
        (MIN_Y..=top).map(|y| plain.get(BlockPos::new(0, y, 0))).collect()
    }

    fn part_of(&self, pos: ChunkPos) -> Option<BlockBox> {
        let column = column_of(pos)?;
        self.area.map_or(Some(column), |area| area.overlap(column))
    }
}

/// Returns the smallest box around a chunk's blocks, unless it has only air.
pub(super) fn box_around(chunk: &Chunk, pos: ChunkPos) -> Option<BlockBox> {
    let sections = chunk.sections.iter().enumerate().filter(|(_, section)| section.may_hold(|state| !state.is_air()));
    let mut blocks = sections.flat_map(|(index, section)| {
        let states = section.states().into_iter().enumerate();
        states.filter(|(_, state)| !state.is_air()).map(move |(at, _)| block_in(pos, index, at))
    });
    let first = blocks.next()?;
    let (min, max) = blocks.fold((first, first), |(min, max), block| (min.lowest(block), max.highest(block)));
    BlockBox::between(min, max).ok()
}

/// Returns the smallest box around two others.
pub(super) fn joined(a: BlockBox, b: BlockBox) -> mortar_data::Result<BlockBox> {
    BlockBox::between(a.min().lowest(b.min()), a.max().highest(b.max()))
}

/// `None` beyond the edge of the world.
fn column_of(pos: ChunkPos) -> Option<BlockBox> {
    let (x, z) = (pos.x * 16, pos.z * 16);
    BlockBox::between(BlockPos::new(x, MIN_Y, z), BlockPos::new(x + 15, MAX_Y, z + 15)).ok()
}

fn with_neighbours(pos: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    (-1..=1).flat_map(move |x| (-1..=1).map(move |z| ChunkPos::new(pos.x + x, pos.z + z)))
}

fn cut(chunk: &Chunk, part: BlockBox) -> Chunk {
    let mut cut = Chunk { biomes: chunk.biomes.clone(), ..Chunk::default() };
    cut.set_box(part, |pos| chunk.get(pos), |_, _, _| {});
    for (pos, entity) in chunk.block_entities.iter(part.min().chunk()).filter(|&(pos, _)| part.contains(pos)) {
        cut.block_entities.set(pos, Some(entity.clone()));
    }
    cut
}
