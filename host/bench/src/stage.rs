//! A saving server with some of the bundled plugins, for a benchmark to play on.

use std::{cell::RefCell, fs, rc::Rc};

use anyhow::{Context as _, Result, bail, ensure};
use mortar_runtime::wit::Level;
use mortar_server::{Line, Mode, Options, Server, TICKS_PER_SECOND, shared_compiler, write_server_folder};
use serde_json::Value;
use tempfile::TempDir;

/// The server, under the default limits.
pub struct Stage {
    pub server: Server,
    /// This is the first complaint in the log. After a fault, or with mobs left standing for want of budget, a figure
    /// would mean nothing.
    complaint: Rc<RefCell<Option<String>>>,
    _folder: TempDir,
}

impl Stage {
    /// Starts a server in a new folder. `settings` is its `server.yml`, and log lines of the `fatal` levels end the run.
    pub fn start(plugins: &[&str], settings: &str, fatal: &'static [Level]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        write_server_folder(folder.path())?;
        fs::remove_dir_all(folder.path().join("worlds"))?;
        for entry in fs::read_dir(folder.path().join("plugins"))? {
            let path = entry?.path();
            if path.is_file() && path.file_stem().is_some_and(|name| !plugins.iter().any(|plugin| name == *plugin)) {
                fs::remove_file(path)?;
            }
        }
        fs::write(folder.path().join("server.yml"), settings)?;

        let complaint = Rc::new(RefCell::new(None));
        let noted = complaint.clone();
        let sink = move |line| match line {
            Line::Log { level, text, .. } if fatal.contains(&level) => _ = noted.borrow_mut().get_or_insert(text),
            _ => {}
        };
        let options = Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record: None };
        Ok(Self { server: Server::start(&options, shared_compiler()?, sink)?, complaint, _folder: folder })
    }

    /// Types a line that must succeed, and returns its data.
    pub fn run(&mut self, line: &str) -> Result<Value> {
        let outcome = self.server.console(line).context("a line is blank")?;
        ensure!(outcome.ok, "`{line}` failed: {}", outcome.text);
        Ok(outcome.data)
    }

    /// Does all that `mortar run` does in a tick, once the clients' input is in.
    pub fn tick(&mut self) -> Result<()> {
        self.server.tick();
        self.server.send_to_clients();
        let now = self.server.universe().tick();
        if now.is_multiple_of(self.server.autosave_period().as_secs() * TICKS_PER_SECOND) {
            self.server.autosave();
        }
        self.complaint.take().map_or(Ok(()), |text| bail!("no figures, since at tick {now}: {text}"))
    }
}
