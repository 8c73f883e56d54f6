//! NBT that owns its data, for what is kept or changed.

use std::collections::BTreeMap;

use crate::kind;

/// The deepest that a [`Value`] from bytes or text nests.
pub const MAX_VALUE_DEPTH: usize = 64;
/// The most values, array elements included, that one [`Value`] from bytes or text holds.
pub const MAX_VALUES: usize = 1 << 17;

/// The entries of a compound, in the order of their names.
pub type Map = BTreeMap<String, Value>;

/// One tag with all that it holds. It is displayed as SNBT, which [`Value::parse`] reads back to an equal value.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number of 8 bits, which also stands for `true` and `false`.
    Byte(i8),
    /// A number of 16 bits.
    Short(i16),
    /// A number of 32 bits.
    Int(i32),
    /// A number of 64 bits.
    Long(i64),
    /// A finite float of 32 bits.
    Float(f32),
    /// A finite float of 64 bits.
    Double(f64),
    /// Text of up to 65,535 bytes.
    String(String),
    /// An array of bytes.
    ByteArray(Vec<i8>),
    /// An array of ints.
    IntArray(Vec<i32>),
    /// An array of longs.
    LongArray(Vec<i64>),
    /// A list, whose elements may differ in type, as they may in the game since 1.21.5.
    List(Vec<Value>),
    /// Values by name.
    Compound(Map),
}

impl Value {
    /// Makes a compound of these entries.
    pub fn compound<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Compound(entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    /// Returns a compound's entry.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_map()?.get(name)
    }

    /// Returns a whole number of any width.
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(number) => Some(number.into()),
            Self::Short(number) => Some(number.into()),
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// Returns a number of any type.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number.into()),
            Self::Double(number) => Some(number),
            _ => self.as_integer().map(|number| number as f64),
        }
    }

    /// Returns a string's text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Returns a list's elements.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(elements) = self { Some(elements) } else { None }
    }

    /// Returns a compound's entries.
    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Compound(entries) = self { Some(entries) } else { None }
    }

    /// Counts the lists and compounds that hold the innermost value.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(elements) => 1 + elements.iter().map(Self::depth).max().unwrap_or(0),
            Self::Compound(entries) => 1 + entries.values().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    pub(crate) fn kind(&self) -> u8 {
        match self {
            Self::Byte(_) => kind::BYTE,
            Self::Short(_) => kind::SHORT,
            Self::Int(_) => kind::INT,
            Self::Long(_) => kind::LONG,
            Self::Float(_) => kind::FLOAT,
            Self::Double(_) => kind::DOUBLE,
            Self::String(_) => kind::STRING,
            Self::ByteArray(_) => kind::BYTE_ARRAY,
            Self::IntArray(_) => kind::INT_ARRAY,
            Self::LongArray(_) => kind::LONG_ARRAY,
            Self::List(_) => kind::LIST,
            Self::Compound(_) => kind::COMPOUND,
        }
    }

    /// In binary, a list of mixed types holds each element in a compound of its own, under the empty name.
    pub(crate) fn is_wrapper(&self) -> bool {
        self.as_map().is_some_and(|entries| entries.len() == 1 && entries.contains_key(""))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Byte(flag.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}
