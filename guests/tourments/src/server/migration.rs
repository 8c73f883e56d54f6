//! Bringing stored state up to date.

use game_kit::migration::{Owner, rekey_belongings, stored_keys};
use game_kit::{Belongings, Borrower, Results, keepsakes};
use mortar_sdk::leases::Parts;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::Tourments;
use super::runs::{Run, State};

/// The fields that a run had up to version 3.
#[derive(Serialize, Deserialize)]
struct WayHome {
    /// Version 1 does not say whose a run is.
    owner: Option<Owner>,
    home_world: WorldId,
    home: Vec3,
}

/// Version 1 kept the result of everyone who had ever played.
pub fn forget_old_results() -> Result {
    Results::<(String, State)>::open()?.take_over("results", &stored_keys("results"));
    Ok(())
}

/// Up to version 3, the plugin kept its heroes' health, game mode and place by itself.
pub fn to_leases() -> Result {
    rekey_belongings()?;
    Results::<(String, State)>::open()?.rekey();
    let mut runs = DurableMap::<EntityId, Run>::open_whole("runs")?;
    for (&player, way) in DurableMap::<EntityId, WayHome>::open_whole("runs")?.iter() {
        let Some(mut run) = runs.edit(&player) else { continue };
        run.key = players::key(player).ok().or(way.owner.as_ref().map(Owner::key)).unwrap_or_default();
        if run.key.is_empty() {
            // Its player will look for their things where they joined from.
            for item in Belongings::<Tourments>::lying_in(run.world, |_| true) {
                let _ = entities::teleport(item, way.home_world, way.home);
            }
            continue;
        }
        keepsakes::add_way_home::<Tourments>(&run.key, way.home_world, way.home);
        keepsakes::turn_into_lease::<Tourments>(player, Tourments::PARTS, Tourments::WAIT_TICKS)?;
    }
    let heroes = stored_keys("heroes").into_iter().filter_map(|player| player.parse::<EntityId>().ok());
    heroes
        .filter(|player| !runs.contains_key(player))
        .try_for_each(|player| keepsakes::turn_into_lease::<Tourments>(player, Parts::HEALTH, 0))
}
