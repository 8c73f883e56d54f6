//! Anvil, the format of Minecraft's worlds: region files of 32 x 32 chunks, each chunk compressed on its own.

mod chunk;
mod folder;
mod level;
mod packing;
mod region;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use mortar_world::{BlockPos, Chunk, ChunkPos, Terrain};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::{
    FormatError,
    compression::MIB,
    error::{CONVERT_WORLD, Cause},
    spawn::{find_spawn, raise_out_of_blocks, squared_distance_to_chunk},
    warnings::Warnings,
};
use chunk::StoredChunk;
use folder::Folder;
pub(crate) use region::HEADER_BYTES;
use region::{Region, RegionPos};

/// Opening looks at the chunks of this many regions around the spawn.
const REGIONS_SURVEYED: usize = 9;
/// A world is too old when this many chunks nearest its spawn are. Far ones may be old in a world that is not.
const CHUNKS_PROBED_FOR_AGE: usize = 16;
/// The search for a spawn gives up after unpacking this much.
const MAX_SEARCH_BYTES: usize = 128 * MIB;
/// The height of the spawn in a world with no blocks to stand on.
const FALLBACK_SPAWN_Y: i32 = 64;

/// Holds the regions' headers only, and no open file.
pub(crate) struct AnvilTerrain {
    folder: Folder,
    regions: BTreeMap<RegionPos, Region>,
    spawn: BlockPos,
    headers_hash: u64,
    warnings: Warnings,
}

impl AnvilTerrain {
    pub fn open_folder(path: &Path, warnings: Warnings) -> Result<Self, FormatError> {
        let folder = Folder::new(path).map_err(|cause| cause.in_file(path))?;
        let mut regions = BTreeMap::new();
        for (pos, file) in folder.region_files(path)? {
            regions.insert(pos, Region::open(&folder, file)?);
        }
        let saved_spawn = level::read_spawn(&folder, &path.join("level.dat")).unwrap_or_else(|cause| {
            warnings.add(format_args!("level.dat is ignored: {cause}"));
            None
        });
        Self::new(folder, regions, warnings).survey(path, saved_spawn)
    }

    pub fn open_region(path: &Path, warnings: Warnings) -> Result<Self, FormatError> {
        let folder = Folder::around_file(path).map_err(|cause| cause.in_file(path))?;
        let region = Region::open(&folder, path.to_owned())?;
        let pos = match RegionPos::from_file_name(path) {
            Some(pos) => pos,
            None => region.pos_from_content(&folder)?,
        };
        Self::new(folder, [(pos, region)].into(), warnings).survey(path, None)
    }

    fn new(folder: Folder, regions: BTreeMap<RegionPos, Region>, warnings: Warnings) -> Self {
        let mut hasher = Xxh3::new();
        for (pos, region) in &regions {
            hasher.update([pos.x, pos.z].map(i32::to_le_bytes).as_flattened());
            hasher.update(&region.header_hash().to_le_bytes());
        }
        Self { folder, regions, spawn: BlockPos::default(), headers_hash: hasher.digest(), warnings }
    }

    /// Reads a few chunks, to refuse a world that is too old and to settle the spawn.
    fn survey(mut self, path: &Path, saved_spawn: Option<BlockPos>) -> Result<Self, FormatError> {
        let middle = self.middle().ok_or_else(|| Cause::Unsupported("it holds no chunks".into()).in_file(path))?;
        let centre = saved_spawn.unwrap_or(middle);
        let nearby = self.chunks_nearest(centre);
        if self.all_too_old(nearby.iter().copied().take(CHUNKS_PROBED_FOR_AGE))? {
            return Err(Cause::TooOld(CONVERT_WORLD).in_file(path));
        }
        self.spawn = match saved_spawn {
            Some(feet) => self.load(feet.chunk(), &mut 0)?.map_or(feet, |chunk| raise_out_of_blocks(&chunk, feet)),
            None => self.search_for_spawn(centre, nearby)?,
        };
        Ok(self)
    }

    fn middle(&self) -> Option<BlockPos> {
        let (mut count, mut x, mut z) = (0, 0, 0);
        for pos in self.stored_chunks() {
            (count, x, z) = (count + 1, x + i64::from(pos.x) * 16 + 8, z + i64::from(pos.z) * 16 + 8);
        }
        Some(BlockPos::new(x.checked_div(count)? as i32, FALLBACK_SPAWN_Y, z.checked_div(count)? as i32))
    }

    fn chunks_nearest(&self, centre: BlockPos) -> Vec<ChunkPos> {
        let mut regions: Vec<_> = self.regions.iter().filter(|(_, region)| !region.is_empty()).collect();
        regions.sort_by_key(|(pos, _)| squared_distance_to_chunk(centre, pos.middle_chunk()));
        regions.truncate(REGIONS_SURVEYED);
        let mut chunks: Vec<_> = regions.into_iter().flat_map(|(&pos, region)| region.stored_chunks(pos)).collect();
        chunks.sort_by_key(|&pos| squared_distance_to_chunk(centre, pos));
        chunks
    }

    fn all_too_old(&self, chunks: impl Iterator<Item = ChunkPos>) -> Result<bool, FormatError> {
        for pos in chunks {
            if !matches!(self.read(pos, &mut 0)?, StoredChunk::TooOld) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn search_for_spawn(&self, centre: BlockPos, nearby: Vec<ChunkPos>) -> Result<BlockPos, FormatError> {
        let mut bytes_read = 0;
        let chunk_at = |pos| if bytes_read < MAX_SEARCH_BYTES { self.load(pos, &mut bytes_read) } else { Ok(None) };
        Ok(find_spawn(centre, nearby, chunk_at)?.unwrap_or_else(|| {
            self.warnings.add(format_args!("found no blocks near its middle, so the spawn is in the air at {centre}"));
            centre
        }))
    }

    fn load(&self, pos: ChunkPos, bytes_read: &mut usize) -> Result<Option<Arc<Chunk>>, FormatError> {
        Ok(match self.read(pos, bytes_read)? {
            StoredChunk::Finished(chunk) => Some(chunk),
            StoredChunk::Unfinished => None,
            StoredChunk::TooOld => {
                self.warnings
                    .add(format_args!("some chunks are too old and were left out. To convert them, {CONVERT_WORLD}"));
                None
            }
        })
    }

    /// Adds the chunk's unpacked size to `bytes_read`.
    fn read(&self, pos: ChunkPos, bytes_read: &mut usize) -> Result<StoredChunk, FormatError> {
        let Some(region) = self.regions.get(&RegionPos::of(pos)) else { return Ok(StoredChunk::Unfinished) };
        let decode = |document: Vec<u8>| {
            *bytes_read += document.len();
            chunk::decode(&document, &self.warnings)
        };
        let stored = region.read_chunk(&self.folder, pos).and_then(|document| document.map(decode).transpose());
        let stored = stored.map_err(|cause| cause.in_file(region.path()).in_chunk(pos))?;
        Ok(stored.unwrap_or(StoredChunk::Unfinished))
    }

    fn stored_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.regions.iter().flat_map(|(&pos, region)| region.stored_chunks(pos))
    }
}

impl Terrain for AnvilTerrain {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        self.load(pos, &mut 0).map_err(|error| error.to_string())
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        let mut positions: Vec<_> = self.stored_chunks().collect();
        positions.sort_unstable();
        positions
    }

    fn fingerprint(&self) -> u64 {
        xxh3_64_with_seed(
            [self.spawn.x, self.spawn.y, self.spawn.z].map(i32::to_le_bytes).as_flattened(),
            self.headers_hash,
        )
    }

    fn spawn(&self) -> BlockPos {
        self.spawn
    }

    fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }
}
