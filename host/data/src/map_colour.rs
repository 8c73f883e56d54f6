//! The colour of each block from above, chosen by the words in its name.

use std::sync::LazyLock;

use super::generated::blocks::NAMES;

const STONE_GREY: u32 = 0x7d7d7d;

static COLOUR_OF_BLOCK: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let channels = |[_, red, green, blue]: [u8; 4]| [red, green, blue];
    NAMES.iter().map(|name| channels(colour_by_name(name).unwrap_or(STONE_GREY).to_be_bytes())).collect()
});

pub(super) fn of_block(block: usize) -> [u8; 3] {
    COLOUR_OF_BLOCK[block]
}

fn colour_by_name(name: &str) -> Option<u32> {
    let first_match = |rules: &[Rule]| {
        rules.iter().find(|(_, phrases)| phrases.iter().any(|phrase| has_phrase(name, phrase))).map(|rule| rule.0)
    };
    first_match(OVERRIDES)
        .or_else(|| first_match(DYES).map(|dye| if name.ends_with("_terracotta") { fired(dye) } else { dye }))
        .or_else(|| first_match(MATERIALS))
}

/// Whole words only, so that `red` is not found in `redstone` or `powered`.
fn has_phrase(name: &str, phrase: &str) -> bool {
    let is_boundary = |neighbour: Option<&u8>| matches!(neighbour, None | Some(b'_'));
    let bytes = name.as_bytes();
    (bytes.windows(phrase.len()).enumerate()).any(|(start, window)| {
        is_boundary(bytes.get(start.wrapping_sub(1)))
            && window == phrase.as_bytes()
            && is_boundary(bytes.get(start + phrase.len()))
    })
}

/// Halfway between a dye and plain terracotta.
fn fired(dye: u32) -> u32 {
    let half = |colour: u32| colour >> 1 & 0x7f7f7f;
    half(dye) + half(TERRACOTTA)
}

/// A colour and the phrases that have it. The first rule that matches wins.
type Rule = (u32, &'static [&'static str]);

const TERRACOTTA: u32 = 0x985e43;

/// Names that also hold the name of a dye or of another material.
#[rustfmt::skip]
const OVERRIDES: &[Rule] = &[
    (0xbe6621, &["red_sand", "red_sandstone"]),
    (0x450709, &["red_nether_brick", "red_nether_bricks"]),
    (0x74a8fd, &["blue_ice"]),
    (0xe5adc2, &["cherry_leaves", "cherry_sapling"]),
    (0x747a6c, &["pale_oak_leaves", "pale_moss", "pale_hanging_moss", "eyeblossom"]),
    (0x3b5e3b, &["spruce_leaves"]),
    (0x5f8040, &["birch_leaves"]),
    (0x3a7a24, &["leaves", "sapling", "propagule", "azalea_bush", "lily_pad"]),
    (0x7cb342, &["grass_block"]),
    (0x857f78, &["dead_tube", "dead_brain", "dead_bubble", "dead_fire", "dead_horn"]),
    (0x7c4a35, &["flower_pot", "decorated_pot"]),
];

#[rustfmt::skip]
const DYES: &[Rule] = &[
    (0x3ab3da, &["light_blue"]), (0x9d9d97, &["light_gray"]), (0xf0f0f0, &["white"]), (0xf9801d, &["orange"]),
    (0xc74ebd, &["magenta"]), (0xfed83d, &["yellow"]), (0x80c71f, &["lime"]), (0xf38baa, &["pink"]),
    (0x474f52, &["gray"]), (0x169c9c, &["cyan"]), (0x8932b8, &["purple"]), (0x3c44aa, &["blue"]),
    (0x835432, &["brown"]), (0x5e7c16, &["green"]), (0xb02e26, &["red"]), (0x1d1d21, &["black"]),
];

#[rustfmt::skip]
const MATERIALS: &[Rule] = &[
    (0x000000, &["air", "structure_void"]),
    (0x3f76e4, &["water", "bubble_column", "seagrass", "kelp", "frogspawn", "tube_coral"]),
    (0xcf5b9f, &["brain_coral", "bubble_coral", "spore_blossom", "peony", "lilac", "allium", "cactus_flower"]),
    (0xc0282d, &["fire_coral", "poppy", "rose_bush", "tnt", "redstone_block", "redstone_wire", "redstone_torch",
        "redstone_wall_torch", "barrier", "nether_wart"]),
    (0xe8601c, &["lava", "fire", "magma", "campfire"]),
    (0x43301a, &["dark_oak"]),
    (0xe4d9d7, &["pale_oak"]),
    (0x725430, &["spruce"]),
    (0xc5b57c, &["birch"]),
    (0xa07350, &["jungle"]),
    (0xa85a32, &["acacia"]),
    (0xe2b2ac, &["cherry"]),
    (0x763631, &["mangrove"]),
    (0xc1ad50, &["bamboo", "scaffolding", "hay"]),
    (0x7e3a56, &["crimson", "weeping_vines"]),
    (0x2b7a72, &["warped", "twisting_vines", "nether_sprouts"]),
    (0x52a385, &["oxidized"]),
    (0x6c996e, &["weathered"]),
    (0xa17e68, &["exposed"]),
    (0x505053, &["deepslate", "basalt", "bedrock"]),
    (0x723232, &["netherrack", "nether_gold_ore", "nether_quartz_ore"]),
    (0x88847e, &["ore", "gravel", "andesite"]),
    (0xc06c50, &["copper", "lightning_rod"]),
    (0xa2834f, &["oak", "chest", "barrel", "bookshelf", "crafting_table", "cartography_table", "fletching_table",
        "smithing_table", "loom", "lectern", "composter", "jukebox", "note_block", "ladder", "beehive", "bee_nest",
        "daylight_detector", "piston"]),
    (0xf5fafa, &["snow", "cobweb", "cake", "lily_of_the_valley", "oxeye_daisy", "azure_bluet", "end_rod", "target"]),
    (0x91b7fd, &["ice", "cornflower"]),
    (0xc4dde3, &["glass", "sea_lantern", "beacon", "conduit"]),
    (0x513e32, &["soul_sand", "soul_soil", "ancient_debris", "creaking_heart"]),
    (0xdbcfa3, &["sand", "sandstone", "end_stone", "bone", "turtle_egg", "mushroom_stem", "candle", "dry_grass"]),
    (0x947a4a, &["dirt_path", "dead_bush", "leaf_litter", "packed_mud", "mud_brick", "mud_bricks", "cocoa"]),
    (0x866043, &["dirt", "farmland", "podzol", "roots", "dripstone"]),
    (0x3c393d, &["mud", "netherite", "anvil", "cauldron", "hopper", "spawner", "vault", "heavy_core", "dried_ghast"]),
    (0x6f6265, &["mycelium"]),
    (0xa0a6b3, &["clay"]),
    (TERRACOTTA, &["terracotta", "granite", "sniffer_egg"]),
    (0x2c161a, &["nether_brick", "nether_bricks"]),
    (0x2a242a, &["blackstone", "coal", "wither"]),
    (0x150f24, &["obsidian", "respawn_anchor", "dragon", "end_portal", "end_gateway", "enchanting_table"]),
    (0x0d2a32, &["sculk"]),
    (0x63a598, &["prismarine"]),
    (0xa97da9, &["purpur", "chorus", "shulker", "structure_block", "jigsaw"]),
    (0x8662bf, &["amethyst", "nether_portal"]),
    (0xebe5de, &["quartz", "calcite", "diorite", "skeleton", "froglight"]),
    (0xf6d03d, &["gold", "light_weighted", "bell", "sponge", "dandelion", "sunflower", "wildflowers", "horn_coral"]),
    (0xd8d8d8, &["iron", "heavy_weighted"]),
    (0x62ede4, &["diamond"]),
    (0x2acb57, &["emerald"]),
    (0x1f438c, &["lapis"]),
    (0xf0c268, &["glowstone", "shroomlight", "torch", "lantern", "lamp", "light"]),
    (0x6fa032, &["melon", "slime", "cactus", "sugar_cane", "pumpkin_stem", "sea_pickle", "creeper", "zombie"]),
    (0xd9821e, &["pumpkin", "honey", "honeycomb", "resin", "torchflower", "command_block"]),
    (0xb5a642, &["wheat"]),
    (0x5a8a32, &["grass", "fern", "bush", "vine", "vines", "moss", "azalea", "dripleaf", "lichen", "carrots",
        "potatoes", "beetroots", "pitcher"]),
    (0x6e7a5e, &["mossy"]),
    (0x6c6d66, &["tuff"]),
    (STONE_GREY, &["stone", "cobblestone"]),
    (0x966153, &["brick", "bricks"]),
];
