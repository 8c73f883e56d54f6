//! What a subcommand prints for the person who ran it.

mod progress;

use std::{
    io::{self, Write as _},
    path::Path,
};

pub use self::progress::Progress;
use crate::markup;

/// Prints a line that may quote a file, without its control characters. A closed pipe is no reason to panic.
pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{}", harmless(text));
}

/// Prints a line as [`say`] does, on standard error.
pub fn say_error(text: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// Quotes a folder as it must be typed in a shell.
pub(crate) fn typed(folder: &Path) -> String {
    let name = folder.to_string_lossy();
    shlex::try_quote(&name).map_or_else(|_| name.to_string(), Into::into)
}

fn harmless(text: &str) -> String {
    markup::to_plain(&markup::escape(text))
}
