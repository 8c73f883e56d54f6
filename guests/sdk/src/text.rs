//! Text for players and for the console.

use std::fmt::Display;

use crate::{Result, bindings::mortar::plugin::text as host};

/// Turns MiniMessage's tags into text for players: colours, `gradient`, `rainbow`, `click` and `hover:show_text`. Each
/// value takes the place of the tag of its name and is shown as it is, so pass what players typed that way.
///
/// ```no_run
/// # use mortar_sdk::text::rich;
/// let line = rich("<click:run_command:'/visit <name>'><gold>Visit <name>", &[("name", "Alex")]);
/// ```
#[track_caller]
pub fn rich(tags: &str, values: &[(&str, &str)]) -> Result<String> {
    let values: Vec<_> = values.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Ok(host::rich(tags, &values)?)
}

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
