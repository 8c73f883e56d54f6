//! The layer that calls the host: it keeps the runs, takes commands and events, and builds and clears their worlds.

mod commands;
mod fences;
mod library;
mod lifecycle;
mod listing;
mod migration;
mod parties;
mod play;
mod runs;
mod soundings;
mod stashes;
mod venue;

use std::fmt::Display;

use game_kit::ui::clock;
use game_kit::{Borrower, TENDING_TIMER, lobby};
use mortar_sdk::LeaseEvent;
use mortar_sdk::leases::Parts;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;

use library::Library;
use parties::Parties;
use runs::Runs;
use stashes::ChestStore;

/// This is above other plugins' usual 0, so that a boss's own hooks never hear of what a run's fence stops.
const HOOK_PRIORITY: i32 = 100;

/// Everything here is durable or follows from what is, so the host can replace the plugin between any two calls.
pub struct Dungeons {
    library: Library,
    runs: Runs,
    parties: Parties,
}

impl Plugin for Dungeons {
    const NAME: &str = "dungeons";
    const DATA_FOLDER: &str = "Dungeons";
    const GRANTS: &[Grant] = &[Grant::RunCommands];
    const STATE_VERSION: u32 = 2;

    fn resume() -> Result<Self> {
        Ok(Self { library: Library::open()?, runs: Runs::open()?, parties: Parties::open()? })
    }

    fn migrate(_: u32) -> Result {
        migration::to_leases()
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        lobby::subscribe(on);
        // A timer that runs only while there are runs, so that an idle server never calls the plugin.
        on.timer(|plugin, name| match name.split_once(' ') {
            Some((play::bosses::REMOVAL_TIMER, boss)) => play::bosses::ask_to_remove(boss.parse()?),
            _ if name == TENDING_TIMER => plugin.runs.stashes.belongings.tend(),
            _ => plugin.tick(),
        });
        on.player(Self::player_did);
        // A return is seen to with the join that follows it, since a run can outlast a lease.
        on.lease(|plugin, event| if let LeaseEvent::Ended { key } = event { plugin.lease_ended(&key) } else { Ok(()) });
        on.drop(Scope::Owned, |plugin, player, item, _| {
            let member = plugin.runs.of(player).and_then(|id| plugin.runs.progress.get(&id)?.member(player));
            plugin.runs.stashes.belongings.note_drop(player, member.map(|member| member.key.clone()), item)
        });
        on.death(Scope::Owned, |plugin, death| plugin.play_with(death.entity, |play| play.died(&death)));
        on.removal(Scope::Owned, |plugin, entity| plugin.play_with(entity, |play| play.vanished(entity)));
        on.spawn(Scope::Owned, |plugin, entity, parent| match parent {
            // Most are arrows.
            Some(parent) if matches!(mobs::behaviour_of(entity), Ok(Some(_))) => {
                plugin.play_with(parent, |play| play.adopt(entity, parent))
            }
            _ => Ok(()),
        });
        on.block_changes(
            Scope::Owned,
            |plugin, change, done| plugin.note_building(&change, done, ChestStore::note_break),
            |plugin, change, done| plugin.note_building(&change, done, ChestStore::note_place),
        );
        on.menu_click(|plugin, click| match click.key.as_str() {
            listing::MENU => listing::choose(plugin, &click),
            _ => plugin.play_with(click.player, |play| play.take_from_chest(&click)),
        });
        play::bosses::subscribe(on);
        // `Owned` covers all that happens in the plugin's worlds, other plugins' bosses included.
        on.target_hook(Scope::Owned, HOOK_PRIORITY, fences::allow_target);
        on.damage_hook(Scope::Owned, HOOK_PRIORITY, fences::allow_damage);
        on.break_hook(Scope::Owned, HOOK_PRIORITY, fences::allow_building);
        on.place_hook(Scope::Owned, HOOK_PRIORITY, fences::allow_building);
        on.interact_hook(Scope::Owned, HOOK_PRIORITY, fences::allow_interaction);
    }
}

impl Borrower for Dungeons {
    const PARTS: Parts = Parts::PLACE;
    /// This is a day, the most that the host allows. A run keeps its own time, by `rejoinTicks`.
    const WAIT_TICKS: u32 = 1_728_000;
    const KEEPSAKES: &str = "exits";
}

/// Logs a failure and goes on. A fault would undo the whole call, and with it a run's progress or its clean-up.
fn tolerate<T>(what: impl Display, outcome: Result<T, impl Into<Failure>>) -> Option<T> {
    outcome.map_err(|cause| log::warn(verbatim(format_args!("{what}: {}", cause.into())))).ok()
}

fn command(line: impl Display) -> String {
    format!("&e/{line}&r")
}

/// A command that a click runs.
fn link(line: &str) -> String {
    game_kit::ui::link(&format!("/{line}"), line)
}
