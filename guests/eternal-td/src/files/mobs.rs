//! The values that `entityType=` accepts.

use mortar_config::plain_name;

/// Every entity of Minecraft 1.21.11 that has health, apart from players.
#[rustfmt::skip]
pub const MOBS: [&str; 91] = [
    "allay", "armadillo", "armor_stand", "axolotl", "bat", "bee", "blaze", "bogged", "breeze", "camel", "camel_husk",
    "cat", "cave_spider", "chicken", "cod", "copper_golem", "cow", "creaking", "creeper", "dolphin", "donkey",
    "drowned", "elder_guardian", "ender_dragon", "enderman", "endermite", "evoker", "fox", "frog", "ghast", "giant",
    "glow_squid", "goat", "guardian", "happy_ghast", "hoglin", "horse", "husk", "illusioner", "iron_golem", "llama",
    "magma_cube", "mannequin", "mooshroom", "mule", "nautilus", "ocelot", "panda", "parched", "parrot", "phantom",
    "pig", "piglin", "piglin_brute", "pillager", "polar_bear", "pufferfish", "rabbit", "ravager", "salmon", "sheep",
    "shulker", "silverfish", "skeleton", "skeleton_horse", "slime", "sniffer", "snow_golem", "spider", "squid",
    "stray", "strider", "tadpole", "trader_llama", "tropical_fish", "turtle", "vex", "villager", "vindicator",
    "wandering_trader", "warden", "witch", "wither", "wither_skeleton", "wolf", "zoglin", "zombie", "zombie_horse",
    "zombie_nautilus", "zombie_villager", "zombified_piglin",
];

/// The mob that `typed` names, as `minecraft:zombie`. Names that older Bukkit versions used still work.
pub fn resolve(typed: &str) -> Option<String> {
    let name = plain_name(typed).replace([' ', '-'], "_");
    let name = match name.as_str() {
        "mushroom_cow" => "mooshroom",
        "snowman" => "snow_golem",
        "pig_zombie" => "zombified_piglin",
        current => current,
    };
    MOBS.contains(&name).then(|| format!("minecraft:{name}"))
}
