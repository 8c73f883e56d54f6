//! One file of the data folder: its limits, why it cannot be used, and changing its keys.

use mortar_sdk::config::{NewValue, Node, Problem};
use mortar_sdk::content::{self, Allowance, File, fuel_to_parse, weight};
use mortar_sdk::prelude::*;

use crate::files::is_enabled;
use crate::text::{command, verbatim};

/// A high score stores every level again, in a tick that games share.
const MAX_FOLDER_WEIGHT: usize = 1536 << 10;
/// Twice the largest level. The level-making commands parse a file four times.
pub const MAX_FILE_BYTES: usize = 256 << 10;
/// Writing a record parses it twice, in a tick that games share.
pub const MAX_SCORED_BYTES: usize = 48 << 10;

pub fn allowance() -> Allowance {
    Allowance::of_this_call().within(MAX_FILE_BYTES, MAX_FOLDER_WEIGHT)
}

/// Turning a file off is how an admin parks a draft, so the rest of it is not checked.
pub fn if_enabled<T>(root: Node, read: impl FnOnce(Node) -> T) -> Option<T> {
    is_enabled(root).then(|| read(root))
}

pub fn usable<T>(file: &File<T>) -> Result<&T> {
    let (path, reload) = (&file.path, "etd reload");
    let off = || format!("{} is turned off. Set `isEnabled: true`, then type {}", verbatim(path), command(reload));
    file.value.as_ref().ok_or_else(|| file.error().map_or_else(|| Failure::new(off()), unusable))
}

pub fn unusable(error: &Problem) -> Failure {
    Failure::new(format!("{}\nFix that, then type {}", verbatim(error), command("etd reload")))
}

pub fn read_bytes(path: &str) -> Result<Vec<u8>> {
    let bytes = files::read(path).map_err(|cause| content::unreadable(path, &cause))?;
    check_size(path, bytes.len(), MAX_FILE_BYTES).map(|()| bytes)
}

/// Refuses a reload that the call's fuel could not finish.
pub fn check_folder_is_parsable() -> Result {
    let folders = ["waves", "levels"].map(|folder| config::yaml_files(folder).unwrap_or_default());
    let mut total = 0;
    for path in folders.into_iter().flatten().chain(content::find_settings("towers")?) {
        total += weight(&read_bytes(&path).unwrap_or_default());
        check_parsable("plugins/EternalTD/", total, 1)?;
    }
    Ok(())
}

/// Refuses a file that this call lacks the fuel to parse so many times.
pub fn check_parsable(path: &str, weight: usize, times: usize) -> Result {
    if !Allowance::of_this_call().covers(fuel_to_parse(weight * times)) {
        fail!("{} is too much to read in a tick, so an operator or the console must type this.", verbatim(path));
    }
    Ok(())
}

pub fn check_size(path: &str, size_bytes: usize, max_bytes: usize) -> Result {
    if size_bytes > max_bytes {
        fail!("{path} comes to more than {} KiB, which is too large for the plugin to edit", max_bytes >> 10);
    }
    Ok(())
}

pub fn write(path: &str, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(|cause| {
        Failure::new(verbatim(format_args!("Nothing was saved to plugins/EternalTD/{path}: {}", cause.message())))
    })
}

/// The file's bytes with these keys set, and everything else as it was.
pub fn with_keys(path: &str, bytes: &[u8], changes: &[(&str, NewValue)]) -> Result<Vec<u8>> {
    Ok(config::set_keys(bytes, changes).map_err(|problem| Problem { file: path.into(), ..problem })?)
}
