//! Builds a file's values from the YAML parser's events, without recursion and within the limits.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use saphyr_parser::{Event, Parser, ScalarStyle, Span, Tag};

use crate::limits::{MAX_ALIAS_BYTES, MAX_DEPTH, VALUE_BYTES};
use crate::line::{Line, split_comment, split_key};
use crate::problem::{Refusal, Report, quoted};
use crate::syntax;

/// A parsed value. Aliases share their anchor's storage.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Text(Arc<str>),
    List(Arc<[Item]>),
    Map(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub line: u32,
    pub value: Value,
    /// The text of an item such as `- boss.yml: 0.5`, which YAML reads as a map.
    pub as_typed: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Arc<str>,
    pub line: u32,
    pub value: Value,
}

/// The root value of `text`.
pub(crate) fn build(text: &str, report: &mut Report) -> Result<Value, Refusal> {
    let mut builder = Builder {
        lines: text.lines().collect(),
        report,
        open: Vec::new(),
        anchors: BTreeMap::new(),
        unused_text_anchors: BTreeMap::new(),
        alias_bytes: 0,
        last_text_line: 0,
        last_typed_line: 0,
        root: Value::Null,
    };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| syntax::explain(&error, text))?;
        builder.take(event, span)?;
    }
    for line in builder.unused_text_anchors.into_values() {
        let message = "YAML takes a word that starts with `&` for an anchor and leaves it out".to_owned();
        builder.report.warn(line, message, "put the value in single quotes");
    }
    Ok(builder.root)
}

struct Builder<'a> {
    lines: Vec<&'a str>,
    report: &'a mut Report,
    open: Vec<Open>,
    anchors: BTreeMap<usize, Built>,
    /// With their lines. Inside `[ ]`, one that no alias uses is most likely a colour code.
    unused_text_anchors: BTreeMap<usize, u32>,
    alias_bytes: usize,
    /// The line on which the latest text ended.
    last_text_line: u32,
    /// The line that `text_as_typed` looked at last.
    last_typed_line: u32,
    root: Value,
}

/// A finished value, with the size and depth it would have if its aliases were written out.
#[derive(Clone)]
struct Built {
    value: Value,
    bytes: usize,
    depth: usize,
}

/// A list or map whose end has not come yet.
struct Open {
    line: u32,
    anchor: usize,
    bytes: usize,
    depth: usize,
    children: Children,
}

enum Children {
    List(Vec<Item>),
    Map { entries: Vec<Entry>, pending_key: Option<(Arc<str>, u32)> },
}

impl Builder<'_> {
    fn take(&mut self, event: Event, span: Span) -> Result<(), Refusal> {
        // An empty value at the end of the file is placed after its last line.
        let line = span.start.line().min(self.lines.len()) as u32;
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                self.check_tag(tag.as_deref(), line);
                if anchor != 0 && style == ScalarStyle::Plain {
                    self.unused_text_anchors.insert(anchor, line);
                }
                let awaits_key = matches!(self.innermost(), Some(Children::Map { pending_key: None, .. }));
                let spells_null = style == ScalarStyle::Plain && matches!(&*text, "" | "~" | "null" | "Null" | "NULL");
                let value = if spells_null && !awaits_key { Value::Null } else { Value::Text(Arc::from(&*text)) };
                if !matches!(value, Value::Null) {
                    self.last_text_line = span.end.line() as u32;
                }
                self.add(Built { value, bytes: VALUE_BYTES + text.len(), depth: 0 }, anchor, line)
            }
            Event::SequenceStart(anchor, _) => self.begin(Children::List(Vec::new()), anchor, line),
            Event::MappingStart(anchor, _) => {
                self.begin(Children::Map { entries: Vec::new(), pending_key: None }, anchor, line)
            }
            Event::SequenceEnd | Event::MappingEnd => self.end(),
            Event::Alias(anchor) => self.repeat(anchor, line),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, children: Children, anchor: usize, line: u32) -> Result<(), Refusal> {
        if self.open.len() >= MAX_DEPTH {
            return Err(syntax::too_deep(line));
        }
        self.open.push(Open { line, anchor, bytes: VALUE_BYTES, depth: 1, children });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Refusal> {
        let Some(Open { line, anchor, bytes, depth, children }) = self.open.pop() else { return Ok(()) };
        let value = match children {
            Children::List(items) => Value::List(items.into()),
            Children::Map { entries, .. } => Value::Map(merge(drop_repeats(entries, self.report))?.into()),
        };
        self.add(Built { value, bytes, depth }, anchor, line)
    }

    fn repeat(&mut self, anchor: usize, line: u32) -> Result<(), Refusal> {
        let Some(built) = self.anchors.get(&anchor).cloned() else {
            return Err(Refusal::at(line, "this alias is inside the value it stands for", "remove it"));
        };
        self.unused_text_anchors.remove(&anchor);
        self.alias_bytes += built.bytes;
        if self.alias_bytes > MAX_ALIAS_BYTES {
            let message = format!("aliases repeat more than {} MiB of values", MAX_ALIAS_BYTES >> 20);
            return Err(Refusal::at(line, message, "use fewer aliases inside anchored values"));
        }
        if self.open.len() + built.depth > MAX_DEPTH {
            return Err(syntax::too_deep(line));
        }
        self.add(built, 0, line)
    }

    /// Hands a finished value to the list or map around it. The parser numbers anchors from 1.
    fn add(&mut self, built: Built, anchor: usize, line: u32) -> Result<(), Refusal> {
        if anchor != 0 {
            self.anchors.insert(anchor, built.clone());
        }
        let as_typed = self.text_as_typed(&built.value, line);
        let Some(parent) = self.open.last_mut() else { return self.set_root(built.value, line) };
        parent.bytes += built.bytes;
        parent.depth = parent.depth.max(built.depth + 1);
        match &mut parent.children {
            Children::List(items) => items.push(Item { line, value: built.value, as_typed }),
            Children::Map { entries, pending_key } => match (pending_key.take(), built.value) {
                (Some((key, line)), value) => entries.push(Entry { key, line, value }),
                (None, Value::Text(key)) => *pending_key = Some((key, line)),
                (None, _) => return Err(Refusal::at(line, "a key must be text", "put it in single quotes")),
            },
        }
        Ok(())
    }

    fn set_root(&mut self, value: Value, line: u32) -> Result<(), Refusal> {
        match (&self.root, value) {
            (_, Value::Null) => {}
            (Value::Null, value) => self.root = value,
            _ => return Err(Refusal::at(line, "a second YAML document starts here", "remove the `---` above")),
        }
        Ok(())
    }

    /// The text of a list item that is one `key: value` on one line.
    fn text_as_typed(&mut self, value: &Value, line: u32) -> Option<Box<str>> {
        let (Value::Map(entries), Some(Children::List(_))) = (value, self.innermost()) else { return None };
        let is_pair = matches!(**entries, [Entry { value: Value::Null | Value::Text(_), .. }]);
        if !is_pair || self.last_text_line != line || self.last_typed_line == line {
            return None;
        }
        // Once a line, or a long line of pairs would cost its length for each.
        self.last_typed_line = line;
        // The item must fill its line: `- [a: 1, b: 2]` holds two that do not.
        let source = self.lines.get((line as usize).checked_sub(1)?)?;
        let source = Line::new(source).filter(|source| source.dash.is_some())?;
        let (_, value) = split_key(source.body)?;
        (!value.starts_with(['{', '['])).then(|| split_comment(source.body).0.into())
    }

    fn check_tag(&mut self, tag: Option<&Tag>, line: u32) {
        if let Some(tag) = tag.filter(|tag| !tag.is_yaml_core_schema()) {
            let message = format!("YAML takes {} for a tag and leaves it out", quoted(&format!("!{}", tag.suffix)));
            self.report.warn(line, message, "put the value in single quotes");
        }
    }

    fn innermost(&self) -> Option<&Children> {
        self.open.last().map(|open| &open.children)
    }
}

const MERGE_KEY: &str = "<<";

/// Gives each repeated key its last value, in its first place.
fn drop_repeats(entries: Vec<Entry>, report: &mut Report) -> Vec<Entry> {
    let mut places: BTreeMap<Arc<str>, usize> = BTreeMap::new();
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    for entry in entries {
        let place = *places.entry(entry.key.clone()).or_insert(kept.len());
        match kept.get_mut(place) {
            Some(earlier) if &*entry.key != MERGE_KEY => {
                let (key, first, last) = (quoted(&entry.key), earlier.line, entry.line);
                let message = format!("{key} is set on line {first} and again on line {last}, which wins");
                report.warn(last, message, "remove one of them");
                *earlier = entry;
            }
            _ => kept.push(entry),
        }
    }
    kept
}

/// Replaces each `<<` by the entries it names. A map's own keys win, then the earlier source.
fn merge(entries: Vec<Entry>) -> Result<Vec<Entry>, Refusal> {
    if entries.iter().all(|entry| &*entry.key != MERGE_KEY) {
        return Ok(entries);
    }
    let (merges, mut entries): (Vec<Entry>, Vec<Entry>) = entries.into_iter().partition(|e| &*e.key == MERGE_KEY);
    let mut keys: BTreeSet<Arc<str>> = entries.iter().map(|entry| entry.key.clone()).collect();
    for merge in &merges {
        let sources = match &merge.value {
            Value::List(items) => items.iter().map(|item| &item.value).collect(),
            source => vec![source],
        };
        for source in sources {
            let Value::Map(source) = source else {
                return Err(Refusal::at(merge.line, "`<<` can merge only sections", "write `<<: *anchor`"));
            };
            entries.extend(source.iter().filter(|entry| keys.insert(entry.key.clone())).cloned());
        }
    }
    Ok(entries)
}
