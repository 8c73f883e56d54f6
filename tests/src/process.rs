use std::{
    io::{BufRead as _, BufReader, Write as _},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

/// Long enough for a cold compile on a busy machine. No test measures speed with it.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the program at `binary` to its end.
pub fn mortar(binary: &str, arguments: &[&str], input: &str) -> Finished {
    let mut child = Command::new(binary)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // The program may end before it has read everything.
    thread::spawn(move || stdin.write_all(input.as_bytes()).is_ok());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// `mortar run --json`, in real time. Dropping it kills it.
pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: mpsc::Receiver<Value>,
    /// What was said that no call has waited for.
    pub passed_over: Vec<Value>,
}

impl Process {
    /// Returns once the server is ready.
    pub fn run(binary: &str, folder: &Path, arguments: &[&str]) -> Self {
        Self::start(
            Command::new(binary)
                .arg("run")
                .arg(folder)
                .args(["--json", "--listen", "127.0.0.1:0", "--web", "off"])
                .args(arguments),
        )
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        // A killed server may leave half a line.
        thread::spawn(move || {
            stdout
                .lines()
                .map_while(|line| serde_json::from_str(&line.ok()?).ok())
                .try_for_each(|line| sender.send(line))
        });
        let mut process = Self { stdin: child.stdin.take(), child, lines, passed_over: Vec::new() };
        process.wait_for_log("is ready");
        process
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Types lines that must succeed, and returns the `data` of the last.
    #[track_caller]
    pub fn command(&mut self, lines: &str) -> Value {
        let mut data = Value::Null;
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let mut result = self.attempt(line);
            assert_eq!(result["ok"], true, "`{line}` failed: {}", result["text"]);
            data = result["data"].take();
        }
        data
    }

    #[track_caller]
    pub fn attempt(&mut self, line: &str) -> Value {
        self.send(line);
        self.wait_for(|said| said["type"] == "result")
    }

    /// Types a line without waiting for its result.
    pub fn send(&mut self, line: &str) {
        writeln!(self.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// The text of the first log line, said already or yet to come, that contains `part`.
    #[track_caller]
    pub fn wait_for_log(&mut self, part: &str) -> String {
        let line = self
            .wait_for(|said| said["type"] == "log" && said["text"].as_str().is_some_and(|text| text.contains(part)));
        line["text"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(place) = self.passed_over.iter().position(&is_wanted) {
            return self.passed_over.remove(place);
        }
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            if is_wanted(&line) {
                return line;
            }
            self.passed_over.push(line);
        }
        panic!("the server never said what was awaited; it said: {:#?}", self.passed_over);
    }

    /// Types `stop`, and returns the exit status.
    pub fn stop(mut self) -> Option<i32> {
        self.command("stop");
        self.wait()
    }

    pub fn wait(mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
