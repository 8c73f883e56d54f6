use serde::{Deserialize, Serialize};

use crate::{Error, Result, registry::Item};

const MAX_TEXT_BYTES: usize = 256;
const MAX_LORE_LINES: usize = 32;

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

    pub(crate) fn check(&self) -> Result<()> {
        let (item, most) = (self.item, self.item.stack_size());
        if !(1..=most).contains(&self.count) {
            return Err(Error::Invalid(format!("a stack of {item} holds from 1 to {most}, not {}", self.count)));
        }
        if self.lore.len() > MAX_LORE_LINES {
            return Err(Error::Invalid(format!("an item has at most {MAX_LORE_LINES} lines of lore")));
        }
        self.name.iter().chain(&self.lore).try_for_each(|text| check_name(text))
    }

    pub(crate) fn stacks_with(&self, other: &Self) -> bool {
        (self.item, &self.name, &self.lore) == (other.item, &other.name, &other.lore)
    }
}

pub(crate) fn check_name(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::Invalid(format!("a name has at most {MAX_TEXT_BYTES} bytes, not {}", text.len())));
    }
    Ok(())
}
