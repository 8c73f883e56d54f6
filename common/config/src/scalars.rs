//! Reading a value as text, a truth value, a number or a choice. Quotes never change the result.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use crate::names::suggest;
use crate::node::{Content, Node};
use crate::problem::quoted;

impl<'a> Node<'a> {
    /// The value as it was typed: `1.50` and `yes` are text too.
    pub fn string(self) -> Option<&'a str> {
        if let Content::Text(text) = self.content {
            return Some(text);
        }
        self.mismatch("text", (!self.is_null()).then(|| "write one value, in single quotes".to_owned()));
        None
    }

    /// `true`, `yes` or `on`; `false`, `no` or `off`; in any case.
    pub fn boolean(self) -> Option<bool> {
        let is_any = |text: &str, words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let parse = |text: &str| {
            let is_true = is_any(text, ["true", "yes", "on"]);
            (is_true || is_any(text, ["false", "no", "off"])).then_some(is_true)
        };
        self.read(parse, || "true or false".to_owned(), |text| suggest(text, &["true", "false"]))
    }

    /// A whole number. `30.0` counts as one.
    pub fn integer(self) -> Option<i64> {
        self.integer_in(..)
    }

    /// A whole number within `range`.
    pub fn integer_in(self, range: impl RangeBounds<i64>) -> Option<i64> {
        let parse = |text: &str| parse_integer(text).filter(|value| range.contains(value));
        self.read(parse, || describe("a whole number", &range), suggest_integer)
    }

    /// A finite number.
    pub fn number(self) -> Option<f64> {
        self.number_in(..)
    }

    /// A finite number within `range`.
    pub fn number_in(self, range: impl RangeBounds<f64>) -> Option<f64> {
        let parse = |text: &str| parse_number(text).filter(|value| range.contains(value));
        self.read(parse, || describe("a number", &range), suggest_number)
    }

    /// The index of the option that the value names, in any case.
    pub fn one_of(self, options: &[&str]) -> Option<usize> {
        let parse = |text: &str| options.iter().position(|option| option.eq_ignore_ascii_case(text));
        self.read(parse, || "a known choice".to_owned(), |text| suggest(text, options))
    }

    fn read<T>(
        self,
        parse: impl Fn(&str) -> Option<T>,
        expected: impl Fn() -> String,
        suggestion: impl Fn(&str) -> Option<String>,
    ) -> Option<T> {
        let text = if let Content::Text(text) = self.content { text.trim() } else { "" };
        let value = parse(text);
        if value.is_none() {
            self.mismatch(&expected(), suggestion(text));
        }
        value
    }
}

fn parse_integer(text: &str) -> Option<i64> {
    match text.split_once('.') {
        // `1.000` is a thousand in much of Europe, so it is not taken for 1.
        Some((whole, "0" | "00")) => whole.parse().ok(),
        _ => text.parse().ok(),
    }
}

fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

fn suggest_integer(text: &str) -> Option<String> {
    if parse_integer(text).is_some() {
        return Some(WITHIN_RANGE.to_owned());
    }
    Some(match without_grouping(text) {
        Some(digits) => format!("write {}", quoted(&digits)),
        None => "write digits only, such as `3`".to_owned(),
    })
}

fn suggest_number(text: &str) -> Option<String> {
    if parse_number(text).is_some() {
        return Some(WITHIN_RANGE.to_owned());
    }
    let with_point = Some(text.replace(',', ".")).filter(|text| parse_number(text).is_some());
    Some(match (with_point, without_grouping(text)) {
        (Some(decimal), Some(digits)) => format!("write {} or {}", quoted(&decimal), quoted(&digits)),
        (Some(spelling), None) | (None, Some(spelling)) => format!("write {}", quoted(&spelling)),
        (None, None) => "write digits with at most one point, such as `1.5`".to_owned(),
    })
}

const WITHIN_RANGE: &str = "choose a value in that range";

/// The digits of a number written in thousands, such as `12,000`.
fn without_grouping(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.split([',', '.', ' ', '_']).collect();
    let digits = groups.concat();
    let in_thousands = groups.len() > 1 && groups.iter().skip(1).all(|group| group.len() == 3);
    (in_thousands && !digits.starts_with('0') && digits.parse::<i64>().is_ok()).then_some(digits)
}

fn describe<T: Display>(kind: &str, range: &impl RangeBounds<T>) -> String {
    let low = match range.start_bound() {
        Bound::Included(low) => Some(format!("of at least {low}")),
        Bound::Excluded(low) => Some(format!("above {low}")),
        Bound::Unbounded => None,
    };
    match (range.start_bound(), low, range.end_bound()) {
        (Bound::Included(low), _, Bound::Included(high)) => format!("{kind} from {low} to {high}"),
        (_, Some(low), Bound::Included(high)) => format!("{kind} {low} and at most {high}"),
        (_, Some(low), Bound::Excluded(high)) => format!("{kind} {low} and below {high}"),
        (_, Some(low), Bound::Unbounded) => format!("{kind} {low}"),
        (_, None, Bound::Included(high)) => format!("{kind} of at most {high}"),
        (_, None, Bound::Excluded(high)) => format!("{kind} below {high}"),
        (_, None, Bound::Unbounded) => kind.to_owned(),
    }
}
