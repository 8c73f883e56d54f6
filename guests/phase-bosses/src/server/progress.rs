//! How much reading one call has fuel for, and what it has found wrong.

use mortar_sdk::config::{Document, Node, Problem};
use mortar_sdk::content::{self, Allowance, fuel_to_parse, weight};
use mortar_sdk::prelude::*;

use crate::files::is_enabled;

const MAX_FILE_BYTES: usize = 512 << 10;
const MAX_FILE_WEIGHT: usize = 1 << 20;
/// Looking through 8,000 names for the one that was meant is the dearest job that parses nothing.
const MOST_FUEL_PER_JOB: u64 = 80_000_000;
/// The rest of a tick is for the bosses.
const SHARE_OF_A_TICK: f64 = 1.0 / 3.0;

/// What one call got through.
pub struct Progress {
    pub boss_files: usize,
    pub problems: Vec<Problem>,
    pub is_complete: bool,
    /// Nothing has been done in this call, so the next one will have no more fuel.
    pub is_fresh: bool,
    allowance: Allowance,
}

impl Progress {
    pub fn begin(is_fresh: bool) -> Self {
        Self { boss_files: 0, problems: Vec::new(), is_complete: false, is_fresh, allowance: Allowance::of_this_call() }
    }

    pub fn has_fuel_for_a_job(&self) -> bool {
        self.is_fresh || self.allowance.share_spent() < SHARE_OF_A_TICK || self.allowance.covers(MOST_FUEL_PER_JOB)
    }

    pub fn report(&mut self) {
        self.problems.sort_by(|first, second| (&first.file, first.line).cmp(&(&second.file, second.line)));
        config::report(&self.problems);
    }

    /// Parses a file, or returns `None` if it has to wait for the next call.
    pub fn parse(&self, path: &str) -> Option<Result<Document, Problem>> {
        let refusal = |message: &str, fix: &str| Some(Err(config::error(path, message, fix)));
        let bytes = match files::read(path) {
            // Read as a boss, it would be a plain zombie with no spawn points.
            Ok(bytes) if content::is_blank(&bytes) => return refusal("the file is empty", "upload it again"),
            Ok(bytes) => bytes,
            Err(cause) => return Some(Err(content::unreadable(path, &cause))),
        };
        let weight = if bytes.len() > MAX_FILE_BYTES { usize::MAX } else { weight(&bytes) };
        if weight > MAX_FILE_WEIGHT {
            return refusal("the file is too large, or has too many lines", "shorten it");
        }
        if !self.allowance.covers(fuel_to_parse(weight)) {
            let fix = "shorten it or other files, then have an operator type `em reload`";
            return self.is_fresh.then(|| refusal("the file is too large to be read while the game runs", fix))?;
        }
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
        let error = config::errors(&problems).next().cloned();
        self.problems.extend(problems);
        let off = || config::warning(path, "it is turned off", "set `isEnabled: true`");
        error.map_or_else(|| value.ok_or_else(off), Err)
    }
}
