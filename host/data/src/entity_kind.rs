//! What each type of entity is like. minecraft-data has sizes; health, hostility and flight are listed here.

use super::{
    EntityKind, Sound,
    generated::{
        entities::{HEIGHT, IS_LIVING, IS_PROJECTILE, NAMES, WIDTH},
        links,
    },
};

const KIND_COUNT: usize = NAMES.len();

impl EntityKind {
    /// The side of this type's square hit box, in blocks.
    #[inline]
    pub fn width(self) -> f64 {
        WIDTH[self.index()]
    }

    /// The height of this type's hit box, in blocks.
    #[inline]
    pub fn height(self) -> f64 {
        HEIGHT[self.index()]
    }

    /// Whether this type has health, as mobs, players, armour stands and mannequins do.
    #[inline]
    pub fn is_living(self) -> bool {
        IS_LIVING[self.index()]
    }

    /// Whether the Peaceful difficulty removes this type.
    #[inline]
    pub fn is_hostile(self) -> bool {
        IS_HOSTILE[self.index()]
    }

    /// Whether this type is shot or thrown.
    #[inline]
    pub fn is_projectile(self) -> bool {
        IS_PROJECTILE[self.index()]
    }

    /// Whether fire and lava do this type no harm.
    pub fn is_fire_immune(self) -> bool {
        matches!(
            self,
            Self::BLAZE
                | Self::ENDER_DRAGON
                | Self::GHAST
                | Self::MAGMA_CUBE
                | Self::SHULKER
                | Self::STRIDER
                | Self::VEX
                | Self::WARDEN
                | Self::WITHER
                | Self::WITHER_SKELETON
                | Self::ZOGLIN
                | Self::ZOMBIFIED_PIGLIN
        )
    }

    /// Whether this type is free of gravity by default.
    #[inline]
    pub fn flies(self) -> bool {
        FLIES[self.index()]
    }

    /// Whether this type can be a baby, as most animals, villagers and zombies can.
    pub fn has_young(self) -> bool {
        HAS_YOUNG[self.index()]
    }

    /// This type's maximum health, where 20 is ten hearts. Where that varies, it is the usual spawn's or the largest
    /// size's. What is not living has 1.
    pub fn base_health(self) -> f64 {
        match self {
            _ if !self.is_living() => 1.0,
            Self::CREAKING => 1.0,
            Self::COD | Self::PUFFERFISH | Self::RABBIT | Self::SALMON | Self::TROPICAL_FISH => 3.0,
            Self::CHICKEN | Self::SNOW_GOLEM => 4.0,
            Self::BAT | Self::PARROT | Self::TADPOLE => 6.0,
            Self::ENDERMITE | Self::SHEEP | Self::SILVERFISH | Self::WOLF => 8.0,
            Self::BEE
            | Self::CAT
            | Self::COW
            | Self::DOLPHIN
            | Self::FOX
            | Self::FROG
            | Self::GHAST
            | Self::GLOW_SQUID
            | Self::GOAT
            | Self::MOOSHROOM
            | Self::OCELOT
            | Self::PIG
            | Self::SQUID => 10.0,
            Self::ARMADILLO | Self::CAVE_SPIDER | Self::COPPER_GOLEM => 12.0,
            Self::AXOLOTL | Self::SNIFFER | Self::VEX => 14.0,
            Self::NAUTILUS | Self::SKELETON_HORSE | Self::ZOMBIE_NAUTILUS => 15.0,
            Self::BOGGED | Self::MAGMA_CUBE | Self::PARCHED | Self::PIGLIN | Self::SLIME | Self::SPIDER => 16.0,
            Self::DONKEY | Self::HORSE | Self::LLAMA | Self::MULE | Self::TRADER_LLAMA => 22.0,
            Self::EVOKER | Self::PILLAGER | Self::VINDICATOR => 24.0,
            Self::ZOMBIE_HORSE => 25.0,
            Self::WITCH => 26.0,
            Self::BREEZE | Self::GUARDIAN | Self::POLAR_BEAR | Self::SHULKER | Self::TURTLE => 30.0,
            Self::CAMEL | Self::CAMEL_HUSK | Self::ILLUSIONER => 32.0,
            Self::ENDERMAN | Self::HOGLIN | Self::ZOGLIN => 40.0,
            Self::PIGLIN_BRUTE => 50.0,
            Self::ELDER_GUARDIAN => 80.0,
            Self::GIANT | Self::IRON_GOLEM | Self::RAVAGER => 100.0,
            Self::ENDER_DRAGON => 200.0,
            Self::WITHER => 300.0,
            Self::WARDEN => 500.0,
            _ => 20.0,
        }
    }

    /// The sound that it makes now and then, if the game has one by its name.
    pub fn ambient_sound(self) -> Option<Sound> {
        Sound::from_id(links::AMBIENT_SOUND[self.index()].into())
    }

    /// The sound that it makes when it is hurt, if the game has one by its name.
    pub fn hurt_sound(self) -> Option<Sound> {
        Sound::from_id(links::HURT_SOUND[self.index()].into())
    }

    /// The sound that it makes as it dies, if the game has one by its name.
    pub fn death_sound(self) -> Option<Sound> {
        Sound::from_id(links::DEATH_SOUND[self.index()].into())
    }

    /// The sound that it makes as it shoots, if the game has one by its name.
    pub fn shoot_sound(self) -> Option<Sound> {
        Sound::from_id(links::SHOOT_SOUND[self.index()].into())
    }

    #[inline]
    fn index(self) -> usize {
        self.id().into()
    }
}

static IS_HOSTILE: [bool; KIND_COUNT] = set_of(&[
    EntityKind::BLAZE,
    EntityKind::BOGGED,
    EntityKind::BREEZE,
    EntityKind::CAVE_SPIDER,
    EntityKind::CREAKING,
    EntityKind::CREEPER,
    EntityKind::DROWNED,
    EntityKind::ELDER_GUARDIAN,
    EntityKind::ENDERMAN,
    EntityKind::ENDERMITE,
    EntityKind::EVOKER,
    EntityKind::GHAST,
    EntityKind::GIANT,
    EntityKind::GUARDIAN,
    EntityKind::HOGLIN,
    EntityKind::HUSK,
    EntityKind::ILLUSIONER,
    EntityKind::MAGMA_CUBE,
    EntityKind::PARCHED,
    EntityKind::PHANTOM,
    EntityKind::PIGLIN_BRUTE,
    EntityKind::PILLAGER,
    EntityKind::RAVAGER,
    EntityKind::SILVERFISH,
    EntityKind::SKELETON,
    EntityKind::SLIME,
    EntityKind::SPIDER,
    EntityKind::STRAY,
    EntityKind::VEX,
    EntityKind::VINDICATOR,
    EntityKind::WARDEN,
    EntityKind::WITCH,
    EntityKind::WITHER,
    EntityKind::WITHER_SKELETON,
    EntityKind::ZOGLIN,
    EntityKind::ZOMBIE,
    EntityKind::ZOMBIE_VILLAGER,
    EntityKind::ZOMBIFIED_PIGLIN,
]);

static HAS_YOUNG: [bool; KIND_COUNT] = set_of(&[
    EntityKind::ARMADILLO,
    EntityKind::AXOLOTL,
    EntityKind::BEE,
    EntityKind::CAMEL,
    EntityKind::CAMEL_HUSK,
    EntityKind::CAT,
    EntityKind::CHICKEN,
    EntityKind::COW,
    EntityKind::DOLPHIN,
    EntityKind::DONKEY,
    EntityKind::DROWNED,
    EntityKind::FOX,
    EntityKind::GLOW_SQUID,
    EntityKind::GOAT,
    EntityKind::HAPPY_GHAST,
    EntityKind::HOGLIN,
    EntityKind::HORSE,
    EntityKind::HUSK,
    EntityKind::LLAMA,
    EntityKind::MOOSHROOM,
    EntityKind::MULE,
    EntityKind::NAUTILUS,
    EntityKind::OCELOT,
    EntityKind::PANDA,
    EntityKind::PIG,
    EntityKind::POLAR_BEAR,
    EntityKind::RABBIT,
    EntityKind::SHEEP,
    EntityKind::SKELETON_HORSE,
    EntityKind::SNIFFER,
    EntityKind::SQUID,
    EntityKind::STRIDER,
    EntityKind::TRADER_LLAMA,
    EntityKind::TURTLE,
    EntityKind::VILLAGER,
    EntityKind::WOLF,
    EntityKind::ZOGLIN,
    EntityKind::ZOMBIE,
    EntityKind::ZOMBIE_HORSE,
    EntityKind::ZOMBIE_NAUTILUS,
    EntityKind::ZOMBIE_VILLAGER,
    EntityKind::ZOMBIFIED_PIGLIN,
]);

static FLIES: [bool; KIND_COUNT] = set_of(&[
    // Mobs.
    EntityKind::ALLAY,
    EntityKind::BAT,
    EntityKind::BEE,
    EntityKind::BLAZE,
    EntityKind::ENDER_DRAGON,
    EntityKind::GHAST,
    EntityKind::HAPPY_GHAST,
    EntityKind::PARROT,
    EntityKind::PHANTOM,
    EntityKind::VEX,
    EntityKind::WITHER,
    // Projectiles that go straight.
    EntityKind::BREEZE_WIND_CHARGE,
    EntityKind::DRAGON_FIREBALL,
    EntityKind::EYE_OF_ENDER,
    EntityKind::FIREBALL,
    EntityKind::FIREWORK_ROCKET,
    EntityKind::SHULKER_BULLET,
    EntityKind::SMALL_FIREBALL,
    EntityKind::WIND_CHARGE,
    EntityKind::WITHER_SKULL,
    // Things that stay where they are put.
    EntityKind::AREA_EFFECT_CLOUD,
    EntityKind::BLOCK_DISPLAY,
    EntityKind::END_CRYSTAL,
    EntityKind::EVOKER_FANGS,
    EntityKind::GLOW_ITEM_FRAME,
    EntityKind::INTERACTION,
    EntityKind::ITEM_DISPLAY,
    EntityKind::ITEM_FRAME,
    EntityKind::LEASH_KNOT,
    EntityKind::LIGHTNING_BOLT,
    EntityKind::MARKER,
    EntityKind::OMINOUS_ITEM_SPAWNER,
    EntityKind::PAINTING,
    EntityKind::TEXT_DISPLAY,
]);

const fn set_of(mut kinds: &[EntityKind]) -> [bool; KIND_COUNT] {
    let mut set = [false; KIND_COUNT];
    while let [kind, rest @ ..] = kinds {
        set[kind.id() as usize] = true;
        kinds = rest;
    }
    set
}
