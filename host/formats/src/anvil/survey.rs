//! Reads the chunks around a world's centre, to settle the spawn and to refuse a world that cannot be played.

use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{BlockPos, Chunk, ChunkPos};

use super::{AnvilTerrain, region::RegionPos};
use crate::{
    FormatError,
    compression::MIB,
    error::{CONVERT_WORLD, Cause},
    spawn::{find_spawn, raise_out_of_blocks, squared_distance_to_chunk},
};

/// Opening looks at the chunks of this many regions around the spawn.
const REGIONS_SURVEYED: usize = 9;
/// A world is too old when this many chunks nearest its spawn are. Far ones may be old in a world that is not.
const CHUNKS_PROBED_FOR_AGE: usize = 16;
/// The search for a spawn gives up after unpacking this much.
const MAX_SEARCH_BYTES: usize = 128 * MIB;
/// It gives up on a region after this many damaged chunks, each of which may have been costly to unpack.
const MAX_DAMAGED_CHUNKS: usize = 16;
/// The height of the spawn in a world with no blocks to stand on.
const FALLBACK_SPAWN_Y: i32 = 64;

/// `in_world` puts the world's path in front of a cause.
pub(super) fn settle_spawn(
    terrain: &AnvilTerrain,
    saved: Option<BlockPos>,
    in_world: impl Fn(Cause) -> FormatError,
) -> Result<BlockPos, FormatError> {
    let nothing_readable = || {
        let damage = terrain.regions.values().find_map(|region| Some(region.file.error(region.damage()?)));
        damage.unwrap_or_else(|| in_world(Cause::Unsupported("it holds no chunks".into())))
    };
    let middle = middle(terrain).ok_or_else(nothing_readable)?;
    let centre = saved.unwrap_or(middle);
    let mut nearby = chunks_nearest(terrain, centre);
    let is_too_old = |&pos: &ChunkPos| terrain.read(pos, &mut 0).is_err_and(|error| error.is_too_old());
    if nearby.iter().take(CHUNKS_PROBED_FOR_AGE).all(is_too_old) {
        return Err(in_world(Cause::TooOld(CONVERT_WORLD)));
    }

    let mut survey =
        Survey { terrain, bytes_read: 0, damaged: BTreeMap::new(), first_fault: None, has_read_any: false };
    if let Some(feet) = saved {
        let chunk = survey.load(feet.chunk())?;
        if survey.first_fault.is_none() {
            return Ok(chunk.map_or(feet, |chunk| raise_out_of_blocks(&chunk, feet)));
        }
    }
    // The search looks at a limited number of chunks, which a damaged region must not use up.
    let mut unreadable = 0;
    while let Some(&pos) = nearby.get(unreadable) {
        survey.load(pos)?;
        if survey.has_read_any {
            break;
        }
        unreadable += 1;
    }
    nearby.drain(..unreadable);
    nearby.retain(|&pos| !survey.has_given_up_on(pos));
    let found = find_spawn(centre, nearby, |pos| survey.load(pos))?;
    match (found, survey.first_fault) {
        (None, Some(fault)) => Err(fault),
        (None, None) => {
            terrain
                .warnings
                .add(format_args!("found no blocks near its middle, so the spawn is in the air at {centre}"));
            Ok(centre)
        }
        (Some(spawn), Some(fault)) => {
            let fault = fault.without_file();
            terrain.warnings.add(format_args!("the spawn is at {spawn}, beside land that cannot be read: {fault}"));
            Ok(spawn)
        }
        (Some(spawn), None) => Ok(spawn),
    }
}

struct Survey<'a> {
    terrain: &'a AnvilTerrain,
    bytes_read: usize,
    damaged: BTreeMap<RegionPos, usize>,
    first_fault: Option<FormatError>,
    has_read_any: bool,
}

impl Survey<'_> {
    /// `None` also for a chunk that is damaged or too old, since players cannot arrive there.
    fn load(&mut self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, FormatError> {
        if self.has_given_up_on(pos) {
            return Ok(None);
        }
        match self.terrain.read(pos, &mut self.bytes_read) {
            Ok(chunk) => {
                self.has_read_any = true;
                Ok(chunk)
            }
            // The spawn must follow from the files alone, not from a bad moment.
            Err(error) if error.may_pass() => Err(error),
            Err(error) => {
                *self.damaged.entry(RegionPos::of(pos)).or_default() += usize::from(!error.is_too_old());
                self.first_fault.get_or_insert(error);
                Ok(None)
            }
        }
    }

    fn has_given_up_on(&self, pos: ChunkPos) -> bool {
        self.bytes_read >= MAX_SEARCH_BYTES || self.damaged.get(&RegionPos::of(pos)) >= Some(&MAX_DAMAGED_CHUNKS)
    }
}

fn middle(terrain: &AnvilTerrain) -> Option<BlockPos> {
    let (mut count, mut x, mut z) = (0, 0, 0);
    for pos in terrain.regions.iter().flat_map(|(&pos, region)| region.present_chunks(pos)) {
        (count, x, z) = (count + 1, x + i64::from(pos.x) * 16 + 8, z + i64::from(pos.z) * 16 + 8);
    }
    Some(BlockPos::new(x.checked_div(count)? as i32, FALLBACK_SPAWN_Y, z.checked_div(count)? as i32))
}

fn chunks_nearest(terrain: &AnvilTerrain, centre: BlockPos) -> Vec<ChunkPos> {
    let mut regions: Vec<_> = terrain.regions.iter().collect();
    regions.retain(|&(&pos, region)| region.present_chunks(pos).next().is_some());
    regions.sort_by_key(|(pos, _)| squared_distance_to_chunk(centre, pos.middle_chunk()));
    regions.truncate(REGIONS_SURVEYED);
    let mut chunks: Vec<_> = regions.into_iter().flat_map(|(&pos, region)| region.present_chunks(pos)).collect();
    chunks.sort_by_key(|&pos| squared_distance_to_chunk(centre, pos));
    chunks
}
