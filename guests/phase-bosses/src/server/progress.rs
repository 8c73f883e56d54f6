//! How much reading one call has fuel for, and what it has found wrong.

use game_kit::data_files;
use mortar_sdk::config::{Document, Node, Problem, Severity};
use mortar_sdk::prelude::*;

use super::library::problem;
use crate::files::is_enabled;

/// This is in bytes of [`weight`], each of which costs up to 500 fuel. A start has 2,000 million by default.
pub const START_ALLOWANCE: usize = 3_200 << 10;
/// A timer can count on 50 million, and the list of jobs takes some of that.
pub const TICK_ALLOWANCE: usize = 64 << 10;
const MAX_FILE_WEIGHT: usize = 512 << 10;
/// Reading and storing even an empty file costs this much.
pub const WEIGHT_PER_FILE: usize = 256;
/// Finding what was meant is the dear part.
pub const WEIGHT_PER_PROBLEM: usize = 256;
/// A list of one-letter mistakes costs far more to read than its size suggests.
pub const WEIGHT_PER_ITEM: usize = 24;

/// What one call got through.
#[derive(Default)]
pub struct Progress {
    pub boss_files: usize,
    pub problems: Vec<Problem>,
    pub is_complete: bool,
    pub allowance: usize,
    pub used: usize,
}

impl Progress {
    pub fn report(&mut self) {
        self.problems.sort_by(|first, second| (&first.file, first.line).cmp(&(&second.file, second.line)));
        config::report(&self.problems);
    }

    /// Parses a file, or returns `None` if it has to wait for the next call.
    pub fn parse(&mut self, path: &str) -> Option<Result<Document, Problem>> {
        let refusal = |message, fix: &str| Some(Err(problem(Severity::Error, path, None, message, Some(fix.into()))));
        let (was_first, bytes) = (self.used == 0, files::read(path));
        self.used += WEIGHT_PER_FILE;
        let bytes = match bytes {
            // Read as a boss, it would be a plain zombie with no spawn points.
            Ok(bytes) if data_files::is_blank(&bytes) => return refusal("the file is empty".into(), "upload it again"),
            Ok(bytes) => bytes,
            Err(cause) => return refusal(cause.message().into(), "check the file and its permissions"),
        };
        self.used += bytes.len().min(MAX_FILE_WEIGHT) / 16;
        let weight = if bytes.len() > MAX_FILE_WEIGHT { bytes.len() } else { weight(&bytes) };
        if weight > MAX_FILE_WEIGHT {
            return refusal("the file is too large, or has too many lines".into(), "shorten it");
        }
        if self.used + weight > self.allowance {
            let fix = "shorten it or other files, then have an operator type `em reload`";
            return was_first.then(|| refusal("the file is too large to be read while the game runs".into(), fix))?;
        }
        self.used += weight;
        Some(Ok(Document::parse(path, &bytes)))
    }

    /// Turning a file off is how an admin parks a draft, so the rest of it is not checked.
    pub fn read<T>(
        &mut self,
        path: &str,
        parsed: Result<Document, Problem>,
        read: impl FnOnce(Node) -> T,
    ) -> Result<T, Problem> {
        let document = parsed.inspect_err(|error| self.problems.push(error.clone()))?;
        let value = (!document.has_errors() && is_enabled(document.root())).then(|| read(document.root()));
        let problems = document.problems();
        let error = problems.iter().find(|problem| problem.severity == Severity::Error).cloned();
        self.used += problems.len() * WEIGHT_PER_PROBLEM;
        self.problems.extend(problems);
        let off =
            || problem(Severity::Warning, path, None, "it is turned off".into(), Some("set `isEnabled: true`".into()));
        error.map_or_else(|| value.ok_or_else(off), Err)
    }
}

/// What a file counts as against an allowance, in bytes.
fn weight(bytes: &[u8]) -> usize {
    let (mut items, mut depth) = (0, 0usize);
    for byte in bytes {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth > 0 => items += 1,
            b'\n' | b'=' => items += 1,
            _ => {}
        }
    }
    bytes.len() + items * WEIGHT_PER_ITEM
}
