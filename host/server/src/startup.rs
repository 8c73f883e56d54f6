//! From a server folder to a running [`Server`].

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_formats::SaveError;
use mortar_nav::{Choice, Solver};
use mortar_runtime::{Compiler, Output, Runtime, save::Saved};
use mortar_world::{Source, Template, Terrain, WorldId, WorldInfo, blocks::ChunkShelf};

use crate::{
    Line, Server, commands,
    line::place_of,
    outside::{Disk, Frame, Outside, Recorder, server_path},
    saves::{self, Opened, Saver},
    settings::Settings,
};

const TEMPLATE_EXTENSIONS: [&str; 4] = [".schem", ".schematic", ".nbt", ".mca"];

pub struct Options {
    pub folder: PathBuf,
    pub mode: Mode,
    /// For a new game. A saved one keeps its own.
    pub seed: u64,
    pub record: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Opens the save, and writes to the folder.
    Run,
    /// A fresh world, with writes going to an overlay.
    Sim,
    /// As `Sim`, and goes on past a broken `server.yml` or main world in order to find the other problems.
    Check,
}

/// A compiler with the user's cache: `$MORTAR_CACHE`, or `mortar/compiled` in their cache folder.
pub fn shared_compiler() -> Result<Compiler> {
    let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = variable("MORTAR_CACHE").or_else(|| Some(user_cache?.join("mortar/compiled")));
    Compiler::new(folder.and_then(|folder| std::path::absolute(folder).ok()).as_deref())
}

/// What `$MORTAR_SOLVER` asks for.
pub(crate) fn solver_choice() -> Result<Choice> {
    let name = env::var_os("MORTAR_SOLVER").unwrap_or_default();
    name.to_string_lossy().parse().map_err(|cause| anyhow!("MORTAR_SOLVER: {cause}"))
}

impl Server {
    /// `sink` gets every line, from those of start-up on.
    pub fn start(options: &Options, compiler: Compiler, sink: impl FnMut(Line) + 'static) -> Result<Self> {
        let folder = &options.folder;
        check_folder(folder)?;
        let (disk, saver, shelf, saved) = if options.mode == Mode::Run {
            let Opened { saver, shelf, saved } = Saver::open(folder)?;
            (Disk::new(folder), Some(saver), Some(shelf), saved)
        } else {
            (Disk::with_overlay(folder).context("cannot make a temporary folder")?, None, None, None)
        };
        let recorder = options.record.as_deref().map(Recorder::create).transpose()?;
        if let Some(recorder) = &recorder {
            let mortar_version = env!("CARGO_PKG_VERSION").to_owned();
            recorder.write(&Frame::Start { mortar_version, seed: options.seed, saved: saved.clone().map(Box::new) });
        }
        let beginning = Beginning { seed: options.seed, saved, shelf, is_lenient: options.mode == Mode::Check };
        let mut server = Self::boot(Outside::live(disk, recorder, compiler), beginning, Box::new(sink))?;
        server.saver = saver;
        Ok(server)
    }

    pub(crate) fn boot(outside: Outside, beginning: Beginning, sink: Box<dyn FnMut(Line)>) -> Result<Self> {
        let Beginning { seed, saved, shelf, is_lenient } = beginning;
        let (settings, problems) = Settings::load(&outside);
        // Guessing at limits or grants would be worse than not starting.
        let errors = problems.iter().filter(|problem| problem.is_error);
        let errors: Vec<String> = errors.map(|problem| format!("{} {}", place_of(problem), problem.message)).collect();
        ensure!(errors.is_empty() || is_lenient, "{}", errors.join("\n"));

        let mut runtime = Runtime::new(Box::new(outside.clone()), seed, commands::reserved_words());
        problems.into_iter().for_each(|problem| runtime.emit(Output::Problem { plugin: None, problem }));
        runtime.set_solver(Solver::new(solver_choice()?));
        runtime.set_policy(settings.policy.clone());
        runtime.universe_mut().settings.regeneration_ticks = settings.regeneration_ticks;
        outside.shelf(shelf).into_iter().for_each(|shelf| runtime.universe_mut().set_shelf(shelf));

        let mut server = Self::new(runtime, outside, settings, sink);
        saved.map(|saved| server.restore(saved)).transpose()?;
        server.open_worlds(is_lenient)?;
        server.read_access_files();
        server.sync_plugins();
        server.warn_of_misspelt_plugins();
        server.log_off_clients();
        server.runtime.settle();
        server.end_turn();
        server.profile.skip(&server.runtime);
        Ok(server)
    }

    /// Makes a world of the entry of `worlds/` that has this name, with or without an extension.
    pub(crate) fn load_world(&mut self, name: &str) -> Result<WorldId> {
        let found = self.world_templates().into_iter().find(|(world, _)| world == name);
        let (_, path) = found.ok_or_else(|| anyhow!("worlds/ has no folder, .schem or .nbt called {name}"))?;
        let template = self.outside.open_template(&server_path(&path))?;
        Ok(self.runtime.universe_mut().create_world(name, template)?)
    }

    fn restore(&mut self, saved: Saved) -> Result<()> {
        let mut lost = Vec::new();
        let terrain_of = |info: &WorldInfo| -> Arc<dyn Terrain> {
            let template = match &info.source {
                Source::Empty => Template::empty(),
                Source::Flat => Template::flat(),
                Source::File(path) => self.outside.open_template(&server_path(path)).unwrap_or_else(|cause| {
                    lost.push((
                        path.clone(),
                        format!("the world {} has only its changed chunks until this is back: {cause}", info.name),
                    ));
                    Template::empty()
                }),
            };
            template.terrain
        };
        let restored = self.runtime.restore(saved, terrain_of);
        restored.map_err(|cause| anyhow!(saves::unusable(&SaveError::Damaged(cause.to_string()))))?;
        lost.into_iter().for_each(|(path, message)| self.report(&path, message, true));
        Ok(())
    }

    fn open_worlds(&mut self, is_lenient: bool) -> Result<()> {
        let main_name = self.settings.main_world.clone();
        for (name, path) in self.world_templates() {
            match self.universe().find_world(&name).and_then(|id| self.universe().world(id).ok()) {
                Some(world) if world.info.source == Source::File(path.clone()) => {}
                Some(_) => {
                    self.report(&path, format!("is not used, since there is already a world {name}; rename it"), false)
                }
                None => match self.load_world(&name) {
                    Ok(_) => {}
                    // A flat world in its place would be saved under its name, and hide it for good.
                    Err(cause) if name == main_name && !is_lenient => {
                        return Err(cause.context("cannot open the main world"));
                    }
                    Err(cause) => self.report(&path, cause.to_string().trim_start_matches(&format!("{path}: ")), true),
                },
            }
        }
        let universe = self.runtime.universe_mut();
        let main = match universe.world_named(&main_name) {
            Ok(main) if universe.world(main)?.info.owner.is_none() => main,
            Ok(_) => return Err(anyhow!("server.yml: the main world {main_name} belongs to a plugin; name another")),
            Err(missing) => {
                let main = universe.create_world(&main_name, Template::flat()).context("server.yml: main-world")?;
                if main_name != Settings::default().main_world {
                    self.report("server.yml", format!("main-world is made flat, since {missing}"), false);
                }
                main
            }
        };
        self.runtime.universe_mut().set_main_world(main);
        Ok(())
    }

    /// The name and path of each template in `worlds/`.
    fn world_templates(&self) -> Vec<(String, String)> {
        let entries = self.outside.list(&server_path("worlds")).unwrap_or_default();
        let named = entries.iter().filter(|entry| !entry.name.starts_with('.')).filter_map(|entry| {
            let lower = entry.name.to_ascii_lowercase();
            let extension = TEMPLATE_EXTENSIONS.iter().find(|extension| lower.ends_with(*extension));
            let extension_bytes = if entry.is_folder { 0 } else { extension?.len() };
            let name = entry.name[..entry.name.len() - extension_bytes].replace(' ', "_");
            Some((name, format!("worlds/{}", entry.name)))
        });
        named.collect()
    }
}

/// What a game starts from.
pub(crate) struct Beginning {
    pub seed: u64,
    pub saved: Option<Saved>,
    pub shelf: Option<Arc<dyn ChunkShelf>>,
    pub is_lenient: bool,
}

fn check_folder(folder: &Path) -> Result<()> {
    let shown = folder.display();
    ensure!(!folder.is_file(), "{shown} is a file; name the server folder, which holds server.yml and plugins/");
    ensure!(folder.is_dir(), "there is no folder {shown}; `mortar init {shown}` makes a server folder");
    Ok(())
}
