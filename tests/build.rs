//! Builds the example and fixture plugins.

use std::{env, path::Path, process::ExitCode};

use mortar_guest_build::{build, plugins_in};

fn main() -> ExitCode {
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap_or_default()).join("..");
    let packages = ["guests/examples", "guests/fixtures"].map(|folder| plugins_in(&repository.join(folder))).concat();
    match build(&repository, &packages) {
        Ok(components) => {
            let folder = components.first().and_then(|component| component.parent()).unwrap_or(&repository);
            println!("cargo::rustc-env=GUEST_FOLDER={}", folder.display());
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}
