//! Changes one value in the file, and leaves the rest as its admin wrote it.

use std::ops::Range;

use mortar_config::decode;

use super::{FILE, Key, Settings, skim};

/// The file with `key` set to `value`, in UTF-8. The result is read back before it is returned.
pub fn with_value(bytes: &[u8], key: &Key, value: f64) -> Result<Vec<u8>, String> {
    let before = skim(bytes);
    let Some(changes) = before.changes else {
        let cause = before.problems.first().map(ToString::to_string).unwrap_or_default();
        return Err(format!("the file does not parse, so it is left as it is. {cause}"));
    };
    let mut wanted = Settings::with(&changes);
    (key.set)(&mut wanted, value);

    let text = edit(decode(bytes).to_string(), key, &key.spell(value));
    // Decoding has made every line end in a line feed.
    let edited = if bytes.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }.into_bytes();
    match skim(&edited).changes {
        Some(changes) if Settings::with(&changes) == wanted => Ok(edited),
        _ => Err(format!("{FILE} is not laid out as plain JSON; change it by hand, then type `siege reload`")),
    }
}

fn edit(mut text: String, key: &Key, value: &str) -> String {
    let places = places_of(&text, key);
    if !places.is_empty() {
        places.into_iter().rev().for_each(|place| text.replace_range(place, value));
        return text;
    }
    if text.trim().is_empty() {
        text = "{\n}\n".to_owned();
    }
    let Some((before, after)) = text.split_once('{') else { return text };
    let comma = if after.trim_start().starts_with('}') { "" } else { "," };
    format!("{before}{{\n  \"{}\": {value}{comma}{after}", key.name())
}

/// Where the value stands, each time that the key is given.
fn places_of(text: &str, key: &Key) -> Vec<Range<usize>> {
    let value_after = |(colon, _): (usize, &str)| {
        let (_, name) = text[..colon].trim_end().strip_suffix('"')?.rsplit_once('"')?;
        Key::find(name).filter(|found| found.field == key.field)?;
        let rest = text[colon + 1..].trim_start();
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"')? + 2,
            None => rest.find(|letter: char| matches!(letter, ',' | '}' | ':') || letter.is_whitespace())?,
        };
        let start = text.len() - rest.len();
        (!rest[..length].contains(':')).then_some(start..start + length)
    };
    text.match_indices(':').filter_map(value_after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> Result<String, String> {
        with_value(text.as_bytes(), Key::find("navSpeed").unwrap(), 2.5).map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn only_the_value_changes() {
        let file = "{\r\n  \"mine\": [1],\r\n  \"Pathing\": {\"navSpeed\" : 1}, \"navSpeed\": \"x\"\r\n}";
        assert_eq!(set(file).unwrap(), file.replace(": 1}", ": 2.5}").replace("\"x\"", "2.5"));
    }

    #[test]
    fn a_missing_key_goes_first() {
        assert_eq!(set("{\n  \"leapChance\": 1\n}").unwrap(), "{\n  \"navSpeed\": 2.5,\n  \"leapChance\": 1\n}");
        assert_eq!(set("").unwrap(), "{\n  \"navSpeed\": 2.5\n}\n");
    }

    #[test]
    fn a_file_that_cannot_be_changed_safely_is_refused() {
        assert!(set("{\"navSpeed\": 1").unwrap_err().contains("does not parse"));
        assert!(set("navSpeed: 1\n").unwrap_err().contains("by hand"));
    }
}
