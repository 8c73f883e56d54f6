//! One setting: its name, and the values that it takes.

use std::ops::RangeInclusive;

use mortar_config::nearest;

use super::{KEYS, Settings, unused::unused_keys};

/// Early versions of the mod named the variants in French.
const OLD_NAMES: [(&str, &str); 6] = [
    ("sprinteur", "sprinter"),
    ("bondisseur", "leaper"),
    ("bombeur", "bomber"),
    ("hurleur", "screamer"),
    ("soigneur", "healer"),
    ("necromancien", "necromancer"),
];

pub struct Key {
    pub field: &'static str,
    pub kind: ValueKind,
    pub range: RangeInclusive<f64>,
    pub get: fn(&Settings) -> f64,
    pub set: fn(&mut Settings, f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    Switch,
    Whole,
    Real,
}

impl Key {
    /// The key that an admin means, whatever the letter case.
    pub fn find(name: &str) -> Option<&'static Self> {
        let name = plain(name);
        KEYS.iter().find(|key| key.field.bytes().filter(|&letter| letter != b'_').eq(name.bytes()))
    }

    pub fn is_unused(name: &str) -> bool {
        let name = plain(name);
        unused_keys().any(|unused| unused.eq_ignore_ascii_case(&name))
    }

    pub fn suggestion(name: &str) -> Option<String> {
        let names: Vec<String> = KEYS.iter().map(Self::name).collect();
        let known = names.iter().map(String::as_str).chain(unused_keys().map(|name| -> &str { name }));
        nearest(name, known).map(|near| format!("did you mean `{near}`?"))
    }

    /// Returns the key as it is written in the file.
    pub fn name(&self) -> String {
        let mut words = self.field.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
    }

    /// A value as JSON.
    pub fn spell(&self, value: f64) -> String {
        match self.kind {
            ValueKind::Switch => (value != 0.0).to_string(),
            ValueKind::Whole => value.to_string(),
            ValueKind::Real => format!("{value:?}"),
        }
    }

    /// What it takes, in words.
    pub fn takes(&self) -> String {
        let (min, max) = (self.range.start(), self.range.end());
        match self.kind {
            ValueKind::Switch => "true or false".to_owned(),
            ValueKind::Whole => format!("a whole number from {min} to {max}"),
            ValueKind::Real => format!("a number from {min} to {max}"),
        }
    }

    /// Reads a value that was typed in a command.
    pub fn parse(&self, text: &str) -> Option<f64> {
        match (self.kind, text.to_ascii_lowercase().as_str()) {
            (ValueKind::Switch, "true" | "on" | "yes") => Some(1.0),
            (ValueKind::Switch, "false" | "off" | "no") => Some(0.0),
            (ValueKind::Switch, _) => None,
            (kind, number) => number
                .parse()
                .ok()
                .filter(|value: &f64| self.range.contains(value) && (kind == ValueKind::Real || value.fract() == 0.0)),
        }
    }
}

fn plain(name: &str) -> String {
    let name = name.trim().to_ascii_lowercase();
    match OLD_NAMES.iter().find(|(old, _)| name.strip_prefix("special").is_some_and(|rest| rest.starts_with(old))) {
        Some((old, new)) => name.replace(old, new),
        None => name,
    }
}

/// A type that a setting can have. All are kept as numbers.
pub trait Setting {
    const KIND: ValueKind;
    fn from_number(number: f64) -> Self;
    fn to_number(self) -> f64;
}

impl Setting for bool {
    const KIND: ValueKind = ValueKind::Switch;

    fn from_number(number: f64) -> Self {
        number != 0.0
    }

    fn to_number(self) -> f64 {
        u8::from(self).into()
    }
}

impl Setting for u32 {
    const KIND: ValueKind = ValueKind::Whole;

    fn from_number(number: f64) -> Self {
        number as Self
    }

    fn to_number(self) -> f64 {
        self.into()
    }
}

impl Setting for f64 {
    const KIND: ValueKind = ValueKind::Real;

    fn from_number(number: f64) -> Self {
        number
    }

    fn to_number(self) -> f64 {
        self
    }
}
