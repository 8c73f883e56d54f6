//! The entity that a phase wears.

use game_kit::footing;
use mortar_sdk::entities::{Appearance, Slot, Traits};
use mortar_sdk::mobs::{Behaviour, Habits, Instincts};
use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use super::tasks::Task;
use crate::files::boss_file::BossFile;
use crate::files::disguise::MANNEQUIN;
use crate::rules::{damage, text};

/// These are in the order of the file's equipment.
const SLOTS: [Slot; 6] = [Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet, Slot::MainHand, Slot::OffHand];
/// The most that the host takes.
const MAX_SPEED: f64 = 2.0;
const MAX_HUNTING_RANGE: f64 = 128.0;
const DRAGON_RANGE: f64 = 200.0;
/// An idle regional boss sees this many times less far.
const IDLE_RANGE_DIVISOR: f64 = 3.0;
const IDLE_SPEED: f64 = 0.12;
/// The host has these shoot even with empty hands.
const ARCHERS: [&str; 6] = ["bogged", "illusioner", "parched", "pillager", "skeleton", "stray"];

pub fn spawn(file: &BossFile, level: u32, spot: Spot) -> Result<EntityId> {
    let disguised_health = (file.kind != file.looks.kind).then(|| base_health(&file.kind)).transpose()?;
    let body = entities::spawn(spot.world, &file.looks.kind, spot.position)?;
    let dress = || -> Result {
        let base_health = disguised_health.unwrap_or(entities::info(body)?.max_health);
        entities::set_max_health(body, damage::max_health(level, base_health, file.health_multiplier))?;
        entities::set_name(body, Some(&text::name(&file.name, level)))?;
        entities::set_scale(body, file.looks.scale)?;
        entities::set_look(body, spot.yaw, 0.0)?;
        if let Some(skin) = file.looks.skin.clone() {
            entities::set_appearance(body, &Appearance::Skin(skin))?;
        }
        for (slot, item) in SLOTS.into_iter().zip(&file.looks.equipment) {
            item.iter().try_for_each(|item| entities::set_equipment(body, slot, Some(&ItemStack::of(item))))?;
        }
        Ok(())
    };
    dress().map(|()| body).inspect_err(|_| _ = entities::remove(body))
}

/// A boss that walks would be stuck inside blocks. One that cannot move may be meant to be there.
pub fn standing_place(file: &BossFile, spot: Spot) -> Spot {
    let walks = file.conduct.has_ai && file.conduct.speed != Some(0.0);
    Spot { position: if walks { footing::out_of_the_floor(spot.world, spot.position) } else { spot.position }, ..spot }
}

/// The host tells a kind's health only through an entity, so one exists for the length of this call.
pub fn base_health(kind: &str) -> Result<f64> {
    let sample = entities::spawn(worlds::main_world(), kind, Vec3::ZERO)?;
    let health = entities::info(sample)?.max_health;
    entities::remove(sample)?;
    Ok(health)
}

pub fn follow_range(file: &BossFile) -> f64 {
    let own = || mobs::usual_behaviour(&file.kind).map_or(0.0, |usual| usual.range);
    if file.kind == "ender_dragon" { DRAGON_RANGE } else { file.conduct.follow_distance.unwrap_or_else(own) }
}

impl Fight<'_> {
    pub fn has_ai(&self) -> bool {
        self.boss.has_ai(&self.file)
    }

    pub fn speed(&self) -> f64 {
        let own = || mobs::usual_behaviour(&self.file.kind).map_or(0.0, |usual| usual.speed);
        self.file.conduct.speed.unwrap_or_else(own).min(if self.is_idling() { IDLE_SPEED } else { MAX_SPEED })
    }

    /// Sets the body's switches and behaviour from the boss's state. Call it when that changes.
    pub fn update_body(&self) {
        let Ok(entities::EntityInfo { mut traits, .. }) = entities::info(self.boss.body) else { return };
        traits.set(Traits::SILENT, self.file.looks.is_silent);
        traits.set(Traits::NAME_VISIBLE, self.file.looks.always_shows_name || self.boss.is_in_combat());
        traits.set(Traits::INVULNERABLE, self.is_recalled() || self.boss.switches.is_invulnerable);
        traits.set(Traits::PHYSICS, self.boss.switches.ai != Some(false));
        traits.set(Traits::JOSTLES, self.has_ai() && self.file.conduct.speed != Some(0.0));
        let _ = entities::set_traits(self.boss.body, traits);

        let is_led = self.boss.phase.tasks.iter().any(|(_, task)| matches!(task, Task::Walk { .. }));
        let mut habits = Habits::empty();
        habits.set(Habits::MOVES, self.is_acting() && !self.is_recalled() && !is_led);
        let is_own_attack = self.is_unarmed_archer() || self.is_disguised_archer() || self.is_creeper();
        habits.set(Habits::ATTACKS, habits.contains(Habits::MOVES) && !is_own_attack);
        habits.set(Habits::HUNTS, habits.contains(Habits::MOVES) && !self.file.conduct.is_neutral);
        let range = self.boss.follow_range / if self.is_idling() { IDLE_RANGE_DIVISOR } else { 1.0 };
        let damage = damage::of_boss(self.file.damage_multiplier);
        let behaviour = Behaviour { habits, speed: self.speed(), damage, range: range.min(MAX_HUNTING_RANGE) };
        let _ = mobs::set_behaviour(self.boss.body, self.has_a_mind().then_some(behaviour));
        if self.has_a_mind() {
            // Its file says what its hits do and whom it fights, and it stays on Peaceful.
            let _ = mobs::set_instincts(self.boss.body, Instincts::empty());
        }
    }

    /// Says whether it moves and attacks by itself.
    pub fn is_acting(&self) -> bool {
        self.has_ai() && !self.boss.switches.is_unaware
    }

    /// It keeps its target while a script has it stand.
    fn has_a_mind(&self) -> bool {
        self.file.conduct.has_ai || self.has_ai()
    }

    /// A mannequin only strikes, and so the plugin shoots for it.
    pub fn is_disguised_archer(&self) -> bool {
        let [.., main_hand, _] = &self.file.looks.equipment;
        let has_a_bow = main_hand.as_ref().is_some_and(|item| ["bow", "crossbow"].contains(&item.as_str()));
        has_a_bow && self.file.looks.kind == MANNEQUIN && ARCHERS.contains(&self.file.kind.as_str())
    }

    /// It fights with its fists, as in the game, and so the plugin deals its blows.
    pub fn is_unarmed_archer(&self) -> bool {
        let [.., main_hand, _] = &self.file.looks.equipment;
        main_hand.is_none() && ARCHERS.contains(&self.file.looks.kind.as_str())
    }

    pub fn target(&self) -> Option<EntityId> {
        mobs::target(self.boss.body).ok().flatten()
    }

    pub fn set_target(&self, target: Option<EntityId>) {
        if self.has_a_mind() {
            let _ = mobs::set_target(self.boss.body, target);
        }
    }

    pub fn set_health_share(&self, share: f64) {
        let _ = entities::info(self.boss.body)
            .and_then(|info| entities::set_health(self.boss.body, share * info.max_health));
    }

    /// What has to move for the boss to move.
    pub fn carrier(&self) -> EntityId {
        scene::carrier(self.boss.body)
    }

    pub fn teleport(&mut self, to: Spot) {
        // Teleporting the rider would set it down, but it cannot follow its mount into another world.
        let moved = if to.world == self.spot.world { self.carrier() } else { self.boss.body };
        if entities::teleport(moved, to.world, to.position).is_ok() {
            self.spot = to;
        }
    }

    fn is_idling(&self) -> bool {
        self.boss.point().is_some() && !self.boss.is_in_combat() && !self.file.conduct.is_alert && !self.is_recalled()
    }
}
