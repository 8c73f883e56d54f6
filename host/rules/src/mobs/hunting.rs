//! Taking, keeping and giving up a target.

use mortar_data::{Difficulty, Error, Result};
use mortar_world::{Brain, Entities, EntityId, FUEL_PER_HIT, Habits, Index, Request, Universe, Worlds};

use super::is_time_to_look;
use crate::combat;

/// A target is given up at this multiple of the mob's range.
const PURSUIT: f64 = 1.5;
const FUEL_PER_PLAYER: u64 = 20;

/// Gives a mob a target or takes it away, without asking the hooks.
pub fn set_target(entities: &mut Entities, mob: Index, target: Option<EntityId>) -> Result<()> {
    if entities.brain(mob).is_none() {
        return Err(Error::Invalid(format!("entity {} has no behaviour, and so no target", entities.id(mob))));
    }
    if let Some(target) = target.map(|id| entities.index(id)).transpose()?
        && (target == mob || !entities.body(target).kind.is_living())
    {
        return Err(Error::Invalid("a target is another living entity".to_owned()));
    }
    entities.edit_brain(mob, |brain| {
        (brain.target, brain.blasts_at_tick) = (target, None);
        brain.denied.clear();
        brain.route.clear();
    });
    Ok(())
}

/// Whether the mob still wants this target, and so the hooks are worth asking.
pub fn can_target(entities: &Entities, mob: EntityId, target: EntityId) -> bool {
    let has_none = |mob| entities.brain(mob).is_some_and(|brain| brain.target.is_none());
    entities.find(mob).is_some_and(has_none) && entities.find(target).is_some()
}

/// Ends a mob's request for a target, as the hooks decided.
pub fn settle_target(entities: &mut Entities, mob: EntityId, target: EntityId, allowed: bool) {
    let Some(mob) = entities.find(mob).filter(|_| can_target(entities, mob, target)) else { return };
    if !allowed || set_target(entities, mob, Some(target)).is_err() {
        entities.edit_brain(mob, |brain| {
            brain.denied.retain(|&other| other != target);
            brain.denied.push(target);
        });
    }
}

/// Turns an idle mob on its attacker. Mobs of one plugin forgive each other's stray shots.
pub(crate) fn provoke(universe: &mut Universe, mob: Index, attacker: Index) {
    let is_idle = |brain: &Brain| brain.target.is_none() && brain.behaviour.habits.contains(Habits::HUNTS);
    let [hurt, blamed] = [mob, attacker].map(|index| universe.entities.body(index));
    if universe.entities.brain(mob).is_some_and(is_idle)
        && (blamed.is_player() || blamed.owner != hurt.owner)
        && is_fair_game(&universe.entities, mob, attacker)
        && !is_peaceful(&universe.worlds, &universe.entities, mob)
    {
        ask_for_target(universe, mob, attacker);
    }
}

/// The players whom a mob may hunt, by world.
pub(super) fn prey(universe: &Universe) -> Vec<Index> {
    let mut prey: Vec<Index> = universe
        .players
        .online()
        .filter(|&player| combat::can_be_hurt(&universe.entities, universe.clock, universe.entities.id(player)))
        .collect();
    prey.sort_by_key(|&player| universe.entities.body(player).world);
    prey
}

/// Returns a mob's target, unless the mob has none or gives it up now.
pub(super) fn keep_target(universe: &mut Universe, mob: Index) -> Option<Index> {
    let brain = universe.entities.brain(mob)?;
    let (from, reach) = (universe.entities.body(mob).position, brain.behaviour.range * PURSUIT);
    let kept = universe.entities.find(brain.target?).filter(|&target| {
        is_fair_game(&universe.entities, mob, target)
            && universe.entities.body(target).position.distance(from) <= reach
            && !(is_time_to_look(universe.clock, mob)
                && is_peaceful(&universe.worlds, &universe.entities, mob)
                && universe.entities.body(target).is_player())
    });
    if kept.is_none() {
        // It has a behaviour, which is all that clearing a target needs.
        let _ = set_target(&mut universe.entities, mob, None);
    }
    kept
}

pub(super) fn hunt(universe: &mut Universe, mob: Index, prey: &[Index]) {
    let Some(brain) = universe.entities.brain(mob) else { return };
    if (brain.denied.is_empty() && !is_time_to_look(universe.clock, mob))
        || is_peaceful(&universe.worlds, &universe.entities, mob)
    {
        return;
    }
    let body = *universe.entities.body(mob);
    let world_of = |player: &Index| universe.entities.body(*player).world;
    let here = &prey[prey.partition_point(|player| world_of(player) < body.world)..];
    let here = &here[..here.partition_point(|player| world_of(player) == body.world)];
    let nearest = (here.iter())
        .map(|&player| (universe.entities.body(player).position.distance(body.position), player))
        .filter(|&(distance, player)| {
            distance <= brain.behaviour.range
                && !brain.denied.contains(&universe.entities.id(player))
                && universe.entities.can_see(player, mob)
        })
        .min_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((_, player)) => ask_for_target(universe, mob, player),
        None if brain.denied.is_empty() => {}
        None => universe.entities.edit_brain(mob, |brain| brain.denied.clear()),
    }
    universe.upkeep.spend(&body, here.len() as u64 * FUEL_PER_PLAYER);
}

fn ask_for_target(universe: &mut Universe, mob: Index, target: Index) {
    let body = universe.entities.body(mob);
    universe.upkeep.spend(body, FUEL_PER_HIT);
    let (mob, target) = (universe.entities.id(mob), universe.entities.id(target));
    let involved = universe.involved(body.world, [Some(mob), Some(target)]);
    universe.events.request(Request::Target { mob, target }, involved);
}

fn is_fair_game(entities: &Entities, mob: Index, target: Index) -> bool {
    let body = entities.body(target);
    let is_in_play = match &entities.details(target).player {
        Some(player) => !player.game_mode.is_protected() && entities.can_see(target, mob),
        None => body.kind.is_living() && !body.dormant,
    };
    is_in_play && body.health > 0.0 && body.world == entities.body(mob).world
}

fn is_peaceful(worlds: &Worlds, entities: &Entities, mob: Index) -> bool {
    worlds.get(entities.body(mob).world).is_ok_and(|world| world.info.difficulty == Difficulty::Peaceful)
}
