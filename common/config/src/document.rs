//! One parsed file and its problems.

use std::cell::RefCell;

use crate::encoding::{Encoding, with_line_feeds};
use crate::limits::MAX_FILE_BYTES;
use crate::node::Node;
use crate::problem::{Problem, Refusal, Report, Severity};
use crate::quoting::add_missing_quotes;
use crate::rewrite::{Scalar, rewritten};
use crate::tree::{self, Value};

/// A parsed YAML file, which collects the problems that its [`Node`]s meet.
#[derive(Debug)]
pub struct Document {
    /// `None` when the file was refused.
    root: Option<Value>,
    report: RefCell<Report>,
}

impl Document {
    /// Parses `bytes`; `file` names them in problems. A file that cannot be parsed has one error and an empty root.
    pub fn parse(file: &str, bytes: &[u8]) -> Self {
        let mut report = Report::new(file);
        let root = read(bytes, &mut report)
            .map_err(|refusal| report.add(Severity::Error, refusal.line, refusal.message, Some(refusal.suggestion)))
            .ok();
        Self { root, report: RefCell::new(report) }
    }

    /// Replaces each value with what `replace` gives, which stays one text whatever it holds. `None` leaves its key or
    /// its item out. Keys stay as they are, and so do the `key: value` items that [`Node::lines`] gives as typed.
    pub fn rewrite(&mut self, mut replace: impl FnMut(Scalar<'_>) -> Option<String>) {
        if let Some(root) = &mut self.root {
            *root = rewritten(root, &[], 1, &mut replace).unwrap_or(Value::Null);
        }
    }

    pub(crate) fn file(&self) -> String {
        self.report.borrow().file.clone()
    }

    /// The top of the file.
    pub fn root(&self) -> Node<'_> {
        Node::root(self, self.root.as_ref().unwrap_or(&Value::Null))
    }

    /// Whether parsing, or any reading so far, has met an error. Warnings do not count.
    pub fn has_errors(&self) -> bool {
        self.report.borrow().has_errors()
    }

    /// The problems met so far, by line; those without a line come last.
    pub fn problems(&self) -> Vec<Problem> {
        self.report.borrow().by_line()
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.root.is_none()
    }

    /// Whether another problem of this severity would be listed, and so is worth wording.
    pub(crate) fn has_room_for(&self, severity: Severity) -> bool {
        !self.report.borrow().is_full(severity)
    }

    pub(crate) fn record(&self, severity: Severity, line: u32, message: String, suggestion: Option<String>) {
        self.report.borrow_mut().add(severity, Some(line), message, suggestion);
    }
}

fn read(bytes: &[u8], report: &mut Report) -> Result<Value, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Refusal { line: None, message, suggestion: "split it into several files".to_owned() });
    }
    let (encoding, text) = Encoding::read(bytes);
    let text = with_line_feeds(text);
    // The parser would take a zero byte for the end of the file and drop the rest unseen.
    if let Some((before, _)) = text.split_once('\0') {
        let line = before.split('\n').count() as u32;
        return Err(Refusal::at(line, "the file holds a zero byte, so it is damaged or not text", "save it as UTF-8"));
    }
    let mut warn = |message, is_affected: fn(&str) -> bool| {
        let line = (1..).zip(text.lines()).find(|(_, line)| is_affected(line)).map(|(number, _)| number);
        report.add(Severity::Warning, line, message, Some("save it as UTF-8".to_owned()));
    };
    if let Some(name) = encoding.name_if_unexpected() {
        warn(format!("the file is not in UTF-8, and is read as {name}"), |line| !line.is_ascii());
    } else if encoding.is_damaged {
        warn("a character cannot be read".to_owned(), |line| line.contains(char::REPLACEMENT_CHARACTER));
    }
    tree::build(&add_missing_quotes(&text, report)?, report)
}
