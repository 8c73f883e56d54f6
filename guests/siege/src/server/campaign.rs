//! Whether a siege is on, and how far it has come.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Turn, demo::Demo};
use crate::rules::{clock::Clock, variants::Variant};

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
}

pub fn advance(campaign: &mut Durable<Campaign>, turn: Turn, sky: &worlds::WorldInfo) -> Result {
    let (before, after) = (campaign.clock, campaign.clock.at(turn.settings, turn.now));
    if !campaign.is_running || after == before {
        return Ok(());
    }
    campaign.edit().clock = after;
    if after.phase != before.phase {
        let known: Vec<Variant> = Variant::unlocked(turn.settings, before.phase).collect();
        let new = Variant::unlocked(turn.settings, after.phase).filter(|variant| !known.contains(variant));
        let warnings: String = new.map(|variant| format!(" Beware of the {}.", variant.name())).collect();
        let place = if turn.hordes > 1 { format!(" of {}", sky.name) } else { String::new() };
        display::broadcast(&format!("&cThe siege{place} enters phase {}.&r{warnings}", after.phase))?;
        messaging::publish("siege:phase", json!({ "phase": after.phase, "world": sky.name }))?;
    }
    Ok(())
}
