//! The blocks that the land is made of.

/// A place in the palette.
pub type Block = u16;

/// Numbers the blocks in order, so that a constant and its name cannot drift apart.
macro_rules! palette {
    ($($constant:ident $name:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($constant),* }
        $(pub const $constant: Block = Place::$constant as Block;)*
        const NAMES: &[&str] = &[$($name),*];
    };
}

palette! {
    AIR "air",
    WATER "water",
    LAVA "lava",
    ICE "ice",
    BEDROCK "bedrock",
    STONE "stone",
    DEEPSLATE "deepslate[axis=y]",
    GRANITE "granite",
    DIORITE "diorite",
    ANDESITE "andesite",
    TUFF "tuff",
    MOSSY_COBBLESTONE "mossy_cobblestone",
    DIRT "dirt",
    GRASS_BLOCK "grass_block[snowy=false]",
    SNOWY_GRASS_BLOCK "grass_block[snowy=true]",
    PODZOL "podzol[snowy=false]",
    SAND "sand",
    SANDSTONE "sandstone",
    GRAVEL "gravel",
    CLAY "clay",
    SNOW_BLOCK "snow_block",
    SNOW "snow[layers=1]",
    COAL_ORE "coal_ore",
    DEEPSLATE_COAL_ORE "deepslate_coal_ore",
    IRON_ORE "iron_ore",
    DEEPSLATE_IRON_ORE "deepslate_iron_ore",
    COPPER_ORE "copper_ore",
    DEEPSLATE_COPPER_ORE "deepslate_copper_ore",
    GOLD_ORE "gold_ore",
    DEEPSLATE_GOLD_ORE "deepslate_gold_ore",
    REDSTONE_ORE "redstone_ore",
    DEEPSLATE_REDSTONE_ORE "deepslate_redstone_ore",
    LAPIS_ORE "lapis_ore",
    DEEPSLATE_LAPIS_ORE "deepslate_lapis_ore",
    DIAMOND_ORE "diamond_ore",
    DEEPSLATE_DIAMOND_ORE "deepslate_diamond_ore",
    EMERALD_ORE "emerald_ore",
    OAK_LOG "oak_log[axis=y]",
    OAK_LOG_X "oak_log[axis=x]",
    OAK_LOG_Z "oak_log[axis=z]",
    BIRCH_LOG "birch_log[axis=y]",
    SPRUCE_LOG "spruce_log[axis=y]",
    SHORT_GRASS "short_grass",
    TALL_GRASS "tall_grass[half=lower]",
    TALL_GRASS_TOP "tall_grass[half=upper]",
    FERN "fern",
    DANDELION "dandelion",
    POPPY "poppy",
    CORNFLOWER "cornflower",
    OXEYE_DAISY "oxeye_daisy",
    AZURE_BLUET "azure_bluet",
    ALLIUM "allium",
    LILY_OF_THE_VALLEY "lily_of_the_valley",
    DEAD_BUSH "dead_bush",
    CACTUS "cactus",
    SUGAR_CANE "sugar_cane",
    PUMPKIN "pumpkin",
    SEAGRASS "seagrass",
}

/// The most steps from a leaf to a log. Leaves decay at 7.
pub const FURTHEST_LEAF: u16 = 5;

/// The leaves that touch a log. Each is followed in the palette by those that are further away.
pub const OAK_LEAVES: Block = NAMES.len() as Block;
pub const BIRCH_LEAVES: Block = OAK_LEAVES + FURTHEST_LEAF;
pub const SPRUCE_LEAVES: Block = BIRCH_LEAVES + FURTHEST_LEAF;

/// Lists every block's name, by its place.
pub fn names() -> Vec<String> {
    let leaves = ["oak", "birch", "spruce"].into_iter().flat_map(|wood| {
        (1..=FURTHEST_LEAF).map(move |distance| format!("{wood}_leaves[distance={distance},persistent=false]"))
    });
    NAMES.iter().map(|&name| name.to_owned()).chain(leaves).collect()
}
