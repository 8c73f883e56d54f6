use serde::{Deserialize, Serialize};

use crate::{Error, Item, Result};

const MAX_TEXT_BYTES: usize = 256;
const MAX_LORE_LINES: usize = 32;

/// The slots of an inventory, a chest or a menu.
pub type Slots = Vec<Option<ItemStack>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemStack {
    pub item: Item,
    pub count: u8,
    pub name: Option<String>,
    pub lore: Vec<String>,
}

impl ItemStack {
    pub fn new(item: Item, count: u8) -> Self {
        Self { item, count, name: None, lore: Vec::new() }
    }

    pub fn check(&self) -> Result<()> {
        let (item, most) = (self.item, self.item.stack_size());
        if !(1..=most).contains(&self.count) {
            return Err(Error::Invalid(format!("a stack of {item} holds from 1 to {most}, not {}", self.count)));
        }
        if item.name() == "air" {
            return Err(Error::Invalid("there is no stack of air; leave the slot empty".to_owned()));
        }
        if self.lore.len() > MAX_LORE_LINES {
            return Err(Error::Invalid(format!("an item has at most {MAX_LORE_LINES} lines of lore")));
        }
        self.name.iter().chain(&self.lore).try_for_each(|text| check_name(text))
    }

    pub fn room(&self) -> u8 {
        self.item.stack_size().saturating_sub(self.count)
    }

    pub fn stacks_with(&self, other: &Self) -> bool {
        (self.item, &self.name, &self.lore) == (other.item, &other.name, &other.lore)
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

pub fn check_name(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::Invalid(format!("a name has at most {MAX_TEXT_BYTES} bytes, not {}", text.len())));
    }
    Ok(())
}
