//! Builds the bundled EternalTD levels: each one's template world and the level file that lists its tiles.
//!
//! `cargo run -p mortar-levels -- plugins/EternalTD` rewrites the committed files, which resets their high scores.
//! `cargo run -p mortar-levels -- dungeons plugins/Dungeons` does the same for the dungeons' templates.
//! `cargo run -p mortar-levels -- worlds worlds` does so for the maps in a new server's `worlds/`.
//! The output depends on nothing but this source.

mod buildings;
mod canvas;
mod dungeons;
mod hamlet;
mod level;
mod nature;
mod noise;
mod scenes;
mod skyhaven;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let folder = match arguments.as_slice() {
        [folder] if !folder.to_string_lossy().starts_with('-') => folder,
        [what, folder] if what.as_os_str() == "dungeons" => {
            return dungeons::templates()?
                .iter()
                .try_for_each(|(path, world)| write(&folder.join(path), &world.schematic()?));
        }
        [what, folder] if what.as_os_str() == "worlds" => {
            write(&folder.join(hamlet::PATH), &hamlet::build()?.schematic()?)?;
            return write(&folder.join(skyhaven::PATH), &skyhaven::build()?.schematic()?);
        }
        _ => bail!("usage: mortar-levels [dungeons|worlds] OUT_DATA_FOLDER, such as plugins/EternalTD"),
    };
    for level in &scenes::LEVELS {
        write(&folder.join(level.world_path()), &level.build()?.schematic()?)?;
        write(&folder.join(level.file_path()), level.file_text()?.as_bytes())?;
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("{} ({} bytes)", path.display(), bytes.len());
    Ok(())
}
