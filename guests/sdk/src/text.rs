//! Text for players and for the console.

use std::fmt::Display;

/// Keeps text from a file or a player from being read as colour codes.
///
/// ```
/// assert_eq!(mortar_sdk::text::verbatim("R&d"), "R&&d");
/// ```
pub fn verbatim(text: impl Display) -> String {
    mortar_text::escape(&text.to_string())
}

/// Returns text as it reads, without its colour codes, for JSON and for logs.
///
/// ```
/// assert_eq!(mortar_sdk::text::without_colours("&6R&&d & &#ff8800co"), "R&d & co");
/// ```
pub fn without_colours(text: &str) -> String {
    mortar_text::plain(text)
}

/// Writes a count with the singular or the plural of its noun.
///
/// ```
/// use mortar_sdk::text::counted;
/// assert_eq!([1, 2].map(|lives| counted(lives, "life", "lives")), ["1 life", "2 lives"]);
/// ```
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}
