//! Which kinds of mob have each of the game's tempers and ways of moving.

use mortar_data::{EntityKind, EntityTag};

/// Whether a kind goes for players. A shulker does, although Peaceful leaves it.
pub(super) fn is_monster(kind: EntityKind) -> bool {
    kind.is_hostile() || kind == EntityKind::SHULKER
}

/// Whether a kind keeps the peace until it is hurt.
pub(super) fn is_neutral(kind: EntityKind) -> bool {
    calls_its_kin(kind)
        || matches!(
            kind,
            EntityKind::DOLPHIN
                | EntityKind::ENDERMAN
                | EntityKind::IRON_GOLEM
                | EntityKind::LLAMA
                | EntityKind::PANDA
                | EntityKind::POLAR_BEAR
                | EntityKind::TRADER_LLAMA
        )
}

/// Whether the others of a kind turn on whoever hurts one of them.
pub(super) fn calls_its_kin(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::BEE | EntityKind::PIGLIN | EntityKind::WOLF | EntityKind::ZOMBIFIED_PIGLIN)
}

/// Whether a kind runs when it is hurt.
pub(super) fn panics(kind: EntityKind) -> bool {
    roams(kind) && !is_monster(kind) && !is_neutral(kind) && kind != EntityKind::SNOW_GOLEM
}

/// Whether a kind goes anywhere without a target.
pub(super) fn roams(kind: EntityKind) -> bool {
    !matches!(kind, EntityKind::ARMOR_STAND | EntityKind::GIANT | EntityKind::MANNEQUIN | EntityKind::SHULKER)
}

/// Whether a kind is one of the zombies that hunt villagers.
pub(super) fn is_zombie(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::DROWNED | EntityKind::HUSK | EntityKind::ZOMBIE | EntityKind::ZOMBIE_VILLAGER)
}

pub(super) fn is_villager(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::VILLAGER | EntityKind::WANDERING_TRADER)
}

pub(super) fn scares_villagers(kind: EntityKind) -> bool {
    is_zombie(kind)
        || kind.has_tag(EntityTag::ILLAGER)
        || matches!(kind, EntityKind::RAVAGER | EntityKind::VEX | EntityKind::ZOGLIN)
}

pub(super) fn is_golem(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::IRON_GOLEM | EntityKind::SNOW_GOLEM)
}

pub(super) fn is_spider(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::CAVE_SPIDER | EntityKind::SPIDER)
}

pub(super) fn leaps(kind: EntityKind) -> bool {
    is_spider(kind) || kind == EntityKind::WOLF
}

/// Whether a kind moves freely under water.
pub(super) fn swims(kind: EntityKind) -> bool {
    kind.has_tag(EntityTag::AQUATIC) || kind == EntityKind::DROWNED
}

/// Whether a kind goes nowhere by choice when it is out of the water.
pub(super) fn needs_water(kind: EntityKind) -> bool {
    kind.has_tag(EntityTag::AQUATIC) && !matches!(kind, EntityKind::AXOLOTL | EntityKind::TURTLE)
}

/// Whether a kind walks on the bottom rather than floating. Such kinds need no air.
pub(super) fn sinks(kind: EntityKind) -> bool {
    kind.has_tag(EntityTag::CAN_BREATHE_UNDER_WATER) && kind != EntityKind::FROG
}
