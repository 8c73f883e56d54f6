//! Writes a stack as today's game has it in a file.

use mortar_nbt::{Map, Value};

use super::ItemStack;
use crate::{Component, Error, Result, component_of};

impl ItemStack {
    /// Returns the tags that [`from_nbt`](Self::from_nbt) reads back. A name and lore that were given as markup become
    /// components that look the same.
    pub fn to_nbt(&self) -> Result<Map> {
        let mut components = Map::new();
        for (component, text) in self.components.iter() {
            let unreadable = |cause| Error::Invalid(format!("the {} of a {}: {cause}", component.name(), self.item));
            match text {
                Some(text) => components.insert(component.to_string(), Value::parse(text).map_err(unreadable)?),
                None => components.insert(format!("!{component}"), Value::Compound(Map::new())),
            };
        }
        // The game draws a name in italics, and lore in purple italics, unless told otherwise.
        let upright = || ("italic", Value::from(false));
        let (name, lore) = self.components.own_labels();
        if let Some(name) = name {
            components.insert(Component::CUSTOM_NAME.to_string(), component_of(name, [upright()]));
        }
        if !lore.is_empty() {
            let lines = lore.iter().map(|line| component_of(line, [upright(), ("color", "gray".into())]));
            components.insert(Component::LORE.to_string(), Value::List(lines.collect()));
        }
        let mut tags = Map::from([
            ("id".to_owned(), Value::String(self.item.to_string())),
            ("count".to_owned(), Value::Int(self.count.into())),
        ]);
        tags.extend((!components.is_empty()).then(|| ("components".to_owned(), Value::Compound(components))));
        Ok(tags)
    }
}
