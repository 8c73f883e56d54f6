//! Builds the guest of `mortar bench boundary`.

use std::{env, path::Path, process::ExitCode};

fn main() -> ExitCode {
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    match mortar_guest_build::build(&repository, &["boundary".to_owned()]) {
        Ok(mut components) => {
            println!("cargo::rustc-env=BOUNDARY_GUEST={}", components.pop().unwrap_or_default().display());
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}
