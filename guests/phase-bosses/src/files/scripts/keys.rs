//! Reading the sections of a script. Nothing here records an error, since that would cost the whole file.

use std::cell::RefCell;

use mortar_config::Node;

use crate::files::{MAX_TEXT_BYTES, MOST_ENTRIES, did_you_mean, number, quoted};
use crate::script::{Amount, Offset};

/// Far above any real figure, and far below what would overflow.
const MAX_FIGURE: f64 = 1e12;

/// What is wrong with a value. It costs the action or the script that holds it.
pub struct Mistake<'a> {
    pub node: Node<'a>,
    pub message: String,
    pub fix: Option<String>,
}

pub type Read<'a, T> = Result<T, Mistake<'a>>;

pub fn mistake<'a, T>(node: Node<'a>, message: impl Into<String>, fix: impl Into<Option<String>>) -> Read<'a, T> {
    Err(Mistake { node, message: message.into(), fix: fix.into() })
}

/// A section, whose keys are found in any letter case. It remembers which were asked for.
pub struct Keys<'a> {
    pub node: Node<'a>,
    pairs: Vec<(&'a str, Node<'a>)>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Keys<'a> {
    pub fn of(node: Node<'a>, what: &str) -> Read<'a, Self> {
        if !node.is_map() {
            return mistake(
                node,
                format!("{what} should be a section of keys"),
                "write one `key: value` a line".to_owned(),
            );
        }
        let pairs = node.entries().into_iter().filter(|(_, value)| !value.is_null()).take(MOST_ENTRIES).collect();
        Ok(Self { node, pairs, asked: RefCell::default() })
    }

    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        self.asked.borrow_mut().push(key);
        self.pairs.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    pub fn require(&self, key: &'static str) -> Read<'a, Node<'a>> {
        self.get(key).map_or_else(|| self.missing(key), Ok)
    }

    pub fn missing<T>(&self, key: &str) -> Read<'a, T> {
        let asked = self.asked.borrow();
        let spare = self.pairs.iter().map(|pair| pair.0).filter(|name| *name == key || !asked.contains(name));
        let fix = crate::files::nearest(key, spare)
            .map_or(format!("add `{key}:` with a value"), |near| format!("did you mean it by {}?", quoted(near)));
        mistake(self.node, format!("`{key}` is missing"), fix)
    }

    /// The keys that nothing asked for, each with the nearest that was.
    pub fn unread(&self) -> Vec<(&'a str, Node<'a>, Option<String>)> {
        let asked = self.asked.borrow();
        let unread = self.pairs.iter().filter(|(name, _)| !asked.iter().any(|key| key.eq_ignore_ascii_case(name)));
        unread.map(|&(name, value)| (name, value, did_you_mean(name, asked.iter().copied()))).collect()
    }

    pub fn text(&self, key: &'static str) -> Read<'a, Option<&'a str>> {
        self.get(key).map(text).transpose()
    }

    pub fn flag(&self, key: &'static str, default: bool) -> Read<'a, bool> {
        self.get(key).map_or(Ok(default), flag)
    }

    pub fn number(&self, key: &'static str, default: f64) -> Read<'a, Amount> {
        self.get(key).map_or(Ok(Amount::of(default)), amount)
    }

    pub fn whole(&self, key: &'static str, default: i32) -> Read<'a, Amount> {
        self.get(key).map_or(Ok(Amount::of(default.into())), whole)
    }

    pub fn words(&self, key: &'static str) -> Read<'a, Vec<String>> {
        self.list(key)?.into_iter().map(|node| text(node).map(str::to_owned)).collect()
    }

    pub fn list(&self, key: &'static str) -> Read<'a, Vec<Node<'a>>> {
        self.get(key).map_or(Ok(Vec::new()), list)
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: &[(&str, T)], default: T) -> Read<'a, T> {
        self.get(key).map_or(Ok(default), |node| choice(node, &format!("`{key}`"), choices))
    }
}

/// A lone value or section counts as a list of one.
pub fn list(node: Node<'_>) -> Read<'_, Vec<Node<'_>>> {
    let items = if node.is_list() { node.items() } else { vec![node] };
    match items.get(MOST_ENTRIES) {
        Some(&extra) => mistake(extra, format!("a list has more than {MOST_ENTRIES} entries"), "shorten it".to_owned()),
        None => Ok(items),
    }
}

pub fn text(node: Node<'_>) -> Read<'_, &str> {
    match (!node.is_map() && !node.is_list() && !node.is_null()).then(|| node.string()).flatten() {
        Some(text) if text.len() <= MAX_TEXT_BYTES => Ok(text),
        Some(_) => mistake(node, format!("a text is longer than {MAX_TEXT_BYTES} bytes"), "shorten it".to_owned()),
        None => mistake(node, "one value is needed here", "write it on this line, in single quotes".to_owned()),
    }
}

pub fn flag(node: Node<'_>) -> Read<'_, bool> {
    let words = [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];
    choice(node, "a switch", &words).map_err(|it| Mistake { fix: Some("write `true` or `false`".into()), ..it })
}

pub fn choice<'a, T: Copy>(node: Node<'a>, what: &str, choices: &[(&str, T)]) -> Read<'a, T> {
    let typed = text(node)?.trim();
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(value);
    }
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    let fix = did_you_mean(typed, names.iter().copied()).unwrap_or_else(|| format!("use one of: {}", names.join(", ")));
    mistake(node, format!("{} is not known as {what}", quoted(typed)), fix)
}

pub fn amount(node: Node<'_>) -> Read<'_, Amount> {
    let typed = text(node)?;
    range(typed).map_or_else(
        || {
            mistake(
                node,
                format!("{} is not a number up to {MAX_FIGURE:e}", quoted(typed)),
                "write `1.5`, or a range as `1~2`".to_owned(),
            )
        },
        Ok,
    )
}

pub fn whole(node: Node<'_>) -> Read<'_, Amount> {
    let typed = text(node)?;
    match range(typed).filter(|Amount(least, most)| least.fract() == 0.0 && most.fract() == 0.0) {
        Some(amount) => Ok(amount),
        None => mistake(
            node,
            format!("{} is not a whole number", quoted(typed)),
            "write `20`, or a range as `10~30`".to_owned(),
        ),
    }
}

/// `x,y,z` or a list of the three, where each part may be a range.
pub fn offset(node: Node<'_>) -> Read<'_, Offset> {
    let typed = &list(node)?.into_iter().map(text).collect::<Read<Vec<_>>>()?.join(",");
    let parts: Option<Vec<Amount>> = typed.split(',').map(range).collect();
    match parts.and_then(|parts| parts.try_into().ok()) {
        Some(parts) => Ok(Offset(parts)),
        None => mistake(node, format!("{} is not a vector", quoted(typed)), "write `x,y,z`, as `0,1.5,0`".to_owned()),
    }
}

fn range(text: &str) -> Option<Amount> {
    let figure = |text| number(text).filter(|value| value.abs() <= MAX_FIGURE);
    let (one, other) = text.split_once('~').unwrap_or((text, text));
    let (one, other) = (figure(one)?, figure(other)?);
    Some(Amount(one.min(other), one.max(other)))
}
