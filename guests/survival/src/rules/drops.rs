//! What blocks drop where chance or the tool matters. The host knows the plain cases, and silk touch on them.

use mortar_sdk::random::Dice;

use super::{Items, block::Block, crops};

/// Chances by the level of fortune. The last counts for all higher levels.
const SAPLING: &[f64] = &[1.0 / 20.0, 1.0 / 16.0, 1.0 / 12.0, 1.0 / 10.0];
const JUNGLE_SAPLING: &[f64] = &[1.0 / 40.0, 1.0 / 36.0, 1.0 / 32.0, 1.0 / 24.0, 1.0 / 10.0];
const STICKS: &[f64] = &[1.0 / 50.0, 1.0 / 45.0, 1.0 / 40.0, 1.0 / 30.0, 1.0 / 10.0];
const APPLE: &[f64] = &[1.0 / 200.0, 1.0 / 180.0, 1.0 / 160.0, 1.0 / 120.0, 1.0 / 40.0];
const FLINT: &[f64] = &[1.0 / 10.0, 1.0 / 7.0, 1.0 / 4.0, 1.0];
const SEEDS_IN_GRASS: f64 = 1.0 / 8.0;
/// A ripe crop has three tries at one more, and another for each level of fortune.
const CROP_BONUS: f64 = 4.0 / 7.0;

/// What a block was broken with. The default stands for a bare hand, water or decay, on a block that needs no tool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tool {
    pub is_shears: bool,
    pub has_silk_touch: bool,
    pub fortune: u8,
    /// The block yields nothing to this tool.
    pub is_too_weak: bool,
}

/// Returns what a block drops, or `None` if the host's yield stands. That has `usual` items, after fortune.
pub fn of_block(block: &Block, tool: Tool, usual: u32, dice: &mut Dice) -> Option<Vec<Items>> {
    let (name, fortune) = (block.name.as_str(), u32::from(tool.fortune));
    let just = |item: &str, count: u32| Some(vec![(item.to_owned(), count)]);
    match name {
        _ if crops::ripe_age(name).is_some() => Some(of_crop(block, fortune, dice)),
        "cobweb" if tool.is_shears => just(name, 1),
        _ if tool.is_too_weak => None,
        "tall_grass" if tool.is_shears => just("short_grass", 2),
        "large_fern" if tool.is_shears => just("fern", 2),
        "tall_seagrass" if tool.is_shears => just("seagrass", 2),
        "short_grass" | "fern" | "dead_bush" | "vine" | "seagrass" | "bush" | "glow_lichen" | "hanging_roots"
        | "short_dry_grass" | "tall_dry_grass"
            if tool.is_shears =>
        {
            just(name, 1)
        }
        "short_grass" | "fern" | "tall_grass" | "large_fern" => {
            just("wheat_seeds", u32::from(dice.chance(SEEDS_IN_GRASS)) * dice.whole(1, 1 + 2 * fortune))
        }
        "dead_bush" => just("stick", dice.whole(0, 2)),
        "snow" => just(if tool.has_silk_touch { "snow" } else { "snowball" }, block.number("layers")),
        "sweet_berry_bush" => just("sweet_berries", berries(block, dice)),
        _ if block.is_leaves() && (tool.is_shears || tool.has_silk_touch) => just(name, 1),
        _ if block.is_leaves() => Some(of_leaves(name, fortune, dice)),
        // What follows takes the place of the usual yield, so there must be one.
        _ if tool.has_silk_touch || usual == 0 => None,
        "gravel" => just("flint", 1).filter(|_| dice.chance(by_level(FLINT, fortune))),
        "clay" => just("clay_ball", 4),
        "snow_block" => just("snowball", 4),
        "cobweb" => just("string", 1),
        "bookshelf" => just("book", 3),
        "campfire" => just("charcoal", 2),
        "ender_chest" => just("obsidian", 8),
        "melon" => just("melon_slice", (dice.whole(3, 7) + dice.whole(0, fortune)).min(9)),
        "glowstone" => just("glowstone_dust", (dice.whole(2, 4) + dice.whole(0, fortune)).min(4)),
        "sea_lantern" => just("prismarine_crystals", (dice.whole(2, 3) + dice.whole(0, fortune)).min(5)),
        "brown_mushroom_block" | "red_mushroom_block" => {
            just(name.trim_end_matches("_block"), dice.whole(0, 8).saturating_sub(6))
        }
        // The host gives the least of each range, times the factor of fortune.
        "copper_ore" | "deepslate_copper_ore" => just("raw_copper", usual / 2 * dice.whole(2, 5)),
        "lapis_ore" | "deepslate_lapis_ore" => just("lapis_lazuli", usual / 4 * dice.whole(4, 9)),
        "redstone_ore" | "deepslate_redstone_ore" => just("redstone", usual + dice.whole(0, 1)),
        "nether_gold_ore" => just("gold_nugget", dice.whole(2, 6) * dice.whole(0, fortune + 1).max(1)),
        _ => None,
    }
}

/// Returns the points for digging a block.
pub fn experience(block: &Block, tool: Tool, dice: &mut Dice) -> u32 {
    let (least, most) = match block.name.trim_start_matches("deepslate_") {
        _ if tool.is_too_weak => return 0,
        "spawner" => (15, 43),
        _ if tool.has_silk_touch => return 0,
        "coal_ore" => (0, 2),
        "nether_gold_ore" => (0, 1),
        "redstone_ore" => (1, 5),
        "lapis_ore" | "nether_quartz_ore" => (2, 5),
        "diamond_ore" | "emerald_ore" => (3, 7),
        _ => return 0,
    };
    dice.whole(least, most)
}

fn berries(bush: &Block, dice: &mut Dice) -> u32 {
    match bush.number("age") {
        age @ 2.. => age - 1 + dice.whole(0, 1),
        _ => 0,
    }
}

fn of_leaves(name: &str, fortune: u32, dice: &mut Dice) -> Vec<Items> {
    let wood = name.trim_end_matches("_leaves");
    let mut one_in = |chances| u32::from(dice.chance(by_level(chances, fortune)));
    let sapling = match wood {
        "azalea" | "flowering_azalea" => Some((wood.to_owned(), one_in(SAPLING))),
        "mangrove" => None,
        "jungle" => Some(("jungle_sapling".to_owned(), one_in(JUNGLE_SAPLING))),
        _ => Some((format!("{wood}_sapling"), one_in(SAPLING))),
    };
    let apple = matches!(wood, "oak" | "dark_oak").then(|| ("apple".to_owned(), one_in(APPLE)));
    let sticks = ("stick".to_owned(), one_in(STICKS) * dice.whole(1, 2));
    sapling.into_iter().chain(apple).chain([sticks]).collect()
}

fn of_crop(crop: &Block, fortune: u32, dice: &mut Dice) -> Vec<Items> {
    let (produce, seed) = match crop.name.as_str() {
        "wheat" => ("wheat", "wheat_seeds"),
        "beetroots" => ("beetroot", "beetroot_seeds"),
        "carrots" => ("carrot", "carrot"),
        _ => ("potato", "potato"),
    };
    if Some(crop.number("age")) != crops::ripe_age(&crop.name) {
        return vec![(seed.to_owned(), 1)];
    }
    let seeds = 1 + (0..3 + fortune).filter(|_| dice.chance(CROP_BONUS)).count() as u32;
    let poisonous = (produce == "potato" && dice.chance(0.02)).then(|| ("poisonous_potato".to_owned(), 1));
    [(produce.to_owned(), 1), (seed.to_owned(), seeds)].into_iter().chain(poisonous).collect()
}

fn by_level(chances: &[f64], fortune: u32) -> f64 {
    chances[(fortune as usize).min(chances.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    const HAND: Tool = Tool { is_shears: false, has_silk_touch: false, fortune: 0, is_too_weak: false };

    /// The least, the mean and the most of an item over many breaks.
    fn spread(block: &str, tool: Tool, usual: u32, item: &str) -> (u32, f64, u32) {
        let (block, mut dice) = (Block::named(block), Dice::with_seed(3));
        let count = |drops: Vec<Items>| drops.iter().filter(|(name, _)| name == item).map(|(_, count)| count).sum();
        let counts: Vec<u32> =
            (0..20_000).map(|_| count(of_block(&block, tool, usual, &mut dice).unwrap_or_default())).collect();
        let mean = f64::from(counts.iter().sum::<u32>()) / 20_000.0;
        (*counts.iter().min().unwrap(), mean, *counts.iter().max().unwrap())
    }

    #[test]
    fn chances_and_ranges_are_the_games() {
        let lucky = Tool { fortune: 3, ..HAND };
        for (block, tool, usual, item, expected) in [
            ("oak_leaves", HAND, 0, "oak_sapling", (0, 0.05, 1)),
            ("oak_leaves", HAND, 0, "apple", (0, 0.005, 1)),
            ("birch_leaves", HAND, 0, "apple", (0, 0.0, 0)),
            ("birch_leaves", HAND, 0, "stick", (0, 0.03, 2)),
            ("short_grass", HAND, 0, "wheat_seeds", (0, 0.125, 1)),
            ("gravel", HAND, 1, "flint", (0, 0.1, 1)),
            ("gravel", lucky, 1, "flint", (1, 1.0, 1)),
            ("wheat[age=6]", HAND, 1, "wheat", (0, 0.0, 0)),
            ("wheat[age=7]", HAND, 1, "wheat", (1, 1.0, 1)),
            ("wheat[age=7]", HAND, 1, "wheat_seeds", (1, 2.71, 4)),
            ("carrots[age=7]", HAND, 1, "carrot", (2, 3.71, 5)),
            ("copper_ore", HAND, 2, "raw_copper", (2, 3.5, 5)),
            ("lapis_ore", lucky, 8, "lapis_lazuli", (8, 13.0, 18)),
            ("snow[layers=3]", HAND, 0, "snowball", (3, 3.0, 3)),
        ] {
            let (least, mean, most) = spread(block, tool, usual, item);
            assert_eq!((least, most), (expected.0, expected.2), "{item} from {block}");
            assert!((mean - expected.1).abs() <= 0.04 * expected.1.sqrt(), "{mean} of {item} from {block}");
        }
    }

    #[test]
    fn the_tool_decides() {
        let drops = |block, tool, usual| of_block(&Block::named(block), tool, usual, &mut Dice::with_seed(0));
        let (shears, silk) = (Tool { is_shears: true, ..HAND }, Tool { has_silk_touch: true, ..HAND });
        let weak = Tool { is_too_weak: true, ..HAND };
        assert_eq!(drops("oak_leaves", shears, 0), Some(vec![("oak_leaves".into(), 1)]));
        assert_eq!(drops("clay", HAND, 1), Some(vec![("clay_ball".into(), 4)]));
        assert_eq!(
            [drops("clay", silk, 1), drops("snow[layers=1]", weak, 0), drops("stone", HAND, 1)],
            [None, None, None]
        );
        let points = |tool| experience(&Block::named("deepslate_diamond_ore"), tool, &mut Dice::with_seed(0));
        assert!((3..=7).contains(&points(HAND)) && points(silk) == 0 && points(weak) == 0);
    }
}
