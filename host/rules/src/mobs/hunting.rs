//! Taking, keeping and giving up a target.

use mortar_data::{Difficulty, Error, Result};
use mortar_world::{Body, Entities, EntityId, FUEL_PER_HIT, Habits, Index, Instincts, Request, Universe, Worlds};

use super::{Round, is_time_to_look, is_time_to_search, senses};

/// A target is given up at this multiple of the mob's range.
const PURSUIT: f64 = 1.5;
/// A mob that needs sight gives up a target that it has not seen for this long.
const MEMORY_TICKS: u64 = 300;
/// A mob that is denied this many other mobs in a row waits for its next search.
const MOST_FOES_TRIED: usize = 4;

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
        (brain.target, brain.strikes_at_tick, brain.forgets_at_tick) = (target, None, None);
        (brain.errand, brain.is_way_clear) = (None, false);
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

/// Returns a mob's target, unless the mob has none or gives it up now.
pub(super) fn keep_target(universe: &mut Universe, mob: Index) -> Option<Index> {
    let brain = universe.entities.brain(mob)?;
    let (from, reach) = (universe.entities.body(mob).position, brain.behaviour.range * PURSUIT);
    let kept = universe.entities.find(brain.target?).filter(|&target| {
        is_fair_game(&universe.entities, mob, target)
            && universe.entities.body(target).position.distance(from) <= reach
            && !(is_time_to_look(universe.clock, mob) && loses_interest(universe, mob, target))
    });
    if kept.is_none() {
        // It has a behaviour, which is all that clearing a target needs.
        let _ = set_target(&mut universe.entities, mob, None);
    }
    kept
}

/// Looks for a target when that is due. Returns whether the hooks are being asked about one.
pub(super) fn hunt(universe: &mut Universe, mob: Index, round: &mut Round) -> bool {
    let Some(brain) = universe.entities.brain(mob) else { return false };
    let denials = brain.denied.len();
    if denials == 0 && !is_time_to_look(universe.clock, mob) {
        return false;
    }
    let hunts =
        brain.behaviour.habits.contains(Habits::HUNTS) && !is_peaceful(&universe.worlds, &universe.entities.body(mob));
    let searches = if denials == 0 { is_time_to_search(universe.clock, mob) } else { denials < MOST_FOES_TRIED };
    let player = if hunts { senses::nearest_player(universe, mob, &round.prey) } else { None };
    let found = player.or_else(|| if searches { senses::nearest_foe(universe, mob, hunts, round) } else { None });
    match found {
        Some(target) => ask_for_target(universe, mob, target),
        None if denials == 0 => {}
        None => universe.entities.edit_brain(mob, |brain| brain.denied.clear()),
    }
    found.is_some()
}

fn loses_interest(universe: &mut Universe, mob: Index, target: Index) -> bool {
    let (body, mark, tick) = (universe.entities.body(mob), universe.entities.body(target), universe.clock.tick);
    let Some(brain) = universe.entities.brain(mob) else { return true };
    let is_spared = if mark.is_player() {
        is_peaceful(&universe.worlds, &body)
    } else {
        senses::defends_against(brain, body.kind, mark.kind) && !senses::is_in_the_open(&universe.entities, target)
    };
    if is_spared || !brain.instincts.contains(Instincts::NEEDS_SIGHT) {
        return is_spared;
    }
    let before = brain.forgets_at_tick;
    let is_seen = senses::sees(&universe.worlds, &mut universe.upkeep, &body, &mark);
    let forgets_at_tick = (!is_seen).then(|| before.unwrap_or(tick + MEMORY_TICKS));
    if forgets_at_tick != before {
        universe.entities.edit_brain(mob, |brain| brain.forgets_at_tick = forgets_at_tick);
    }
    forgets_at_tick.is_some_and(|end_tick| tick >= end_tick)
}

pub(super) fn ask_for_target(universe: &mut Universe, mob: Index, target: Index) {
    let body = universe.entities.body(mob);
    universe.upkeep.spend(&body, FUEL_PER_HIT);
    let (mob, target) = (universe.entities.id(mob), universe.entities.id(target));
    let involved = universe.involved(body.world, [Some(mob), Some(target)]);
    universe.events.request(Request::Target { mob, target }, involved);
}

pub(super) fn is_fair_game(entities: &Entities, mob: Index, target: Index) -> bool {
    let body = entities.body(target);
    let is_in_play = match &entities.details(target).player {
        Some(player) => !player.game_mode.is_protected() && entities.can_see(target, mob),
        None => body.kind.is_living() && !body.dormant,
    };
    is_in_play && body.health > 0.0 && body.world == entities.body(mob).world
}

pub(super) fn is_peaceful(worlds: &Worlds, body: &Body) -> bool {
    worlds.get(body.world).is_ok_and(|world| world.info.difficulty == Difficulty::Peaceful)
}
