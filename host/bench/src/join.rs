//! How soon a crowd that connects at once has its map. `benches/valence-twin` plays the same scene.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};
use mortar_server::write_server_folder;
use serde_json::Value;

use crate::{
    Request,
    loopback::{Listener, dialect},
    twins::{
        VIEW_DISTANCE,
        join::{DEFAULT_CLIENTS, play},
    },
};

/// Plays the scene on a real server with no plugins, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let (clients, folder) = (args.clients.unwrap_or(DEFAULT_CLIENTS), tempfile::tempdir()?);
    write_server_folder(folder.path())?;
    fs::remove_dir_all(folder.path().join("plugins"))?;
    let main_world = match &args.map {
        None => "hamlet",
        Some(map) => {
            // So that an error names the path that was typed.
            mortar_formats::open_template(map).with_context(|| format!("cannot read the map {}", map.display()))?;
            let name = map.extension().map_or("map".to_owned(), |extension| format!("map.{}", extension.display()));
            let copy = folder.path().join("worlds").join(if map.is_dir() { "map" } else { &name });
            copy_tree(map, &copy)?;
            "map"
        }
    };
    let settings = format!("main-world: {main_world}\nmax-players: {clients}\nview-distance: {VIEW_DISTANCE}\n");
    let mut listener = Listener::start(folder, &settings)?;
    let figures = play(&mut listener, dialect(), clients)?;
    listener.server.stop()?;
    Ok(figures)
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let copy: PathBuf = to.join(entry.path().strip_prefix(from)?).components().collect();
        if entry.file_type().is_dir() { fs::create_dir(copy)? } else { fs::copy(entry.path(), copy).map(drop)? }
    }
    Ok(())
}
