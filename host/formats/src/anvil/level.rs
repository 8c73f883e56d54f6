//! Reads the spawn from a world's `level.dat`.

use std::path::Path;

use mortar_world::BlockPos;

use super::folder::Folder;
use crate::{
    compression::{MIB, read_unpacked},
    error::Cause,
    nbt::{self, Compound, Tag},
};

/// Mod loaders keep their registries in this file, which makes it some megabytes.
const MAX_LEVEL_BYTES: usize = 64 * MIB;

pub(super) fn read_spawn(folder: &Folder, path: &Path) -> Result<Option<BlockPos>, Cause> {
    if !path.exists() {
        return Ok(None);
    }
    let document = read_unpacked(folder.open(path)?, MAX_LEVEL_BYTES)?;
    match spawn_of(nbt::parse(&document)?.require("Data", Tag::compound)?) {
        Some(spawn) if !spawn.is_in_world() => Err(Cause::Damaged(format!("its spawn, {spawn}, is outside the world"))),
        spawn => Ok(spawn),
    }
}

fn spawn_of(level: Compound<'_>) -> Option<BlockPos> {
    let since_1_21_9 = || level.get("spawn", Tag::compound)?.get("pos", Tag::vector);
    let axis = |name| level.get(name, Tag::int);
    let [x, y, z] = since_1_21_9().or_else(|| Some([axis("SpawnX")?, axis("SpawnY")?, axis("SpawnZ")?]))?;
    Some(BlockPos::new(x, y, z))
}
