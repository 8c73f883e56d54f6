//! Finds the dimensions of a world folder, and chooses the one to read.

use std::path::{Path, PathBuf};

use super::region::{LOCATION_BYTES, RegionPos};
use crate::{
    FormatError,
    error::{CONVERT_WORLD, Cause},
    source::{Source, extension, shown},
    unread::note_entities,
    warnings::Warnings,
};

const OVERWORLD: &str = "minecraft:overworld";
const NETHER: &str = "minecraft:the_nether";
const END: &str = "minecraft:the_end";
/// Where regions may be; the first that has any is used. `dimensions/` is the layout from 26.1 on. A Bukkit server
/// keeps the Nether and the End as worlds of their own, with only `DIM-1` or `DIM1` inside.
const REGION_FOLDERS: [(&str, Option<&str>); 7] = [
    ("region", None),
    ("dimensions/minecraft/overworld/region", Some(OVERWORLD)),
    ("", None),
    ("DIM-1/region", Some(NETHER)),
    ("dimensions/minecraft/the_nether/region", Some(NETHER)),
    ("DIM1/region", Some(END)),
    ("dimensions/minecraft/the_end/region", Some(END)),
];
const MAX_LISTED: usize = 10;

/// The part of a world that is read.
pub(crate) struct Layout {
    /// The folder that has `level.dat`, if the world has one.
    pub top: PathBuf,
    region_folder: PathBuf,
    /// `None` for the world's own regions, which a Bukkit server uses for a dimension of any name.
    pub(super) dimension: Option<&'static str>,
    /// All the files of the region folder.
    pub(super) files: Vec<PathBuf>,
}

impl Layout {
    /// `None` if `top` is not a world.
    pub fn find(source: &Source, top: &Path) -> Result<Option<Self>, FormatError> {
        for (folder, dimension) in REGION_FOLDERS {
            let region_folder = top.join(folder);
            let files = source.list(&region_folder)?.files;
            if files.iter().any(|file| RegionPos::from_file_name(file).is_some()) {
                return Ok(Some(Self { top: top.to_owned(), region_folder, dimension, files }));
            }
            if files.iter().any(|file| extension(file) == "mcr") {
                return Err(source.error(top, Cause::TooOld(CONVERT_WORLD)));
            }
        }
        Ok(None)
    }

    /// Warns of the region files that the world has and that are not read.
    pub(super) fn note_unread(&self, source: &Source, warnings: &Warnings) {
        if self.region_folder.ends_with("region") && has_chunks(source, &self.region_folder.with_file_name("entities"))
        {
            note_entities(warnings);
        }
        let mut others: Vec<PathBuf> = REGION_FOLDERS.iter().map(|(folder, _)| self.top.join(folder)).collect();
        others.extend(added_dimensions(source, &self.top));
        others.sort_unstable();
        others.dedup();
        others.retain(|folder| *folder != self.region_folder && has_chunks(source, folder));
        let dimension_folder = |regions: &Path| match regions.parent().filter(|_| regions.ends_with("region")) {
            Some(folder) if folder != self.top => folder.to_owned(),
            _ => Path::new(".").join(regions),
        };
        if let Some(names) = listed(others.iter().map(|regions| dimension_folder(regions))) {
            warnings.add_always(format_args!(
                "its other dimensions are not read ({names}); to load one, use its folder as a template"
            ));
        }
        let is_misnamed = |file: &&PathBuf| extension(file) == "mca" && RegionPos::from_file_name(file).is_none();
        if let Some(names) = listed(self.files.iter().filter(is_misnamed).cloned()) {
            warnings.add_always(format_args!("region files that are not named r.X.Z.mca are not read ({names})"));
        }
    }
}

/// The region folders of `dimensions/NAMESPACE/NAME`, and of older mods' `DIM7`.
fn added_dimensions(source: &Source, top: &Path) -> Vec<PathBuf> {
    // A folder that cannot be listed is named itself.
    let inside = |folder: &Path| source.list(folder).map_or_else(|_| vec![folder.to_owned()], |list| list.folders);
    let is_numbered =
        |folder: &PathBuf| folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"DIM"));
    let named = inside(&top.join("dimensions")).into_iter().flat_map(|namespace| inside(&namespace));
    named.chain(inside(top).into_iter().filter(is_numbered)).map(|folder| folder.join("region")).collect()
}

/// What cannot be read may have some.
fn has_chunks(source: &Source, folder: &Path) -> bool {
    let Ok(listing) = source.list(folder) else { return true };
    let mut regions = listing.files.iter().filter(|file| RegionPos::from_file_name(file).is_some());
    regions.any(|file| source.head(file, LOCATION_BYTES).map_or(true, |head| head.bytes.iter().any(|&byte| byte != 0)))
}

fn listed(names: impl Iterator<Item = PathBuf>) -> Option<String> {
    let mut names: Vec<String> = names.take(MAX_LISTED + 1).map(|name| shown(&name)).collect();
    if let Some(last) = names.get_mut(MAX_LISTED) {
        *last = "and more".into();
    }
    (!names.is_empty()).then(|| names.join(", "))
}
