//! Making a game's own copy of its level.

use mortar_sdk::Error;
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;

use super::library::WORLDS_FOLDER;
use crate::files::level_file::Level;
use crate::rules::grid::TILE_BLOCKS;
use crate::text::verbatim;

/// The land reaches this far around the floor.
const MARGIN_BLOCKS: i32 = 16;
/// A third of a tick's fuel. It leaves the largest level 16 layers.
const MOST_BLOCKS: i32 = 810_000;
const MOST_LAYERS: i32 = 64;

/// Copies are named as in the original: the template's name and the first free number.
pub fn copy(level: &Level) -> Result<WorldId> {
    let world_name = &level.world_name;
    let name = worlds::free_name(world_name, 0);
    let create = |template: &Template| worlds::create_private(&name, template, &level.dimension, worlds::NOON);
    let copied = match worlds::find_template(WORLDS_FOLDER, world_name) {
        Ok(None) => fail!("The level's world, {world_name}, is gone."),
        // A world of the server can be of any size, and a copy holds all that was ever changed in it.
        Ok(Some(Template::CopyOf(original))) => copy_box(original, level, || create(&Template::Empty)),
        Ok(Some(file)) => create(&file),
        Err(cause) => Err(cause),
    };
    copied.map_err(|cause| {
        Failure::new(verbatim(format_args!("Cannot copy the world {world_name}: {}", cause.message())))
    })
}

fn copy_box(original: WorldId, level: &Level, create: impl Fn() -> Result<WorldId, Error>) -> Result<WorldId, Error> {
    let [width, length] = [level.grid.columns, level.grid.rows].map(|tiles| tiles * TILE_BLOCKS + 2 * MARGIN_BLOCKS);
    let layers = (MOST_BLOCKS / (width * length)).min(MOST_LAYERS);
    let (origin, reach) = (level.origin, MARGIN_BLOCKS + TILE_BLOCKS / 2);
    let low = BlockPos::new(origin.x - reach, (origin.y - layers / 4).max(-64), origin.z - reach);
    let high = BlockPos::new(low.x + width - 1, (low.y + layers - 1).min(319), low.z + length - 1);
    let states = blocks::get_blocks(original, low, high)?;
    let world = create()?;
    // A command's failure undoes nothing.
    blocks::paste(world, low, high, &states).or_else(|cause| worlds::remove(world).and(Err(cause)))?;
    Ok(world)
}
