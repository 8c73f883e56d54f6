//! A vanilla server's `ops.json`, `whitelist.json` and `banned-players.json`. They are read and never written.
//!
//! Only what a file gained or lost since it was last read is applied, so `deop` and `pardon` hold across a restart.

use std::collections::BTreeSet;

use mortar_runtime::{Output, Runtime, wit::Problem};
use mortar_save::folder::{BANS_FILE, OPERATORS_FILE, WHITELIST_FILE};
use mortar_world::{Account, Ban};
use serde::Deserialize;
use time::{OffsetDateTime, format_description};

use crate::outside::{Outside, server_path};

#[derive(Deserialize)]
struct Entry {
    name: String,
    uuid: Option<String>,
    reason: Option<String>,
    expires: Option<String>,
}

/// Sets what a file stands for on an account, or with `None` takes it away.
type Apply = fn(&mut Account, Option<&Entry>);

const FILES: [(&str, Apply); 3] = [
    (OPERATORS_FILE, |account, entry| account.is_operator = entry.is_some()),
    (WHITELIST_FILE, |account, entry| account.is_whitelisted = entry.is_some()),
    (BANS_FILE, |account, entry| account.ban = entry.map(ban_in)),
];

/// Applies what each file has gained or lost since it was last read.
pub fn read(runtime: &mut Runtime, outside: &Outside) {
    for (file, apply) in FILES {
        let bytes = match outside.read_file(&server_path(file)) {
            Ok(bytes) => bytes,
            Err(mortar_data::Error::NotFound(_)) => continue,
            Err(cause) => {
                runtime.report(file, cause.to_string(), true);
                continue;
            }
        };
        let text = mortar_config::decode(&bytes);
        match serde_json::from_str::<Vec<Entry>>(if text.trim().is_empty() { "[]" } else { &text }) {
            Ok(entries) => import(runtime, file, apply, &entries),
            Err(cause) => {
                let message = format!("{cause}. Nothing was taken from it");
                let problem =
                    Problem { file: file.to_owned(), line: Some(cause.line() as u32), message, is_error: true };
                runtime.emit(Output::Problem { plugin: None, problem });
            }
        }
    }
}

fn import(runtime: &mut Runtime, file: &str, apply: Apply, entries: &[Entry]) {
    let universe = runtime.universe_mut();
    let names: BTreeSet<String> = entries.iter().map(|entry| entry.name.to_ascii_lowercase()).collect();
    let before = universe.players.access_mut().imported.insert(file.to_owned(), names.clone()).unwrap_or_default();
    // A name that is refused here was reported when it was added.
    before
        .difference(&names)
        .for_each(|name| drop(universe.players.edit_account(name, |account| apply(account, None))));

    let added: Vec<&Entry> =
        entries.iter().filter(|entry| !before.contains(&entry.name.to_ascii_lowercase())).collect();
    for entry in &added {
        // A version 3 UUID is made from the name, and so vouches for nobody.
        let uuid = entry.uuid.as_deref().and_then(mortar_protocol::Uuid::parse).filter(|uuid| (uuid.0 >> 76) & 15 != 3);
        let universe = runtime.universe_mut();
        let bound = uuid.map_or(Ok(()), |uuid| universe.players.bind_account(&entry.name, &uuid.to_string()));
        if let Err(cause) =
            bound.and_then(|()| universe.players.edit_account(&entry.name, |account| apply(account, Some(entry))))
        {
            runtime.report(file, format!("{cause}. That entry is passed over"), false);
        }
    }
    if file == WHITELIST_FILE && !added.is_empty() && !runtime.universe().players.access().is_whitelist_on {
        runtime.report(file, "anyone may join until you type `whitelist on`", false);
    }
}

/// Reads the ban in an entry. A date that cannot be read counts as "forever", which is also how the game writes no
/// date.
fn ban_in(entry: &Entry) -> Ban {
    let layout = format_description::parse_borrowed::<2>(
        "[year]-[month]-[day] [hour]:[minute]:[second] [offset_hour][offset_minute]",
    )
    .ok();
    let expires =
        entry.expires.as_ref().zip(layout).and_then(|(text, layout)| OffsetDateTime::parse(text, &layout).ok());
    let reason = entry.reason.clone().unwrap_or_else(|| "Banned by an operator".to_owned());
    Ban { reason, expires: expires.map(OffsetDateTime::unix_timestamp) }
}
