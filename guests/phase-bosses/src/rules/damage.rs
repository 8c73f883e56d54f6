//! Health, and the size of hits in both directions.

const IRON_SWORD_DAMAGE: f64 = 6.0;
const BOSS_DAMAGE: f64 = 4.0;
/// A hit must be this large to call reinforcements.
pub const LEAST_SUMMONING_HIT: f64 = 3.0;

pub fn max_health(level: u32, base_health: f64, health_multiplier: f64) -> f64 {
    (3.0 * f64::from(level) + base_health) * health_multiplier
}

/// Players count as the boss's equal: three full blows of an iron sword for each unit of `healthMultiplier`.
pub fn from_player(weapon_damage: f64, max_health: f64, health_multiplier: f64) -> f64 {
    weapon_damage / IRON_SWORD_DAMAGE * max_health / (3.0 * health_multiplier)
}

pub fn of_boss(damage_multiplier: f64) -> f64 {
    BOSS_DAMAGE * damage_multiplier
}

pub fn to_player(damage_multiplier: f64, player_max_health: f64) -> f64 {
    survivable(of_boss(damage_multiplier), player_max_health)
}

/// A boss's hit is never enough to kill from full health.
pub fn survivable(amount: f64, player_max_health: f64) -> f64 {
    amount.min(player_max_health - 1.0).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_boss_has_1700_health_and_takes_30_blows_of_an_iron_sword() {
        assert_eq!(max_health(50, 20.0, 10.0), 1700.0);
        assert_eq!(from_player(6.0, 1700.0, 10.0), 1700.0 / 30.0);
        assert_eq!(from_player(3.0, 1700.0, 10.0), 1700.0 / 60.0);
    }

    #[test]
    fn a_boss_never_kills_from_full_health() {
        assert_eq!(to_player(1.75, 20.0), 7.0);
        assert_eq!(to_player(100.0, 20.0), 19.0);
    }
}
