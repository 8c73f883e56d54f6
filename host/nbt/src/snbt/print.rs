//! Writes SNBT. One value has one spelling, with no spaces, so equal text means equal values.

use std::fmt::{self, Display, Formatter, Write};

use super::parse::is_word_letter;
use crate::Value;

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(number) => write!(out, "{number}b"),
            Self::Short(number) => write!(out, "{number}s"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Long(number) => write!(out, "{number}L"),
            // The debug form has an exponent where the plain one would have hundreds of digits.
            Self::Float(number) => write!(out, "{number:?}f"),
            Self::Double(number) => write!(out, "{number:?}d"),
            Self::String(text) => quote(out, text),
            Self::ByteArray(numbers) => join(out, "[B;", numbers, "]", |out, number| write!(out, "{number}b")),
            Self::IntArray(numbers) => join(out, "[I;", numbers, "]", |out, number| write!(out, "{number}")),
            Self::LongArray(numbers) => join(out, "[L;", numbers, "]", |out, number| write!(out, "{number}L")),
            Self::List(elements) => join(out, "[", elements, "]", |out, element| element.fmt(out)),
            Self::Compound(entries) => join(out, "{", entries, "}", |out, (name, value)| {
                let is_word = !name.is_empty() && name.chars().all(is_word_letter);
                if is_word { out.write_str(name) } else { quote(out, name) }?;
                write!(out, ":{value}")
            }),
        }
    }
}

fn join<T>(
    out: &mut Formatter<'_>,
    opening: &str,
    parts: impl IntoIterator<Item = T>,
    closing: &str,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    out.write_str(opening)?;
    for (place, part) in parts.into_iter().enumerate() {
        out.write_str(if place == 0 { "" } else { "," })?;
        write(out, part)?;
    }
    out.write_str(closing)
}

fn quote(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' => write!(out, "\\{letter}"),
            '\n' => out.write_str("\\n"),
            _ if letter.is_control() => write!(out, "\\x{:02x}", u32::from(letter)),
            _ => out.write_char(letter),
        }?;
    }
    out.write_char('"')
}
