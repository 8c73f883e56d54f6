//! Look-ups in the generated tables.

use mortar_data::{Enchantment, Item};
use mortar_nbt::Value;

use crate::generated::{ids::DAMAGE_TYPES, registries::REGISTRIES};

/// A plugin's own word for a cause counts as `generic`.
pub fn damage_type(cause: &str) -> i32 {
    let find = |name: &str| DAMAGE_TYPES.iter().position(|known| known.eq_ignore_ascii_case(name));
    find(cause.strip_prefix("minecraft:").unwrap_or(cause)).or_else(|| find("generic")).unwrap_or(0) as i32
}

/// Returns the highest level that the game allows of an enchantment on an item, or `None` if it does not go on it.
pub fn highest_level(enchantment: Enchantment, item: Item) -> Option<i64> {
    let (_, entries) = REGISTRIES.iter().find(|(registry, _)| *registry == "enchantment")?;
    let &(_, mut nbt) = entries.iter().find(|(name, _)| *name == enchantment.name())?;
    let entry = Value::read_network(&mut nbt).ok()??;
    let is_supported = Item::tagged(entry.get("supported_items")?.as_str()?)?.contains(&item.id());
    entry.get("max_level")?.as_integer().filter(|_| is_supported)
}
