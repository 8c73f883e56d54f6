//! Text for players and for the console.

use std::fmt::Display;

/// Keeps text from a file or a player from being read as colour codes.
///
/// ```
/// assert_eq!(mortar_sdk::text::verbatim("R&d"), "R&&d");
/// ```
pub fn verbatim(text: impl Display) -> String {
    text.to_string().replace('&', "&&")
}

/// Text as it reads, for JSON and for logs.
///
/// ```
/// assert_eq!(mortar_sdk::text::without_colours("&6R&&d & &#ff8800co"), "R&d & co");
/// ```
pub fn without_colours(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, code)) = rest.split_once(['&', '§']) {
        let is_hex = code.get(1..7).is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let marker = &rest[before.len()..rest.len() - code.len()];
        let (kept, length) = match code.bytes().next().map(|letter| letter.to_ascii_lowercase()) {
            Some(b'#') if is_hex => ("", 7),
            Some(b'0'..=b'9' | b'a'..=b'f' | b'k'..=b'o' | b'r') => ("", 1),
            Some(b'&') if marker == "&" => (marker, 1),
            _ => (marker, 0),
        };
        plain.extend([before, kept]);
        rest = &code[length..];
    }
    plain + rest
}

/// ```
/// use mortar_sdk::text::counted;
/// assert_eq!([1, 2].map(|lives| counted(lives, "life", "lives")), ["1 life", "2 lives"]);
/// ```
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}
