//! Adds the quotes that admins leave out, before the YAML parser sees the text. No line changes its number.

use std::collections::BTreeSet;

use crate::line::{BLANKS, Line, split_comment, split_key, starts_plain};
use crate::problem::{Refusal, Report, quoted};
use crate::syntax;

/// The text with quotes around `- key=value: flag` items and around values that start with a colour code.
pub(crate) fn add_missing_quotes(text: &str, report: &mut Report) -> Result<String, Refusal> {
    let aliases = alias_names(text);
    let mut output = String::with_capacity(text.len() + 1);
    let mut lines = (1..).zip(text.lines()).map(|(number, text)| (number, text, Line::new(text))).peekable();
    while let Some((number, text, line)) = lines.next() {
        let Some(line) = line else {
            output.extend([text, "\n"]);
            continue;
        };
        if line.is_tab_indented() {
            return Err(syntax::tab_indent(number));
        }
        let next = lines.clone().find_map(|(_, _, line)| line);
        let Some(value) = Value::on(line, next, &aliases) else {
            output.extend([text, "\n"]);
            continue;
        };
        let head = line.before(value.text);
        // The parser wants a space after a `:` or `-`, where editors let a tab through.
        output.extend([head.trim_end_matches(BLANKS), " "]);
        if value.kind == Kind::Coloured {
            let message = format!("YAML takes the `&` of {} for an anchor; it was read as text", value.quoted());
            report.warn(number, message, "put the value in single quotes");
        }
        let mut rest = Vec::new();
        while let Some((number, text, line)) = lines.next_if(|(_, _, line)| line.is_none_or(|l| value.goes_on(l))) {
            if line.is_some_and(|line| line.dash.is_some()) && value.is_unquoted_item(head) {
                let message = "this `-` is indented more than the one above, so both lines are one item".to_owned();
                report.warn(number, message, "line the dashes up");
            }
            rest.push(text);
        }
        value.write(&rest, &mut output);
    }
    Ok(output)
}

/// A value that starts on a line, as opposed to a list or section that opens below it.
struct Value<'a> {
    /// From its first character to the end of the line.
    text: &'a str,
    /// The column of its key or dash.
    owner_column: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// YAML reads it as it is meant.
    Valid,
    /// A list item whose colons separate fields.
    Fields,
    /// Text that starts with a colour code.
    Coloured,
}

impl<'a> Value<'a> {
    fn on(line: Line<'a>, next: Option<Line>, aliases: &BTreeSet<&str>) -> Option<Self> {
        let pair = split_key(line.body);
        if let Some(dash) = line.dash {
            let item = |kind| Some(Self { text: line.body, owner_column: dash, kind });
            let goes_on = next.is_some_and(|next| next.indent > dash);
            if is_coloured(line.body, goes_on, aliases) {
                return item(Kind::Coloured);
            }
            match pair {
                Some((key, value)) if is_fields(key, value, goes_on) => return item(Kind::Fields),
                None if is_content(line.body) => return item(Kind::Valid),
                _ => {}
            }
        }
        let (_, text) = pair?;
        let owner_column = line.before(line.body).len();
        // A key's list may sit at the key's own indent.
        let goes_on = next.is_some_and(|next| next.indent + usize::from(next.dash.is_some()) > owner_column);
        let kind = if is_coloured(text, goes_on, aliases) { Kind::Coloured } else { Kind::Valid };
        (kind == Kind::Coloured || is_content(text)).then_some(Self { text, owner_column, kind })
    }

    fn goes_on(&self, line: Line) -> bool {
        line.indent > self.owner_column
    }

    fn is_unquoted_item(&self, head: &str) -> bool {
        starts_plain(self.text) && head.trim_end_matches(BLANKS).ends_with('-')
    }

    fn quoted(&self) -> String {
        quoted(split_comment(self.text).0)
    }

    /// Writes the value, then the `rest` of its lines, among which are blank lines and comments.
    fn write(&self, rest: &[&str], output: &mut String) {
        if self.kind == Kind::Valid {
            output.extend([self.text].iter().chain(rest).flat_map(|text| [text, "\n"]));
            return;
        }
        output.push('\'');
        output.push_str(&split_comment(self.text).0.replace('\'', "''"));
        for text in rest.iter().filter_map(|text| Line::new(text)).map(|line| line.text.trim_start_matches(BLANKS)) {
            output.push(' ');
            output.push_str(&split_comment(text).0.replace('\'', "''"));
        }
        output.push('\'');
        output.extend(std::iter::repeat_n('\n', 1 + rest.len()));
    }
}

/// Whether a list item that YAML would split into `key` and `value` is really one string.
fn is_fields(key: &str, value: &str, goes_on: bool) -> bool {
    // A second `: ` in unquoted text is never valid YAML, so reading it as text takes nothing away.
    starts_plain(key) && (key.contains('=') || (!goes_on && starts_plain(value) && split_key(value).is_some()))
}

/// Whether a value starts with a colour code rather than with a real anchor, which is one that an alias uses or that
/// stands before a list, a section or quoted text.
fn is_coloured(value: &str, goes_on: bool, aliases: &BTreeSet<&str>) -> bool {
    let Some(anchored) = value.strip_prefix('&') else { return false };
    let (name, rest) = anchored.split_once(BLANKS).unwrap_or((anchored, ""));
    let (rest, _) = split_comment(rest.trim_start_matches(BLANKS));
    let is_code = name
        .starts_with(|c: char| matches!(c.to_ascii_lowercase(), '0'..='9' | 'a'..='f' | 'k'..='o' | 'r' | 'x' | '#'));
    let opens_block = goes_on && (rest.is_empty() || split_key(rest).is_some());
    let opens_other = name.len() > 1 && rest.starts_with(['\'', '"', '[', '{', '|', '>']) && is_anchor_name(name);
    is_code && !opens_block && !opens_other && !aliases.contains(name)
}

/// Whether there is more to a value than an anchor, a tag and a comment.
fn is_content(value: &str) -> bool {
    split_comment(value).0.split(BLANKS).any(|word| !word.is_empty() && !word.starts_with(['&', '!']))
}

fn is_anchor_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

fn alias_names(text: &str) -> BTreeSet<&str> {
    text.split('*').skip(1).filter_map(|rest| rest.split([' ', '\t', '\n', ',', ']', '}']).next()).collect()
}
