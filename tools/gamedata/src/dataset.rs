//! Finds and reads one game version's JSON files in the minecraft-data package.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;

const DATA_FOLDER: &str = "minecraft-data/data";

pub struct Dataset {
    package: PathBuf,
    game_version: &'static str,
    /// The folder of each table: versions share the tables that did not change.
    folders: Value,
}

impl Dataset {
    pub fn open(package: &Path, game_version: &'static str) -> Result<Self> {
        let paths: Value = read_json(&package.join(DATA_FOLDER).join("dataPaths.json"))?;
        let folders = paths["pc"].get(game_version).with_context(|| format!("the package has no {game_version}"))?;
        Ok(Self { package: package.to_owned(), game_version, folders: folders.clone() })
    }

    pub fn of_version(&self, game_version: &'static str) -> Result<Self> {
        Self::open(&self.package, game_version)
    }

    pub fn table<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let folder = self.folders[name].as_str().with_context(|| format!("the package has no table of {name}"))?;
        read_json(&self.package.join(DATA_FOLDER).join(folder).join(name).with_extension("json"))
    }

    pub fn data_version(&self) -> Result<i64> {
        let versions: Vec<Value> = read_json(&self.package.join(DATA_FOLDER).join("pc/common/protocolVersions.json"))?;
        let version = versions.iter().find(|version| version["minecraftVersion"] == self.game_version);
        version.and_then(|version| version["dataVersion"].as_i64()).context("the package gives no data version")
    }

    pub fn package_version(&self) -> Result<String> {
        let manifest: Value = read_json(&self.package.join("package.json"))?;
        manifest["version"].as_str().map(str::to_owned).context("package.json has no version")
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).with_context(|| format!("reading {}", path.display()))?;
    serde_json::from_slice(&bytes).with_context(|| format!("parsing {}", path.display()))
}
