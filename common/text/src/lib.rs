//! The one reader of markup, which is text with colour codes. Mortar and its plugins share it.
//!
//! `&0` to `&f` and `&#rrggbb` set the colour and, as in Bukkit, end any format. `&k` to `&o` add a format, `&r` resets,
//! and `&&` is an ampersand. A code takes either letter case, and may start with `§`, as in Minecraft. Any other `&` or
//! `§` stands for itself. [`from_tags`] makes markup from MiniMessage's tags, with [clicks and hovers](Action).
//!
//! ```
//! let spans = mortar_text::spans("R&&d &c&lnow");
//! assert_eq!((spans[0].text.as_str(), spans[0].style.colour), ("R&d ", None));
//! assert_eq!(spans[1].style.colour.map(|colour| colour.to_string()).as_deref(), Some("red"));
//! assert!(spans[1].style.formats().eq([mortar_text::Format::Bold]));
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod actions;
mod style;
mod tags;

use std::iter;

pub use actions::{Action, Click, Run, join, runs, with_actions};
pub use style::{Code, Colour, Format, Style};
pub use tags::{MAX_RICH_BYTES, from_tags};

/// A piece of markup.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// Text that is shown as it is.
    Text(&'a str),
    /// A change to the style of the text that follows.
    Code(Code),
    /// A change to what the text that follows does under the mouse.
    Action(Action<'a>),
}

/// A run of text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    /// The text, which is never empty.
    pub text: String,
    /// The style that the codes before the text add up to.
    pub style: Style,
}

/// Makes markup in which every `&` of `text` is shown: for chat, names and whatever else a user typed.
pub fn escape(text: &str) -> String {
    text.replace('&', "&&").replace([actions::START, actions::END], "")
}

/// Returns the text without its codes.
pub fn plain(markup: &str) -> String {
    tokens(markup).map(|token| if let Token::Text(text) = token { text } else { "" }).collect()
}

/// Splits markup into runs of text, each with its style.
pub fn spans(markup: &str) -> Vec<Span> {
    runs(markup).into_iter().flat_map(|run| run.spans).collect()
}

/// Splits markup into its text and its codes, in order.
pub fn tokens(mut markup: &str) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || {
        let token;
        (token, markup) = first_token(markup)?;
        Some(token)
    })
}

fn first_token(markup: &str) -> Option<(Token<'_>, &str)> {
    const MARKERS: [char; 2] = ['&', '§'];
    if let Some((action, rest)) = Action::split_from(markup) {
        return Some((Token::Action(action), rest));
    }
    if let Some(rest) = markup.strip_prefix("&&") {
        return Some((Token::Text("&"), rest));
    }
    if let Some((code, rest)) = markup.strip_prefix(MARKERS).and_then(Code::split_from) {
        return Some((Token::Code(code), rest));
    }
    let mut markers = markup.match_indices(['&', '§', actions::START]).map(|(at, _)| at);
    let (text, rest) = markup.split_at(markers.find(|&at| at > 0).unwrap_or(markup.len()));
    (!text.is_empty()).then_some((Token::Text(text), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_that_starts_no_code_is_text() {
        for text in ["", "&", "§", "a & b&", "&z&#12345&é", "&#+12345", "&#12345é", "§ 12", "§§"] {
            assert_eq!(plain(text), text);
        }
        assert_eq!(plain("&&a &&&cx §&&"), "&a &x §&");
    }

    #[test]
    fn a_section_sign_starts_the_same_codes() {
        assert_eq!(spans("a§A§lb§#FF8800c§rd"), spans("a&a&Lb&#ff8800c&rd"));
    }

    #[test]
    fn codes_have_minecrafts_meanings() {
        let style = |markup: &str| spans(markup)[0].style;
        for (code, name) in [("0", "black"), ("6", "gold"), ("9", "blue"), ("f", "white"), ("#00aB0c", "#00ab0c")] {
            assert_eq!(style(&format!("&{code}x")).colour.unwrap().to_string(), name);
        }
        let names = style("&o&n&m&l&kx").formats().map(Format::name);
        assert!(names.eq(["obfuscated", "bold", "strikethrough", "underlined", "italic"]));
        assert_eq!(style("&l&cx"), style("&cx"));
        assert_eq!(style("&c&l&rx"), Style::default());
    }
}
