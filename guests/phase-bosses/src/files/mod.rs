//! Readers for the data folder's files. They report through the [`Document`](mortar_config::Document) that they are
//! given, and make no host calls.

pub mod boss_file;
pub mod content;
pub mod disguise;
pub mod item_file;
pub mod loot;
pub mod places;
pub mod power_file;
pub mod power_list;
pub mod routines;
pub mod scripts;
pub mod settings;

use std::cmp::Reverse;

use mortar_config::Node;
pub use mortar_sdk::config::quoted;
/// Unlike the other plugins, EliteMobs tells `Boss.yml` from `boss.yml`.
pub use mortar_sdk::content::stem as id_of;
use serde::{Deserialize, Serialize};

/// Each entry of a list costs fuel whenever the list is used, in the middle of a tick.
const MOST_ENTRIES: usize = 256;
const MAX_TEXT_BYTES: usize = 2_000;

/// Another file, and the line that names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub id: String,
    pub line: u32,
}

impl Reference {
    fn new(name: &str, node: Node) -> Self {
        Self { id: id_of(name).to_owned(), line: node.line() }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim()
}

pub fn is_enabled(root: Node) -> bool {
    flag(root, "isEnabled").unwrap_or(true)
}

fn flag(section: Node, key: &str) -> Option<bool> {
    section.get(key)?.boolean()
}

/// A key's value with its text. EliteMobs writes `''` for a value that is not set.
fn filled<'a>(section: Node<'a>, key: &str) -> Option<(Node<'a>, &'a str)> {
    let node = section.get(key)?;
    Some((node, short_text(node)?.trim())).filter(|(_, text)| !text.is_empty())
}

fn short_text(node: Node<'_>) -> Option<&str> {
    let text = node.string()?;
    if text.len() > MAX_TEXT_BYTES {
        node.error(format!("{} is longer than {MAX_TEXT_BYTES} bytes", quoted(text)), Some("shorten it".into()));
        return None;
    }
    Some(text)
}

/// A list of strings, each with its node.
fn lines<'a>(section: Node<'a>, key: &str) -> Vec<(Node<'a>, &'a str)> {
    at_most(MOST_ENTRIES, section, key)
}

fn at_most<'a>(most: usize, section: Node<'a>, key: &str) -> Vec<(Node<'a>, &'a str)> {
    let nodes = capped(most, key, section.get(key).map(Node::lines).unwrap_or_default());
    nodes.into_iter().filter_map(|node| Some((node, short_text(node)?))).collect()
}

fn capped<'a>(most: usize, key: &str, mut nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
    if let Some(extra) = nodes.get(most) {
        extra.error(format!("`{key}` has more than {most} entries"), Some("shorten it".into()));
    }
    nodes.truncate(most);
    nodes
}

/// The items of a list that mixes strings and sections. `- item.yml: 0.5` is a string with a stray space.
fn mixed_items<'a>(section: Node<'a>, key: &str) -> Vec<Node<'a>> {
    let Some(list) = section.get(key) else { return Vec::new() };
    let is_section = |item: Node| {
        let is_word = |key: &str| key.bytes().all(|letter| letter.is_ascii_alphabetic());
        item.is_map() && item.entries().iter().all(|(key, _)| is_word(key))
    };
    let items = list.items().into_iter().zip(list.lines());
    capped(MOST_ENTRIES, key, items.map(|(item, line)| if is_section(item) { item } else { line }).collect())
}

/// The keys of a section or of a `key=value:key=value` string, found in any letter case.
struct Options<'a>(Vec<(&'a str, Node<'a>)>);

impl<'a> Options<'a> {
    fn of(node: Node<'a>, known: &[&str]) -> Self {
        let pairs: Vec<_> = match node.is_map() {
            true => node.entries().into_iter().filter(|(_, value)| !value.is_null()).collect(),
            false => node.fields(':').into_iter().filter_map(|field| Some((field.key, field.value?))).collect(),
        };
        if let Some(&(key, value)) =
            pairs.iter().find(|(key, _)| !known.iter().any(|name| name.eq_ignore_ascii_case(key)))
        {
            warn_of_unknown_key(key, value, known);
        }
        Self(pairs)
    }

    fn get(&self, key: &str) -> Option<Node<'a>> {
        self.0.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(Node::boolean).unwrap_or(false)
    }

    fn chance(&self) -> f64 {
        self.get("chance").and_then(|node| node.number_in(0.0..)).unwrap_or(1.0)
    }

    fn amount(&self, most: i64) -> u32 {
        self.get("amount").and_then(|node| node.integer_in(0..=most)).unwrap_or(1) as u32
    }
}

pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, candidates).map(|near| format!("did you mean `{near}`?"))
}

/// Comparing two names in full costs as much as parsing three lines, so only those most alike at their ends are.
fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const FINALISTS: usize = 3;
    let agree = |(first, second): &(u8, u8)| first.eq_ignore_ascii_case(second);
    let likeness = |name: &str| {
        let start = word.bytes().zip(name.bytes()).take_while(agree).count();
        start + word.bytes().rev().zip(name.bytes().rev()).take_while(agree).count()
    };
    let mut ranked: Vec<_> = candidates.into_iter().map(|name| (Reverse(likeness(name)), name)).collect();
    if ranked.len() > FINALISTS {
        ranked.select_nth_unstable(FINALISTS);
    }
    mortar_config::nearest(word, ranked.into_iter().take(FINALISTS).map(|(_, name)| name))
}

fn warn_of_unknown_key(key: &str, value: Node, known: &[&str]) {
    value.warn(format!("unknown key {} is ignored", quoted(key)), did_you_mean(key, known.iter().copied()));
}

/// A number inside a string, which the config reader cannot reach.
fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A probability inside a string. What is not one is an error.
fn chance(node: Node, text: &str) -> Option<f64> {
    let chance = number(text).filter(|&chance| chance >= 0.0);
    if chance.is_none() {
        node.error(format!("{} is not a chance", quoted(text)), Some("write a number from 0 to 1, as `0.25`".into()));
    }
    chance
}

#[cfg(test)]
pub(crate) mod tests;
