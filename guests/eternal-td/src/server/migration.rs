//! Bringing stored state up to date.

use game_kit::migration::{Owner, key_of, rekey_belongings, stored_keys};
use game_kit::{Borrower, Results, keepsakes};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::EternalTd;
use super::venue::Venue;
use crate::rules::session::Session;

/// The fields that a venue had up to version 2.
#[derive(Serialize, Deserialize)]
struct WayHome {
    /// Version 1 has only the name that the game is stored under.
    owner: Option<Owner>,
    home_world: WorldId,
    home: Vec3,
}

/// Version 1 kept a session and a locker for everyone who had ever played.
pub fn forget_the_finished() -> Result {
    let running = stored_keys("venues");
    let finished: Vec<String> = stored_keys("sessions").into_iter().filter(|name| !running.contains(name)).collect();
    Results::<Session>::open()?.take_over("sessions", &finished);
    keepsakes::forget_the_empty::<EternalTd>();
    Ok(())
}

/// Up to version 2, the plugin kept its players' things by itself.
pub fn to_leases() -> Result {
    rekey_belongings()?;
    mortar_sdk::state::delete("paused");
    let mut venues = DurableMap::<String, Venue>::open_whole("venues")?;
    for (name, way) in DurableMap::<String, WayHome>::open_whole("venues")?.iter() {
        let Some(mut venue) = venues.edit(name) else { continue };
        venue.key = way.owner.as_ref().map_or_else(|| key_of(name), Owner::key);
        keepsakes::add_way_home::<EternalTd>(&venue.key, way.home_world, way.home);
        keepsakes::turn_into_lease::<EternalTd>(venue.player, EternalTd::PARTS, EternalTd::WAIT_TICKS)?;
        if venue.has_player() {
            players::set_may_fly(venue.player, true)?;
        }
    }
    Ok(())
}
