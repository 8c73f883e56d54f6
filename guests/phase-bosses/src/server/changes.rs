//! Carries out scripts' changes to entities and worlds. One to an entity that has gone is passed over.

use mortar_sdk::display::BossBar;
use mortar_sdk::entities::Traits;
use mortar_sdk::mobs::{Behaviour, Habits};
use mortar_sdk::prelude::*;

use super::boss::Switches;
use super::scene;
use super::stage::HostStage;
use super::tasks::Task;
use crate::engine::{Being, Change, Place, Role, Stage};
use crate::rules::{TICKS_PER_DAY, text};

/// These are the most that the host takes.
const MAX_SPEED: f64 = 10.0;
const SCALES: (f64, f64) = (0.0625, 16.0);

pub fn make(stage: &mut HostStage, change: Change) {
    match change {
        Change::Remove(id) => {
            stage.plugin.dismiss(id);
            stage.forget(None);
        }
        Change::Bar { key, player, bar } => {
            let bar = bar.map(|(text, colour)| BossBar {
                title: text::label(&text),
                progress: 1.0,
                colour,
                viewers: vec![player],
            });
            let _ = display::set_boss_bar(&key, bar.as_ref());
        }
        Change::Time(world, time) => {
            if let Ok((info, settings)) = worlds::info(world).and_then(|info| Ok((info, worlds::settings(world)?))) {
                let _ = worlds::set_day_time(
                    world,
                    info.day_time / TICKS_PER_DAY * TICKS_PER_DAY + time,
                    settings.day_runs,
                );
            }
        }
        Change::Weather(world, weather) => _ = worlds::set_weather(world, weather),
        Change::Ai(entity, _)
        | Change::Aware(entity, _)
        | Change::Invulnerable(entity, _)
        | Change::Glowing(entity, _)
        | Change::Scale(entity, _)
        | Change::Velocity { entity, .. }
        | Change::Teleport(entity, _)
        | Change::Face(entity, _)
        | Change::Navigate { entity, .. }
        | Change::Potion { entity, .. }
        | Change::Burn(entity, _)
        | Change::Frost(entity, _)
        | Change::Heal(entity, _) => {
            if let Some(being) = stage.being(entity) {
                let _ = change_entity(stage, &being, change);
                stage.forget(Some(entity));
            }
        }
    }
}

pub fn within_the_speed_limit(Vec3 { x, y, z }: Vec3) -> Vec3 {
    let [x, y, z] = [x, y, z].map(|part| if part.is_finite() { part.clamp(-MAX_SPEED, MAX_SPEED) } else { 0.0 });
    Vec3::new(x, y, z)
}

fn change_entity(stage: &mut HostStage, being: &Being, change: Change) -> Result {
    let (id, is_a_boss) = (being.id, being.role == Role::Elite);
    match change {
        Change::Ai(_, is_on) if is_a_boss => {
            switch(stage, id, |switches| switches.ai = Some(is_on));
            // It would go on as it was thrown before it stood.
            if is_on != being.has_ai {
                entities::set_velocity(id, Vec3::ZERO)?;
            }
        }
        Change::Aware(_, is_on) if is_a_boss => switch(stage, id, |switches| switches.is_unaware = !is_on),
        Change::Invulnerable(_, is_on) if is_a_boss => switch(stage, id, |switches| switches.is_invulnerable = is_on),
        Change::Ai(_, is_on) => {
            set_trait(id, Traits::PHYSICS, is_on)?;
            wake(being, is_on)?;
        }
        Change::Aware(_, is_on) => wake(being, is_on)?,
        Change::Invulnerable(_, is_on) if being.role == Role::Player => stage.plugin.spells.set_invulnerable(id, is_on),
        Change::Invulnerable(_, is_on) => set_trait(id, Traits::INVULNERABLE, is_on)?,
        Change::Glowing(_, is_on) => set_trait(id, Traits::GLOWING, is_on)?,
        Change::Scale(_, scale) => {
            entities::set_scale(id, scale.clamp(SCALES.0, SCALES.1) as f32)?;
            if being.role == Role::Player {
                stage.plugin.spells.note_scale(id, scale)?;
            }
        }
        Change::Velocity { velocity, adds, .. } => {
            let velocity = if adds { velocity + being.velocity } else { velocity };
            entities::set_velocity(if is_a_boss { scene::carrier(id) } else { id }, within_the_speed_limit(velocity))?;
        }
        Change::Teleport(_, to) => teleport(stage, being, to)?,
        Change::Face(_, way) if way != Vec3::ZERO => {
            entities::set_look(id, way.yaw(), (-way.y).atan2(way.flat().length()).to_degrees() as f32)?
        }
        Change::Navigate { to, speed, ticks, teleports, .. } => {
            stage.with_body(id, |fight| {
                fight.boss.phase.tasks.retain(|(_, task)| !matches!(task, Task::Walk { .. }));
                fight.schedule(1, Task::Walk { to: to.into(), speed, until_tick: fight.now + ticks, teleports });
                fight.update_body();
            });
        }
        Change::Potion { effect, amplifier, ticks, .. } => scene::give_effect(id, &effect, amplifier, ticks),
        Change::Burn(_, ticks) => entities::set_burning(id, ticks)?,
        Change::Frost(_, ticks) => stage.plugin.frost.add(id, ticks, stage.now),
        Change::Heal(_, amount) if being.is_alive() => {
            entities::set_health(id, (being.health + amount).min(being.max_health))?
        }
        _ => {}
    }
    Ok(())
}

fn teleport(stage: &mut HostStage, being: &Being, to: Place) -> Result {
    if stage.with_body(being.id, |fight| fight.teleport(to.into())).is_none() {
        entities::teleport(being.id, to.world, to.position)?;
    }
    Ok(entities::set_look(being.id, to.yaw, to.pitch.clamp(-90.0, 90.0))?)
}

fn switch(stage: &mut HostStage, body: EntityId, set: impl FnOnce(&mut Switches)) {
    stage.with_body(body, |fight| {
        let before = fight.boss.switches;
        set(&mut fight.boss.switches);
        if fight.boss.switches != before {
            fight.update_body();
        }
    });
}

fn wake(mob: &Being, is_on: bool) -> Result {
    let usual = mobs::usual_behaviour(&mob.kind)?;
    let habits = if is_on { usual.habits } else { Habits::empty() };
    Ok(mobs::set_behaviour(mob.id, Some(Behaviour { habits, ..mobs::behaviour_of(mob.id)?.unwrap_or(usual) }))?)
}

fn set_trait(entity: EntityId, switch: Traits, is_on: bool) -> Result {
    let mut traits = entities::info(entity)?.traits;
    traits.set(switch, is_on);
    Ok(entities::set_traits(entity, traits)?)
}
