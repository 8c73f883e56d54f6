//! What a player has beyond what any entity has.

use mortar_data::{BlockPos, DVec3, GameMode, ItemStack};
use serde::Serialize;

use crate::{Activity, Location, Nourishment, Selector};

/// How many slots a player's inventory has, with the hotbar and without what is worn.
pub const INVENTORY_SLOTS: usize = 36;

/// What a player has beyond what any entity has. Their name is their entity's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    /// Plugins store things about the player under it. It is the UUID that they last joined with, if they ever had one.
    pub key: String,
    pub game_mode: GameMode,
    /// The slots, with the hotbar first.
    pub inventory: Vec<Option<ItemStack>>,
    pub held_slot: usize,
    /// The UUID, with hyphens. A stand-in, which is driven from the console rather than by a game client, has none.
    pub uuid: Option<String>,
    pub activity: Activity,
    pub task: Option<Task>,
    pub last_attack_tick: Option<u64>,
    pub died_at_tick: Option<u64>,
    /// A lease that ended while they were dead has this place to give back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub respawns_at: Option<Location>,
    pub experience_points: u32,
    pub nourishment: Nourishment,
    /// When their allowance for throwing things away is whole again. `None` until their first throw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub littered_until_tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawn_point: Option<Location>,
    /// The game mode that their world has given them, and the one that they get back when they leave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world_mode: Option<(GameMode, GameMode)>,
}

impl Player {
    /// The usual value of the attribute `movement_speed`.
    pub const WALKING_SPEED: f64 = 0.1;

    /// Returns the key of a stand-in whose name no game client has had.
    pub fn stand_in_key(name: &str) -> String {
        format!("stand-in:{}", name.to_ascii_lowercase())
    }

    /// Whether the player is driven from the console rather than by a game client.
    pub fn is_stand_in(&self) -> bool {
        self.uuid.is_none()
    }

    /// The player's level, and their share of the way to the next.
    pub fn experience_level(&self) -> (u32, f32) {
        let (mut level, mut points) = (0, self.experience_points);
        while points >= Self::points_in_level(level) {
            (level, points) = (level + 1, points - Self::points_in_level(level));
        }
        (level, points as f32 / Self::points_in_level(level) as f32)
    }

    /// How many points of experience lead from a level to the next.
    pub fn points_in_level(level: u32) -> u32 {
        match level {
            0..=15 => 2 * level + 7,
            16..=30 => 5 * level - 38,
            _ => 9 * level - 158,
        }
    }

    /// Whether the game mode or a plugin lets the player fly.
    pub fn may_fly(&self) -> bool {
        self.game_mode.is_protected() || self.activity.may_fly
    }
}

/// What a stand-in does between commands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Task {
    Walk(DVec3),
    /// The selector is applied afresh each tick, so that a target's replacement is fought too.
    Fight(Selector),
    /// Digs a block, of which this share is dug so far.
    Mine {
        block: BlockPos,
        progress: f64,
    },
    /// Takes what has dropped from a block.
    Collect(BlockPos),
}
