//! Runs the console scripts in a project's `tests/`, each on a fresh server.

use std::{cell::RefCell, fs, path::Path, rc::Rc};

use anyhow::{Context as _, Result, ensure};
use mortar_runtime::Compiler;
use mortar_server::{Line, Mode, Options, Server, shared_compiler, terminal::say};
use tempfile::TempDir;

use super::{
    Project,
    build::Built,
    expectation::{Expectation, Happened},
    files_under, write_file,
};

/// A line, with its number, and the `expect` lines under it.
struct Step<'a> {
    number: usize,
    line: &'a str,
    expectations: Vec<(usize, &'a str, Expectation)>,
}

struct Failure {
    number: usize,
    line: String,
    expected: String,
    happened: String,
}

/// Builds the plugin at `path` and runs its scripts. Returns whether all of them passed.
pub fn test(path: &Path) -> Result<bool> {
    let (project, compiler) = (Project::open(path)?, shared_compiler()?);
    let (tests, extras) = (path.join("tests"), path.join("tests/server"));
    let is_script =
        |file: &Path| file.extension().is_some_and(|extension| extension == "txt") && !file.starts_with(&extras);
    let scripts: Vec<_> = files_under(&tests).into_iter().filter(|file| is_script(file)).collect();
    ensure!(!scripts.is_empty(), "{} has no .txt scripts", tests.display());
    let built = project.build(&compiler)?;
    let folder = server_folder(&built, &extras)?;

    let mut failed = 0;
    for file in &scripts {
        let script = mortar_config::decode(&fs::read(file).with_context(|| format!("cannot read {}", file.display()))?);
        let run = |reloaded| Session::start(folder.path(), &compiler).map(|session| session.run(&script, reloaded));
        let (outcome, hint) = match run(None)? {
            Ok(()) => (run(Some(&built.manifest.name))?, RELOAD_HINT),
            failure => (failure, ""),
        };
        match outcome {
            Ok(()) => say(&format!("ok    {}", file.display())),
            Err(Failure { number, line, expected, happened }) => {
                let happened = happened.replace('\n', "\n              ");
                say(&format!("FAIL  {}:{number}\n  line:       {line}", file.display()));
                say(&format!("  expected:   {expected}\n  happened:   {happened}{hint}"));
                failed += 1;
            }
        }
    }
    say(&format!("{} passed, {failed} failed", scripts.len() - failed));
    Ok(failed == 0)
}

const RELOAD_HINT: &str = "\n  It passes as written, but not with a reload before each line: the plugin keeps something in \
                           its own memory that belongs in durable state.";

/// Makes a server folder with the plugin, the grants that it wants, and then whatever is in `extras`.
fn server_folder(built: &Built, extras: &Path) -> Result<TempDir> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    built.write_into(&folder.path().join("plugins"))?;
    let settings = format!("grants:\n  {}: [{}]\n", built.manifest.name, built.manifest.wanted_grants.join(", "));
    write_file(&folder.path().join("server.yml"), settings.as_bytes())?;
    for file in files_under(extras) {
        let content = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        write_file(&folder.path().join(file.strip_prefix(extras)?), &content)?;
    }
    Ok(folder)
}

struct Session {
    server: Server,
    heard: Rc<RefCell<Vec<Line>>>,
}

impl Session {
    fn start(folder: &Path, compiler: &Compiler) -> Result<Self> {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let (options, sink) =
            (Options { folder: folder.to_owned(), mode: Mode::Sim, seed: 0, record: None }, heard.clone());
        let mut session = Self {
            server: Server::start(&options, compiler.clone(), move |line| sink.borrow_mut().push(line))?,
            heard,
        };
        let has_errors = session.heard.borrow().iter().any(|line| line.to_json()["level"] == "error");
        let said = session.take_text();
        ensure!(!has_errors, "the plugin did not start cleanly:\n{said}");
        Ok(session)
    }

    fn run(mut self, script: &str, reloaded: Option<&str>) -> Result<(), Failure> {
        for Step { number, line, expectations } in steps_of(script)? {
            let failure = |number, expected: &str, happened| Failure {
                number,
                line: line.to_owned(),
                expected: expected.to_owned(),
                happened,
            };
            if let Some(reload) =
                reloaded.map(|plugin| self.type_line(&format!("plugin reload {plugin}"))).filter(|reload| !reload.ok)
            {
                return Err(failure(number, "a reload before it", reload.text));
            }
            let (faults_before, happened) = (self.faults(), self.type_line(line));
            if self.faults() > faults_before {
                return Err(failure(number, "no fault", happened.text));
            }
            if !happened.ok
                && !expectations.iter().any(|(.., expectation)| matches!(expectation, Expectation::Error(_)))
            {
                return Err(failure(number, "success, since no `expect error` follows", happened.text));
            }
            for (number, text, expectation) in expectations {
                expectation.check(&happened).map_err(|instead| failure(number, text, instead))?;
            }
        }
        Ok(())
    }

    fn type_line(&mut self, line: &str) -> Happened {
        let outcome = self.server.console(line).unwrap_or_default();
        Happened { ok: outcome.ok, text: self.take_text(), data: outcome.data }
    }

    fn take_text(&mut self) -> String {
        let text_of = |line: Line| match line {
            Line::Event { name, json, .. } => Some(format!("[event {name}] {json}")),
            line => line.to_text(false),
        };
        self.heard.take().into_iter().filter_map(text_of).collect::<Vec<_>>().join("\n")
    }

    fn faults(&self) -> u64 {
        self.server.runtime().plugins().map(|(owner, _)| self.server.runtime().costs(owner).faults).sum()
    }
}

fn steps_of(script: &str) -> Result<Vec<Step<'_>>, Failure> {
    let mut steps: Vec<Step<'_>> = Vec::new();
    for (number, line) in
        (1..).zip(script.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if !word.eq_ignore_ascii_case("expect") {
            steps.push(Step { number, line, expectations: Vec::new() });
            continue;
        }
        let mistake = |happened| Failure {
            number,
            line: line.to_owned(),
            expected: "a valid `expect` line".to_owned(),
            happened,
        };
        let step = steps.last_mut().ok_or_else(|| mistake("no console line comes before it".to_owned()))?;
        step.expectations.push((number, rest.trim(), Expectation::parse(rest).map_err(mistake)?));
    }
    Ok(steps)
}
