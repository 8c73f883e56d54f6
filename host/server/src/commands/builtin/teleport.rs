//! `tp`, in each of the game's forms.

use anyhow::{Result, anyhow};
use mortar_data::DVec3;
use mortar_runtime::{Runtime, attempts};
use mortar_world::{Body, Index, Location, Selector};

use super::targets::{describe, one_target, targets};
use crate::{
    Outcome,
    commands::{Call, coordinates, syntax::Syntax},
};

/// Lists the forms of `tp`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("tp <to:position>", "Moves you", to_place),
        Syntax::builtin("tp <destination:targets>", "Moves you to an entity", to_entity),
        Syntax::builtin("tp <targets:targets> <to:position>", "Moves entities to a place in your world", to_place),
        Syntax::builtin("tp <targets:targets> <destination:targets>", "Moves entities to another", to_entity),
        Syntax::builtin("tp <targets:targets> <to:position> <yaw:word> <pitch:word>", "Moves and turns them", to_place),
        Syntax::builtin(
            "tp <targets:targets> <to:position> facing <point:position>",
            "Turns them to a place",
            to_place,
        ),
        Syntax::builtin(
            "tp <targets:targets> <to:position> facing entity <other:targets> [part:feet|eyes]",
            "Turns them to an entity",
            to_place,
        ),
    ]
}

fn to_place(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (who, position): (Option<Selector>, DVec3) = (call.optional_arg(), call.arg()?);
    let (universe, here) = (runtime.universe(), call.sender.location_in(runtime.universe()));
    let place = Location { position, ..here };
    let turned = if let Some(yaw) = call.optional_arg::<String>() {
        Some(coordinates::turned(place, &yaw, &call.arg::<String>()?)?)
    } else if let Some(other) = call.optional_arg::<Selector>() {
        let other = universe.entities.body(one_target(universe, &other)?);
        let is_at_eyes = call.optional_arg::<String>().is_some_and(|part| part == "eyes");
        Some(coordinates::facing(place, if is_at_eyes { other.eyes() } else { other.position } - position))
    } else {
        call.optional_arg::<DVec3>().map(|point| coordinates::facing(place, point - position))
    };
    teleport(runtime, call, who, |body| turned.unwrap_or(Location { world: here.world, position, ..body.location() }))
}

fn to_entity(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let first: Selector = call.arg()?;
    let (who, destination) = match call.optional_arg() {
        Some(second) => (Some(first), second),
        None => (None, first),
    };
    let Body { world, position, .. } = runtime.universe().entities.body(one_target(runtime.universe(), &destination)?);
    teleport(runtime, call, who, |body| Location { world, position, ..body.location() })
}

fn teleport(
    runtime: &mut Runtime,
    call: &Call,
    who: Option<Selector>,
    place_of: impl Fn(&Body) -> Location,
) -> Result<Outcome> {
    let targets: Vec<Index> = match who {
        Some(selector) => targets(runtime.universe(), &selector)?,
        None => vec![call.sender.acting_player(runtime)?],
    };
    let entities = &runtime.universe().entities;
    let (whom, mut arrival) = (describe(runtime.universe(), &targets), None);
    for (id, to) in targets.iter().map(|&it| (entities.id(it), place_of(&entities.body(it)))).collect::<Vec<_>>() {
        arrival = attempts::teleport(runtime, id, to)?.or(arrival);
    }
    let arrival = arrival.ok_or_else(|| anyhow!("a plugin has refused that teleport"))?;
    Ok(Outcome::new(format!("Teleported {whom} to {}", super::coordinates(arrival.position))))
}
