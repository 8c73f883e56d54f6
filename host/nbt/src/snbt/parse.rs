//! Reads SNBT as Minecraft 1.21.5 and later do, except for characters by name (`\N{...}`).

use super::number;
use crate::{MAX_VALUE_DEPTH, MAX_VALUES, Map, Value, write::MAX_STRING_BYTES};

/// How much of the text after a mistake its message repeats.
const SHOWN_CHARS: usize = 24;

/// A mistake in SNBT, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}, at character {column} ({})", if near.is_empty() { "the end".to_owned() } else { format!("`{near}`") })]
pub struct SyntaxError {
    /// What is wrong.
    pub cause: String,
    /// The place, in characters, counted from 1.
    pub column: usize,
    /// The start of the text from that place on.
    pub near: String,
}

type Result<T> = std::result::Result<T, SyntaxError>;

impl Value {
    /// Reads SNBT that is one value.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::new(text);
        let value = parser.value()?;
        parser.finish().map(|()| value)
    }
}

/// Reads a text piece by piece, for a syntax that has SNBT values inside it. Spaces between pieces are passed over.
pub struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    values: usize,
}

impl<'a> Parser<'a> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start(), values: 0 }
    }

    /// Reads one value.
    pub fn value(&mut self) -> Result<Value> {
        self.nested(0)
    }

    /// Reads `symbol` if it comes next, and says whether it did.
    pub fn accept(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Reads `symbol`, which must come next.
    pub fn expect(&mut self, symbol: char) -> Result<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.error(format!("expected `{symbol}`"))) }
    }

    /// Reads as many characters as pass the test, which may be none.
    pub fn word(&mut self, is_letter: fn(char) -> bool) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find(|letter| !is_letter(letter)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        word
    }

    /// Reads elements with commas between them, and then `closing`. A comma may follow the last element.
    pub fn sequence<E: From<SyntaxError>>(
        &mut self,
        closing: char,
        mut element: impl FnMut(&mut Self) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        while !self.accept(closing) {
            element(self)?;
            if !self.accept(',') && !self.rest.starts_with(closing) {
                let hint = if self.rest.starts_with(':') { "; put a name that has a colon in quotes" } else { "" };
                return Err(self.error(format!("expected `,` or `{closing}`{hint}")).into());
            }
        }
        Ok(())
    }

    /// Checks that nothing is left.
    pub fn finish(self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.error("expected nothing more")) }
    }

    /// Describes a mistake in what comes next.
    pub fn error(&self, cause: impl Into<String>) -> SyntaxError {
        self.error_at(self.rest, cause)
    }

    fn error_at(&self, rest: &str, cause: impl Into<String>) -> SyntaxError {
        let column = self.text.chars().count() - rest.chars().count() + 1;
        SyntaxError { cause: cause.into(), column, near: rest.chars().take(SHOWN_CHARS).collect() }
    }

    fn nested(&mut self, depth: usize) -> Result<Value> {
        if self.rest.starts_with(['{', '[']) && self.array_bits().is_none() && depth >= MAX_VALUE_DEPTH {
            return Err(self.error(format!("values nest at most {MAX_VALUE_DEPTH} deep")));
        }
        self.count()?;
        if let Some((bits, rest)) = self.array_bits() {
            self.rest = rest;
            self.array(bits)
        } else if self.accept('{') {
            self.compound(depth + 1)
        } else if self.accept('[') {
            let mut elements = Vec::new();
            self.sequence(']', |parser| parser.nested(depth + 1).map(|element| elements.push(element)))?;
            Ok(Value::List(elements))
        } else if self.rest.starts_with(['"', '\'']) {
            self.quoted().map(Value::String)
        } else {
            self.unquoted()
        }
    }

    fn count(&mut self) -> Result<()> {
        self.values += 1;
        if self.values > MAX_VALUES { Err(self.error(format!("there are over {MAX_VALUES} values"))) } else { Ok(()) }
    }

    fn compound(&mut self, depth: usize) -> Result<Value> {
        let mut entries = Map::new();
        self.sequence('}', |parser| {
            let start = parser.rest;
            let name =
                if start.starts_with(['"', '\'']) { parser.quoted()? } else { parser.bare("a name")?.to_owned() };
            parser.expect(':')?;
            match entries.insert(name, parser.nested(depth)?) {
                Some(_) => Err(parser.error_at(start, "this name is given twice")),
                None => Ok(()),
            }
        })?;
        Ok(Value::Compound(entries))
    }

    /// The width of the elements and the text of them, if an array comes next.
    fn array_bits(&self) -> Option<(u32, &'a str)> {
        let (letter, rest) = self.rest.strip_prefix('[')?.trim_start().split_at_checked(1)?;
        let (_, bits) = [("B", 8), ("I", 32), ("L", 64)].into_iter().find(|&(known, _)| known == letter)?;
        Some((bits, rest.trim_start().strip_prefix(';')?.trim_start()))
    }

    fn array(&mut self, bits: u32) -> Result<Value> {
        let mut numbers = Vec::new();
        self.sequence(']', |parser| {
            parser.count()?;
            let start = parser.rest;
            let number =
                number::parse(parser.bare("a number")?, bits).map_err(|cause| parser.error_at(start, cause))?;
            let fits = |number: &i64| matches!(number >> (bits - 1), 0 | -1);
            let misfit = || parser.error_at(start, format!("this array holds whole numbers of {bits} bits"));
            number.as_integer().filter(fits).map(|number| numbers.push(number)).ok_or_else(misfit)
        })?;
        Ok(match bits {
            8 => Value::ByteArray(numbers.into_iter().map(|number| number as i8).collect()),
            32 => Value::IntArray(numbers.into_iter().map(|number| number as i32).collect()),
            _ => Value::LongArray(numbers),
        })
    }

    fn unquoted(&mut self) -> Result<Value> {
        let (start, word) = (self.rest, self.bare("a value")?);
        if word.starts_with(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter)) {
            return number::parse(word, 32).map_err(|cause| self.error_at(start, cause));
        }
        if !self.accept('(') {
            return Ok(flag(word).map_or_else(|| word.into(), Value::from));
        }
        let argument = if self.rest.starts_with(['"', '\'']) { self.quoted()? } else { self.bare("a value")?.into() };
        self.expect(')')?;
        let is_not_zero = || Some(number::parse(&argument, 32).ok()?.as_number()? != 0.0);
        let result = match word {
            "bool" => flag(&argument).or_else(is_not_zero).map(Value::from),
            "uuid" => Value::uuid(&argument),
            _ => None,
        };
        result.ok_or_else(|| self.error_at(start, "expected bool(NUMBER) or uuid(\"UUID\")"))
    }

    fn bare(&mut self, what: &str) -> Result<&'a str> {
        let start = self.rest;
        match self.word(is_word_letter) {
            "" => Err(self.error(format!("expected {what}"))),
            word => self.check_length(word, start).map(|()| word),
        }
    }

    fn quoted(&mut self) -> Result<String> {
        let (start, mut text) = (self.rest, String::new());
        let mut letters = start.chars();
        let quote = letters.next();
        loop {
            let here = letters.as_str();
            match letters.next() {
                None => return Err(self.error_at(start, "this quote is never closed")),
                letter if letter == quote => break,
                Some('\\') => text.push(escaped(&mut letters).ok_or_else(|| self.error_at(here, "unknown escape"))?),
                Some(letter) => text.push(letter),
            }
        }
        self.rest = letters.as_str().trim_start();
        self.check_length(&text, start).map(|()| text)
    }

    fn check_length(&self, text: &str, start: &str) -> Result<()> {
        if simd_cesu8::mutf8::encode(text).len() > MAX_STRING_BYTES {
            return Err(self.error_at(start, format!("a string has at most {MAX_STRING_BYTES} bytes")));
        }
        Ok(())
    }
}

impl Value {
    /// Makes the four ints that stand for a UUID, from its usual form with four hyphens.
    pub fn uuid(text: &str) -> Option<Self> {
        let is_well_formed = text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && !text.contains('+');
        let bits = u128::from_str_radix(&text.replace('-', ""), 16).ok().filter(|_| is_well_formed)?;
        Some(Self::IntArray([96, 64, 32, 0].map(|shift| (bits >> shift) as i32).into()))
    }
}

pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.' | '+')
}

fn flag(word: &str) -> Option<bool> {
    [("true", true), ("false", false)].into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, on)| on)
}

/// Reads what follows a backslash.
fn escaped(letters: &mut std::str::Chars<'_>) -> Option<char> {
    fn hex(letters: &mut std::str::Chars<'_>, digits: usize) -> Option<u32> {
        (0..digits).try_fold(0, |number, _| Some(number << 4 | letters.next()?.to_digit(16)?))
    }
    match letters.next()? {
        letter @ ('\\' | '"' | '\'') => Some(letter),
        'b' => Some('\x08'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        's' => Some(' '),
        't' => Some('\t'),
        'x' => char::from_u32(hex(letters, 2)?),
        'U' => char::from_u32(hex(letters, 8)?),
        'u' => match hex(letters, 4)? {
            // Java spells a character past U+FFFF as a pair of these.
            high @ 0xd800..0xdc00 => {
                *letters = letters.as_str().strip_prefix("\\u")?.chars();
                char::decode_utf16([high as u16, hex(letters, 4)? as u16]).next()?.ok()
            }
            unit => char::from_u32(unit),
        },
        _ => None,
    }
}
