//! Decodes the stacks that a client in creative mode describes.

use mortar_data::{Absence, Component, Components, Item, ItemStack, Registry, Shape};
use mortar_nbt::{Map, Value};

use super::{MARK, id_offset};
use crate::{DecodeError, Reader, error::Result};

const MAX_COMPONENTS: usize = 256;
const MAX_COUNT: i32 = 99;
/// Plugins pay for the items that they read, so a player must not be able to make large ones.
const MAX_TAKEN_BYTES: usize = 256;
/// What items from the creative menu have, and the like. Names, lore and `custom_data` are never taken from a client,
/// because plugins know their own items by them.
const TAKEN: [Component; 16] = [
    Component::BANNER_PATTERNS,
    Component::BLOCK_STATE,
    Component::DAMAGE,
    Component::DYED_COLOR,
    Component::ENCHANTMENTS,
    Component::FIREWORKS,
    Component::INSTRUMENT,
    Component::OMINOUS_BOTTLE_AMPLIFIER,
    Component::PAINTING_VARIANT,
    Component::POTION_CONTENTS,
    Component::RARITY,
    Component::STORED_ENCHANTMENTS,
    Component::SUSPICIOUS_STEW_EFFECTS,
    Component::TOOLTIP_DISPLAY,
    Component::TRIM,
    Component::UNBREAKABLE,
];
const INVALID: DecodeError = DecodeError::Invalid("component");

/// A stack that a client in creative mode says it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreativeStack {
    /// The stack with the components that a client may choose. Its count is up to 99, whatever its stack size.
    pub stack: ItemStack,
    /// The fingerprint that the client was sent with the stack, if it was sent one. See [`Marks`](super::Marks).
    pub mark: Option<u64>,
}

impl CreativeStack {
    /// Each component comes with its length, so one that is not taken, or is malformed, is passed over.
    pub(crate) fn read(reader: &mut Reader) -> Result<Option<Self>> {
        let count = reader.var_int()?;
        if count <= 0 {
            return Ok(None);
        }
        let item = Item::from_id(reader.var_int()? as u32).filter(|_| count <= MAX_COUNT);
        let item = item.ok_or(DecodeError::Invalid("stack"))?;
        let (added, removed) = (reader.count(MAX_COMPONENTS)?, reader.count(MAX_COMPONENTS)?);
        let (mut values, mut mark, mut room) = (Vec::new(), None, MAX_TAKEN_BYTES);
        for _ in 0..added {
            match (Component::from_id(reader.var_int()? as u32), reader.byte_array(usize::MAX)?) {
                (Some(Component::CUSTOM_DATA), bytes) => mark = read_mark(bytes),
                (Some(component), bytes) if TAKEN.contains(&component) && bytes.len() <= room => {
                    room -= bytes.len();
                    let value = read_component(component, bytes).and_then(|value| component.canonical(value).ok());
                    values.extend(value.map(|value| (component, Some(value))));
                }
                _ => {}
            }
        }
        for _ in 0..removed {
            reader.var_int()?;
        }
        let stack =
            ItemStack { item, count: count as u8, components: Components::new(item, values).unwrap_or_default() };
        Ok((item != Item::AIR).then_some(Self { stack, mark }))
    }
}

fn read_mark(mut bytes: &[u8]) -> Option<u64> {
    Some(Value::read_network(&mut bytes).ok()??.get(MARK)?.as_integer()? as u64)
}

fn read_component(component: Component, bytes: &[u8]) -> Option<Value> {
    let reader = &mut Reader::new(bytes);
    let value = match component == Component::INSTRUMENT && !reader.bool().ok()? {
        true => reader.string(MAX_TAKEN_BYTES).map(Value::from),
        false => read_value(reader, component.shape()),
    };
    value.ok().filter(|_| reader.remaining().is_empty())
}

fn read_value(reader: &mut Reader, shape: Shape) -> Result<Value> {
    Ok(match shape {
        Shape::Unit => Value::Compound(Map::new()),
        Shape::Bool => reader.bool()?.into(),
        Shape::Int(..) => Value::Int(reader.var_int()?),
        Shape::Colour => Value::Int(reader.i32()?),
        Shape::String(most) => reader.string(most)?.into(),
        Shape::Choice(words) => reader.choice("component", words)?.into(),
        Shape::Name(registry) => read_name(reader, registry)?.into(),
        Shape::Levels => Value::compound(reader.list(MAX_TAKEN_BYTES, |reader| {
            Ok((read_name(reader, Registry::Enchantment)?, Value::Int(reader.var_int()?)))
        })?),
        Shape::Properties => {
            let property = |reader: &mut Reader| Ok((reader.string(64)?.to_owned(), reader.string(64)?.into()));
            Value::Compound(reader.list(MAX_TAKEN_BYTES, property)?.into_iter().collect())
        }
        Shape::List(shape, most) => Value::List(reader.list(most, |reader| read_value(reader, *shape))?),
        Shape::Record(fields) | Shape::Shorthand(fields) => {
            let mut entries = Map::new();
            for field in fields {
                if field.absence != Absence::Nothing || reader.bool()? {
                    entries.insert(field.name.to_owned(), read_value(reader, field.shape)?);
                }
            }
            Value::Compound(entries)
        }
        Shape::Any | Shape::Data | Shape::Float(_) | Shape::Identifier | Shape::Text | Shape::Uuid => {
            return Err(INVALID);
        }
    })
}

fn read_name(reader: &mut Reader, registry: Registry) -> Result<&'static str> {
    let id = reader.var_int()?.wrapping_sub(id_offset(registry));
    registry.names().get(id as usize).copied().ok_or(INVALID)
}
