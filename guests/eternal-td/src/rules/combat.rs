//! One living enemy, and what a shot does to it and to those around it.

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use super::element::Element;
use super::enemy::{self, Flag, Flags, Stats};
use super::grid::Point;
use super::gun::Gun;
use super::towers::TowerSettings;

/// The share of a hit that gets through any armour.
const MIN_DAMAGE_SHARE: f64 = 0.1;
/// Less than this is rounding error: ten hits of a tenth must kill what has 1 health.
const DEAD_BELOW_HEALTH: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub entity_type: String,
    pub wave: u32,
    pub flags: Flags,
    pub position: Point,
    pub health: f64,
    pub max_health: f64,
    pub armor: f64,
    pub max_armor: f64,
    /// Zero for a splitterling, which pays nothing even beside a Gold Mine.
    pub bounty: u64,
    /// The entity that shows it, which the rules never look at.
    pub body: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<Element>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chill: Option<Chill>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    burn: Option<Burn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Chill {
    slow: f64,
    ticks_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Burn {
    damage_left: f64,
    ticks_left: u32,
    /// That of the tower that last lit it, in case the fire deals the killing blow.
    bonus_gold: u64,
}

/// Fires `gun` from `muzzle` at `enemies[target]`. A shot lands at once and touches each enemy at most once.
/// Returns where the shot ends.
pub fn shoot(gun: &Gun, settings: &TowerSettings, muzzle: Point, target: usize, enemies: &mut [Enemy]) -> Point {
    let impact = enemies[target].position;
    enemies[target].take_hit(gun, 1.0, settings);
    let beam = (gun.beam_width_blocks > 0.0).then(|| Beam::aimed(gun, muzzle, impact));
    if beam.is_none() && gun.splash_share == 0.0 {
        return impact;
    }
    for (_, enemy) in enemies.iter_mut().enumerate().filter(|(index, enemy)| *index != target && enemy.is_alive()) {
        let pierced = beam.as_ref().is_some_and(|beam| beam.crosses(enemy.position));
        let splashed = enemy.position.distance(impact) <= settings.splash_radius_blocks;
        let share = f64::max(if pierced { 1.0 } else { 0.0 }, if splashed { gun.splash_share } else { 0.0 });
        if share > 0.0 {
            enemy.take_hit(gun, share, settings);
        }
    }
    beam.map_or(impact, |beam| beam.tip())
}

impl Enemy {
    pub fn new(entity_type: &str, wave: u32, flags: Flags, stats: Stats, position: Point, element_roll: f64) -> Self {
        Self {
            entity_type: entity_type.into(),
            wave,
            flags,
            position,
            health: stats.max_health,
            max_health: stats.max_health,
            armor: stats.armor,
            max_armor: stats.armor,
            bounty: stats.bounty,
            body: None,
            element: Element::inherited(wave, element_roll),
            chill: None,
            burn: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health >= DEAD_BELOW_HEALTH
    }

    pub fn flies(&self) -> bool {
        self.flags.has(Flag::Air)
    }

    pub fn speed(&self) -> f64 {
        enemy::speed(self.wave, self.flags, self.chill.map_or(0.0, |chill| chill.slow))
    }

    /// Lets one tick of chill and fire pass.
    pub fn suffer(&mut self) {
        self.chill = self.chill.filter(|chill| chill.ticks_left > 1);
        if let Some(chill) = &mut self.chill {
            chill.ticks_left -= 1;
        }
        let Some(burn) = self.burn else { return };
        let damage = burn.damage_left / f64::from(burn.ticks_left);
        let rest = Burn { damage_left: burn.damage_left - damage, ticks_left: burn.ticks_left - 1, ..burn };
        self.burn = (rest.ticks_left > 0).then_some(rest);
        self.lose_health(damage, burn.bonus_gold);
    }

    fn take_hit(&mut self, gun: &Gun, share: f64, settings: &TowerSettings) {
        let damage = gun.damage * share * gun.affinity.damage_multiplier(self.element);
        let dealt = (damage - self.armor).max(damage * MIN_DAMAGE_SHARE);
        self.lose_health(dealt, gun.bonus_gold);
        self.armor = (self.armor - self.max_armor * gun.armor_strip_share).max(0.0);

        let stronger = self.chill.is_none_or(|chill| gun.slow >= chill.slow);
        if gun.slow > 0.0 && stronger && !self.flags.has(Flag::Resist) {
            self.chill = Some(Chill { slow: gun.slow, ticks_left: ticks(settings.slow_seconds) });
        }
        if gun.burn_share > 0.0 {
            let damage_left = dealt * gun.burn_share + self.burn.map_or(0.0, |burn| burn.damage_left);
            self.burn =
                Some(Burn { damage_left, ticks_left: ticks(settings.burn_seconds), bonus_gold: gun.bonus_gold });
        }
    }

    fn lose_health(&mut self, damage: f64, bonus_gold: u64) {
        self.health -= damage;
        if !self.is_alive() && self.bounty > 0 {
            self.bounty += bonus_gold;
        }
    }
}

/// A piercing shot: a strip from the tower, through its target, to the edge of its range.
struct Beam {
    muzzle: Point,
    direction: Point,
    length_blocks: f64,
    width_blocks: f64,
}

impl Beam {
    fn aimed(gun: &Gun, muzzle: Point, target: Point) -> Self {
        // A flyer can be straight above the tower, and then any direction will do.
        let direction = match muzzle.distance(target) {
            0.0 => Point { x: 1.0, z: 0.0 },
            distance => Point { x: (target.x - muzzle.x) / distance, z: (target.z - muzzle.z) / distance },
        };
        Self { muzzle, direction, length_blocks: gun.range_blocks, width_blocks: gun.beam_width_blocks }
    }

    fn crosses(&self, point: Point) -> bool {
        let (x, z) = (point.x - self.muzzle.x, point.z - self.muzzle.z);
        let along = x * self.direction.x + z * self.direction.z;
        let aside = x * self.direction.z - z * self.direction.x;
        (0.0..=self.length_blocks).contains(&along) && aside.abs() <= self.width_blocks / 2.0
    }

    fn tip(&self) -> Point {
        let Self { muzzle, direction, length_blocks, .. } = self;
        Point { x: muzzle.x + direction.x * length_blocks, z: muzzle.z + direction.z * length_blocks }
    }
}

fn ticks(seconds: f64) -> u32 {
    ((seconds * TICKS_PER_SECOND as f64).round() as u32).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::Tower;
    use crate::rules::fixtures::{assert_close, flags};
    use crate::rules::grid::Tile;
    use crate::rules::towers::TowerKind::{self, *};

    fn enemy_at(x: f64, z: f64) -> Enemy {
        let stats = Stats { max_health: 10.0, armor: 0.0, bounty: 4 };
        Enemy::new("minecraft:zombie", 1, flags(&[]), stats, Point { x, z }, 0.99)
    }

    /// One shot at the first enemy, from a tier 1 tower at the origin with these supports.
    fn fire(supports: &[TowerKind], enemies: &mut [Enemy]) {
        let settings = TowerSettings::default();
        let supports: Vec<_> = supports.iter().map(|&kind| Tower::new(kind, Tile::new(0, 1), 1, 0)).collect();
        let gun = Gun::of(&Tower::new(Basic, Tile::new(0, 0), 1, 0), &supports, &settings).unwrap();
        shoot(&gun, &settings, Tile::new(0, 0).centre(), 0, enemies);
    }

    #[test]
    fn armour_is_subtracted_but_a_tenth_always_lands() {
        for (armor, health) in [(0.0, 9.0), (0.25, 9.25), (50.0, 9.9)] {
            let mut enemies = [Enemy { armor, ..enemy_at(3.0, 0.0) }];
            fire(&[], &mut enemies);
            assert_close(enemies[0].health, health);
        }
    }

    #[test]
    fn elements_scale_a_hit_before_armour() {
        let mut enemies = [Enemy { element: Some(Element::Fire), armor: 0.5, ..enemy_at(3.0, 0.0) }];
        fire(&[Ice], &mut enemies);
        assert_close(enemies[0].health, 8.5);
    }

    #[test]
    fn a_crusher_strips_a_tenth_of_the_original_armour_each_hit() {
        let mut enemies = [Enemy { armor: 5.0, max_armor: 5.0, ..enemy_at(3.0, 0.0) }];
        (0..3).for_each(|_| fire(&[Crusher], &mut enemies));
        assert_close(enemies[0].armor, 3.5);
        (0..9).for_each(|_| fire(&[Crusher], &mut enemies));
        assert_eq!(enemies[0].armor, 0.0);
    }

    #[test]
    fn an_explosion_does_half_damage_within_two_blocks() {
        let mut enemies = [enemy_at(6.0, 0.0), enemy_at(6.0, 2.0), enemy_at(6.0, -2.1)];
        fire(&[Explosion], &mut enemies);
        assert_eq!(enemies.map(|enemy| enemy.health), [9.0, 9.5, 10.0]);
    }

    #[test]
    fn a_beam_pierces_along_its_line_to_the_edge_of_range() {
        let mut enemies =
            [(6.0, 0.0), (3.0, 0.5), (9.5, 0.0), (11.0, 0.0), (6.0, 3.0), (-3.0, 0.0)].map(|(x, z)| enemy_at(x, z));
        fire(&[TowerKind::Beam], &mut enemies);
        assert_eq!(enemies.map(|enemy| enemy.health), [9.0, 9.0, 9.0, 10.0, 10.0, 10.0]);
    }

    #[test]
    fn ice_slows_for_forty_ticks_unless_the_enemy_resists() {
        let mut enemies = [enemy_at(3.0, 0.0)];
        fire(&[Ice], &mut enemies);
        for _ in 0..40 {
            assert_close(enemies[0].speed(), 0.3 * 0.7 + 0.001);
            enemies[0].suffer();
        }
        assert_close(enemies[0].speed(), 0.301);

        let mut enemies = [Enemy { flags: flags(&[Flag::Resist]), ..enemy_at(3.0, 0.0) }];
        fire(&[Ice], &mut enemies);
        assert_close(enemies[0].speed(), 0.301);
    }

    #[test]
    fn napalm_burns_for_half_the_hit_over_three_seconds() {
        let mut enemies = [enemy_at(3.0, 0.0)];
        fire(&[Napalm], &mut enemies);
        for health in [8.75, 8.5, 8.5] {
            (0..30).for_each(|_| enemies[0].suffer());
            assert_close(enemies[0].health, health);
        }
    }

    #[test]
    fn a_gold_mine_pays_on_the_killing_blow_and_never_for_splitterlings() {
        for (health, bounty, paid) in [(2.0, 4, 4), (1.0, 4, 5), (1.0, 0, 0)] {
            let mut enemies = [Enemy { health, bounty, ..enemy_at(3.0, 0.0) }];
            fire(&[GoldMine], &mut enemies);
            assert_eq!(enemies[0].bounty, paid);
        }
    }
}
