//! What each kind of mob is like in the game, on Normal.

use mortar_data::{EntityKind, Item, ItemStack};
use mortar_world::{Behaviour, Habits};

pub(super) const LARGEST_SLIME: f32 = 4.0;

pub(super) enum Attack {
    Blows,
    Shots(Shot),
    Blast,
}

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub kind: &'static str,
    pub blocks_per_tick: f64,
    pub gravity: f64,
    pub range: f64,
    pub period_ticks: u64,
}

pub fn usual_behaviour(kind: EntityKind) -> Behaviour {
    let (speed, damage, range) = match kind.name() {
        "zombie" | "husk" | "drowned" | "zombie_villager" => (0.23, 3.0, 35.0),
        "zombified_piglin" => (0.23, 5.0, 35.0),
        "skeleton" | "stray" | "bogged" | "parched" => (0.25, 4.0, 16.0),
        "wither_skeleton" => (0.3, 8.0, 16.0),
        "spider" | "cave_spider" | "endermite" => (0.3, 2.0, 16.0),
        "silverfish" => (0.25, 1.0, 16.0),
        "slime" | "wolf" => (0.3, 4.0, 16.0),
        "magma_cube" | "hoglin" | "zoglin" | "polar_bear" | "witch" => (0.3, 6.0, 16.0),
        "enderman" => (0.3, 7.0, 64.0),
        "blaze" => (0.23, 5.0, 48.0),
        "ghast" => (0.23, 6.0, 64.0),
        "phantom" => (0.35, 2.0, 64.0),
        "vex" => (0.35, 9.0, 16.0),
        "vindicator" | "piglin_brute" => (0.35, 13.0, 12.0),
        "pillager" | "illusioner" | "piglin" => (0.35, 4.0, 32.0),
        "evoker" => (0.3, 6.0, 12.0),
        "ravager" => (0.3, 12.0, 32.0),
        "guardian" | "elder_guardian" => (0.3, 6.0, 16.0),
        "iron_golem" => (0.25, 15.0, 16.0),
        "warden" => (0.3, 30.0, 24.0),
        "wither" | "ender_dragon" => (0.35, 8.0, 40.0),
        "shulker" => (0.0, 4.0, 16.0),
        _ => (0.25, 2.0, 16.0),
    };
    let mut habits = Habits::MOVES | Habits::ATTACKS | Habits::MULTIPLIES;
    habits.set(Habits::HUNTS, kind.is_hostile());
    Behaviour { habits, speed, damage, range }
}

/// An archer who holds another weapon uses that.
pub(super) fn attack_of(kind: EntityKind, held: Option<Item>) -> Attack {
    let shots = |kind, blocks_per_tick, gravity, range, period_ticks| {
        Attack::Shots(Shot { kind, blocks_per_tick, gravity, range, period_ticks })
    };
    let holds_bow = held.map(|item| item.name().ends_with("bow"));
    match kind.name() {
        "creeper" => Attack::Blast,
        "skeleton" | "stray" | "bogged" | "parched" | "pillager" | "illusioner" if holds_bow != Some(false) => {
            shots("arrow", 1.6, 0.05, 15.0, 40)
        }
        "wither_skeleton" | "piglin" if holds_bow == Some(true) => shots("arrow", 1.6, 0.05, 15.0, 40),
        "blaze" => shots("small_fireball", 1.0, 0.0, 16.0, 60),
        "ghast" => shots("fireball", 1.0, 0.0, 32.0, 60),
        "wither" => shots("wither_skull", 1.0, 0.0, 20.0, 40),
        "breeze" => shots("breeze_wind_charge", 0.7, 0.0, 16.0, 40),
        "shulker" => shots("shulker_bullet", 0.5, 0.0, 16.0, 60),
        "witch" => shots("splash_potion", 0.75, 0.05, 10.0, 60),
        "llama" | "trader_llama" => shots("llama_spit", 1.5, 0.06, 10.0, 40),
        "snow_golem" => shots("snowball", 1.6, 0.03, 10.0, 20),
        _ => Attack::Blows,
    }
}

pub(super) fn usual_weapon(kind: EntityKind) -> Option<ItemStack> {
    let weapon = match kind.name() {
        "skeleton" | "stray" | "bogged" | "parched" | "illusioner" => "bow",
        "pillager" => "crossbow",
        "wither_skeleton" => "stone_sword",
        "vindicator" => "iron_axe",
        "vex" => "iron_sword",
        _ => return None,
    };
    Some(ItemStack::new(Item::find(weapon)?, 1))
}

pub(super) fn splits(kind: EntityKind) -> bool {
    matches!(kind.name(), "slime" | "magma_cube")
}

/// What it turns into under water. Those that do, sink.
pub(super) fn drowns_into(kind: EntityKind) -> Option<EntityKind> {
    match kind.name() {
        "zombie" => EntityKind::find("drowned"),
        "husk" => EntityKind::find("zombie"),
        _ => None,
    }
}
