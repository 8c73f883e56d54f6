//! One region file: a header that locates 1,024 chunks, then the chunks in sectors of 4 KiB.

use std::{
    fs::File,
    io::{ErrorKind, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use mortar_world::{ChunkPos, blocks::MAX_XZ};
use xxhash_rust::xxh3::xxh3_64;

use super::{chunk, folder::Folder};
use crate::{
    FormatError,
    compression::{MIB, gunzip, read_file, unlz4, unzlib},
    error::Cause,
};

const SECTOR_BYTES: u64 = 4096;
/// A sector of locations, then a sector of the times at which the game saved each chunk.
pub(crate) const HEADER_BYTES: u64 = 2 * SECTOR_BYTES;
const SIDE_CHUNKS: i32 = 32;
const CHUNK_COUNT: usize = (SIDE_CHUNKS * SIDE_CHUNKS) as usize;
/// Packed and unpacked. A usual chunk unpacks to 50 KiB, and one full of written books to some megabytes.
const MAX_CHUNK_BYTES: usize = 32 * MIB;

/// The byte before a chunk's data.
mod scheme {
    pub const GZIP: u8 = 1;
    pub const ZLIB: u8 = 2;
    pub const NONE: u8 = 3;
    pub const LZ4: u8 = 4;
    /// Added when the chunk is over 1 MiB and has a `.mcc` file of its own.
    pub const EXTERNAL: u8 = 128;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RegionPos {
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

pub(super) struct Region {
    path: PathBuf,
    /// The first sector of each chunk, x fastest; 0 where there is none.
    sectors: Vec<u32>,
    header_hash: u64,
}

impl Region {
    pub fn open(folder: &Folder, path: PathBuf) -> Result<Self, FormatError> {
        let (sectors, header_hash) = read_header(folder, &path).map_err(|cause| cause.in_file(&path))?;
        Ok(Self { path, sectors, header_hash })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Changes whenever the game saves a chunk, and not when the file is copied.
    pub fn header_hash(&self) -> u64 {
        self.header_hash
    }

    pub fn is_empty(&self) -> bool {
        self.used_slots().next().is_none()
    }

    pub fn stored_chunks(&self, pos: RegionPos) -> impl Iterator<Item = ChunkPos> {
        self.used_slots().map(move |slot| pos.chunk(slot))
    }

    /// For a file that was renamed: its chunks know where they are.
    pub fn pos_from_content(&self, folder: &Folder) -> Result<RegionPos, FormatError> {
        let Some(first) = self.stored_chunks(RegionPos::default()).next() else { return Ok(RegionPos::default()) };
        let document = self.read_chunk(folder, first).map_err(|cause| cause.in_file(&self.path))?;
        let pos = document.and_then(|document| chunk::position(&document)).map(RegionPos::of);
        Ok(pos.filter(|pos| pos.is_in_world()).unwrap_or_default())
    }

    /// The chunk's NBT, unpacked.
    pub fn read_chunk(&self, folder: &Folder, pos: ChunkPos) -> Result<Option<Vec<u8>>, Cause> {
        let slot = pos.z.rem_euclid(SIDE_CHUNKS) * SIDE_CHUNKS + pos.x.rem_euclid(SIDE_CHUNKS);
        let Some(&sector @ 1..) = self.sectors.get(slot as usize) else { return Ok(None) };
        let mut file = folder.open(&self.path)?;
        let (len, scheme) = read_chunk_header(&mut file, sector)?;
        let packed = if scheme & scheme::EXTERNAL == 0 {
            let mut packed = vec![0; len];
            read_exact(&mut file, &mut packed)?;
            packed
        } else {
            let name = format!("c.{}.{}.mcc", pos.x, pos.z);
            let file = folder.open(&self.path.with_file_name(&name));
            let packed = file.and_then(|file| read_file(file, MAX_CHUNK_BYTES));
            packed.map_err(|cause| Cause::Unsupported(format!("{name}: {cause}")))?
        };
        Ok(Some(match scheme & !scheme::EXTERNAL {
            scheme::GZIP => gunzip(&packed, MAX_CHUNK_BYTES)?,
            scheme::ZLIB => unzlib(&packed, MAX_CHUNK_BYTES)?,
            scheme::LZ4 => unlz4(&packed, MAX_CHUNK_BYTES)?,
            scheme::NONE => packed,
            other => return Err(Cause::Unsupported(format!("its compression, number {other}, is unknown"))),
        }))
    }

    fn used_slots(&self) -> impl Iterator<Item = usize> {
        self.sectors.iter().enumerate().filter(|&(_, &sector)| sector != 0).map(|(slot, _)| slot)
    }
}

fn read_header(folder: &Folder, path: &Path) -> Result<(Vec<u32>, u64), Cause> {
    let mut file = folder.open(path)?;
    let file_len = file.metadata()?.len();
    // The game leaves empty files for regions that it only looked into.
    if file_len == 0 {
        return Ok((Vec::new(), 0));
    }
    let mut header = [0; HEADER_BYTES as usize];
    read_exact(&mut file, &mut header)?;
    let locations = header.as_chunks().0.iter().take(CHUNK_COUNT);
    let sectors: Vec<u32> = locations.map(|&location| u32::from_be_bytes(location) >> 8).collect();
    if sectors.contains(&1) {
        return Err(Cause::Damaged("its header places a chunk inside the header".into()));
    }
    // The last chunk is not always padded to a whole sector, so only its own length tells whether the file was cut.
    if let Some(&last @ 1..) = sectors.iter().max() {
        let (len, _) = read_chunk_header(&mut file, last)?;
        if file.stream_position()? + len as u64 > file_len {
            return Err(ends_early());
        }
    }
    Ok((sectors, xxh3_64(&header)))
}

/// The length of the packed data that follows, and its scheme.
fn read_chunk_header(file: &mut File, sector: u32) -> Result<(usize, u8), Cause> {
    file.seek(SeekFrom::Start(u64::from(sector) * SECTOR_BYTES))?;
    let mut header = [0; 5];
    read_exact(file, &mut header)?;
    let [len @ .., scheme] = header;
    // The stored length counts the scheme's byte.
    match u32::from_be_bytes(len) as usize {
        len @ 1..=MAX_CHUNK_BYTES => Ok((len - 1, scheme)),
        len => Err(Cause::Damaged(format!("a chunk declares a length of {len} bytes"))),
    }
}

fn read_exact(file: &mut File, buffer: &mut [u8]) -> Result<(), Cause> {
    let cause =
        |error: std::io::Error| if error.kind() == ErrorKind::UnexpectedEof { ends_early() } else { error.into() };
    file.read_exact(buffer).map_err(cause)
}

fn ends_early() -> Cause {
    Cause::Truncated("the file ends before its last chunk does".into())
}
