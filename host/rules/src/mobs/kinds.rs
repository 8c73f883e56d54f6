//! What each kind of mob is like in the game, on Normal.

use mortar_data::{EntityKind, Item, ItemStack};
use mortar_world::{Behaviour, Habits};

use super::natures;

pub(super) const LARGEST_SLIME: f32 = 4.0;

pub(super) enum Attack {
    Blows,
    Shots(Shot),
    Blast,
    /// A beam that hurts once it has been on its target for this many ticks.
    Beam(u64),
    Fangs,
    /// Blows, and a sonic boom at a target that is out of reach.
    Boom,
}

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub kind: EntityKind,
    pub blocks_per_tick: f64,
    pub gravity: f64,
    pub range: f64,
    pub period_ticks: u64,
    /// How many are shot in quick succession, before each pause.
    pub burst: u64,
}

/// The speed, damage and range that a kind of mob has in the game.
pub fn usual_behaviour(kind: EntityKind) -> Behaviour {
    let (speed, damage, range) = match kind {
        EntityKind::ZOMBIE | EntityKind::HUSK | EntityKind::DROWNED | EntityKind::ZOMBIE_VILLAGER => (0.23, 3.0, 35.0),
        EntityKind::ZOMBIFIED_PIGLIN => (0.23, 5.0, 35.0),
        EntityKind::SKELETON | EntityKind::STRAY | EntityKind::BOGGED | EntityKind::PARCHED => (0.25, 4.0, 16.0),
        EntityKind::WITHER_SKELETON => (0.3, 8.0, 16.0),
        EntityKind::SPIDER | EntityKind::CAVE_SPIDER | EntityKind::ENDERMITE => (0.3, 2.0, 16.0),
        EntityKind::SILVERFISH => (0.25, 1.0, 16.0),
        EntityKind::SLIME | EntityKind::WOLF => (0.3, 4.0, 16.0),
        EntityKind::MAGMA_CUBE
        | EntityKind::HOGLIN
        | EntityKind::ZOGLIN
        | EntityKind::POLAR_BEAR
        | EntityKind::WITCH => (0.3, 6.0, 16.0),
        EntityKind::ENDERMAN => (0.3, 7.0, 64.0),
        EntityKind::BLAZE => (0.23, 5.0, 48.0),
        EntityKind::GHAST => (0.23, 6.0, 64.0),
        EntityKind::PHANTOM => (0.35, 2.0, 64.0),
        EntityKind::VEX => (0.35, 9.0, 16.0),
        EntityKind::VINDICATOR | EntityKind::PIGLIN_BRUTE => (0.35, 13.0, 12.0),
        EntityKind::PILLAGER | EntityKind::ILLUSIONER | EntityKind::PIGLIN => (0.35, 4.0, 32.0),
        EntityKind::EVOKER => (0.3, 6.0, 12.0),
        EntityKind::RAVAGER => (0.3, 12.0, 32.0),
        EntityKind::GUARDIAN => (0.3, 6.0, 16.0),
        EntityKind::ELDER_GUARDIAN => (0.3, 8.0, 16.0),
        EntityKind::BREEZE | EntityKind::LLAMA | EntityKind::TRADER_LLAMA => (0.25, 1.0, 16.0),
        EntityKind::SNOW_GOLEM => (0.2, 0.0, 16.0),
        EntityKind::IRON_GOLEM => (0.25, 15.0, 16.0),
        EntityKind::WARDEN => (0.3, 30.0, 24.0),
        EntityKind::WITHER | EntityKind::ENDER_DRAGON => (0.35, 8.0, 40.0),
        EntityKind::SHULKER => (0.0, 4.0, 16.0),
        _ => (0.25, 2.0, 16.0),
    };
    let mut habits = Habits::MOVES | Habits::ATTACKS | Habits::MULTIPLIES;
    habits.set(Habits::HUNTS, natures::is_monster(kind));
    Behaviour { habits, speed, damage, range }
}

/// How a kind of mob attacks. An archer who holds another weapon uses that.
pub(super) fn attack_of(kind: EntityKind, held: Option<Item>) -> Attack {
    let shots = |kind, blocks_per_tick, gravity, range, period_ticks| {
        Attack::Shots(Shot {
            kind,
            blocks_per_tick,
            gravity,
            range,
            period_ticks,
            burst: if kind == EntityKind::SMALL_FIREBALL { 3 } else { 1 },
        })
    };
    let holds_bow = held.map(|item| matches!(item, Item::BOW | Item::CROSSBOW));
    match kind {
        EntityKind::CREEPER => Attack::Blast,
        EntityKind::GUARDIAN => Attack::Beam(80),
        EntityKind::ELDER_GUARDIAN => Attack::Beam(60),
        EntityKind::EVOKER => Attack::Fangs,
        EntityKind::WARDEN => Attack::Boom,
        EntityKind::SKELETON
        | EntityKind::STRAY
        | EntityKind::BOGGED
        | EntityKind::PARCHED
        | EntityKind::PILLAGER
        | EntityKind::ILLUSIONER
            if holds_bow != Some(false) =>
        {
            shots(EntityKind::ARROW, 1.6, 0.05, 15.0, 40)
        }
        EntityKind::WITHER_SKELETON | EntityKind::PIGLIN if holds_bow == Some(true) => {
            shots(EntityKind::ARROW, 1.6, 0.05, 15.0, 40)
        }
        EntityKind::BLAZE => shots(EntityKind::SMALL_FIREBALL, 1.0, 0.0, 16.0, 160),
        EntityKind::GHAST => shots(EntityKind::FIREBALL, 1.0, 0.0, 32.0, 60),
        EntityKind::WITHER => shots(EntityKind::WITHER_SKULL, 1.0, 0.0, 20.0, 40),
        EntityKind::BREEZE => shots(EntityKind::BREEZE_WIND_CHARGE, 0.7, 0.0, 16.0, 40),
        EntityKind::SHULKER => shots(EntityKind::SHULKER_BULLET, 0.5, 0.0, 16.0, 60),
        EntityKind::WITCH => shots(EntityKind::SPLASH_POTION, 0.75, 0.05, 10.0, 60),
        EntityKind::LLAMA | EntityKind::TRADER_LLAMA => shots(EntityKind::LLAMA_SPIT, 1.5, 0.06, 10.0, 40),
        EntityKind::SNOW_GOLEM => shots(EntityKind::SNOWBALL, 1.6, 0.03, 10.0, 20),
        _ => Attack::Blows,
    }
}

pub(super) fn usual_weapon(kind: EntityKind) -> Option<ItemStack> {
    let weapon = match kind {
        EntityKind::SKELETON
        | EntityKind::STRAY
        | EntityKind::BOGGED
        | EntityKind::PARCHED
        | EntityKind::ILLUSIONER => Item::BOW,
        EntityKind::PILLAGER => Item::CROSSBOW,
        EntityKind::WITHER_SKELETON => Item::STONE_SWORD,
        EntityKind::VINDICATOR => Item::IRON_AXE,
        EntityKind::VEX => Item::IRON_SWORD,
        _ => return None,
    };
    Some(ItemStack::new(weapon, 1))
}

pub(super) fn splits(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::SLIME | EntityKind::MAGMA_CUBE)
}

/// The kind that a mob turns into under water.
pub(super) fn drowns_into(kind: EntityKind) -> Option<EntityKind> {
    match kind {
        EntityKind::ZOMBIE => Some(EntityKind::DROWNED),
        EntityKind::HUSK => Some(EntityKind::ZOMBIE),
        _ => None,
    }
}
