//! Reading a value into any type that derives `Deserialize`, with the problems that reading it by hand would give.

use std::{cell::Cell, fmt, vec};

use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer as _, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use crate::node::{Content, Node};

impl<'a> Node<'a> {
    /// The value as a `T`. Each wrong value is an error at its line, and each unknown key is a warning. A key without a
    /// value counts as absent.
    pub fn deserialize<T: Deserialize<'a>>(self) -> Option<T> {
        let has_failed = Cell::new(false);
        let value = Reader { node: self, has_failed: &has_failed }.read(std::marker::PhantomData);
        value.ok().filter(|_| !has_failed.get())
    }
}

#[derive(Debug)]
enum Error {
    /// The document has it already.
    Recorded,
    Missing(&'static str),
    Other(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a, 'f> {
    node: Node<'a>,
    has_failed: &'f Cell<bool>,
}

impl<'a> Reader<'a, '_> {
    /// Reads this node, and records at its line what the type has against it.
    fn read<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        let had_failed = self.has_failed.get();
        seed.deserialize(self).map_err(|error| {
            match error {
                Error::Missing(key) => drop(self.node.require(key)),
                // What the type refuses may be the stand-in for a value that has its error already.
                Error::Other(message) if had_failed == self.has_failed.get() => self.node.error(message, None),
                Error::Other(_) | Error::Recorded => {}
            }
            Error::Recorded
        })
    }

    /// Goes on with a stand-in for a wrong value, so that one reading finds every mistake.
    fn or_stand_in<T: Default>(self, value: Option<T>) -> T {
        self.has_failed.set(self.has_failed.get() || value.is_none());
        value.unwrap_or_default()
    }

    fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            let range = i64::from(<$type>::MIN)..=i64::from(<$type>::MAX);
            visitor.visit_i64(self.or_stand_in(self.node.integer_in(range)))
        }
    )*};
}

macro_rules! same_as {
    ($same:ident: $($method:ident($($type:ty),*)),*) => {$(
        fn $method<V: Visitor<'a>>(self, $(_: $type,)* visitor: V) -> Result<V::Value, Error> {
            self.$same(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'a, '_> {
    type Error = Error;

    integers!(deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32);
    integers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32);
    same_as!(deserialize_f64: deserialize_f32());
    same_as!(deserialize_str: deserialize_char(), deserialize_string(), deserialize_identifier());
    same_as!(deserialize_str: deserialize_bytes(), deserialize_byte_buf());
    same_as!(deserialize_unit: deserialize_ignored_any(), deserialize_unit_struct(&'static str));
    same_as!(deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&'static str, usize));

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.content {
            Content::Null => visitor.visit_unit(),
            Content::List(_) => self.deserialize_seq(visitor),
            Content::Map(_) => self.deserialize_map(visitor),
            Content::Text(text) => match (text.parse(), text.parse(), text.parse::<f64>()) {
                (Ok(truth), ..) => visitor.visit_bool(truth),
                (_, Ok(integer), _) => visitor.visit_i64(integer),
                (.., Ok(number)) if number.is_finite() => visitor.visit_f64(number),
                _ => visitor.visit_borrowed_str(text),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.or_stand_in(self.node.boolean()))
    }

    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.or_stand_in(self.node.integer()))
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.or_stand_in(self.node.integer_in(0..)))
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.or_stand_in(self.node.number()))
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.or_stand_in(self.node.string()))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.or_stand_in((!self.node.is_map()).then_some(()));
        let mut items = Items { reader: self, items: self.node.items().into_iter() };
        let value = visitor.visit_seq(&mut items)?;
        match items.items.len() {
            0 => Ok(value),
            more => Err(Error::Other(format!("the list has {more} too many"))),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut entries = self.node.entries();
        if !self.node.is_map() && !self.node.is_null() {
            return Err(Error::Recorded);
        }
        entries.retain(|(_, value)| !value.is_null());
        visitor.visit_map(Entries { reader: self, entries: entries.into_iter() })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.node.is_map() {
            self.node.known_keys(fields);
        }
        self.deserialize_map(visitor)
    }

    /// A case without values is its name. Any other is a section whose one key is its name.
    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        cases: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let entries = if self.node.is_map() { self.node.entries() } else { Vec::new() };
        let (name, value) = match entries[..] {
            [(key, value)] => (value.part(key, Content::Text(key)), value),
            _ => (self.node, self.node),
        };
        let name = name.one_of(cases).and_then(|place| cases.get(place)).ok_or(Error::Recorded)?;
        visitor.visit_enum(Case { name, reader: self.at(value) })
    }
}

struct Items<'a, 'f> {
    reader: Reader<'a, 'f>,
    items: vec::IntoIter<Node<'a>>,
}

impl<'a> SeqAccess<'a> for Items<'a, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.items.next().map(|item| self.reader.at(item).read(seed)).transpose()
    }
}

struct Entries<'a, 'f> {
    /// It is at the value of the last key that was read.
    reader: Reader<'a, 'f>,
    entries: vec::IntoIter<(&'a str, Node<'a>)>,
}

impl<'a> MapAccess<'a> for Entries<'a, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.reader.node = value;
        self.reader.at(value.part(key, Content::Text(key))).read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.reader.read(seed)
    }
}

struct Case<'a, 'f> {
    name: &'static str,
    reader: Reader<'a, 'f>,
}

impl<'a, 'f> EnumAccess<'a> for Case<'a, 'f> {
    type Error = Error;
    type Variant = Reader<'a, 'f>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self::Variant), Error> {
        Ok((seed.deserialize(self.name.into_deserializer())?, self.reader))
    }
}

impl<'a> VariantAccess<'a> for Reader<'a, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.read(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use crate::Document;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "kebab-case")]
    struct Shop {
        name: String,
        max_stock: u8,
        is_open: Option<bool>,
        #[serde(default)]
        prices: BTreeMap<u32, f64>,
        #[serde(default)]
        pays: Vec<Pay>,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "lowercase")]
    enum Pay {
        Cash,
        Item(String),
    }

    fn read(file: &str) -> (Option<Shop>, Vec<String>) {
        let document = Document::parse("shop.yml", file.as_bytes());
        (document.root().deserialize(), document.problems().iter().map(ToString::to_string).collect())
    }

    #[test]
    fn values_are_read_as_the_readers_of_nodes_read_them() {
        let file = "name: 1.50\nmax-stock: '30'\nis-open: Yes\nprices: {1: 2.5}\npays: [CASH, {item: emerald}]\n";
        let (name, pays) = ("1.50".to_owned(), vec![Pay::Cash, Pay::Item("emerald".to_owned())]);
        let shop = Shop { name, max_stock: 30, is_open: Some(true), prices: [(1, 2.5)].into(), pays };
        assert_eq!(read(file), (Some(shop), vec![]));
        assert_eq!(read("name: a\nmax-stock: 1\nprices:\npays: cash\n").0.unwrap().pays, [Pay::Cash]);
    }

    #[test]
    fn each_mistake_has_its_file_and_its_line() {
        let (shop, problems) = read("name: a\nmax-stock: 300\nis-opne: true\nprices:\n  1: 2,5\npays: [csah]\n");
        assert_eq!((shop, problems.len()), (None, 4), "{problems:?}");
        let expected = [(2, "from 0 to 255"), (3, "`is-open`"), (5, "write `2.5`"), (6, "`cash`")];
        for (line, part) in expected {
            let place = format!("shop.yml:{line}:");
            assert!(problems.iter().any(|it| it.starts_with(&place) && it.contains(part)), "{part}: {problems:?}");
        }
        assert!(read("name: a\n").1[0].contains("`max-stock` is missing"));
    }
}
