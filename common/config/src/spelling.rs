//! How a new value is written in a file.

use serde::Serialize;

use crate::encoding::Encoding;

/// A value as `serde_yaml` writes it, without the line's end.
pub(crate) fn spell(value: &(impl Serialize + ?Sized)) -> String {
    // No scalar fails, and `set_keys` reads back whatever is written.
    let mut yaml = serde_yaml::to_string(value).unwrap_or_default();
    yaml.pop();
    yaml
}

/// Text as one line that readers of YAML 1.1, such as Bukkit's, also take for that text.
pub(crate) fn spell_text(text: &str, encoding: Encoding) -> String {
    let needs_escapes = |text: &str| text.contains(is_unprintable) || !encoding.can_write(text);
    if needs_escapes(text) {
        // serde_yaml would use several lines, and knows no encoding but UTF-8.
        let escape = |letter: char| match u32::from(letter) {
            _ if matches!(letter, '"' | '\\') => format!("\\{letter}"),
            _ if !needs_escapes(letter.encode_utf8(&mut [0; 4])) => letter.to_string(),
            code @ ..=0xFFFF => format!("\\u{code:04X}"),
            code => format!("\\U{code:08X}"),
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    } else if is_text_to_every_reader(text) {
        spell(text)
    } else {
        // serde_yaml follows YAML 1.2, and leaves `no` and `12:30` bare. A leading space makes it quote them.
        spell(&format!(" {text}")).replacen(' ', "", 1)
    }
}

fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

fn is_text_to_every_reader(text: &str) -> bool {
    const RESERVED: [&str; 9] = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"];
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || " _-.,/".contains(letter))
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text))
}
