//! Lists the sources of the SDKs and the WIT, which the program carries for `mortar new` and `mortar build`.

use std::{env, path::Path};

use mortar_guest_build::{files_under, write_file_list};

const SDK: [&str; 10] = [
    "wit",
    "common/config/Cargo.toml",
    "common/config/src",
    "common/text/Cargo.toml",
    "common/text/src",
    "guests/Cargo.toml",
    "guests/sdk/Cargo.toml",
    "guests/sdk/src",
    "guests/js/sdk",
    "guests/python/sdk",
];

fn main() -> Result<(), String> {
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    for path in SDK {
        println!("cargo::rerun-if-changed={}", repository.join(path).display());
    }
    let files = SDK.iter().flat_map(|path| files_under(&repository, path)).filter(|file| !file.contains("__pycache__"));
    write_file_list("sdk.rs", files.map(|file| (repository.join(&file), file)))
}
