//! Whether a siege is on, and how far it has come.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Turn, demo::Demo, waves::Approach};
use crate::{
    rules::{clock::Clock, variants::Variant},
    settings::Settings,
};

#[derive(Default, Serialize, Deserialize)]
pub struct Campaign {
    /// This is true while phases pass and waves come. Zombies from `siege spawn` hunt either way.
    pub is_running: bool,
    pub has_horde: bool,
    pub clock: Clock,
    pub next_wave_tick: u64,
    /// How many zombies the waves have brought.
    pub arrivals: u64,
    pub demo: Option<Demo>,
    /// A game of `siege play` moves the phase itself, and foretells each wave.
    #[serde(default)]
    pub is_game: bool,
    #[serde(default)]
    pub foretold: Option<Approach>,
}

pub fn advance(campaign: &mut Durable<Campaign>, turn: Turn, sky: &worlds::WorldInfo) -> Result {
    let (before, after) = (campaign.clock, campaign.clock.at(turn.settings, turn.now));
    if !campaign.is_running || campaign.is_game || after == before {
        return Ok(());
    }
    campaign.edit().clock = after;
    if after.phase != before.phase {
        let warnings = warnings(turn.settings, before.phase, after.phase);
        let place = if turn.hordes > 1 { format!(" of {}", sky.name) } else { String::new() };
        display::broadcast(&format!("&cThe siege{place} enters phase {}.&r{warnings}", after.phase))?;
        messaging::publish("siege:phase", json!({ "phase": after.phase, "world": sky.name }))?;
    }
    Ok(())
}

/// Names the variants that a new phase brings, each in a sentence after a space.
pub fn warnings(settings: &Settings, old_phase: u32, new_phase: u32) -> String {
    let known: Vec<Variant> = Variant::unlocked(settings, old_phase).collect();
    let new = Variant::unlocked(settings, new_phase).filter(|variant| !known.contains(variant));
    new.map(|variant| format!(" Beware of the {}.", variant.name())).collect()
}
