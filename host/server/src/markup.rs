//! Text with `&` colour codes, made fit for a terminal or a script. Control characters never get through, so that no
//! plugin, file or player can drive the admin's terminal.

use std::fmt::Write as _;

pub use mortar_protocol::text::escape;

/// The terminal's colours for `&0` to `&f`.
const ANSI_COLOURS: [u8; 16] = [90, 34, 32, 36, 31, 35, 33, 37, 90, 94, 92, 96, 91, 95, 93, 97];

pub fn to_plain(markup: &str) -> String {
    render(markup, false)
}

pub fn to_ansi(markup: &str) -> String {
    render(markup, true) + "\x1b[0m"
}

fn render(markup: &str, with_colour: bool) -> String {
    let (mut text, mut rest) = (String::with_capacity(markup.len()), markup);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        if letter == '&' && rest.starts_with('&') {
            rest = &rest[1..];
        } else if let Some((length, parameters)) = matches!(letter, '&' | '§').then(|| code(rest)).flatten() {
            rest = &rest[length..];
            if with_colour {
                let _ = write!(text, "\x1b[{parameters}m");
            }
            continue;
        }
        text.push(if letter.is_control() && letter != '\n' { ' ' } else { letter });
    }
    text
}

/// The length of the code that starts `rest`, and its terminal parameters.
fn code(rest: &str) -> Option<(usize, String)> {
    let parameters = match rest.chars().next()?.to_ascii_lowercase() {
        '#' => {
            let digits = rest.get(1..7).filter(|digits| digits.chars().all(|digit| digit.is_ascii_hexdigit()))?;
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            return Some((7, format!("0;38;2;{red};{green};{blue}")));
        }
        'k' => "2".to_owned(),
        'l' => "1".to_owned(),
        'm' => "9".to_owned(),
        'n' => "4".to_owned(),
        'o' => "3".to_owned(),
        'r' => "0".to_owned(),
        digit => format!("0;{}", ANSI_COLOURS[digit.to_digit(16)? as usize]),
    };
    Some((1, parameters))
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
