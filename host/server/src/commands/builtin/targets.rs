//! The entities that a command picks, and how it names them.

use anyhow::{Result, ensure};
use mortar_runtime::Runtime;
use mortar_world::{Index, Selector, Universe};
use serde_json::{Value, json};

use crate::{commands::Call, markup};

/// Returns the entities that a selector picks. Picking none is an error.
pub fn targets(universe: &Universe, selector: &Selector) -> Result<Vec<Index>> {
    let targets = universe.entities.select(selector);
    ensure!(!targets.is_empty(), "no entity was found");
    Ok(targets)
}

/// Returns the entity that a selector picks. Picking none or several is an error.
pub fn one_target(universe: &Universe, selector: &Selector) -> Result<Index> {
    let targets = targets(universe, selector)?;
    ensure!(targets.len() == 1, "that picks {} entities where one is needed; add limit=1", targets.len());
    Ok(targets[0])
}

/// Names the targets, as "Alex", "zombie 7" or "3 entities".
pub fn describe(universe: &Universe, targets: &[Index]) -> String {
    let entities = &universe.entities;
    match *targets {
        [one] if entities.body(one).is_player() => universe.entities.player_name(one).to_owned(),
        [one] => format!("{} {}", entities.body(one).kind.name(), entities.id(one)),
        _ => format!("{} entities", targets.len()),
    }
}

/// Describes an entity for scripts.
pub fn entity_json(runtime: &Runtime, index: Index) -> Value {
    let (universe, entities) = (runtime.universe(), &runtime.universe().entities);
    let body = entities.body(index);
    json!({
        "id": entities.id(index).0,
        "type": body.kind.to_string(),
        "name": entities.details(index).name.as_deref().map(markup::to_plain),
        "world": universe.worlds.get(body.world).ok().map(|world| &world.info.name),
        "x": body.position.x, "y": body.position.y, "z": body.position.z,
        "health": body.health, "max_health": body.max_health,
        "owner": runtime.owner_name(body.owner),
    })
}

/// Returns the entities that the next argument picks, or else the sender.
pub fn targets_or_sender(runtime: &mut Runtime, call: &mut Call) -> Result<Vec<Index>> {
    match call.optional_arg() {
        Some(selector) => targets(runtime.universe(), &selector),
        None => Ok(vec![call.sender.acting_player(runtime)?]),
    }
}

/// Returns the players that the next argument picks, or else the sender. Any other entity is an error.
pub fn players_or_sender(runtime: &mut Runtime, call: &mut Call) -> Result<Vec<Index>> {
    let targets = targets_or_sender(runtime, call)?;
    targets.iter().try_for_each(|&target| runtime.universe().entities.player(target).map(drop))?;
    Ok(targets)
}
