//! The four enemies. Each is a state machine in a file of its own, with the same three methods:
//! `think` runs once a tick, `defense` answers a strike, and `doing` names the state.

pub mod leech;
pub mod putride;
pub mod rat;
pub mod sentinel;

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::hero::Stroke;
use super::settings::Settings;
use super::turn::Turn;
use leech::Leech;
use putride::Putride;
use rat::Rat;
use sentinel::{Sentinel, Trigger};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Species {
    Rat,
    Leech,
    Sentinel,
    Putride,
}

/// An upright cylinder, in blocks.
#[derive(Clone, Copy)]
pub struct Size {
    pub radius: f64,
    pub height: f64,
}

impl Species {
    pub const ALL: [Self; 4] = [Self::Rat, Self::Leech, Self::Sentinel, Self::Putride];

    /// Its name in the level code.
    pub fn code(self) -> &'static str {
        match self {
            Self::Rat => "rat",
            Self::Leech => "sangsueVolante",
            Self::Sentinel => "sentinelle",
            Self::Putride => "grandPutride",
        }
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|species| species.code().eq_ignore_ascii_case(code))
    }

    /// What a strike has to reach.
    pub fn size(self) -> Size {
        match self {
            Self::Rat => Size { radius: 0.3, height: 0.45 },
            Self::Leech => Size { radius: 0.3, height: 0.3 },
            Self::Sentinel => Size { radius: 0.55, height: 2.2 },
            Self::Putride => Size { radius: 0.7, height: 4.3 },
        }
    }
}

/// A state's name, for `tourments status`. That of an attack is also a warning on the name plate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateName {
    Calm(&'static str),
    Attack(&'static str),
}

impl StateName {
    pub fn word(self) -> &'static str {
        let (Self::Calm(word) | Self::Attack(word)) = self;
        word
    }
}

/// All that an enemy remembers. Its position and its HP are those of its entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Enemy {
    Rat(Rat),
    Leech(Leech),
    Sentinel(Sentinel),
    Putride(Putride),
}

impl Enemy {
    pub fn new(species: Species, position: Vec3, trigger: Trigger) -> Self {
        match species {
            Species::Rat => Self::Rat(Rat::new(position)),
            Species::Leech => Self::Leech(Leech::new(position)),
            Species::Sentinel => Self::Sentinel(Sentinel::new(trigger)),
            Species::Putride => Self::Putride(Putride::default()),
        }
    }

    pub fn species(&self) -> Species {
        match self {
            Self::Rat(_) => Species::Rat,
            Self::Leech(_) => Species::Leech,
            Self::Sentinel(_) => Species::Sentinel,
            Self::Putride(_) => Species::Putride,
        }
    }

    pub fn think(&mut self, turn: &mut Turn) {
        match self {
            Self::Rat(rat) => rat.think(turn),
            Self::Leech(leech) => leech.think(turn),
            Self::Sentinel(sentinel) => sentinel.think(turn),
            Self::Putride(putride) => putride.think(turn),
        }
    }

    /// Returns the enemy's defense against a stroke, or `None` if that stroke cannot touch it now.
    pub fn defense(&self, stroke: Stroke, settings: &Settings) -> Option<u32> {
        match self {
            Self::Rat(rat) => rat.defense(stroke, &settings.rat),
            Self::Leech(leech) => leech.defense(&settings.leech),
            Self::Sentinel(sentinel) => sentinel.defense(&settings.sentinel),
            Self::Putride(putride) => putride.defense(stroke, &settings.putride),
        }
    }

    /// Against what is no strike, such as an arrow. A low stroke is the one that finds no weak spot and never misses.
    pub fn plain_defense(&self, settings: &Settings) -> Option<u32> {
        self.defense(Stroke::Low, settings)
    }

    /// A statue that sleeps is none, and nor is a boss that is beaten.
    pub fn is_a_threat(&self) -> bool {
        match self {
            Self::Rat(_) | Self::Leech(_) => true,
            Self::Sentinel(sentinel) => !sentinel.is_asleep(),
            Self::Putride(putride) => !putride.is_beaten(),
        }
    }

    pub fn doing(&self) -> StateName {
        match self {
            Self::Rat(rat) => rat.doing(),
            Self::Leech(leech) => leech.doing(),
            Self::Sentinel(sentinel) => sentinel.doing(),
            Self::Putride(putride) => putride.doing(),
        }
    }
}
