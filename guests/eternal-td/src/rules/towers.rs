//! The eleven towers, and the figures that `towers.yml` can tune.

use serde::{Deserialize, Serialize};

use super::element::Element;

pub const MAX_TIER: u32 = 5;
/// What a tower's wall is made of at each tier.
pub const TIER_WALLS: [&str; MAX_TIER as usize] =
    ["stone_bricks", "iron_block", "gold_block", "diamond_block", "netherite_block"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TowerKind {
    Basic,
    Barricade,
    Sugar,
    Spyglass,
    Beam,
    Explosion,
    Ice,
    Crusher,
    Obsidian,
    GoldMine,
    Napalm,
}

/// What never changes about a kind of tower.
pub struct Profile {
    pub name: &'static str,
    /// The short word for commands.
    pub word: &'static str,
    /// Its letter on the map.
    pub letter: char,
    pub element: Option<Element>,
    pub item: &'static str,
    /// This block stands in the middle of its wall.
    pub crown: &'static str,
    /// The concrete that marks a tile where the tutorial wants it.
    pub tile_color: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TowerSettings {
    /// Base prices, in the order of [`TowerKind::ALL`].
    pub costs: [u64; TowerKind::ALL.len()],
    pub damage: f64,
    pub range_blocks: f64,
    pub seconds_per_shot: f64,
    pub upgrade_damage_multiplier: f64,
    pub sugar_fire_rate_percent: f64,
    pub spyglass_range_blocks: f64,
    pub beam_width_blocks: f64,
    pub splash_damage_percent: f64,
    pub splash_radius_blocks: f64,
    pub slow_percent: f64,
    pub slow_seconds: f64,
    pub max_slow_percent: f64,
    pub armor_strip_percent: f64,
    pub obsidian_damage_percent: f64,
    pub obsidian_fire_rate_percent: f64,
    pub gold_per_kill: u64,
    pub burn_damage_percent: f64,
    pub burn_seconds: f64,
}

impl TowerKind {
    pub const ALL: [Self; 11] = [
        Self::Basic,
        Self::Barricade,
        Self::Sugar,
        Self::Spyglass,
        Self::Beam,
        Self::Explosion,
        Self::Ice,
        Self::Crusher,
        Self::Obsidian,
        Self::GoldMine,
        Self::Napalm,
    ];

    /// Accepts the full name, the short word, or a beginning that only one tower has, in any case and punctuation.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = letters_of(typed).replace("armour", "armor");
        let mut matches = Self::ALL.into_iter().filter(|kind| {
            let Profile { name, word, .. } = kind.profile();
            letters_of(name).starts_with(&typed) || word.starts_with(&typed)
        });
        matches.next().filter(|_| matches.next().is_none())
    }

    pub fn profile(self) -> Profile {
        use Element::{Air, Earth, Fire, Water};
        let (name, word, letter, element, item, crown, tile_color) = match self {
            Self::Basic => ("Basic Tower", "basic", 'T', None, "arrow", "dispenser[facing=up]", "green"),
            Self::Barricade => ("Barricade", "barricade", '#', None, "oak_fence", "oak_log", "brown"),
            Self::Sugar => ("Sugar Tower", "sugar", 'U', Some(Air), "sugar", "white_wool", "white"),
            Self::Spyglass => ("Spyglass Tower", "spyglass", 'Y', None, "spyglass", "copper_block", "cyan"),
            Self::Beam => ("Beam Generator", "beam", 'B', Some(Air), "beacon", "sea_lantern", "yellow"),
            Self::Explosion => ("Explosion Factory", "explosion", 'X', Some(Earth), "tnt", "tnt", "red"),
            Self::Ice => ("Ice Box", "ice", 'I', Some(Water), "snowball", "blue_ice", "blue"),
            Self::Crusher => ("Armor Crusher", "crusher", 'C', Some(Earth), "shield", "anvil", "gray"),
            Self::Obsidian => ("Obsidian Quarry", "obsidian", 'O', Some(Earth), "obsidian", "obsidian", "purple"),
            Self::GoldMine => ("Gold Mine", "gold", 'G', None, "gold_ore", "gold_ore", "orange"),
            Self::Napalm => ("Napalm Dispenser", "napalm", 'N', Some(Fire), "blaze_powder", "magma_block", "black"),
        };
        Profile { name, word, letter, element, item, crown, tile_color }
    }

    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub fn is_support(self) -> bool {
        !matches!(self, Self::Basic | Self::Barricade)
    }

    /// Its section in `towers.yml`, and its name in JSON: `ice_box`.
    pub fn id(self) -> String {
        self.name().to_lowercase().replace(' ', "_")
    }
}

impl TowerSettings {
    pub fn cost(&self, kind: TowerKind) -> u64 {
        self.costs[kind as usize]
    }
}

impl Default for TowerSettings {
    fn default() -> Self {
        Self {
            costs: [10, 3, 20, 20, 40, 40, 40, 40, 20, 100, 40],
            damage: 1.0,
            range_blocks: 10.0,
            seconds_per_shot: 2.0,
            upgrade_damage_multiplier: 2.0,
            sugar_fire_rate_percent: 25.0,
            spyglass_range_blocks: 3.0,
            beam_width_blocks: 2.0,
            splash_damage_percent: 50.0,
            splash_radius_blocks: 2.0,
            slow_percent: 30.0,
            slow_seconds: 2.0,
            max_slow_percent: 70.0,
            armor_strip_percent: 10.0,
            obsidian_damage_percent: 50.0,
            obsidian_fire_rate_percent: -15.0,
            gold_per_kill: 1,
            burn_damage_percent: 50.0,
            burn_seconds: 3.0,
        }
    }
}

fn letters_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_forgiving() {
        for typed in ["basic", "BASIC_TOWER", "BasicTower", "basic-tower", "bas"] {
            assert_eq!(TowerKind::parse(typed), Some(TowerKind::Basic), "{typed}");
        }
        assert_eq!(TowerKind::parse("armour_crusher"), Some(TowerKind::Crusher));
        for kind in TowerKind::ALL {
            assert_eq!(TowerKind::parse(&kind.id()), Some(kind));
            assert_eq!(TowerKind::parse(kind.profile().word), Some(kind));
        }
        for unclear in ["", "ba", "cannon", "_"] {
            assert_eq!(TowerKind::parse(unclear), None, "{unclear}");
        }
    }

    #[test]
    fn costs_elements_and_tile_colours_are_the_originals() {
        use Element::{Air, Earth, Fire, Water};
        let table = [
            ("Basic Tower", 10, None, "green"),
            ("Barricade", 3, None, "brown"),
            ("Sugar Tower", 20, Some(Air), "white"),
            ("Spyglass Tower", 20, None, "cyan"),
            ("Beam Generator", 40, Some(Air), "yellow"),
            ("Explosion Factory", 40, Some(Earth), "red"),
            ("Ice Box", 40, Some(Water), "blue"),
            ("Armor Crusher", 40, Some(Earth), "gray"),
            ("Obsidian Quarry", 20, Some(Earth), "purple"),
            ("Gold Mine", 100, None, "orange"),
            ("Napalm Dispenser", 40, Some(Fire), "black"),
        ];
        for (name, cost, element, color) in table {
            let kind = TowerKind::parse(name).unwrap();
            let profile = kind.profile();
            assert_eq!(
                (TowerSettings::default().cost(kind), profile.element, profile.tile_color),
                (cost, element, color)
            );
        }
    }
}
