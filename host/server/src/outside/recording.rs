//! The recording file: a signature, then frames. A frame is its length, its checksum, and LZ4-packed MessagePack.
//!
//! Each input is followed by what the outside answered while it ran, and then by the hash that it led to. Frames are
//! written as they happen, so the recording of a server that crashed is good up to the crash.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use anyhow::{Context as _, Result, ensure};
use mortar_data::{Chunk, ChunkPos, WorldId};
use mortar_runtime::save::Saved;
use mortar_save::{as_stored, private_files};
use mortar_world::{ClosedChunk, EntityId, blocks::StoredChunk};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use super::{http::Response, locked};

/// The number is the format's version.
const SIGNATURE: &[u8] = b"Mortar recording 2\n";
const ANY_SIGNATURE: &[u8] = b"Mortar recording ";
const MAX_FRAME_BYTES: usize = 1 << 30;

/// What moves the simulation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Tick,
    /// Typed at the console.
    Line(String),
    /// Something changed in `plugins/`.
    PluginsChanged,
    Clients(Vec<crate::clients::ClientInput>),
    /// Someone wants to join, and the hooks are asked.
    Login {
        name: String,
        uuid: String,
        address: String,
    },
    /// A player, or else the console, wants a line completed by a plugin.
    Complete {
        player: Option<EntityId>,
        line: String,
    },
    /// This came of the requests to web servers with these ids.
    Responses(Vec<(u64, Result<Response, String>)>),
    /// Land that was closed is tried again.
    Retry,
}

#[derive(Serialize, Deserialize)]
pub enum Frame {
    Start {
        mortar_version: String,
        seed: u64,
        #[serde(with = "as_stored")]
        saved: Option<Box<Saved>>,
    },
    Input(Input),
    Answer {
        question: String,
        answer: ByteBuf,
    },
    Plugin {
        fingerprint: String,
        bytes: ByteBuf,
    },
    Chunk {
        source: ChunkSource,
        pos: ChunkPos,
        #[serde(with = "as_stored")]
        chunk: Result<Option<StoredChunk>, String>,
    },
    /// A replay may have that chunk in memory, and so would not try the read that failed.
    Closed(ClosedChunk),
    Interruption {
        call: u64,
        cause: String,
    },
    Hash(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ChunkSource {
    /// By fingerprint.
    Template(u64),
    Save(WorldId),
}

/// Clones write to one file. A failed write ends the recording, never the game.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Tape>>);

struct Tape {
    file: Option<BufWriter<File>>,
    failure: Option<String>,
    plugins: BTreeSet<String>,
    /// Whether the last read of each succeeded.
    chunks: BTreeMap<(ChunkSource, ChunkPos), bool>,
}

impl Recorder {
    /// An older recording gets a number after its name, which is returned too. Any other file is in the way.
    pub fn create(path: &Path) -> Result<(Self, Option<PathBuf>)> {
        let holds_something = path.metadata().is_ok_and(|file| file.len() > 0);
        ensure!(!holds_something || is_a_recording(path), "{} is there and is not a recording", path.display());
        let mut numbered = (1u64..).map(|number| path.with_added_extension(number.to_string()));
        let kept = numbered.find(|name| name.symlink_metadata().is_err()).filter(|_| holds_something);
        let open = || {
            kept.iter().try_for_each(|kept| fs::rename(path, kept))?;
            if !path.exists() {
                return private_files::create(path);
            }
            // It is an empty file, or a pipe.
            if path.is_file() {
                private_files::restrict(path);
            }
            File::create(path)
        };
        let mut file = BufWriter::new(open().with_context(|| format!("cannot write {}", path.display()))?);
        file.write_all(SIGNATURE)?;
        let tape = Tape { file: Some(file), failure: None, plugins: BTreeSet::new(), chunks: BTreeMap::new() };
        Ok((Self(Arc::new(Mutex::new(tape))), kept))
    }

    pub fn write(&self, frame: &Frame) {
        let mut tape = locked(&self.0);
        if let Some(Err(cause)) = tape.file.as_mut().map(|file| write_frame(file, frame)) {
            (tape.file, tape.failure) = (None, Some(format!("the recording has ended early: {cause}")));
        }
    }

    pub fn answer(&self, question: &str, answer: &impl Serialize) {
        let answer = rmp_serde::to_vec_named(answer).unwrap_or_default().into();
        self.write(&Frame::Answer { question: question.to_owned(), answer });
    }

    pub fn plugin(&self, fingerprint: &str, bytes: &[u8]) {
        if locked(&self.0).plugins.insert(fingerprint.to_owned()) {
            self.write(&Frame::Plugin { fingerprint: fingerprint.to_owned(), bytes: bytes.to_vec().into() });
        }
    }

    pub fn template_chunk(&self, fingerprint: u64, pos: ChunkPos, chunk: Result<Option<Arc<Chunk>>, String>) {
        self.chunk(ChunkSource::Template(fingerprint), pos, chunk.map(|chunk| chunk.map(StoredChunk::whole)));
    }

    pub fn saved_chunk(&self, world: WorldId, pos: ChunkPos, stored: Result<StoredChunk, String>) {
        self.chunk(ChunkSource::Save(world), pos, stored.map(Some));
    }

    fn chunk(&self, source: ChunkSource, pos: ChunkPos, chunk: Result<Option<StoredChunk>, String>) {
        let was_read = locked(&self.0).chunks.get(&(source, pos)).copied();
        // A chunk that a replay does not find counts as air.
        if was_read.map_or(!matches!(chunk, Ok(None)), |was_read| was_read != chunk.is_ok()) {
            locked(&self.0).chunks.insert((source, pos), chunk.is_ok());
            self.write(&Frame::Chunk { source, pos, chunk });
        }
    }

    pub fn take_failure(&self) -> Option<String> {
        locked(&self.0).failure.take()
    }
}

/// Of any version.
fn is_a_recording(path: &Path) -> bool {
    let mut start = [0; ANY_SIGNATURE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| start == ANY_SIGNATURE)
}

fn write_frame(file: &mut impl Write, frame: &Frame) -> Result<()> {
    let packed = lz4_flex::compress_prepend_size(&rmp_serde::to_vec_named(frame)?);
    file.write_all(&u32::try_from(packed.len())?.to_le_bytes())?;
    file.write_all(&(xxh3_64(&packed) as u32).to_le_bytes())?;
    file.write_all(&packed)?;
    // Before an input too, so that the one which crashes a server is in its recording.
    if matches!(frame, Frame::Hash(_) | Frame::Input(_)) {
        file.flush()?;
    }
    Ok(())
}

pub struct RecordingReader {
    file: BufReader<File>,
    /// The file ended in the middle of a frame.
    pub is_cut_short: bool,
}

impl RecordingReader {
    pub fn open(path: &Path) -> Result<Self> {
        let mut reader = Self { file: BufReader::new(File::open(path)?), is_cut_short: false };
        let signature = reader.take(SIGNATURE.len())?;
        ensure!(signature.starts_with(ANY_SIGNATURE), "it is not a recording; `mortar run --record FILE` makes one");
        ensure!(signature == SIGNATURE, "it was recorded by another version of Mortar; replay it with that one");
        Ok(reader)
    }

    pub fn next_frame(&mut self) -> Result<Option<Frame>> {
        let header = self.take(8)?;
        let ([length, checksum], []) = header.as_chunks::<4>() else {
            self.is_cut_short |= !header.is_empty();
            return Ok(None);
        };
        let length = u32::from_le_bytes(*length) as usize;
        let packed = self.take(length)?;
        if packed.len() < length {
            self.is_cut_short = true;
            return Ok(None);
        }
        ensure!(xxh3_64(&packed) as u32 == u32::from_le_bytes(*checksum), "it is damaged: a frame fails its checksum");
        let (size, _) = lz4_flex::block::uncompressed_size(&packed)?;
        ensure!(size <= MAX_FRAME_BYTES, "it is damaged: a frame is too large");
        Ok(Some(rmp_serde::from_slice(&lz4_flex::decompress_size_prepended(&packed)?).context("it is damaged")?))
    }

    /// Fewer bytes at the end of the file.
    fn take(&mut self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (&mut self.file).take(length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
