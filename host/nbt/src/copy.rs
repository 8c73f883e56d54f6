//! Copies NBT out of its bytes, into [`Value`]s.

use crate::{
    Compound, Error, List, MAX_VALUE_DEPTH, MAX_VALUES, Map, Value, kind,
    read::{Reader, decoded},
};

impl Compound<'_> {
    /// Copies the compound, unless it is past [`MAX_VALUE_DEPTH`] or [`MAX_VALUES`].
    pub fn to_map(self) -> Result<Map, Error> {
        if self.0.is_empty() { Ok(Map::new()) } else { Copier::new(self.0).compound(1) }
    }
}

impl List<'_> {
    /// Copies the list, unless it is past [`MAX_VALUE_DEPTH`] or [`MAX_VALUES`].
    pub fn to_values(self) -> Result<Vec<Value>, Error> {
        Copier::new(self.bytes).elements(self.kind, self.len, 1)
    }
}

impl Value {
    /// Reads the network form, whose root has no name, off the start of `bytes`. A lone end tag is no value.
    pub fn read_network(bytes: &mut &[u8]) -> Result<Option<Self>, Error> {
        let mut copier = Copier::new(bytes);
        let value = match copier.reader.byte()? {
            kind::END => None,
            kind => Some(copier.value(kind, 0)?),
        };
        *bytes = copier.reader.rest;
        Ok(value)
    }
}

struct Copier<'a> {
    reader: Reader<'a>,
    values: usize,
}

impl<'a> Copier<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { reader: Reader::new(bytes), values: 0 }
    }

    fn value(&mut self, kind: u8, depth: usize) -> Result<Value, Error> {
        self.count(1)?;
        let reader = &mut self.reader;
        Ok(match kind {
            kind::BYTE => Value::Byte(i8::from_be_bytes(reader.fixed()?)),
            kind::SHORT => Value::Short(i16::from_be_bytes(reader.fixed()?)),
            kind::INT => Value::Int(i32::from_be_bytes(reader.fixed()?)),
            kind::LONG => Value::Long(i64::from_be_bytes(reader.fixed()?)),
            kind::FLOAT => Value::Float(finite(f32::from_be_bytes(reader.fixed()?).into(), f32::MAX.into()) as f32),
            kind::DOUBLE => Value::Double(finite(f64::from_be_bytes(reader.fixed()?), f64::MAX)),
            kind::STRING => Value::String(decoded(reader.string()?).into_owned()),
            kind::BYTE_ARRAY => Value::ByteArray(self.array(i8::from_be_bytes)?),
            kind::INT_ARRAY => Value::IntArray(self.array(i32::from_be_bytes)?),
            kind::LONG_ARRAY => Value::LongArray(self.array(i64::from_be_bytes)?),
            kind::LIST | kind::COMPOUND if depth >= MAX_VALUE_DEPTH => return Err(Error::TooDeep(MAX_VALUE_DEPTH)),
            kind::LIST => {
                let (kind, len) = (reader.byte()?, reader.length(1)?);
                Value::List(self.elements(kind, len, depth + 1)?)
            }
            kind::COMPOUND => Value::Compound(self.compound(depth + 1)?),
            _ => return Err(Error::unknown_kind(kind)),
        })
    }

    fn compound(&mut self, depth: usize) -> Result<Map, Error> {
        let mut entries = Map::new();
        while let kind @ 1.. = self.reader.byte()? {
            let name = decoded(self.reader.string()?).into_owned();
            entries.insert(name, self.value(kind, depth)?);
        }
        Ok(entries)
    }

    fn elements(&mut self, kind: u8, len: usize, depth: usize) -> Result<Vec<Value>, Error> {
        let unwrapped = |element: Value| match element {
            Value::Compound(mut entries) if entries.len() == 1 => {
                entries.remove("").unwrap_or(Value::Compound(entries))
            }
            other => other,
        };
        (0..len).map(|_| self.value(kind, depth).map(unwrapped)).collect()
    }

    fn array<T, const WIDTH: usize>(&mut self, convert: fn([u8; WIDTH]) -> T) -> Result<Vec<T>, Error> {
        let elements = self.reader.array()?;
        self.count(elements.len())?;
        Ok(elements.iter().copied().map(convert).collect())
    }

    fn count(&mut self, more: usize) -> Result<(), Error> {
        self.values += more;
        if self.values > MAX_VALUES {
            return Err(Error::TooLarge(format!("a tag holds more than {MAX_VALUES} values")));
        }
        Ok(())
    }
}

/// SNBT cannot spell NaN or infinity, so they become the nearest numbers that it can.
fn finite(number: f64, most: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-most, most) }
}
