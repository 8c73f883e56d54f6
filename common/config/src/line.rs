//! The shape of one line of block-style YAML, for the jobs that work on text rather than on parsed values.

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// The number of leading spaces.
    pub indent: usize,
    /// The column of the last leading `-`, when the line starts a list item.
    pub dash: Option<usize>,
    /// What follows the indent and dashes, comment included.
    pub body: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        let mut body = text.trim_start_matches(BLANKS);
        if body.is_empty() || body.starts_with('#') {
            return None;
        }
        let mut dash = None;
        while let Some(rest) = body.strip_prefix('-').filter(|rest| ends_word(rest)) {
            dash = Some(text.len() - body.len());
            body = rest.trim_start_matches(BLANKS);
        }
        Some(Self { text, indent: text.len() - text.trim_start_matches(' ').len(), dash, body })
    }

    pub fn is_tab_indented(&self) -> bool {
        self.text.as_bytes().get(self.indent) == Some(&b'\t')
    }

    /// What precedes `tail`, which is an end of this line.
    pub fn before(&self, tail: &str) -> &'a str {
        self.text.strip_suffix(tail).unwrap_or_default()
    }
}

/// Splits `key: value` at the colon that YAML takes for the key's end. The value keeps its comment.
pub(crate) fn split_key(body: &str) -> Option<(&str, &str)> {
    if body.starts_with(['[', '{']) {
        return None;
    }
    let (content, _) = split_comment(body);
    let mut colons = content.match_indices(':').map(|(at, _)| at);
    let key_quotes_end = quoted_len(body);
    let colon = colons.find(|&at| at >= key_quotes_end && body.get(at + 1..).is_some_and(ends_word))?;
    Some((body.get(..colon)?.trim_end_matches(BLANKS), body.get(colon + 1..)?.trim_start_matches(BLANKS)))
}

/// Splits a value from the blanks and comment after it.
pub(crate) fn split_comment(value: &str) -> (&str, &str) {
    let quotes_end = quoted_len(value);
    let starts_comment =
        |at: usize| at >= quotes_end && value.get(..at).is_some_and(|head| head.is_empty() || head.ends_with(BLANKS));
    let end = value.match_indices('#').map(|(at, _)| at).find(|&at| starts_comment(at)).unwrap_or(value.len());
    let content = value.get(..end).unwrap_or(value).trim_end_matches(BLANKS);
    (content, value.get(content.len()..).unwrap_or_default())
}

/// Whether YAML reads `text` as unquoted text rather than as the start of some other construct.
pub(crate) fn starts_plain(text: &str) -> bool {
    !text.starts_with(['\'', '"', '[', '{', '|', '>', '&', '*', '!', '#', '?'])
}

/// The length of the quoted text that `text` starts with: 0 without a quote, everything if it is never closed.
fn quoted_len(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().peekable();
    let Some((_, quote @ (b'\'' | b'"'))) = bytes.next() else { return 0 };
    while let Some((at, byte)) = bytes.next() {
        let escapes_next = match quote {
            b'"' => byte == b'\\',
            _ => byte == quote && bytes.peek().is_some_and(|&(_, next)| next == quote),
        };
        if escapes_next {
            bytes.next();
        } else if byte == quote {
            return at + 1;
        }
    }
    text.len()
}

fn ends_word(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(BLANKS)
}
