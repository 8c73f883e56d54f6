//! Runs the console scripts in a project's `tests/`, each on a fresh server.

mod expectation;
mod folder;
mod script;
mod session;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use mortar_runtime::Compiler;
use mortar_server::{shared_compiler, terminal::say};

use self::{
    script::{Action, Failure, Step},
    session::Session,
};
use super::{Language, build::Built, files_under, project::Project, read_file};

const RELOAD_HINT: &str = "\n  It passes as written, but not with a reload before each line: the plugin keeps something in \
                           its own memory that belongs in durable state.";

/// What the scripts of one project share.
struct Suite {
    project: PathBuf,
    compiler: Compiler,
    tested: Built,
    /// These are the plugins that scripts name, by their paths as written.
    others: BTreeMap<String, Built>,
}

/// Builds the plugin at `path` and runs its scripts. Returns whether all of them passed.
pub fn test(path: &Path) -> Result<bool> {
    let (project, compiler, scripts) = (Project::open(path)?, shared_compiler()?, scripts_in(&path.join("tests"))?);
    let tested = Built::from_project(&project, &compiler)?;
    let mut suite = Suite { project: path.to_owned(), compiler, tested, others: BTreeMap::new() };

    let mut failed = 0;
    for file in &scripts {
        match suite.run(&mortar_config::decode(&read_file(file)?))? {
            Ok(()) => say(&format!("ok    {}", file.display())),
            Err(Failure { number, line, expected, happened, hint }) => {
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

/// Lists the `.txt` files, but for those of the server's folder and of other projects that are kept there.
fn scripts_in(tests: &Path) -> Result<Vec<PathBuf>> {
    let is_apart = |folder: &Path| folder == tests.join("server") || Language::of(folder).is_some();
    let is_script = |file: &PathBuf| {
        file.extension().is_some_and(|extension| extension == "txt")
            && !file.ancestors().take_while(|&folder| folder != tests).any(is_apart)
    };
    let scripts: Vec<_> = files_under(tests).into_iter().filter(is_script).collect();
    ensure!(!scripts.is_empty(), "{} has no .txt scripts", tests.display());
    Ok(scripts)
}

impl Suite {
    /// Runs a script as it is written, and then with reloads.
    fn run(&mut self, script: &str) -> Result<Result<(), Failure>> {
        let prepare = |steps: Vec<_>| steps.iter().try_for_each(|step| self.prepare(step)).map(|()| steps);
        let steps = match script::steps_of(script).and_then(prepare) {
            Ok(steps) => steps,
            Err(failure) => return Ok(Err(failure)),
        };
        Ok(match Session::run(self, &steps, false)? {
            Ok(()) => Session::run(self, &steps, true)?.map_err(|failure| Failure { hint: RELOAD_HINT, ..failure }),
            failure => failure,
        })
    }

    /// Builds the plugin that a line names, unless an earlier line had it built.
    fn prepare(&mut self, step: &Step<'_>) -> Result<(), Failure> {
        let (Action::Load(path) | Action::From(path)) = step.action else { return Ok(()) };
        if !self.others.contains_key(path) {
            let built = self.build(&self.project.join(path));
            let built = built.map_err(|cause| step.failure("a plugin's folder or a .wasm", format!("{cause:#}")))?;
            self.others.insert(path.to_owned(), built);
        }
        let (name, tested) = (&self.others[path].manifest.name, &self.tested.manifest.name);
        match step.action {
            Action::From(_) if name != tested => {
                Err(step.failure(&format!("an older version of {tested}"), format!("it is {name}, which `@load` adds")))
            }
            Action::Load(_) if name == tested => {
                Err(step
                    .failure("another plugin", format!("it is {name} itself; `@from` starts from an older version")))
            }
            _ => Ok(()),
        }
    }

    fn build(&self, path: &Path) -> Result<Built> {
        if path.is_dir() {
            return Built::from_project(&Project::open(path)?, &self.compiler);
        }
        Built::from_component(read_file(path)?, &self.compiler).map_err(|cause| anyhow!("{} {cause}", path.display()))
    }
}
