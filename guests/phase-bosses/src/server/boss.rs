//! What is kept of one living boss.

use game_kit::bosses::Audience;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::leash::Homing;
use super::tasks::Task;
use crate::engine::Place;
use crate::files::boss_file::BossFile;
use crate::rules::chain::Chain;
use crate::rules::music::Music;
use crate::rules::shields::Shields;
use crate::rules::threat::Threat;

/// The entity id of a boss's first body. It lasts through all of its phases.
pub type BossId = u64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub world: WorldId,
    pub position: Vec3,
    pub yaw: f32,
}

impl Spot {
    pub fn new(world: WorldId, position: Vec3) -> Self {
        Self { world, position, yaw: 0.0 }
    }

    pub fn of(entity: EntityId) -> Option<Self> {
        let info = entities::info(entity).ok()?;
        Some(Self { world: info.in_world, position: info.position, yaw: info.yaw })
    }

    pub fn shifted(self, offset: Vec3) -> Self {
        Self { position: self.position + offset, ..self }
    }

    pub fn world_name(&self) -> String {
        worlds::info(self.world).map(|world| world.name).unwrap_or_default()
    }
}

impl From<Spot> for Place {
    fn from(Spot { world, position, yaw }: Spot) -> Self {
        Self { world, position, yaw, pitch: 0.0 }
    }
}

impl From<Place> for Spot {
    fn from(Place { world, position, yaw, .. }: Place) -> Self {
        Self { world, position, yaw }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Command,
    /// Another plugin's `boss:spawn`.
    Request,
    /// The key of its spawn point.
    Point(String),
    /// A reinforcement or a mount of this boss, or of one of its followers.
    Follower(BossId),
}

/// What an idle boss has no use for is not stored, since resuming reads thousands of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boss {
    pub id: BossId,
    pub body: EntityId,
    /// Hits on it, and its arrows, may still be on their way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub former_body: Option<EntityId>,
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Option<Audience>,
    pub chain: Chain,
    pub level: u32,
    /// It was given at the spawn, and outranks every phase's file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_level_fixed: bool,
    /// Where phase 1 appears.
    pub home: Spot,
    /// The middle of its leash, which `phaseSpawnLocation` moves.
    pub anchor: Spot,
    pub leash_radius: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub homing: Option<Homing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub escapes_at_tick: Option<u64>,
    pub follow_range: f64,
    /// In combat, the boss next looks for players at this tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub combat_check_tick: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub threat: Threat,
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: PhaseState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub switches: Switches,
    /// Boss ids, and the entity ids of crystals.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reinforcements: Vec<u64>,
    /// What `mountedEntity` named, with its boss id or entity id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mounts: Vec<(String, u64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub music: Option<Music>,
    /// A player is near enough for it to be worth showing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_watched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_trails: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trackers: Vec<EntityId>,
}

/// What a new phase, and a full heal, start afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PhaseState {
    pub shields: Shields,
    pub has_summoned_once: bool,
    /// Until then, it cannot leave combat.
    pub fights_until_tick: u64,
    /// Each task is kept with the tick that it is due at.
    pub tasks: Vec<(u64, Task)>,
}

/// What scripts have made of its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switches {
    /// It outranks the file's `ai`.
    pub ai: Option<bool>,
    pub is_unaware: bool,
    pub is_invulnerable: bool,
}

impl Boss {
    pub fn point(&self) -> Option<&str> {
        if let Origin::Point(key) = &self.origin { Some(key) } else { None }
    }

    pub fn has_ai(&self, file: &BossFile) -> bool {
        self.switches.ai.unwrap_or(file.conduct.has_ai)
    }

    pub fn is_follower(&self) -> bool {
        matches!(self.origin, Origin::Follower(_))
    }

    /// The boss that other plugins know it by.
    pub fn leader(&self) -> BossId {
        if let Origin::Follower(leader) = self.origin { leader } else { self.id }
    }

    pub fn is_in_combat(&self) -> bool {
        self.combat_check_tick.is_some()
    }

    /// Says whether this tick has work for the boss, beside the routine that every boss has twice a second.
    pub fn is_busy(&self, now: u64) -> bool {
        let is_due = |tick: u64| tick <= now;
        (self.is_watched && self.has_trails)
            || self.homing.is_some()
            || self.combat_check_tick.is_some_and(is_due)
            || self.escapes_at_tick.is_some_and(is_due)
            || self.phase.tasks.iter().any(|&(tick, _)| is_due(tick))
            || self.music.as_ref().is_some_and(|music| music.is_due(now))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
