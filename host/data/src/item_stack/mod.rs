//! Stacks of items, and the slots that hold them.

mod export;
mod import;
mod legacy;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::{BlockState, Components, Enchantment, Error, Item, Result, components::parse_item};

const MAX_TEXT_BYTES: usize = 256;

/// The slots of an inventory, a chest or a menu.
pub type Slots = Vec<Option<ItemStack>>;

/// Some of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StackText", try_from = "StackText")]
pub struct ItemStack {
    /// The type of item.
    pub item: Item,
    /// How many there are.
    pub count: u8,
    /// How each of them differs from the plain item.
    pub components: Components,
}

impl ItemStack {
    /// Makes a stack of the plain item.
    pub fn new(item: Item, count: u8) -> Self {
        Self { item, count, components: Components::default() }
    }

    /// Reads an item as the game's commands spell it, such as `iron_sword[damage=10]`.
    pub fn parse(text: &str, count: u8) -> Result<Self> {
        parse_item(text).map(|(item, components)| Self { item, count, components })
    }

    /// Returns the canonical text that [`parse`](Self::parse) reads back. A plain item is its plain name.
    pub fn item_text(&self) -> String {
        format!("{}{}", self.item, self.components)
    }

    /// Sets the name and lore from markup, as [`Components::labelled`] does.
    pub fn labelled(self, name: Option<String>, lore: Vec<String>) -> Result<Self> {
        Ok(Self { components: self.components.labelled(name, lore)?, ..self })
    }

    /// Checks that a slot can hold the stack.
    pub fn check(&self) -> Result<()> {
        let (item, most) = (self.item, self.stack_size());
        if !(1..=most).contains(&self.count) {
            return Err(Error::Invalid(format!("a stack of {item} holds from 1 to {most}, not {}", self.count)));
        }
        if item == Item::AIR {
            return Err(Error::Invalid("there is no stack of air; leave the slot empty".to_owned()));
        }
        Ok(())
    }

    /// Returns the most that the stack can hold.
    pub fn stack_size(&self) -> u8 {
        self.components.stack_size().unwrap_or(self.item.stack_size())
    }

    /// Returns how many more the stack can hold.
    pub fn room(&self) -> u8 {
        self.stack_size().saturating_sub(self.count)
    }

    /// Whether the two differ in nothing but their counts.
    pub fn stacks_with(&self, other: &Self) -> bool {
        self.item == other.item && self.components == other.components
    }

    /// Returns what efficiency adds to the speed of the right tool. The game caps it.
    pub fn mining_efficiency(&self) -> f64 {
        match f64::from(self.components.level(Enchantment::EFFICIENCY)) {
            0.0 => 0.0,
            level => (level * level + 1.0).min(1_024.0),
        }
    }

    /// Returns how many times faster than a bare hand this digs a block, with its efficiency.
    pub fn digging_speed(&self, block: BlockState) -> f64 {
        let speed = self.item.digging_speed(block);
        if speed > 1.0 { speed + self.mining_efficiency() } else { speed }
    }

    /// Hashes all but the count. The result is the same for stacks that merge, within one run of the program.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        std::hash::Hash::hash(&(self.item, &self.components), &mut hasher);
        hasher.digest()
    }
}

/// A stack in recordings and in the game's hash. Reading one back checks it.
#[derive(Serialize, Deserialize)]
struct StackText {
    item: String,
    count: u8,
    name: Option<String>,
    lore: Vec<String>,
}

impl From<ItemStack> for StackText {
    fn from(stack: ItemStack) -> Self {
        let (name, lore) = stack.components.own_labels();
        Self { item: stack.item_text(), count: stack.count, name: name.map(str::to_owned), lore: lore.to_vec() }
    }
}

impl TryFrom<StackText> for ItemStack {
    type Error = Error;

    fn try_from(text: StackText) -> Result<Self> {
        Self::parse(&text.item, text.count)?.labelled(text.name, text.lore)
    }
}

/// Takes up to `most` out of a slot.
pub fn take_from(slot: &mut Option<ItemStack>, most: u8) -> Option<ItemStack> {
    let stack = slot.as_mut().filter(|_| most > 0)?;
    if stack.count <= most {
        return slot.take();
    }
    stack.count -= most;
    Some(ItemStack { count: most, ..stack.clone() })
}

/// Moves up to `most`, as far as they fit.
pub fn move_into(from: &mut Option<ItemStack>, to: &mut Option<ItemStack>, most: u8) {
    match to {
        None => *to = take_from(from, most),
        Some(there) if from.as_ref().is_some_and(|moving| moving.stacks_with(there)) => {
            there.count += take_from(from, most.min(there.room())).map_or(0, |moved| moved.count);
        }
        Some(_) => {}
    }
}

/// Exactly `count` valid slots, with empty ones added.
pub fn checked_slots(what: &str, mut slots: Slots, count: usize) -> Result<Slots> {
    if slots.len() > count {
        return Err(Error::Invalid(format!("{what} has at most {count} slots, not {}", slots.len())));
    }
    slots.iter().flatten().try_for_each(ItemStack::check)?;
    slots.resize(count, None);
    Ok(slots)
}

/// Refuses a short text that is too long. `what` names it in the error.
pub fn check_name(what: &str, text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::Invalid(format!("{what} has at most {MAX_TEXT_BYTES} bytes, not {}", text.len())));
    }
    Ok(())
}
