//! What a level file describes.

use std::collections::BTreeMap;

use super::enemies::Species;
use super::enemies::sentinel::Trigger;

/// How far the exit is beyond the last thing in a level.
const BLOCKS_TO_EXIT: i32 = 12;

/// A level's variables are kept by name. One that was never set is 0.
pub type Variables = BTreeMap<String, i32>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub placements: Vec<Placement>,
}

/// One line of a level. `x` runs along it and `y` is height, in blocks from where the hero starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub x: i32,
    pub y: i32,
    pub thing: Thing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    /// An enemy stands here. Only a sentinel heeds its trigger.
    Enemy(Species, Trigger),
    /// A lever stands here, with the variable that it sets.
    Lever(String),
    /// A floor starts here, and runs on for this many blocks. The hero stands on it at its Y.
    Floor(Floor, i32),
    /// A gate bars the lane until the enemies before it are beaten, and its variable, if it has one, is 1.
    Gate(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floor {
    /// It is solid from the ground up, and from wall to wall.
    Terrace,
    /// It floats in the middle of the lane.
    Platform,
    /// It juts out of the south wall.
    Ledge,
}

impl Placement {
    pub fn last_x(&self) -> i32 {
        if let Thing::Floor(_, length) = self.thing { self.x + length - 1 } else { self.x }
    }
}

impl Level {
    pub fn exit_x(&self) -> i32 {
        self.placements.iter().map(Placement::last_x).max().unwrap_or(0) + BLOCKS_TO_EXIT
    }

    /// Returns the height of the highest terrace at `x`, or else 0.
    pub fn ground_at(&self, x: i32) -> i32 {
        let terraces = self.placements.iter().filter(|it| matches!(it.thing, Thing::Floor(Floor::Terrace, _)));
        terraces.filter(|it| (it.x..=it.last_x()).contains(&x)).map(|it| it.y).max().unwrap_or(0)
    }

    /// Puts what is inside a terrace on top of it. A buried enemy would keep a gate shut for good.
    pub fn unbury(&mut self) {
        let grounds: Vec<i32> = self.placements.iter().map(|placement| self.ground_at(placement.x)).collect();
        for (placement, ground) in self.placements.iter_mut().zip(grounds) {
            if !matches!(placement.thing, Thing::Floor(..)) {
                placement.y = placement.y.max(ground);
            }
        }
    }

    /// The boss whose defeat wins the level: one that has no enemy beyond it.
    pub fn final_boss(&self) -> Option<&Placement> {
        let enemies = self.placements.iter().filter(|placement| matches!(placement.thing, Thing::Enemy(..)));
        enemies.max_by_key(|enemy| enemy.x).filter(|last| matches!(last.thing, Thing::Enemy(Species::Putride, _)))
    }
}

/// The one spelling of a variable's name, so that `Gate` is `gate` and `05` is `5`.
pub fn variable_name(typed: &str) -> Result<String, String> {
    if !(1..=32).contains(&typed.chars().count()) || !typed.chars().all(char::is_alphanumeric) {
        return Err("a variable's name is 1 to 32 letters or digits".to_owned());
    }
    Ok(typed.parse::<u64>().map_or_else(|_| typed.to_lowercase(), |number| number.to_string()))
}
