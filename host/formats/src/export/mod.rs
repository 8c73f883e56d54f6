//! Writes land in the formats of today's game: an Anvil world folder, or a Sponge schematic.
//!
//! Whatever is written here can be read by [`open_template`](crate::open_template). Land past its limits is refused.

mod block_entities;
mod chunk;
mod level;
mod region;
mod schematic;

use std::{collections::BTreeMap, fs, io::Write as _, path::Path, sync::Arc};

use mortar_data::{Chunk, ChunkPos};

pub use self::{
    level::Level,
    schematic::{check_schematic_box, export_schematic},
};
use crate::{FormatError, anvil::RegionPos, error::Cause};

/// Gives a chunk, or `None` where there is nothing to write. An error ends the export, and is passed on as it is.
pub type ChunkSource<'a> = &'a mut dyn FnMut(ChunkPos) -> Result<Option<Arc<Chunk>>, String>;

/// Fills an empty folder with a world of the chunks at `positions`, and returns its count of blocks other than air.
///
/// The files are on disk when it returns. After an error, the caller clears away what was written.
pub fn export_world(
    folder: &Path,
    level: &Level,
    positions: impl IntoIterator<Item = ChunkPos>,
    chunk_at: ChunkSource<'_>,
) -> Result<u64, FormatError> {
    let mut by_region = BTreeMap::<RegionPos, Vec<ChunkPos>>::new();
    positions.into_iter().for_each(|pos| by_region.entry(RegionPos::of(pos)).or_default().push(pos));
    let (regions, mut blocks) = (folder.join("region"), 0);
    fs::create_dir(&regions).map_err(Cause::from)?;
    for (region, positions) in by_region {
        let mut writer = region::RegionWriter::new(&regions, region, level.milliseconds / 1_000);
        for pos in positions {
            let Some(chunk) = chunk_at(pos).map_err(Cause::Unsupported)? else { continue };
            let written = chunk::encode(&chunk, pos, level.dimension).and_then(|document| writer.add(pos, &document));
            written.map_err(|cause| FormatError::from(cause).in_chunk(pos))?;
            blocks += chunk.non_air_count();
        }
        writer.finish()?;
    }
    write_new(&folder.join("level.dat"), &level.to_file()?)?;
    Ok(blocks)
}

fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Cause> {
    let mut file = fs::File::create_new(path)?;
    file.write_all(bytes)?;
    Ok(file.sync_all()?)
}

/// Returns the place of a value in a palette, to which it is added if it is new.
fn place_in<T: PartialEq>(palette: &mut Vec<T>, value: T) -> usize {
    palette.iter().position(|known| *known == value).unwrap_or_else(|| {
        palette.push(value);
        palette.len() - 1
    })
}
