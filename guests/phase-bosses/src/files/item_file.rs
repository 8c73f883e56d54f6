//! A file of `customitems/`. Enchantments, potion effects and the like are passed over.

use mortar_config::Node;
use mortar_sdk::ItemStack;

use super::content::{self, Catalog};
use super::{filled, lines};
use crate::rules::text::label;

const MOST_LORE_LINES: usize = 16;

pub fn read(root: Node, catalog: &dyn Catalog) -> Option<ItemStack> {
    let item = match filled(root, "material") {
        Some((node, text)) => content::item(node, text, catalog)?,
        None => {
            root.warn("this item never drops: it has no `material`", Some("add one, as `material: DIAMOND`".into()));
            return None;
        }
    };
    let lore = lines(root, "lore").into_iter().flat_map(|(_, text)| text.lines()).take(MOST_LORE_LINES);
    let name = filled(root, "name").map(|(_, text)| label(text));
    Some(ItemStack { item, count: 1, name, lore: lore.map(label).collect() })
}
