//! A file of `customitems/`.

use mortar_config::Node;
use mortar_sdk::ItemStack;
use serde::{Deserialize, Serialize};

use super::content::{self, Catalog, Content};
use super::{MOST_ENTRIES, at_most, filled, lines, quoted};
use crate::rules::charms::{self, Charm, MOST_CHARMS};
use crate::rules::text::label;

const MOST_LORE_LINES: usize = 16;
const MOST_ENCHANTMENTS: usize = 64;
/// The last two say how an item scales with levels and where else it drops, and Mortar has neither.
const KEYS: [&str; 8] =
    ["isEnabled", "material", "name", "lore", "enchantments", "potionEffects", "scalability", "itemType"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ItemFile {
    pub stack: ItemStack,
    /// What in it has no effect.
    pub unsupported: Vec<String>,
}

pub fn read(root: Node, catalog: &dyn Catalog) -> Option<ItemFile> {
    let item = match filled(root, "material") {
        Some((node, text)) => content::item(node, text, catalog)?,
        None => {
            root.warn("this item never drops: it has no `material`", Some("add one, as `material: DIAMOND`".into()));
            return None;
        }
    };
    let name = filled(root, "name").map(|(_, text)| label(text));
    let (mut stack, mut skipped) = (ItemStack { item, count: 1, name, lore: Vec::new() }, Vec::new());
    for (node, text) in at_most(MOST_ENCHANTMENTS, root, "enchantments") {
        match enchantment(text, catalog) {
            Ok((name, level)) => stack = stack.with_enchantment(&name, level),
            Err(thing) => skipped.push((node, thing)),
        }
    }
    let mut charms = Vec::new();
    for (node, text) in at_most(MOST_CHARMS, root, "potionEffects") {
        match charm(text, catalog) {
            Ok(charm) => charms.push(charm),
            Err(thing) => skipped.push((node, thing)),
        }
    }
    let lore = lines(root, "lore").into_iter().flat_map(|(_, text)| text.lines()).take(MOST_LORE_LINES);
    stack.lore = lore.map(label).chain(charms.iter().map(Charm::description)).collect();
    if !charms.is_empty() {
        stack = stack.with_custom_data(charms::KEY, &Charm::pack(&charms));
    }

    let others = root.entries().into_iter().filter(|(key, value)| !KEYS.contains(key) && !value.is_null());
    skipped.extend(others.take(MOST_ENTRIES).map(|(key, value)| (value, quoted(key))));
    let first = skipped.iter().map(|&(node, _)| node).min_by_key(|node| node.line());
    let unsupported: Vec<String> = skipped.into_iter().map(|(_, thing)| thing).collect();
    first
        .into_iter()
        .for_each(|node| node.warn(format!("not supported, and skipped: {}", unsupported.join(", ")), None));
    Some(ItemFile { stack, unsupported })
}

/// `NAME,LEVEL`. An error describes what is skipped.
fn enchantment(text: &str, catalog: &dyn Catalog) -> Result<(String, u8), String> {
    let (typed, level) = text.split_once(',').unwrap_or((text, "1"));
    let name = content::modern(Content::Enchantment, typed);
    let describe = |cause: &str| format!("the enchantment {} ({cause})", quoted(typed.trim()));
    let level: u32 = level.trim().parse().map_err(|_| describe("write `NAME,LEVEL`"))?;
    catalog.check(Content::Enchantment, &name).map_err(|cause| describe(&hint_in(&cause)))?;
    Ok((name, level.min(u8::MAX.into()) as u8))
}

fn charm(text: &str, catalog: &dyn Catalog) -> Result<Charm, String> {
    let describe = |cause: &str| format!("the effect {} ({cause})", quoted(text));
    let charm = Charm::parse(text).ok_or_else(|| describe("write it as `SPEED,0,self,continuous`"))?;
    let effect = content::modern(Content::Effect, &charm.effect);
    catalog.check(Content::Effect, &effect).map_err(|cause| describe(&hint_in(&cause)))?;
    Ok(Charm { effect, ..charm })
}

/// The host's refusal of a name ends in a suggestion, if it has one.
fn hint_in(cause: &str) -> String {
    cause.find("did you mean").map_or("not one of the game's own".into(), |start| cause[start..].to_owned())
}
