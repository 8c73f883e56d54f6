//! The custom disguises that boss files describe, for the files that only name them.

use mortar_sdk::prelude::*;
use mortar_sdk::state;

use super::library::{fetch, store};
use crate::files::boss_file::BossFile;
use crate::files::disguise::Disguise;
use crate::files::quoted;

const DISGUISES: &str = "disguise/";

pub fn clear() {
    state::keys(DISGUISES).iter().for_each(|key| state::delete(key));
}

/// One whose name is too long for a key is not shared.
pub fn take_in(file: &BossFile) {
    if let Some(custom) = file.looks.custom.as_ref().filter(|custom| custom.is_described_here) {
        let _: Result =
            store(DISGUISES, &custom.name, &Disguise { kind: file.looks.kind.clone(), skin: file.looks.skin.clone() });
    }
}

/// Returns the file with its disguise, or with word of its absence, if it has that from another.
pub fn dressed(file: &BossFile) -> Option<BossFile> {
    let custom = file.looks.custom.as_ref().filter(|custom| !custom.is_described_here)?;
    let mut file = file.clone();
    match fetch(DISGUISES, &custom.name) {
        Some(Disguise { kind, skin }) => (file.looks.kind, file.looks.skin) = (kind, skin),
        None => {
            let name = quoted(&format!("custom:{}", custom.name));
            file.skipped.push(format!("the `disguise` {name} (no file has its `customDisguiseData`)"));
            file.skipped_line = Some(file.skipped_line.map_or(custom.line, |line| line.min(custom.line)));
        }
    }
    Some(file)
}
