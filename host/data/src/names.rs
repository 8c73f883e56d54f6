//! Finding an id by its name, and saying what was probably meant when there is none.

use std::fmt;

use serde::{Deserializer, de};

pub(super) const NAMESPACE: &str = "minecraft:";
/// Longer words are cut short in messages and get no suggestion, so a huge one costs little.
const MAX_WORD_CHARS: usize = 80;

/// A name that the game does not have. Its message suggests the nearest name, or lists the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub(super) String);

impl UnknownName {
    pub(super) fn listing<'a>(what: &str, word: &str, valid: impl Iterator<Item = &'a str>) -> Self {
        let valid: Vec<&str> = valid.collect();
        let hint = if valid.is_empty() { "it has none".into() } else { format!("expected {}", valid.join(", ")) };
        Self(format!("unknown {what} {}; {hint}", quoted(word)))
    }
}

/// The names of one registry.
pub(super) struct NameTable {
    /// What an entry is called in messages.
    pub what: &'static str,
    pub names: &'static [&'static str],
    /// Ids in the order of their names.
    pub by_name: &'static [u16],
}

impl NameTable {
    pub fn parse(&self, text: &str) -> Result<u16, UnknownName> {
        self.find(text).ok_or_else(|| {
            let suggestion = nearest(without_namespace(text), self.names.iter().copied());
            let hint = suggestion.map(|name| format!("; did you mean {name}?")).unwrap_or_default();
            UnknownName(format!("unknown {} {}{hint}", self.what, quoted(text)))
        })
    }

    pub fn find(&self, text: &str) -> Option<u16> {
        let wanted = without_namespace(text).bytes().map(|byte| byte.to_ascii_lowercase());
        let found = self.by_name.binary_search_by(|&id| self.names[usize::from(id)].bytes().cmp(wanted.clone()));
        found.ok().map(|place| self.by_name[place])
    }
}

/// The candidate that `word` is most likely a slip for, ignoring letter case. The first wins a tie.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().take(MAX_WORD_CHARS + 1).count();
    if !(1..=MAX_WORD_CHARS).contains(&length) {
        return None;
    }
    let word = word.to_lowercase();
    let allowed_edits = length.div_ceil(3);
    let edits_to = |candidate: &'a str| {
        if candidate.chars().count().abs_diff(length) > allowed_edits {
            return None;
        }
        let edits = strsim::osa_distance(&word, &candidate.to_lowercase());
        (edits <= allowed_edits && edits < length).then_some((edits, candidate))
    };
    candidates.into_iter().filter_map(edits_to).min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

pub(super) fn deserialize_name<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: fn(&str) -> Result<T, UnknownName>,
) -> Result<T, D::Error> {
    struct NameVisitor<T>(fn(&str) -> Result<T, UnknownName>);

    impl<T> de::Visitor<'_> for NameVisitor<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    deserializer.deserialize_str(NameVisitor(parse))
}

pub(super) fn quoted(word: &str) -> String {
    match word.char_indices().nth(MAX_WORD_CHARS) {
        Some((end, _)) => format!("{:?}...", &word[..end]),
        None => format!("{word:?}"),
    }
}

pub(super) fn without_namespace(text: &str) -> &str {
    let text = text.trim();
    match text.split_at_checked(NAMESPACE.len()) {
        Some((namespace, name)) if namespace.eq_ignore_ascii_case(NAMESPACE) => name,
        _ => text,
    }
}
