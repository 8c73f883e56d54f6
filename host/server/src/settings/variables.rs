//! `${NAME}` and `${NAME:-default}` in the values of `server.yml`.

use std::{collections::BTreeSet, ffi::OsString};

use mortar_config::{Document, Scalar, limits::MAX_FILE_BYTES};
use mortar_runtime::wit::Problem;

use super::{Settings, secrets::names_a_secret};

const HOW_TO_ESCAPE: &str = "if `${` is meant as text, write `$${`";
/// This is the bound that the config reader sets on its own errors.
const MOST_PROBLEMS: usize = mortar_config::limits::MAX_PROBLEMS;

/// Looks up an environment variable.
type Lookup<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Reads the settings, with their variables filled in. No problem quotes a secret from the environment.
pub fn parse(file: &str, bytes: &[u8], lookup: Lookup<'_>) -> (Settings, Vec<Problem>) {
    let mut filler = Filler { file, lookup, problems: Vec::new(), secret_lines: BTreeSet::new(), bytes_filled: 0 };
    let mut document = Document::parse(file, bytes);
    let is_unreadable = document.has_errors();
    document.rewrite(|scalar| filler.fill(scalar));
    let (settings, mut problems) = Settings::read(&document, file, bytes);

    let is_at_a_secret = |problem: &Problem| problem.line.is_some_and(|line| filler.secret_lines.contains(&line));
    if problems.iter().any(is_at_a_secret) {
        // A reader that never saw the secret cannot quote it.
        let (_, as_typed) = Settings::parse(file, bytes);
        for problem in problems.iter_mut().filter(|problem| is_at_a_secret(problem)) {
            let same = as_typed.iter().find(|other| (other.line, other.is_error) == (problem.line, problem.is_error));
            problem.message =
                same.map_or("the value from the environment cannot be used here", |same| &same.message).to_owned();
        }
    }
    if is_unreadable {
        advise_quotes(&mortar_config::decode(bytes), &mut problems);
    }
    problems.extend(filler.problems);
    problems.sort_by_key(|problem| problem.line.unwrap_or(u32::MAX));
    (settings, problems)
}

/// YAML takes the braces of a variable for its own when they stand inside others.
fn advise_quotes(text: &str, problems: &mut [Problem]) {
    for problem in problems.iter_mut().filter(|problem| problem.is_error) {
        let line = problem.line.and_then(|line| text.lines().nth((line as usize).checked_sub(1)?));
        if line.and_then(|line| line.split_once("${")).is_some_and(|(before, _)| before.contains(['{', '['])) {
            problem.message += r#". Inside { } or [ ], a variable needs quotes, as in "${NAME}""#;
        }
    }
}

struct Filler<'a> {
    file: &'a str,
    lookup: Lookup<'a>,
    problems: Vec<Problem>,
    /// These lines have had a secret filled in.
    secret_lines: BTreeSet<u32>,
    bytes_filled: usize,
}

/// What stands between `${` and `}`.
struct Reference<'a> {
    name: &'a str,
    default: Option<&'a str>,
}

impl<'a> Reference<'a> {
    /// Reads the text that follows a `${`, and returns what follows the `}` too.
    fn at_start_of(text: &'a str) -> Option<(Self, &'a str)> {
        let (name, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?);
        name.chars().next().filter(|first| !first.is_ascii_digit())?;
        match rest.strip_prefix(":-") {
            Some(rest) => rest.split_once('}').map(|(default, rest)| (Self { name, default: Some(default) }, rest)),
            None => Some((Self { name, default: None }, rest.strip_prefix('}')?)),
        }
    }
}

impl Filler<'_> {
    /// Returns the value with its variables filled in, or `None` if that fails or leaves nothing.
    fn fill(&mut self, Scalar { keys, line, text }: Scalar<'_>) -> Option<String> {
        let is_secret = keys.iter().any(|key| names_a_secret(key));
        let (mut filled, mut rest, mut is_whole) = (String::new(), text, true);
        while let Some((before, after)) = rest.split_once("${") {
            rest = after;
            if let Some(before) = before.strip_suffix('$') {
                filled.extend([before, "${"]);
                continue;
            }
            filled += before;
            // A password from before there were variables may well hold these two characters.
            let Some((reference, after)) = Reference::at_start_of(after) else {
                let forms = "write a variable as `${NAME}` or `${NAME:-default}`";
                self.report(
                    line,
                    false,
                    format!("`${{` starts no variable here, and is kept; {forms}, or {HOW_TO_ESCAPE}"),
                );
                filled += "${";
                continue;
            };
            rest = after;
            if is_secret || names_a_secret(reference.name) {
                self.secret_lines.insert(line);
            }
            match self.value_of(&reference) {
                Ok(value) => filled += &value,
                Err(cause) => {
                    // Such a name is more likely a piece of a password.
                    let is_hidden = is_secret && reference.name.contains(|letter: char| letter.is_ascii_lowercase());
                    let name = if is_hidden { "in this value" } else { reference.name };
                    self.report(line, true, format!("the environment variable {name:.80} {cause}"));
                    is_whole = false;
                }
            }
        }
        filled += rest;
        (is_whole && (text.is_empty() || !filled.is_empty())).then_some(filled)
    }

    /// An error is worded to follow the variable's name.
    fn value_of(&mut self, reference: &Reference<'_>) -> Result<String, String> {
        if reference.default.is_some_and(|default| default.contains("${")) {
            return Err("has a default with `${` in it; a default is plain text".to_owned());
        }
        let value = (self.lookup)(reference.name).map(OsString::into_string).transpose();
        let value = match (value.map_err(|_| "is not UTF-8 text")?, reference.default) {
            (Some(value), _) if !value.is_empty() => value,
            (_, Some(default)) => default.to_owned(),
            // Docker Compose hands on a variable that it lacks as an empty one.
            (Some(_), None) => return Err("is empty; set it, or allow that with `${NAME:-}`".to_owned()),
            (None, None) => {
                return Err(format!("is not set; set it, give it a `${{NAME:-default}}`, or {HOW_TO_ESCAPE}"));
            }
        };
        self.bytes_filled += value.len();
        if self.bytes_filled > MAX_FILE_BYTES {
            return Err(format!("brings the file's variables to more than {} MiB", MAX_FILE_BYTES >> 20));
        }
        Ok(value)
    }

    fn report(&mut self, line: u32, is_error: bool, message: String) {
        let alike = || self.problems.iter().filter(|known| known.is_error == is_error);
        if alike().count() < MOST_PROBLEMS && !alike().any(|known| known.line == Some(line) && known.message == message)
        {
            self.problems.push(Problem { file: self.file.to_owned(), line: Some(line), message, is_error });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_with(file: &str, variables: &[(&str, &str)]) -> (Settings, Vec<Problem>) {
        let lookup = |name: &str| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.into());
        parse("server.yml", file.as_bytes(), &lookup)
    }

    #[test]
    fn variables_defaults_and_literals_are_filled_in() {
        for (typed, expected) in [
            ("${A}", "one"),
            ("'${A} and ${A}${B_2}'", "one and one${A}"),
            ("${A:-two}", "one"),
            ("${UNSET:-two words}!", "two words!"),
            ("${EMPTY:-127.0.0.1:80}", "127.0.0.1:80"),
            ("a${UNSET:-}b", "ab"),
            ("$${A} $${UNSET}", "${A} ${UNSET}"),
            ("$5, pa$$word, $A and {A}", "$5, pa$$word, $A and {A}"),
            ("Hi # ${UNSET}", "Hi"),
            ("''", ""),
        ] {
            let variables = [("A", "one"), ("B_2", "${A}"), ("EMPTY", "")];
            let (settings, problems) = parse_with(&format!("motd: {typed}\n"), &variables);
            assert!(problems.is_empty(), "{typed}: {problems:?}");
            assert_eq!(settings.network.motd, expected);
        }
    }

    #[test]
    fn variables_give_numbers_items_and_nested_values_and_nothing_leaves_a_key_out() {
        let file = "max-players: ${N}\ngrants:\n  a:\n  - http:${HOST}\n  - ${MORE:-}\nsecrets: {a: {b: \"${B}\"}}\n\
                    rcon-password: ${RCON:-}\nmetrics-listen: ${METRICS:-}\n";
        let (settings, problems) = parse_with(file, &[("N", "7"), ("HOST", "a.org"), ("B", "c")]);
        assert!(problems.is_empty(), "{problems:?}");
        let plain = "max-players: 7\ngrants: {a: [http:a.org]}\nsecrets: {a: {b: c}}\n";
        assert_eq!(settings, Settings::parse("server.yml", plain.as_bytes()).0);
    }

    #[test]
    fn no_value_changes_the_structure() {
        for value in ["x\nauth: online", "a: b", "[a, b]", "' # \"", "*alias", "&a !b", "null", "~", "---\n", " x "] {
            for typed in ["${A}", "'${A}'", "\"${A}\"", ">-\n  ${A}"] {
                let (settings, problems) = parse_with(&format!("motd: {typed}\n"), &[("A", value)]);
                let mut expected = Settings::default();
                expected.network.motd = value.to_owned();
                assert_eq!((settings, problems.len()), (expected, 0), "{typed} with {value}");
            }
        }
    }

    #[test]
    fn a_variable_that_cannot_be_filled_in_is_one_error_at_its_line() {
        for (typed, part) in [
            ("max-players: ${PLAYERS}", "PLAYERS is not set"),
            ("rcon-password: ${RCON_PASSWORD}", "RCON_PASSWORD is not set"),
            ("auth: ${EMPTY}", "EMPTY is empty"),
            ("web: ${A:-${B}}", "a default is plain text"),
            ("max-players: ${WORD}", "not `many`"),
            ("secrets: {a: {b: ${WORD}}}", "needs quotes"),
            ("grants: {a: [${WORD}]}", "needs quotes"),
        ] {
            let (_, problems) = parse_with(&format!("motd: Hi\n{typed}\n"), &[("EMPTY", ""), ("WORD", "many")]);
            assert_eq!((problems.len(), problems[0].line, problems[0].is_error), (1, Some(2), true), "{problems:?}");
            assert!(problems[0].message.contains(part), "{typed}: {problems:?}");
        }
        let (_, problems) = parse_with("motd: ${A}${A}${A}\n", &[("A", &"a".repeat(1 << 20))]);
        assert!(problems[0].is_error && problems[0].message.contains("2 MiB"), "{problems:?}");
    }

    #[test]
    fn a_password_from_before_variables_is_kept_or_refused_and_never_quoted() {
        for password in ["hunter${", "a${1hunter}", "a${hunter-b}", "${}hunter"] {
            let (settings, problems) = parse_with(&format!("rcon-password: {password}\n"), &[]);
            assert_eq!(settings.admin.rcon.unwrap().password, password);
            assert!(!problems[0].is_error && !problems[0].message.contains("hunter"), "{problems:?}");
        }
        let (settings, problems) = parse_with("rcon-password: a${hunter}b\n", &[]);
        assert!(settings.admin.rcon.is_none() && problems[0].is_error);
        assert!(problems[0].message.contains("`$${`") && !problems[0].message.contains("hunter"), "{problems:?}");
    }

    #[test]
    fn no_message_quotes_a_secret_from_the_environment() {
        for file in [
            "secrets: ${A}\n",
            "secrets:\n  chat: ${A}\n",
            "grants:\n  rcon-password: ${A}\n",
            "rcon-listen: ${RCON_PASSWORD}\n",
            "max-players: ${MY_TOKEN}\n",
            "main-world: ${RCON_PASSWORD}\n",
            "motd: &a ${MY_TOKEN}\nmax-players: *a\n",
        ] {
            let variables = ["A", "RCON_PASSWORD", "MY_TOKEN"].map(|name| (name, "`x:hunter2\n`hunter2"));
            let (_, problems) = parse_with(file, &variables);
            assert!(problems.iter().any(|problem| problem.is_error), "{file}");
            assert!(problems.iter().all(|problem| !problem.message.contains("hunter")), "{file}: {problems:?}");
        }
    }
}
