//! Bringing stored state up to date.

use game_kit::migration::{Owner, key_of, rekey_belongings, stored_keys};
use game_kit::{Borrower, GameClock, Results, keepsakes};
use mortar_sdk::prelude::*;
use mortar_sdk::state;
use serde::{Deserialize, Serialize};

use super::EternalTd;
use super::team::{Member, Role, Team};
use super::venue::Venue;
use crate::files::locations::Location;
use crate::rules::session::{Scenario, Session};

/// Up to version 3, a game had one player, and was stored under their name.
#[derive(Serialize, Deserialize)]
struct SoloVenue {
    level_id: String,
    level_name: String,
    scenario: Scenario,
    player: EntityId,
    #[serde(default)]
    key: String,
    #[serde(default)]
    clock: GameClock,
    at_console: bool,
    world: WorldId,
    origin: Location,
}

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
    state::delete("paused");
    let mut venues = DurableMap::<String, SoloVenue>::open_whole("venues")?;
    for (name, way) in DurableMap::<String, WayHome>::open_whole("venues")?.iter() {
        let Some(mut venue) = venues.edit(name) else { continue };
        venue.key = way.owner.as_ref().map_or_else(|| key_of(name), Owner::key);
        keepsakes::add_way_home::<EternalTd>(&venue.key, way.home_world, way.home);
        keepsakes::turn_into_lease::<EternalTd>(venue.player, EternalTd::PARTS, EternalTd::WAIT_TICKS)?;
        if entities::info(venue.player).is_ok_and(|player| player.in_world == venue.world) {
            players::set_may_fly(venue.player, true)?;
        }
    }
    Ok(())
}

/// Makes each game's player a team of one, and stores the game under its world.
pub fn to_teams() -> Result {
    let mut solo = DurableMap::<String, SoloVenue>::open_whole("venues")?;
    // All are taken out before any is put back, since a name can be a number.
    let take = |name: String| {
        let parts = ["boards", "sessions"].map(|map| {
            let key = format!("{map}/{name}");
            (map, state::get(&key).inspect(|_| state::delete(&key)))
        });
        Some((solo.remove(&name)?, name, parts))
    };
    let games: Vec<_> = stored_keys("venues").into_iter().filter_map(take).collect();
    let mut venues = DurableMap::<WorldId, Venue>::open_lazily("venues");
    for (old, name, parts) in games {
        let SoloVenue { level_id, level_name, scenario, player, key, clock, at_console, world, origin } = old;
        let team = Team::of(Member { name, key, player, at_console, role: Role::Builder });
        venues.insert(world, Venue { level_id, level_name, scenario, team, clock, world, origin });
        for (map, bytes) in parts {
            bytes.iter().try_for_each(|bytes| state::set(&format!("{map}/{world}"), bytes))?;
        }
    }
    Ok(())
}
