//! Turns Mortar's markup into text components.
//!
//! `&0` to `&f` and `&#rrggbb` set the colour and, as in Bukkit, end any style. `&k` to `&o` add a style, `&r` resets,
//! and `&&` is an ampersand. Any other `&` stands for itself. Codes take either letter case.

use std::mem;

use mortar_nbt::CompoundWriter;
use serde_json::{Value, json};

/// Longer markup is cut short, which keeps a component within what a client accepts.
pub const MAX_MARKUP_BYTES: usize = 16 * 1024;

#[rustfmt::skip]
const COLOURS: [&str; 16] = [
    "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray", "dark_gray", "blue",
    "green", "aqua", "red", "light_purple", "yellow", "white",
];
/// In the order of their codes, from `&k`.
const STYLES: [&str; 5] = ["obfuscated", "bold", "strikethrough", "underlined", "italic"];

/// Markup that shows `text` as it is: for chat, names and whatever else a player typed.
pub fn escape(text: &str) -> String {
    text.replace('&', "&&")
}

/// The text without its codes.
pub fn plain(markup: &str) -> String {
    spans(markup).into_iter().map(|span| span.text).collect()
}

/// The form that the server list and a refused login take.
pub(crate) fn json(markup: &str) -> Value {
    let component = |span: &Span| {
        let styles = span.style.names().map(|name| (name, Value::Bool(true)));
        let colour = span.style.colour.map(|colour| ("color", colour.into()));
        [("text", span.text.as_str().into())].into_iter().chain(colour).chain(styles).collect::<Value>()
    };
    match spans(markup).as_slice() {
        [] => json!({ "text": "" }),
        [only] => component(only),
        spans => json!({ "text": "", "extra": spans.iter().map(component).collect::<Value>() }),
    }
}

/// A client shows an item's name in italics, and its lore in purple italics, unless told otherwise.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Anywhere,
    ItemName,
    ItemLore,
}

/// The form that packets take, as network NBT.
pub(crate) fn nbt(markup: &str, place: Place) -> Vec<u8> {
    let spans = spans(markup);
    let (own_text, children) = match spans.split_first() {
        Some((first, rest)) if first.style == Style::default() => (first.text.as_str(), rest),
        _ => ("", spans.as_slice()),
    };
    if children.is_empty() && place == Place::Anywhere {
        let mut bytes = vec![mortar_nbt::kind::STRING];
        mortar_nbt::write_string(&mut bytes, own_text);
        return bytes;
    }
    let mut component = CompoundWriter::default().string("text", own_text);
    if place != Place::Anywhere {
        component = component.flag("italic", false);
    }
    if place == Place::ItemLore {
        component = component.string("color", "gray");
    }
    // A client refuses an empty list of children.
    if !children.is_empty() {
        component = component.list("extra", children.iter().map(span_nbt));
    }
    component.into_network()
}

fn span_nbt(span: &Span) -> CompoundWriter {
    let component = CompoundWriter::default().string("text", &span.text);
    let component = span.style.colour.iter().fold(component, |it, colour| it.string("color", colour));
    span.style.names().fold(component, |it, name| it.flag(name, true))
}

struct Span<'a> {
    text: String,
    style: Style<'a>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Style<'a> {
    colour: Option<&'a str>,
    /// A bit for each of [`STYLES`].
    bits: u8,
}

impl<'a> Style<'a> {
    /// The style after the code that `code` starts with, and the code's length.
    fn after(self, code: &'a str) -> Option<(Self, usize)> {
        let coloured = |colour| Self { colour: Some(colour), bits: 0 };
        match code.bytes().next()?.to_ascii_lowercase() {
            b'#' => {
                let colour = code.get(..7).filter(|colour| colour.bytes().skip(1).all(|b| b.is_ascii_hexdigit()))?;
                Some((coloured(colour), colour.len()))
            }
            b'r' => Some((Self::default(), 1)),
            letter @ b'k'..=b'o' => Some((Self { bits: self.bits | 1 << (letter - b'k'), ..self }, 1)),
            digit => Some((coloured(COLOURS.get(char::from(digit).to_digit(16)? as usize)?), 1)),
        }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        STYLES.into_iter().zip(0..).filter(move |(_, bit)| self.bits >> bit & 1 == 1).map(|(name, _)| name)
    }
}

fn spans(markup: &str) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    let mut current = Span { text: String::new(), style: Style::default() };
    let mut rest = cut(markup, MAX_MARKUP_BYTES);
    while let Some((before, code)) = rest.split_once('&') {
        current.text.push_str(before);
        if let Some((style, length)) = current.style.after(code) {
            spans.push(mem::replace(&mut current, Span { text: String::new(), style }));
            rest = code.get(length..).unwrap_or_default();
        } else {
            current.text.push('&');
            rest = code.strip_prefix('&').unwrap_or(code);
        }
    }
    current.text.push_str(rest);
    spans.push(current);
    spans.retain(|span| !span.text.is_empty());
    spans
}

/// The longest start of `text` within `max_bytes`.
pub(crate) fn cut(text: &str, max_bytes: usize) -> &str {
    text.get(..text.floor_char_boundary(max_bytes)).unwrap_or_default()
}
