//! What a component's value may be, and its one spelling among those that mean the same.

use mortar_nbt::{Map, Value};

use super::Registry;
use crate::{names::quoted, nearest, text_component};

/// The most UTF-16 units in any string that a client takes.
pub(super) const LONGEST: usize = 32_767;

/// The values that a component, or a part of one, may have.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Any value. Mortar keeps it and does not look into it.
    Any,
    /// `{}`, for a component that only is there or is not.
    Unit,
    /// `true` or `false`.
    Bool,
    /// A whole number within these bounds.
    Int(i32, i32),
    /// A colour as a number, which may be given as three shares from 0 to 1.
    Colour,
    /// A float that is at least this.
    Float(f32),
    /// A string of at most this many UTF-16 units.
    String(usize),
    /// A name with a namespace, such as a model's in a resource pack.
    Identifier,
    /// A text component.
    Text,
    /// A compound with any entries.
    Data,
    /// A UUID, as four ints.
    Uuid,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// The name of an entry of a registry.
    Name(Registry),
    /// Enchantments' levels, by name.
    Levels,
    /// A block's properties: strings by name.
    Properties,
    /// A list of at most this many elements.
    List(&'static Shape, usize),
    /// A compound with these fields, which are in the game's order.
    Record(&'static [Field]),
    /// Like `Record`, but the first field's value alone may stand for the whole.
    Shorthand(&'static [Field]),
}

/// An entry of a [`Shape::Record`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The entry's name.
    pub name: &'static str,
    /// What its value may be.
    pub shape: Shape,
    /// What it means to leave the entry out.
    pub absence: Absence,
}

/// What it means to leave a [`Field`] out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// It is a mistake.
    Refused,
    /// The field has no value.
    Nothing,
    /// The field is this number, or else an empty list.
    Default(i32),
}

type Checked<T> = Result<T, String>;

impl Shape {
    /// Checks a value and returns its canonical form.
    pub(super) fn canonical(self, value: Value) -> Checked<Value> {
        let expected = |what: &str| format!("expected {what}");
        match (self, value) {
            (Self::Any, value) | (Self::Data, value @ Value::Compound(_)) => Ok(value),
            (Self::Unit, Value::Compound(entries)) if entries.is_empty() => Ok(Value::Compound(entries)),
            (Self::Unit, _) => Err(expected("{}")),
            (Self::Bool, value) => value.as_integer().map(|flag| (flag != 0).into()).ok_or(expected("true or false")),
            // The game keeps these in a byte, without a sign.
            (Self::Int(0, 255), Value::Byte(number)) => Ok(Value::Int((number as u8).into())),
            (Self::Int(least, most), value) => whole_number(&value, least, most),
            (Self::Colour, value) => colour(&value).ok_or(expected("a colour, such as 0xff8800 or [1.0,0.5,0.0]")),
            (Self::Float(least), value) => {
                let number = value.as_number().map(|number| number as f32).filter(|number| number.is_finite());
                let number = number.ok_or(expected("a number"))?;
                if number >= least { Ok(Value::Float(number)) } else { Err(format!("expected {least} or more")) }
            }
            (Self::String(most), Value::String(text)) if text.encode_utf16().count() <= most => Ok(Value::String(text)),
            (Self::String(most), _) => Err(format!("expected a string of at most {most} characters")),
            (Self::Identifier, value) => {
                let name = value.as_str().and_then(identifier).map(Value::String);
                name.ok_or(expected("a name such as \"my_pack:ruby\", of a-z, 0-9 and _ - . /"))
            }
            (Self::Text, value) => text_component::check(&value).map(|()| value),
            (Self::Uuid, Value::IntArray(ints)) if ints.len() == 4 => Ok(Value::IntArray(ints)),
            (Self::Uuid, value) => value.as_str().and_then(Value::uuid).ok_or(expected("a UUID")),
            (Self::Choice(words), Value::String(word)) if words.contains(&word.as_str()) => Ok(Value::String(word)),
            (Self::Choice(words), _) => Err(format!("expected one of {}", words.join(", "))),
            (Self::Name(registry), Value::String(name)) => registry.canonical(&name).map(Value::from),
            (Self::Name(_), _) => Err(expected("a name")),
            (Self::Levels, Value::Compound(levels)) => canonical_levels(levels).map(Value::Compound),
            (Self::Levels, _) => Err(expected("levels by name, such as {sharpness:5}")),
            (Self::Properties, Value::Compound(entries)) => {
                let property = |(name, value)| {
                    Self::String(LONGEST).canonical(Value::String(String::clone(&name)))?;
                    Ok((name, Self::String(LONGEST).canonical(value)?))
                };
                entries.into_iter().map(property).collect::<Checked<_>>().map(Value::Compound)
            }
            (Self::List(shape, most), value) => {
                let elements = elements(value).ok_or(expected("a list"))?;
                if elements.len() > most {
                    return Err(format!("expected at most {most} elements, not {}", elements.len()));
                }
                let element = |(value, place)| shape.canonical(value).map_err(|why| format!("element {place}: {why}"));
                elements.into_iter().zip(1..).map(element).collect::<Checked<_>>().map(Value::List)
            }
            (Self::Shorthand(fields @ [first, ..]), value) if first.stands_alone_as(&value) => {
                canonical_record(fields, Map::from([(first.name.to_owned(), value)]))
            }
            (Self::Record(fields) | Self::Shorthand(fields), Value::Compound(entries)) => {
                canonical_record(fields, entries)
            }
            (Self::Data | Self::Properties | Self::Record(_) | Self::Shorthand(_), _) => {
                Err(expected("a compound, in { }"))
            }
        }
    }
}

impl Field {
    fn stands_alone_as(&self, value: &Value) -> bool {
        value.as_map().is_none_or(|entries| matches!(self.shape, Shape::Text) && !entries.contains_key(self.name))
    }

    fn is_default(&self, value: &Value) -> bool {
        let Absence::Default(default) = self.absence else { return false };
        value.as_integer() == Some(default.into()) || value.as_list().is_some_and(<[Value]>::is_empty)
    }
}

/// Gives a name its namespace, if the game allows its characters.
pub fn identifier(name: &str) -> Option<String> {
    let (namespace, path) = name.split_once(':').unwrap_or(("minecraft", name));
    let is_allowed = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.');
    let is_valid = namespace.bytes().all(is_allowed) && path.bytes().all(|letter| is_allowed(letter) || letter == b'/');
    let is_whole = !["", ".."].contains(&namespace) && !path.is_empty() && name.len() <= 256;
    (is_valid && is_whole).then(|| format!("{namespace}:{path}"))
}

fn whole_number(value: &Value, least: i32, most: i32) -> Checked<Value> {
    let number = value.as_integer().and_then(|number| i32::try_from(number).ok());
    let number = number.filter(|number| (least..=most).contains(number));
    number.map(Value::Int).ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}

fn colour(value: &Value) -> Option<Value> {
    let Some([red, green, blue]) = value.as_list() else {
        return value.as_integer()?.try_into().ok().map(Value::Int);
    };
    let channel = |share: &Value| Some((share.as_number().filter(|share| (0.0..=1.0).contains(share))? * 255.0) as u8);
    Some(Value::Int(i32::from_be_bytes([0, channel(red)?, channel(green)?, channel(blue)?])))
}

fn elements(value: Value) -> Option<Vec<Value>> {
    match value {
        Value::List(elements) => Some(elements),
        Value::ByteArray(numbers) => Some(numbers.into_iter().map(Value::Byte).collect()),
        Value::IntArray(numbers) => Some(numbers.into_iter().map(Value::Int).collect()),
        _ => None,
    }
}

fn canonical_levels(levels: Map) -> Checked<Map> {
    let mut canonical = Map::new();
    for (name, level) in levels {
        let name = Registry::Enchantment.canonical(&name)?;
        let level = whole_number(&level, 1, 255).map_err(|why| format!("{name}: {why}"))?;
        if canonical.insert(name.to_owned(), level).is_some() {
            return Err(format!("{name} is given twice"));
        }
    }
    Ok(canonical)
}

fn canonical_record(fields: &[Field], mut entries: Map) -> Checked<Value> {
    let names = || fields.iter().map(|field| field.name);
    if let Some(unknown) = entries.keys().find(|key| names().all(|name| name != *key)) {
        return Err(match nearest(unknown, names()) {
            Some(near) => format!("unknown field {}; did you mean {near}?", quoted(unknown)),
            None => format!("unknown field {}; expected {}", quoted(unknown), names().collect::<Vec<_>>().join(", ")),
        });
    }
    for field in fields {
        match entries.remove_entry(field.name) {
            Some((name, value)) => {
                let value = field.shape.canonical(value).map_err(|why| format!("{name}: {why}"))?;
                entries.extend((!field.is_default(&value)).then_some((name, value)));
            }
            None if field.absence == Absence::Refused => return Err(format!("{} is missing", field.name)),
            None => {}
        }
    }
    Ok(Value::Compound(entries))
}
