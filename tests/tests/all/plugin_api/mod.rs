//! Every import, event and hook of the WIT, through the SDK, as its documentation describes it.

mod blocks_and_worlds;
mod entities;
mod events_and_hooks;
mod mobs;
mod players;
mod playthings;
mod state_and_commands;

/// The id of the main world.
const WORLD: u32 = 1;
