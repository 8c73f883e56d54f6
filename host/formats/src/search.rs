//! Finds the one map in a folder or an archive, among whatever else a download holds.

use std::path::{Path, PathBuf};

use crate::{
    FormatError,
    anvil::Layout,
    compression::MIB,
    error::Cause,
    nbt_file::{Blocks, MAX_FILE_BYTES},
    sniff::{Foreign, Format, SNIFFED_BYTES, sniff},
    source::{Source, extension, shown},
    warnings::Warnings,
};

/// How many folders down a map may be.
const MAX_DEPTH: usize = 8;
/// Files and folders outside worlds. A resource pack has some thousands.
const MAX_NAMES: usize = 50_000;
/// Unpacked, over all the files whose names do not tell what they are.
const MAX_BYTES_READ: usize = 512 * MIB;
const MAX_LISTED: usize = 10;
/// Never a map, so not worth opening.
const CLUTTER: [&str; 12] =
    ["txt", "md", "html", "pdf", "url", "png", "jpg", "ogg", "json", "yml", "mcmeta", "mcfunction"];
const NO_MAP: &str = "it has no region files, schematic or structure; expected the folder that holds region/r.X.Z.mca";

pub(crate) enum Map {
    World(Layout),
    /// A schematic, a structure or a renamed region.
    File(PathBuf),
}

pub(crate) fn find_map(source: &Source, warnings: &Warnings) -> Result<Map, FormatError> {
    let top = Path::new("");
    let mut search = Search { source, maps: Vec::new(), unreadable: Vec::new(), names_seen: 0, bytes_read: 0 };
    search.visit(top, 0, true)?;
    let Search { mut maps, unreadable, .. } = search;
    if maps.len() > 1 {
        return Err(source.error(top, several(&maps)));
    }
    let Some(map) = maps.pop() else {
        let (name, cause) = unreadable.into_iter().next().unwrap_or((top.into(), Cause::Unsupported(NO_MAP.into())));
        return Err(source.error(&name, cause));
    };
    for (name, cause) in unreadable {
        warnings.add(format_args!("{} is not read: {cause}", shown(&name)));
    }
    Ok(map)
}

struct Search<'a> {
    source: &'a Source,
    maps: Vec<Map>,
    /// What is or may be a map, in a form that Mortar does not read.
    unreadable: Vec<(PathBuf, Cause)>,
    names_seen: usize,
    bytes_read: usize,
}

impl Search<'_> {
    fn visit(&mut self, folder: &Path, depth: usize, files_count: bool) -> Result<(), FormatError> {
        if let Some(layout) = Layout::find(self.source, folder)? {
            self.maps.push(Map::World(layout));
            return Ok(());
        }
        let listing = self.source.list(folder)?;
        self.names_seen += listing.files.len() + listing.folders.len();
        self.check_budget()?;
        if listing.folders.iter().any(|inner| inner.ends_with("db")) {
            self.unreadable.push((folder.to_owned(), Foreign::BedrockWorld.into()));
        }
        // A world that has lost its regions must not pass for a structure that one of its data packs holds.
        let files_count = files_count && !listing.has_file("level.dat");
        for file in listing.files.iter().filter(|_| files_count) {
            match self.is_map(file) {
                Ok(true) => self.maps.push(Map::File(file.clone())),
                Ok(false) => {}
                Err(cause) if cause.may_pass() => return Err(self.source.error(file, cause)),
                Err(cause) => self.unreadable.push((file.clone(), cause)),
            }
            self.check_budget()?;
        }
        // These two hold region files that have no blocks.
        for inner in listing.folders.iter().filter(|inner| !inner.ends_with("entities") && !inner.ends_with("poi")) {
            if depth < MAX_DEPTH {
                self.visit(inner, depth + 1, files_count)?;
            } else {
                let cause = Cause::Unsupported(format!("it is more than {MAX_DEPTH} folders down"));
                self.unreadable.push((inner.clone(), cause));
            }
        }
        Ok(())
    }

    fn is_map(&mut self, file: &Path) -> Result<bool, Cause> {
        match extension(file).as_str() {
            // Even a damaged one counts, so that another file is not taken in its place.
            "schem" | "nbt" | "mca" => return Ok(true),
            other if CLUTTER.contains(&other) => return Ok(false),
            _ => {}
        }
        if let Some(foreign) = Foreign::from_name(file) {
            return Err(foreign.into());
        }
        match sniff(file, &self.source.head(file, SNIFFED_BYTES)?) {
            Format::Nbt => self.holds_blocks(file),
            Format::Zip if extension(file) == "zip" => Err(Foreign::InnerZip.into()),
            Format::Foreign(foreign) => Err(foreign.into()),
            // Videos and fonts start as a region does, and office documents are zip archives.
            Format::Region | Format::Zip | Format::Unknown => Ok(false),
        }
    }

    fn holds_blocks(&mut self, file: &Path) -> Result<bool, Cause> {
        let document = self.source.read_unpacked(file, MAX_FILE_BYTES);
        // A failure may have come after any amount of work.
        self.bytes_read += document.as_ref().map_or(MAX_FILE_BYTES / 4, Vec::len);
        let document = document?;
        // Text that starts with an empty line looks like NBT at first.
        let Ok(root) = mortar_nbt::parse(&document) else { return Ok(false) };
        Ok(matches!(Blocks::of(root)?, Blocks::Schematic(_) | Blocks::Structure(_)))
    }

    fn check_budget(&self) -> Result<(), FormatError> {
        if self.names_seen <= MAX_NAMES && self.bytes_read <= MAX_BYTES_READ {
            return Ok(());
        }
        let cause = Cause::TooLarge("it holds too much to search for a map; give the map's own file or folder".into());
        Err(self.source.error(Path::new(""), cause))
    }
}

fn several(maps: &[Map]) -> Cause {
    let name = |map: &Map| match map {
        Map::World(layout) => shown(&layout.top),
        Map::File(file) => shown(file),
    };
    let mut names: Vec<String> = maps.iter().map(name).collect();
    names.sort_unstable();
    if names.len() > MAX_LISTED {
        names.truncate(MAX_LISTED);
        names.push(format!("and {} more", maps.len() - MAX_LISTED));
    }
    let (count, names) = (maps.len(), names.join(", "));
    Cause::Unsupported(format!("it holds {count} maps ({names}); take out the one that you want and use it alone"))
}
