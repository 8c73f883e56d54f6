//! Writes `guests/js/sdk/generated/` from `wit/`. jco's types would not do, since QuickJS hands over other values.

mod modules;
mod spelling;

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Result, anyhow};
use wit_parser::{Resolve, SourceMap};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FOLDER: &str = "guests/js/sdk/generated";
const HEAD: &str = "// Made from wit/ by `cargo run -p mortar-ts-bindings`.\n";

fn main() -> Result<()> {
    let (folder, files) = (Path::new(REPOSITORY).join(FOLDER), bindings()?);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    Ok(files.iter().try_for_each(|(name, source)| fs::write(folder.join(name), source))?)
}

/// Returns each file's source by its name.
fn bindings() -> Result<BTreeMap<String, String>> {
    // The parser's own reading of folders is a feature that would make Cargo build wasmtime a second time.
    let mut sources = SourceMap::new();
    for file in Path::new(REPOSITORY).join("wit").read_dir()? {
        let path = file?.path();
        sources.push_str(&path.to_string_lossy(), fs::read_to_string(&path)?);
    }
    let mut resolve = Resolve::new();
    let package = resolve.push_group(sources.parse().map_err(|(_, cause)| anyhow!("wit/ has a mistake: {cause}"))?);
    let package = package.map_err(|cause| anyhow!("wit/ has a mistake: {cause}"))?;
    let world = &resolve.worlds[resolve.select_world(&[package], Some("plugin"))?];
    let modules = modules::all(&resolve, world)?.into_iter();
    Ok(modules.map(|(name, source)| (format!("{name}.ts"), format!("{HEAD}{source}"))).collect())
}

#[test]
fn the_committed_bindings_match_the_wit() {
    let files = Path::new(REPOSITORY).join(FOLDER).read_dir().unwrap().map(Result::unwrap);
    let committed =
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()));
    assert!(BTreeMap::from_iter(committed) == bindings().unwrap(), "run `cargo run -p mortar-ts-bindings`");
}
