//! What Minecraft gives each kind of mob, and the host does not: size, weapon, loot and experience.

use mortar_sdk::ItemStack;
use mortar_sdk::random::Dice;

use super::loot::happens;

pub const REFUSED_KINDS: [&str; 2] = ["ender_dragon", "wither"];
const LARGEST_SLIME: f64 = 4.0;

/// How one mob differs from the others of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub scale: f64,
    pub is_baby: bool,
    pub speed_factor: f64,
    pub helmet: Option<&'static str>,
}

impl Build {
    pub fn usual(kind: &str) -> Self {
        Self {
            scale: if is_slime(kind) { LARGEST_SLIME } else { 1.0 },
            is_baby: false,
            speed_factor: 1.0,
            helmet: None,
        }
    }

    /// Picks what `randomizeData` varies: a slime's size, a baby zombie, a helmet.
    pub fn random(kind: &str, dice: &mut Dice) -> Self {
        let mut build = Self::usual(kind);
        if is_slime(kind) {
            build.scale = f64::from(1 << dice.index(3));
        }
        if is_zombie(kind) && happens(5.0, dice) {
            (build.is_baby, build.speed_factor) = (true, 1.5);
        }
        if (is_zombie(kind) || is_archer(kind)) && happens(15.0, dice) {
            let helmets = ["leather_helmet", "golden_helmet", "chainmail_helmet", "iron_helmet"];
            build.helmet = Some(helmets[dice.index(helmets.len())]);
        }
        build
    }
}

pub fn is_slime(kind: &str) -> bool {
    matches!(kind, "slime" | "magma_cube")
}

/// Says whether offspring of this kind is its parent, changed: a husk drowns into a zombie, and a zombie into a
/// drowned.
pub fn comes_of_drowning(kind: &str) -> bool {
    matches!(kind, "minecraft:zombie" | "minecraft:drowned")
}

pub fn weapon(kind: &str) -> Option<&'static str> {
    match kind {
        _ if is_archer(kind) || kind == "illusioner" => Some("bow"),
        "pillager" => Some("crossbow"),
        "vindicator" => Some("iron_axe"),
        "wither_skeleton" => Some("stone_sword"),
        "piglin_brute" => Some("golden_axe"),
        "piglin" | "zombified_piglin" => Some("golden_sword"),
        _ => None,
    }
}

/// A kind's common drops. Rare ones, and those of kinds not listed, are left out.
pub fn vanilla_loot(kind: &str, dice: &mut Dice) -> Vec<ItemStack> {
    let rows: &[(&str, u8, u8)] = match kind {
        _ if is_zombie(kind) => &[("rotten_flesh", 0, 2)],
        _ if is_archer(kind) => &[("bone", 0, 2), ("arrow", 0, 2)],
        "blaze" => &[("blaze_rod", 0, 1)],
        "breeze" => &[("breeze_rod", 1, 2)],
        "chicken" => &[("feather", 0, 2), ("chicken", 1, 1)],
        "cow" | "mooshroom" => &[("leather", 0, 2), ("beef", 1, 3)],
        "creeper" => &[("gunpowder", 0, 2)],
        "enderman" => &[("ender_pearl", 0, 1)],
        "evoker" => &[("totem_of_undying", 1, 1), ("emerald", 0, 1)],
        "ghast" => &[("ghast_tear", 0, 1), ("gunpowder", 0, 2)],
        "guardian" | "elder_guardian" => &[("prismarine_shard", 0, 2)],
        "hoglin" => &[("porkchop", 2, 4), ("leather", 0, 1)],
        "iron_golem" => &[("iron_ingot", 3, 5), ("poppy", 0, 2)],
        "magma_cube" => &[("magma_cream", 0, 1)],
        "phantom" => &[("phantom_membrane", 0, 1)],
        "pig" => &[("porkchop", 1, 3)],
        "rabbit" => &[("rabbit_hide", 0, 1), ("rabbit", 1, 1)],
        "ravager" => &[("saddle", 1, 1)],
        "sheep" => &[("white_wool", 1, 1), ("mutton", 1, 2)],
        "shulker" => &[("shulker_shell", 0, 1)],
        "slime" => &[("slime_ball", 0, 2)],
        "spider" | "cave_spider" => &[("string", 0, 2), ("spider_eye", 0, 1)],
        "vindicator" => &[("emerald", 0, 1)],
        "warden" => &[("sculk_catalyst", 1, 1)],
        "witch" => &[("redstone", 4, 8), ("glass_bottle", 0, 2)],
        "wither_skeleton" => &[("coal", 0, 1), ("bone", 0, 2)],
        "zoglin" => &[("rotten_flesh", 1, 3)],
        _ => &[],
    };
    let stacks = rows.iter().map(|&(item, least, most)| ItemStack {
        count: dice.whole(least.into(), most.into()) as u8,
        ..ItemStack::of(item)
    });
    stacks.filter(|stack| stack.count > 0).collect()
}

pub fn experience(kind: &str, is_hostile: bool) -> u32 {
    match kind {
        "piglin_brute" | "ravager" => 20,
        "blaze" | "breeze" | "elder_guardian" | "evoker" | "guardian" => 10,
        "magma_cube" | "slime" => 4,
        "endermite" | "vex" => 3,
        "bat" | "iron_golem" | "snow_golem" | "villager" => 0,
        _ if is_hostile => 5,
        _ => 2,
    }
}

fn is_zombie(kind: &str) -> bool {
    matches!(kind, "zombie" | "husk" | "drowned" | "zombie_villager" | "zombified_piglin")
}

fn is_archer(kind: &str) -> bool {
    matches!(kind, "skeleton" | "stray" | "bogged" | "parched")
}
