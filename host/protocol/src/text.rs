//! Turns Mortar's markup into text components.

use mortar_nbt::CompoundWriter;
use mortar_text::{Run, Span, Style};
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
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Place {
    Anywhere,
    /// Only chat has clicks and hovers.
    Chat,
    ItemName,
    ItemLore,
}

/// The form that packets take, as network NBT.
pub(crate) fn nbt(markup: &str, place: Place) -> Vec<u8> {
    let runs = mortar_text::runs(cut(markup, MAX_MARKUP_BYTES));
    if place == Place::Chat && runs.iter().any(|run| run.click.is_some() || run.hover.is_some()) {
        return CompoundWriter::default().string("text", "").list("extra", runs.iter().map(run_nbt)).into_network();
    }
    let (spans, is_item) = (Vec::from_iter(runs.into_iter().flat_map(|run| run.spans)), place >= Place::ItemName);
    let (own_text, children) = match spans.split_first() {
        Some((first, rest)) if first.style == Style::default() => (first.text.as_str(), rest),
        _ => ("", spans.as_slice()),
    };
    if children.is_empty() && !is_item {
        let mut bytes = vec![mortar_nbt::kind::STRING];
        mortar_nbt::write_string(&mut bytes, own_text);
        return bytes;
    }
    let mut component = CompoundWriter::default().string("text", own_text);
    if is_item {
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

fn run_nbt(run: &Run<'_>) -> CompoundWriter {
    let mut component = parent_of(&run.spans);
    if let Some((click, value)) = run.click {
        let event = CompoundWriter::default().string("action", click.name()).string(click.value_key(), value);
        component = component.compound("click_event", event);
    }
    if let Some(hover) = run.hover {
        let event = CompoundWriter::default().string("action", "show_text").compound("value", parent_of(&spans(hover)));
        component = component.compound("hover_event", event);
    }
    component
}

fn parent_of(spans: &[Span]) -> CompoundWriter {
    let component = CompoundWriter::default().string("text", "");
    if spans.is_empty() { component } else { component.list("extra", spans.iter().map(span_nbt)) }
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
