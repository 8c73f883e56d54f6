//! Builds Rust guests to components: the bundled ones from a build script, and a modder's for `mortar build`.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// Under [`cache_folder`]. `./x setup` makes it when rustup cannot add the target.
const FALLBACK_TOOLCHAIN: &str = "rust-1.96.0";
const FALLBACK_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// Builds `packages`, and returns the path of each one's component.
pub fn build(repository: &Path, packages: &[String]) -> Result<Vec<PathBuf>, String> {
    for input in ["common", "guests", "wit", "plugins"] {
        watch_sources(&repository.join(input));
    }
    let rustc = guest_compiler().ok_or(format!(
        "no Rust toolchain here has the {TARGET} target: run `rustup target add {TARGET}`, or `./x setup` in a clone"
    ))?;
    let target_folder = target_folder()?;

    let mut cargo = cargo_build(&repository.join("guests"), &rustc);
    cargo.args(["--locked", "--target-dir"]).arg(&target_folder);
    cargo.args(packages.iter().flat_map(|package| ["--package", package]));
    let output = cargo.output().map_err(|cause| format!("cannot run cargo: {cause}"))?;
    if !output.status.success() {
        return Err(format!("the guests did not build:\n{}", String::from_utf8_lossy(&output.stderr)));
    }
    let built = target_folder.join(TARGET).join("release");
    Ok(packages.iter().map(|package| built.join(format!("{}.wasm", package.replace('-', "_")))).collect())
}

pub fn cargo_build(folder: &Path, rustc: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).args(["build", "--release", "--target", TARGET]).env("RUSTC", rustc);
    // These are meant for the host's build, and would break the guests' or lint them by accident.
    for name in ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
        cargo.env_remove(name);
    }
    cargo.args(["--config", &path_trimming()]);
    cargo
}

/// A panic's message names its source file, which must not tell who built the plugin. Cargo joins these flags to a
/// project's own for the target.
fn path_trimming() -> String {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    // Where both match, the later one counts.
    let folders = [(env::home_dir(), "~"), (cargo_home, "~/.cargo")];
    let flag = |(folder, shown): (Option<PathBuf>, &str)| {
        let flag = format!("--remap-path-prefix={}={shown}", folder?.display());
        Some(format!("\"{}\"", flag.replace('\\', "\\\\").replace('"', "\\\"")))
    };
    format!("target.'cfg(all())'.rustflags=[{}]", folders.into_iter().filter_map(flag).collect::<Vec<_>>().join(","))
}

/// The names of the plugin crates directly inside a folder, in order.
pub fn plugins_in(folder: &Path) -> Vec<String> {
    let is_plugin = |name: &String| {
        std::fs::read_to_string(folder.join(name).join("Cargo.toml")).is_ok_and(|manifest| manifest.contains("cdylib"))
    };
    names_in(folder).into_iter().filter(is_plugin).collect()
}

/// What a folder holds, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Lists the files at or under a path of the repository, in order, by their paths in the repository.
pub fn files_under(repository: &Path, path: &str) -> Vec<String> {
    let place = repository.join(path);
    if !place.is_dir() {
        return vec![path.to_owned()];
    }
    names_in(&place).iter().flat_map(|name| files_under(repository, &format!("{path}/{name}"))).collect()
}

/// Writes Rust source for a slice of names and contents into a build script's output folder. Each of `files` is where
/// a file is now, and the name that it gets in the slice.
pub fn write_file_list(name: &str, files: impl Iterator<Item = (PathBuf, String)>) -> Result<(), String> {
    let entries: String = files.map(|(source, file)| format!("({file:?}, include_bytes!({source:?})),\n")).collect();
    std::fs::write(out_folder()?.join(name), format!("&[\n{entries}]"))
        .map_err(|cause| format!("cannot write {name}: {cause}"))
}

/// Entry by entry, since build products in these folders must not start another build.
fn watch_sources(folder: &Path) {
    let is_rust_input =
        |name: &&String| !["target", "js", "python"].contains(&name.as_str()) && !name.ends_with(".wasm");
    for name in names_in(folder).iter().filter(is_rust_input) {
        println!("cargo::rerun-if-changed={}", folder.join(name).display());
    }
}

/// As `./x setup` does: through rustup, or else from conda-forge into the user's cache.
pub fn install_guest_compiler() -> Result<PathBuf, String> {
    eprintln!("Getting Rust's {TARGET} target");
    let after = |command: &mut Command| command.output().ok().and_then(|_| guest_compiler());
    let from_conda = || {
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        after(micromamba.arg(fallback_toolchain()?).args(FALLBACK_PACKAGES))
    };
    let compiler = after(Command::new("rustup").args(["target", "add", TARGET])).or_else(from_conda);
    compiler.ok_or(format!("a Rust plugin needs Rust from https://rustup.rs, and then `rustup target add {TARGET}`"))
}

/// A `rustc` that has the target.
pub fn guest_compiler() -> Option<PathBuf> {
    let installed = env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from);
    let fallback = fallback_toolchain().map(|toolchain| toolchain.join("bin/rustc"));
    [installed].into_iter().chain(fallback).find(|rustc| {
        let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
        output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
    })
}

/// Mortar's folder in the user's cache, where the tools that build plugins are kept.
pub fn cache_folder() -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Some(cache?.join("mortar"))
}

fn fallback_toolchain() -> Option<PathBuf> {
    Some(cache_folder()?.join(FALLBACK_TOOLCHAIN))
}

fn out_folder() -> Result<PathBuf, String> {
    Ok(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set: call this from a build script")?.into())
}

/// Beside the host's profiles, so that they share it. Inside one of them, the two builds would wait on one lock.
fn target_folder() -> Result<PathBuf, String> {
    let out = out_folder()?;
    Ok(out.ancestors().nth(4).unwrap_or(&out).join("guests"))
}
