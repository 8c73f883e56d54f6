//! What a mob does to its target.

use std::sync::Arc;

use mortar_data::{DVec3, Effect, EntityKind, EquipmentSlot, Hand};
use mortar_world::{
    Body, Cue, Details, Entity, FUEL_PER_HIT, Habits, Index, Projectile, Traits, Universe, Upkeep, Worlds, physics,
};

use super::{
    kinds::{Attack, Shot, attack_of},
    offspring,
};
use crate::{
    combat,
    enchantments::weapons,
    explosions::{self, Explosion},
    melee::{self, Blow},
};

const SHOT_LIFETIME_TICKS: u64 = 200;
const CREEPER_POWER: f64 = 3.0;
const FUSE_TICKS: u64 = 30;
const FUSE_LIGHTS_WITHIN: f64 = 3.0;
const FUSE_GOES_OUT_BEYOND: f64 = 7.0;

/// Attacks in the way of the mob's kind. Returns whether the mob is where it wants to be.
pub(super) fn attack_target(universe: &mut Universe, mob: Index, target: Index) -> bool {
    let details = universe.entities.details(mob);
    let Some(damage) = details.brain.as_ref().map(|brain| brain.behaviour.damage) else { return false };
    match attack_of(universe.entities.body(mob).kind, details.equipment(EquipmentSlot::MainHand).map(|held| held.item))
    {
        Attack::Blows => {
            let bonus = 3.0 * details.effect_level(Effect::STRENGTH) - 4.0 * details.effect_level(Effect::WEAKNESS);
            let edge =
                weapons::bonus_damage(details.equipment(EquipmentSlot::MainHand), universe.entities.body(target).kind);
            let blow = melee::melee(universe, mob, target, (damage + bonus).max(0.0) + edge);
            if blow == Ok(Blow::Struck) {
                universe.upkeep.spend(universe.entities.body(mob), FUEL_PER_HIT);
            }
            blow != Ok(Blow::OutOfReach)
        }
        Attack::Shots(shot) => keep_shooting(universe, mob, target, shot, damage),
        Attack::Blast => tick_fuse(universe, mob, target),
    }
}

fn keep_shooting(universe: &mut Universe, mob: Index, target: Index, shot: Shot, damage: f64) -> bool {
    let (archer, mark) = (*universe.entities.body(mob), *universe.entities.body(target));
    if !sees_within(&universe.worlds, &mut universe.upkeep, &archer, &mark, shot.range) {
        return false;
    }
    let tick = universe.clock.tick;
    if universe.entities.brain(mob).is_some_and(|brain| tick >= brain.next_shot_tick) {
        let kind = shot.kind;
        universe.entities.edit_brain(mob, |brain| brain.next_shot_tick = tick + shot.period_ticks);
        let (position, shooter) = (archer.eyes(), universe.entities.id(mob));
        let velocity = aimed(mark.middle() - position, shot);
        let bow = weapons::if_enchanted(universe.entities.details(mob).equipment(EquipmentSlot::MainHand));
        let bow = bow.filter(|_| shot.kind == EntityKind::ARROW);
        let damage = damage + shot.blocks_per_tick * weapons::power(bow.as_ref());
        let mut details = Details::default();
        bow.into_iter().for_each(|bow| weapons::enchant_arrow(&mut details, bow, universe.clock));
        let (gravity, expires_at_tick) = (shot.gravity, tick + SHOT_LIFETIME_TICKS);
        details.projectile = Some(Projectile { shooter: Some(shooter), damage, gravity, expires_at_tick });
        let body = Body { velocity, ..Body::new(kind, archer.world, position, archer.owner) };
        offspring::spawn_offspring(universe, Entity { body, details: Some(Arc::new(details)) }, shooter);
        universe.events.cue(Cue::Swing(shooter, Hand::Main));
        let maker = if kind == EntityKind::ARROW { kind } else { archer.kind };
        if let Some(sound) = maker.shoot_sound().filter(|_| !archer.traits.contains(Traits::SILENT)) {
            universe.events.cue(Cue::Sound { world: archer.world, position, sound, maker: None });
        }
    }
    true
}

fn tick_fuse(universe: &mut Universe, mob: Index, target: Index) -> bool {
    let (creeper, mark, id) =
        (*universe.entities.body(mob), *universe.entities.body(target), universe.entities.id(mob));
    let Some((fuse, habits)) = universe.entities.brain(mob).map(|brain| (brain.blasts_at_tick, brain.behaviour.habits))
    else {
        return false;
    };
    let reach = if fuse.is_some() { FUSE_GOES_OUT_BEYOND } else { FUSE_LIGHTS_WITHIN };
    let (is_near, tick) =
        (sees_within(&universe.worlds, &mut universe.upkeep, &creeper, &mark, reach), universe.clock.tick);
    match (fuse, is_near) {
        (None, true) => {
            universe.entities.edit_brain(mob, |brain| brain.blasts_at_tick = Some(tick + FUSE_TICKS));
            universe.events.cue(Cue::Primed(id));
        }
        (Some(_), false) => universe.entities.edit_brain(mob, |brain| brain.blasts_at_tick = None),
        (Some(blast_tick), true) if tick >= blast_tick => {
            let explosion = Explosion {
                world: creeper.world,
                position: creeper.position + DVec3::Y * 0.1,
                power: CREEPER_POWER,
                source: Some(id),
                breaks_blocks: habits.contains(Habits::BREAKS_BLOCKS),
            };
            if let Ok(blast) = explosions::plan_blast(universe, explosion) {
                universe.upkeep.spend(&creeper, blast.fuel);
                explosions::set_off(universe, blast);
            }
            combat::kill(universe, id, "explosion", None);
        }
        _ => {}
    }
    is_near
}

fn sees_within(worlds: &Worlds, upkeep: &mut Upkeep, from: &Body, to: &Body, range: f64) -> bool {
    let distance = from.position.distance(to.position);
    if distance > range {
        return false;
    }
    upkeep.spend(from, physics::fuel_to_see(distance));
    physics::line_of_sight(worlds, from.world, from.eyes(), to.eyes()) == Ok(true)
}

/// The velocity that brings a shot over `way`, allowing for its fall and, roughly, for drag.
fn aimed(way: DVec3, shot: Shot) -> DVec3 {
    let straight_ticks = way.length() / shot.blocks_per_tick;
    let ticks = straight_ticks * (1.0 + 0.005 * straight_ticks);
    way.normalize_or(DVec3::Y) * shot.blocks_per_tick + DVec3::Y * shot.gravity * (ticks - 1.0).max(0.0) / 2.0
}
