//! Walking a document: sections, lists, and reporting at a value's line.

use std::fmt;

use crate::document::Document;
use crate::names::{nearest, suggest};
use crate::problem::{Severity, quoted};
use crate::syntax::space_after_colon;
use crate::tree::{Entry, Item, Value};

/// A value in a [`Document`]. A reader that cannot give what it is asked for records an error there.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    name: Name<'a>,
    line: u32,
    pub(crate) content: Content<'a>,
}

/// What messages call a node.
#[derive(Clone, Copy)]
enum Name<'a> {
    File,
    Key(&'a str),
    ItemOf(Option<&'a str>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content<'a> {
    Null,
    Text(&'a str),
    List(&'a [Item]),
    Map(&'a [Entry]),
}

impl<'a> Node<'a> {
    /// The value of `key` in this section; `None` when the key is absent or has no value.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entry(key).filter(|node| !node.is_null())
    }

    /// Like [`get`](Self::get), but `None` comes with an error.
    pub fn require(self, key: &str) -> Option<Node<'a>> {
        match self.entry(key) {
            Some(node) if node.is_null() => node.mismatch("a value", None),
            Some(node) => return Some(node),
            None => self.report_missing(key),
        }
        None
    }

    /// The keys and values of this section, in the file's order. A key without a value is included.
    pub fn entries(self) -> Vec<(&'a str, Node<'a>)> {
        self.section().iter().map(|entry| (&*entry.key, self.child(entry))).collect()
    }

    /// Warns about each key of this section that is not in `known`, suggesting the nearest one.
    pub fn known_keys(self, known: &[&str]) {
        for entry in self.section() {
            if !known.contains(&&*entry.key) && self.document.has_room_for(Severity::Warning) {
                let message = format!("unknown key {} is ignored", quoted(&entry.key));
                self.child(entry).warn(message, suggest(&entry.key, known));
            }
        }
    }

    /// The items of this list, without empty ones. A lone value counts as a list of one.
    pub fn items(self) -> Vec<Node<'a>> {
        self.list(|item| Content::of(&item.value))
    }

    /// Like [`items`](Self::items), for a list of strings: `- boss.yml: 0.5` is the text typed, not a section.
    pub fn lines(self) -> Vec<Node<'a>> {
        self.list(|item| item.as_typed.as_deref().map_or(Content::of(&item.value), Content::Text))
    }

    /// The line, from 1, of this value's key or dash. The root is on line 1.
    pub fn line(self) -> u32 {
        self.line
    }

    /// The name of the file that it is in.
    pub fn file(self) -> String {
        self.document.file()
    }

    /// Whether this is a section of keys. Like the other `is_` tests, it records nothing.
    pub fn is_map(self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        matches!(self.content, Content::List(_))
    }

    /// Whether this is a key without a value, or an empty file.
    pub fn is_null(self) -> bool {
        matches!(self.content, Content::Null)
    }

    /// Records an error at this value's line.
    pub fn error(self, message: impl Into<String>, suggestion: Option<String>) {
        self.document.record(Severity::Error, self.line, message.into(), suggestion);
    }

    /// Records a warning at this value's line.
    pub fn warn(self, message: impl Into<String>, suggestion: Option<String>) {
        self.document.record(Severity::Warning, self.line, message.into(), suggestion);
    }

    pub(crate) fn root(document: &'a Document, value: &'a Value) -> Self {
        Self { document, name: Name::File, line: 1, content: Content::of(value) }
    }

    /// A part of this value's text, which reports under its own key.
    pub(crate) fn part(self, key: &'a str, content: Content<'a>) -> Self {
        Self { name: Name::Key(key), content, ..self }
    }

    /// Records that this value is not the `expected` kind of thing.
    pub(crate) fn mismatch(self, expected: &str, suggestion: Option<String>) {
        let name = self.name;
        let message = match self.content {
            Content::Null | Content::Text("") => format!("{name} is empty, but needs {expected}"),
            Content::Text(text) => format!("{name} should be {expected}, not {}", quoted(text)),
            Content::List(_) => format!("{name} should be {expected}, not a list"),
            Content::Map(_) => format!("{name} should be {expected}, not a section of keys"),
        };
        self.error(message, suggestion);
    }

    fn entry(self, key: &str) -> Option<Node<'a>> {
        self.section().iter().find(|entry| &*entry.key == key).map(|entry| self.child(entry))
    }

    fn child(self, entry: &'a Entry) -> Self {
        Self { line: entry.line, ..self.part(&entry.key, Content::of(&entry.value)) }
    }

    fn section(self) -> &'a [Entry] {
        let suggestion = match self.content {
            Content::Map(entries) => return entries,
            Content::Null => return &[],
            Content::Text(text) => space_after_colon(text),
            Content::List(_) => None,
        };
        self.mismatch("a section of keys", suggestion.or_else(|| Some("write one `key: value` a line".to_owned())));
        &[]
    }

    fn list(self, content: impl Fn(&'a Item) -> Content<'a>) -> Vec<Node<'a>> {
        match self.content {
            Content::Null => Vec::new(),
            Content::Text(_) => vec![self],
            Content::List(items) => {
                let name = Name::ItemOf(self.name.key());
                let nodes = items.iter().map(|item| Self { name, line: item.line, content: content(item), ..self });
                nodes.filter(|node| !node.is_null()).collect()
            }
            Content::Map(_) => {
                self.mismatch("a list", Some("start each item with `- `".to_owned()));
                Vec::new()
            }
        }
    }

    fn report_missing(self, key: &str) {
        // A file that did not parse, or a value that is no section, has had its error already.
        if self.document.is_refused() || !(self.is_map() || self.is_null()) {
            return;
        }
        let suggestion = match nearest(key, self.section().iter().map(|entry| &*entry.key)) {
            Some(similar) => format!("add it, or rename {} if that is meant", quoted(similar)),
            None => format!("add `{key}:` with a value"),
        };
        self.error(format!("`{key}` is missing from {}", self.name), Some(suggestion));
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}: {:?}", self.name, self.line, self.content)
    }
}

impl<'a> Name<'a> {
    fn key(self) -> Option<&'a str> {
        match self {
            Name::File => None,
            Name::Key(key) => Some(key),
            Name::ItemOf(key) => key,
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::File => f.write_str("the file"),
            Name::Key(key) => f.write_str(&quoted(key)),
            Name::ItemOf(Some(key)) => write!(f, "this item of {}", quoted(key)),
            Name::ItemOf(None) => f.write_str("this item"),
        }
    }
}

impl<'a> Content<'a> {
    fn of(value: &'a Value) -> Self {
        match value {
            Value::Null => Content::Null,
            Value::Text(text) => Content::Text(text),
            Value::List(items) => Content::List(items),
            Value::Map(entries) => Content::Map(entries),
        }
    }
}
