use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_guest_build::{TARGET, cargo_build, guest_compiler, install_guest_compiler};
use mortar_runtime::fingerprint;
use serde_json::Value;

use super::project::{OWN_FOLDER, Project};

/// Returns the guests' workspace manifest, with only the members that a project has a copy of.
pub fn sdk_workspace(manifest: &[u8]) -> Vec<u8> {
    let manifest = String::from_utf8_lossy(manifest);
    let parts = manifest.split_once("members = [").and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    let (before, after) = parts.unwrap_or_default();
    // The profiles name bundled plugins, and a project has its own.
    let after = after.split_once("\n[profile.").map_or(after, |(kept, _)| kept);
    format!("{before}members = [\"../common/*\", \"sdk\"]{after}").into_bytes()
}

/// Builds a Rust plugin, and returns the path of its component.
pub fn compile(project: &Project) -> Result<PathBuf> {
    let rustc = guest_compiler().map_or_else(install_guest_compiler, Ok).map_err(|cause| anyhow!(cause))?;
    let mut cargo = cargo_build(&project.folder, &rustc);
    // A member of a workspace may have its SDK and its profile from there, as the bundled plugins do.
    let manifests = manifests_of(&project.folder);
    let uses_own_sdk = manifests.contains(OWN_FOLDER);
    if uses_own_sdk {
        project.unpack_sdk()?;
    }
    // A sum that wraps round is a wrong result, so a project must ask for that.
    if uses_own_sdk && !manifests.contains("overflow-checks") {
        cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true");
    }
    cargo.env(format!("CARGO_TARGET_{}_LINKER", TARGET.replace('-', "_").to_uppercase()), "wasm-component-ld");
    // Cargo notices edits to the files that a plugin carries, but not new ones. `plugin!` reads this variable.
    cargo.env("MORTAR_PROJECT_FILES", fingerprint(format!("{:?}", project.inputs()).as_bytes()));
    let output = cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output();
    let output = output.context("cannot run cargo; Rust comes from https://rustup.rs")?;
    ensure!(output.status.success(), "the plugin does not compile");

    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let files = messages.filter_map(|message| message["filenames"].as_array().cloned()).flatten();
    let component = files.filter_map(|file| Some(PathBuf::from(file.as_str().filter(|file| file.ends_with(".wasm"))?)));
    component.last().context("cargo made no .wasm; Cargo.toml needs `crate-type = [\"cdylib\"]` under `[lib]`")
}

/// Joins the text of a package's manifest and of those above it, as far as its workspace's.
fn manifests_of(package: &Path) -> String {
    let (package, mut joined) = (package.canonicalize().unwrap_or_default(), String::new());
    for manifest in package.ancestors().filter_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok()) {
        joined += &manifest;
        if manifest.contains("[workspace") {
            break;
        }
    }
    joined
}

#[test]
fn a_package_takes_its_settings_from_its_own_workspace_only() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let bundled = manifests_of(&repository.join("guests/js/../examples/greeter"));
    assert!(bundled.contains("[profile.release]") && !bundled.contains(OWN_FOLDER), "{bundled}");
    let released = manifests_of(&repository.join("tests/released/1.0.0/source/elder"));
    assert!(released.contains(OWN_FOLDER) && !released.contains("overflow-checks"), "{released}");
}
