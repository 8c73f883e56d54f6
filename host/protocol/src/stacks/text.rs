//! Makes a text component fit to send. A client disconnects over any that its codec refuses.

use mortar_data::{identifier, text_colour};
use mortar_nbt::{Map, Value};
use mortar_text::Format;

const MAX_ARGUMENTS: usize = 16;

/// Copies what a client draws on an item, where it is valid, and nothing else.
pub(super) fn drawable(component: &Value) -> Value {
    match component {
        Value::String(_) => component.clone(),
        _ => Value::Compound(entries(component, true)),
    }
}

/// A translation can repeat its arguments, so arguments that had their own would grow exponentially on a client.
fn entries(component: &Value, has_arguments: bool) -> Map {
    let (mut own, children) = match component.as_list().and_then(<[Value]>::split_first) {
        Some((first, others)) => (entries(first, has_arguments), others),
        None => (own_entries(component, has_arguments), list(component, "extra")),
    };
    // A client refuses an empty list of children.
    if !children.is_empty()
        && let Value::List(extra) = own.entry("extra".to_owned()).or_insert(Value::List(Vec::new()))
    {
        extra.extend(children.iter().map(|child| Value::Compound(entries(child, has_arguments))));
    }
    own
}

fn own_entries(component: &Value, has_arguments: bool) -> Map {
    let string = |key| component.get(key).and_then(Value::as_str);
    let content = ["text", "translate", "keybind"].into_iter().find_map(|key| Some((key, string(key)?.to_owned())));
    let bare = || component.as_str().map(str::to_owned).or_else(|| Some(component.as_number()?.to_string()));
    let (kind, content) = content.unwrap_or_else(|| ("text", bare().unwrap_or_default()));

    let mut own = Map::from([(kind.to_owned(), Value::String(content))]);
    let mut put = |key: &str, value: Option<Value>| own.extend(value.map(|value| (key.to_owned(), value)));
    if kind == "translate" {
        let arguments = list(component, "with").iter().take(if has_arguments { MAX_ARGUMENTS } else { 0 });
        let arguments: Vec<_> = arguments.map(|argument| Value::Compound(entries(argument, false))).collect();
        put("with", (!arguments.is_empty()).then_some(Value::List(arguments)));
        put("fallback", string("fallback").map(Value::from));
    }
    put("color", string("color").and_then(text_colour).map(|colour| Value::String(colour.to_string())));
    put("font", string("font").and_then(identifier).map(Value::String));
    put("shadow_color", component.get("shadow_color").filter(|colour| matches!(colour, Value::Int(_))).cloned());
    for name in Format::ALL.map(Format::name) {
        put(name, component.get(name).and_then(Value::as_integer).map(|flag| (flag != 0).into()));
    }
    own
}

fn list<'a>(component: &'a Value, key: &str) -> &'a [Value] {
    component.get(key).and_then(Value::as_list).unwrap_or_default()
}
