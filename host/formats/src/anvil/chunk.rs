//! Decodes one chunk's NBT, in the layout of 1.13 to 1.17 or of 1.18 and later.

use std::sync::Arc;

use mortar_data::{BlockPos, Chunk, ChunkPos, DATA_VERSION, MAX_Y, MIN_Y, Section};
use mortar_nbt::{Compound, List, Tag};

use super::{biomes, packing::unpack};
use crate::{
    block_entities,
    error::{CONVERT_WORLD, Cause},
    palette::{BlockResolver, MAX_SHOWN_CHARS, OLDEST_DATA_VERSION},
    unread::note_entity_list,
    warnings::Warnings,
};

/// A section's height is a byte in the game.
const MAX_SECTIONS: usize = 256;
/// A section has 4,096 blocks, and older versions kept a few entries that were no longer used.
const MAX_SECTION_PALETTE_LEN: usize = 8192;
/// The steps of generation, under their names in 1.13 and since.
const EARLY_STATUSES: [&str; 17] = [
    "empty",
    "base",
    "carved",
    "liquid_carved",
    "decorated",
    "lighted",
    "finalized",
    "structure_starts",
    "structure_references",
    "biomes",
    "noise",
    "surface",
    "carvers",
    "liquid_carvers",
    "features",
    "initialize_light",
    "light",
];

/// `None` if generation stopped part-way, as it does in a wide ring around explored land.
pub(super) fn decode(document: &[u8], warnings: &Warnings) -> Result<Option<Arc<Chunk>>, Cause> {
    let root = mortar_nbt::parse(document)?;
    let level = root.get("Level", Tag::compound);
    let data_version = root.get("DataVersion", Tag::int).unwrap_or(if level.is_some() { 0 } else { DATA_VERSION });
    if data_version < OLDEST_DATA_VERSION {
        return Err(Cause::TooOld(CONVERT_WORLD));
    }
    let body = level.unwrap_or(root);
    if !is_finished(body, warnings) {
        return Ok(None);
    }
    let sections_name = if level.is_some() { "Sections" } else { "sections" };
    let sections = match body.optional(sections_name, Tag::list)? {
        Some(sections) => sections,
        None if body.has("Status") => List::default(),
        // The regions in `entities/` and `poi/` have neither.
        None => return Err(Cause::missing(sections_name)),
    };
    if sections.len() > MAX_SECTIONS {
        return Err(Cause::TooLarge(format!("it has more than {MAX_SECTIONS} sections")));
    }

    let mut chunk = Chunk { biomes: biomes::read(body, sections, warnings).map(Arc::new), ..Chunk::default() };
    for stored in sections.iter() {
        let stored = stored.compound().ok_or_else(|| Cause::missing(sections_name))?;
        let Some(section) = decode_section(stored, BlockResolver { data_version, warnings })? else { continue };
        let index = usize::try_from(stored.require("Y", Tag::int)?.saturating_sub(MIN_Y / 16)).ok();
        match index.and_then(|index| chunk.sections.get_mut(index)) {
            Some(slot) => *slot = section,
            None if matches!(section, Section::Uniform(state) if state.is_air()) => {}
            None => warnings.add(format_args!("blocks below y={MIN_Y} or above y={MAX_Y} were left out")),
        }
    }
    let entities = body.get(if level.is_some() { "TileEntities" } else { "block_entities" }, Tag::list);
    for tags in entities.unwrap_or_default().iter().filter_map(Tag::compound) {
        let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(|axis| tags.get(axis, Tag::int)) else { continue };
        let pos = BlockPos::new(x, y, z);
        let entity = block_entities::read(tags, chunk.get(pos), BlockResolver { data_version, warnings });
        chunk.block_entities.set(pos, entity.map(Arc::new));
    }
    note_entity_list(body.get(if level.is_some() { "Entities" } else { "entities" }, Tag::list), warnings);
    Ok(Some(Arc::new(chunk)))
}

pub(super) fn position(document: &[u8]) -> Option<ChunkPos> {
    let root = mortar_nbt::parse(document).ok()?;
    let body = root.get("Level", Tag::compound).unwrap_or(root);
    Some(ChunkPos::new(body.get("xPos", Tag::int)?, body.get("zPos", Tag::int)?))
}

fn is_finished(body: Compound<'_>, warnings: &Warnings) -> bool {
    // Some editors write no status.
    let Some(status) = body.get("Status", Tag::string) else { return true };
    // Upgrading a world sets the status of its finished chunks back, until a player next comes near: one from before
    // 1.18 waits for the land below y=0, and one from before 1.13 for its blocks to be joined up.
    let earlier = body.get("below_zero_retrogen", Tag::compound).and_then(|job| job.get("target_status", Tag::string));
    match earlier.unwrap_or(status).trim_start_matches("minecraft:") {
        "full" | "fullchunk" | "postprocessed" => true,
        "heightmaps" | "spawn" | "mobs_spawned" => earlier.is_some() || body.has("UpgradeData"),
        early if EARLY_STATUSES.contains(&early) => false,
        unknown => {
            let unknown: String = unknown.escape_debug().take(MAX_SHOWN_CHARS).collect();
            warnings.add(format_args!("chunks with the unknown status {unknown} are taken as finished"));
            true
        }
    }
}

/// `None` for a section that holds only light or biomes.
fn decode_section(section: Compound<'_>, resolver: BlockResolver<'_>) -> Result<Option<Section>, Cause> {
    let (palette, packed) = match section.optional("block_states", Tag::compound)? {
        Some(states) => (states.optional("palette", Tag::list)?, states.get("data", Tag::longs)),
        None => (section.optional("Palette", Tag::list)?, section.get("BlockStates", Tag::longs)),
    };
    let palette = palette.unwrap_or_default();
    if palette.len() > MAX_SECTION_PALETTE_LEN {
        return Err(Cause::TooLarge(format!("a section's palette has more than {MAX_SECTION_PALETTE_LEN} entries")));
    }
    match *resolver.palette(palette)? {
        [] if packed.is_some_and(|words| !words.is_empty()) => {
            Err(Cause::Damaged("a section has blocks but no palette".into()))
        }
        // Editors may stamp a new version on a chunk whose blocks are still numbers.
        [] if section.has("Blocks") => Err(Cause::TooOld(CONVERT_WORLD)),
        [] => Ok(None),
        [only] => Ok(Some(Section::Uniform(only))),
        ref palette => unpack(palette, packed.unwrap_or_default()).map(Section::from_states).map(Some),
    }
}
