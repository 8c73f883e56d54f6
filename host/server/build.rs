//! Builds the bundled plugins, and lists the files that the program carries for `mortar init`.

use std::{env, path::Path, process::ExitCode};

use mortar_guest_build::{files_under, names_in, plugins_in, write_file_list};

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
    let components = mortar_guest_build::build(&repository, &plugins)?;

    // The maps go by name, since `./x run` serves this folder and people put maps of their own in it.
    let mut files = Vec::from(["server.yml", "worlds/hamlet.schem", "worlds/skyhaven.schem"].map(str::to_owned));
    for name in
        names_in(&repository.join("plugins")).iter().filter(|name| repository.join("plugins").join(name).is_dir())
    {
        files.extend(files_under(&repository, &format!("plugins/{name}")));
    }
    let sources = files.into_iter().map(|file| (repository.join(&file), file));
    let components = components.into_iter().zip(plugins.iter().map(|name| format!("plugins/{name}.wasm")));
    Ok(write_file_list("bundled.rs", sources.chain(components))?)
}
