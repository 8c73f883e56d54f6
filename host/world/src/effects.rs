//! Status effects that act over time. Those that change a hit or a move are read where that happens.

use mortar_data::{BlockPos, Effect};

use crate::{
    Damage, StatusEffect, Universe,
    entities::{Details, Index},
    upkeep::FUEL_PER_HIT,
};

const FUEL_PER_EFFECT: u64 = 100;

impl Universe {
    /// Replaces any effect of the same kind. A duration of 0 takes it away.
    pub fn set_effect(&mut self, index: Index, effect: Effect, amplifier: u8, duration_ticks: u32) {
        let strength = f64::from(1u32 << amplifier.min(30));
        if duration_ticks > 0 && effect == Effect::INSTANT_HEALTH {
            return self.heal(index, 4.0 * strength);
        }
        if duration_ticks > 0 && effect == Effect::INSTANT_DAMAGE {
            return self.hurt(index, 6.0 * strength, "magic");
        }
        let ends_at_tick = self.tick + u64::from(duration_ticks);
        self.edit_details(index, |details| {
            details.effects.retain(|active| active.effect != effect);
            details.effects.extend((duration_ticks > 0).then_some(StatusEffect { effect, amplifier, ends_at_tick }));
        });
    }

    /// 0 puts the fire out.
    pub fn set_burning(&mut self, index: Index, ticks: u32) {
        let until_tick = (ticks > 0).then_some(self.tick + u64::from(ticks));
        self.edit_details(index, |details| details.burns_until_tick = until_tick);
    }

    pub(crate) fn apply_effects(&mut self) {
        let is_affected = |details: &Details| !details.effects.is_empty() || details.burns_until_tick.is_some();
        let affected = self.entities.awake_with_details().filter(|(_, details)| is_affected(details));
        let affected: Vec<_> = affected.map(|(index, _)| index).collect();
        let tick = self.tick;
        for index in affected {
            let effects = &self.entities.details(index).effects;
            if !self.upkeep.try_spend(self.entities.body(index), effects.len().max(1) as u64 * FUEL_PER_EFFECT) {
                continue;
            }
            let effects = effects.clone();
            self.burn(index);
            effects.iter().for_each(|&effect| self.pulse(index, effect));
            if effects.iter().any(|effect| effect.ends_at_tick <= tick) {
                self.edit_details(index, |details| details.effects.retain(|effect| effect.ends_at_tick > tick));
            }
        }
    }

    fn burn(&mut self, index: Index) {
        let (body, details) = (*self.entities.body(index), self.entities.details(index));
        let Some(until_tick) = details.burns_until_tick else { return };
        let can_burn = body.kind.is_living() && details.effect_level(Effect::FIRE_RESISTANCE) == 0.0;
        let is_wet =
            self.blocks(body.world).is_ok_and(|blocks| blocks.get(BlockPos::containing(body.position)).is_water());
        if is_wet || self.tick > until_tick {
            self.set_burning(index, 0);
        } else if can_burn && self.tick.is_multiple_of(20) {
            // By the clock, so that lighting it again and again neither speeds nor stops the harm.
            self.hurt(index, 1.0, "on_fire");
        }
    }

    fn pulse(&mut self, index: Index, StatusEffect { effect, amplifier, ends_at_tick }: StatusEffect) {
        let remaining_ticks = (ends_at_tick + 1).saturating_sub(self.tick);
        let is_due = |base_period: u64| remaining_ticks.is_multiple_of((base_period >> amplifier.min(63)).max(1));
        if effect == Effect::REGENERATION && is_due(50) {
            self.heal(index, 1.0);
        } else if effect == Effect::POISON && is_due(25) && self.entities.body(index).health > 1.0 {
            self.hurt(index, 1.0, "magic");
        } else if effect == Effect::WITHER && is_due(40) {
            self.hurt(index, 1.0, "wither");
        }
    }

    pub(crate) fn heal(&mut self, index: Index, amount: f64) {
        let body = self.entities.body(index);
        if body.health > 0.0 && body.health < body.max_health {
            self.edit_body(index, |body| body.health = (body.health + amount).min(body.max_health));
        }
    }

    /// Asks for a hit that nobody is to blame for.
    pub(crate) fn hurt(&mut self, index: Index, amount: f64, cause: &str) {
        self.upkeep.spend(self.entities.body(index), FUEL_PER_HIT);
        let hit = Damage::new(self.entities.id(index), amount, cause, None);
        // The target is alive and the amount is ours, so this cannot be refused.
        let _ = self.request_damage(hit);
    }
}
