//! What each [`Act`] of an enemy is in host calls.

use mortar_sdk::entities::{StatusEffect, Traits};
use mortar_sdk::prelude::*;

use super::enemies::{Enemies, Present};
use super::projectiles::{self, Shot};
use super::{cues, hud, walls};
use crate::rules::damage;
use crate::rules::enemies::Species;
use crate::rules::enemies::sentinel::Trigger;
use crate::rules::settings::Settings;
use crate::rules::turn::{Act, Missile};

impl Enemies {
    pub fn perform(&mut self, act: Act, enemy: &Present, settings: &Settings) -> Result {
        let Present { id, ref body, .. } = *enemy;
        let is_sheltered = |hero| entities::info(hero).is_ok_and(|hero| !walls::is_exposed(enemy, hero.position));
        match act {
            Act::Hurt { hero, .. } | Act::Push { hero, .. } | Act::Poison { hero, .. } if is_sheltered(hero) => {}
            Act::Walk(velocity) => entities::set_velocity(id, Vec3 { y: body.velocity.y, ..velocity })?,
            Act::Move(velocity) => entities::set_velocity(id, velocity)?,
            Act::Look(direction) => entities::set_look(id, direction.yaw(), pitch(direction))?,
            Act::ComeAlive => entities::set_traits(id, body.traits | Traits::PHYSICS | Traits::GRAVITY)?,
            Act::Glow(true) => entities::set_traits(id, body.traits | Traits::GLOWING)?,
            Act::Glow(false) => entities::set_traits(id, body.traits - Traits::GLOWING)?,
            Act::Announce(cue) => cues::announce(cue, enemy)?,
            Act::Hurt { hero, attack } => {
                display::show_swing(id)?;
                hurt_hero(hero, damage(attack, settings.hero.defense), Some(id))?;
            }
            Act::Push { hero, velocity } => entities::set_velocity(hero, velocity)?,
            Act::Poison { hero, ticks } => {
                let poison = StatusEffect { effect: "poison".into(), amplifier: 0, duration_ticks: ticks };
                entities::set_effect(hero, &poison)?;
            }
            Act::PutBack { hero, position } => entities::teleport(hero, body.in_world, position)?,
            Act::Shoot { missile, from, velocity, attack } => {
                let projectile = projectiles::embody(body_of(missile), body.in_world, from, velocity)?;
                self.projectiles.insert(projectile, Shot::new(attack, Some(id)));
            }
            Act::CallRat(position) => {
                self.spawn(Species::Rat, Trigger::default(), body.in_world, position, settings)?;
            }
            Act::TakeRat(rat) => {
                display::show_swing(id)?;
                self.remove(rat)?;
            }
            Act::Heal(hp) => {
                entities::set_health(id, body.health + f64::from(hp))?;
                if let Some(healed) = self.find(id) {
                    hud::update_name_plate(id, &healed.mind, &healed.body, settings)?;
                }
            }
        }
        Ok(())
    }
}

/// This cause passes through armour, its enchantments and shields, and has no knock-back, so only this game's rules apply.
pub fn hurt_hero(hero: EntityId, amount: f64, attacker: Option<EntityId>) -> Result {
    Ok(combat::request_damage(&Damage { target: hero, amount, cause: "generic_kill".into(), attacker })?)
}

fn body_of(missile: Missile) -> &'static str {
    match missile {
        Missile::Bolt => "shulker_bullet",
        Missile::Hairball => "snowball",
    }
}

fn pitch(direction: Vec3) -> f32 {
    (-direction.y).atan2(direction.flat().length()).to_degrees() as f32
}
