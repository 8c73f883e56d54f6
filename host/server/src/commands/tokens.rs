//! Cutting a line into words.

/// One word of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// This is the word without its quotes.
    pub text: &'a str,
    /// The word starts at this byte of the line.
    pub start: usize,
    pub end: usize,
}

/// Spaces inside double quotes or square brackets do not end a word.
pub fn split(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut position) = (Vec::new(), 0);
    while let Some(skipped) = line[position..].find(|letter: char| !letter.is_whitespace()) {
        let start = position + skipped;
        let rest = &line[start..];
        let (text, length) = match rest.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
            Some((text, _)) => (text, text.len() + 2),
            None => {
                let length = word_length(rest);
                (&rest[..length], length)
            }
        };
        position = start + length;
        tokens.push(Token { text, start, end: position });
    }
    tokens
}

/// Brackets nest, and a string inside them, as in an item's components, may hold any bracket.
fn word_length(text: &str) -> usize {
    let (mut at, mut depth, mut previous) = (0, 0_usize, ' ');
    while let Some(letter) = text[at..].chars().next() {
        match letter {
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            // An apostrophe in the middle of a word starts no string.
            '"' | '\'' if depth > 0 && "[{(,:=".contains(previous) => {
                at += closing_quote(&text[at..], letter).unwrap_or(0)
            }
            _ if letter.is_whitespace() && depth == 0 => break,
            _ => {}
        }
        at += letter.len_utf8();
        previous = if letter.is_whitespace() { previous } else { letter };
    }
    at
}

fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = true;
    text.find(|letter| {
        let closes = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    })
}

/// Returns the rest of a line that starts with these words, in any letter case.
pub fn after_words<'a>(line: &'a str, words: &str) -> Option<&'a str> {
    words.split(' ').try_fold(line, |rest, word| {
        let rest = rest.trim_start();
        let (first, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        first.eq_ignore_ascii_case(word).then_some(rest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_brackets_hold_a_word_together() {
        let words: Vec<_> =
            split(" kill  @e[type=zombie, limit=2] \"my map\" é \"open").iter().map(|token| token.text).collect();
        assert_eq!(words, ["kill", "@e[type=zombie, limit=2]", "my map", "é", "\"open"]);
    }

    #[test]
    fn brackets_nest_and_strings_inside_them_hold_anything() {
        let item = r#"bow[lore=['a ] b', "c \" ]"], damage=1]"#;
        let line = format!("{item} [Bob's] ['tis] 2");
        assert!(split(&line).iter().map(|token| token.text).eq([item, "[Bob's]", "['tis]", "2"]));
    }

    #[test]
    fn an_alias_matches_whole_words_only() {
        assert_eq!(after_words("Shop  go now", "shop go"), Some(" now"));
        assert_eq!(after_words("shop gold", "shop go"), None);
    }
}
