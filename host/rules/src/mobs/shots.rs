//! What mobs shoot and throw.

use std::sync::Arc;

use mortar_data::{DVec3, EntityKind, EquipmentSlot, Hand, ItemStack};
use mortar_world::{Body, Cue, Details, Entity, Habits, Impact, Index, Instincts, Projectile, Universe};

use super::{afflictions, attacks::for_difficulty, has_instinct, kinds::Shot, make_sound, offspring, senses};
use crate::{
    enchantments::weapons,
    explosions::{self, Explosion},
};

const SHOT_LIFETIME_TICKS: u64 = 200;
const TICKS_BETWEEN_SHOTS_OF_A_BURST: u64 = 6;
const FIREBALL_POWER: f64 = 1.0;

/// Shoots whenever the mob is ready. Returns whether it has the target in range and in sight.
pub(super) fn keep_shooting(universe: &mut Universe, mob: Index, target: Index, shot: Shot, damage: f64) -> bool {
    let (archer, mark) = (universe.entities.body(mob), universe.entities.body(target));
    if !senses::sees_within(&universe.worlds, &mut universe.upkeep, &archer, &mark, shot.range) {
        return false;
    }
    let tick = universe.clock.tick;
    if universe.entities.brain(mob).is_some_and(|brain| tick >= brain.next_shot_tick) {
        universe.entities.edit_brain(mob, |brain| {
            let last_tick = brain.strikes_at_tick.unwrap_or(tick + (shot.burst - 1) * TICKS_BETWEEN_SHOTS_OF_A_BURST);
            brain.strikes_at_tick = (tick < last_tick).then_some(last_tick);
            brain.next_shot_tick =
                tick + if tick < last_tick { TICKS_BETWEEN_SHOTS_OF_A_BURST } else { shot.period_ticks };
        });
        let brews = archer.kind == EntityKind::WITCH && has_instinct(&universe.entities, mob, Instincts::AFFLICTS);
        let potion = if brews { afflictions::witchs_potion(&universe.entities, mob, target) } else { None };
        let damage = for_difficulty(universe, mob, target, damage);
        shoot(universe, mob, mark.middle(), shot, damage, potion);
    }
    true
}

/// Sets off a ghast's fireball or a wither's skull where it has hit. Other shots do nothing more.
pub(crate) fn burst_shot(universe: &mut Universe, shot: &Body, impact: Impact) {
    let Some(shooter) = impact.shooter.and_then(|id| universe.entities.find(id)) else { return };
    let explodes = matches!(
        (universe.entities.body(shooter).kind, shot.kind),
        (EntityKind::GHAST, EntityKind::FIREBALL) | (EntityKind::WITHER, EntityKind::WITHER_SKULL)
    );
    let brain = universe.entities.brain(shooter);
    let Some(brain) = brain.filter(|brain| explodes && brain.instincts.contains(Instincts::AFFLICTS)) else { return };
    let explosion = Explosion {
        world: impact.world,
        // Just short of the impact, so that the block that was hit hides nothing.
        position: impact.position - shot.velocity.normalize_or_zero() * 0.1,
        power: FIREBALL_POWER,
        source: impact.shooter,
        breaks_blocks: brain.behaviour.habits.contains(Habits::BREAKS_BLOCKS),
    };
    if let Ok(blast) = explosions::plan_blast(universe, explosion) {
        universe.upkeep.spend(shot, blast.fuel);
        explosions::set_off(universe, blast);
    }
}

fn shoot(universe: &mut Universe, mob: Index, mark: DVec3, shot: Shot, damage: f64, potion: Option<ItemStack>) {
    let (archer, shooter) = (universe.entities.body(mob), universe.entities.id(mob));
    let position = archer.eyes();
    let bow = weapons::if_enchanted(universe.entities.details(mob).equipment(EquipmentSlot::MainHand));
    let bow = bow.filter(|_| shot.kind == EntityKind::ARROW);
    let damage = damage + shot.blocks_per_tick * weapons::power(bow.as_ref());
    let mut details = Details::default();
    details.set_equipment(EquipmentSlot::MainHand, potion);
    bow.into_iter().for_each(|bow| weapons::enchant_arrow(&mut details, bow, universe.clock));
    let (gravity, expires_at_tick) = (shot.gravity, universe.clock.tick + SHOT_LIFETIME_TICKS);
    details.projectile = Some(Projectile { shooter: Some(shooter), damage, gravity, expires_at_tick });
    let body =
        Body { velocity: aimed(mark - position, shot), ..Body::new(shot.kind, archer.world, position, archer.owner) };
    offspring::spawn_offspring(universe, Entity { body, details: Some(Arc::new(details)) }, shooter);
    universe.events.cue(Cue::Swing(shooter, Hand::Main));
    let maker = if shot.kind == EntityKind::ARROW { shot.kind } else { archer.kind };
    maker.shoot_sound().into_iter().for_each(|sound| make_sound(&mut universe.events, &archer, sound));
}

/// The velocity that brings a shot over `way`, allowing for its fall and, roughly, for drag.
fn aimed(way: DVec3, shot: Shot) -> DVec3 {
    let straight_ticks = way.length() / shot.blocks_per_tick;
    let ticks = straight_ticks * (1.0 + 0.005 * straight_ticks);
    way.normalize_or(DVec3::Y) * shot.blocks_per_tick + DVec3::Y * shot.gravity * (ticks - 1.0).max(0.0) / 2.0
}
