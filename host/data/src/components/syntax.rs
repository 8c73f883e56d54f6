//! An item as the game's commands spell it: `iron_sword[enchantments={sharpness:5},damage=10]`.

use mortar_nbt::{Parser, SyntaxError};

use super::{Components, MAX_COMPONENT_BYTES, Registry, Shape, too_large};
use crate::{Component, Error, Item, Result, names::without_namespace};

/// Spaces and namespaces may make the text longer than its canonical form.
const MAX_TEXT_BYTES: usize = 2 * MAX_COMPONENT_BYTES;
/// Each completion repeats the text before it.
const MAX_COMPLETED_BYTES: usize = 2_048;

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub(crate) fn parse_item(text: &str) -> Result<(Item, Components)> {
    let Some((name, _)) = text.split_once('[') else { return Ok((Item::parse(text)?, Components::default())) };
    let item = Item::parse(name)?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(too_large(text.len() - name.len()));
    }
    let (mut parser, mut values) = (Parser::new(text), Vec::new());
    parser.word(|letter| letter != '[');
    parser.expect('[')?;
    parser.sequence(']', |parser| -> Result<()> {
        let is_removed = parser.accept('!');
        let component = match parser.word(is_name_letter) {
            "" => return Err(parser.error("expected a component's name, or `]`").into()),
            name => Component::parse(name)?,
        };
        let value = (!is_removed).then(|| parser.expect('=').and_then(|()| parser.value()));
        values.push((component, value.transpose()?));
        Ok(())
    })?;
    parser.finish()?;
    Ok((item, Components::new(item, values)?))
}

/// Lists what an unfinished item that has its `[` could go on to be, as far as the end of its last name.
pub fn complete_item(text: &str) -> Vec<String> {
    if text.len() > MAX_COMPLETED_BYTES {
        return Vec::new();
    }
    let (before, typed) = text.split_at(text.trim_end_matches(|letter| is_name_letter(letter) && letter != ':').len());
    let (mut component, mut start, mut depth, mut quote) = (None, 0, 0_usize, None);
    let mut letters = before.char_indices();
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('\\', Some(_)) => _ = letters.next(),
            (_, Some(closing)) => quote = quote.filter(|_| letter != closing),
            ('"' | '\'', None) => quote = Some(letter),
            ('[' | ',' | '!', None) if depth == usize::from(letter != '[') => {
                (component, start, depth) = (None, at + 1, 1)
            }
            ('=', None) if depth == 1 => component = Component::find(&before[start..at]),
            ('[' | '{', None) => depth += 1,
            (']' | '}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    let last = before.trim_end().chars().next_back().filter(|_| quote.is_none());
    let (words, ending): (&[&str], _) = match (component.map(Component::shape), depth, last) {
        (None, 1, Some('!')) => (Registry::Component.names(), ""),
        (None, 1, _) if without_namespace(&before[start..]).is_empty() => (Registry::Component.names(), "="),
        (Some(Shape::Levels), 2, Some('{' | ',')) => (Registry::Enchantment.names(), ":"),
        (Some(Shape::Choice(words)), 1, Some('=')) => (words, ""),
        (Some(Shape::Name(registry)), 1, Some('=')) => (registry.names(), ""),
        (Some(Shape::Shorthand([super::Field { shape: Shape::Name(registry), .. }, ..])), 1, Some('=')) => {
            (registry.names(), "")
        }
        (Some(Shape::Bool), 1, Some('=')) => (&["false", "true"], ""),
        (Some(Shape::Unit), 1, Some('=')) => (&["{}"], ""),
        _ => (&[], ""),
    };
    let typed = typed.to_ascii_lowercase();
    words.iter().filter(|word| word.starts_with(&typed)).map(|word| format!("{before}{word}{ending}")).collect()
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.' | '/' | ':')
}
