//! Where each world's state is stored, and how the state of a single horde becomes that.

use mortar_sdk::{prelude::*, state};
use serde::Deserialize;

use crate::rules::clock::Clock;

/// The worlds that have a horde.
pub const WORLDS: &str = "worlds";
/// The phase that was set before there was a horde to set it for.
pub const NEXT_PHASE: &str = "next-phase";

pub fn key(world: WorldId, name: &str) -> String {
    format!("world-{world}/{name}")
}

pub fn forget(prefix: &str) {
    state::keys(prefix).iter().for_each(|key| state::delete(key));
}

/// Version 1 had one horde, with its keys at the top. Its map is dropped, since the land is read again.
pub fn migrate_single_horde() -> Result {
    #[derive(Default, serde::Serialize, Deserialize)]
    struct Campaign {
        world: Option<WorldId>,
        clock: Clock,
    }
    let campaign = Durable::<Campaign>::open("campaign")?;
    match campaign.world {
        Some(world) => Durable::<Vec<WorldId>>::open(WORLDS)?.set(vec![world]),
        None => Durable::<u32>::open(NEXT_PHASE)?.set(campaign.clock.phase),
    }
    for old in
        ["campaign", "tally", "breaches", "bombs", "splits", "marks/", "splitters/"].into_iter().flat_map(state::keys)
    {
        if let (Some(world), Some(value)) = (campaign.world, state::get(&old)) {
            state::set(&key(world, &old), &value)?;
        }
        state::delete(&old);
    }
    ["survey", "tiles/"].into_iter().for_each(forget);
    fields::remove("horde");
    Ok(())
}

/// A campaign from version 1 still names its world, which is now in its key.
pub fn drop_campaigns_worlds() -> Result {
    let rewrite = |&world| Durable::migrate(&key(world, "campaign"), |campaign: super::campaign::Campaign| campaign);
    Durable::<Vec<WorldId>>::open(WORLDS)?.iter().try_for_each(rewrite)
}
