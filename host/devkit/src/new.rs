use std::path::Path;

use anyhow::{Result, ensure};
use mortar_server::{reserved_words, terminal::say};

use super::{Language, project::Project, write_file};

/// In each of these, the plugin's name takes the place of `starter`.
const COMMON_FILES: [(&str, &str); 2] = [
    ("tests/greeting.txt", include_str!("templates/greeting.txt")),
    (".gitignore", include_str!("templates/gitignore")),
];
const RUST_FILES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("templates/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../../guests/examples/starter/src/lib.rs")),
    (".cargo/config.toml", include_str!("../../../guests/.cargo/config.toml")),
];
const PYTHON_FILES: &[(&str, &str)] = &[
    ("plugin.py", include_str!("../../../guests/python/starter/plugin.py")),
    ("pyproject.toml", include_str!("templates/pyproject.toml.in")),
];
const TYPESCRIPT_FILES: &[(&str, &str)] = &[
    ("plugin.ts", include_str!("../../../guests/js/starter/plugin.ts")),
    ("tsconfig.json", include_str!("templates/tsconfig.json.in")),
];
/// This lock file starts a new project from the versions that the SDK was tested with. Cargo drops the rest.
const LOCK_FILE: &str = include_str!("../../../guests/Cargo.lock");
const MOST_NAME_BYTES: usize = 48;

/// Writes a new plugin into `folder`, which names it and must be empty or absent.
pub fn new(folder: &Path, language: Language) -> Result<bool> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    check_name(&name)?;
    let is_free = folder.read_dir().map_or(!folder.exists(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{} is already there, and nothing was changed", folder.display());

    let (files, source) = match language {
        Language::Rust => (RUST_FILES, "src/lib.rs"),
        Language::Python => (PYTHON_FILES, "plugin.py"),
        Language::TypeScript => (TYPESCRIPT_FILES, "plugin.ts"),
    };
    // The suffix keeps a name such as `result` from hiding one of the SDK's types.
    let type_name: String =
        name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).chain(["Plugin".into()]).collect();
    for (file, template) in COMMON_FILES.iter().chain(files) {
        write_file(&folder.join(file), template.replace("starter", &name).replace("Starter", &type_name).as_bytes())?;
    }
    if matches!(language, Language::Rust) {
        write_file(&folder.join("Cargo.lock"), LOCK_FILE.as_bytes())?;
    }
    Project::open(folder)?.unpack_sdk()?;
    let shown = folder.display();
    say(&format!(
        "Wrote {shown}. Its code is in {source}, and it has the command `{name}`.\n\
         Test it with:          mortar test {shown}\n\
         Put it in a server:    mortar build {shown} --into SERVER_FOLDER --watch"
    ));
    Ok(true)
}

fn check_name(name: &str) -> Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9'));
    let is_valid =
        name.len() <= MOST_NAME_BYTES && name.starts_with(char::is_alphabetic) && name.split('-').all(is_word);
    ensure!(
        is_valid,
        "`{name:.60}` cannot name a plugin: use up to {MOST_NAME_BYTES} lower-case letters, digits and dashes, starting \
         with a letter, as in my-game"
    );
    let is_taken = name == "expect" || reserved_words().iter().any(|word| word == name);
    ensure!(!is_taken, "`{name}` is one of the server's own commands; choose another name");
    Ok(())
}
