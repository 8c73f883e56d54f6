//! Replacing a document's values after it is parsed, when no text can change its structure any more.

use crate::tree::{Entry, Item, Value};

/// A value that [`Document::rewrite`](crate::Document::rewrite) offers for replacement.
#[derive(Clone, Copy, Debug)]
pub struct Scalar<'a> {
    /// The keys that lead to it, from the top of the file.
    pub keys: &'a [&'a str],
    /// The line at which its problems are reported.
    pub line: u32,
    /// The value, without its quotes.
    pub text: &'a str,
}

/// A copy of `value` with each text replaced, or `None` if it is a text that is to be left out. The limits on a
/// document bound the depth and the size.
pub(crate) fn rewritten(
    value: &Value,
    keys: &[&str],
    line: u32,
    replace: &mut impl FnMut(Scalar<'_>) -> Option<String>,
) -> Option<Value> {
    Some(match value {
        Value::Null => Value::Null,
        Value::Text(text) => Value::Text(replace(Scalar { keys, line, text })?.into()),
        Value::List(items) => {
            let items = items.iter().filter_map(|item| {
                Some(Item { value: rewritten(&item.value, keys, item.line, replace)?, ..item.clone() })
            });
            Value::List(items.collect())
        }
        Value::Map(entries) => {
            let entries = entries.iter().filter_map(|entry| {
                let keys = [keys, &[&*entry.key]].concat();
                Some(Entry { value: rewritten(&entry.value, &keys, entry.line, replace)?, ..entry.clone() })
            });
            Value::Map(entries.collect())
        }
    })
}
