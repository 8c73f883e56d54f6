//! What follows `expect` in a test.

use std::cmp::Ordering;

use serde_json::Value;

/// What came of a console line.
pub struct Happened {
    pub ok: bool,
    /// This is the line's result, and every message, event and log line that it caused.
    pub text: String,
    pub data: Value,
}

/// What an `expect` line asks of the console line above it.
#[derive(Debug, PartialEq)]
pub enum Expectation {
    Said(String),
    NotSaid(String),
    Error(String),
    Data { path: Vec<String>, operator: &'static str, value: Value },
}

/// Longer operators come first, since they start with the shorter.
const OPERATORS: [&str; 7] = ["!=", "<=", ">=", "==", "=", "<", ">"];

impl Expectation {
    /// Reads what follows the word `expect`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()));
        let is_data = word.strip_prefix("data").is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        match word {
            "" | "not" if rest.is_empty() => Err("say what to expect, as in `expect Hello`".to_owned()),
            "not" => Ok(Self::NotSaid(unquoted(rest))),
            "error" => Ok(Self::Error(unquoted(rest))),
            _ if is_data => Self::parse_data(&text["data".len()..]),
            _ => Ok(Self::Said(unquoted(text))),
        }
    }

    fn parse_data(text: &str) -> Result<Self, String> {
        let (path, rest) = text.split_at(text.find(['!', '<', '>', '=']).unwrap_or(text.len()));
        let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator));
        let operator = operator.ok_or("compare data with =, !=, <, <=, > or >=, as in `expect data.count = 2`")?;
        let value = rest[operator.len()..].trim();
        let value = serde_json::from_str(value).unwrap_or_else(|_| Value::from(value));
        if operator.starts_with(['<', '>']) && !value.is_number() {
            return Err(format!("{operator} compares numbers, and {value} is not one"));
        }
        let path = path.trim().split(['.', '[', ']']).filter(|key| !key.is_empty()).map(str::to_owned).collect();
        Ok(Self::Data { path, operator, value })
    }

    /// Checks the expectation. An error is what happened instead.
    pub fn check(&self, happened: &Happened) -> Result<(), String> {
        let said = || if happened.text.is_empty() { "nothing was said".to_owned() } else { happened.text.clone() };
        match self {
            Self::Said(part) => happened.text.contains(part).then_some(()).ok_or_else(said),
            Self::NotSaid(part) => (!happened.text.contains(part)).then_some(()).ok_or_else(said),
            Self::Error(_) if happened.ok => Err(format!("it succeeded: {}", said())),
            Self::Error(part) => happened.text.contains(part).then_some(()).ok_or_else(said),
            Self::Data { path, operator, value } => {
                let found = path.iter().try_fold(happened.data.clone(), |value, key| member(&value, key));
                let found =
                    found.ok_or_else(|| format!("there is no such field in {:.400}", happened.data.to_string()))?;
                holds(&found, operator, value).then_some(()).ok_or_else(|| format!("it is {:.400}", found.to_string()))
            }
        }
    }
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).to_owned()
}

fn member(value: &Value, key: &str) -> Option<Value> {
    match value {
        Value::Array(items) if key == "length" => Some(items.len().into()),
        Value::Array(items) => items.get(key.parse::<usize>().ok()?).cloned(),
        _ => value.get(key).cloned(),
    }
}

fn holds(found: &Value, operator: &str, wanted: &Value) -> bool {
    let order = match found.as_f64().zip(wanted.as_f64()) {
        Some((found, wanted)) => found.partial_cmp(&wanted),
        None => (found == wanted).then_some(Ordering::Equal),
    };
    match (operator, order) {
        ("!=", order) => order != Some(Ordering::Equal),
        (_, Some(Ordering::Less)) => operator.contains('<'),
        (_, Some(Ordering::Equal)) => operator.contains('='),
        (_, Some(Ordering::Greater)) => operator.contains('>'),
        (_, None) => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn check(expectation: &str) -> Result<(), String> {
        let data = json!({ "gold": 20.0, "state": "IDLE", "mobs": [{ "x": 1 }, { "x": 5 }] });
        Expectation::parse(expectation)?.check(&Happened { ok: true, text: "database is not ready".to_owned(), data })
    }

    #[test]
    fn each_form_passes_when_it_holds() {
        let text = ["is not", "database is", "\"not ready\"", "not Ready"];
        let data = ["data.gold = 20", "data.gold>=20", "data.gold < 21", "data.state = IDLE", "data.state != \"WAVE\""];
        for expectation in
            [&text[..], &data, &["data.mobs.1.x = 5", "data.mobs[0].x == 1", "data.mobs.length = 2"]].concat()
        {
            assert_eq!(check(expectation), Ok(()), "{expectation}");
        }
    }

    #[test]
    fn each_form_says_what_happened_instead() {
        let cases = [
            ("Ready", "database is not ready"),
            ("not ready", "database is not ready"),
            ("error", "it succeeded"),
            ("data.gold > 20", "it is 20.0"),
            ("data.state < 3", "it is \"IDLE\""),
            ("data.golf != 1", "no such field"),
            ("data.gold", "compare data with"),
            ("data.gold < many", "compares numbers"),
            ("", "say what to expect"),
        ];
        for (expectation, reason) in cases {
            assert!(check(expectation).is_err_and(|said| said.contains(reason)), "{expectation}");
        }
    }
}
