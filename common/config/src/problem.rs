//! What is wrong with a file, and the bounded list that collects it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits::MAX_PROBLEMS;

/// Something an admin should fix. It displays as `file:line: message; suggestion`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Whether the file can still be used.
    pub severity: Severity,
    /// The file, as the admin should see it named.
    pub file: String,
    /// The line, from 1; `None` when the problem concerns the whole file.
    pub line: Option<u32>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub suggestion: Option<String>,
}

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// The file was understood, but perhaps not as its author meant.
    Warning,
    /// Something could not be read.
    Error,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)?;
        if let Some(suggestion) = &self.suggestion {
            write!(f, "; {suggestion}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// Why nothing in a file can be read.
pub(crate) struct Refusal {
    pub line: Option<u32>,
    pub message: String,
    pub suggestion: String,
}

impl Refusal {
    pub fn at(line: u32, message: impl Into<String>, suggestion: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into(), suggestion: suggestion.into() }
    }
}

/// One file's problems. Each severity has its own bound, so that a flood of warnings cannot hide an error.
#[derive(Debug)]
pub(crate) struct Report {
    pub file: String,
    warnings: Vec<Problem>,
    errors: Vec<Problem>,
}

impl Report {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), warnings: Vec::new(), errors: Vec::new() }
    }

    pub fn warn(&mut self, line: u32, message: String, suggestion: &str) {
        self.add(Severity::Warning, Some(line), message, Some(suggestion.to_owned()));
    }

    pub fn add(&mut self, severity: Severity, line: Option<u32>, message: String, suggestion: Option<String>) {
        if self.is_full(severity) {
            return;
        }
        let (list, plural) = match severity {
            Severity::Warning => (&mut self.warnings, "warnings"),
            Severity::Error => (&mut self.errors, "errors"),
        };
        // The same value is often read twice, or through several aliases.
        if list.iter().any(|known| known.line == line && known.message == message) {
            return;
        }
        let file = self.file.clone();
        list.push(if list.len() < MAX_PROBLEMS {
            Problem { severity, file, line, message, suggestion }
        } else {
            let message = format!("only the first {MAX_PROBLEMS} {plural} are listed");
            Problem { severity, file, line: None, message, suggestion: Some("fix these to see the rest".to_owned()) }
        });
    }

    pub fn is_full(&self, severity: Severity) -> bool {
        let list = if severity == Severity::Error { &self.errors } else { &self.warnings };
        list.len() > MAX_PROBLEMS
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn by_line(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = self.errors.iter().chain(&self.warnings).cloned().collect();
        problems.sort_by_key(|problem| problem.line.unwrap_or(u32::MAX));
        problems
    }
}

/// Text from a file, made fit for a message: in backticks, on one line, short, and unable to steer a terminal.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_CHARS).collect();
    let ellipsis = if chars.next().is_some() { "..." } else { "" };
    format!("`{start}{ellipsis}`")
}
