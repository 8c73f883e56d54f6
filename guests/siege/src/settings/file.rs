//! Reads the file. Keys stand at the top or in any group, and a grouped one wins.

use mortar_config::{Document, Node, Problem, Severity, decode};

use super::{Changes, Key, OBSIDIAN_HARDNESS, Settings, key::ValueKind};

pub const FILE: &str = "lethalbreed.json";

pub struct Reading {
    /// There are no changes if the file does not parse.
    pub changes: Option<Changes>,
    pub problems: Vec<Problem>,
    /// The mod's keys that do nothing here.
    pub unused: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Reading {
    parse(bytes, true)
}

/// Does as [`read`] does, with no word of unknown keys. Finding their suggestions costs far more than the rest.
pub fn skim(bytes: &[u8]) -> Reading {
    parse(bytes, false)
}

fn parse(bytes: &[u8], tells_of_unknown_keys: bool) -> Reading {
    let text = without_comments(&decode(bytes));
    let document = Document::parse(FILE, text.as_bytes());
    let top = document.root().entries();
    if document.has_errors() {
        let mut problems = document.problems();
        problems.retain(|problem| problem.severity == Severity::Error);
        return Reading {
            changes: None,
            problems: problems.into_iter().map(|problem| in_terms_of_json(problem, &text)).collect(),
            unused: vec![],
        };
    }

    let is_group = |(name, node): &(&str, Node)| node.is_map() && Key::find(name).is_none();
    let (groups, flat): (Vec<_>, Vec<_>) = top.into_iter().partition(is_group);
    let (defaults, mut changes, mut unused) = (Settings::default(), Changes::new(), Vec::new());
    for (name, node) in flat.into_iter().chain(groups.iter().flat_map(|(_, group)| group.entries())) {
        match Key::find(name) {
            Some(key) => match value_of(key, node) {
                Some(value) if value == (key.get)(&defaults) => drop(changes.remove(key.field)),
                Some(value) => drop(changes.insert(key.field.to_owned(), value)),
                None => {}
            },
            None if !tells_of_unknown_keys => {}
            None if Key::is_unused(name) => unused.push(name.to_owned()),
            None => {
                let shown: String = name.chars().take(60).collect();
                node.warn(format!("unknown key `{shown}` is ignored"), Key::suggestion(name));
            }
        }
    }
    // A value that cannot be read costs only its own key.
    let problems = document.problems().into_iter().map(|problem| match problem.severity {
        Severity::Error => {
            Problem { severity: Severity::Warning, message: problem.message + ", so it is ignored", ..problem }
        }
        Severity::Warning => problem,
    });
    Reading { changes: Some(changes), problems: problems.collect(), unused }
}

fn value_of(key: &Key, node: Node) -> Option<f64> {
    let written = match key.kind {
        ValueKind::Switch => u8::from(node.boolean()?).into(),
        ValueKind::Whole => node.integer()? as f64,
        ValueKind::Real => node.number()?,
    };
    let value = written.clamp(*key.range.start(), *key.range.end());
    if value != written {
        node.warn(format!("`{}` takes {}, so {value} is used", key.name(), key.takes()), None);
    }
    if key.field == "break_max_hardness" && value < OBSIDIAN_HARDNESS {
        let message = format!("`breakMaxHardness` is {value}, so obsidian is immune");
        node.warn(message, Some(format!("write {OBSIDIAN_HARDNESS} to let the horde eat it")));
    }
    Some(value)
}

/// JSON has no comments, but admins write them. Lines keep their numbers.
fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [if line.trim_start().starts_with("//") { "" } else { line }, "\n"]).collect()
}

/// The reader forgives more than a JSON parser does, but speaks of YAML and blames the opening brace.
fn in_terms_of_json(problem: Problem, text: &str) -> Problem {
    let Err(cause) = serde_json::from_str::<serde::de::IgnoredAny>(text) else {
        return Problem { suggestion: Some("write `{\"key\": value, ...}`".to_owned()), ..problem };
    };
    let message = cause.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    let suggestion = Some("check the commas, double quotes and braces here and on the line before".to_owned());
    Problem { line: Some(cause.line() as u32), message: format!("this is not JSON: {message}"), suggestion, ..problem }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{KEYS, unused::unused_keys};

    const SHIPPED: &str = include_str!("../../../../plugins/Siege/lethalbreed.json");

    fn settings(text: &str) -> (Settings, Vec<String>) {
        let reading = read(text.as_bytes());
        (Settings::with(&reading.changes.unwrap()), reading.problems.iter().map(Problem::to_string).collect())
    }

    #[test]
    fn the_shipped_file_lists_every_key_at_its_default() {
        assert_eq!(settings(SHIPPED), (Settings::default(), vec![]));
        assert!(KEYS.iter().all(|key| SHIPPED.contains(&format!("\"{}\":", key.name()))));
    }

    #[test]
    fn all_of_the_mods_keys_are_known() {
        let the_mods = KEYS.iter().filter(|key| !key.field.starts_with("learn_") && !key.field.starts_with("play_"));
        assert_eq!(the_mods.count() + unused_keys().count(), 336);
        assert!(unused_keys().all(|name| Key::find(name).is_none()));
    }

    #[test]
    fn a_grouped_key_wins_wherever_it_stands() {
        let (read, problems) = settings(r#"{"Any":{"breachRadius":9},"breachRadius":2,"leapEnabled":false}"#);
        assert_eq!((read.breach_radius, read.leap_enabled, problems.len()), (9.0, false, 0));
    }

    #[test]
    fn lines_of_comment_are_passed_over() {
        assert_eq!(
            settings("// mine\n{\n  // faster: 3\n  \"navSpeed\": 2\n}"),
            (Settings { nav_speed: 2.0, ..Settings::default() }, vec![])
        );
    }

    #[test]
    fn old_french_names_are_read() {
        assert_eq!(settings(r#"{"specialHurleurPhase": 7}"#).0.special_screamer_phase, 7);
    }

    #[test]
    fn a_bad_value_costs_only_its_key() {
        let (read, problems) = settings("{\n\"leapChance\": 7,\n\"navSpeed\": \"fast\",\n\"breachRadios\": 3\n}");
        assert_eq!((read.leap_chance, read.nav_speed, read.breach_radius), (1.0, 1.0, 6.0));
        assert_eq!(
            problems,
            [
                "lethalbreed.json:2: `leapChance` takes a number from 0 to 1, so 1 is used",
                "lethalbreed.json:3: `navSpeed` should be a number, not `fast`, so it is ignored; \
                 write digits with at most one point, such as `1.5`",
                "lethalbreed.json:4: unknown key `breachRadios` is ignored; did you mean `breachRadius`?",
            ]
        );
    }

    #[test]
    fn a_file_that_does_not_parse_gives_no_settings() {
        for broken in ["{\"navSpeed\": 2", "[1, 2]", "{\n\"navSpeed\": 2\n\"leapChance\": 1\n}"] {
            let reading = read(broken.as_bytes());
            assert!(reading.changes.is_none() && reading.problems.len() == 1, "{broken}");
        }
    }
}
