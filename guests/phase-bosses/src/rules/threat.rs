//! Who has hurt a boss, and by how much. It decides whom the boss goes after and who gets loot.

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

/// The reach is the same on each axis.
const REACH: f64 = 35.0;

/// The damage that each player has dealt. It is kept by name, so that a player who reconnects keeps their share. The
/// highest total is first, and the earlier of equals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Threat(Vec<(String, f64)>);

impl Threat {
    pub fn add(&mut self, player: &str, damage: f64) {
        match self.0.iter_mut().find(|(name, _)| name == player) {
            Some((_, total)) => *total += damage,
            None => self.0.push((player.to_owned(), damage)),
        }
        self.0.sort_by(|(_, first), (_, second)| second.total_cmp(first));
    }

    pub fn ranking(&self) -> &[(String, f64)] {
        &self.0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The highest damager in reach, once there are two to choose from. `find` gives a player who can be fought.
    pub fn target<T>(&self, boss: Vec3, find: impl Fn(&str) -> Option<(T, Vec3)>) -> Option<T> {
        let is_in_reach = |&(_, at): &(T, Vec3)| {
            let Vec3 { x, y, z } = at - boss;
            x.abs().max(y.abs()).max(z.abs()) <= REACH
        };
        self.names().filter(|_| self.0.len() >= 2).filter_map(find).find(is_in_reach).map(|(player, _)| player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_total_within_35_blocks_on_each_axis_is_the_target() {
        let mut threat = Threat::default();
        let at = |ann: Vec3| move |name: &str| Some((name.to_owned(), if name == "Ann" { ann } else { Vec3::ZERO }));
        threat.add("Bob", 10.0);
        assert_eq!(threat.target(Vec3::ZERO, at(Vec3::ZERO)), None);
        threat.add("Ann", 6.0);
        threat.add("Ann", 4.5);
        assert_eq!(threat.target(Vec3::ZERO, at(Vec3::new(35.0, 35.0, -35.0))).unwrap(), "Ann");
        assert_eq!(threat.target(Vec3::ZERO, at(Vec3::new(0.0, 0.0, 35.1))).unwrap(), "Bob");
    }
}
