//! Ordinary mob behaviour: finding a target, getting to it, attacking it and multiplying.

mod attacks;
mod hunting;
pub(crate) mod kinds;
mod offspring;
mod routes;
mod walking;

use std::collections::BTreeMap;

use mortar_data::{Error, Result};
use mortar_world::{
    Behaviour, Brain, Clock, Entities, EntityId, Habits, Index, OwnerId, Traits, Universe, check_range,
    physics::Collider,
};

pub(crate) use self::{hunting::provoke, offspring::split};
pub use hunting::can_target;
pub use hunting::set_target;
pub use hunting::settle_target;
pub use kinds::usual_behaviour;

const FUEL_PER_MOB: u64 = 400;
/// How often a mob looks round, for a target or at its way.
const TICKS_BETWEEN_LOOKS: u64 = 10;

/// What the mobs of one tick share.
struct Round {
    prey: Vec<Index>,
    collider: Collider,
    places_searched: BTreeMap<Option<OwnerId>, usize>,
}

/// Gives a mob a behaviour, or with `None` leaves it to its plugin.
pub fn set_behaviour(entities: &mut Entities, index: Index, behaviour: Option<Behaviour>) -> Result<()> {
    let body = entities.body(index);
    if body.is_player() || !body.kind.is_living() {
        return Err(Error::Invalid(format!("only a mob has a behaviour, and a {} is not one", body.kind.name())));
    }
    if let Some(Behaviour { speed, damage, range, .. }) = behaviour {
        check_range("a mob's speed", speed, 0.0, 2.0)?;
        check_range("a mob's damage", damage, 0.0, 1e15)?;
        check_range("a mob's range", range, 0.0, 128.0)?;
    }
    entities.edit_details(index, |details| match (&mut details.brain, behaviour) {
        (Some(brain), Some(behaviour)) => brain.behaviour = behaviour,
        (brain, behaviour) => *brain = behaviour.map(|behaviour| Box::new(Brain::new(behaviour))),
    });
    Ok(())
}

/// Makes a new mob what the game would spawn: with its usual behaviour, size and weapon.
pub fn finalize_spawn(entities: &mut Entities, index: Index) -> Result<()> {
    let body = *entities.body(index);
    if kinds::splits(body.kind) {
        entities.set_scale(index, kinds::LARGEST_SLIME)?;
    }
    entities.set_equipment(index, mortar_data::EquipmentSlot::MainHand, kinds::usual_weapon(body.kind))?;
    entities.set_traits(index, body.traits | Traits::JOSTLES);
    set_behaviour(entities, index, Some(kinds::usual_behaviour(body.kind)))
}

pub(crate) fn run_mobs(universe: &mut Universe) {
    let with_brains = universe.entities.awake_with_details().filter(|(_, details)| details.brain.is_some());
    // By id, since a blast or a drowning frees a slot that a shot may take.
    let mobs: Vec<EntityId> = with_brains.map(|(index, _)| universe.entities.id(index)).collect();
    if mobs.is_empty() {
        return;
    }
    let mut round =
        Round { prey: hunting::prey(universe), collider: Collider::default(), places_searched: BTreeMap::new() };
    for id in mobs {
        if let Some(mob) = universe.entities.find(id)
            && universe.upkeep.try_spend(universe.entities.body(mob), FUEL_PER_MOB)
        {
            run_mob(universe, mob, &mut round);
        }
    }
}

fn run_mob(universe: &mut Universe, mob: Index, round: &mut Round) {
    let Some(habits) = universe.entities.brain(mob).map(|brain| brain.behaviour.habits) else { return };
    if habits.contains(Habits::MULTIPLIES) && is_time_to_look(universe.clock, mob) && offspring::drown(universe, mob) {
        return;
    }
    let Some(target) = hunting::keep_target(universe, mob) else {
        if habits.contains(Habits::HUNTS) {
            hunting::hunt(universe, mob, &round.prey);
        }
        return;
    };
    if habits.contains(Habits::MULTIPLIES) {
        offspring::call_vexes(universe, mob);
    }
    let stays = habits.contains(Habits::ATTACKS) && attacks::attack_target(universe, mob, target);
    // A creeper may have just gone off.
    if universe.entities.in_slot(mob.slot()).is_none() {
        return;
    }
    if habits.contains(Habits::MOVES) && !stays {
        walking::approach(universe, mob, target, round);
    } else if habits.intersects(Habits::MOVES | Habits::ATTACKS) {
        let way = universe.entities.body(target).position - universe.entities.body(mob).position;
        walking::face(&mut universe.entities, mob, way);
    }
}

/// Whether this tick is a mob's turn to look round. Taking turns spreads the work over the ticks.
fn is_time_to_look(clock: Clock, mob: Index) -> bool {
    (clock.tick + mob.slot() as u64).is_multiple_of(TICKS_BETWEEN_LOOKS)
}
