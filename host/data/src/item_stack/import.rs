//! Reads a stack from a map, a schematic or a structure of any version since 1.13.

use mortar_nbt::{Compound, Map, Value};

use super::{ItemStack, legacy};
use crate::{
    CHEST_SLOTS, Component, Components, DATA_VERSION, Enchantment, Error, Item, Result, Slots, checked_slots,
    names::without_namespace,
    text_component::{self, NBT_TEXT_DATA_VERSION},
};

/// The entry of `custom_data` that keeps the components that this version of the game does not have or would refuse.
const UNREAD: &str = "unread_components";

impl ItemStack {
    /// Reads a stack from a file, with its `components`, or with the `tag` that stacks had before 1.20.5.
    ///
    /// Air and a count of 0 are no stack. An unknown item, or a stack past the limits on size, is an error.
    pub fn from_nbt(compound: Compound<'_>, data_version: i32) -> Result<Option<Self>> {
        let entries = compound.to_map().map_err(|error| Error::Invalid(format!("an item is unreadable: {error}")))?;
        Self::from_entries(entries, data_version)
    }

    /// Unpacks what a filled shulker box or chest holds, as a chest's slots. Most stacks hold nothing, and give `None`.
    ///
    /// It is an error if any of it cannot be read or has no slot of its own.
    pub fn contents(&self) -> Result<Option<Slots>> {
        let value_of = |component| Value::parse(self.components.get(component)?).ok();
        // Before 1.20.5 the contents were in a tag that has no component, and so is kept as custom data.
        let old_form = || value_of(Component::CUSTOM_DATA)?.get("BlockEntityTag")?.get("Items").cloned();
        let Some(listed) = value_of(Component::CONTAINER).or_else(old_form) else { return Ok(None) };
        let unreadable = || Error::Invalid(format!("what a {} holds cannot be unpacked", self.item.name()));
        let mut slots = vec![None; CHEST_SLOTS];
        for entry in listed.as_list().ok_or_else(unreadable)? {
            let number = entry.get("slot").or(entry.get("Slot")).and_then(Value::as_integer);
            let slot = number.and_then(|number| slots.get_mut(usize::try_from(number).ok()?));
            let stack = entry.get("item").unwrap_or(entry).as_map().ok_or_else(unreadable)?;
            *slot.filter(|slot| slot.is_none()).ok_or_else(unreadable)? =
                Self::from_entries(stack.clone(), DATA_VERSION)?;
        }
        let slots = checked_slots("a chest", slots, CHEST_SLOTS)?;
        Ok(slots.iter().any(Option::is_some).then_some(slots))
    }

    fn from_entries(mut entries: Map, data_version: i32) -> Result<Option<Self>> {
        let id = entries.get("id").and_then(Value::as_str).ok_or(Error::Invalid("an item has no id".into()))?;
        let item = Item::parse_at(id, data_version)?;
        let count = entries.get("count").or(entries.get("Count")).and_then(Value::as_integer).unwrap_or(1);
        if count <= 0 || item == Item::AIR {
            return Ok(None);
        }
        let (named, data_version) = match (entries.remove("components"), entries.remove("tag")) {
            (Some(Value::Compound(named)), _) => (named, data_version),
            // Editors stamp their own version on stacks that they did not upgrade.
            (_, Some(Value::Compound(tag))) => (legacy::components_of(tag), NBT_TEXT_DATA_VERSION - 1),
            _ => (Map::new(), data_version),
        };
        let mut values = Upgrade { data_version, ..Upgrade::default() }.all(named);

        // Maps have stacks that are larger than the game would make.
        let (count, size) = (count.min(99) as u8, Components::new(item, values.clone())?.stack_size());
        if count > size.unwrap_or(item.stack_size()) {
            values.retain(|(component, _)| *component != Component::MAX_STACK_SIZE);
            values.push((Component::MAX_STACK_SIZE, Some(Value::Int(count.into()))));
        }
        Ok(Some(Self { item, count, components: Components::new(item, values)? }))
    }
}

/// Brings components of 1.20.5 and later to today's form.
#[derive(Default)]
struct Upgrade {
    data_version: i32,
    /// What `tooltip_display` says in place of the flags that each component had.
    tooltip: Map,
    hidden: Vec<Value>,
    unread: Map,
}

impl Upgrade {
    fn all(mut self, named: Map) -> Vec<(Component, Option<Value>)> {
        let (mut values, mut own_data) = (Vec::<(Component, _)>::new(), Map::new());
        for (key, value) in named {
            let name = without_namespace(key.trim_start_matches('!'));
            match (Component::find(name), value) {
                (Some(component), value) if values.iter().any(|(other, _)| *other == component) => {
                    self.unread.insert(key, value);
                }
                (Some(Component::CUSTOM_DATA), Value::Compound(entries)) => own_data.extend(entries),
                (Some(component), _) if key.starts_with('!') => values.push((component, None)),
                (Some(component), value) => match component.canonical(self.one(component, value.clone())) {
                    Ok(value) => values.push((component, Some(value))),
                    Err(_) => _ = self.unread.insert(key, value),
                },
                (None, _) if name == "hide_tooltip" => _ = self.tooltip.insert(name.to_owned(), true.into()),
                (None, value) => _ = self.unread.insert(key, value),
            }
        }
        self.tooltip.extend((!self.hidden.is_empty()).then(|| ("hidden_components".into(), Value::List(self.hidden))));
        if !self.tooltip.is_empty() && values.iter().all(|(component, _)| *component != Component::TOOLTIP_DISPLAY) {
            values.push((Component::TOOLTIP_DISPLAY, Some(Value::Compound(self.tooltip))));
        }
        own_data.extend((!self.unread.is_empty()).then(|| (UNREAD.to_owned(), Value::Compound(self.unread))));
        values.push((Component::CUSTOM_DATA, Some(Value::Compound(own_data))));
        values
    }

    fn one(&mut self, component: Component, mut value: Value) -> Value {
        if let Value::Compound(entries) = &mut value
            && entries.remove("show_in_tooltip").and_then(|flag| flag.as_integer()) == Some(0)
        {
            self.hidden.push(component.name().into());
        }
        let inner = |value: Value, key| value.get(key).cloned().unwrap_or(value);
        match component {
            Component::ENCHANTMENTS | Component::STORED_ENCHANTMENTS => self.levels(component, inner(value, "levels")),
            Component::DYED_COLOR => inner(value, "rgb"),
            Component::ATTRIBUTE_MODIFIERS => inner(value, "modifiers"),
            Component::CAN_BREAK | Component::CAN_PLACE_ON => inner(value, "predicates"),
            Component::JUKEBOX_PLAYABLE => inner(value, "song"),
            Component::CUSTOM_MODEL_DATA if value.as_map().is_none() => {
                Value::compound([("floats", Value::List(vec![value]))])
            }
            _ if self.data_version >= NBT_TEXT_DATA_VERSION => value,
            Component::CUSTOM_NAME | Component::ITEM_NAME | Component::LORE => texts_from_json(value),
            Component::WRITTEN_BOOK_CONTENT => {
                if let Value::Compound(book) = &mut value
                    && let Some(pages) = book.remove("pages")
                {
                    book.insert("pages".into(), texts_from_json(pages));
                }
                value
            }
            _ => value,
        }
    }

    /// A data pack's enchantments must not cost the item those that the game has.
    fn levels(&mut self, component: Component, value: Value) -> Value {
        let Value::Compound(levels) = value else { return value };
        let (mut known, mut unknown) = (Map::new(), Map::new());
        for (name, level) in levels {
            let enchantment = match without_namespace(&name) {
                "sweeping" => Some(Enchantment::SWEEPING_EDGE),
                name => Enchantment::find(name),
            };
            match (enchantment, level.as_integer()) {
                (Some(enchantment), Some(level @ 1..)) => {
                    known.insert(enchantment.name().to_owned(), Value::Int(level.min(255) as i32))
                }
                _ => unknown.insert(name, level),
            };
        }
        self.unread.extend((!unknown.is_empty()).then(|| (component.name().to_owned(), Value::Compound(unknown))));
        Value::Compound(known)
    }
}

/// Converts a string of JSON, or each of them in a list or in a book's page.
fn texts_from_json(value: Value) -> Value {
    match value {
        Value::String(json) => text_component::from_json(&json),
        Value::List(lines) => Value::List(lines.into_iter().map(texts_from_json).collect()),
        Value::Compound(page) if page.contains_key("raw") => {
            Value::Compound(page.into_iter().map(|(key, text)| (key, texts_from_json(text))).collect())
        }
        other => other,
    }
}
