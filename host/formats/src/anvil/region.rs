//! One region file: a header that locates 1,024 chunks, then the chunks in sectors of 4 KiB.

use std::{
    collections::BTreeMap,
    io::{ErrorKind, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_data::{ChunkPos, MAX_XZ};

use super::chunk;
use crate::{
    FormatError,
    compression::{MIB, gunzip, read_up_to, unlz4, unzlib},
    error::Cause,
    source::{Content, PinnedFile, Source},
};

pub(crate) const SECTOR_BYTES: u64 = 4096;
/// A sector of locations, then a sector of the times at which the game saved each chunk.
pub(crate) const HEADER_BYTES: u64 = 2 * SECTOR_BYTES;
const SIDE_CHUNKS: i32 = 32;
const CHUNK_COUNT: usize = (SIDE_CHUNKS * SIDE_CHUNKS) as usize;
pub(super) const LOCATION_BYTES: usize = 4 * CHUNK_COUNT;
/// Packed and unpacked. A usual chunk unpacks to 50 KiB, and one full of written books to some megabytes.
pub(crate) const MAX_CHUNK_BYTES: usize = 32 * MIB;

/// The byte before a chunk's data.
pub(crate) mod scheme {
    pub const GZIP: u8 = 1;
    pub const ZLIB: u8 = 2;
    pub const NONE: u8 = 3;
    pub const LZ4: u8 = 4;
    /// Added when the chunk is over 1 MiB and has a `.mcc` file of its own.
    pub const EXTERNAL: u8 = 128;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RegionPos {
    pub x: i32,
    pub z: i32,
}

impl RegionPos {
    pub fn of(chunk: ChunkPos) -> Self {
        Self { x: chunk.x.div_euclid(SIDE_CHUNKS), z: chunk.z.div_euclid(SIDE_CHUNKS) }
    }

    /// Only the game's own spelling of `r.X.Z.mca`, so that no two files claim one region.
    pub fn from_file_name(path: &Path) -> Option<Self> {
        let coordinates = path.file_name()?.to_str()?.strip_prefix("r.")?.strip_suffix(".mca")?;
        let (x, z) = coordinates.split_once('.')?;
        let pos = Self { x: x.parse().ok()?, z: z.parse().ok()? };
        (pos.is_in_world() && coordinates == format!("{}.{}", pos.x, pos.z)).then_some(pos)
    }

    pub fn middle_chunk(self) -> ChunkPos {
        self.chunk(CHUNK_COUNT / 2 + SIDE_CHUNKS as usize / 2)
    }

    fn chunk(self, slot: usize) -> ChunkPos {
        let slot = slot as i32;
        ChunkPos::new(self.x * SIDE_CHUNKS + slot % SIDE_CHUNKS, self.z * SIDE_CHUNKS + slot / SIDE_CHUNKS)
    }

    fn is_in_world(self) -> bool {
        const REACH: i32 = MAX_XZ / 16 / SIDE_CHUNKS + 1;
        [self.x, self.z].iter().all(|axis| (-REACH..REACH).contains(axis))
    }
}

/// The `.mcc` files beside the regions, by name.
pub(super) type Oversized = BTreeMap<PathBuf, PinnedFile>;

/// Damage does not keep a region from opening. Each chunk that it touches is an error when it is read.
pub(super) struct Region {
    pub file: PinnedFile,
    /// The first sector of each chunk, x fastest; 0 where there is none.
    sectors: Vec<u32>,
    /// Why the header could not be unpacked from an archive.
    header_damage: Option<String>,
}

impl Region {
    pub fn open(source: &Arc<Source>, name: &Path) -> Result<Self, FormatError> {
        let (file, head) = PinnedFile::pin(source, name)?;
        let sectors = match &head {
            // The game leaves empty files for regions that it only looked into.
            Ok(head) if head.is_empty() => Vec::new(),
            Ok(head) if file.len() >= HEADER_BYTES => {
                head.as_chunks().0.iter().take(CHUNK_COUNT).map(|&place| u32::from_be_bytes(place) >> 8).collect()
            }
            // Any chunk may have been there, so each is placed past the end.
            _ => vec![u32::MAX; CHUNK_COUNT],
        };
        Ok(Self { file, sectors, header_damage: head.err() })
    }

    /// The first fault that the header shows.
    pub fn damage(&self) -> Option<Cause> {
        self.used_slots().find_map(|(_, sector)| self.offset(sector).err())
    }

    /// An editor leaves this when it deletes every chunk, and so does a crash that wipes the header.
    pub fn has_only_unlisted_data(&self) -> bool {
        self.file.len() > HEADER_BYTES && self.used_slots().next().is_none()
    }

    /// Includes the chunks that are lost, so that whoever copies the world learns of them.
    pub fn stored_chunks(&self, pos: RegionPos) -> impl Iterator<Item = ChunkPos> {
        self.used_slots().map(move |(slot, _)| pos.chunk(slot))
    }

    /// The chunks that start inside the file.
    pub fn present_chunks(&self, pos: RegionPos) -> impl Iterator<Item = ChunkPos> {
        self.used_slots().filter(|&(_, sector)| self.offset(sector).is_ok()).map(move |(slot, _)| pos.chunk(slot))
    }

    /// For a file that was renamed: its chunks know where they are.
    pub fn pos_from_content(&self, oversized: &Oversized) -> Result<RegionPos, FormatError> {
        const CHUNKS_ASKED: usize = 16;
        let mut first_fault = None;
        for chunk in self.present_chunks(RegionPos::default()).take(CHUNKS_ASKED) {
            match self.read_chunk(chunk, oversized) {
                Ok(document) => {
                    let pos = document.and_then(|document| chunk::position(&document)).map(RegionPos::of);
                    return Ok(pos.filter(|pos| pos.is_in_world()).unwrap_or_default());
                }
                Err(cause) => first_fault = first_fault.or(Some(cause)),
            }
        }
        first_fault.map_or(Ok(RegionPos::default()), |cause| Err(self.file.error(cause)))
    }

    /// The chunk's NBT, unpacked.
    pub fn read_chunk(&self, pos: ChunkPos, oversized: &Oversized) -> Result<Option<Vec<u8>>, Cause> {
        let Some(&sector @ 1..) = self.sectors.get(slot_of(pos)) else { return self.file.check().map(|()| None) };
        let offset = self.offset(sector)?;
        let (scheme, mut packed) = self.file.read(|file| read_packed(file, offset))?;
        if scheme & scheme::EXTERNAL != 0 {
            let name = format!("c.{}.{}.mcc", pos.x, pos.z);
            let file = oversized.get(&self.file.name().with_file_name(&name));
            let file = file.ok_or_else(|| Cause::Unsupported("it was missing when the world was opened".into()));
            let content = file.and_then(|file| file.read(|content| read_up_to(content, MAX_CHUNK_BYTES)));
            packed = content.map_err(|cause| Cause::InOtherFile(name, Box::new(cause)))?;
        }
        Ok(Some(match scheme & !scheme::EXTERNAL {
            scheme::GZIP => gunzip(&packed, MAX_CHUNK_BYTES)?,
            scheme::ZLIB => unzlib(&packed, MAX_CHUNK_BYTES)?,
            scheme::LZ4 => unlz4(&packed, MAX_CHUNK_BYTES)?,
            scheme::NONE => packed,
            other => return Err(Cause::Unsupported(format!("its compression, number {other}, is unknown"))),
        }))
    }

    fn offset(&self, sector: u32) -> Result<u64, Cause> {
        if let Some(damage) = &self.header_damage {
            return Err(Cause::Damaged(damage.clone()));
        }
        match u64::from(sector) * SECTOR_BYTES {
            ..HEADER_BYTES => Err(Cause::Damaged("its header places a chunk inside the header".into())),
            offset if offset >= self.file.len() => Err(ends_early()),
            offset => Ok(offset),
        }
    }

    fn used_slots(&self) -> impl Iterator<Item = (usize, u32)> {
        self.sectors.iter().copied().enumerate().filter(|&(_, sector)| sector != 0)
    }
}

/// A chunk's place in its region's header.
pub(crate) fn slot_of(pos: ChunkPos) -> usize {
    (pos.z.rem_euclid(SIDE_CHUNKS) * SIDE_CHUNKS + pos.x.rem_euclid(SIDE_CHUNKS)) as usize
}

/// A chunk's scheme and its packed data.
fn read_packed(file: &mut dyn Content, offset: u64) -> Result<(u8, Vec<u8>), Cause> {
    file.seek(SeekFrom::Start(offset))?;
    let mut header = [0; 5];
    read_exact(file, &mut header)?;
    let [len @ .., scheme] = header;
    // The stored length counts the scheme's byte.
    let mut packed = match u32::from_be_bytes(len) as usize {
        len @ 1..=MAX_CHUNK_BYTES => vec![0; len - 1],
        len => return Err(Cause::Damaged(format!("a chunk declares a length of {len} bytes"))),
    };
    read_exact(file, &mut packed)?;
    Ok((scheme, packed))
}

fn read_exact(file: &mut dyn Content, buffer: &mut [u8]) -> Result<(), Cause> {
    let cause =
        |error: std::io::Error| if error.kind() == ErrorKind::UnexpectedEof { ends_early() } else { error.into() };
    file.read_exact(buffer).map_err(cause)
}

fn ends_early() -> Cause {
    Cause::Truncated("the file ends before its last chunk does".into())
}
