//! What players ask of the game. These are recorded inputs, and `mortar-rules` decides what comes of them.

use mortar_data::{BlockPos, ClickMode, DVec3, Face, Hand, ItemStack};
use serde::{Deserialize, Serialize};

use crate::{BlockHit, EntityId};

/// Something that a player's client says they did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// `look` is yaw and pitch.
    Move {
        position: Option<DVec3>,
        look: Option<(f32, f32)>,
    },
    Sneak(bool),
    Sprint(bool),
    Fly(bool),
    Glide,
    LeaveBed,
    Respawn,
    /// Their loading screen is gone.
    Loaded,
    StartDigging(BlockPos, Face),
    AbortDigging,
    FinishDigging(BlockPos),
    UseOnBlock(Hand, BlockHit),
    UseEntity(EntityId),
    UseItem(Hand),
    /// They turn to this yaw and pitch first. A client tells of the turn itself only after the click.
    TurnAndUseItem(Hand, (f32, f32)),
    ReleaseItem,
    Attack(EntityId),
    /// With a spear, along their line of sight.
    Stab,
    Swing(Hand),
    HoldSlot(u8),
    SwapHands,
    Drop {
        whole_stack: bool,
    },
    PickBlock(BlockPos),
    Click(Click),
    CloseWindow,
    /// A click in the recipe book, by the recipe's number.
    PlaceRecipe {
        number: u32,
        makes_all: bool,
    },
    /// The lines are as they were typed, for the sign that is open.
    WriteSign(BlockPos, [String; 4]),
    /// By its number in the player's own window; a negative one drops the stack.
    CreativeSlot(i16, Option<ItemStack>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Click {
    /// -999 is outside the window.
    pub slot: i16,
    pub button: u8,
    pub mode: ClickMode,
}
