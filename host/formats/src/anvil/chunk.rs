//! Decodes one chunk's NBT, in the layout of 1.13 to 1.17 or of 1.18 and later.

use std::sync::Arc;

use mortar_world::{
    Chunk, ChunkPos,
    blocks::{MAX_Y, MIN_Y, Section},
    registry::DATA_VERSION,
};

use super::packing::unpack;
use crate::{
    error::Cause,
    nbt::{self, Compound, Tag},
    palette::{BlockResolver, OLDEST_DATA_VERSION},
    warnings::Warnings,
};

/// A section's height is a byte in the game.
const MAX_SECTIONS: usize = 256;
/// A section has 4,096 blocks, and older versions kept a few entries that were no longer used.
const MAX_SECTION_PALETTE_LEN: usize = 8192;

pub(super) enum StoredChunk {
    Finished(Arc<Chunk>),
    /// Generation has not reached it, or stopped part-way, as it does in a wide ring around explored land.
    Unfinished,
    TooOld,
}

pub(super) fn decode(document: &[u8], warnings: &Warnings) -> Result<StoredChunk, Cause> {
    let root = nbt::parse(document)?;
    let level = root.get("Level", Tag::compound);
    let data_version = root.get("DataVersion", Tag::int).unwrap_or(if level.is_some() { 0 } else { DATA_VERSION });
    if data_version < OLDEST_DATA_VERSION {
        return Ok(StoredChunk::TooOld);
    }
    let body = level.unwrap_or(root);
    if !is_finished(body) {
        return Ok(StoredChunk::Unfinished);
    }
    let sections = body.get(if level.is_some() { "Sections" } else { "sections" }, Tag::list).unwrap_or_default();
    if sections.len() > MAX_SECTIONS {
        return Err(Cause::TooLarge(format!("it has more than {MAX_SECTIONS} sections")));
    }

    let mut chunk = Chunk::default();
    for stored in sections.iter() {
        let stored = stored.compound().unwrap_or_default();
        let Some(section) = decode_section(stored, BlockResolver { data_version, warnings })? else { continue };
        let index = usize::try_from(stored.require("Y", Tag::int)?.saturating_sub(MIN_Y / 16)).ok();
        match index.and_then(|index| chunk.sections.get_mut(index)) {
            Some(slot) => *slot = section,
            None if matches!(section, Section::Uniform(state) if state.is_air()) => {}
            None => warnings.add(format_args!("blocks below y={MIN_Y} or above y={MAX_Y} were left out")),
        }
    }
    Ok(StoredChunk::Finished(Arc::new(chunk)))
}

pub(super) fn position(document: &[u8]) -> Option<ChunkPos> {
    let root = nbt::parse(document).ok()?;
    let body = root.get("Level", Tag::compound).unwrap_or(root);
    Some(ChunkPos::new(body.get("xPos", Tag::int)?, body.get("zPos", Tag::int)?))
}

fn is_finished(body: Compound<'_>) -> bool {
    // Some editors write no status.
    let Some(status) = body.get("Status", Tag::string) else { return true };
    // Upgrading a world sets the status of its finished chunks back, until a player next comes near: one from before
    // 1.18 waits for the land below y=0, and one from before 1.13 for its blocks to be joined up.
    let earlier = body.get("below_zero_retrogen", Tag::compound).and_then(|job| job.get("target_status", Tag::string));
    match earlier.unwrap_or(status).trim_start_matches("minecraft:") {
        "full" | "fullchunk" | "postprocessed" => true,
        "heightmaps" | "spawn" | "mobs_spawned" => earlier.is_some() || body.has("UpgradeData"),
        _ => false,
    }
}

/// `None` for a section that holds only light or biomes.
fn decode_section(section: Compound<'_>, resolver: BlockResolver<'_>) -> Result<Option<Section>, Cause> {
    let (palette, packed) = match section.get("block_states", Tag::compound) {
        Some(states) => (states.get("palette", Tag::list), states.get("data", Tag::longs)),
        None => (section.get("Palette", Tag::list), section.get("BlockStates", Tag::longs)),
    };
    let Some(palette) = palette else { return Ok(None) };
    if palette.len() > MAX_SECTION_PALETTE_LEN {
        return Err(Cause::TooLarge(format!("a section's palette has more than {MAX_SECTION_PALETTE_LEN} entries")));
    }
    match *resolver.palette(palette)? {
        [] => Ok(None),
        [only] => Ok(Some(Section::Uniform(only))),
        ref palette => unpack(palette, packed.unwrap_or_default()).map(Section::from_states).map(Some),
    }
}
