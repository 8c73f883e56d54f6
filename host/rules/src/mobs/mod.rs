//! Ordinary mob behaviour: wandering, finding a target, getting to it, attacking it and multiplying.

mod afflictions;
mod attacks;
mod gaits;
mod hunting;
pub(crate) mod kinds;
mod natures;
mod offspring;
mod reactions;
mod roaming;
mod routes;
mod senses;
mod shots;
mod spells;
mod teleports;
mod walking;

use std::collections::BTreeMap;

use mortar_data::{BlockPos, EntityKind, Error, Result, Sound};
use mortar_world::{
    Behaviour, Body, Brain, Clock, Cue, Entities, EntityId, Events, Habits, Index, Instincts, OwnerId, Traits,
    Universe, check_range, is_remote, physics::Collider,
};

pub use self::{
    hunting::{can_target, set_target, settle_target},
    kinds::usual_behaviour,
};
pub(crate) use self::{offspring::split, reactions::after_hit, shots::burst_shot, spells::work_fangs};
use crate::{combat, enchantments::Dice, spawning};

const FUEL_PER_MOB: u64 = 400;
/// How often a mob looks round, for a target or at its way.
const TICKS_BETWEEN_LOOKS: u64 = 10;
/// How often a mob looks for other mobs, which costs more than looking for players.
const TICKS_BETWEEN_SEARCHES: u64 = 2 * TICKS_BETWEEN_LOOKS;

/// What the mobs of one tick share.
struct Round {
    /// Every player, by world.
    watchers: Vec<Index>,
    /// The players whom a mob may hunt, by world.
    prey: Vec<Index>,
    collider: Collider,
    places_searched: BTreeMap<Option<OwnerId>, usize>,
    neighbours_searched: BTreeMap<Option<OwnerId>, usize>,
}

/// Tells apart what one mob leaves to chance in one tick.
#[derive(Clone, Copy)]
enum Chance {
    Stroll = 100,
    Swerve,
    Leap,
    Affliction,
    Teleport,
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
        (Some(brain), Some(behaviour)) => {
            brain.behaviour = behaviour;
            brain.strikes_at_tick.take_if(|_| !behaviour.habits.contains(Habits::ATTACKS));
        }
        (brain, behaviour) => {
            *brain = behaviour.map(|behaviour| Box::new(Brain::new(behaviour, Instincts::OF_A_PLUGINS_MOB)));
        }
    });
    Ok(())
}

/// Returns the instincts of a mob that has a behaviour.
pub fn instincts_of(entities: &Entities, mob: Index) -> Result<Instincts> {
    let lack = || Error::Invalid(format!("entity {} has no behaviour, and so no instincts", entities.id(mob)));
    entities.brain(mob).map(|brain| brain.instincts).ok_or_else(lack)
}

/// Replaces the instincts of a mob that has a behaviour. One that starts to wander makes its home where it stands.
pub fn set_instincts(entities: &mut Entities, mob: Index, instincts: Instincts) -> Result<()> {
    if instincts_of(entities, mob)? != instincts {
        let position = entities.body(mob).position;
        entities.edit_brain(mob, |brain| {
            (brain.instincts, brain.errand) = (instincts, None);
            brain.home = instincts.contains(Instincts::WANDERS).then(|| brain.home.unwrap_or(position));
        });
    }
    Ok(())
}

/// Makes a new mob what the game would spawn: with its usual behaviour, instincts, size and weapon.
pub fn finalize_spawn(entities: &mut Entities, index: Index) -> Result<()> {
    let body = entities.body(index);
    if kinds::splits(body.kind) {
        entities.set_scale(index, kinds::LARGEST_SLIME)?;
    }
    entities.set_equipment(index, mortar_data::EquipmentSlot::MainHand, kinds::usual_weapon(body.kind))?;
    entities.set_traits(index, body.traits | Traits::JOSTLES);
    set_behaviour(entities, index, Some(kinds::usual_behaviour(body.kind)))?;
    set_instincts(entities, index, Instincts::all())
}

pub(crate) fn run_mobs(universe: &mut Universe) {
    let with_brains =
        universe.entities.awake_of_kinds(EntityKind::is_living).filter(|(_, details)| details.brain.is_some());
    // By id, since a blast or a drowning frees a slot that a shot may take.
    let mobs: Vec<EntityId> = with_brains.map(|(index, _)| universe.entities.id(index)).collect();
    if mobs.is_empty() {
        return;
    }
    let mut round = Round::new(universe);
    for id in mobs {
        if let Some(mob) = universe.entities.find(id)
            && universe.upkeep.try_spend(&universe.entities.body(mob), FUEL_PER_MOB)
        {
            run_mob(universe, mob, &mut round);
        }
    }
}

impl Round {
    fn new(universe: &Universe) -> Self {
        let entities = &universe.entities;
        let mut watchers: Vec<Index> = universe.players.online().collect();
        watchers.sort_by_key(|&player| entities.body(player).world);
        let is_prey = |&player: &Index| combat::can_be_hurt(entities, universe.clock, entities.id(player));
        Self {
            prey: watchers.iter().copied().filter(is_prey).collect(),
            watchers,
            collider: Collider::default(),
            places_searched: BTreeMap::new(),
            neighbours_searched: BTreeMap::new(),
        }
    }
}

fn run_mob(universe: &mut Universe, mob: Index, round: &mut Round) {
    let Some(brain) = universe.entities.brain(mob) else { return };
    let (habits, body) = (brain.behaviour.habits, universe.entities.body(mob));
    let leaves = brain.instincts.contains(Instincts::LEAVES_ON_PEACEFUL) && body.kind.is_hostile();
    if leaves && hunting::is_peaceful(&universe.worlds, &body) {
        return spawning::remove_entity(universe, mob);
    }
    if is_remote(universe, body.world, BlockPos::containing(body.position).chunk()) {
        return;
    }
    if habits.contains(Habits::MULTIPLIES) && is_time_to_look(universe.clock, mob) && offspring::drown(universe, mob) {
        return;
    }
    if habits.contains(Habits::MOVES) {
        gaits::stay_afloat(universe, mob);
    }
    let Some(target) = hunting::keep_target(universe, mob) else {
        if !hunting::hunt(universe, mob, round) && habits.contains(Habits::MOVES) {
            roaming::roam(universe, mob, round);
        }
        return;
    };
    if habits.contains(Habits::MULTIPLIES) {
        offspring::call_vexes(universe, mob);
    }
    let stays = habits.contains(Habits::ATTACKS) && attacks::attack_target(universe, mob, target, round);
    // A creeper may have just gone off.
    if universe.entities.in_slot(mob.slot()).is_none() {
        return;
    }
    if habits.contains(Habits::MOVES) && !stays {
        walking::approach(universe, mob, target, round);
    } else if habits.intersects(Habits::MOVES | Habits::ATTACKS) {
        let way = universe.entities.body(target).position - universe.entities.body(mob).position;
        gaits::face(&mut universe.entities, mob, way);
    }
}

/// Whether this tick is a mob's turn to look round. Taking turns spreads the work over the ticks.
fn is_time_to_look(clock: Clock, mob: Index) -> bool {
    (clock.tick + mob.slot() as u64).is_multiple_of(TICKS_BETWEEN_LOOKS)
}

fn is_time_to_search(clock: Clock, mob: Index) -> bool {
    (clock.tick + mob.slot() as u64).is_multiple_of(TICKS_BETWEEN_SEARCHES)
}

fn dice(universe: &Universe, mob: Index, chance: Chance) -> Dice {
    Dice::new(universe.clock.tick, universe.entities.id(mob), chance as u64)
}

fn has_instinct(entities: &Entities, mob: Index, instinct: Instincts) -> bool {
    entities.brain(mob).is_some_and(|brain| brain.instincts.contains(instinct))
}

fn make_sound(events: &mut Events, maker: &Body, sound: Sound) {
    if !maker.traits.contains(Traits::SILENT) {
        events.cue(Cue::Sound { world: maker.world, position: maker.eyes(), sound, maker: None });
    }
}
