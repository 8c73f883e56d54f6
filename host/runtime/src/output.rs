use std::sync::Arc;

use mortar_data::{BlockPos, BlockState, DVec3, Particle, Sound, TitleStep, WorldId};
use mortar_world::{EntityId, OwnerId};
use serde::Serialize;

use crate::wit::{Level, Problem, Title};

/// A line that a plugin wants run.
#[derive(Clone, Debug, Serialize)]
pub struct QueuedLine {
    pub author: OwnerId,
    /// It runs as this player, or else as the console.
    pub player: Option<EntityId>,
    pub line: String,
}

/// What leaves the simulation. Players go by name, since they may be gone by the time it is shown.
#[derive(Clone, Debug)]
pub enum Output {
    Log {
        level: Level,
        plugin: Option<String>,
        text: String,
    },
    /// Something is wrong with a file, whose path is given from the server folder.
    Problem {
        plugin: Option<String>,
        problem: Problem,
    },
    /// A plugin wants to know whether a line from one of its files would run. `place` lacks its message.
    LineToCheck {
        plugin: String,
        line: String,
        place: Problem,
    },
    Published {
        name: String,
        json: Arc<str>,
    },
    SendToServer {
        to: String,
        server: String,
    },
    Crack {
        world: WorldId,
        position: BlockPos,
        stage: Option<u8>,
    },
    Broadcast {
        text: String,
    },
    Chat {
        to: String,
        text: String,
    },
    ActionBar {
        to: String,
        text: String,
    },
    Title {
        to: String,
        title: Title,
    },
    TitleStep {
        to: String,
        step: TitleStep,
    },
    Sound {
        world: WorldId,
        position: DVec3,
        only_to: Option<String>,
        sound: Sound,
        volume: f32,
        pitch: f32,
    },
    StopSound {
        to: String,
        sound: Sound,
    },
    Particles {
        world: WorldId,
        position: DVec3,
        spread: DVec3,
        kind: Particle,
        speed: f32,
        count: u32,
        /// These are 0xrrggbb: the colour, and the one that it fades to.
        colours: [Option<u32>; 2],
        size: f32,
        only_to: Option<String>,
    },
    Frost {
        to: String,
        ticks: u8,
    },
    /// The flame and the arrow of the furnace that a player has open, each from 0 to 1.
    Furnace {
        to: String,
        fuel_left: f32,
        progress: f32,
    },
    /// A player is shown blocks that may not be there.
    Blocks {
        to: String,
        world: WorldId,
        blocks: Vec<(BlockPos, Option<BlockState>)>,
    },
    /// A player has been put offline, and their connection is to end.
    Kick {
        player: EntityId,
        name: String,
        reason: String,
    },
}
