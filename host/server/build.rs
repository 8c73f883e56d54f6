//! Builds the bundled plugins and the guest of `mortar bench boundary`, and lists the files that the program carries for
//! `mortar init` and `mortar new`.

use std::{
    env,
    fmt::Write as _,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use mortar_guest_build::{names_in, plugins_in};

fn main() -> ExitCode {
    match list_bundled_files() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn list_bundled_files() -> Result<(), Box<dyn std::error::Error>> {
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let plugins = plugins_in(&repository.join("guests"));
    let mut components = mortar_guest_build::build(&repository, &[&plugins[..], &["boundary".to_owned()]].concat())?;
    println!("cargo::rustc-env=BOUNDARY_GUEST={}", components.pop().unwrap_or_default().display());

    let mut files = vec!["server.yml".to_owned()];
    for name in
        names_in(&repository.join("plugins")).iter().filter(|name| repository.join("plugins").join(name).is_dir())
    {
        add_files(&repository, format!("plugins/{name}"), &mut files);
    }
    let sources = files.into_iter().map(|file| (repository.join(&file), file));
    let components = components.into_iter().zip(plugins.iter().map(|name| format!("plugins/{name}.wasm")));
    write_list("bundled.rs", sources.chain(components))?;

    let mut sdk = Vec::new();
    for path in [
        "wit",
        "guests/Cargo.toml",
        "guests/config/Cargo.toml",
        "guests/config/src",
        "guests/sdk/Cargo.toml",
        "guests/sdk/src",
    ] {
        add_files(&repository, path.to_owned(), &mut sdk);
    }
    write_list("sdk.rs", sdk.into_iter().map(|file| (repository.join(&file), file)))
}

/// As Rust source for a slice of paths and contents.
fn write_list(name: &str, files: impl Iterator<Item = (PathBuf, String)>) -> Result<(), Box<dyn std::error::Error>> {
    let mut list = String::from("&[\n");
    for (source, file) in files {
        writeln!(list, "({file:?}, include_bytes!({source:?})),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(name), list + "]")?)
}

fn add_files(repository: &Path, path: String, files: &mut Vec<String>) {
    if repository.join(&path).is_dir() {
        names_in(&repository.join(&path))
            .iter()
            .for_each(|name| add_files(repository, format!("{path}/{name}"), files));
    } else {
        files.push(path);
    }
}
