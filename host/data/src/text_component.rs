//! The game's text components, and how they become markup.

use mortar_nbt::{Map, Tag, Value};
use mortar_text::{Click, Colour, Format, Span, Style};
use serde_json::Value as Json;

/// Before snapshot 25w02a of 1.21.5, files held text components as strings of JSON.
pub(crate) const NBT_TEXT_DATA_VERSION: i32 = 4298;

/// Turns a text component of a file, such as a sign's line, into markup. What is not a text component is empty.
pub fn markup_from_nbt(tag: Tag<'_>, data_version: i32) -> String {
    let component = match tag {
        Tag::Compound(compound) => compound.to_map().ok().map(Value::Compound),
        Tag::List(list) => list.to_values().ok().map(Value::List),
        _ if data_version < NBT_TEXT_DATA_VERSION => tag.text().map(|json| from_json(&json)),
        _ => tag.text().map(|text| Value::String(text.into_owned())),
    };
    component.as_ref().map(markup_of).unwrap_or_default()
}

/// Turns a text component into markup, which has colours and formats but no clicks, fonts or translations.
pub fn markup_of(component: &Value) -> String {
    MarkupWriter::new(false).finish(component)
}

/// Turns a text component into markup for chat, with its clicks and hovers.
pub fn rich_markup_of(component: &Value) -> String {
    MarkupWriter::new(true).finish(component)
}

/// Reads a text component as a command spells it, in SNBT or in JSON.
pub fn parse_text_component(text: &str) -> crate::Result<Value> {
    let component = match serde_json::from_str(text) {
        Ok(json) => component_from_json(json),
        Err(_) => Value::parse(text)?,
    };
    check(&component).map_err(crate::Error::Invalid)?;
    Ok(component)
}

/// Turns markup into a text component. `look` has the entries, such as a colour, that hold unless the markup differs.
pub fn component_of<'a>(markup: &str, look: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let spans = mortar_text::spans(markup);
    let (own_text, children) = match spans.split_first() {
        Some((first, rest)) if first.style == Style::default() => (first.text.as_str(), rest),
        _ => ("", spans.as_slice()),
    };
    let child = |Span { text, style }: &Span| {
        let colour = style.colour.map(|colour| ("color", Value::String(colour.to_string())));
        let formats = style.formats().map(|format| (format.name(), true.into()));
        Value::compound([("text", text.as_str().into())].into_iter().chain(colour).chain(formats))
    };
    // The game refuses an empty list of children.
    let extra = (!children.is_empty()).then(|| ("extra", Value::List(children.iter().map(child).collect())));
    Value::compound(look.into_iter().chain([("text", own_text.into())]).chain(extra))
}

/// Reads a colour as a text component spells it: `dark_red`, or `#ff8800`.
pub fn text_colour(name: &str) -> Option<Colour> {
    let Some(digits) = name.strip_prefix('#') else {
        return (0..16).map(Colour::Named).find(|colour| colour.to_string() == name);
    };
    let is_hex = digits.len() <= 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some(Colour::Rgb(red, green, blue))
}

/// Reads a text component from JSON, as leniently as older games did. Text that is not JSON stands for itself.
pub(crate) fn from_json(json: &str) -> Value {
    match serde_json::from_str(json) {
        Ok(Json::Number(_)) | Err(_) => json.into(),
        Ok(json) => component_from_json(json),
    }
}

fn component_from_json(json: Json) -> Value {
    match json {
        Json::String(text) => Value::String(text),
        Json::Array(parts) if !parts.is_empty() => Value::List(parts.into_iter().map(component_from_json).collect()),
        Json::Array(_) | Json::Null => "".into(),
        Json::Bool(_) | Json::Number(_) => Value::String(json.to_string()),
        Json::Object(entries) => {
            let entry = |(key, json): (String, Json)| Some((key.clone(), entry_from_json(&key, json)?));
            let mut entries: Map = entries.into_iter().filter_map(entry).collect();
            if !has_content(&entries) {
                entries.insert("text".into(), "".into());
            }
            Value::Compound(entries)
        }
    }
}

fn entry_from_json(key: &str, json: Json) -> Option<Value> {
    match (key, json) {
        ("extra" | "with", Json::Array(parts)) if parts.is_empty() => None,
        ("extra" | "with", parts @ Json::Array(_)) => Some(component_from_json(parts)),
        ("color", json) => json.as_str().filter(|name| text_colour(name).is_some()).map(Value::from),
        ("text", json @ (Json::Bool(_) | Json::Number(_))) => Some(component_from_json(json)),
        (_, Json::String(flag)) if Format::ALL.iter().any(|format| format.name() == key) => {
            Some((flag == "true").into())
        }
        (_, json) => data_from_json(json),
    }
}

fn data_from_json(json: Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => match number.as_i64().and_then(|whole| whole.try_into().ok()) {
            Some(whole) => Value::Int(whole),
            None => Value::Double(number.as_f64()?),
        },
        Json::String(text) => Value::String(text),
        Json::Array(elements) => Value::List(elements.into_iter().filter_map(data_from_json).collect()),
        Json::Object(entries) => {
            Value::Compound(entries.into_iter().filter_map(|(key, json)| Some((key, data_from_json(json)?))).collect())
        }
    })
}

/// Says what keeps a value from being a text component.
pub(crate) fn check(component: &Value) -> Result<(), String> {
    match component {
        Value::String(_) => Ok(()),
        Value::List(parts) if !parts.is_empty() => parts.iter().try_for_each(check),
        Value::Compound(entries) if has_content(entries) => entries.iter().try_for_each(|entry| match entry {
            (key, Value::List(parts)) if key == "extra" => parts.iter().try_for_each(check),
            (key, _) if key == "extra" => Err("extra must be a list".into()),
            (key, value) if key == "text" && value.as_str().is_none() => Err("text must be in quotes".into()),
            (key, value) if key == "color" && value.as_str().and_then(text_colour).is_none() => {
                Err("color must be a name such as dark_red, or \"#rrggbb\"".into())
            }
            _ => Ok(()),
        }),
        _ => Err("expected text, such as \"Hello\" or {text:\"Hello\",color:\"red\"}".into()),
    }
}

fn has_content(entries: &Map) -> bool {
    let keys = ["text", "translate", "keybind", "score", "selector", "nbt", "sprite", "player"];
    keys.into_iter().any(|key| entries.contains_key(key))
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Look<'a> {
    colour: Option<Colour>,
    /// In the order of [`Format::ALL`].
    formats: [bool; 5],
    click: Option<(Click, &'a str)>,
    hover: Option<&'a Value>,
}

impl<'a> Look<'a> {
    /// The keys changed in 1.21.5, and admins paste both.
    fn with_actions_of(self, component: &'a Value) -> Self {
        let event = |keys: [&str; 2]| keys.into_iter().find_map(|key| component.get(key));
        let click = event(["click_event", "clickEvent"]).and_then(|event| {
            let click = Click::named(event.get("action")?.as_str()?)?;
            Some((click, event.get(click.value_key()).or(event.get("value"))?.as_str()?))
        });
        let hover = event(["hover_event", "hoverEvent"])
            .filter(|event| event.get("action").and_then(Value::as_str) == Some("show_text"))
            .and_then(|event| event.get("value").or(event.get("contents")));
        Self { click: click.or(self.click), hover: hover.or(self.hover), ..self }
    }

    fn changed_by(mut self, component: &Value) -> Self {
        self.colour = component.get("color").and_then(Value::as_str).and_then(text_colour).or(self.colour);
        for (is_on, format) in self.formats.iter_mut().zip(Format::ALL) {
            *is_on = component.get(format.name()).and_then(Value::as_integer).map_or(*is_on, |flag| flag != 0);
        }
        self
    }
}

struct MarkupWriter<'a> {
    markup: String,
    /// It is unknown after text that has codes of its own.
    current: Option<Look<'a>>,
    keeps_actions: bool,
}

impl<'a> MarkupWriter<'a> {
    fn new(keeps_actions: bool) -> Self {
        Self { markup: String::new(), current: Some(Look::default()), keeps_actions }
    }

    fn finish(mut self, component: &'a Value) -> String {
        self.write(component, Look::default());
        self.markup
    }

    /// Returns the look that the component's children inherit.
    fn write(&mut self, component: &'a Value, inherited: Look<'a>) -> Look<'a> {
        let (look, children) = match component.as_list().and_then(<[Value]>::split_first) {
            Some((first, others)) => (self.write(first, inherited), others),
            None => {
                let look = inherited.changed_by(component);
                let look = if self.keeps_actions { look.with_actions_of(component) } else { look };
                let entry = |key| component.get(key).and_then(Value::as_str);
                let content = ["text", "fallback", "translate", "keybind"].into_iter().find_map(entry);
                self.push(component.as_str().or(content).unwrap_or_default(), look);
                (look, component.get("extra").and_then(Value::as_list).unwrap_or_default())
            }
        };
        children.iter().for_each(|child| _ = self.write(child, look));
        look
    }

    fn push(&mut self, text: &str, look: Look<'a>) {
        // Each piece repeats its hover, so a short component could make a great deal of markup.
        if text.is_empty() || (self.keeps_actions && self.markup.len() > mortar_text::MAX_RICH_BYTES) {
            return;
        }
        if self.current != Some(look) {
            self.markup += &match look.colour {
                Some(Colour::Named(digit)) => format!("&{digit:x}"),
                Some(rgb) => format!("&{rgb}"),
                None if self.current == Some(Look::default()) => String::new(),
                None => "&r".to_owned(),
            };
            let codes = ['k', 'l', 'm', 'n', 'o'].into_iter().zip(look.formats).filter(|&(_, is_on)| is_on);
            self.markup.extend(codes.flat_map(|(code, _)| ['&', code]));
        }
        let hover = look.hover.map(markup_of);
        self.markup += &mortar_text::with_actions(&mortar_text::escape(text), look.click, hover.as_deref());
        self.current = (!text.contains('§')).then_some(look);
    }
}

#[cfg(test)]
mod tests {
    use mortar_nbt::CompoundWriter;

    use super::*;
    use crate::DATA_VERSION;

    const V1_16: i32 = 2586;

    fn markup(line: Value, data_version: i32) -> String {
        let document = CompoundWriter::default().value("line", &line).into_document();
        markup_from_nbt(mortar_nbt::parse(&document).unwrap().get("line", Some).unwrap(), data_version)
    }

    #[test]
    fn children_inherit_their_parents_look() {
        let nested = r##"{text:"a",color:red,bold:true,extra:["b",{text:"c",bold:false},{text:"d",color:"#FF8800"}]}"##;
        assert_eq!(markup(Value::parse(nested).unwrap(), DATA_VERSION), "&c&lab&cc&#ff8800&ld");
        let listed = r#"["",{text:"R&D",italic:true},"😀"]"#;
        assert_eq!(markup(Value::parse(listed).unwrap(), DATA_VERSION), "&oR&&D&r😀");
    }

    #[test]
    fn older_files_hold_json() {
        for (json, expected) in [
            (r#"{"text":"Exit","color":"dark_green","underlined":"true"}"#, "&2&nExit"),
            (r#"{"extra":[{"text":7,"color":"reset"}]}"#, "7"),
            (r#"{"translate":"a.key","fallback":"Key"}"#, "Key"),
            (r#"["§cred","plain"]"#, "§cred&rplain"),
            ("\"quoted\"", "quoted"),
            ("not JSON {", "not JSON {"),
            ("1.50", "1.50"),
            ("null", ""),
        ] {
            assert_eq!(markup(json.into(), V1_16), expected);
        }
        assert_eq!(markup(r#"{"text":"a"}"#.into(), DATA_VERSION), r#"{"text":"a"}"#);
    }
}
