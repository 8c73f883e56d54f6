//! The tables of entities, items, effects, sounds and particles.

use anyhow::{Result, ensure};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{dataset::Dataset, source::Source};

pub fn entities(dataset: &Dataset) -> Result<Source> {
    let entities: Vec<Entry<Entity>> = read_entries(dataset, "entities", 0)?;
    let mut source = names_of(&entities);
    let details = || entities.iter().map(|entry| &entry.details);
    source.array("WIDTH", "f64", details().map(|entity| format!("{:?}", entity.width)));
    source.array("HEIGHT", "f64", details().map(|entity| format!("{:?}", entity.height)));
    source.array("IS_LIVING", "bool", details().map(|entity| entity.metadata_keys.iter().any(|key| key == "health")));
    source.array("IS_PROJECTILE", "bool", details().map(|entity| entity.family == "projectile"));
    Ok(source)
}

pub fn items(dataset: &Dataset) -> Result<Source> {
    let items: Vec<Entry<Item>> = read_entries(dataset, "items", 0)?;
    let mut source = names_of(&items);
    source.array("STACK_SIZE", "u8", items.iter().map(|item| item.details.stack_size));
    let wearing = items.iter().enumerate().filter_map(|(id, item)| Some((id, item.details.max_durability?)));
    source.array("DURABILITY", "(u16, u16)", wearing.map(|(id, uses)| format!("({id},{uses})")));
    Ok(source)
}

/// The table of a registry that has nothing but names.
pub fn plain(dataset: &Dataset, table: &str) -> Result<Source> {
    let mut source = Source::default();
    source.names(&names(dataset, table)?.iter().map(String::as_str).collect::<Vec<_>>());
    Ok(source)
}

/// The game's keys of a registry, in the order of their ids.
pub fn names(dataset: &Dataset, table: &str) -> Result<Vec<String>> {
    // minecraft-data numbers sounds as packets do, where 0 means a sound given by name.
    let entries = read_entries::<NoDetails>(dataset, table, usize::from(table == "sounds"))?;
    Ok(entries.into_iter().map(|entry| if table == "effects" { effect_key(&entry.name) } else { entry.name }).collect())
}

/// An entry's place in the result is its registry id.
fn read_entries<T: DeserializeOwned>(dataset: &Dataset, table: &str, first_id: usize) -> Result<Vec<Entry<T>>> {
    let entries: Vec<Entry<T>> = dataset.table(table)?;
    ensure!(entries.iter().zip(first_id..).all(|(entry, id)| entry.id == id), "the ids of {table} have a gap");
    Ok(entries)
}

fn names_of<T>(entries: &[Entry<T>]) -> Source {
    let mut source = Source::default();
    source.names(&entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>());
    source
}

/// minecraft-data has effects' English names in CamelCase where the game has keys.
fn effect_key(name: &str) -> String {
    if name == "BadLuck" {
        return "unluck".into();
    }
    let mut key = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !key.is_empty() {
            key.push('_');
        }
        key.push(letter.to_ascii_lowercase());
    }
    key
}

#[derive(Deserialize)]
struct Entry<T> {
    id: usize,
    name: String,
    #[serde(flatten)]
    details: T,
}

#[derive(Deserialize)]
struct NoDetails {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    width: f64,
    height: f64,
    #[serde(rename = "type")]
    family: String,
    metadata_keys: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    stack_size: u8,
    max_durability: Option<u16>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effect_names_become_the_games_keys() {
        assert_eq!(effect_key("HeroOfTheVillage"), "hero_of_the_village");
        assert_eq!(effect_key("BadLuck"), "unluck");
    }
}
