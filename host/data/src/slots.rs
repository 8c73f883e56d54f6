//! Where items are held and worn, and how a click moves them.

use serde::{Deserialize, Serialize};

use crate::ArmorSlot;

/// A place where an entity holds or wears an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EquipmentSlot {
    MainHand,
    OffHand,
    Head,
    Chest,
    Legs,
    Feet,
}

impl From<ArmorSlot> for EquipmentSlot {
    fn from(slot: ArmorSlot) -> Self {
        match slot {
            ArmorSlot::Head => Self::Head,
            ArmorSlot::Chest => Self::Chest,
            ArmorSlot::Legs => Self::Legs,
            ArmorSlot::Feet => Self::Feet,
        }
    }
}

impl EquipmentSlot {
    pub const ALL: [Self; 6] = [Self::MainHand, Self::OffHand, Self::Head, Self::Chest, Self::Legs, Self::Feet];
    pub const ARMOR: [Self; 4] = [Self::Head, Self::Chest, Self::Legs, Self::Feet];
}

/// The hand that a player uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hand {
    Main,
    Off,
}

impl Hand {
    /// The equipment slot of this hand.
    pub fn slot(self) -> EquipmentSlot {
        if self == Self::Main { EquipmentSlot::MainHand } else { EquipmentSlot::OffHand }
    }
}

/// The kind of a click in a window, which gives its button a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClickMode {
    /// Button 0 is left and 1 is right.
    Pickup,
    /// With shift held.
    QuickMove,
    /// The button is a hotbar slot, or 40 for the off hand.
    Swap,
    /// The middle button, in creative mode.
    Clone,
    /// Button 0 drops one and 1 drops the stack.
    Throw,
    /// The button's low two bits are the stage (start, add a slot, end), and the next two say left, right or middle.
    Drag,
    /// A double click.
    PickupAll,
}
