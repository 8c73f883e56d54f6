//! What a hit that has landed sets off: its side effects, and the anger or the fright of the mob that took it.

use mortar_data::EntityKind;
use mortar_world::{Body, Brain, Damage, FUEL_PER_NEIGHBOUR, Habits, Index, Instincts, Universe};

use super::{afflictions, has_instinct, hunting, natures, roaming, teleports};
use crate::combat::CAUSES_OF_FIRE;

const KIN_HEAR_WITHIN: f64 = 16.0;
const MOST_KIN_CALLED: usize = 16;

/// Follows up a hit that its target has survived. `attacker` is another entity that is still there.
pub(crate) fn after_hit(universe: &mut Universe, hit: &Damage, target: Index, attacker: Option<Index>) {
    if let Some(attacker) = attacker.filter(|&attacker| has_instinct(&universe.entities, attacker, Instincts::AFFLICTS))
    {
        afflictions::afflict(universe, attacker, target, &hit.cause);
    }
    let Some(brain) = universe.entities.brain(target) else { return };
    let (kind, moves) = (universe.entities.body(target).kind, brain.behaviour.habits.contains(Habits::MOVES));
    let is_frightened = brain.instincts.contains(Instincts::FLEES)
        && natures::panics(kind)
        && (attacker.is_some() || CAUSES_OF_FIRE.contains(&hit.cause.as_str()));
    if moves && is_frightened {
        roaming::flee(universe, target, attacker);
    }
    attacker.into_iter().for_each(|attacker| provoke(universe, target, attacker));
    if moves && kind == EntityKind::ENDERMAN && !matches!(hit.cause.as_str(), "mob_attack" | "player_attack") {
        teleports::dodge(universe, target);
    }
}

/// Turns an idle mob on its attacker, with its kin. Mobs of one plugin forgive each other's stray shots.
fn provoke(universe: &mut Universe, mob: Index, attacker: Index) {
    let entities = &universe.entities;
    let (hurt, blamed) = (entities.body(mob), entities.body(attacker));
    let was_meant = entities.brain(attacker).is_some_and(|brain| brain.target == Some(entities.id(mob)));
    let would_fight = |index: Index, body: &Body| {
        entities.brain(index).is_some_and(|brain| is_ready_to_hit_back(brain, body.kind))
            && hunting::is_fair_game(entities, index, attacker)
    };
    if !(blamed.is_player() || blamed.owner != hurt.owner || was_meant)
        || !would_fight(mob, &hurt)
        || hunting::is_peaceful(&universe.worlds, &hurt)
    {
        return;
    }
    let mut avengers = vec![mob];
    if natures::calls_its_kin(hurt.kind) && blamed.kind != hurt.kind {
        let (kin, work) = entities.nearest_few(&hurt, KIN_HEAR_WITHIN, MOST_KIN_CALLED, |index, body| {
            (body.kind, body.owner) == (hurt.kind, hurt.owner)
                && index != mob
                && has_instinct(entities, index, Instincts::HITS_BACK)
                && would_fight(index, body)
        });
        universe.upkeep.spend(&hurt, work as u64 * FUEL_PER_NEIGHBOUR);
        avengers.extend(kin);
    }
    avengers.into_iter().for_each(|avenger| hunting::ask_for_target(universe, avenger, attacker));
}

fn is_ready_to_hit_back(brain: &Brain, kind: EntityKind) -> bool {
    let is_touchy = natures::is_neutral(kind) && brain.instincts.contains(Instincts::HITS_BACK);
    brain.target.is_none() && (is_touchy || brain.behaviour.habits.contains(Habits::HUNTS))
}
