//! Turns Mortar's markup into text components.

use mortar_nbt::CompoundWriter;
use mortar_text::{Span, Style};
pub use mortar_text::{escape, plain};
use serde_json::{Value, json};

/// Longer markup is cut short, which keeps a component within what a client accepts.
pub const MAX_MARKUP_BYTES: usize = 16 * 1024;

/// The form that the server list and a refused login take.
pub(crate) fn json(markup: &str) -> Value {
    let component = |span: &Span| {
        let styles = span.style.formats().map(|format| (format.name(), Value::Bool(true)));
        let colour = span.style.colour.map(|colour| ("color", colour.to_string().into()));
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
    let component = span.style.colour.iter().fold(component, |it, colour| it.string("color", &colour.to_string()));
    span.style.formats().fold(component, |it, format| it.flag(format.name(), true))
}

fn spans(markup: &str) -> Vec<Span> {
    mortar_text::spans(cut(markup, MAX_MARKUP_BYTES))
}

/// The longest start of `text` within `max_bytes`.
pub(crate) fn cut(text: &str, max_bytes: usize) -> &str {
    text.get(..text.floor_char_boundary(max_bytes)).unwrap_or_default()
}
