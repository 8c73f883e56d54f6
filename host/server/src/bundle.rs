//! The plugins and content that this program carries.

use aws_lc_rs::digest::{SHA256, digest};
use mortar_runtime::{Runtime, wit::Manifest};

/// These are the bundled files, by their paths in a server folder. A `const` would be copied into each user.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
/// The bundled plugins have the server's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// This has a line for each form that a content file has had: the first version with it, its SHA-256, and its path.
const RELEASED_CONTENT: &str = include_str!("../released-content.txt");
/// These maps are of use only to a plugin. They come with it, from `mortar init`, and no upgrade adds them.
pub const MAPS_OF_PLUGINS: [&str; 1] = ["worlds/skyhaven.schem"];

/// Lists each bundled plugin's name and component.
pub fn plugins() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(|(path, bytes)| Some((path.strip_prefix("plugins/")?.strip_suffix(".wasm")?, *bytes)))
}

/// Lists the maps, and the files of the plugins' data folders.
pub fn content() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied().filter(|(path, _)| path.starts_with("worlds/") || path.matches('/').count() > 1)
}

/// Says whether a content file is as some version released it, and so was never edited.
pub fn is_as_released(path: &str, bytes: &[u8]) -> bool {
    let checksum = sha256(bytes);
    releases_of(path).any(|(_, released)| released == checksum)
}

/// Says whether a content file came later than a version. If it did not, a folder that lacks it had it deleted.
pub fn is_newer_than(path: &str, version: &str) -> bool {
    releases_of(path).all(|(since, _)| numbers_of(since) > numbers_of(version))
}

/// Splits a version into numbers that compare in its order.
pub fn numbers_of(version: &str) -> Vec<u64> {
    version.split(['.', '-', '+']).map_while(|number| number.parse().ok()).collect()
}

fn releases_of(path: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    RELEASED_CONTENT.lines().filter_map(move |line| line.strip_suffix(path)?.strip_suffix("  ")?.split_once(' '))
}

fn sha256(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns a warning if any bundled plugin that is loaded is older than this program.
pub fn notice_of_old_plugins(runtime: &Runtime) -> Option<String> {
    let is_old = |manifest: &&Manifest| {
        plugins().any(|(name, _)| name == manifest.name) && numbers_of(&manifest.version) < numbers_of(VERSION)
    };
    let loaded = runtime.plugins().filter_map(|(owner, _)| Some(&runtime.program(owner)?.manifest));
    let old: Vec<String> =
        loaded.filter(is_old).map(|manifest| format!("{} {}", manifest.name, manifest.version)).collect();
    (!old.is_empty()).then(|| {
        format!(
            "these bundled plugins are older than Mortar {VERSION}: {}. `mortar upgrade` replaces them, and their \
             games go on",
            old.join(", ")
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_content_file_is_listed_so_that_a_later_upgrade_knows_it() {
        let unlisted = content().filter(|(path, bytes)| !is_as_released(path, bytes));
        let lines: Vec<String> = unlisted.map(|(path, bytes)| format!("{VERSION} {}  {path}", sha256(bytes))).collect();
        assert!(lines.is_empty(), "add these lines to released-content.txt:\n{}", lines.join("\n"));
    }

    #[test]
    fn versions_compare_by_number() {
        assert!(numbers_of("1.9.0") < numbers_of("1.10.0") && numbers_of("1.0.9") < numbers_of("1.1.0-dev"));
    }
}
