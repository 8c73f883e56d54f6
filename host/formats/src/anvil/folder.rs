//! Finds a world's files, and keeps reading inside its folder.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::region::RegionPos;
use crate::{
    FormatError,
    error::{CONVERT_WORLD, Cause},
};

/// Where regions may be; the first that has any is used. A Bukkit server keeps the Nether and the End as worlds of
/// their own, with only `DIM-1` or `DIM1` inside.
const REGION_FOLDERS: [&str; 5] =
    ["region", "dimensions/minecraft/overworld/region", "", "DIM-1/region", "DIM1/region"];
/// A square of 131,072 blocks a side. Each region's header takes 4 KiB of memory.
const MAX_REGIONS: usize = 1 << 16;

/// The folder that a world's files must be in. Worlds are downloaded from strangers, and may hold links.
pub(super) struct Folder {
    canonical: PathBuf,
}

impl Folder {
    pub fn new(path: &Path) -> Result<Self, Cause> {
        Ok(Self { canonical: path.canonicalize()? })
    }

    pub fn around_file(file: &Path) -> Result<Self, Cause> {
        let mut canonical = file.canonicalize()?;
        canonical.pop();
        Ok(Self { canonical })
    }

    pub fn open(&self, path: &Path) -> Result<File, Cause> {
        let path = self.resolve(path)?;
        // Opening a pipe would block.
        if !path.is_file() {
            return Err(Cause::Unsupported("it is not a plain file".into()));
        }
        Ok(File::open(path)?)
    }

    /// `world` is this folder as the user wrote it, for messages.
    pub fn region_files(&self, world: &Path) -> Result<BTreeMap<RegionPos, PathBuf>, FormatError> {
        for folder in REGION_FOLDERS.iter().map(|name| world.join(name)).filter(|folder| folder.is_dir()) {
            let files = self.list_regions(&folder).map_err(|cause| cause.in_file(&folder))?;
            if !files.is_empty() {
                return Ok(files);
            }
        }
        let message = if world.join("db").is_dir() {
            "it is a Bedrock Edition world; convert it to Java Edition first"
        } else {
            "it has no region files; expected the folder that holds region/r.X.Z.mca"
        };
        Err(Cause::Unsupported(message.into()).in_file(world))
    }

    fn list_regions(&self, folder: &Path) -> Result<BTreeMap<RegionPos, PathBuf>, Cause> {
        let mut files = BTreeMap::new();
        let mut has_mcregion = false;
        for entry in fs::read_dir(self.resolve(folder)?)? {
            let path = folder.join(entry?.file_name());
            has_mcregion |= path.extension().is_some_and(|extension| extension == "mcr");
            if let Some(pos) = RegionPos::from_file_name(&path) {
                files.insert(pos, path);
            }
            if files.len() > MAX_REGIONS {
                return Err(Cause::TooLarge(format!("it has more than {MAX_REGIONS} region files")));
            }
        }
        if files.is_empty() && has_mcregion { Err(Cause::TooOld(CONVERT_WORLD)) } else { Ok(files) }
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf, Cause> {
        let path = path.canonicalize()?;
        if !path.starts_with(&self.canonical) {
            return Err(Cause::Unsupported("it is a link that leads out of the world's folder".into()));
        }
        Ok(path)
    }
}
