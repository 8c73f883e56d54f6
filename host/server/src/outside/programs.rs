use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use mortar_runtime::{Compiler, Limits, Program, fingerprint};
use serde::{Deserialize, Serialize};

use super::locked;

/// Why a plugin's file gave no program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unready {
    /// It has changed, and the watcher will say when it is compiled.
    Compiling,
    /// Worded to follow the file's name.
    Refused(String),
}

/// What each plugin file last compiled to. The watcher's thread fills it, so that the tick need not compile.
#[derive(Clone)]
pub struct Programs {
    compiler: Compiler,
    compiled: Arc<Mutex<BTreeMap<String, Compiled>>>,
    is_watched: Arc<AtomicBool>,
}

struct Compiled {
    fingerprint: String,
    /// A refusal may be due to these, and so holds only while they do.
    limits: Limits,
    outcome: Result<Program, String>,
}

impl Programs {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler, compiled: Arc::default(), is_watched: Arc::default() }
    }

    /// Returns the compiler that makes them.
    pub fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    /// From now on, [`get`](Self::get) never compiles.
    pub fn leave_compiling_to_watcher(&self) {
        self.is_watched.store(true, Ordering::Relaxed);
    }

    pub fn get(&self, file: &str, bytes: &[u8], limits: &Limits) -> Result<Program, Unready> {
        let fingerprint = fingerprint(bytes);
        if !self.is_watched.load(Ordering::Relaxed) {
            self.compile_as(file, fingerprint.clone(), bytes, limits);
        }
        let compiled = locked(&self.compiled);
        let current = compiled.get(file).filter(|compiled| compiled.fingerprint == fingerprint);
        current.ok_or(Unready::Compiling)?.outcome.clone().map_err(Unready::Refused)
    }

    pub fn compile(&self, file: &str, bytes: &[u8], limits: &Limits) {
        self.compile_as(file, fingerprint(bytes), bytes, limits);
    }

    pub fn forget(&self, file: &str) {
        locked(&self.compiled).remove(file);
    }

    fn compile_as(&self, file: &str, fingerprint: String, bytes: &[u8], limits: &Limits) {
        let is_current = |compiled: &Compiled| {
            compiled.fingerprint == fingerprint && (compiled.outcome.is_ok() || compiled.limits == *limits)
        };
        if !locked(&self.compiled).get(file).is_some_and(is_current) {
            let outcome = self.compiler.compile(bytes, limits);
            locked(&self.compiled).insert(file.to_owned(), Compiled { fingerprint, limits: *limits, outcome });
        }
    }
}
