//! Reads a Sponge schematic.

use mortar_data::BlockPos;
use mortar_nbt::{Compound, Tag};

use crate::{
    canvas::Canvas,
    error::Cause,
    extent::Extent,
    palette::{BlockResolver, MAX_PALETTE_LEN, OLDEST_DATA_VERSION, not_in_palette, palette_too_large},
    unread::note_entity_list,
    warnings::Warnings,
};

pub(crate) fn read_schematic(schematic: Compound<'_>, warnings: &Warnings) -> Result<Canvas, Cause> {
    let (blocks, data_name) = match schematic.require("Version", Tag::int)? {
        1 | 2 => (Some(schematic), "BlockData"),
        3 => (schematic.optional("Blocks", Tag::compound)?, "Data"),
        version => return Err(Cause::Unsupported(format!("Sponge schematic version {version} is not supported"))),
    };
    let extent = Extent::new([side(schematic, "Width")?, side(schematic, "Height")?, side(schematic, "Length")?])?;
    let mut canvas = Canvas::new(extent);
    canvas.biomes = super::biomes::read(schematic, extent, warnings);
    note_entity_list(schematic.get("Entities", Tag::list), warnings);
    // Version 3 may hold only biomes or entities.
    let Some(blocks) = blocks else { return Ok(canvas) };

    // Version 1 has no DataVersion, and was written only for 1.13.
    let data_version = schematic.get("DataVersion", Tag::int).unwrap_or(OLDEST_DATA_VERSION);
    let resolver = BlockResolver { data_version, warnings };
    let palette = read_palette(blocks.require("Palette", Tag::compound)?, |text| resolver.state(text))?;
    let mut data = blocks.require(data_name, Tag::bytes)?;
    extent.positions().try_for_each(|pos| {
        let index = split_off_varint(&mut data)
            .ok_or_else(|| Cause::Truncated(format!("it has too few blocks for its size, {extent}")))?;
        canvas.set(pos, palette.get(index).copied().flatten().ok_or_else(|| not_in_palette(index))?);
        Ok::<_, Cause>(())
    })?;
    let entities = blocks.get("BlockEntities", Tag::list).or_else(|| blocks.get("TileEntities", Tag::list));
    for entity in entities.unwrap_or_default().iter().filter_map(Tag::compound) {
        let Some([x, y, z]) = entity.get("Pos", Tag::vector) else { continue };
        // Version 3 wraps the game's own tags.
        canvas.read_block_entity(BlockPos::new(x, y, z), entity.get("Data", Tag::compound).unwrap_or(entity), resolver);
    }
    Ok(canvas)
}

/// The format's sides are unsigned, and NBT's shorts are not.
fn side(schematic: Compound<'_>, name: &str) -> Result<i32, Cause> {
    let side = schematic.require(name, Tag::int)?;
    Ok(i16::try_from(side).map_or(side, |short| short.cast_unsigned().into()))
}

/// The indices may have gaps.
pub(super) fn read_palette<T: Clone>(
    entries: Compound<'_>,
    resolve: impl Fn(&str) -> T,
) -> Result<Vec<Option<T>>, Cause> {
    let mut palette = Vec::new();
    for (count, (text, index)) in entries.entries().enumerate() {
        let index = index.int().and_then(|index| usize::try_from(index).ok());
        let index = index.ok_or_else(|| Cause::Damaged("an entry of its palette has no valid index".into()))?;
        if index.max(count) >= MAX_PALETTE_LEN {
            return Err(palette_too_large());
        }
        palette.resize(palette.len().max(index + 1), None);
        palette[index] = Some(resolve(text));
    }
    Ok(palette)
}

/// `None` at the end of the data. One that is too long for 32 bits gives an index that no palette has.
#[inline]
pub(super) fn split_off_varint(data: &mut &[u8]) -> Option<usize> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = data.split_off_first()?;
        value |= usize::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(value);
        }
    }
    Some(usize::MAX)
}
