//! Whom and where a script acts on, and what must hold first.

use serde::{Deserialize, Serialize};

use super::{Amount, Offset};
use crate::files::places::Location;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub kind: TargetKind,
    pub range: Amount,
    /// Built-in: the reach up and down, where it differs from `range`.
    pub height: Option<f64>,
    pub offset: Option<Offset>,
    pub relative_offset: Option<Box<Relative>>,
    pub coverage: Amount,
    pub is_tracked: bool,
    pub locations: Vec<Location>,
    /// Built-in: each place is moved to the top of its column.
    pub is_on_surface: bool,
}

impl Default for Target {
    fn default() -> Self {
        Self {
            kind: TargetKind::Itself,
            range: Amount::of(20.0),
            height: None,
            offset: None,
            relative_offset: None,
            coverage: Amount::of(1.0),
            is_tracked: true,
            locations: Vec::new(),
            is_on_surface: false,
        }
    }
}

impl Target {
    pub fn inherits(&self) -> bool {
        use TargetKind::*;
        matches!(self.kind, CallersTarget | CallersZone | CallersRim)
            || self.relative_offset.iter().any(|it| it.source.inherits() || it.destination.inherits())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetKind {
    Itself,
    Zone,
    NearbyPlayers,
    Rim,
    Locations,
    Spawn,
    Direct,
    Landing,
    /// Each of the action's own targets in turn.
    Acted,
    NearbyMobs,
    NearbyElites,
    WorldPlayers,
    AllPlayers,
    CallersTarget,
    CallersZone,
    CallersRim,
    /// Built-in: the nearby players who can be hurt.
    NearbyFoes,
    /// Built-in: all that lives near the landing or else the boss, but for spectators and bosses that cannot move.
    NearbyLiving,
}

impl TargetKind {
    pub fn is_a_zone(self) -> bool {
        matches!(self, Self::Zone | Self::Rim | Self::CallersZone | Self::CallersRim)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relative {
    pub source: Target,
    pub destination: Target,
    pub is_normalised: bool,
    /// Built-in: it is one block long and level, even between two at the same spot.
    pub is_flat: bool,
    pub multiplier: Amount,
    pub offset: Offset,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub form: Form,
    pub filter: Filter,
    /// The centre, a cone's tip, or a ray's start.
    pub from: Target,
    pub to: Option<Target>,
    pub final_from: Option<Target>,
    pub final_to: Option<Target>,
    pub radius: Amount,
    pub inner_radius: Amount,
    pub height: Amount,
    pub sides: Offset,
    pub inner_sides: Offset,
    pub point_radius: Amount,
    pub stops_at_blocks: bool,
    pub animation_ticks: Amount,
    /// These are the yaw and the pitch, in degrees.
    pub first_turn: [Amount; 2],
    pub turn: [Amount; 2],
    /// Built-in: a ray has this length, wherever its end is.
    pub length: Option<f64>,
}

impl Zone {
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        [&self.from].into_iter().chain(&self.to).chain(&self.final_from).chain(&self.final_to)
    }

    /// Such a zone stays where it was when its script started.
    pub fn is_fixed(&self) -> bool {
        self.animation_ticks.1 > 0.0 || self.targets().any(|target| !target.is_tracked)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Cylinder,
    Sphere,
    Dome,
    Cuboid,
    StaticRay,
    RotatingRay,
    TranslatingRay,
    Cone,
}

impl Form {
    pub fn is_a_ray(self) -> bool {
        matches!(self, Self::StaticRay | Self::RotatingRay | Self::TranslatingRay)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filter {
    Players,
    Elites,
    Living,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub target: Target,
    pub is_blocking: bool,
    /// Each is given with the outcome that lets the script or the action go on.
    pub tests: Vec<(Test, bool)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    Alive,
    HasTags(Vec<String>),
    LacksATag(Vec<String>),
    Air,
    OnFloor,
    StandsOn(String),
    Chance(Amount),
    FewerThan(Amount),
    MoreThan(Amount),
}

impl Test {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Alive => "isAlive",
            Self::HasTags(_) => "hasTags",
            Self::LacksATag(_) => "doesNotHaveTags",
            Self::Air => "locationIsAir",
            Self::OnFloor => "isOnFloor",
            Self::StandsOn(_) => "isStandingOnMaterial",
            Self::Chance(_) => "randomChance",
            Self::FewerThan(_) => "targetCountLowerThan",
            Self::MoreThan(_) => "targetCountGreaterThan",
        }
    }

    pub fn is_of_blocks(&self) -> bool {
        matches!(self, Self::Air | Self::OnFloor | Self::StandsOn(_))
    }
}
