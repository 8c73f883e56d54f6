use std::{collections::BTreeSet, fmt, sync::Arc};

use glam::DVec3;
use mortar_data::{Attribute, BARE_HAND_DAMAGE, Effect, Enchantment, EntityKind, EquipmentSlot, ItemStack, WorldId};
use serde::{Deserialize, Serialize};

use crate::{Appearance, Brain, LooseBlock, OwnerId, Player};

/// An entity's id: a slot in the low bits and its generation above, so that a stale id never names a newer entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u64);

impl EntityId {
    /// The slot that it names, whether or not it is still valid.
    #[inline]
    pub fn slot(self) -> Option<usize> {
        (self.0 as usize & (super::store::MAX_SLOTS - 1)).checked_sub(1)
    }

    /// A positive number that no other live entity has, for game clients.
    pub fn low_bits(self) -> i32 {
        (self.0 & i32::MAX as u64) as i32
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A place in a world, and the way that someone there looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Location {
    pub world: WorldId,
    pub position: DVec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// An entity outside the store.
#[derive(Clone, Debug, Serialize)]
pub struct Entity {
    pub body: Body,
    pub details: Option<Arc<Details>>,
}

impl Entity {
    /// Returns the key that plugins know it by, if it is a player.
    pub fn player_key(&self) -> Option<&str> {
        Some(&self.details.as_ref()?.player.as_ref()?.key)
    }
}

/// What every entity has. The store keeps the parts in columns, and hands out copies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Body {
    pub kind: EntityKind,
    pub world: WorldId,
    pub owner: Option<OwnerId>,
    /// The middle of its feet.
    pub position: DVec3,
    pub velocity: DVec3,
    pub yaw: f32,
    pub pitch: f32,
    pub health: f64,
    pub max_health: f64,
    pub scale: f32,
    pub fall_distance: f32,
    pub traits: Traits,
    pub on_ground: bool,
    /// Whether its plugin is disabled. A dormant entity is kept, but takes no part in the game.
    pub dormant: bool,
}

impl Body {
    /// A body at rest, with its kind's usual health.
    pub fn new(kind: EntityKind, world: WorldId, position: DVec3, owner: Option<OwnerId>) -> Self {
        Self {
            kind,
            world,
            owner,
            position,
            velocity: DVec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            health: kind.base_health(),
            max_health: kind.base_health(),
            scale: 1.0,
            fall_distance: 0.0,
            traits: if kind.flies() { Traits::PHYSICS } else { Traits::PHYSICS | Traits::GRAVITY },
            on_ground: false,
            dormant: false,
        }
    }

    /// Whether this is a player's body, be it a stand-in's or a game client's.
    #[inline]
    pub fn is_player(&self) -> bool {
        self.kind == EntityKind::PLAYER
    }

    /// Where the body is, and the way that it looks.
    pub fn location(&self) -> Location {
        Location { world: self.world, position: self.position, yaw: self.yaw, pitch: self.pitch }
    }

    /// Half of the body's width, and its height.
    #[inline]
    pub fn size(&self) -> (f64, f64) {
        let scale = f64::from(self.scale) * if self.traits.contains(Traits::BABY) { 0.5 } else { 1.0 };
        (self.kind.width() * scale / 2.0, self.kind.height() * scale)
    }

    /// The point that the body looks from.
    pub fn eyes(&self) -> DVec3 {
        self.position + DVec3::Y * self.size().1 * 0.85
    }

    /// The centre of the body's box.
    pub fn middle(&self) -> DVec3 {
        self.position + DVec3::Y * self.size().1 * 0.5
    }
}

bitflags::bitflags! {
    /// The switches that a plugin can set on an entity.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct Traits: u16 {
        const PHYSICS = 1;
        const GRAVITY = 1 << 1;
        const INVULNERABLE = 1 << 2;
        const INVISIBLE = 1 << 3;
        const GLOWING = 1 << 4;
        const SILENT = 1 << 5;
        const NAME_VISIBLE = 1 << 6;
        const JOSTLES = 1 << 7;
        /// It is young, and half its size. Plugins set this apart from the others.
        const BABY = 1 << 8;
    }
}

/// What most of a horde does not have.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Details {
    pub name: Option<String>,
    /// What is held and worn, by slot. A player's main hand is in their inventory instead.
    pub equipment: [Option<ItemStack>; 6],
    pub effects: Vec<StatusEffect>,
    pub projectile: Option<Projectile>,
    pub player: Option<Player>,
    pub dropped: Option<Dropped>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loose_block: Option<LooseBlock>,
    pub vehicle: Option<EntityId>,
    /// If given, only these players see it.
    pub viewers: Option<Vec<EntityId>>,
    pub brain: Option<Box<Brain>>,
    pub recovery: Recovery,
    pub burns_until_tick: Option<u64>,
    /// What is left of the health that the effect Absorption gave.
    pub absorption: f64,
    /// How far its air is below [`FULL_AIR`](Self::FULL_AIR).
    pub lost_air: u16,
    pub appearance: Option<Arc<Appearance>>,
    /// These base values take the place of the usual ones.
    pub attributes: Vec<(Attribute, f64)>,
    /// The words that the `tag` command has put on it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub tags: BTreeSet<String>,
}

impl Details {
    /// A breath lasts for this many ticks.
    pub const FULL_AIR: u16 = 300;

    /// The details of an entity that has none.
    pub const NONE: &Self = &Self {
        name: None,
        equipment: [const { None }; 6],
        effects: Vec::new(),
        projectile: None,
        player: None,
        dropped: None,
        loose_block: None,
        vehicle: None,
        viewers: None,
        brain: None,
        recovery: Recovery { deals_at_tick: 0, takes_at_tick: 0 },
        burns_until_tick: None,
        absorption: 0.0,
        lost_air: 0,
        appearance: None,
        attributes: Vec::new(),
        tags: BTreeSet::new(),
    };

    /// Returns the base value of an attribute that neither the body nor a mob's behaviour holds.
    pub fn attribute(&self, attribute: Attribute) -> f64 {
        let set = self.attributes.iter().find_map(|&(key, value)| (key == attribute).then_some(value));
        set.unwrap_or(match attribute {
            Attribute::AttackDamage => BARE_HAND_DAMAGE,
            Attribute::MovementSpeed => Player::WALKING_SPEED,
            _ => 0.0,
        })
    }

    /// Returns how many times as fast as usual a player walks, before effects.
    pub fn pace(&self) -> f64 {
        self.attribute(Attribute::MovementSpeed) / Player::WALKING_SPEED
    }

    pub fn equipment(&self, slot: EquipmentSlot) -> Option<&ItemStack> {
        match &self.player {
            Some(player) if slot == EquipmentSlot::MainHand => player.inventory.get(player.held_slot)?.as_ref(),
            _ => self.equipment[slot as usize].as_ref(),
        }
    }

    /// Puts a stack in a slot, which for a player's main hand is the held slot of their hotbar.
    pub fn set_equipment(&mut self, slot: EquipmentSlot, item: Option<ItemStack>) {
        let held = self.player.as_mut().and_then(|player| player.inventory.get_mut(player.held_slot));
        *held.filter(|_| slot == EquipmentSlot::MainHand).unwrap_or(&mut self.equipment[slot as usize]) = item;
    }

    /// Exchanges what two slots hold.
    pub fn swap_equipment(&mut self, a: EquipmentSlot, b: EquipmentSlot) {
        let (in_a, in_b) = (self.equipment(a).cloned(), self.equipment(b).cloned());
        self.set_equipment(a, in_b);
        self.set_equipment(b, in_a);
    }

    /// The armour points and the toughness of the entity, with all that it wears.
    pub fn armor_and_toughness(&self) -> (f64, f64) {
        let worn = EquipmentSlot::ARMOR.iter().filter_map(|&slot| self.equipment(slot)).map(|stack| stack.item);
        let base = (self.attribute(Attribute::Armor), self.attribute(Attribute::ArmorToughness));
        worn.fold(base, |(armor, toughness), item| (armor + item.armor(), toughness + item.toughness()))
    }

    /// Returns the level of an enchantment on what is in a slot.
    pub fn enchantment_level(&self, slot: EquipmentSlot, enchantment: Enchantment) -> f64 {
        self.equipment(slot).map_or(0.0, |stack| stack.components.level(enchantment).into())
    }

    /// Returns what soul speed now adds to a player's walking speed of 0.1.
    pub fn soul_speed(&self) -> f64 {
        let level = self.enchantment_level(EquipmentSlot::Feet, Enchantment::SOUL_SPEED);
        let is_on_soul_block = self.player.as_ref().is_some_and(|player| player.activity.is_on_soul_block);
        if level > 0.0 && is_on_soul_block { 0.03 + 0.0105 * level } else { 0.0 }
    }

    /// Returns what Speed and Slowness multiply the entity's walking speed by.
    pub fn speed_factor(&self) -> f64 {
        (1.0 + 0.2 * self.effect_level(Effect::SPEED)) * (1.0 - 0.15 * self.effect_level(Effect::SLOWNESS))
    }

    /// Returns how far Health Boost lets health rise above the body's maximum.
    pub fn health_boost(&self) -> f64 {
        4.0 * self.effect_level(Effect::HEALTH_BOOST)
    }

    /// The effect's level: 0 without it, 1 for amplifier 0.
    #[inline]
    pub fn effect_level(&self, effect: Effect) -> f64 {
        self.effects
            .iter()
            .find(|active| active.effect == effect)
            .map_or(0.0, |active| f64::from(active.amplifier) + 1.0)
    }
}

/// A status effect that an entity has now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StatusEffect {
    pub effect: Effect,
    pub amplifier: u8,
    /// The first tick without the effect.
    pub ends_at_tick: u64,
}

/// What makes an entity fly and hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Projectile {
    pub shooter: Option<EntityId>,
    pub damage: f64,
    pub gravity: f64,
    pub expires_at_tick: u64,
}

/// The first ticks at which an entity can deal, and take, another mob's blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Recovery {
    pub deals_at_tick: u64,
    pub takes_at_tick: u64,
}

/// A stack on the ground, with when it can be picked up and when it goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dropped {
    pub stack: ItemStack,
    pub free_at_tick: u64,
    pub gone_at_tick: u64,
    /// Whether a player threw it away.
    pub is_thrown: bool,
}
