//! The prompt, on a terminal: history, completion, and output that appears above the line being typed.

use std::{
    path::PathBuf,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::Duration,
};

use anyhow::Result;
use rustyline::{
    CompletionType, Config, Context, ExternalPrinter as _, Helper,
    completion::{Completer, Pair},
    error::ReadlineError,
    highlight::Highlighter,
    hint::Hinter,
    history::FileHistory,
    validate::Validator,
};

use super::{Done, Request};
use crate::brake::Brake;

/// The line editor of an interactive console, with its history and tab completion.
pub struct Editor {
    editor: rustyline::Editor<AskServer, FileHistory>,
    history_file: PathBuf,
    requests: mpsc::SyncSender<Request>,
}

impl Editor {
    /// Makes an editor that sends its lines and its questions through `requests`.
    pub fn new(history_file: PathBuf, requests: mpsc::SyncSender<Request>) -> Result<Self> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(1_000)?
            .auto_add_history(true)
            .build();
        let mut editor = rustyline::Editor::with_config(config)?;
        editor.set_helper(Some(AskServer(requests.clone())));
        // A first run has none.
        let _ = editor.load_history(&history_file);
        Ok(Self { editor, history_file, requests })
    }

    /// Writes text without breaking the prompt.
    pub fn writer(&mut self) -> Result<impl FnMut(String) + Send + use<>> {
        let mut printer = self.editor.create_external_printer()?;
        Ok(move |text| drop(printer.print(text)))
    }

    /// Reads lines until the server stops or the input ends.
    pub fn read_lines(mut self, stop: &AtomicBool, brake: &Brake) {
        while !stop.load(Ordering::Relaxed) {
            match self.editor.readline("> ") {
                Ok(text) => {
                    // History is a convenience, and a folder that cannot hold it is reported when the game is saved.
                    let _ = self.editor.append_history(&self.history_file);
                    // A paste may hold several lines.
                    text.lines().for_each(|line| self.run(line, brake));
                }
                Err(ReadlineError::Interrupted) => self.run("stop", brake),
                Err(ReadlineError::Eof) if std::io::IsTerminal::is_terminal(&std::io::stdin()) => {
                    println!("The server keeps running. Type `stop` to stop it.");
                }
                Err(_) => return,
            }
        }
    }

    /// Waits for the result, so that the next prompt comes after it.
    fn run(&self, line: &str, brake: &Brake) {
        brake.hear(line);
        let (done, printed) = mpsc::channel();
        if self.requests.send(Request::Line { line: line.to_owned(), done: Done::Printed(done) }).is_ok() {
            // Not for ever: the printer may itself be waiting for the prompt to take a line from it.
            let _ = printed.recv_timeout(Duration::from_secs(2));
        }
    }
}

struct AskServer(mpsc::SyncSender<Request>);

impl Completer for AskServer {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (answer, answered) = mpsc::channel();
        let asked = self.0.try_send(Request::Complete { line: line[..cursor].to_owned(), answer }).ok();
        let (start, words) =
            asked.and_then(|()| answered.recv_timeout(Duration::from_secs(1)).ok()).unwrap_or((cursor, Vec::new()));
        Ok((start, words.into_iter().map(|word| Pair { replacement: format!("{word} "), display: word }).collect()))
    }
}

impl Helper for AskServer {}
impl Highlighter for AskServer {}
impl Validator for AskServer {}
impl Hinter for AskServer {
    type Hint = String;
}

/// Puts the terminal back as it was. A signal stops the server while the editor is waiting for a key, in raw mode.
pub struct TerminalGuard {
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl TerminalGuard {
    /// Remembers the terminal's present settings.
    pub fn new() -> Self {
        Self {
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(std::io::stdin()).ok(),
        }
    }
}

#[cfg(unix)]
impl Drop for TerminalGuard {
    fn drop(&mut self) {
        use std::io::Write as _;

        if let Some(modes) = &self.modes {
            let _ = rustix::termios::tcsetattr(std::io::stdin(), rustix::termios::OptionalActions::Now, modes);
            // Bracketed paste off, and any prompt wiped.
            let _ = write!(std::io::stdout(), "\x1b[?2004l\r\x1b[K").and_then(|()| std::io::stdout().flush());
        }
    }
}
