//! Everything that the simulation learns from beyond itself: files, templates, plugins, saved chunks, the time and
//! the web.
//!
//! Each question goes through [`Outside::ask`]. A live server answers from the disk, and may write the answer to a
//! recording. A replay answers from the recording alone.

mod clock;
mod disk;
pub mod http;
mod playback;
mod programs;
mod recording;
mod templates;
mod terrain;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use mortar_data::{Error, Result};
use mortar_runtime::{
    Compiler, DataPath, Environment, Limits, Program,
    wit::{Entry, HttpRequest},
};
use mortar_world::{Source, Template, blocks::ChunkStorage};
use serde::{Serialize, de::DeserializeOwned};

use self::clock::Clock;
use self::http::Http;
use self::terrain::{RecordedStorage, RecordedTerrain, TerrainFacts};

pub use disk::{Disk, write_unfinished};
pub use playback::Playback;
pub use programs::{Programs, Unready};
pub use recording::{Frame, Input, Recorder, RecordingReader};
pub use templates::{stamp_of, stamp_of_tree};

/// Clones share one folder and one recording.
#[derive(Clone)]
pub struct Outside {
    backend: Backend,
    programs: Programs,
    clock: Arc<Clock>,
    http: Arc<Http>,
}

#[derive(Clone)]
enum Backend {
    Live { disk: Arc<Disk>, recorder: Option<Recorder> },
    Replay(Playback),
}

/// A path of the server's own, which may be a link to anywhere.
pub fn server_path(path: &str) -> DataPath {
    DataPath { root: path.to_owned(), inside: String::new() }
}

/// A panic on another thread must not take the tick down with it.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Outside {
    /// A simulation has a clock that follows its ticks, and no network.
    pub fn live(disk: Disk, recorder: Option<Recorder>, compiler: Compiler, is_simulation: bool) -> Self {
        Self::new(Backend::Live { disk: Arc::new(disk), recorder }, Programs::new(compiler), is_simulation)
    }

    /// For the watcher, whose looks at the folder are no part of the game.
    pub fn unrecorded(disk: Disk, programs: Programs) -> Self {
        Self::new(Backend::Live { disk: Arc::new(disk), recorder: None }, programs, true)
    }

    pub fn replay(playback: Playback, compiler: Compiler) -> Self {
        Self::new(Backend::Replay(playback), Programs::new(compiler), true)
    }

    fn new(backend: Backend, programs: Programs, is_simulation: bool) -> Self {
        Self { backend, programs, clock: Arc::new(Clock::new(is_simulation)), http: Arc::new(Http::new(is_simulation)) }
    }

    /// The way to the web, which a replay does not have.
    pub fn http(&self) -> Option<&Http> {
        matches!(self.backend, Backend::Live { .. }).then_some(&self.http)
    }

    /// Returns the time in milliseconds since 1970.
    pub fn now(&self, tick: u64) -> u64 {
        self.ask("time".to_owned(), |_| Ok(self.clock.now(tick))).unwrap_or(0)
    }

    /// Makes a simulation's clock read `now` at this tick.
    pub fn set_clock(&self, tick: u64, now: u64) -> Result<()> {
        self.ask("set the clock".to_owned(), |_| self.clock.set(tick, now))
    }

    /// Adds the files that a new version of a plugin carries to its data folder. Returns how many were written.
    pub fn update_files(&self, program: &Program, before: &BTreeMap<String, String>) -> Result<usize> {
        self.ask(format!("update {}", program.manifest.name), |disk| disk.update_files(program, before))
    }

    /// The folder itself, which a replay does not have. Nothing that is learnt from it may reach the game.
    pub fn disk(&self) -> Option<&Disk> {
        match &self.backend {
            Backend::Live { disk, .. } => Some(disk),
            Backend::Replay(_) => None,
        }
    }

    pub fn programs(&self) -> &Programs {
        &self.programs
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        match &self.backend {
            Backend::Live { recorder, .. } => recorder.as_ref(),
            Backend::Replay(_) => None,
        }
    }

    pub fn read_file(&self, path: &DataPath) -> Result<Vec<u8>> {
        let bytes =
            self.ask(format!("read {}", path.full()), |disk| disk.read(path).map(serde_bytes::ByteBuf::from))?;
        Ok(bytes.into_vec())
    }

    pub fn is_folder(&self, path: &DataPath) -> bool {
        self.ask(format!("folder {}", path.full()), |disk| Ok(disk.is_folder(path))).unwrap_or(false)
    }

    /// Gives a plugin its default files, if it has no data folder.
    pub fn unpack_if_absent(&self, program: &Program) -> Result<()> {
        self.ask(format!("unpack {}", program.manifest.name), |disk| {
            disk.unpack_if_absent(program).map_err(Error::Invalid)
        })
    }

    pub fn list(&self, folder: &DataPath) -> Result<Vec<Entry>> {
        let listed = self.ask(format!("list {}", folder.full()), |disk| {
            Ok(Vec::from_iter(disk.entries(folder)?.into_iter().map(|Entry { name, is_folder }| (name, is_folder))))
        })?;
        Ok(listed.into_iter().map(|(name, is_folder)| Entry { name, is_folder }).collect())
    }

    pub fn open_template(&self, path: &DataPath) -> Result<Template> {
        let mut opened = None;
        let facts = self.ask(format!("template {}", path.full()), |disk| {
            let (found_at, terrain) = disk.template(path)?;
            let facts = TerrainFacts::of(found_at, &*terrain, self.recorder().is_some());
            opened = Some(terrain);
            Ok(facts)
        })?;
        let source = Source::File(facts.path.clone());
        let terrain = match (&self.backend, opened) {
            (Backend::Replay(playback), _) => playback.terrain(facts),
            (Backend::Live { recorder: Some(recorder), .. }, Some(terrain)) => {
                Arc::new(RecordedTerrain(terrain, recorder.clone()))
            }
            (_, terrain) => terrain.ok_or_else(|| Error::NotFound(format!("there is no {}", path.full())))?,
        };
        Ok(Template { source, terrain })
    }

    /// The plugin in `plugins/FILE`.
    pub fn program(&self, file: &str, limits: &Limits) -> Result<Program, Unready> {
        let mut compiled = None;
        let answer = self.ask(format!("plugin {file}"), |disk| {
            let mut prepare = || {
                let bytes =
                    disk.read_plugin(file).map_err(|cause| Unready::Refused(format!("cannot be read: {cause}")))?;
                let program = self.programs.get(file, &bytes, limits)?;
                self.recorder().inspect(|recorder| recorder.plugin(&program.fingerprint, &bytes));
                Ok(compiled.insert(program).fingerprint.clone())
            };
            Ok(prepare())
        });
        let fingerprint: Result<String, Unready> = answer.map_err(|cause| Unready::Refused(cause.to_string()))?;
        let fingerprint = fingerprint?;
        match &self.backend {
            Backend::Replay(playback) => self.programs.get(file, &playback.plugin(&fingerprint), limits),
            Backend::Live { .. } => compiled.ok_or(Unready::Compiling),
        }
    }

    /// Where saved chunks come from, given the save, if there is one.
    pub fn storage(&self, save: Option<Arc<dyn ChunkStorage>>) -> Option<Arc<dyn ChunkStorage>> {
        match &self.backend {
            Backend::Replay(playback) => Some(Arc::new(playback.clone())),
            Backend::Live { recorder: Some(recorder), .. } => Some(Arc::new(RecordedStorage(save?, recorder.clone()))),
            Backend::Live { recorder: None, .. } => save,
        }
    }

    pub fn ask<T: Serialize + DeserializeOwned>(
        &self,
        question: String,
        answer: impl FnOnce(&Disk) -> Result<T>,
    ) -> Result<T> {
        match &self.backend {
            Backend::Live { disk, recorder } => {
                let answer = answer(disk);
                recorder.iter().for_each(|recorder| recorder.answer(&question, &answer));
                answer
            }
            Backend::Replay(playback) => playback
                .answer(&question)
                .unwrap_or_else(|| Err(Error::NotFound(format!("the recording lacks `{question}`")))),
        }
    }
}

impl Environment for Outside {
    fn read(&mut self, path: &DataPath) -> Result<Vec<u8>> {
        self.read_file(path)
    }

    fn entries(&mut self, folder: &DataPath) -> Result<Vec<Entry>> {
        self.list(folder)
    }

    fn is_folder(&mut self, path: &DataPath) -> bool {
        Self::is_folder(self, path)
    }

    fn prepare_write(&mut self, path: &DataPath, content: &[u8]) -> Result<()> {
        self.ask(format!("write {}", path.full()), |disk| disk.prepare_write(path, content))
    }

    fn finish_write(&mut self, path: &DataPath) -> Result<()> {
        self.ask(format!("name {}", path.full()), |disk| disk.finish_write(path))
    }

    fn abandon_writes(&mut self) {
        if let Backend::Live { disk, .. } = &self.backend {
            disk.abandon_writes();
        }
    }

    fn template(&mut self, path: &DataPath) -> Result<Template> {
        self.open_template(path)
    }

    fn now(&mut self, tick: u64) -> u64 {
        Self::now(self, tick)
    }

    fn check_http(&mut self, plugin: &str, request: &HttpRequest) -> Result<()> {
        self.ask(format!("http {plugin}"), |_| self.http.check(plugin, request))
    }

    fn send_http(&mut self, plugin: &str, id: u64, request: HttpRequest) {
        if let Some(http) = self.http() {
            http.send(plugin, id, request);
        }
    }

    fn has_time_limits(&self) -> bool {
        matches!(self.backend, Backend::Live { .. })
    }

    fn note_interruption(&mut self, call: u64, cause: &str) {
        self.recorder().inspect(|recorder| recorder.write(&Frame::Interruption { call, cause: cause.to_owned() }));
    }

    fn recorded_interruption(&mut self, call: u64) -> Option<String> {
        match &self.backend {
            Backend::Replay(playback) => playback.interruption(call),
            Backend::Live { .. } => None,
        }
    }
}
