//! The names of item components, and of what their values name.

use anyhow::Result;

use crate::{azalea::Azalea, dataset::Dataset, protocol::synced, source::Source};

/// The server sends these registries, so their ids are their places in what it sends.
const SENT: [&str; 5] = ["banner_pattern", "instrument", "painting_variant", "trim_material", "trim_pattern"];

pub fn components(azalea: &Azalea) -> Result<Source> {
    Ok(table(&built_in(azalea, "DataComponentKind")?))
}

pub fn enchantments(dataset: &Dataset) -> Result<Source> {
    Ok(table(&synced::names(dataset, "enchantment")?))
}

pub fn values(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let mut source = Source::default();
    for registry in SENT {
        source.line(format!("pub mod {registry} {{\n{}}}", table(&synced::names(dataset, registry)?)));
    }
    source.line(format!("pub mod potion {{\n{}}}", table(&built_in(azalea, "Potion")?)));
    Ok(source)
}

fn built_in(azalea: &Azalea, type_name: &str) -> Result<Vec<String>> {
    Ok(azalea.registry(type_name)?.into_iter().map(|entry| entry.name).collect())
}

fn table(names: &[String]) -> Source {
    let mut source = Source::default();
    source.names(&names.iter().map(String::as_str).collect::<Vec<_>>());
    source
}
