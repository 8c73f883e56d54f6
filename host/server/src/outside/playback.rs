//! The outside as a recording remembers it.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
};

use mortar_data::{BlockPos, Chunk, ChunkPos, WorldId};
use mortar_world::{
    ClosedChunk, Terrain,
    blocks::{ChunkStorage, StoredChunk},
};
use serde::de::DeserializeOwned;

use super::{Frame, locked, recording::ChunkSource, terrain::TerrainFacts};

type ReadChunk = Result<Option<StoredChunk>, String>;

#[derive(Clone, Default)]
pub struct Playback(Arc<Mutex<Memory>>);

#[derive(Default)]
struct Memory {
    /// For the input being replayed, by question.
    answers: BTreeMap<String, VecDeque<Vec<u8>>>,
    interruptions: BTreeMap<u64, String>,
    plugins: BTreeMap<String, Arc<[u8]>>,
    chunks: BTreeMap<(ChunkSource, ChunkPos), ReadChunk>,
    closed: Vec<ClosedChunk>,
}

impl Playback {
    /// Keeps a frame that tells of the outside, and gives any other back.
    pub fn absorb(&self, frame: Frame) -> Option<Frame> {
        let mut memory = locked(&self.0);
        match frame {
            Frame::Answer { question, answer } => {
                memory.answers.entry(question).or_default().push_back(answer.into_vec())
            }
            Frame::Interruption { call, cause } => drop(memory.interruptions.insert(call, cause)),
            Frame::Plugin { fingerprint, bytes } => drop(memory.plugins.insert(fingerprint, bytes.into_vec().into())),
            Frame::Chunk { source, pos, chunk } => drop(memory.chunks.insert((source, pos), chunk)),
            Frame::Closed(chunk) => memory.closed.push(chunk),
            Frame::Start { .. } | Frame::Input(_) | Frame::Hash(_) => return Some(frame),
        }
        None
    }

    /// An interrupted call is not run again, so what it asked is left over.
    pub fn forget_unused_answers(&self) {
        locked(&self.0).answers.clear();
    }

    pub fn take_closed_chunks(&self) -> Vec<ClosedChunk> {
        std::mem::take(&mut locked(&self.0).closed)
    }

    pub(super) fn answer<T: DeserializeOwned>(&self, question: &str) -> Option<T> {
        rmp_serde::from_slice(&locked(&self.0).answers.get_mut(question)?.pop_front()?).ok()
    }

    pub(super) fn interruption(&self, call: u64) -> Option<String> {
        locked(&self.0).interruptions.remove(&call)
    }

    pub(super) fn plugin(&self, fingerprint: &str) -> Arc<[u8]> {
        locked(&self.0).plugins.get(fingerprint).cloned().unwrap_or_default()
    }

    pub(super) fn terrain(&self, facts: TerrainFacts) -> Arc<dyn Terrain> {
        Arc::new(RememberedTerrain(facts, self.clone()))
    }

    fn remembered(&self, source: ChunkSource, pos: ChunkPos) -> ReadChunk {
        locked(&self.0).chunks.get(&(source, pos)).cloned().unwrap_or(Ok(None))
    }
}

impl ChunkStorage for Playback {
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String> {
        Ok(self.remembered(ChunkSource::Save(world), pos)?.unwrap_or_else(|| StoredChunk::whole(Arc::default())))
    }
}

struct RememberedTerrain(TerrainFacts, Playback);

impl Terrain for RememberedTerrain {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        Ok(self.1.remembered(ChunkSource::Template(self.0.fingerprint), pos)?.map(|stored| stored.chunk))
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        self.0.chunk_positions.clone()
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    fn spawn(&self) -> BlockPos {
        self.0.spawn
    }
}
