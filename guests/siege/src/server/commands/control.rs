//! Starting, stopping and steering the siege.

use mortar_sdk::prelude::*;

use super::{ADMIN, counted, report};
use crate::{
    rules::{breeding::Breed, clock::Clock, variants::Variant},
    server::{Siege, Turn, campaign, nursery::spawn_around, roster::hunted_players},
};

/// What fits in a tick's budget, which is all that a player who is not an operator gets.
const MOST_SPAWNED_IN_A_TICK: usize = 2_000;
/// Each has particulars of its own to set.
const MOST_VARIANTS_SPAWNED: usize = 2_000;

pub fn start(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    campaign::settle_in(&mut siege.campaign, call.world)?;
    if siege.campaign.is_running {
        fail!("The siege is already on, at phase {}. `siege stop` ends it.", siege.campaign.clock.phase);
    }
    let (sky, mut campaign) = (worlds::info(call.world)?, siege.campaign.edit());
    campaign.is_running = true;
    campaign.clock = Clock { phase: campaign.clock.phase.max(1), since_tick: worlds::current_tick() };

    let mut text = format!("&cThe siege of {} begins&r, at phase {}. ", sky.name, campaign.clock.phase);
    text += &report::waves(&siege.config.settings, &sky);
    if hunted_players(call.world).next().is_none() {
        text += "\nWaves come for survival players and villagers. &eplayer Alex spawn&r brings a stand-in.";
    }
    Reply::text(text).with_data(json!({ "phase": campaign.clock.phase }))
}

pub fn stop(siege: &mut Siege, _: &mut Call) -> Result<Reply> {
    let was_on = siege.campaign.world.is_some();
    let removed = siege.stop()?;
    let text = match was_on {
        true if !siege.land.marks.is_empty() => format!(
            "The siege is over. Removed {}. The blocks that they placed in closed land go when it opens.",
            counted(removed as u64, "zombie")
        ),
        true => format!(
            "The siege is over. Removed {}, and the blocks that they placed.",
            counted(removed as u64, "zombie")
        ),
        false => "No siege was on.".to_owned(),
    };
    Reply::text(text).with_data(json!({ "removed": removed }))
}

pub fn phase(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    if let Some(phase) = call.optional_arg()? {
        if !call.sender.map_or(Ok(true), |player| players::has_permission(player, ADMIN))? {
            fail!("Setting the phase needs the permission {ADMIN}.");
        }
        siege.campaign.edit().clock = Clock { phase, since_tick: worlds::current_tick() };
        siege.campaign.edit().next_wave_tick = 0;
        messaging::publish("siege:phase", json!({ "phase": phase }))?;
    }
    report::phase(siege)
}

pub fn spawn(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (count, point, name): (usize, Vec3, Option<String>) = (call.arg()?, call.arg()?, call.optional_arg()?);
    let variant = Variant::ALL.into_iter().find(|variant| Some(variant.name()) == name.as_deref());
    if variant.is_some() && count > MOST_VARIANTS_SPAWNED {
        fail!("At most {MOST_VARIANTS_SPAWNED} of a variant can be spawned at once.");
    }
    if !call.has_start_budget && count > MOST_SPAWNED_IN_A_TICK {
        fail!("Only the console and operators can spawn more than {MOST_SPAWNED_IN_A_TICK} at once.");
    }
    campaign::settle_in(&mut siege.campaign, call.world)?;
    let turn = Turn { settings: &siege.config.settings, world: call.world, now: worlds::current_tick() };
    let ids = spawn_around(turn, &mut siege.powers, Breed::PLAIN.turned_into(turn.settings, variant), count, point)?;
    siege.campaign.edit().has_horde = true;
    let spawned = counted(count as u64, variant.map_or("zombie", Variant::name));
    Reply::text(format!("Spawned {spawned}, to hunt survival players and villagers."))
        .with_data(json!({ "spawned": count, "id": ids.first() }))
}
