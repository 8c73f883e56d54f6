//! Hits on bosses and by them: judged beforehand, and answered afterwards.

use mortar_sdk::prelude::*;

use super::boss::{Boss, Spot};
use super::fight::Fight;
use super::{PhaseBosses, scene};
use crate::files::power_list::Moment;
use crate::rules::chain::LEAST_SHARE;
use crate::rules::powers::{PowerAction, Trigger};
use crate::rules::text::Values;
use crate::rules::{armour, damage, heading, up};

const ARMOUR_SLOTS: usize = 4;
/// A volley counts as one hit, as it would in the game.
const TICKS_BETWEEN_SHOTS: f64 = 10.0;
const SAFE_UNTIL: &str = "safe-until";
/// Far above any health, and far below what would overflow.
const MAX_HIT: f64 = 1e18;

pub fn judge(plugin: &mut PhaseBosses, hit: Damage) -> Result<DamageVerdict> {
    let attacker = hit.attacker.and_then(|attacker| plugin.roster.of_body(attacker));
    Ok(match attacker {
        Some(boss) if plugin.roster.of_body(hit.target).is_some() || is_ridden_by(boss, hit.target) => {
            DamageVerdict::Deny
        }
        Some(boss) if scene::player_name(hit.target).is_some() => judge_hit_on_player(plugin, boss, &hit)?,
        _ => plugin.with_body(hit.target, |fight| fight.judge(&hit)).unwrap_or(DamageVerdict::Allow),
    })
}

pub fn judge_target(plugin: &mut PhaseBosses, mob: EntityId, target: EntityId) -> Result<Verdict> {
    if plugin.roster.of_body(target).is_some() && plugin.roster.of_body(mob).is_some() {
        return Ok(Verdict::Deny);
    }
    if plugin.roster.of_body(mob).is_some_and(|boss| !boss.is_in_combat()) && scene::player_name(target).is_some() {
        plugin.with_body(mob, |fight| fight.engage());
    }
    Ok(Verdict::Allow)
}

pub fn on_damage(plugin: &mut PhaseBosses, hit: Damage, dealt: Option<f64>) -> Result {
    let Some(dealt) = dealt else {
        // A boss refuses hits while a switch is due, so one whose event was lost must not stay due.
        plugin.with_body(hit.target, |fight| fight.advance_if_due());
        return Ok(());
    };
    if let Some(id) = plugin.roster.of_body(hit.target).map(|boss| boss.id) {
        plugin.with_boss(id, |fight| fight.on_hurt(&hit, dealt));
    } else if let Some(attacker) = hit.attacker.filter(|_| scene::player_name(hit.target).is_some()) {
        plugin.with_body(attacker, |fight| fight.on_hitting(hit.target));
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

fn is_ridden_by(boss: &Boss, entity: EntityId) -> bool {
    boss.mounts.iter().any(|&(_, mount)| mount == entity)
}

fn judge_hit_on_player(plugin: &PhaseBosses, boss: &Boss, hit: &Damage) -> Result<DamageVerdict> {
    let Some(file) = plugin.library.boss_in_play(&boss.chain.current().file) else { return Ok(DamageVerdict::Deny) };
    if hit.cause != "mob_attack" {
        let now = worlds::current_tick() as f64;
        if columns::numbers(SAFE_UNTIL, &[hit.target])?[0] > now {
            return Ok(DamageVerdict::Deny);
        }
        columns::set_numbers(SAFE_UNTIL, &[hit.target], &[now + TICKS_BETWEEN_SHOTS])?;
    }
    Ok(DamageVerdict::Change(damage::to_player(file.damage_multiplier, entities::info(hit.target)?.max_health)))
}

impl Fight<'_> {
    fn judge(&mut self, hit: &Damage) -> DamageVerdict {
        let Ok(body) = entities::info(self.boss.body) else { return DamageVerdict::Allow };
        let player = hit.attacker.filter(|&attacker| scene::player_name(attacker).is_some());
        if let Some(remover) = player.filter(|player| self.plugin.removers.contains(player)) {
            self.remove_for_good(remover);
            return DamageVerdict::Deny;
        }
        // An earlier hit of this very round has crossed a threshold, and must not be finished off by the next.
        if self.boss.chain.is_due(body.health / body.max_health) || self.ignores(&hit.cause) {
            return DamageVerdict::Deny;
        }
        let mut amount = hit.amount.min(MAX_HIT);
        if let Some(player) = player {
            if combat::is_players_own_hit() {
                amount =
                    damage::from_player(amount, body.max_health, self.file.health_multiplier) * self.modifier(player);
            }
            let towards = Spot::of(player).map(|from| heading(body.position, from.position));
            if let Some(side) = towards.filter(|&side| self.boss.phase.shields.absorb(side, amount)) {
                scene::sound(self.spot.shifted(side + up(1.0)), "item.shield.block");
                return DamageVerdict::Deny;
            }
        }
        // Thirty thirtieths must be lethal, whatever the rounding.
        if amount >= body.health - body.max_health * 1e-9 {
            amount = match self.boss.chain.next().filter(|_| self.plugin.library.settings.one_shot_protection) {
                Some(_) => (body.health - body.max_health * LEAST_SHARE / 2.0).max(body.health / 2.0),
                None => amount.max(body.health * (1.0 + 1e-9)),
            };
        }
        let worn = self.file.looks.equipment[..ARMOUR_SLOTS].iter().flatten().map(String::as_str);
        DamageVerdict::Change(armour::piercing(amount, &hit.cause, worn))
    }

    fn ignores(&self, cause: &str) -> bool {
        let stops_it = |action: &PowerAction| matches!(action, PowerAction::Ignore(causes) if causes.contains(&cause));
        let power = self.file.powers().find(|power| power.actions.iter().any(stops_it));
        power.inspect(|power| scene::puff(self.spot.shifted(up(1.0)), power.particle, 10, 0.4)).is_some()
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
            self.engage();
            self.choose_target(player);
        }
        if self.advance_if_due() {
            return;
        }
        self.use_powers(Trigger::IsHurt, self.boss.body);
        if player.is_some() {
            if dealt >= damage::LEAST_SUMMONING_HIT
                && self.has_ai()
                && self.boss.phase.cooldowns.is_shared_free(self.now)
            {
                self.summon(Moment::Hit);
                if !std::mem::replace(&mut self.boss.phase.has_summoned_once, true) {
                    self.summon(Moment::FirstHit);
                }
            }
            self.use_powers(Trigger::IsHit, self.boss.body);
            self.taunt(&self.file.clone().messages.on_being_hit);
        }
        self.show_bars();
    }

    fn advance_if_due(&mut self) -> bool {
        let is_due = self.health_share().is_some_and(|share| self.boss.chain.is_due(share));
        if is_due {
            self.advance_phase();
        }
        is_due
    }

    fn on_hitting(&mut self, player: EntityId) {
        self.engage();
        self.use_powers(Trigger::Hits, player);
        self.taunt(&self.file.clone().messages.on_hitting);
    }

    fn choose_target(&self, attacker: EntityId) {
        let foes = self.foes_within(f64::MAX);
        let foe = |id: EntityId| foes.iter().find(|foe| foe.id == id).map(|foe| (foe.id, foe.position));
        let by_threat = self.boss.threat.target(self.spot.position, |name| foe(players::find(name)?));
        if let Some(target) = by_threat.or_else(|| foe(attacker).map(|(id, _)| id).filter(|_| self.target().is_none()))
        {
            self.set_target(Some(target));
        }
    }
}
