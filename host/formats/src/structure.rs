//! Reads a structure block's `.nbt` file: a palette, and a list of blocks with their positions.

use mortar_data::BlockPos;
use mortar_nbt::{Compound, Tag};

use crate::{
    canvas::Canvas,
    error::{CONVERT_STRUCTURE, Cause},
    extent::Extent,
    palette::{BlockResolver, OLDEST_DATA_VERSION, not_in_palette},
    unread::note_entity_list,
    warnings::Warnings,
};

pub(crate) fn read_structure(structure: Compound<'_>, warnings: &Warnings) -> Result<Canvas, Cause> {
    let data_version = structure.get("DataVersion", Tag::int).filter(|&version| version >= OLDEST_DATA_VERSION);
    let resolver = BlockResolver { data_version: data_version.ok_or(Cause::TooOld(CONVERT_STRUCTURE))?, warnings };
    let extent = Extent::new(structure.require("size", Tag::vector)?)?;
    // Shipwrecks have several palettes, of which the game picks one at random.
    let first_of_several = || structure.get("palettes", Tag::list)?.iter().next()?.list();
    let palette = structure.get("palette", Tag::list).or_else(first_of_several);
    let palette = resolver.palette(palette.ok_or_else(|| Cause::missing("palette"))?)?;

    let mut canvas = Canvas::new(extent);
    for block in structure.require("blocks", Tag::list)?.iter() {
        let block = block.compound().unwrap_or_default();
        let [x, y, z] = block.require("pos", Tag::vector)?;
        let pos = BlockPos::new(x, y, z);
        if !extent.contains(pos) {
            return Err(Cause::Damaged(format!("its block at {pos} is outside its size, {extent}")));
        }
        let index = block.require("state", Tag::int)?;
        let state = usize::try_from(index).ok().and_then(|index| palette.get(index));
        canvas.set(pos, *state.ok_or_else(|| not_in_palette(index))?);
        if let Some(tags) = block.get("nbt", Tag::compound) {
            canvas.read_block_entity(pos, tags, resolver);
        }
    }
    note_entity_list(structure.get("entities", Tag::list), warnings);
    Ok(canvas)
}
