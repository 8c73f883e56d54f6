//! Strings such as `wave=1:entityType=ZOMBIE:fast`.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use crate::names::is_game_namespace;
use crate::node::{Content, Node};
use crate::problem::quoted;

/// One `key=value` or bare `flag` of a string. Its readers are those of [`Node`], and record an error for a flag.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// What stands before the `=`, or the whole flag.
    pub key: &'a str,
    /// What stands after the `=`; `None` for a flag.
    pub value: Option<Node<'a>>,
    node: Node<'a>,
}

impl<'a> Node<'a> {
    /// Splits this string at each `separator`, ignoring spaces around the parts and empty parts.
    ///
    /// A repeated key keeps its last value, with a warning. The colon of `minecraft:zombie` does not separate.
    pub fn fields(self, separator: char) -> Vec<Field<'a>> {
        let mut fields: Vec<Field> = Vec::new();
        let mut places = BTreeMap::new();
        let mut rest = self.string().unwrap_or_default();
        while !rest.is_empty() {
            let (part, after) = split_part(rest, separator);
            rest = after;
            let Some(field) = self.field(part.trim()) else { continue };
            let place = *places.entry(field.key).or_insert(fields.len());
            match fields.get_mut(place) {
                Some(earlier) => {
                    let message = format!("{} is given more than once, and the last one wins", quoted(field.key));
                    self.warn(message, Some("remove the others".to_owned()));
                    *earlier = field;
                }
                None => fields.push(field),
            }
        }
        fields
    }

    fn field(self, part: &'a str) -> Option<Field<'a>> {
        match part.split_once('=') {
            None if part.is_empty() => None,
            None => Some(Field { key: part, value: None, node: self.part(part, Content::Null) }),
            Some(("", _)) => {
                self.error(format!("{} has no key", quoted(part)), Some("write `key=value`".to_owned()));
                None
            }
            Some((key, value)) => {
                let (key, value) = (key.trim_end(), value.trim_start());
                let node = self.part(key, Content::Text(value));
                Some(Field { key, value: Some(node), node })
            }
        }
    }
}

/// The first part of `text`, and what follows its separator.
fn split_part(text: &str, separator: char) -> (&str, &str) {
    let Some((part, rest)) = text.split_once(separator) else { return (text, "") };
    if separator == ':' && is_game_namespace(part.split_once('=').map_or(part, |(_, value)| value)) {
        let (name, after_name) = rest.split_once(':').unwrap_or((rest, ""));
        if !name.trim().is_empty() && !name.contains('=') {
            return (text.get(..part.len() + 1 + name.len()).unwrap_or(text), after_name);
        }
    }
    (part, rest)
}

impl<'a> Field<'a> {
    /// See [`Node::string`].
    pub fn string(self) -> Option<&'a str> {
        self.node.string()
    }

    /// See [`Node::boolean`]. A bare flag is true.
    pub fn boolean(self) -> Option<bool> {
        self.value.map_or(Some(true), Node::boolean)
    }

    /// See [`Node::integer`].
    pub fn integer(self) -> Option<i64> {
        self.node.integer()
    }

    /// See [`Node::integer_in`].
    pub fn integer_in(self, range: impl RangeBounds<i64>) -> Option<i64> {
        self.node.integer_in(range)
    }

    /// See [`Node::number`].
    pub fn number(self) -> Option<f64> {
        self.node.number()
    }

    /// See [`Node::number_in`].
    pub fn number_in(self, range: impl RangeBounds<f64>) -> Option<f64> {
        self.node.number_in(range)
    }

    /// See [`Node::one_of`].
    pub fn one_of(self, options: &[&str]) -> Option<usize> {
        self.node.one_of(options)
    }

    /// The line of the string that this field is part of.
    pub fn line(self) -> u32 {
        self.node.line()
    }

    /// Records an error at this field's line.
    pub fn error(self, message: impl Into<String>, suggestion: Option<String>) {
        self.node.error(message, suggestion);
    }

    /// Records a warning at this field's line.
    pub fn warn(self, message: impl Into<String>, suggestion: Option<String>) {
        self.node.warn(message, suggestion);
    }
}
