//! From a server folder to a running [`Server`].

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_nav::Solver;
use mortar_runtime::{Compiler, Output, Runtime, save::Saved, wit::Level};
use mortar_save::{Opened, SaveError, Saver, unusable};
use mortar_world::blocks::ChunkStorage;

use crate::{
    Line, Server, access_files,
    admin::Heartbeat,
    backups::Backups,
    clients,
    closed_chunks::ClosedChunks,
    commands,
    exports::Exports,
    land_ahead::LandAhead,
    line::place_of,
    machine::{solver_choice, tick_threads},
    outside::{Disk, Frame, Outside, Recorder},
    pace::Pace,
    plugin_files::PluginFiles,
    profile::Profile,
    settings::Settings,
    transcript::Transcript,
    world_files::{open_worlds, warn_of_unknown_worlds},
};

/// What a server is started on.
pub struct Options {
    pub folder: PathBuf,
    pub mode: Mode,
    /// A new game starts from this seed. A saved one keeps its own.
    pub seed: u64,
    pub record: Option<PathBuf>,
}

/// How a server treats its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Opens the save, and writes to the folder.
    Run,
    /// Starts a fresh world, and sends writes to an overlay.
    Sim,
    /// Starts as `Sim` does, and goes on past a broken `server.yml` or main world in order to find the other problems.
    Check,
}

impl Server {
    /// Opens a server folder and starts its plugins. `sink` gets every line, from those of start-up on.
    pub fn start(options: &Options, compiler: Compiler, sink: impl FnMut(Line) + 'static) -> Result<Self> {
        let folder = &options.folder;
        check_folder(folder)?;
        let mut opened = (options.mode == Mode::Run).then(|| Saver::open(folder)).transpose()?;
        let migration = opened.as_mut().and_then(|opened| opened.migration.take());
        match (Self::start_on(opened, options, compiler, Box::new(sink)), migration) {
            (Ok(mut server), Some(migration)) => {
                server.log(Level::Info, migration);
                server.flush();
                Ok(server)
            }
            // The next start would not know of it.
            (Err(cause), Some(migration)) => Err(anyhow!("{cause:#}\n{migration}")),
            (started, None) => started,
        }
    }

    fn start_on(
        opened: Option<Opened>,
        options: &Options,
        compiler: Compiler,
        sink: Box<dyn FnMut(Line)>,
    ) -> Result<Self> {
        let folder = &options.folder;
        let (disk, saver, storage, saved) = if let Some(Opened { saver, chunks, saved, .. }) = opened {
            (Disk::new(folder), Some(saver), Some(chunks), saved)
        } else {
            (Disk::with_overlay(folder).context("cannot make a temporary folder")?, None, None, None)
        };
        let (recorder, kept_recording) = options.record.as_deref().map(Recorder::create).transpose()?.unzip();
        if let Some(recorder) = &recorder {
            let mortar_version = env!("CARGO_PKG_VERSION").to_owned();
            recorder.write(&Frame::Start { mortar_version, seed: options.seed, saved: saved.clone().map(Box::new) });
        }
        let is_new_game = saved.is_none();
        let initial = InitialState { seed: options.seed, saved, storage, is_lenient: options.mode == Mode::Check };
        let mut server = Self::boot(Outside::live(disk, recorder, compiler, options.mode != Mode::Run), initial, sink)?;
        server.backups = saver.is_some().then(|| Backups::new(folder, server.settings.backups, server.runtime.seed()));
        if is_new_game && server.backups.as_ref().is_some_and(|backups| backups.newest.is_some()) {
            let text = "there is no saves/game.db, so a new game begins. The old one's backups stay in saves/backups/, for `mortar restore`";
            server.log(Level::Warn, text);
        }
        server.saver = saver;
        if let Some(kept) = kept_recording.flatten() {
            server.log(Level::Info, format!("the earlier recording is now {}", kept.display()));
        }
        server.flush();
        Ok(server)
    }

    pub(crate) fn boot(outside: Outside, initial: InitialState, sink: Box<dyn FnMut(Line)>) -> Result<Self> {
        let InitialState { seed, saved, storage, is_lenient } = initial;
        let (settings, problems) = Settings::load(&outside).unwrap_or_default();
        // Guessing at limits or grants would be worse than not starting.
        let errors = problems.iter().filter(|problem| problem.is_error);
        let errors: Vec<String> = errors.map(|problem| format!("{} {}", place_of(problem), problem.message)).collect();
        ensure!(errors.is_empty() || is_lenient, "{}", errors.join("\n"));

        let mut runtime = Runtime::new(Box::new(outside.clone()), seed, commands::reserved_words());
        problems.into_iter().for_each(|problem| runtime.emit(Output::Problem { plugin: None, problem }));
        runtime.set_solver(Solver::new(solver_choice()?));
        runtime.universe_mut().threads = tick_threads()?;
        runtime.set_policy(settings.policy.clone());
        outside.http().inspect(|http| http.configure(&settings));
        runtime.universe_mut().settings.regeneration_ticks = settings.regeneration_ticks;
        outside.storage(storage).into_iter().for_each(|storage| runtime.universe_mut().set_chunk_storage(storage));

        let mut server = Self {
            land_ahead: LandAhead::default(),
            transcript: Transcript::new(sink, settings.debug_log),
            runtime,
            outside,
            settings,
            saver: None,
            backups: None,
            exports: Exports::default(),
            clients: None,
            plugin_files: PluginFiles::default(),
            closed_chunks: ClosedChunks::default(),
            pace: Pace::default(),
            profile: Profile::default(),
            heartbeat: Heartbeat::default(),
        };
        let restored = saved.map(|saved| server.runtime.restore(saved)).transpose();
        restored.map_err(|cause| anyhow!(unusable(&SaveError::Damaged(cause.to_string()))))?;
        server.runtime.universe_mut().worlds.configure(server.settings.worlds.clone());
        open_worlds(&mut server.runtime, &server.outside, &server.settings.main_world, is_lenient)?;
        access_files::read(&mut server.runtime, &server.outside);
        server.plugins().sync();
        server.plugins().warn_of_misspelt_plugins();
        warn_of_unknown_worlds(&mut server.runtime, server.settings.worlds.keys());
        clients::log_everyone_off(server.runtime.universe_mut());
        server.runtime.settle();
        server.end_turn();
        server.profile.skip(&server.runtime);
        Ok(server)
    }
}

/// What a game starts from.
pub(crate) struct InitialState {
    pub seed: u64,
    pub saved: Option<Saved>,
    pub storage: Option<Arc<dyn ChunkStorage>>,
    pub is_lenient: bool,
}

pub(crate) fn check_folder(folder: &Path) -> Result<()> {
    let shown = folder.display();
    ensure!(!folder.is_file(), "{shown} is a file; name the server folder, which holds server.yml and plugins/");
    ensure!(folder.is_dir(), "there is no folder {shown}; `mortar init {shown}` makes a server folder");
    Ok(())
}
