//! `tag`, which marks entities for selectors to find.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use mortar_runtime::Runtime;
use serde_json::json;

use super::targets::{describe, targets};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

const MOST_TAGS: usize = 64;
const MAX_TAG_BYTES: usize = 64;

/// Lists the forms of `tag`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin(
            "tag <targets:targets> add <name:word>",
            "Marks entities, for `@e[tag=NAME]`",
            |runtime, call| edit(runtime, call, true),
        ),
        Syntax::builtin("tag <targets:targets> remove <name:word>", "Takes a mark off", |runtime, call| {
            edit(runtime, call, false)
        }),
        Syntax::builtin("tag <targets:targets> list", "Lists their marks", list),
    ]
}

fn edit(runtime: &mut Runtime, call: &mut Call, is_added: bool) -> Result<Outcome> {
    let (mut targets, tag): (_, String) = (targets(runtime.universe(), &call.arg()?)?, call.arg()?);
    let is_plain = tag.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.+".contains(letter));
    let fits = is_plain && (1..=MAX_TAG_BYTES).contains(&tag.len());
    ensure!(fits, "a tag has 1 to {MAX_TAG_BYTES} letters, digits, `_`, `-`, `.` and `+`");
    let entities = &mut runtime.universe_mut().entities;
    targets.retain(|&target| entities.details(target).tags.contains(&tag) != is_added);
    let is_full = is_added && targets.iter().any(|&target| entities.details(target).tags.len() >= MOST_TAGS);
    ensure!(!is_full, "an entity has at most {MOST_TAGS} tags");
    for &target in &targets {
        entities.edit_details(target, |it| if is_added { it.tags.insert(tag.clone()) } else { it.tags.remove(&tag) });
    }
    let whom = describe(runtime.universe(), &targets);
    let text =
        if is_added { format!("Added the tag {tag} to {whom}") } else { format!("Took the tag {tag} off {whom}") };
    Ok(Outcome::new(text).with_data(json!({ "count": targets.len() })))
}

fn list(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (universe, targets) = (runtime.universe(), targets(runtime.universe(), &call.arg()?)?);
    let tags: BTreeSet<&str> =
        targets.iter().flat_map(|&target| &universe.entities.details(target).tags).map(String::as_str).collect();
    let listed = if tags.is_empty() { "none".to_owned() } else { Vec::from_iter(tags.iter().copied()).join(", ") };
    Ok(Outcome::new(format!("Tags of {}: {listed}", describe(universe, &targets))).with_data(json!({ "tags": tags })))
}
