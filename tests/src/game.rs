use std::{
    cell::RefCell,
    rc::Rc,
    sync::{LazyLock, Mutex, PoisonError},
};

use mortar_runtime::Compiler;
use mortar_server::{Line, Mode, Options, Server};
use serde_json::Value;

use crate::Folder;

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| mortar_server::shared_compiler().unwrap());
/// One start at a time, so that on a cold cache a plugin is compiled once rather than by every test.
static STARTING: Mutex<()> = Mutex::new(());

/// A server in this process. Everything that it says is kept in the form that `--json` prints.
pub struct Game {
    pub server: Server,
    heard: Rc<RefCell<Vec<Line>>>,
    reloaded_plugin: Option<String>,
}

impl Game {
    /// As `mortar sim` with seed 0. The folder must outlive the game.
    pub fn sim(folder: &Folder) -> Self {
        Self::sim_with_seed(folder, 0)
    }

    pub fn sim_with_seed(folder: &Folder, seed: u64) -> Self {
        Self::start(&Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed, record: None }).unwrap()
    }

    /// With the folder's save and real file writes, but still stepped by hand. End it with [`stop`](Self::stop).
    pub fn with_save(folder: &Folder) -> Self {
        Self::try_with_save(folder).unwrap()
    }

    pub fn try_with_save(folder: &Folder) -> Result<Self, String> {
        Self::start(&Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record: None })
    }

    pub fn start(options: &Options) -> Result<Self, String> {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let sink = heard.clone();
        let _one_at_a_time = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let server = Server::start(options, COMPILER.clone(), move |line| sink.borrow_mut().push(line));
        Ok(Self { server: server.map_err(|cause| format!("{cause:#}"))?, heard, reloaded_plugin: None })
    }

    pub fn stop(self) {
        self.server.stop().unwrap();
    }

    /// Runs lines that must succeed, and returns the `data` of the last.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Value {
        self.succeed(lines)["data"].take()
    }

    /// Runs lines that must succeed, and returns the plain text of the last.
    #[track_caller]
    pub fn text(&mut self, lines: &str) -> String {
        self.succeed(lines)["text"].as_str().unwrap().to_owned()
    }

    /// Runs a line that must fail, and returns why.
    #[track_caller]
    pub fn refused(&mut self, line: &str) -> String {
        let result = self.attempt(line);
        assert_eq!(result["ok"], false, "`{line}` should have failed: {}", result["text"]);
        result["text"].as_str().unwrap().to_owned()
    }

    /// Runs a line, and returns its whole result.
    pub fn attempt(&mut self, line: &str) -> Value {
        if let Some(ticks) = line.strip_prefix("tick step ").filter(|_| self.reloaded_plugin.is_some()) {
            self.step(ticks.parse().expect("under the reload test, step by a plain number of ticks"));
            return self.attempt("tick query");
        }
        self.server.console(line).expect("the line is blank");
        self.heard.borrow_mut().pop().unwrap().to_json()
    }

    pub fn step(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.server.tick();
            if let Some(plugin) = self.reloaded_plugin.clone().filter(|_| self.tick().is_multiple_of(7)) {
                self.run(&format!("plugin reload {plugin}"));
            }
        }
    }

    /// Steps until `is_done`, which is asked before every tick. Returns how many ticks that took.
    #[track_caller]
    pub fn step_until(&mut self, most_ticks: u64, mut is_done: impl FnMut(&mut Self) -> bool) -> u64 {
        for ticks in 0..=most_ticks {
            if is_done(self) {
                return ticks;
            }
            self.step(1);
        }
        panic!("still waiting after {most_ticks} ticks; the log has: {:#?}", self.take_logs());
    }

    pub fn tick(&self) -> u64 {
        self.server.universe().tick()
    }

    pub fn hash(&self) -> u64 {
        self.server.runtime().hash()
    }

    /// How many faults all plugins have had.
    pub fn faults(&self) -> u64 {
        let runtime = self.server.runtime();
        runtime.plugins().map(|(owner, _)| runtime.costs(owner).faults).sum()
    }

    /// The lines of one JSON `type` (`message`, `log` or `event`) said since they were last taken.
    pub fn take(&mut self, line_type: &str) -> Vec<Value> {
        let mut heard = self.heard.borrow_mut();
        heard.extract_if(.., |line| line.to_json()["type"] == line_type).map(|line| line.to_json()).collect()
    }

    /// The plain text of chat lines, titles and action bars, to anyone.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.take_texts("message")
    }

    /// The text of log lines. A problem in a file reads `plugins/Folder/file.yml:LINE: message`.
    pub fn take_logs(&mut self) -> Vec<String> {
        self.take_texts("log")
    }

    fn take_texts(&mut self, line_type: &str) -> Vec<String> {
        self.take(line_type).iter().map(|line| line["text"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn succeed(&mut self, lines: &str) -> Value {
        let mut last = Value::Null;
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            last = self.attempt(line);
            assert_eq!(last["ok"], true, "`{line}` failed: {}\nthe log has: {:#?}", last["text"], self.take_logs());
        }
        last
    }
}

/// The reload test: plays a game twice, once with `plugin reload` at every 7th tick, and compares the final hashes.
///
/// It fails if the plugin keeps anything that matters in its own memory.
#[track_caller]
pub fn assert_reloads_change_nothing(folder: &Folder, plugin: &str, play: impl Fn(&mut Game)) {
    let [undisturbed, reloaded] = [None, Some(plugin.to_owned())].map(|reloaded_plugin| {
        let mut game = Game { reloaded_plugin, ..Game::sim(folder) };
        play(&mut game);
        assert!(game.tick() >= 7, "the game was too short for a reload");
        assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
        (game.tick(), game.hash())
    });
    assert_eq!(undisturbed, reloaded, "reloading {plugin} changed the game's last tick or its hash");
}
