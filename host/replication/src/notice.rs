//! What plugins and commands show to players once, and that is no part of the world's state.

use mortar_data::{BlockPos, BlockState, DVec3, Sound, TitleStep, WorldId};
use mortar_protocol::clientbound::Particles;

/// A message, sound or visual effect. Text is markup, and `to` is a player's name.
#[derive(Clone, Debug)]
pub enum Notice {
    /// Everyone gets a chat line.
    Broadcast { text: String },
    /// One player gets a chat line.
    Chat { to: String, text: String },
    /// One player gets a line above the hotbar.
    ActionBar { to: String, text: String },
    /// One player gets a title, which stays for `stay_ticks`.
    Title { to: String, text: String, subtitle: String, stay_ticks: u32 },
    /// One player gets a step of the `title` command.
    TitleStep { to: String, step: TitleStep },
    /// The proxy is asked to move one player to another of its servers.
    SendToServer { to: String, server: String },
    /// A sound plays for those in earshot, or for the player `only_to` wherever they are.
    Sound { world: WorldId, position: DVec3, only_to: Option<String>, sound: Sound, volume: f32, pitch: f32 },
    /// A sound stops for one player.
    StopSound { to: String, sound: Sound },
    /// Those nearby see particles, or only the player `only_to` does.
    Particles { world: WorldId, particles: Particles, only_to: Option<String> },
    /// One player's screen is frosted as by this many ticks in powder snow.
    Frost { to: String, ticks: u8 },
    /// One player sees the flame and the arrow of their open furnace so, each from 0 to 1.
    Furnace { to: String, fuel_left: f32, progress: f32 },
    /// One player sees blocks that may not be there. `None` stands for the true block.
    Blocks { to: String, world: WorldId, blocks: Vec<(BlockPos, Option<BlockState>)> },
    /// Those nearby see a block crack. A `stage` of `None` takes the crack away.
    Crack { world: WorldId, position: BlockPos, stage: Option<u8> },
}
