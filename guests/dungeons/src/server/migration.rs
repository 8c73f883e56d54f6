//! Bringing stored state up to date.

use game_kit::migration::{Owner, key_of, rekey_belongings};
use game_kit::{Borrower, Piles, keepsakes};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::Dungeons;
use super::runs::RunId;
use super::stashes::Chest;
use crate::rules::progress::{Progress, Step};

/// The part of a run's progress that version 2 has no more.
#[derive(Serialize, Deserialize)]
struct Exits {
    members: Vec<OldMember>,
}

#[derive(Serialize, Deserialize)]
struct OldMember {
    exit: Place,
}

#[derive(Serialize, Deserialize)]
struct Place {
    world: WorldId,
    position: Vec3,
}

#[derive(Deserialize)]
struct OldChest {
    world: WorldId,
    at: BlockPos,
    opener: Owner,
    last_seen: Piles,
    deposits: Vec<(Owner, Piles)>,
}

/// Version 1 kept its members' way home by itself, and asked for bosses through named events.
pub fn to_leases() -> Result {
    let mut runs = DurableMap::<RunId, Progress>::open_whole("progress")?;
    for (id, old) in DurableMap::<RunId, Exits>::open_whole("progress")?.iter() {
        let Some(mut run) = runs.edit(id) else { continue };
        for (member, OldMember { exit }) in run.members.iter_mut().zip(&old.members) {
            member.key = key_of(&member.name);
            keepsakes::add_way_home::<Dungeons>(&member.key, exit.world, exit.position);
            if let Some(player) = member.entity() {
                keepsakes::turn_into_lease::<Dungeons>(player, Dungeons::PARTS, Dungeons::WAIT_TICKS)?;
            }
        }
        // No reply will come for these, so they are asked for again.
        for boss in run.bosses.extract_if(.., |boss| boss.answer.is_none()).collect::<Vec<_>>() {
            run.sites[boss.site].owe_again(boss.order);
            run.agenda.push_back(Step::Release { site: boss.site });
        }
    }
    DurableMap::<String, Chest>::migrate("used-chests", |OldChest { world, at, opener, last_seen, deposits }| {
        let deposits = deposits.into_iter().map(|(owner, items)| (owner.key(), items)).collect();
        Chest { world, at, opener: opener.key(), last_seen, deposits }
    })?;
    DurableMap::<String, _>::migrate("placed-blocks", |(owner, item): (Owner, String)| (owner.key(), item))?;
    rekey_belongings()
}
