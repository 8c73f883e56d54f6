//! How fast crops grow, and what hoes and bone meal do.

use mortar_sdk::random::Dice;

use super::block::Block;

pub const CROPS: [&str; 4] = ["wheat", "carrots", "potatoes", "beetroots"];
/// These grow upwards, to [`TALLEST_STALK`].
pub const STALKS: [&str; 2] = ["sugar_cane", "cactus"];
pub const TALLEST_STALK: i32 = 3;
pub const OLDEST_STALK: u32 = 15;
pub const LEAST_LIGHT: u8 = 9;
/// Water this near, at the same height or one higher, keeps farmland wet.
pub const WATER_REACH: i32 = 4;
pub const WETTEST: u32 = 7;

/// One block of a field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plot {
    /// It is `None` for anything but farmland.
    pub moisture: Option<u32>,
    /// The same crop grows here as in the middle.
    pub has_same_crop: bool,
}

/// Returns the age at which a crop is ripe, if the block is a crop.
pub fn ripe_age(name: &str) -> Option<u32> {
    CROPS.contains(&name).then_some(if name == "beetroots" { 3 } else { 7 })
}

/// Returns the chance that a crop grows when it is picked, from the nine plots around it, row by row.
pub fn chance_to_grow(name: &str, plots: &[Plot; 9]) -> f64 {
    let worth = |plot: &Plot| plot.moisture.map_or(0.0, |moisture| if moisture > 0 { 3.0 } else { 1.0 });
    let points: f64 = 1.0 + 0.75 * worth(&plots[4]) + plots.iter().map(worth).sum::<f64>() / 4.0;
    let is_on = |places: &[usize]| places.iter().any(|&place| plots[place].has_same_crop);
    // Crops do best in rows.
    let is_crowded = is_on(&[0, 2, 6, 8]) || (is_on(&[1, 7]) && is_on(&[3, 5]));
    let chance = 1.0 / ((25.0 / if is_crowded { points / 2.0 } else { points }).floor() + 1.0);
    if name == "beetroots" { chance * 2.0 / 3.0 } else { chance }
}

/// Returns a crop's age after bone meal, unless it is ripe or no crop.
pub fn age_after_bone_meal(crop: &Block, dice: &mut Dice) -> Option<u32> {
    let (age, ripe) = (crop.number("age"), ripe_age(&crop.name)?);
    let gain = dice.whole(2, 5) / if crop.name == "beetroots" { 3 } else { 1 };
    (age < ripe).then_some(ripe.min(age + gain))
}

/// Returns what a hoe makes of a block.
pub fn tilled(name: &str) -> Option<&'static str> {
    match name {
        "grass_block" | "dirt" | "dirt_path" => Some("farmland"),
        "coarse_dirt" | "rooted_dirt" => Some("dirt"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wet_rows_grow_fastest() {
        let field = |moisture, crops: &[usize]| {
            let plots = std::array::from_fn(|place| Plot { moisture, has_same_crop: crops.contains(&place) });
            (1.0 / chance_to_grow("wheat", &plots)).round()
        };
        let (row, all) = ([3, 4, 5], [0, 1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(
            [field(Some(7), &row), field(Some(7), &all), field(Some(0), &row), field(Some(0), &all)],
            [3.0, 6.0, 7.0, 13.0]
        );
    }

    #[test]
    fn bone_meal_adds_two_to_five_and_is_not_spent_on_a_ripe_crop() {
        let mut dice = Dice::with_seed(2);
        let mut age = |crop| age_after_bone_meal(&Block::named(crop), &mut dice);
        assert!((0..50).all(|_| age("wheat[age=0]").is_some_and(|age| (2..=5).contains(&age))));
        assert_eq!([age("wheat[age=6]"), age("wheat[age=7]"), age("stone")], [Some(7), None, None]);
    }
}
