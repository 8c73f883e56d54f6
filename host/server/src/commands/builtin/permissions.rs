//! Permissions, and groups of them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, bail, ensure};
use mortar_data::nearest;
use mortar_rules::protection::BUILD_ANYWHERE;
use mortar_runtime::Runtime;
use mortar_world::{GROUP_PREFIX, permission_covers};
use serde_json::json;

use crate::{
    Outcome,
    commands::{Call, catalog::syntaxes, syntax::Syntax},
    markup,
};

/// A permission this few edits from a real one is taken for a slip.
const MOST_SLIPS: usize = 2;
const MAX_GROUP_BYTES: usize = 32;

/// Lists the forms of `permission`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin(
            "permission add <name:@player> <permission:@permission> [anyway:force]",
            "Gives a permission; the name * is everyone",
            add,
        ),
        Syntax::builtin(
            "permission remove <name:@player> <permission:@permission>",
            "Takes one away",
            |runtime, call| {
                let (name, permission): (String, String) = (call.arg()?, call.arg()?);
                edit(runtime, &name, |given| given.remove(&permission))
            },
        ),
        Syntax::builtin("permission list [name:@player]", "Lists those that exist, or those given to a name", list),
        Syntax::builtin(
            "permission group add <group:@group> <permission:@permission> [anyway:force]",
            "Gives a permission to a group, which is made on first need",
            add_to_group,
        ),
        Syntax::builtin(
            "permission group remove <group:@group> <permission:@permission>",
            "Takes one from a group",
            remove_from_group,
        ),
        Syntax::builtin(
            "permission group join <group:@group> <name:@player>",
            "Puts a player in it",
            |runtime, call| {
                let membership = format!("{GROUP_PREFIX}{}", known_group(runtime, call)?);
                edit(runtime, &call.arg::<String>()?, |given| given.insert(membership))
            },
        ),
        Syntax::builtin(
            "permission group leave <group:@group> <name:@player>",
            "Takes a player out",
            |runtime, call| {
                let membership = format!("{GROUP_PREFIX}{}", known_group(runtime, call)?);
                edit(runtime, &call.arg::<String>()?, |given| given.remove(&membership))
            },
        ),
        Syntax::builtin("permission group delete <group:@group>", "Deletes a group", delete_group),
        Syntax::builtin("permission group list", "Lists the groups", |runtime, _| Ok(groups(runtime, None))),
    ]
}

/// Lists the permissions that the host and the plugins' commands ask for, each with what it allows.
pub fn known_permissions(runtime: &Runtime) -> BTreeMap<String, BTreeSet<String>> {
    let mut known =
        BTreeMap::from([(BUILD_ANYWHERE.to_owned(), BTreeSet::from(["building where it is forbidden".to_owned()]))]);
    for syntax in syntaxes(runtime).into_iter().chain(super::all()) {
        let Some(permission) = syntax.permission.clone() else { continue };
        let is_for_root = permission.strip_prefix("mortar.command.") == Some(syntax.root());
        known.entry(permission).or_default().insert(if is_for_root { syntax.root().to_owned() } else { syntax.path() });
    }
    known
}

/// Takes a permission to give, and returns it with a remark. A plugin may ask for one that no command has, so only what
/// looks like a slip is refused.
fn checked_permission(runtime: &Runtime, call: &mut Call) -> Result<(String, &'static str)> {
    let (typed, is_forced): (String, _) = (call.arg()?, call.optional_arg::<String>().is_some());
    let groups = runtime.universe().players.access().groups.keys().map(|group| format!("{GROUP_PREFIX}{group}"));
    let known: Vec<String> = known_permissions(runtime).into_keys().chain(groups).collect();
    if is_forced || known.iter().any(|real| permission_covers(&typed, real)) {
        return Ok((typed, ""));
    }
    let in_our_words = typed.replacen("minecraft.command.", "mortar.command.", 1).to_lowercase();
    let is_ours = in_our_words.starts_with("mortar.");
    let is_slip = |real: &&str| strsim::osa_distance(&in_our_words, real) <= MOST_SLIPS;
    match nearest(&in_our_words, known.iter().map(String::as_str)).filter(is_slip) {
        Some(near) => bail!("nothing asks for {typed:.80}; did you mean {near}? To give it anyway, add `force`"),
        None if is_ours => bail!("nothing asks for {typed:.80}; `permission list` has the real ones"),
        None => Ok((typed, ". No command asks for that one, though a plugin may")),
    }
}

fn add(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (name, (permission, remark)): (String, _) = (call.arg()?, checked_permission(runtime, call)?);
    let outcome = edit(runtime, &name, |given| given.insert(permission))?;
    Ok(Outcome { text: outcome.text + remark, ..outcome })
}

fn edit(runtime: &mut Runtime, name: &str, change: impl FnOnce(&mut BTreeSet<String>) -> bool) -> Result<Outcome> {
    runtime.universe_mut().players.edit_account(name, |account| _ = change(&mut account.permissions))?;
    Ok(permissions_of(runtime, name))
}

fn list(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    if let Some(name) = call.optional_arg::<String>() {
        return Ok(permissions_of(runtime, &name));
    }
    let known = known_permissions(runtime);
    let line = |(permission, uses): (&String, _)| format!("&e{}&r {}", markup::escape(permission), joined(uses, ""));
    Ok(Outcome::new(known.iter().map(line).collect::<Vec<_>>().join("\n"))
        .with_data(json!({ "permissions": Vec::from_iter(known.keys()) })))
}

fn permissions_of(runtime: &Runtime, name: &str) -> Outcome {
    let account = runtime.universe().players.account_for(name, None).cloned().unwrap_or_default();
    let ending = if account.is_operator { ", and is an operator" } else { "" };
    Outcome::new(format!("{} has {}{ending}", markup::escape(name), joined(&account.permissions, "no permissions")))
        .with_data(json!({ "permissions": account.permissions, "operator": account.is_operator }))
}

fn joined(words: &BTreeSet<String>, if_none: &str) -> String {
    if words.is_empty() {
        if_none.to_owned()
    } else {
        markup::escape(&Vec::from_iter(words.iter().cloned()).join(", "))
    }
}

fn known_group(runtime: &Runtime, call: &mut Call) -> Result<String> {
    let (group, groups) = (call.arg::<String>()?.to_lowercase(), &runtime.universe().players.access().groups);
    groups.contains_key(&group).then(|| group.clone()).ok_or_else(|| {
        match nearest(&group, groups.keys().map(String::as_str)) {
            Some(near) => anyhow!("there is no group {group:.80}; did you mean {near}?"),
            None => anyhow!("there is no group {group:.80}; `permission group add GROUP PERMISSION` makes one"),
        }
    })
}

fn add_to_group(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (group, (permission, remark)) = (call.arg::<String>()?.to_lowercase(), checked_permission(runtime, call)?);
    let is_plain = group.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    let fits = is_plain && (1..=MAX_GROUP_BYTES).contains(&group.len());
    ensure!(fits, "a group's name has 1 to {MAX_GROUP_BYTES} letters, digits, `_` and `-`");
    ensure!(!permission.starts_with(GROUP_PREFIX), "a group cannot hold another; put the player in both");
    runtime.universe_mut().players.access_mut().groups.entry(group.clone()).or_default().insert(permission);
    let outcome = groups(runtime, Some(&group));
    Ok(Outcome { text: outcome.text + remark, ..outcome })
}

fn remove_from_group(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (group, permission): (_, String) = (known_group(runtime, call)?, call.arg()?);
    runtime.universe_mut().players.access_mut().groups.entry(group.clone()).or_default().remove(&permission);
    Ok(groups(runtime, Some(&group)))
}

fn delete_group(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let group = known_group(runtime, call)?;
    runtime.universe_mut().players.delete_group(&group);
    Ok(Outcome::new(format!("Deleted the group {group}")))
}

fn groups(runtime: &Runtime, only: Option<&str>) -> Outcome {
    let players = &runtime.universe().players;
    let (mut lines, mut data) = (Vec::new(), Vec::new());
    for (group, given) in players.access().groups.iter().filter(|(group, _)| only.is_none_or(|only| only == *group)) {
        let membership = format!("{GROUP_PREFIX}{group}");
        let members = players.accounts().iter().filter(|(_, account)| account.permissions.contains(&membership));
        let members: BTreeSet<String> = members.map(|(name, _)| name.clone()).collect();
        lines.push(format!("&e{group}&r ({}) has {}", joined(&members, "no members"), joined(given, "no permissions")));
        data.push(json!({ "name": group, "permissions": given, "members": members }));
    }
    Outcome::new(if lines.is_empty() { "There are no groups".to_owned() } else { lines.join("\n") })
        .with_data(data.into())
}
