//! Anvil, the format of Minecraft's worlds: region files of 32 x 32 chunks, each chunk compressed on its own.

mod biomes;
mod chunk;
mod layout;
mod level;
mod packing;
mod region;
mod survey;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_data::{BlockPos, Chunk, ChunkPos};
use mortar_world::Terrain;
use region::{Oversized, Region};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    FormatError,
    error::Cause,
    source::{PinnedFile, Source, extension, shown},
    warnings::Warnings,
};

pub(crate) use layout::Layout;
pub(crate) use region::{HEADER_BYTES, MAX_CHUNK_BYTES, RegionPos, SECTOR_BYTES, scheme, slot_of};

/// A square of 131,072 blocks a side. Each region's header takes 4 KiB of memory.
const MAX_REGIONS: usize = 1 << 16;
/// Files are hashed whole at opening up to this total. The rest are when they are first read.
const MAX_BYTES_HASHED: u64 = 256 << 20;

/// Holds the regions' headers, and reads chunks when they are asked for.
pub(crate) struct AnvilTerrain {
    regions: BTreeMap<RegionPos, Region>,
    oversized: Oversized,
    spawn: BlockPos,
    fingerprint: u64,
    warnings: Warnings,
}

impl AnvilTerrain {
    pub fn open_world(source: &Arc<Source>, layout: &Layout, warnings: Warnings) -> Result<Self, FormatError> {
        let in_world = |cause| source.error(&layout.top, cause);
        let files = layout.files.iter().filter_map(|file| Some((RegionPos::from_file_name(file)?, file)));
        if files.clone().count() > MAX_REGIONS {
            return Err(in_world(Cause::TooLarge(format!("it has more than {MAX_REGIONS} region files"))));
        }
        let regions = files.map(|(pos, file)| Ok((pos, Region::open(source, file)?)));
        let regions = regions.collect::<Result<_, FormatError>>()?;
        layout.note_unread(source, &warnings);
        let saved_spawn = level::read_spawn(source, layout, &warnings)?;
        Self::new(regions, pin_oversized(source, &layout.files)?, saved_spawn, warnings, in_world)
    }

    pub fn open_region(source: &Arc<Source>, name: &Path, warnings: Warnings) -> Result<Self, FormatError> {
        let region = Region::open(source, name)?;
        let neighbours = match source.list(name.parent().unwrap_or(name)) {
            Ok(listing) => listing.files,
            Err(error) if error.may_pass() && !error.is_forbidden() => return Err(error),
            // The file may be readable where its folder is not. A chunk that needs a neighbour then says so itself.
            Err(_) => Vec::new(),
        };
        let oversized = pin_oversized(source, &neighbours)?;
        let pos = match RegionPos::from_file_name(name) {
            Some(pos) => pos,
            None => region.pos_from_content(&oversized)?,
        };
        Self::new([(pos, region)].into(), oversized, None, warnings, |cause| source.error(name, cause))
    }

    fn new(
        regions: BTreeMap<RegionPos, Region>,
        oversized: Oversized,
        saved_spawn: Option<BlockPos>,
        warnings: Warnings,
        in_world: impl Fn(Cause) -> FormatError,
    ) -> Result<Self, FormatError> {
        let mut bytes_hashed = 0;
        for file in regions.values().map(|region| &region.file).chain(oversized.values()) {
            if bytes_hashed + file.len() <= MAX_BYTES_HASHED {
                bytes_hashed += file.len();
                file.check().map_err(|cause| file.error(cause))?;
            }
        }
        for region in regions.values() {
            let name = shown(region.file.name());
            if let Some(damage) = region.damage() {
                warnings.add(format_args!("some chunks of {name} cannot be read: {damage}"));
            } else if region.has_only_unlisted_data() {
                warnings.add(format_args!("{name} holds data but its header lists no chunks, so its land is air"));
            }
        }
        let fingerprint = fingerprint(&regions);
        let terrain = Self { regions, oversized, spawn: BlockPos::default(), fingerprint, warnings };
        Ok(Self { spawn: survey::settle_spawn(&terrain, saved_spawn, in_world)?, ..terrain })
    }

    /// `None` where the game has not finished a chunk. Adds the chunk's unpacked size to `bytes_read`.
    fn read(&self, pos: ChunkPos, bytes_read: &mut usize) -> Result<Option<Arc<Chunk>>, FormatError> {
        let Some(region) = self.regions.get(&RegionPos::of(pos)) else { return Ok(None) };
        let in_chunk = |cause| region.file.error(cause).in_chunk(pos);
        let Some(document) = region.read_chunk(pos, &self.oversized).map_err(in_chunk)? else { return Ok(None) };
        *bytes_read += document.len();
        chunk::decode(&document, &self.warnings).map_err(in_chunk)
    }
}

impl Terrain for AnvilTerrain {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        self.read(pos, &mut 0).map_err(|error| error.to_string())
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        let mut positions: Vec<_> = self.regions.iter().flat_map(|(&pos, region)| region.stored_chunks(pos)).collect();
        positions.sort_unstable();
        positions
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn spawn(&self) -> BlockPos {
        self.spawn
    }

    fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }
}

fn pin_oversized(source: &Arc<Source>, files: &[PathBuf]) -> Result<Oversized, FormatError> {
    let files = files.iter().filter(|file| extension(file) == "mcc");
    files.map(|file| Ok((file.clone(), PinnedFile::pin(source, file)?.0))).collect()
}

/// Saves store this to notice another map under the same name. So it depends on the region files' content alone, and
/// later versions of Mortar must compute the same number.
///
/// The header is not enough: the game stamps each chunk's time there, but other programs leave it at zero.
fn fingerprint(regions: &BTreeMap<RegionPos, Region>) -> u64 {
    let mut hasher = Xxh3::new();
    for (pos, region) in regions {
        hasher.update([pos.x, pos.z].map(i32::to_le_bytes).as_flattened());
        hasher.update([region.file.len(), region.file.head_hash()].map(u64::to_le_bytes).as_flattened());
    }
    hasher.digest()
}
