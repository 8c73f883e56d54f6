//! The land that one generator makes of one seed.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak},
};

use mortar_data::{BlockPos, Chunk, ChunkPos};
use mortar_world::{Digest, Generation, Terrain};

use super::{Generator, palette::Palette, spent};

const LEAST_CHUNKS_PRUNED: usize = 1_024;

/// Endless terrain. A chunk is made once for as long as anything holds it, however many threads ask.
pub(super) struct GeneratedTerrain {
    generator: Arc<Generator>,
    palette: Palette,
    generation: Generation,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    chunks: BTreeMap<ChunkPos, Progress>,
    count_when_pruned: usize,
}

enum Progress {
    /// A failure stays in this state. Another try would fail alike, perhaps after all its fuel.
    Begun(Arc<OnceLock<Result<Arc<Chunk>, String>>>),
    Made(Weak<Chunk>),
}

impl GeneratedTerrain {
    pub fn new(generator: Arc<Generator>, generation: &Generation) -> Result<Self, String> {
        let palette = spent::counted(0, || Palette::new(&generator.palette()?, generation.data_version));
        let palette = palette.map_err(|cause| failure(generation, &cause))?;
        Ok(Self { generator, palette, generation: generation.clone(), known: Mutex::default() })
    }

    fn make(&self, pos: ChunkPos) -> Result<Arc<Chunk>, String> {
        let chunk = self.generator.generate(self.generation.seed, pos).and_then(|raw| self.palette.chunk(&raw));
        chunk.map(Arc::new).map_err(|cause| failure(&self.generation, &cause))
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Terrain for GeneratedTerrain {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        let mut known = self.known();
        let outcome = match known.chunks.get(&pos) {
            Some(Progress::Begun(outcome)) => outcome.clone(),
            Some(Progress::Made(chunk)) => match chunk.upgrade() {
                Some(chunk) => return Ok(Some(chunk)),
                None => Arc::default(),
            },
            None => Arc::default(),
        };
        known.chunks.insert(pos, Progress::Begun(outcome.clone()));
        drop(known);

        // This waits for a thread that has begun.
        let outcome = outcome.get().unwrap_or_else(|| spent::counted(1, || outcome.get_or_init(|| self.make(pos))));
        let chunk = outcome.clone()?;
        self.known().note_made(pos, &chunk);
        Ok(Some(chunk))
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        Vec::new()
    }

    fn fingerprint(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(&(&self.generation.fingerprint, self.generation.seed));
        digest.finish()
    }

    fn spawn(&self) -> BlockPos {
        self.generation.spawn
    }
}

impl Known {
    fn note_made(&mut self, pos: ChunkPos, chunk: &Arc<Chunk>) {
        self.chunks.insert(pos, Progress::Made(Arc::downgrade(chunk)));
        if self.chunks.len() >= LEAST_CHUNKS_PRUNED.max(self.count_when_pruned / 4 * 5) {
            self.chunks.retain(|_, progress| !matches!(progress, Progress::Made(chunk) if chunk.strong_count() == 0));
            self.count_when_pruned = self.chunks.len();
        }
    }
}

fn failure(generation: &Generation, cause: &str) -> String {
    format!("the generator {} {} failed: {cause}", generation.plugin, generation.version)
}
