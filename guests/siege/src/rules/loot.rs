//! What a zombie leaves, with Minecraft's figures.

use mortar_sdk::random::Dice;

/// The player who kills a zombie earns this many points.
pub const EXPERIENCE: u32 = 5;
const RARE_ITEMS: [&str; 3] = ["iron_ingot", "carrot", "potato"];
const RARE_CHANCE: f64 = 0.025;
const RARE_CHANCE_PER_LEVEL: f64 = 0.01;
const MOST_LEVELS: u8 = 10;

/// Draws each item and its count. `looting` is the level of the weapon of the player who killed it, if one did.
pub fn of_zombie(looting: Option<u8>, dice: &mut Dice) -> Vec<(&'static str, u8)> {
    let level = looting.unwrap_or(0).min(MOST_LEVELS);
    let flesh = dice.whole(0, 2) as u8 + (f64::from(level) * dice.fraction()).round() as u8;
    let is_lucky = looting.is_some() && dice.chance(RARE_CHANCE + RARE_CHANCE_PER_LEVEL * f64::from(level));
    let rare = is_lucky.then(|| (RARE_ITEMS[dice.index(RARE_ITEMS.len())], 1));
    (flesh > 0).then_some(("rotten_flesh", flesh)).into_iter().chain(rare).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts flesh and each rare item, from 60,000 zombies.
    fn yields(looting: Option<u8>) -> [u32; 4] {
        let mut dice = Dice::with_seed(1);
        let all: Vec<_> = (0..60_000).flat_map(|_| of_zombie(looting, &mut dice)).collect();
        ["rotten_flesh", "iron_ingot", "carrot", "potato"]
            .map(|wanted| all.iter().filter(|(item, _)| *item == wanted).map(|&(_, count)| u32::from(count)).sum())
    }

    #[test]
    fn a_zombie_leaves_one_flesh_on_average_and_one_in_forty_something_rare_for_a_player() {
        for (looting, expected) in
            [(None, [60_000, 0, 0, 0]), (Some(0), [60_000, 500, 500, 500]), (Some(3), [150_000, 1_100, 1_100, 1_100])]
        {
            let found = yields(looting);
            assert!(found.iter().zip(expected).all(|(&it, mean)| it.abs_diff(mean) <= 4 * mean.isqrt()), "{found:?}");
        }
    }
}
