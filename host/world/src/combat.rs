//! Hits, from the request to the death, with Minecraft's figures.

use glam::DVec3;
use mortar_data::{Effect, Error, Result, Slot, check_name};

use crate::{
    Cue, Damage, Death, EntityId, Event, Involved, Request, Traits, Universe, check_range,
    entities::{Details, Index},
};

const KNOCKBACK: f64 = 0.4;
const BARE_HAND_DAMAGE: f64 = 1.0;
pub const BARE_HAND_ATTACKS_PER_SECOND: f64 = 4.0;

const CAUSES_THROUGH_ARMOR: &[&str] = &[
    "cramming",
    "dragon_breath",
    "drown",
    "ender_pearl",
    "fall",
    "fly_into_wall",
    "freeze",
    "generic",
    "generic_kill",
    "in_wall",
    "indirect_magic",
    "magic",
    "on_fire",
    "out_of_world",
    "outside_border",
    "sonic_boom",
    "stalagmite",
    "starve",
    "wither",
];
const CAUSES_OF_FIRE: &[&str] = &["campfire", "fireball", "hot_floor", "in_fire", "lava", "on_fire"];
const CAUSES_WITH_KNOCKBACK: &[&str] = &["arrow", "mob_attack", "player_attack"];

impl Universe {
    pub fn request_damage(&mut self, mut hit: Damage) -> Result<()> {
        let target = self.entities.index(hit.target)?;
        check_range("damage", hit.amount, 0.0, f64::MAX)?;
        check_name(&hit.cause)?;
        hit.cause = hit.cause.to_ascii_lowercase().trim_start_matches("minecraft:").to_owned();
        let involved = self.involved(self.entities.body(target).world, [Some(hit.target), hit.attacker]);
        self.requests.push_back((Request::Damage(hit), involved));
        Ok(())
    }

    /// A player's swing, as strong as the time since their last one allows. Returns the damage asked for.
    pub fn attack(&mut self, attacker: Index, target: Index) -> Result<f64> {
        let (from, to) = (*self.entities.body(attacker), *self.entities.body(target));
        if attacker == target || from.world != to.world || from.health <= 0.0 {
            return Err(Error::Invalid(
                "only a living player can attack, and only another entity in their world".into(),
            ));
        }
        let charge = self.attack_charge(attacker);
        let details = self.entities.details(attacker);
        let weapon = details.equipment(Slot::MainHand).map_or(BARE_HAND_DAMAGE, |held| held.item.attack_damage());
        let full = weapon + 3.0 * details.effect_level(Effect::STRENGTH) - 4.0 * details.effect_level(Effect::WEAKNESS);
        let amount = full.max(0.0) * (0.2 + 0.8 * charge * charge);
        let tick = self.tick;
        self.edit_player(attacker, |player| player.last_attack_tick = Some(tick))?;
        let (target, attacker) = (self.entities.id(target), Some(self.entities.id(attacker)));
        self.request_damage(Damage { is_players_own: true, ..Damage::new(target, amount, "player_attack", attacker) })?;
        Ok(amount)
    }

    /// Whether a hit could land at all, and so is worth asking the hooks about.
    pub fn can_be_hurt(&self, id: EntityId) -> bool {
        self.entities.find(id).is_some_and(|index| {
            let body = self.entities.body(index);
            let protected_mode = self.player(index).is_ok_and(|player| player.game_mode.is_protected());
            let is_protected = protected_mode || body.traits.contains(Traits::INVULNERABLE) || self.is_loading(index);
            body.health > 0.0 && !body.dormant && !is_protected
        })
    }

    /// Ends a damage request, as the hooks decided.
    pub fn settle_damage(&mut self, hit: Damage, allowed: bool, involved: Involved) {
        let target = self.entities.find(hit.target).filter(|_| allowed && self.can_be_hurt(hit.target));
        let is_shielded = target.is_some_and(|target| !goes_through_armor(&hit) && self.is_shielded_from(target, &hit));
        if is_shielded {
            self.cue(Cue::Shielded(hit.target));
        }
        let Some(target) = target.filter(|_| !is_shielded) else {
            return self.report(Event::Damaged { hit, dealt: None }, involved);
        };
        let health = self.entities.body(target).health;
        let dealt = softened(&hit, self.entities.details(target)).min(health);
        self.report(Event::Damaged { hit: hit.clone(), dealt: Some(dealt) }, involved);
        self.cue(Cue::Hurt { entity: hit.target, cause: hit.cause.clone(), attacker: hit.attacker });
        if dealt >= health {
            return self.kill(hit.target, &hit.cause, hit.attacker);
        }
        self.edit_body(target, |body| {
            body.health -= dealt;
            body.velocity += hit.push.filter(|_| body.traits.contains(Traits::PHYSICS)).unwrap_or_default();
        });
        if let Some(attacker) = hit.attacker.and_then(|id| self.entities.find(id)).filter(|&other| other != target) {
            self.provoke(target, attacker);
            if CAUSES_WITH_KNOCKBACK.contains(&hit.cause.as_str()) {
                self.knock_back(target, self.entities.body(attacker).position);
            }
        }
    }

    /// Kills at once, whatever protects the entity. The dead and the gone are passed over.
    pub fn kill(&mut self, entity: EntityId, cause: &str, killer: Option<EntityId>) {
        let Some(index) = self.entities.find(entity).filter(|&index| self.entities.body(index).health > 0.0) else {
            return;
        };
        let body = *self.entities.body(index);
        let death = Death {
            entity,
            kind: body.kind,
            world: body.world,
            position: body.position,
            cause: cause.to_owned(),
            killer,
        };
        self.split(index);
        self.cue(Cue::Died { entity, cause: cause.to_owned(), killer });
        self.report(Event::Died(death), self.involved(body.world, [Some(entity), killer]));
        if body.is_player() { self.await_respawn(index) } else { self.discard(index) }
    }

    /// From 0 just after a swing to 1 when the held item is ready again.
    pub(crate) fn attack_charge(&self, player: Index) -> f64 {
        let details = self.entities.details(player);
        let Some(last_tick) = details.player.as_ref().and_then(|player| player.last_attack_tick) else { return 1.0 };
        let per_second =
            details.equipment(Slot::MainHand).map_or(BARE_HAND_ATTACKS_PER_SECOND, |held| held.item.attack_speed());
        ((self.tick.saturating_sub(last_tick) as f64 + 0.5) * per_second / 20.0).min(1.0)
    }

    fn knock_back(&mut self, target: Index, from: DVec3) {
        self.edit_body(target, |body| {
            if body.traits.contains(Traits::PHYSICS) {
                let away = (body.position - from).with_y(0.0).normalize_or_zero();
                let lift = if body.on_ground { KNOCKBACK } else { body.velocity.y };
                body.velocity = (body.velocity / 2.0 + away * KNOCKBACK).with_y(lift);
            }
        });
    }
}

impl Details {
    /// Of all that it wears.
    pub fn armor_and_toughness(&self) -> (f64, f64) {
        let worn = Slot::ARMOR.iter().filter_map(|&slot| self.equipment(slot)).map(|stack| stack.item);
        worn.fold((0.0, 0.0), |(armor, toughness), item| (armor + item.armor(), toughness + item.toughness()))
    }
}

fn goes_through_armor(hit: &Damage) -> bool {
    CAUSES_THROUGH_ARMOR.contains(&hit.cause.as_str())
}

/// What is left of a hit after armour and effects.
fn softened(hit: &Damage, target: &Details) -> f64 {
    let cause = hit.cause.as_str();
    if CAUSES_OF_FIRE.contains(&cause) && target.effect_level(Effect::FIRE_RESISTANCE) > 0.0 {
        return 0.0;
    }
    let mut amount = hit.amount;
    if !goes_through_armor(hit) {
        let (armor, toughness) = target.armor_and_toughness();
        let points = (armor - amount / (2.0 + toughness / 4.0)).max(armor / 5.0).min(20.0);
        amount *= 1.0 - points / 25.0;
    }
    amount * (1.0 - 0.2 * target.effect_level(Effect::RESISTANCE)).max(0.0)
}
