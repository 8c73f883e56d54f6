//! Lists the machine code of the bundled plugins that `./x build` has made, for the program to carry.

use std::{env, fs, path::Path, process::ExitCode};

use mortar_guest_build::{files_under, write_file_list};

fn main() -> ExitCode {
    match list_machine_code() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn list_machine_code() -> Result<(), Box<dyn std::error::Error>> {
    let out = env::var("OUT_DIR")?;
    let cache = Path::new(&out)
        .ancestors()
        .nth(3)
        .ok_or("OUT_DIR is in no profile's folder")?
        .join("machine-code/mortar-compiled");
    // Cargo would run this on every build while the folder is missing.
    fs::create_dir_all(cache.join("modules"))?;
    println!("cargo::rerun-if-changed={}", cache.join("modules").display());
    // The files with an extension are wasmtime's notes on its entries.
    let entries = files_under(&cache, "modules").into_iter().filter(|file| Path::new(file).extension().is_none());
    Ok(write_file_list("machine_code.rs", entries.map(|file| (cache.join(&file), file)))?)
}
