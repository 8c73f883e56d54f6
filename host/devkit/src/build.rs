use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_runtime::{Compiler, Limits, wit::Manifest};
use mortar_server::{
    shared_compiler,
    terminal::{Progress, say},
};

use super::{project::Project, write_file};

const POLL_PERIOD: Duration = Duration::from_millis(250);

pub(super) struct Built {
    pub manifest: Manifest,
    pub component: Vec<u8>,
}

/// Builds the plugin at `path`, and also puts it in `server` if one is given. With `watches` it never returns.
pub fn build(path: &Path, server: Option<&Path>, watches: bool) -> Result<bool> {
    let (project, compiler) = (Project::open(path)?, shared_compiler()?);
    let plugins = server.map(plugins_folder).transpose()?;
    let build_once = || {
        let built = Built::from_project(&project, &compiler)?;
        let file = built.write_into(path)?;
        say(&match &plugins {
            Some(plugins) => {
                format!("Built {}. A running server takes it up by itself", built.write_into(plugins)?.display())
            }
            None => format!("Built {}. Copy it into a server's plugins/, or build with --into", file.display()),
        });
        anyhow::Ok(true)
    };
    if !watches {
        return build_once();
    }
    loop {
        let seen = stamps(&project);
        if let Err(cause) = build_once() {
            say(&format!("error: {cause:#}"));
        }
        say("Watching for changes. Ctrl-C stops");
        while stamps(&project) == seen {
            thread::sleep(POLL_PERIOD);
        }
    }
}

impl Built {
    /// Compiles a plugin and loads it once.
    pub(super) fn from_project(project: &Project, compiler: &Compiler) -> Result<Self> {
        Self::from_component(project.compile()?, compiler).map_err(|cause| anyhow!("the plugin {cause}"))
    }

    /// Loads a component once, which finds what a server would refuse, and leaves it in the cache for that server. An
    /// error is worded to follow the file's name.
    pub(super) fn from_component(component: Vec<u8>, compiler: &Compiler) -> Result<Self, String> {
        let progress = Progress::start(1);
        progress.say("Compiling to machine code");
        let program = compiler.compile(&component, &Limits::default());
        let program = program.map_err(|cause| cause.trim_end_matches("; tell its author").to_owned())?;
        Ok(Self { manifest: program.manifest, component })
    }

    /// Writes the plugin's file into a folder. It is renamed into place, so that a running server never sees half of
    /// it.
    pub(super) fn write_into(&self, folder: &Path) -> Result<PathBuf> {
        let name = &self.manifest.name;
        let (unfinished, file) = (folder.join(format!(".{name}.new")), folder.join(format!("{name}.wasm")));
        write_file(&unfinished, &self.component)?;
        fs::rename(unfinished, &file).with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }
}

fn plugins_folder(path: &Path) -> Result<PathBuf> {
    if path.ends_with("plugins") && path.is_dir() {
        return Ok(path.to_owned());
    }
    let is_server = ["server.yml", "server.yaml", "plugins", "saves"].iter().any(|name| path.join(name).exists());
    ensure!(is_server, "{0} is not a server folder; `mortar init {0}` makes one", path.display());
    Ok(path.join("plugins"))
}

fn stamps(project: &Project) -> Vec<(PathBuf, Option<SystemTime>)> {
    let stamp = |file: PathBuf| {
        let modified = project.folder.join(&file).metadata().and_then(|file| file.modified()).ok();
        (file, modified)
    };
    project.inputs().into_iter().map(stamp).collect()
}
