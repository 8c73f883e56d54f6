//! Encodes a stack.

use mortar_data::{Absence, Component, Field, Item, ItemStack, Registry, Shape};
use mortar_nbt::{Map, Value};

use super::{MARK, id_offset, text::drawable};
use crate::{
    MAX_FRAME_BYTES, Put,
    text::{self, Place},
};

/// The largest components of a stack that would be larger are not sent.
const MAX_STACK_BYTES: usize = 20 << 10;
/// The last lines of longer lore are not sent.
const MAX_LORE_BYTES: usize = 16 << 10;
/// The largest window has 90 slots and the cursor, and must fit in one frame even if it does not compress.
const _: () = assert!(91 * MAX_STACK_BYTES < MAX_FRAME_BYTES / 10 * 9);

/// Whether stacks carry a mark by which the server knows them again.
///
/// A client in creative mode moves an item by describing it, and knows only what it was sent. The mark is the stack's
/// [`fingerprint`](ItemStack::fingerprint), inside `custom_data`, which the client repeats as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    /// Stacks are sent as they are.
    #[default]
    Off,
    /// Every stack that has components is marked.
    On,
}

pub(crate) fn put_stack<'a>(out: &'a mut Vec<u8>, stack: Option<&ItemStack>) -> &'a mut Vec<u8> {
    put_marked_stack(out, stack, Marks::Off)
}

pub(crate) fn put_marked_stack<'a>(out: &'a mut Vec<u8>, stack: Option<&ItemStack>, marks: Marks) -> &'a mut Vec<u8> {
    let Some(stack) = stack.filter(|stack| stack.count > 0 && stack.item != Item::AIR) else { return out.count(0) };
    out.count(stack.count.into()).var_int(stack.item.id().into());
    if stack.components.is_empty() {
        return out.count(0).count(0);
    }
    let mark = (marks == Marks::On).then(|| marked_data(stack));
    let is_sent = |component: Component| {
        !matches!(component.shape(), Shape::Any) && (component != Component::CUSTOM_DATA || mark.is_none())
    };
    let (mut added, mut removed) = (labels(stack), Vec::new());
    for (component, text) in stack.components.iter().filter(|&(component, _)| is_sent(component)) {
        match text {
            Some(text) => added.extend(Value::parse(text).ok().and_then(|value| encoded(component, &value))),
            None => removed.push(component.id()),
        }
    }
    added.sort_by_key(Vec::len);
    // The counts and the removals are two bytes each at most.
    let mut bytes = 8 + 2 * removed.len();
    let fits = |part: &Vec<u8>| {
        bytes += part.len();
        bytes <= MAX_STACK_BYTES
    };
    let added: Vec<_> = mark.into_iter().flatten().chain(added).take_while(fits).collect();
    out.count(added.len()).count(removed.len()).bytes(&added.concat());
    removed.into_iter().fold(out, |out, id| out.var_int(id.into()))
}

/// The stack's `custom_data` with its mark, or the mark alone if the rest would crowd out what is drawn.
fn marked_data(stack: &ItemStack) -> Option<Vec<u8>> {
    let with_mark = |mut entries: Map| {
        entries.insert(MARK.to_owned(), Value::Long(stack.fingerprint() as i64));
        encoded(Component::CUSTOM_DATA, &Value::Compound(entries))
    };
    let own = stack.components.get(Component::CUSTOM_DATA).and_then(|text| Value::parse(text).ok()?.as_map().cloned());
    own.and_then(with_mark).filter(|part| part.len() <= MAX_STACK_BYTES / 4).or_else(|| with_mark(Map::new()))
}

/// The name and the lore that were given as markup.
fn labels(stack: &ItemStack) -> Vec<Vec<u8>> {
    let (name, lore) = stack.components.own_labels();
    let mut bytes = 0;
    let lines = lore.iter().map(|line| text::nbt(line, Place::ItemLore)).take_while(|line| {
        bytes += line.len();
        bytes <= MAX_LORE_BYTES
    });
    let lines: Vec<_> = lines.collect();
    let start = |component: Component| Vec::new().var_int(component.id().into()).clone();
    let name = name.map(|name| [start(Component::CUSTOM_NAME), text::nbt(name, Place::ItemName)].concat());
    let lore = (!lines.is_empty()).then(|| start(Component::LORE).list(&lines, |out, line| out.bytes(line)).clone());
    name.into_iter().chain(lore).collect()
}

fn encoded(component: Component, value: &Value) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    out.var_int(component.id().into());
    match component {
        // It is given by id, not by name.
        Component::INSTRUMENT => _ = out.bool(true),
        // Any of its parts may be missing.
        Component::PROFILE => _ = out.bool(false),
        _ => {}
    }
    put_value(&mut out, component.shape(), value).map(|()| out)
}

/// Fails for a value that does not have its shape, and the component is then not sent.
fn put_value(out: &mut Vec<u8>, shape: Shape, value: &Value) -> Option<()> {
    let id = |registry: Registry, name: &str| Some(i32::from(registry.find(name)?) + id_offset(registry));
    match (shape, value) {
        (Shape::Unit, _) => {}
        (Shape::Bool, _) => _ = out.bool(value.as_integer()? != 0),
        (Shape::Int(..), &Value::Int(number)) => _ = out.var_int(number),
        (Shape::Colour, &Value::Int(colour)) => _ = out.i32(colour),
        (Shape::Float(_), &Value::Float(number)) => _ = out.f32(number),
        (Shape::String(_) | Shape::Identifier, Value::String(text)) => _ = out.string(text),
        (Shape::Text, _) => drawable(value).write_network(out),
        (Shape::Data, Value::Compound(_)) => value.write_network(out),
        (Shape::Uuid, Value::IntArray(ints)) => _ = ints.iter().fold(out, |out, &int| out.i32(int)),
        (Shape::Choice(words), Value::String(word)) => _ = out.count(words.iter().position(|known| known == word)?),
        (Shape::Name(registry), Value::String(name)) => _ = out.var_int(id(registry, name)?),
        (Shape::Levels, Value::Compound(levels)) => {
            out.count(levels.len());
            for (name, level) in levels {
                out.var_int(id(Registry::Enchantment, name)?).var_int(level.as_integer()? as i32);
            }
        }
        (Shape::Properties, Value::Compound(properties)) => {
            out.count(properties.len());
            for (name, value) in properties {
                out.string(name).string(value.as_str()?);
            }
        }
        (Shape::List(shape, _), Value::List(elements)) => {
            out.count(elements.len());
            elements.iter().try_for_each(|element| put_value(out, *shape, element))?;
        }
        (Shape::Record(fields) | Shape::Shorthand(fields), Value::Compound(entries)) => {
            fields.iter().try_for_each(|field| put_field(out, field, entries.get(field.name)))?;
        }
        _ => return None,
    }
    Some(())
}

fn put_field(out: &mut Vec<u8>, field: &Field, value: Option<&Value>) -> Option<()> {
    match (field.absence, value.filter(|_| !matches!(field.shape, Shape::Any))) {
        (Absence::Nothing, Some(value)) => put_value(out.bool(true), field.shape, value),
        (Absence::Nothing, None) => put_value(out, Shape::Bool, &false.into()),
        (_, Some(value)) => put_value(out, field.shape, value),
        (Absence::Default(_), None) if matches!(field.shape, Shape::List(..)) => {
            put_value(out, field.shape, &Value::List(Vec::new()))
        }
        (Absence::Default(number), None) => put_value(out, field.shape, &Value::Int(number)),
        (Absence::Refused, None) => None,
    }
}
