//! One run of a script, on a server of its own.

use std::{cell::RefCell, rc::Rc};

use anyhow::{Result, ensure};
use mortar_runtime::fingerprint;
use mortar_server::{Line, Mode, Options, Server};
use serde_json::Value;

use super::{
    Suite,
    expectation::{Expectation, Happened},
    folder::ServerFolder,
    script::{Action, Failure, Step},
};
use crate::build::Built;

const GRANTS_HINT: &str = "\n  tests/server/server.yml withholds a grant that a plugin wants. Without a section `grants:` \
                           there, each gets those that it wants.";

/// A server, with what it has said since the last line.
pub struct Session<'a> {
    suite: &'a Suite,
    server: Server,
    folder: ServerFolder,
    heard: Rc<RefCell<Vec<Line>>>,
    /// This is the older version, until a swap has replaced it.
    older: Option<&'a Built>,
}

impl<'a> Session<'a> {
    /// Runs the steps. With `reloads`, the plugin that is being tested is reloaded before each.
    pub fn run(suite: &'a Suite, steps: &[Step<'_>], reloads: bool) -> Result<Result<(), Failure>> {
        let older = match steps.first().map(|step| step.action) {
            Some(Action::From(path)) => suite.others.get(path),
            _ => None,
        };
        let mut session = Self::start(suite, older)?;
        for step in steps {
            if let Err(failure) = session.take(step, reloads)? {
                let hint = if session.folder.withholds_grants() { GRANTS_HINT } else { "" };
                return Ok(Err(Failure { hint, ..failure }));
            }
        }
        Ok(Ok(()))
    }

    fn start(suite: &'a Suite, older: Option<&'a Built>) -> Result<Self> {
        let mut folder = ServerFolder::new(&suite.project.join("tests/server"))?;
        folder.put(older.unwrap_or(&suite.tested))?;
        let heard = Rc::new(RefCell::new(Vec::new()));
        let (options, sink) =
            (Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed: 0, record: None }, heard.clone());
        let server = Server::start(&options, suite.compiler.clone(), move |line| sink.borrow_mut().push(line))?;
        let mut session = Self { suite, server, folder, heard, older };
        let (has_errors, said) = (session.has_logged_errors(), session.take_text());
        ensure!(!has_errors, "the plugin did not start cleanly:\n{said}");
        Ok(session)
    }

    fn take(&mut self, step: &Step<'_>, reloads: bool) -> Result<Result<(), Failure>> {
        // What an older version forgets is no fault of this one.
        if reloads && self.older.is_none() {
            let reload = self.type_line(&format!("plugin reload {}", self.suite.tested.manifest.name));
            if !reload.ok {
                return Ok(Err(step.failure("a reload before it", reload.text)));
            }
        }
        let (suite, faults_before) = (self.suite, self.faults());
        let happened = match step.action {
            Action::Type => self.type_line(step.line),
            Action::Load(path) => self.drop_in(&suite.others[path])?,
            Action::From(_) => Happened { ok: true, text: String::new(), data: Value::Null },
            Action::Swap => self.swap()?,
        };
        Ok(if self.faults() > faults_before {
            Err(step.failure("no fault", happened.text))
        } else {
            check(step, happened)
        })
    }

    fn type_line(&mut self, line: &str) -> Happened {
        let outcome = self.server.console(line).unwrap_or_default();
        Happened { ok: outcome.ok, text: self.take_text(), data: outcome.data }
    }

    /// Does as an admin who copies a file into `plugins/`.
    fn drop_in(&mut self, plugin: &Built) -> Result<Happened> {
        self.folder.put(plugin)?;
        self.server.rescan_plugins();
        Ok(Happened { ok: self.runs(plugin) && !self.has_logged_errors(), text: self.take_text(), data: Value::Null })
    }

    fn swap(&mut self) -> Result<Happened> {
        let suite = self.suite;
        let happened = self.drop_in(&suite.tested)?;
        if self.runs(&suite.tested) {
            self.older = None;
        }
        Ok(happened)
    }

    fn runs(&self, plugin: &Built) -> bool {
        let runtime = self.server.runtime();
        let program = runtime.known_plugin(&plugin.manifest.name).and_then(|owner| runtime.program(owner));
        program.is_some_and(|program| program.fingerprint == fingerprint(&plugin.component))
    }

    fn has_logged_errors(&self) -> bool {
        self.heard.borrow().iter().any(|line| line.to_json()["level"] == "error")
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

fn check(step: &Step<'_>, happened: Happened) -> Result<(), Failure> {
    if !happened.ok && !step.expectations.iter().any(|(.., expectation)| matches!(expectation, Expectation::Error(_))) {
        return Err(step.failure("success, since no `expect error` follows", happened.text));
    }
    step.expectations.iter().try_for_each(|&(number, text, ref expectation)| {
        expectation.check(&happened).map_err(|instead| Failure { number, ..step.failure(text, instead) })
    })
}
