//! Reads what minecraft-data lacks (tags, and a few registries) from the source of the azalea-registry crate.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

pub struct Azalea {
    folder: PathBuf,
    registries: String,
    pub version: String,
}

/// An entry of one of the game's built-in registries.
pub struct Entry {
    variant: String,
    pub name: String,
}

impl Azalea {
    pub fn open(folder: &Path, game_version: &str) -> Result<Self> {
        let manifest = read(&folder.join("Cargo.toml"))?;
        let version = manifest.lines().find_map(|line| line.strip_prefix("version = ")).context("no crate version")?;
        let version = version.trim_matches('"').to_owned();
        ensure!(version.ends_with(&format!("+mc{game_version}")), "azalea-registry {version} is for another game");
        Ok(Self { folder: folder.to_owned(), registries: read(&folder.join("src/builtin.rs"))?, version })
    }

    /// An entry's place in the result is its id.
    pub fn registry(&self, type_name: &str) -> Result<Vec<Entry>> {
        let start = format!("enum {type_name} {{");
        let (_, rest) = self.registries.split_once(&start).with_context(|| format!("no registry {type_name}"))?;
        let pairs = rest.lines().take_while(|line| *line != "}").filter_map(|line| line.trim().split_once(" => "));
        Ok(pairs.map(|(variant, name)| Entry { variant: variant.into(), name: name.replace(['"', ','], "") }).collect())
    }

    /// Each tag's name and the ids of its members. Nested tags are already flattened.
    pub fn tags(&self, file: &str, type_name: &str) -> Result<Vec<(String, Vec<usize>)>> {
        let entries = self.registry(type_name)?;
        let source = read(&self.folder.join("src/tags").join(file).with_extension("rs"))?;
        let member_prefix = format!("{type_name}::");
        let id_of = |text: &str| {
            let variant = text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
            entries.iter().position(|entry| entry.variant == variant).with_context(|| format!("no entry {variant}"))
        };
        let tag = |definition: &str| {
            let (constant, members) = definition.split_once(':').context("a tag has no type")?;
            Ok((tag_name(constant), members.split(&member_prefix).skip(1).map(id_of).collect::<Result<_>>()?))
        };
        source.split("pub static ").skip(1).map(tag).collect()
    }
}

/// A constant's name has lost the tag's slash, and mends a spelling mistake that the game makes.
fn tag_name(constant: &str) -> String {
    let name = constant.to_lowercase();
    match name.split_once('_') {
        Some((folder @ ("mineable" | "enchantable"), rest)) => format!("{folder}/{rest}"),
        _ => name.replace("convertible_to_mud", "convertable_to_mud"),
    }
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}
