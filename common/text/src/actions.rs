//! Clicks and hovers in markup.
//!
//! Each stands between two control characters, which no player can type and [`escape`](crate::escape) removes. So even
//! a plugin that forgets to escape a player's text lets no click through.

use crate::{Span, Style, Token, tokens};

pub(crate) const START: char = '\u{1}';
pub(crate) const END: char = '\u{2}';
pub(crate) const NO_ACTION: &str = "\u{1}x\u{2}";

/// What the text that follows does under the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    /// A click does this, with this value.
    Click(Click, &'a str),
    /// This markup shows under the mouse.
    Hover(&'a str),
    /// Clicks and hovers end here.
    Nothing,
}

/// What a click does with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    /// The player runs it as a command.
    RunCommand,
    /// It is put in the player's chat box.
    SuggestCommand,
    /// It opens in a browser.
    OpenUrl,
    /// It goes to the clipboard.
    CopyToClipboard,
}

impl Click {
    pub(crate) const ALL: [Self; 4] = [Self::RunCommand, Self::SuggestCommand, Self::OpenUrl, Self::CopyToClipboard];

    /// Finds the action that has this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|click| click.name().eq_ignore_ascii_case(name))
    }

    /// Returns the action's name, in a tag and in a text component.
    pub fn name(self) -> &'static str {
        ["run_command", "suggest_command", "open_url", "copy_to_clipboard"][self as usize]
    }

    /// Returns the key that holds the value in a text component.
    pub fn value_key(self) -> &'static str {
        ["command", "command", "url", "value"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['r', 's', 'u', 'c'][self as usize]
    }

    /// A client disconnects on a value that it cannot read.
    pub(crate) fn takes(self, value: &str) -> bool {
        match self {
            Self::RunCommand | Self::SuggestCommand => !value.contains(|it: char| it.is_control() || it == '§'),
            Self::OpenUrl => is_web_address(value),
            Self::CopyToClipboard => true,
        }
    }
}

fn is_web_address(text: &str) -> bool {
    let is_escape = |after: &str| after.get(..2).is_some_and(|it| it.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_alphanumeric()))
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._~:/?#@!$&'()*+,;=%".contains(letter))
        && text.matches('#').count() <= 1
        && text.split('%').skip(1).all(is_escape)
}

impl<'a> Action<'a> {
    /// Splits off the action that `markup` starts with. One that was cut short takes the rest with it.
    pub(crate) fn split_from(markup: &'a str) -> Option<(Self, &'a str)> {
        let Some((inside, rest)) = markup.strip_prefix(START)?.split_once(END) else {
            return Some((Self::Nothing, ""));
        };
        let click = Click::ALL.into_iter().find_map(|click| {
            let value = inside.strip_prefix(click.letter()).filter(|value| click.takes(value))?;
            Some(Self::Click(click, value))
        });
        Some((click.or(inside.strip_prefix('h').map(Self::Hover)).unwrap_or(Self::Nothing), rest))
    }
}

/// Spans that do the same under the mouse.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run<'a> {
    /// What a click on them does.
    pub click: Option<(Click, &'a str)>,
    /// The markup that shows under the mouse.
    pub hover: Option<&'a str>,
    /// There is at least one.
    pub spans: Vec<Span>,
}

/// Splits markup by its clicks and hovers, and then by style.
pub fn runs(markup: &str) -> Vec<Run<'_>> {
    let (mut runs, mut click, mut hover) = (Vec::<Run<'_>>::new(), None, None);
    let (mut style, mut follows_code) = (Style::default(), false);
    for token in tokens(markup) {
        match token {
            Token::Code(code) => (style, follows_code) = (style.after(code), true),
            Token::Action(Action::Click(kind, value)) => click = Some((kind, value)),
            Token::Action(Action::Hover(text)) => hover = Some(text),
            Token::Action(Action::Nothing) => (click, hover) = (None, None),
            Token::Text(text) => {
                let run = match runs.last_mut() {
                    Some(run) if (run.click, run.hover) == (click, hover) => run,
                    _ => runs.push_mut(Run { click, hover, spans: Vec::new() }),
                };
                match run.spans.last_mut().filter(|_| !follows_code) {
                    Some(span) => span.text.push_str(text),
                    None => run.spans.push(Span { text: text.to_owned(), style }),
                }
                follows_code = false;
            }
        }
    }
    runs
}

/// Gives markup a click and a hover. A click that a client could not read is left out.
pub fn with_actions(markup: &str, click: Option<(Click, &str)>, hover: Option<&str>) -> String {
    let click = click.filter(|(click, value)| click.takes(value)).map(|(click, value)| (click.letter(), value));
    let actions = click.into_iter().chain(hover.map(|hover| ('h', hover)));
    let start: String =
        actions.map(|(letter, value)| format!("{START}{letter}{}{END}", value.replace([START, END], ""))).collect();
    [start.as_str(), markup, if start.is_empty() { "" } else { NO_ACTION }].concat()
}

/// Joins pieces of markup so that no code, click or hover forms across two of them. Colours and formats carry on.
pub fn join(pieces: &[&str]) -> String {
    pieces.iter().filter(|piece| !piece.is_empty()).copied().collect::<Vec<_>>().join(NO_ACTION)
}
