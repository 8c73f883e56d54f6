//! Changes top-level keys of a file and leaves the rest as its admin wrote it.

use std::collections::BTreeMap;

use crate::document::Document;
use crate::encoding::Encoding;
use crate::line::{BLANKS, Line, split_comment, split_key};
use crate::node::Node;
use crate::problem::{Problem, Severity, quoted};
use crate::spelling::{spell, spell_text};

/// A value for [`set_keys`] to write.
#[derive(Clone, Debug, PartialEq)]
pub enum NewValue {
    /// `true` or `false`.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A number, which must be finite.
    Number(f64),
    /// Text, which is quoted when YAML needs it.
    String(String),
    /// A list of strings, one a line.
    List(Vec<String>),
}

/// Rewrites or appends top-level keys and keeps every other byte: comments, order, line endings and encoding.
///
/// The result is parsed before it is returned. If the file does not parse, or its layout does not allow the change,
/// the answer is a problem whose `file` is empty, for the caller to fill in.
///
/// ```
/// use mortar_config::{NewValue, set_keys};
///
/// let changes = [("best", NewValue::Integer(12)), ("by", NewValue::String("Alex".into()))];
/// assert_eq!(set_keys(b"best: 0 # waves\r\n", &changes)?, b"best: 12 # waves\r\nby: Alex\r\n");
/// # Ok::<(), mortar_config::Problem>(())
/// ```
pub fn set_keys(bytes: &[u8], changes: &[(&str, NewValue)]) -> Result<Vec<u8>, Problem> {
    let before = Document::parse("", bytes);
    let old_keys = before.root().entries();
    if let Some(error) = before.problems().into_iter().find(|problem| problem.severity == Severity::Error) {
        return Err(error);
    }
    let (encoding, text) = Encoding::read(bytes);
    if encoding.write(&text) != bytes {
        return Err(refusal("the file's encoding is damaged".to_owned(), "save it as UTF-8"));
    }
    let mut file = File::new(&text, encoding);
    for (key, value) in changes {
        if matches!(value, NewValue::Number(number) if !number.is_finite()) {
            return Err(refusal(format!("the new value of {} is not finite", quoted(key)), "give it a finite one"));
        }
        file.set(key, value);
    }
    let edited = encoding.write(&file.text());

    let after = Document::parse("", &edited);
    let new_keys = after.root().entries();
    let is_new = |key: &str| old_keys.iter().all(|&(old, _)| old != key);
    let last_changes: BTreeMap<&str, &NewValue> = changes.iter().map(|(k, v)| (*k, v)).collect();
    let expected_keys = old_keys.len() + last_changes.keys().filter(|key| is_new(key)).count();
    let all_read_back =
        last_changes.iter().all(|(key, value)| after.root().get(key).is_some_and(|node| reads_as(node, value)));
    if all_read_back && new_keys.len() == expected_keys && !after.has_errors() {
        Ok(edited)
    } else {
        let message = "the file's layout or size does not allow this change".to_owned();
        Err(refusal(message, "write each top-level key on a line of its own, without an anchor"))
    }
}

fn reads_as(node: Node, value: &NewValue) -> bool {
    match value {
        NewValue::Boolean(value) => node.boolean() == Some(*value),
        NewValue::Integer(value) => node.integer() == Some(*value),
        NewValue::Number(value) => node.number() == Some(*value),
        NewValue::String(value) => node.string() == Some(value),
        NewValue::List(items) => node.items().into_iter().map(Node::string).eq(items.iter().map(|item| Some(&**item))),
    }
}

fn refusal(message: String, suggestion: &str) -> Problem {
    let suggestion = Some(suggestion.to_owned());
    Problem { severity: Severity::Error, file: String::new(), line: None, message, suggestion }
}

struct File<'a> {
    /// Each line and its ending, which is empty only for the last.
    lines: Vec<(String, &'a str)>,
    newline: &'a str,
    /// The indent of top-level keys.
    indent: usize,
    encoding: Encoding<'a>,
}

impl<'a> File<'a> {
    fn new(mut text: &'a str, encoding: Encoding<'a>) -> Self {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
            let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("");
            lines.push((line.to_owned(), ending));
            text = rest.strip_prefix(ending).unwrap_or_default();
        }
        let newline = lines.iter().map(|&(_, ending)| ending).find(|ending| !ending.is_empty()).unwrap_or("\n");
        let first_key = lines.iter().filter_map(|(text, _)| Line::new(text)).find(|l| split_key(l.body).is_some());
        let indent = first_key.map_or(0, |line| line.indent);
        Self { lines, newline, indent, encoding }
    }

    fn set(&mut self, key: &str, value: &NewValue) {
        // Of a repeated key, the last is the one that counts.
        let at = self.lines.iter().rposition(|(text, _)| self.top_level_key(text) == Some(key));
        let at = at.unwrap_or_else(|| self.append_key(key));
        let mut below = self.lines.split_off(at + 1);
        let Some((key_line, key_ending)) = self.lines.pop() else { return };

        let in_value =
            |line: Line| line.indent > self.indent || line.dash.is_some() || line.body.starts_with([']', '}']);
        let content = below.iter().enumerate().filter_map(|(at, (text, _))| Some((at, Line::new(text)?)));
        let value_lines: Vec<(usize, Line)> = content.take_while(|&(_, line)| in_value(line)).collect();
        let item_indent = value_lines.first().and_then(|(_, line)| line.dash).unwrap_or(self.indent);
        let value_end = value_lines.last().map_or(0, |(at, _)| at + 1);
        let old_value: Vec<(String, &str)> = below.drain(..value_end).collect();
        let last_ending = old_value.last().map_or(key_ending, |&(_, ending)| ending);

        let ending = if key_ending.is_empty() { self.newline } else { key_ending };
        self.lines.push((with_value(&key_line, &self.spell_inline(value)), ending));
        self.lines.extend(old_value.into_iter().filter(|(text, _)| Line::new(text).is_none()));
        if let NewValue::List(items) = value {
            let indent = " ".repeat(item_indent);
            let items =
                items.iter().map(|item| (format!("{indent}- {}", spell_text(item, self.encoding)), self.newline));
            self.lines.extend(items);
        }
        if let Some((_, ending)) = self.lines.last_mut() {
            *ending = last_ending;
        }
        self.lines.append(&mut below);
    }

    fn text(&self) -> String {
        self.lines.iter().flat_map(|(text, ending)| [text.as_str(), ending]).collect()
    }

    fn top_level_key<'t>(&self, text: &'t str) -> Option<&'t str> {
        let line = Line::new(text).filter(|line| line.indent == self.indent && line.dash.is_none())?;
        split_key(line.body).map(|(key, _)| key.trim_matches(['\'', '"']))
    }

    /// Adds `key:` at the end, and returns its index.
    fn append_key(&mut self, key: &str) -> usize {
        if let Some((_, ending @ "")) = self.lines.last_mut() {
            *ending = self.newline;
        }
        self.lines.push((format!("{}{}:", " ".repeat(self.indent), spell_text(key, self.encoding)), self.newline));
        self.lines.len() - 1
    }

    /// The part of a value that stands on its key's line.
    fn spell_inline(&self, value: &NewValue) -> String {
        match value {
            NewValue::Boolean(value) => spell(value),
            NewValue::Integer(value) => spell(value),
            NewValue::Number(value) => spell(value),
            NewValue::String(text) => spell_text(text, self.encoding),
            NewValue::List(items) if items.is_empty() => spell(items),
            NewValue::List(_) => String::new(),
        }
    }
}

/// A key's line with another value, and with its spacing and comment as they were.
fn with_value(key_line: &str, value: &str) -> String {
    let old = split_key(key_line.trim_start_matches(BLANKS)).map_or("", |(_, old)| old);
    let head = key_line.strip_suffix(old).unwrap_or(key_line);
    let key = head.trim_end_matches(BLANKS);
    match split_comment(old) {
        ("", _) => {
            let gap = if value.is_empty() { "" } else { " " };
            format!("{key}{gap}{value}{}", key_line.strip_prefix(key).unwrap_or_default())
        }
        (_, comment) if value.is_empty() => format!("{key}{comment}"),
        (_, comment) => format!("{head}{value}{comment}"),
    }
}
