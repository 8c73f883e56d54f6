//! Hits on bosses and by them: judged beforehand, and answered afterwards.

use mortar_sdk::prelude::*;
use mortar_sdk::subscriptions;

use super::boss::{Boss, Spot};
use super::fight::Fight;
use super::wounds::{BY_HAZARD, BY_LIGHTNING, BY_SCRIPT, past_immunity};
use super::{PhaseBosses, scene};
use crate::engine::Place;
use crate::files::power_list::Moment;
use crate::rules::chain::LEAST_SHARE;
use crate::rules::text::Values;
use crate::rules::{armour, damage, heading, up};
use crate::script::Event;

const ARMOUR_SLOTS: usize = 4;
/// Far above any health, and far below what would overflow.
const MAX_HIT: f64 = 1e18;

pub fn judge(plugin: &mut PhaseBosses, hit: Damage) -> Result<DamageVerdict> {
    if plugin.spells.is_invulnerable(hit.target) {
        return Ok(DamageVerdict::Deny);
    }
    let striker = hit.attacker.filter(|&attacker| scene::player_name(attacker).is_some());
    if plugin.scripts.is_flying(hit.target) && !entities::size(hit.target)?.living {
        striker.into_iter().for_each(|player| _ = plugin.play(|engine, _| engine.deflect(hit.target, player)));
        return Ok(DamageVerdict::Deny);
    }
    // What a harmless projectile does, it does when the engine hears of its impact.
    if hit.amount == 0.0 && hit.cause == "thrown" && striker.is_none() {
        return Ok(DamageVerdict::Deny);
    }
    let attacker = hit.attacker.and_then(|attacker| plugin.roster.of_body(attacker));
    let is_on_a_boss = plugin.roster.of_body(hit.target).is_some();
    let amount = match attacker {
        Some(boss) if hit.cause != BY_SCRIPT && (is_on_a_boss || is_ridden_by(boss, hit.target)) => None,
        Some(boss) if scene::player_name(hit.target).is_some() => {
            let (body, file) = (boss.body, boss.chain.current().file.clone());
            judge_hit_on_player(plugin, body, &file, &hit)?
        }
        // Its own powers put a boss in walls and under water, where it must not die with no one to reward.
        _ if is_on_a_boss && ["drown", "in_wall"].contains(&hit.cause.as_str()) => None,
        _ if is_on_a_boss => return judge_hit_on_boss(plugin, hit),
        _ if [BY_SCRIPT, BY_LIGHTNING].contains(&hit.cause.as_str()) => past_immunity(&hit, hit.amount)?,
        // A script's blast can outlive its boss.
        _ if hit.cause == "explosion" && is_on_a_player_by_the_dead(&hit) => {
            Some(damage::survivable(hit.amount, entities::info(hit.target)?.max_health))
        }
        _ => return Ok(DamageVerdict::Allow),
    };
    Ok(amount.map_or(DamageVerdict::Deny, DamageVerdict::Change))
}

pub fn judge_target(plugin: &mut PhaseBosses, mob: EntityId, target: EntityId) -> Result<Verdict> {
    if plugin.roster.of_body(target).is_some() && plugin.roster.of_body(mob).is_some() {
        return Ok(Verdict::Deny);
    }
    if plugin.roster.of_body(mob).is_some() && scene::player_name(target).is_some() {
        plugin.with_body(mob, |fight| {
            fight.engage(target);
            fight.cue(Event::TargetsPlayer, Some(target));
        });
    }
    Ok(Verdict::Allow)
}

pub fn on_damage(plugin: &mut PhaseBosses, hit: Damage, dealt: Option<f64>) -> Result {
    let Some(dealt) = dealt else {
        // A boss refuses hits while a switch is due, so one whose event was lost must not stay due.
        plugin.with_body(hit.target, |fight| fight.advance_if_due(None));
        return Ok(());
    };
    plugin.charms.on_hit(&hit);
    if let Some(id) = plugin.roster.of_body(hit.target).map(|boss| boss.id) {
        plugin.with_boss(id, |fight| fight.on_hurt(&hit, dealt));
    } else if let Some(attacker) = hit.attacker.filter(|&it| plugin.roster.of_body(it).is_some())
        && scene::player_name(hit.target).is_some()
    {
        plugin.with_body(attacker, |fight| fight.on_hitting(&hit));
    }
    Ok(())
}

pub fn on_death(plugin: &mut PhaseBosses, death: Death) -> Result {
    plugin.with_body(death.entity, |fight| fight.die(&death));
    if let Some((killer, name)) = death.killer.zip(scene::player_name(death.entity)) {
        let values = Values::default().with("$player", &name).with("$playerName", &name);
        plugin.with_body(killer, |fight| {
            values.fill(fight.file.messages.kill.as_ref()?).inspect(|message| fight.announce(message))
        });
    }
    Ok(())
}

pub fn on_impact(plugin: &mut PhaseBosses, impact: Impact) -> Result {
    if plugin.scripts.is_flying(impact.projectile) {
        let (position, victim) = match impact.obstacle {
            Obstacle::Entity(victim) => (impact.position, Some(victim)),
            // Just outside the block, so that what follows is not buried in it.
            Obstacle::Block(at) => (impact.position + (impact.position - at.bottom_centre() - up(0.5)) * 0.02, None),
        };
        plugin.play(|engine, stage| {
            engine.impact(stage, impact.projectile, Place::new(impact.in_world, position), victim)
        });
    }
    Ok(())
}

fn is_on_a_player_by_the_dead(hit: &Damage) -> bool {
    hit.attacker.is_some_and(|body| !entities::exists(body))
        && scene::player_name(hit.target).is_some()
        && subscriptions::current().is_owned
}

fn is_ridden_by(boss: &Boss, entity: EntityId) -> bool {
    boss.mounts.iter().any(|&(_, mount)| mount == entity)
}

fn judge_hit_on_player(plugin: &mut PhaseBosses, body: EntityId, file: &str, hit: &Damage) -> Result<Option<f64>> {
    let Some(file) = plugin.library.boss_in_play(file) else { return Ok(None) };
    let max_health = entities::info(hit.target)?.max_health;
    let has_its_size = [BY_SCRIPT, BY_HAZARD].contains(&hit.cause.as_str());
    let amount = if has_its_size { hit.amount } else { damage::of_boss(file.damage_multiplier) };
    let Some(amount) = past_immunity(hit, damage::survivable(amount, max_health))? else { return Ok(None) };
    let Some(factor) = plugin.judge_by_scripts(body, |fight| vec![fight.cue_of_a_blow(hit)]) else { return Ok(None) };
    Ok(Some(damage::survivable(amount * factor, max_health)))
}

fn judge_hit_on_boss(plugin: &mut PhaseBosses, hit: Damage) -> Result<DamageVerdict> {
    let is_players_own = combat::is_players_own_hit();
    let Some(amount) = plugin.with_body(hit.target, |fight| fight.size_of(&hit, is_players_own)) else {
        return Ok(DamageVerdict::Allow);
    };
    let amount = match amount {
        Some(amount) if hit.cause == BY_SCRIPT => past_immunity(&hit, amount)?,
        other => other,
    };
    let scaled = amount.and_then(|amount| {
        let factor = plugin.judge_by_scripts(hit.target, |fight| fight.cues_of_a_hit(&hit.cause, hit.attacker))?;
        Some((amount * factor).min(MAX_HIT))
    });
    Ok(scaled
        .and_then(|amount| plugin.with_body(hit.target, |fight| fight.take(&hit, amount))?)
        .map_or(DamageVerdict::Deny, DamageVerdict::Change))
}

impl Fight<'_> {
    /// Returns what a hit is worth before scripts have their say, unless it is refused.
    fn size_of(&mut self, hit: &Damage, is_players_own: bool) -> Option<f64> {
        let body = entities::info(self.boss.body).ok()?;
        let player = hit.attacker.filter(|&attacker| scene::player_name(attacker).is_some());
        if let Some(remover) = player.filter(|player| self.plugin.removers.contains(player)) {
            self.remove_for_good(remover);
            return None;
        }
        // An earlier hit of this very round has crossed a threshold, and must not be finished off by the next.
        if self.boss.chain.is_due(body.health / body.max_health) {
            return None;
        }
        let mut amount = hit.amount.min(MAX_HIT);
        if let Some(player) = player {
            if is_players_own {
                amount =
                    damage::from_player(amount, body.max_health, self.file.health_multiplier) * self.modifier(player);
            }
            let towards = Spot::of(player).map(|from| heading(body.position, from.position));
            if let Some(side) = towards.filter(|&side| self.boss.phase.shields.absorb(side, amount)) {
                scene::sound(self.spot.shifted(side + up(1.0)), "item.shield.block");
                return None;
            }
        }
        Some(amount)
    }

    /// Returns the hit to ask the host for, so that the boss loses `amount`.
    fn take(&mut self, hit: &Damage, mut amount: f64) -> Option<f64> {
        let body = entities::info(self.boss.body).ok()?;
        // Thirty thirtieths must be lethal, whatever the rounding.
        if amount >= body.health - body.max_health * 1e-9 {
            amount = match self.boss.chain.next().filter(|_| self.plugin.library.settings.one_shot_protection) {
                Some(_) => (body.health - body.max_health * LEAST_SHARE / 2.0).max(body.health / 2.0),
                None => amount.max(body.health * (1.0 + 1e-9)),
            };
        }
        // A power may have given it boots.
        let boots = entities::equipment(hit.target, entities::Slot::Feet).ok().flatten();
        let worn = self.file.looks.equipment[..ARMOUR_SLOTS - 1].iter().flatten().map(String::as_str);
        Some(armour::piercing(amount, &hit.cause, worn.chain(boots.iter().map(ItemStack::item_name))))
    }

    fn modifier(&self, player: EntityId) -> f64 {
        let held = entities::equipment(player, entities::Slot::MainHand).ok().flatten();
        let weapon = held.map(|held| held.item_name().to_owned());
        self.file
            .damage_modifiers
            .iter()
            .find(|(item, _)| Some(item) == weapon.as_ref())
            .map_or(1.0, |&(_, factor)| factor)
    }

    fn on_hurt(&mut self, hit: &Damage, dealt: f64) {
        let player = hit.attacker.and_then(|attacker| Some((attacker, scene::player_name(attacker)?)));
        if let Some((_, name)) = player.as_ref().filter(|_| dealt > 0.0) {
            self.boss.threat.add(name, dealt);
        }
        if hit.target != self.boss.body || !entities::exists(hit.target) {
            return;
        }
        if let Some((player, _)) = player {
            self.engage(player);
            self.choose_target(player);
        }
        if self.advance_if_due(player.as_ref().map(|player| player.0)) {
            return;
        }
        self.cue_hit(&hit.cause, hit.attacker);
        if player.is_some() {
            if dealt >= damage::LEAST_SUMMONING_HIT
                && self.has_ai()
                && !self.plugin.scripts.is_busy(self.boss.body, self.now)
            {
                self.summon(Moment::Hit);
                if !std::mem::replace(&mut self.boss.phase.has_summoned_once, true) {
                    self.summon(Moment::FirstHit);
                }
            }
            self.taunt(&self.file.clone().messages.on_being_hit);
        }
        self.show_bars();
    }

    fn advance_if_due(&mut self, attacker: Option<EntityId>) -> bool {
        let is_due = self.health_share().is_some_and(|share| self.boss.chain.is_due(share));
        if is_due {
            self.advance_phase(attacker);
        }
        is_due
    }

    fn on_hitting(&mut self, hit: &Damage) {
        self.engage(hit.target);
        self.cue_blow(hit);
        self.taunt(&self.file.clone().messages.on_hitting);
    }

    fn choose_target(&mut self, attacker: EntityId) {
        let foes = self.foes_within(f64::MAX);
        let foe = |id: EntityId| foes.iter().find(|foe| foe.id == id).map(|foe| (foe.id, foe.position));
        let by_threat = self.boss.threat.target(self.spot.position, |name| foe(players::find(name)?));
        let target = by_threat.or_else(|| foe(attacker).map(|(id, _)| id).filter(|_| self.target().is_none()));
        if target.is_some() && target != self.target() {
            self.set_target(target);
            self.cue(Event::TargetsPlayer, target);
        }
    }
}
