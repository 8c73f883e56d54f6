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

use super::{Project, files_under, write_file};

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
        let built = project.build(&compiler)?;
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

impl Project {
    /// Compiles the plugin and loads it once, which finds what a server would refuse, and leaves it in the cache for
    /// that server.
    pub(super) fn build(&self, compiler: &Compiler) -> Result<Built> {
        let (component, progress) = (self.compile()?, Progress::start(1));
        progress.say("Compiling to machine code");
        let program = compiler.compile(&component, &Limits::default());
        let program = program.map_err(|cause| anyhow!("the plugin {}", cause.trim_end_matches("; tell its author")))?;
        Ok(Built { manifest: program.manifest, component })
    }

    /// Lists the project's files by their paths inside it, without what a build writes or the saves of a server that is
    /// kept there.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let is_input = |file: &PathBuf| {
            let is_output = file.extension().is_some_and(|extension| extension == "wasm" || extension == "lock");
            !is_output && !file.iter().any(|part| part == "saves")
        };
        let inside = |file: PathBuf| Some(file.strip_prefix(&self.folder).ok()?.to_owned());
        files_under(&self.folder).into_iter().filter_map(inside).filter(is_input).collect()
    }
}

impl Built {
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
