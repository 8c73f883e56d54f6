//! The entries of `uniqueLootList`.

use mortar_config::{Node, is_yaml};
use serde::{Deserialize, Serialize};

use super::content::{self, Catalog};
use super::routines::Command;
use super::{Options, Reference, chance, mixed_items, quoted, short_text};
use crate::rules::text::Values;

const MAX_AMOUNT: i64 = 2_304;
const MAX_COINS: i64 = 1_000_000;
#[rustfmt::skip]
const KEYS: [&str; 11] = [
    "filename", "material", "type", "currencyAmount", "command", "amount", "chance", "permission", "itemlevel",
    "difficultyID", "wave",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loot {
    pub prize: Prize,
    pub amount: u32,
    pub chance: f64,
    pub permission: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    /// A file of `customitems/`.
    Custom(Reference),
    Item(String),
    Coins(u32),
    Command(Command),
}

pub(super) fn read(root: Node, catalog: &dyn Catalog) -> Vec<Loot> {
    let read = |node: Node| match node.is_map() || short_text(node)?.contains('=') {
        true => with_keys(node, catalog),
        false => by_position(node),
    };
    mixed_items(root, "uniqueLootList").into_iter().filter_map(read).collect()
}

/// `item.yml:CHANCE:PERMISSION`.
fn by_position(node: Node) -> Option<Loot> {
    let mut parts = node.string()?.splitn(3, ':').map(str::trim);
    let name = parts.next()?;
    if !is_yaml(name) {
        let fix = "name a file of customitems/, or write `material=DIAMOND:chance=0.5`";
        node.warn(format!("{} is skipped: it is not an item file", quoted(name)), Some(fix.into()));
        return None;
    }
    let chance = match parts.next() {
        Some(text) => chance(node, text)?,
        None => {
            node.warn(format!("{} has no chance, so it always drops", quoted(name)), Some("add `:1`".into()));
            1.0
        }
    };
    let permission = parts.next().filter(|text| !text.is_empty()).map(str::to_owned);
    Some(Loot { prize: Prize::Custom(Reference::new(name, node)), amount: 1, chance, permission })
}

fn with_keys(node: Node, catalog: &dyn Catalog) -> Option<Loot> {
    let options = Options::of(node, &KEYS);
    let prize = if let Some(name) = options.get("filename") {
        Prize::Custom(Reference::new(short_text(name)?, name))
    } else if let Some(material) = options.get("material").or(options.get("type")) {
        Prize::Item(content::item(material, short_text(material)?, catalog)?)
    } else if let Some(coins) = options.get("currencyAmount") {
        Prize::Coins(coins.integer_in(0..=MAX_COINS)? as u32)
    } else if let Some(command) = options.get("command") {
        Prize::Command(Command::read(
            command,
            short_text(command)?,
            &Values::default().with("%player%", "Alex"),
            catalog,
        )?)
    } else {
        let fix = "give it a `filename`, `material`, `currencyAmount` or `command`";
        node.warn("this loot is skipped: it names nothing to drop", Some(fix.into()));
        return None;
    };
    let permission = options.get("permission").and_then(short_text).filter(|text| !text.is_empty()).map(str::to_owned);
    Some(Loot { prize, amount: options.amount(MAX_AMOUNT), chance: options.chance(), permission })
}
