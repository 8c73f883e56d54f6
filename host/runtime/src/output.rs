use std::sync::Arc;

use mortar_data::{BlockPos, DVec3, Particle, Sound, WorldId};

use crate::wit::{Level, Problem, Title};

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
    },
}
