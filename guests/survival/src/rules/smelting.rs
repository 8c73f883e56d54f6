//! What a furnace makes, and what it burns.

use mortar_sdk::ItemStack;
use mortar_sdk::crafting::{Method, Recipe};

use super::recipes::ingredient;

/// What is made, from what, and the points for each.
const SMELTING: &[(&str, &str, f64)] = &[
    ("iron_ingot", "raw_iron|#iron_ores", 0.7),
    ("copper_ingot", "raw_copper|#copper_ores", 0.7),
    ("gold_ingot", "raw_gold|#gold_ores", 1.0),
    ("coal", "#coal_ores", 0.1),
    ("diamond", "#diamond_ores", 1.0),
    ("emerald", "#emerald_ores", 1.0),
    ("lapis_lazuli", "#lapis_ores", 0.2),
    ("redstone", "#redstone_ores", 0.7),
    ("quartz", "nether_quartz_ore", 0.2),
    ("netherite_scrap", "ancient_debris", 2.0),
    ("charcoal", "#logs_that_burn", 0.15),
    ("baked_potato", "potato", 0.35),
    ("cooked_beef", "beef", 0.35),
    ("cooked_chicken", "chicken", 0.35),
    ("cooked_cod", "cod", 0.35),
    ("cooked_mutton", "mutton", 0.35),
    ("cooked_porkchop", "porkchop", 0.35),
    ("cooked_rabbit", "rabbit", 0.35),
    ("cooked_salmon", "salmon", 0.35),
    ("dried_kelp", "kelp", 0.1),
    ("glass", "#smelts_to_glass", 0.1),
    ("stone", "cobblestone", 0.1),
    ("deepslate", "cobbled_deepslate", 0.1),
    ("smooth_stone", "stone", 0.1),
    ("smooth_basalt", "basalt", 0.1),
    ("smooth_quartz", "quartz_block", 0.1),
    ("smooth_sandstone", "sandstone", 0.1),
    ("smooth_red_sandstone", "red_sandstone", 0.1),
    ("cracked_stone_bricks", "stone_bricks", 0.1),
    ("cracked_deepslate_bricks", "deepslate_bricks", 0.1),
    ("cracked_deepslate_tiles", "deepslate_tiles", 0.1),
    ("cracked_nether_bricks", "nether_bricks", 0.1),
    ("cracked_polished_blackstone_bricks", "polished_blackstone_bricks", 0.1),
    ("brick", "clay_ball", 0.3),
    ("terracotta", "clay", 0.35),
    ("nether_brick", "netherrack", 0.1),
    ("resin_brick", "resin_clump", 0.1),
    ("green_dye", "cactus", 1.0),
    ("lime_dye", "sea_pickle", 0.1),
    ("leaf_litter", "#leaves", 0.1),
    ("popped_chorus_fruit", "chorus_fruit", 0.1),
    ("sponge", "wet_sponge", 0.15),
];
const DYES: &str =
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
const TOOLS: &str = "sword spear pickaxe axe shovel hoe";
const ARMOUR: &str = "helmet chestplate leggings boots";
/// Gear melts down to one nugget.
const SCRAP: [(&str, &str, &str); 7] = [
    ("iron_nugget", "iron", TOOLS),
    ("iron_nugget", "iron", ARMOUR),
    ("iron_nugget", "chainmail", ARMOUR),
    ("gold_nugget", "golden", TOOLS),
    ("gold_nugget", "golden", ARMOUR),
    ("copper_nugget", "copper", TOOLS),
    ("copper_nugget", "copper", ARMOUR),
];
/// Glazing and melting down give this many points.
const LEAST_EXPERIENCE: f64 = 0.1;

/// Items and tags, by the ticks that each burns for. A later line counts over an earlier one.
const FUELS: &[(u32, &str)] = &[
    (20_000, "lava_bucket"),
    (16_000, "coal_block"),
    (4_001, "dried_kelp_block"),
    (2_400, "blaze_rod"),
    (1_600, "#coals"),
    (1_200, "#boats"),
    (800, "#hanging_signs"),
    (300, "#logs #planks #bamboo_blocks bamboo_mosaic bamboo_mosaic_stairs mangrove_roots #wooden_stairs"),
    (300, "#wooden_trapdoors #wooden_pressure_plates #wooden_fences #wooden_shelves #fence_gates #banners"),
    (300, "crafting_table chest trapped_chest barrel bookshelf chiseled_bookshelf lectern ladder composter loom"),
    (300, "cartography_table fletching_table smithing_table jukebox note_block daylight_detector"),
    (300, "bow crossbow fishing_rod"),
    (200, "wooden_sword wooden_spear wooden_pickaxe wooden_axe wooden_shovel wooden_hoe #wooden_doors #signs"),
    (150, "#wooden_slabs bamboo_mosaic_slab"),
    (100, "stick bowl #saplings #wool #wooden_buttons dead_bush short_dry_grass tall_dry_grass leaf_litter"),
    (67, "#wool_carpets"),
    (50, "bamboo scaffolding"),
    (0, "#non_flammable_wood"),
];

pub fn recipes() -> impl Iterator<Item = Recipe> {
    let recipe = |makes: &str, from| Recipe { method: Method::Smelting(from), makes: ItemStack::of(makes) };
    let listed = SMELTING.iter().map(move |(makes, from, _)| recipe(makes, ingredient(from)));
    let glaze = move |dye| recipe(&format!("{dye}_glazed_terracotta"), vec![format!("{dye}_terracotta")]);
    let melt = move |(nugget, material, gear): (&str, &str, &str)| {
        recipe(nugget, gear.split(' ').map(|piece| format!("{material}_{piece}")).collect())
    };
    listed.chain(DYES.split(' ').map(glaze)).chain(SCRAP.map(melt))
}

/// Returns the points for taking one of an item out of a furnace.
pub fn experience_for(item: &str) -> f64 {
    let is_least = item.ends_with("_glazed_terracotta") || SCRAP.iter().any(|(nugget, ..)| *nugget == item);
    let listed = SMELTING.iter().find(|(makes, ..)| *makes == item);
    listed.map_or(if is_least { LEAST_EXPERIENCE } else { 0.0 }, |(.., points)| *points)
}

/// Lists items and tags with the ticks that each burns for. A later one counts over an earlier one.
pub fn fuels() -> impl Iterator<Item = (&'static str, u32)> {
    FUELS.iter().flat_map(|&(ticks, names)| names.split(' ').map(move |name| (name, ticks)))
}
