//! Readers for the two kinds of data file. They make no host calls.

pub mod config_file;
pub mod level_file;

/// Text from a file or a command, fit for a message: in backticks, short, and without control characters.
pub fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(40).is_some() {
        shown += "...";
    }
    format!("`{shown}`")
}
