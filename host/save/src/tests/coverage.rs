//! Reads JSON into the schema's types, and notes which of their fields and cases it never fills.

use std::{cell::RefCell, collections::BTreeMap};

use serde::{
    Deserializer,
    de::{
        IntoDeserializer, Visitor,
        value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::{Error, Map, Value};

/// Whether each field and case that was met has had a value.
#[derive(Default)]
pub struct Coverage(RefCell<BTreeMap<String, bool>>);

impl Coverage {
    pub fn reader(&self, value: Value) -> Reader<'_> {
        Reader { value, coverage: self }
    }

    pub fn unfilled(&self) -> Vec<String> {
        self.0.borrow().iter().filter(|(_, is_filled)| !**is_filled).map(|(name, _)| name.clone()).collect()
    }

    fn note(&self, owner: &str, name: &str, is_filled: bool) {
        *self.0.borrow_mut().entry(format!("{owner}::{name}")).or_default() |= is_filled;
    }

    fn entries(&self, map: Map<String, Value>) -> MapDeserializer<'_, impl Iterator<Item = Entry<'_>>, Error> {
        // JSON writes a key that is a number as text.
        let key = |key: String| self.reader(key.parse::<u64>().map_or(key.into(), Value::from));
        MapDeserializer::new(map.into_iter().map(move |(name, value)| (key(name), self.reader(value))))
    }
}

type Entry<'a> = (Reader<'a>, Reader<'a>);

pub struct Reader<'a> {
    value: Value,
    coverage: &'a Coverage,
}

impl<'de> IntoDeserializer<'de, Error> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(values) => SeqDeserializer::new(values.into_iter().map(|value| self.coverage.reader(value)))
                .deserialize_any(visitor),
            Value::Object(map) => self.coverage.entries(map).deserialize_any(visitor),
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        for &field in fields {
            let is_empty = ["null", "[]", "{}", "\"\"", "false", "0", "0.0"].contains(&&*self.value[field].to_string());
            self.coverage.note(name, field, !is_empty);
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        cases: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        for &case in cases {
            self.coverage.note(name, case, self.value == case || self.value.get(case).is_some());
        }
        match self.value {
            Value::Object(map) => visitor.visit_enum(MapAccessDeserializer::new(self.coverage.entries(map))),
            plain => plain.deserialize_enum(name, cases, visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}
