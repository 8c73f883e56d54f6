//! Puts the YAML parser's errors in an admin's terms.

use saphyr_parser::ScanError;

use crate::limits::MAX_DEPTH;
use crate::line::{Line, split_comment, split_key, starts_plain};
use crate::problem::{Refusal, quoted};

/// The likeliest cause of `error`, judged from the parser's words and from the lines where it stopped.
pub(crate) fn explain(error: &ScanError, text: &str) -> Refusal {
    let stopped_at = error.marker().line().clamp(1, text.lines().count().max(1));
    let mut lines: Vec<(u32, Line)> = (1..)
        .zip(text.lines())
        .take(stopped_at)
        .filter_map(|(number, text)| Some((number, Line::new(text)?)))
        .collect();
    let cause = error.info();
    let fallback = format!("this is not valid YAML ({cause})");
    let Some((number, line)) = lines.pop() else { return Refusal::at(1, fallback, "check the start of the file") };
    let previous = lines.last().copied();

    if line.is_tab_indented() {
        return tab_indent(number);
    }
    if cause.contains("recursion limit") {
        return too_deep(number);
    }
    if let Some(opened) = unclosed_bracket(&lines, line) {
        return Refusal::at(opened, BRACKET_CAUSE, BRACKET_ADVICE);
    }
    // The parser often notices a slip only on the line after it.
    let suspects = [Some((number, line)), previous];
    if let Some(refusal) = suspects.into_iter().flatten().find_map(|(number, line)| key_slip(number, line, cause)) {
        return refusal;
    }
    let value = value_of(line);
    let (message, suggestion) = if cause.contains("unknown anchor") {
        ("a value that starts with `*` is an alias, and no anchor has this name", QUOTE_IT)
    } else if cause.contains("escape") {
        ("a `\\` between double quotes starts an escape, and this one is unknown", "use single quotes")
    } else if cause.contains("quoted scalar") || cause.contains("trailing content") {
        ("the quotes do not match", "close the quote, and write an apostrophe between single quotes twice: 'it''s'")
    } else if cause.contains("flow") {
        (BRACKET_CAUSE, BRACKET_ADVICE)
    } else if starts_plain(value) && split_key(value).is_some() {
        ("unquoted text cannot contain `: ` or end with `:`", QUOTE_IT)
    } else if value.starts_with(['%', '@', '`', '[', '{', '!', '&', '|', '>']) {
        ("the first character of this value has a meaning in YAML", QUOTE_IT)
    } else if previous.is_some_and(|(_, previous)| previous.indent != line.indent) {
        ("the indent of this line does not fit the lines above", "line it up with the keys or dashes it belongs with")
    } else {
        (fallback.as_str(), "check the indent, colons and quotes on this line and the one above")
    };
    Refusal::at(number, message, suggestion)
}

pub(crate) fn tab_indent(line: u32) -> Refusal {
    Refusal::at(line, "this line is indented with a tab, which YAML does not allow", "indent with spaces")
}

pub(crate) fn too_deep(line: u32) -> Refusal {
    Refusal::at(line, format!("lists and sections nest more than {MAX_DEPTH} deep"), "flatten them")
}

/// How to mend `key:value`, which YAML reads as one word.
pub(crate) fn space_after_colon(text: &str) -> Option<String> {
    let (key, value) = text.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    is_key.then(|| format!("write {}", quoted(&format!("{key}: {}", value.trim_start()))))
}

const QUOTE_IT: &str = "put the value in single quotes";
const BRACKET_CAUSE: &str = "a `[` or `{` is not closed properly";
const BRACKET_ADVICE: &str = "close it, or put the value in single quotes if it is text";

/// The line above `stop` whose value opens a bracket that nothing closes.
fn unclosed_bracket(above: &[(u32, Line)], stop: Line) -> Option<u32> {
    let mut closed = stop.text.contains([']', '}']);
    for (number, line) in above.iter().rev() {
        closed |= line.text.contains([']', '}']);
        if value_of(*line).starts_with(['[', '{']) {
            return (!closed).then_some(*number);
        }
    }
    None
}

fn value_of(line: Line<'_>) -> &str {
    split_key(line.body).map_or(line.body, |(_, value)| value)
}

/// Explains a line that should be a key or a list item but lacks a space or a colon.
fn key_slip(number: u32, line: Line, cause: &str) -> Option<Refusal> {
    let is_bare = line.dash.is_none() && starts_plain(line.body) && split_key(line.body).is_none();
    if !is_bare || cause.contains("quoted") || cause.contains("flow") || line.body.starts_with("---") {
        return None;
    }
    let (text, _) = split_comment(line.body);
    Some(if let Some(item) = text.strip_prefix('-') {
        Refusal::at(
            number,
            "a list item needs a space after its `-`",
            format!("write {}", quoted(&format!("- {item}"))),
        )
    } else if let Some(suggestion) = space_after_colon(text) {
        Refusal::at(number, "a key needs a space after its `:`", suggestion)
    } else {
        Refusal::at(
            number,
            format!("{} is neither a key nor a list item", quoted(text)),
            "write `key: value` or `- item`",
        )
    })
}
