//! The sounds and particles that announce what enemies do.

use mortar_sdk::prelude::*;

use super::enemies::Present;
use crate::rules::turn::Cue;

/// Particles come from a share of the enemy's height, and scatter over a radius in blocks.
const FEET: f64 = 0.05;
const MIDDLE: f64 = 0.5;
const HEAD: f64 = 0.85;

pub fn announce(cue: Cue, enemy: &Present) -> Result {
    let (sound, particle, height, radius) = match cue {
        Cue::Sniff => ("entity.fox.sniff", "white_ash", HEAD, 0.2),
        Cue::Squeal => ("entity.silverfish.hurt", "angry_villager", HEAD, 0.1),
        Cue::Screech => ("entity.phantom.swoop", "smoke", MIDDLE, 0.3),
        Cue::Awakening => ("entity.iron_golem.repair", "poof", MIDDLE, 0.6),
        Cue::Charge => ("entity.evoker.prepare_attack", "end_rod", HEAD, 0.3),
        Cue::Shot => ("entity.shulker.shoot", "electric_spark", HEAD, 0.3),
        Cue::Creak => ("block.piston.contract", "smoke", MIDDLE, 0.6),
        Cue::Spikes => ("entity.evoker_fangs.attack", "crit", MIDDLE, 1.2),
        Cue::Growl => ("entity.zombie.ambient", "angry_villager", HEAD, 0.5),
        Cue::Slam => ("entity.zombie.attack_wooden_door", "poof", FEET, 1.8),
        Cue::Roar => ("entity.ravager.roar", "large_smoke", FEET, 1.0),
        Cue::ShockWave => ("entity.generic.explode", "cloud", FEET, 3.0),
        Cue::Chew => ("entity.generic.eat", "damage_indicator", HEAD, 0.3),
        Cue::Gulp => ("entity.player.burp", "heart", HEAD, 0.5),
        Cue::Spit => ("entity.llama.spit", "spit", HEAD, 0.3),
        Cue::Retch => ("entity.zombie_villager.cure", "sneeze", HEAD, 0.4),
        Cue::Vomit => ("entity.slime.squish", "item_slime", FEET, 1.8),
    };
    let position = enemy.body.position + Vec3::UP * (height * enemy.mind.species().size().height);
    show(enemy.body.in_world, position, sound, particle, radius)
}

pub fn show(world: WorldId, position: Vec3, sound: &str, particle: &str, radius: f64) -> Result {
    let (spread, count) = (Vec3::new(radius, 0.2, radius), 1 + (radius * 30.0) as u32);
    display::play_sound(world, position, sound, 1.0, 1.0)?;
    Ok(display::puff(world, particle, position, count, spread)?)
}
