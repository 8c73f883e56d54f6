//! What a boss file asks for, directly or through other files, that has no effect.

use std::collections::BTreeSet;

use mortar_sdk::config::Problem;
use mortar_sdk::content;
use mortar_sdk::prelude::*;

use super::library::Library;
use crate::files::boss_file::{BossFile, Mount};
use crate::files::loot::Prize;
use crate::files::{file_name, id_of, quoted};
use crate::powers::LUA;
use crate::script::Deed;

const FOLDERS: [&str; 3] = ["custombosses", "customitems", "powers"];
const MOST_NAMED: usize = 100;
const MOST_FOLDERS_SEARCHED: usize = 500;

/// Lists it all, for `em info`.
pub fn everything(library: &Library, file: &BossFile) -> Vec<String> {
    let mut things: Vec<String> = file.skipped.iter().chain(&file.slips).cloned().collect();
    things.extend(absent_powers(library, file).map(|(_, thing)| thing));
    for power in file.powers.names.iter().filter_map(|name| library.powers.file(name)?.ok()) {
        things.extend(power.unsupported.iter().map(|thing| format!("{thing} of {}", quoted(file_name(&power.path)))));
    }
    things.extend(absent_followers(library, file).into_iter().map(|(_, _, fault)| format!("a follower: {fault}")));
    let items =
        file.loot.iter().filter_map(|loot| if let Prize::Custom(item) = &loot.prize { Some(&item.id) } else { None });
    for id in items.collect::<BTreeSet<_>>() {
        match library.item(id) {
            Some(item) => things.extend(item.unsupported.iter().map(|thing| format!("{thing} of the loot `{id}.yml`"))),
            None => things.push(format!("the loot `{id}.yml`")),
        }
    }
    things
}

/// Words one warning for the powers and the other features that a boss goes without.
pub fn warning(library: &Library, file: &BossFile) -> Option<Problem> {
    let (lines, powers): (Vec<u32>, Vec<String>) = absent_powers(library, file).unzip();
    let line = lines.into_iter().chain(file.skipped_line).min()?;
    let message = format!("not supported, and skipped: {}", [powers, file.skipped.clone()].concat().join(", "));
    Some(Problem { line: Some(line), ..config::warning(&file.path, message, None) })
}

/// Each reinforcement and mount that cannot come: the path and the line that name it, and why.
pub fn absent_followers(library: &Library, file: &BossFile) -> Vec<(String, u32, String)> {
    let mount = file.mount.iter().filter_map(|mount| if let Mount::Boss(boss) = mount { Some(boss) } else { None });
    let listed = file.powers.summons.iter().filter_map(|summon| summon.boss.as_ref()).chain(mount);
    let mut named: Vec<(String, u32, String)> = listed.map(|it| (file.path.clone(), it.line, it.id.clone())).collect();
    for book in library.books(id_of(&file.path)).iter().filter(|book| !book.is_built_in) {
        for action in book.actions() {
            if let Deed::Reinforce { file: id, .. } = &action.deed {
                let power = library.powers.file(&book.power).and_then(Result::ok);
                named.push((power.map_or(file.path.clone(), |power| power.path), action.line, id.clone()));
            }
        }
    }
    let mut seen = BTreeSet::new();
    named.retain(|(_, _, id)| seen.insert(id.clone()) && library.follower(id).is_err());
    named.into_iter().filter_map(|(path, line, id)| Some((path, line, library.fault_of(&id)?))).collect()
}

/// Words a warning for what the data folder holds beyond what is read.
pub fn unread(is_read: impl Fn(&str) -> bool) -> Option<Problem> {
    let entries = content::entries("").unwrap_or_default().into_iter();
    let is_unread = |entry: &files::Entry| match entry.is_folder {
        true => !FOLDERS.contains(&entry.name.as_str()) && content::entries(&entry.name).is_ok_and(|it| !it.is_empty()),
        false => config::is_yaml(&entry.name) && !is_read(&entry.name),
    };
    let name = |entry: files::Entry| quoted(&if entry.is_folder { entry.name + "/" } else { entry.name });
    let names: Vec<String> = entries.take(MOST_FOLDERS_SEARCHED).filter(is_unread).take(MOST_NAMED).map(name).collect();
    (!names.is_empty())
        .then(|| config::warning("", format!("not read, and so without effect: {}", names.join(", ")), None))
}

/// Lists the names of the Lua files under `powers/`, in lower case and without `.lua`.
pub fn lua_files() -> BTreeSet<String> {
    let (mut names, mut folders) = (BTreeSet::new(), vec!["powers".to_owned()]);
    for _ in 0..MOST_FOLDERS_SEARCHED {
        let Some(folder) = folders.pop() else { break };
        for entry in content::entries(&folder).unwrap_or_default() {
            if entry.is_folder {
                folders.push(format!("{folder}/{}", entry.name));
            } else {
                names.extend(entry.name.to_lowercase().strip_suffix(LUA).map(str::to_owned));
            }
        }
    }
    names
}

/// Words a warning for Lua files. Those named as built-in powers are served by ours.
pub fn lua_warning(names: &BTreeSet<String>) -> Option<Problem> {
    let own = names.iter().filter(|name| crate::powers::known_as(name).is_none());
    let own: Vec<String> = own.take(MOST_NAMED).map(|name| quoted(&format!("{name}{LUA}"))).collect();
    let message = match own.is_empty() {
        true => "Lua is not run, so built-in powers take the place of its files, whatever they hold".into(),
        false => format!("Lua is not run, so these have no effect: {}", own.join(", ")),
    };
    (!names.is_empty()).then(|| config::warning("powers", message, None))
}

fn absent_powers<'a>(library: &'a Library, file: &'a BossFile) -> impl Iterator<Item = (u32, String)> + 'a {
    /// Each suggestion costs a search.
    const MOST_EXPLAINED: usize = 20;
    let lacking = file.powers.names.iter().zip(&file.powers.lines);
    let lacking = lacking.filter_map(|(name, &line)| Some((name, line, library.powers.book(name).err()?)));
    lacking.enumerate().map(|(count, (name, line, lack))| {
        let typed = quoted(&if name.ends_with(LUA) { name.clone() } else { format!("{name}.yml") });
        let why = (count < MOST_EXPLAINED).then(|| format!(" ({})", library.powers.explain(name, lack)));
        (line, format!("the power {typed}{}", why.unwrap_or_default()))
    })
}
