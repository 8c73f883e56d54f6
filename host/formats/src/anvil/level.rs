//! Reads the spawn from a world's `level.dat`.

use mortar_data::BlockPos;
use mortar_nbt::{Compound, Tag};

use super::Layout;
use crate::{FormatError, compression::MIB, error::Cause, source::Source, warnings::Warnings};

/// Mod loaders keep their registries in this file, which makes it some megabytes.
const MAX_LEVEL_BYTES: usize = 64 * MIB;

/// `None` if the world has no spawn in the dimension that is read. A damaged file is only a warning.
pub(super) fn read_spawn(
    source: &Source,
    layout: &Layout,
    warnings: &Warnings,
) -> Result<Option<BlockPos>, FormatError> {
    if !source.list(&layout.top)?.has_file("level.dat") {
        return Ok(None);
    }
    let name = layout.top.join("level.dat");
    let document = source.read_unpacked(&name, MAX_LEVEL_BYTES);
    let spawn =
        document.and_then(|document| spawn_of(mortar_nbt::parse(&document)?.require("Data", Tag::compound)?, layout));
    match spawn {
        Ok(spawn) => Ok(spawn),
        // The spawn must follow from the files alone, not from a bad moment.
        Err(cause) if cause.may_pass() => Err(source.error(&name, cause)),
        Err(cause) => {
            warnings.add(format_args!("level.dat is ignored: {cause}"));
            Ok(None)
        }
    }
}

fn spawn_of(level: Compound<'_>, layout: &Layout) -> Result<Option<BlockPos>, Cause> {
    let axis = |name| level.get(name, Tag::int);
    let [x, y, z] = match (level.optional("spawn", Tag::compound)?, ["SpawnX", "SpawnY", "SpawnZ"].map(axis)) {
        // From 1.21.9 on.
        (Some(spawn), _) if is_elsewhere(spawn, layout) => return Ok(None),
        (Some(spawn), _) => spawn.require("pos", Tag::vector)?,
        (None, [Some(x), Some(y), Some(z)]) => [x, y, z],
        (None, _) => return Ok(None),
    };
    match BlockPos::new(x, y, z) {
        spawn if spawn.is_in_world() => Ok(Some(spawn)),
        spawn => Err(Cause::Damaged(format!("its spawn, {spawn}, is outside the world"))),
    }
}

fn is_elsewhere(spawn: Compound<'_>, layout: &Layout) -> bool {
    match (spawn.get("dimension", Tag::string), layout.dimension) {
        (None, _) => false,
        (Some(saved), Some(read)) => saved != read,
        (Some(saved), None) => matches!(saved, "minecraft:the_nether" | "minecraft:the_end"),
    }
}
