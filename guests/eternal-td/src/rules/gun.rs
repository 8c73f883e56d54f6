//! How a Basic Tower shoots, once its tier and the supports around it are counted.

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use super::board::Tower;
use super::element::{Affinity, Element};
use super::towers::{TowerKind, TowerSettings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    pub damage: f64,
    pub range_blocks: f64,
    pub reload_ticks: f64,
    pub affinity: Affinity,
    /// Zero for a shot that stops at its target.
    pub beam_width_blocks: f64,
    /// The shares below are fractions: 0.5 is half.
    pub splash_share: f64,
    pub slow: f64,
    pub armor_strip_share: f64,
    pub burn_share: f64,
    pub bonus_gold: u64,
}

impl Gun {
    /// Returns a tower's gun, or `None` unless `tower` is a Basic Tower. `all` is every tower on the board, oldest
    /// first.
    pub fn of(tower: &Tower, all: &[Tower], settings: &TowerSettings) -> Option<Self> {
        if tower.kind != TowerKind::Basic {
            return None;
        }
        let around: Vec<&Tower> = all.iter().filter(|other| other.tile.touches(tower.tile)).collect();
        let elements: Vec<Element> = around.iter().filter_map(|support| support.kind.profile().element).collect();
        // Each tier of a support counts as one copy of it.
        let copies = |kind| around.iter().filter(|support| support.kind == kind).map(|s| s.tier).sum::<u32>();
        let summed = |kind, each: f64| f64::from(copies(kind)) * each;
        let multiplied = |kind, percent: f64| power(1.0 + percent / 100.0, copies(kind));

        let fire_rate = multiplied(TowerKind::Sugar, settings.sugar_fire_rate_percent)
            * multiplied(TowerKind::Obsidian, settings.obsidian_fire_rate_percent);
        Some(Self {
            damage: settings.damage
                * power(settings.upgrade_damage_multiplier, tower.tier - 1)
                * multiplied(TowerKind::Obsidian, settings.obsidian_damage_percent),
            range_blocks: settings.range_blocks + summed(TowerKind::Spyglass, settings.spyglass_range_blocks),
            reload_ticks: (settings.seconds_per_shot * TICKS_PER_SECOND as f64 / fire_rate).max(1.0),
            affinity: Affinity::of_supports(&elements),
            beam_width_blocks: summed(TowerKind::Beam, settings.beam_width_blocks),
            splash_share: summed(TowerKind::Explosion, settings.splash_damage_percent) / 100.0,
            slow: (1.0 - multiplied(TowerKind::Ice, -settings.slow_percent)).min(settings.max_slow_percent / 100.0),
            armor_strip_share: summed(TowerKind::Crusher, settings.armor_strip_percent) / 100.0,
            burn_share: summed(TowerKind::Napalm, settings.burn_damage_percent) / 100.0,
            bonus_gold: u64::from(copies(TowerKind::GoldMine)) * settings.gold_per_kill,
        })
    }
}

fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

#[cfg(test)]
mod tests {
    use super::TowerKind::*;
    use super::*;
    use crate::rules::fixtures::assert_close;
    use crate::rules::grid::Tile;

    /// A Basic Tower at 1 1, with supports of the given tiers at 0 0, 1 0, 2 0 and then out of reach.
    fn gun(tier: u32, supports: &[(TowerKind, u32)]) -> Gun {
        let tower = |kind, tier, tile| Tower { tier, ..Tower::new(kind, tile, 10, 0) };
        let row = supports.iter().zip(0..).map(|(&(kind, tier), column)| tower(kind, tier, Tile::new(column, 0)));
        Gun::of(&tower(Basic, tier, Tile::new(1, 1)), &row.collect::<Vec<_>>(), &TowerSettings::default()).unwrap()
    }

    #[test]
    fn a_bare_tower_does_one_damage_at_ten_blocks_every_two_seconds() {
        let gun = gun(1, &[]);
        assert_eq!((gun.damage, gun.range_blocks, gun.reload_ticks, gun.slow), (1.0, 10.0, 40.0, 0.0));
    }

    #[test]
    fn each_tier_doubles_damage() {
        assert_eq!([2, 3, 4, 5].map(|tier| gun(tier, &[]).damage), [2.0, 4.0, 8.0, 16.0]);
    }

    #[test]
    fn percentages_multiply_and_an_upgrade_is_one_more_copy() {
        assert_close(gun(1, &[(Sugar, 1)]).reload_ticks, 32.0);
        assert_close(gun(1, &[(Sugar, 1), (Sugar, 1)]).reload_ticks, 25.6);
        assert_close(gun(1, &[(Sugar, 2)]).reload_ticks, 25.6);
        assert_close(gun(2, &[(Obsidian, 2)]).damage, 4.5);
        assert_close(gun(1, &[(Obsidian, 1)]).reload_ticks, 40.0 / 0.85);
        assert_close(gun(1, &[(Spyglass, 2)]).range_blocks, 16.0);
    }

    #[test]
    fn slow_stops_at_seventy_percent() {
        for (tier, slow) in [(1, 0.3), (2, 0.51), (3, 0.657), (4, 0.7)] {
            assert_close(gun(1, &[(Ice, tier)]).slow, slow);
        }
    }

    #[test]
    fn supports_two_tiles_away_do_nothing() {
        assert_eq!(gun(1, &[(Barricade, 1), (Barricade, 1), (Barricade, 1), (Sugar, 5)]), gun(1, &[]));
    }

    #[test]
    fn supports_without_an_element_never_change_the_affinity() {
        assert_eq!(gun(1, &[(Spyglass, 1), (GoldMine, 1)]).affinity, Affinity::None);
        assert_eq!(gun(1, &[(Spyglass, 1), (Napalm, 1), (Obsidian, 1)]).affinity, Affinity::Magma);
        assert_eq!(gun(1, &[(GoldMine, 1), (Ice, 1), (Napalm, 1)]).affinity, Affinity::Plain(Element::Water));
    }
}
