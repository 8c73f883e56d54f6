//! What each type of entity is like. minecraft-data has sizes; health, hostility and flight are listed here.

use super::{
    EntityKind,
    generated::entities::{HEIGHT, IS_LIVING, IS_PROJECTILE, NAMES, WIDTH},
    names::id_of,
};

const KIND_COUNT: usize = NAMES.len();

impl EntityKind {
    #[inline]
    pub fn width(self) -> f64 {
        WIDTH[self.index()]
    }

    #[inline]
    pub fn height(self) -> f64 {
        HEIGHT[self.index()]
    }

    /// Whether it has health: mobs, players, armour stands and mannequins.
    #[inline]
    pub fn is_living(self) -> bool {
        IS_LIVING[self.index()]
    }

    /// Whether the Peaceful difficulty removes it.
    #[inline]
    pub fn is_hostile(self) -> bool {
        IS_HOSTILE[self.index()]
    }

    #[inline]
    pub fn is_projectile(self) -> bool {
        IS_PROJECTILE[self.index()]
    }

    /// Whether it is free of gravity by default.
    #[inline]
    pub fn flies(self) -> bool {
        FLIES[self.index()]
    }

    /// Maximum health in Minecraft, where 20 is ten hearts. Where that varies, the usual spawn's or the largest size's.
    /// 1 for what is not living.
    pub fn base_health(self) -> f64 {
        match self.name() {
            _ if !self.is_living() => 1.0,
            "creaking" => 1.0,
            "cod" | "pufferfish" | "rabbit" | "salmon" | "tropical_fish" => 3.0,
            "chicken" | "snow_golem" => 4.0,
            "bat" | "parrot" | "tadpole" => 6.0,
            "endermite" | "sheep" | "silverfish" | "wolf" => 8.0,
            "bee" | "cat" | "cow" | "dolphin" | "fox" | "frog" | "ghast" | "glow_squid" | "goat" | "mooshroom"
            | "ocelot" | "pig" | "squid" => 10.0,
            "armadillo" | "cave_spider" | "copper_golem" => 12.0,
            "axolotl" | "sniffer" | "vex" => 14.0,
            "nautilus" | "skeleton_horse" | "zombie_nautilus" => 15.0,
            "bogged" | "magma_cube" | "parched" | "piglin" | "slime" | "spider" => 16.0,
            "donkey" | "horse" | "llama" | "mule" | "trader_llama" => 22.0,
            "evoker" | "pillager" | "vindicator" => 24.0,
            "zombie_horse" => 25.0,
            "witch" => 26.0,
            "breeze" | "guardian" | "polar_bear" | "shulker" | "turtle" => 30.0,
            "camel" | "camel_husk" | "illusioner" => 32.0,
            "enderman" | "hoglin" | "zoglin" => 40.0,
            "piglin_brute" => 50.0,
            "elder_guardian" => 80.0,
            "giant" | "iron_golem" | "ravager" => 100.0,
            "ender_dragon" => 200.0,
            "wither" => 300.0,
            "warden" => 500.0,
            _ => 20.0,
        }
    }

    #[inline]
    fn index(self) -> usize {
        self.id().into()
    }
}

#[rustfmt::skip]
static IS_HOSTILE: [bool; KIND_COUNT] = set_of(&[
    "blaze", "bogged", "breeze", "cave_spider", "creaking", "creeper", "drowned", "elder_guardian", "enderman",
    "endermite", "evoker", "ghast", "giant", "guardian", "hoglin", "husk", "illusioner", "magma_cube", "parched",
    "phantom", "piglin_brute", "pillager", "ravager", "silverfish", "skeleton", "slime", "spider", "stray", "vex",
    "vindicator", "warden", "witch", "wither", "wither_skeleton", "zoglin", "zombie", "zombie_villager",
    "zombified_piglin",
]);

#[rustfmt::skip]
static FLIES: [bool; KIND_COUNT] = set_of(&[
    // Mobs.
    "allay", "bat", "bee", "blaze", "ender_dragon", "ghast", "happy_ghast", "parrot", "phantom", "vex", "wither",
    // Projectiles that go straight.
    "breeze_wind_charge", "dragon_fireball", "eye_of_ender", "fireball", "firework_rocket", "shulker_bullet",
    "small_fireball", "wind_charge", "wither_skull",
    // Things that stay where they are put.
    "area_effect_cloud", "block_display", "end_crystal", "evoker_fangs", "glow_item_frame", "interaction",
    "item_display", "item_frame", "leash_knot", "lightning_bolt", "marker", "ominous_item_spawner", "painting",
    "text_display",
]);

const fn set_of(mut names: &[&str]) -> [bool; KIND_COUNT] {
    let mut set = [false; KIND_COUNT];
    while let [name, rest @ ..] = names {
        set[id_of(&NAMES, name) as usize] = true;
        names = rest;
    }
    set
}
