//! Readers for the three kinds of data file. They report through the [`Document`](mortar_config::Document) that they
//! are given, and make no host calls.

pub mod level_file;
pub mod locations;
pub mod mobs;
pub mod tower_file;
pub mod wave_file;

use mortar_config::Node;
pub use mortar_sdk::{config::quoted, content::id_of};

pub fn is_enabled(root: Node) -> bool {
    root.get("isEnabled").and_then(Node::boolean).unwrap_or(true)
}

/// Text that players will be shown. The host refuses what is far too long, which would be a fault in mid-game.
pub fn shown_text(node: Node, max_chars: usize) -> Option<String> {
    let text = node.string()?;
    if text.chars().nth(max_chars).is_some() {
        node.error(format!("{} is longer than {max_chars} characters", quoted(text)), Some("shorten it".into()));
    }
    Some(text.into())
}

/// Reads `text` as a file named `f.yml`, and returns what `read` made of it and the problems as admins see them.
#[cfg(test)]
fn read_text<T>(text: &str, read: impl FnOnce(Node) -> T) -> (T, Vec<String>) {
    let document = mortar_config::Document::parse("f.yml", text.as_bytes());
    let value = read(document.root());
    (value, document.problems().iter().map(ToString::to_string).collect())
}
