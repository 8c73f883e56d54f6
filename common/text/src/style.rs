//! What the codes mean.

use std::fmt;

#[rustfmt::skip]
const COLOUR_NAMES: [&str; 16] = [
    "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray", "dark_gray", "blue",
    "green", "aqua", "red", "light_purple", "yellow", "white",
];

/// A colour of text. It is displayed as a text component spells it: `dark_red`, or `#ff8800`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// One of Minecraft's sixteen colours, by the value of its code's hexadecimal digit.
    Named(u8),
    /// Any colour, as red, green and blue.
    Rgb(u8, u8, u8),
}

impl Colour {
    /// Reads a colour's name or `#rrggbb`, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((Code::Colour(colour), "")) = Code::split_from(text).filter(|_| text.starts_with('#')) {
            return Some(colour);
        }
        let name = text.to_ascii_lowercase().replace("grey", "gray");
        (0..).zip(COLOUR_NAMES).find_map(|(digit, known)| (known == name).then_some(Self::Named(digit)))
    }

    /// Returns the red, green and blue that the game draws.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Rgb(red, green, blue) => [red, green, blue],
            Self::Named(6) => [0xff, 0xaa, 0],
            Self::Named(digit) => [2, 1, 0].map(|bit| (digit >> bit & 1) * 0xaa + (digit >> 3 & 1) * 0x55),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Named(digit) => out.write_str(COLOUR_NAMES[usize::from(digit) % COLOUR_NAMES.len()]),
            Self::Rgb(red, green, blue) => write!(out, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

/// A way to draw text, of which a style may have several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// `&k` makes the letters change all the time.
    Obfuscated,
    /// `&l` makes the letters thick.
    Bold,
    /// `&m` draws a line through the text.
    Strikethrough,
    /// `&n` draws a line under the text.
    Underlined,
    /// `&o` slants the letters.
    Italic,
}

impl Format {
    /// Every format, in the order of their codes.
    pub const ALL: [Self; 5] = [Self::Obfuscated, Self::Bold, Self::Strikethrough, Self::Underlined, Self::Italic];

    /// Returns the format's key in a text component.
    pub fn name(self) -> &'static str {
        match self {
            Self::Obfuscated => "obfuscated",
            Self::Bold => "bold",
            Self::Strikethrough => "strikethrough",
            Self::Underlined => "underlined",
            Self::Italic => "italic",
        }
    }
}

/// What one code does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    /// Sets the colour, and ends every format.
    Colour(Colour),
    /// Adds a format.
    Format(Format),
    /// Ends the colour and every format.
    Reset,
}

/// A code is displayed as markup spells it.
impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Colour(Colour::Named(digit)) => write!(out, "&{digit:x}"),
            Self::Colour(rgb) => write!(out, "&{rgb}"),
            Self::Format(format) => write!(out, "&{}", char::from(b'k' + format as u8)),
            Self::Reset => out.write_str("&r"),
        }
    }
}

impl Code {
    /// Splits off the code that `text` starts with. The `&` is already gone.
    pub(crate) fn split_from(text: &str) -> Option<(Self, &str)> {
        let (letter, rest) = text.split_at_checked(1)?;
        let code = match letter.bytes().next()?.to_ascii_lowercase() {
            b'#' => {
                let (digits, rest) = rest.split_at_checked(6)?;
                let number = digits.chars().try_fold(0, |number, digit| Some(number << 4 | digit.to_digit(16)?))?;
                let [_, red, green, blue] = u32::to_be_bytes(number);
                return Some((Self::Colour(Colour::Rgb(red, green, blue)), rest));
            }
            b'r' => Self::Reset,
            letter @ b'k'..=b'o' => Self::Format(*Format::ALL.get(usize::from(letter - b'k'))?),
            digit => Self::Colour(Colour::Named(char::from(digit).to_digit(16)? as u8)),
        };
        Some((code, rest))
    }
}

/// How a run of text looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// The colour, unless the place where the text is shown decides it.
    pub colour: Option<Colour>,
    /// A bit for each of [`Format::ALL`].
    formats: u8,
}

impl Style {
    /// Returns the style of the text that follows `code`.
    pub fn after(self, code: Code) -> Self {
        match code {
            Code::Colour(colour) => Self { colour: Some(colour), formats: 0 },
            Code::Format(format) => Self { formats: self.formats | 1 << format as u8, ..self },
            Code::Reset => Self::default(),
        }
    }

    /// Lists the formats that are on, in the order of their codes.
    pub fn formats(self) -> impl Iterator<Item = Format> {
        Format::ALL.into_iter().filter(move |&format| self.formats >> format as u8 & 1 == 1)
    }
}
