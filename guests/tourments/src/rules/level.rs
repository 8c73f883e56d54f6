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
}

impl Level {
    pub fn exit_x(&self) -> i32 {
        self.placements.iter().map(|placement| placement.x).max().unwrap_or(0) + BLOCKS_TO_EXIT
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
