//! What each item does. minecraft-data has stack sizes; the figures for weapons and armour are listed here.

use serde::{Deserialize, Serialize};

use super::{BlockState, Item, generated::items::STACK_SIZE};

/// A player's damage with nothing in hand.
pub const BARE_HAND_DAMAGE: f64 = 1.0;
/// How many full-strength attacks a player makes in a second with nothing in hand.
pub const BARE_HAND_ATTACKS_PER_SECOND: f64 = 4.0;
const FIST: (f64, f64) = (BARE_HAND_DAMAGE, BARE_HAND_ATTACKS_PER_SECOND);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ArmorSlot {
    Head,
    Chest,
    Legs,
    Feet,
}

impl Item {
    pub fn stack_size(self) -> u8 {
        STACK_SIZE[usize::from(self.id())]
    }

    /// A player's total damage with this in hand.
    pub fn attack_damage(self) -> f64 {
        self.weapon().unwrap_or(FIST).0
    }

    /// Full-strength attacks per second.
    pub fn attack_speed(self) -> f64 {
        self.weapon().unwrap_or(FIST).1
    }

    /// Armour points while worn in its slot.
    pub fn armor(self) -> f64 {
        let points_by_slot = match self.material() {
            "leather" => [1.0, 3.0, 2.0, 1.0],
            "copper" => [2.0, 4.0, 3.0, 1.0],
            "golden" => [2.0, 5.0, 3.0, 1.0],
            "chainmail" => [2.0, 5.0, 4.0, 1.0],
            "iron" | "turtle" => [2.0, 6.0, 5.0, 2.0],
            "diamond" | "netherite" => [3.0, 8.0, 6.0, 3.0],
            _ => return 0.0,
        };
        self.armor_slot().map_or(0.0, |slot| points_by_slot[slot as usize])
    }

    /// Armour toughness while worn in its slot.
    pub fn toughness(self) -> f64 {
        match (self.material(), self.armor_slot()) {
            ("diamond", Some(_)) => 2.0,
            ("netherite", Some(_)) => 3.0,
            _ => 0.0,
        }
    }

    /// Where it is worn. Heads, carved pumpkins and elytra have a slot but give no armour.
    pub fn armor_slot(self) -> Option<ArmorSlot> {
        match self.last_word() {
            "helmet" | "head" | "skull" => Some(ArmorSlot::Head),
            "chestplate" | "elytra" => Some(ArmorSlot::Chest),
            "leggings" => Some(ArmorSlot::Legs),
            "boots" => Some(ArmorSlot::Feet),
            _ => (self.name() == "carved_pumpkin").then_some(ArmorSlot::Head),
        }
    }

    /// The default state of the block that it places.
    pub fn block(self) -> Option<BlockState> {
        BlockState::default_of(match self.name() {
            // These share a name with a block that they do not place.
            "air" | "wheat" => return None,
            "beetroot_seeds" => "beetroots",
            "carrot" => "carrots",
            "cocoa_beans" => "cocoa",
            "glow_berries" => "cave_vines",
            "lava_bucket" => "lava",
            "melon_seeds" => "melon_stem",
            "pitcher_pod" => "pitcher_crop",
            "potato" => "potatoes",
            "powder_snow_bucket" => "powder_snow",
            "pumpkin_seeds" => "pumpkin_stem",
            "redstone" => "redstone_wire",
            "string" => "tripwire",
            "sweet_berries" => "sweet_berry_bush",
            "torchflower_seeds" => "torchflower_crop",
            "water_bucket" => "water",
            "wheat_seeds" => "wheat",
            name => name,
        })
    }

    /// Damage and attacks per second.
    fn weapon(self) -> Option<(f64, f64)> {
        let (bonus, axe, hoe_speed, spear_speed) = match self.material() {
            "mace" => return Some((6.0, 0.6)),
            "trident" => return Some((9.0, 1.1)),
            "wooden" => (0.0, (7.0, 0.8), 1.0, 1.54),
            "golden" => (0.0, (7.0, 1.0), 1.0, 1.05),
            "stone" => (1.0, (9.0, 0.8), 2.0, 1.33),
            "copper" => (1.0, (9.0, 0.8), 2.0, 1.18),
            "iron" => (2.0, (9.0, 0.9), 3.0, 1.05),
            "diamond" => (3.0, (9.0, 1.0), 4.0, 0.95),
            "netherite" => (4.0, (10.0, 1.0), 4.0, 0.87),
            _ => return None,
        };
        match self.last_word() {
            "sword" => Some((4.0 + bonus, 1.6)),
            "shovel" => Some((2.5 + bonus, 1.0)),
            "pickaxe" => Some((2.0 + bonus, 1.2)),
            "spear" => Some((1.0 + bonus, spear_speed)),
            "hoe" => Some((1.0, hoe_speed)),
            "axe" => Some(axe),
            _ => None,
        }
    }

    fn material(self) -> &'static str {
        self.name().split('_').next().unwrap_or_default()
    }

    fn last_word(self) -> &'static str {
        self.name().rsplit('_').next().unwrap_or_default()
    }
}
