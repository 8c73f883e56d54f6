//! Reads a test's lines.

use super::expectation::Expectation;

/// What a line does. A path is from the project's folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    /// It is typed at the console.
    Type,
    /// `@load PATH` adds another plugin.
    Load(&'a str),
    /// `@from PATH` starts the server with an older version of the plugin.
    From(&'a str),
    /// `@swap` puts the version that is being tested in that one's place.
    Swap,
}

/// A line, with its number, and the `expect` lines under it.
pub struct Step<'a> {
    pub number: usize,
    pub line: &'a str,
    pub action: Action<'a>,
    pub expectations: Vec<(usize, &'a str, Expectation)>,
}

/// Why a script did not pass.
#[derive(Debug)]
pub struct Failure {
    pub number: usize,
    pub line: String,
    pub expected: String,
    pub happened: String,
    pub hint: &'static str,
}

impl Step<'_> {
    /// Blames this line.
    pub fn failure(&self, expected: &str, happened: impl Into<String>) -> Failure {
        let (line, expected) = (self.line.to_owned(), expected.to_owned());
        Failure { number: self.number, line, expected, happened: happened.into(), hint: "" }
    }
}

/// Reads a whole script, so that a mistake in it is found before anything runs.
pub fn steps_of(script: &str) -> Result<Vec<Step<'_>>, Failure> {
    let mut steps: Vec<Step<'_>> = Vec::new();
    for (number, line) in
        (1..).zip(script.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let step = Step { number, line, action: Action::Type, expectations: Vec::new() };
        if word.eq_ignore_ascii_case("expect") {
            let mistake = |happened: &str| step.failure("a valid `expect` line", happened);
            let above = steps.last_mut().ok_or_else(|| mistake("no console line comes before it"))?;
            above.expectations.push((number, rest, Expectation::parse(rest).map_err(|cause| mistake(&cause))?));
        } else {
            let action = action_of(word, rest, &steps).map_err(|cause| step.failure("a valid `@` line", cause))?;
            steps.push(Step { action, ..step });
        }
    }
    match steps.first() {
        Some(first) if matches!(first.action, Action::From(_)) && steps.iter().all(|it| it.action != Action::Swap) => {
            Err(first.failure("a `@swap` further down", "the version that is being tested would never run"))
        }
        _ => Ok(steps),
    }
}

fn action_of<'a>(word: &str, rest: &'a str, above: &[Step<'_>]) -> Result<Action<'a>, &'static str> {
    let path = rest.trim_matches('"');
    match word.to_lowercase().as_str() {
        "@load" | "@from" if path.is_empty() => Err("name a plugin's folder or a .wasm, as in `@load ../economy`"),
        "@load" => Ok(Action::Load(path)),
        "@from" if above.is_empty() => Ok(Action::From(path)),
        "@from" => Err("`@from` must be the script's first line"),
        "@swap" if !rest.is_empty() => Err("nothing follows `@swap`: it brings in the plugin that is being tested"),
        "@swap" if above.first().is_some_and(|first| matches!(first.action, Action::From(_))) => Ok(Action::Swap),
        "@swap" => Err("`@swap` needs an older version to replace; start the script with `@from PATH`"),
        word if word.starts_with('@') => Err("there are `@load PATH`, `@from PATH` and `@swap`"),
        _ => Ok(Action::Type),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_is_read() {
        let steps =
            steps_of("# Old first.\n@from old.wasm\n@load \"../my bank\"\nload x\n@swap\nexpect error").unwrap();
        let actions: Vec<_> = steps.iter().map(|step| step.action).collect();
        assert_eq!(actions, [Action::From("old.wasm"), Action::Load("../my bank"), Action::Type, Action::Swap]);
        assert_eq!(steps[3].expectations.len(), 1);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (script, number, cause) in [
            ("list\n@load", 2, "name a plugin's folder"),
            ("list\n@from old", 2, "first line"),
            ("@from old\nlist", 1, "would never run"),
            ("list\n\n@swap", 3, "start the script with `@from PATH`"),
            ("@from old\n@swap new", 2, "nothing follows"),
            ("@laod x", 1, "there are `@load PATH`"),
            ("expect x", 1, "no console line"),
        ] {
            let failure = steps_of(script).err().unwrap();
            assert!(failure.number == number && failure.happened.contains(cause), "{script}: {failure:?}");
        }
    }
}
