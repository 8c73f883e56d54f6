//! Whether a siege is on, where, and how far it has come.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Turn, demo::Demo};
use crate::rules::{clock::Clock, variants::Variant};

#[derive(Default, Serialize, Deserialize)]
pub struct Campaign {
    /// Where the plugin has anything to do. Without it, a tick costs nothing.
    pub world: Option<WorldId>,
    /// Whether phases pass and waves come. Zombies from `siege spawn` hunt either way.
    pub is_running: bool,
    pub has_horde: bool,
    pub clock: Clock,
    pub next_wave_tick: u64,
    /// How many zombies the waves have brought.
    pub arrivals: u64,
    pub demo: Option<Demo>,
}

/// Makes `world` the siege's, unless it is busy in another.
pub fn settle_in(campaign: &mut Durable<Campaign>, world: WorldId) -> Result {
    match campaign.world.filter(|&current| current != world).map(worlds::info) {
        Some(other) => {
            let name = other.map_or("that has just gone".to_owned(), |info| info.name);
            fail!("The horde is in the world {name}, and there is only one. Type `siege stop` first.")
        }
        None => campaign.edit().world = Some(world),
    }
    Ok(())
}

pub fn advance(campaign: &mut Durable<Campaign>, turn: Turn) -> Result {
    let (before, after) = (campaign.clock, campaign.clock.at(turn.settings, turn.now));
    if !campaign.is_running || after == before {
        return Ok(());
    }
    campaign.edit().clock = after;
    if after.phase != before.phase {
        let known: Vec<Variant> = Variant::unlocked(turn.settings, before.phase).collect();
        let new = Variant::unlocked(turn.settings, after.phase).filter(|variant| !known.contains(variant));
        let warnings: String = new.map(|variant| format!(" Beware of the {}.", variant.name())).collect();
        display::broadcast(&format!("&cThe siege enters phase {}.&r{warnings}", after.phase))?;
        messaging::publish("siege:phase", json!({ "phase": after.phase }))?;
    }
    Ok(())
}
