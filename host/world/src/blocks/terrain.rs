use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{BlockPos, BlockState, Chunk, ChunkPos, MIN_Y, Section};

/// The blocks that a world starts from. Read-only, so any number of worlds can share one.
pub trait Terrain: Send + Sync {
    /// `None` where there is only air. An error names the file and the cause.
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String>;

    /// Reads a chunk that the game may never use. A wrapper that records the game's reads leaves this one out.
    fn read_ahead(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        self.chunk(pos)
    }

    /// Hears that the game now uses what [`read_ahead`](Self::read_ahead) gave.
    fn note_used(&self, _pos: ChunkPos, _chunk: Option<&Arc<Chunk>>) {}

    /// Every place where `chunk` may find something, in order. Empty for endless terrain.
    fn chunk_positions(&self) -> Vec<ChunkPos>;

    /// Equal for equal content. It stands for the terrain in the simulation's hash.
    fn fingerprint(&self) -> u64;

    /// The block that an arriving player's feet are in.
    fn spawn(&self) -> BlockPos;

    /// What reading chunks had to guess since the last call, each said once.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Terrain held whole in memory, with air around it. The default is empty.
#[derive(Default)]
pub struct FixedTerrain {
    pub chunks: BTreeMap<ChunkPos, Arc<Chunk>>,
    pub fingerprint: u64,
    pub spawn: BlockPos,
}

impl Terrain for FixedTerrain {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        Ok(self.chunks.get(&pos).cloned())
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        self.chunks.keys().copied().collect()
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn spawn(&self) -> BlockPos {
        self.spawn
    }
}

/// An endless plain: bedrock, stone, three layers of dirt, and grass at y = 63.
pub struct FlatTerrain(Arc<Chunk>);

impl FlatTerrain {
    const TOP_Y: i32 = 63;
}

impl Default for FlatTerrain {
    fn default() -> Self {
        let layer = |y: i32| match y {
            MIN_Y => BlockState::BEDROCK,
            Self::TOP_Y => BlockState::GRASS_BLOCK,
            _ if y > Self::TOP_Y => BlockState::AIR,
            _ if y >= Self::TOP_Y - 3 => BlockState::DIRT,
            _ => BlockState::STONE,
        };
        let sections = std::array::from_fn(|section| {
            Section::from_states(std::array::from_fn(|index| layer(MIN_Y + (section * 16 + index / 256) as i32)))
        });
        Self(Arc::new(Chunk::of_sections(sections)))
    }
}

impl Terrain for FlatTerrain {
    fn chunk(&self, _: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        Ok(Some(self.0.clone()))
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        Vec::new()
    }

    fn fingerprint(&self) -> u64 {
        1
    }

    fn spawn(&self) -> BlockPos {
        BlockPos::new(0, Self::TOP_Y + 1, 0)
    }
}
