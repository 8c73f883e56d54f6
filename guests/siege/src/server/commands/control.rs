//! Starting, stopping and steering the siege.

use mortar_sdk::prelude::*;

use super::{ADMIN, counted, report};
use crate::{
    rules::{breeding::Breed, clock::Clock, variants::Variant},
    server::{Siege, Turn, marks::MOST_MARKS, nursery::spawn_around, play, roster},
};

/// What fits in a tick's budget, which is all that a player who is not an operator gets.
const MOST_SPAWNED_IN_A_TICK: usize = 2_000;
const MOST_BLOCKS_TAKEN_IN_A_TICK: usize = 1_024;
/// Each has particulars of its own to set.
const MOST_VARIANTS_SPAWNED: usize = 2_000;

pub fn start(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let horde = siege.hordes.settle_in(call.world)?;
    if horde.campaign.is_running {
        fail!("The siege is already on, at phase {}. `siege stop` ends it.", horde.campaign.clock.phase);
    }
    let (sky, mut campaign) = (worlds::info(call.world)?, horde.campaign.edit());
    campaign.is_running = true;
    campaign.clock = Clock { phase: campaign.clock.phase.max(1), since_tick: worlds::current_tick() };

    let mut text = format!("&cThe siege of {} begins&r, at phase {}. ", sky.name, campaign.clock.phase);
    text += &report::waves(&siege.config.settings, &sky);
    if roster::hunted_players().iter().all(|&(_, world)| world != call.world) {
        text += "\nWaves come for survival players and villagers. &eplayer Alex spawn&r brings a stand-in.";
    }
    Reply::text(text).with_data(json!({ "phase": campaign.clock.phase }))
}

pub fn stop(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let only: Option<WorldId> = call.optional_arg()?;
    // A party's game is hours of work, so it ends only if it is named or the sender's own.
    let game = only.or(play::own_world(siege, call)).filter(|&world| siege.games.has(world));
    let is_meant = |world: WorldId| only.map_or(!siege.games.has(world) || game == Some(world), |only| only == world);
    let worlds: Vec<WorldId> = siege.hordes.by_world.keys().copied().filter(|&world| is_meant(world)).collect();
    let mut zombies = Vec::new();
    for &world in &worlds {
        // A world that has just gone has none.
        zombies.extend(roster::zombies(world).unwrap_or_default());
        siege.held_tools.drop_all(world);
    }
    columns::remove(&zombies)?;
    if let Some(world) = game {
        play::close(siege, world, "An admin has ended the game.")?;
    }
    if only.is_none() {
        siege.hordes.next_phase.set(0);
    }
    let most_blocks =
        if call.has_start_budget { MOST_MARKS } else { MOST_BLOCKS_TAKEN_IN_A_TICK / worlds.len().max(1) };
    let (mut was_on, mut leaves_blocks) = (game.is_some(), false);
    for world in worlds {
        let Some(horde) = siege.hordes.by_world.get_mut(&world) else { continue };
        was_on |= horde.is_active();
        horde.stop(world, most_blocks)?;
        // A world keeps its horde for as long as that has blocks to take away.
        if horde.is_active() {
            leaves_blocks = true;
        } else {
            siege.hordes.remove(world);
        }
    }
    let over = format!("The siege is over. Removed {}", counted(zombies.len() as u64, "zombie"));
    let mut text = match (was_on, leaves_blocks) {
        (false, _) => "No siege was on.".to_owned(),
        (true, false) => format!("{over}, and the blocks that they placed."),
        (true, true) if call.has_start_budget => {
            format!("{over}. The blocks that they placed in closed land go when it opens.")
        }
        (true, true) => format!("{over}. The last of the blocks that they placed go when their time is up."),
    };
    if only.is_none() && !siege.games.names().is_empty() {
        text += &format!("\nParties play on in {}. &esiege stop WORLD&r ends a game.", siege.games.names().join(", "));
    }
    Reply::text(text).with_data(json!({ "removed": zombies.len() }))
}

pub fn phase(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let world = play::own_world(siege, call).or(siege.hordes.meant_from(call.world));
    if let Some(phase) = call.optional_arg()? {
        if !call.sender.map_or(Ok(true), |player| players::has_permission(player, ADMIN))? {
            fail!("Setting the phase needs the permission {ADMIN}.");
        }
        match world.and_then(|world| siege.hordes.by_world.get_mut(&world)) {
            Some(horde) => {
                let mut campaign = horde.campaign.edit();
                campaign.clock = Clock { phase, since_tick: worlds::current_tick() };
                if !campaign.is_game {
                    campaign.next_wave_tick = 0;
                }
            }
            None => siege.hordes.next_phase.set(phase),
        }
        let name = worlds::info(world.unwrap_or(call.world))?.name;
        messaging::publish("siege:phase", json!({ "phase": phase, "world": name }))?;
    }
    report::phase(siege, world)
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
    let horde = siege.hordes.settle_in(call.world)?;
    let turn = Turn::of_command(&siege.config.settings, call.world);
    let ids = spawn_around(turn, &mut horde.powers, Breed::PLAIN.turned_into(turn.settings, variant), count, point)?;
    horde.campaign.edit().has_horde = true;
    let spawned = counted(count as u64, variant.map_or("zombie", Variant::name));
    Reply::text(format!("Spawned {spawned}, to hunt survival players and villagers."))
        .with_data(json!({ "spawned": count, "id": ids.first() }))
}
