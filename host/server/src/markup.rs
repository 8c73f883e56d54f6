//! Text with `&` colour codes, made fit for a terminal or a script. Control characters never get through, so that no
//! plugin, file or player can drive the admin's terminal.

pub use mortar_text::escape;
use mortar_text::{Code, Colour, Format, Token};

/// The terminal's colours for `&0` to `&f`.
const ANSI_COLOURS: [u8; 16] = [90, 34, 32, 36, 31, 35, 33, 37, 90, 94, 92, 96, 91, 95, 93, 97];

pub fn to_plain(markup: &str) -> String {
    render(markup, false)
}

pub fn to_ansi(markup: &str) -> String {
    render(markup, true) + "\x1b[0m"
}

fn render(markup: &str, with_colour: bool) -> String {
    let printable = |letter: char| if letter.is_control() && letter != '\n' { ' ' } else { letter };
    let mut shown = String::with_capacity(markup.len());
    for token in mortar_text::tokens(markup) {
        match token {
            Token::Text(text) => shown.extend(text.chars().map(printable)),
            Token::Code(code) if with_colour => shown.extend(["\x1b[", &ansi_parameters(code), "m"]),
            Token::Code(_) | Token::Action(_) => {}
        }
    }
    shown
}

fn ansi_parameters(code: Code) -> String {
    match code {
        Code::Colour(Colour::Named(digit)) => format!("0;{}", ANSI_COLOURS[usize::from(digit)]),
        Code::Colour(Colour::Rgb(red, green, blue)) => format!("0;38;2;{red};{green};{blue}"),
        Code::Format(Format::Obfuscated) => "2".into(),
        Code::Format(Format::Bold) => "1".into(),
        Code::Format(Format::Strikethrough) => "9".into(),
        Code::Format(Format::Underlined) => "4".into(),
        Code::Format(Format::Italic) => "3".into(),
        Code::Reset => "0".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_loses_codes_and_keeps_other_ampersands() {
        assert_eq!(to_plain("&aGo&L&#ff8800 on&r: Tom & Jerry &&a &z &#12 &"), "Go on: Tom & Jerry &a &z &#12 &");
        assert_eq!(to_plain(&escape("a&b&&c")), "a&b&&c");
    }

    #[test]
    fn only_our_own_escape_sequences_reach_the_terminal() {
        assert_eq!(to_ansi("&cx\x1b[2J\r\u{9b}"), "\x1b[0;91mx [2J  \x1b[0m");
    }
}
