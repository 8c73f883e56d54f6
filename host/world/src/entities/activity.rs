//! What a player is in the middle of.

use std::sync::Arc;

use mortar_data::{BlockPos, BlockState, Hand, ItemStack, Slots, WorldId};
use serde::Serialize;

use crate::{EntityId, OwnerId};

/// What a player is in the middle of. It starts afresh when they join, die or change world.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Activity {
    pub is_sneaking: bool,
    pub is_sprinting: bool,
    pub is_flying: bool,
    pub is_gliding: bool,
    /// Whether they last stood on a block on which soul speed acts.
    pub is_on_soul_block: bool,
    /// Whether a plugin lets the player fly, whatever the game mode.
    pub may_fly: bool,
    /// The hand that draws a bow, raises a shield or holds a meal, and since when by the clients' clock. A stand-in eats
    /// by the game's clock instead.
    pub using: Option<(Hand, u64)>,
    /// What the hooks have let them eat or drink. It counts only while `using` is set.
    pub meal: Option<ItemStack>,
    /// The head of the bed that they lie in.
    pub bed: Option<BlockPos>,
    /// The first tick at which a block can harm them again.
    pub harmed_until_tick: u64,
    pub window: Option<Window>,
    /// What the mouse holds in a window.
    pub cursor: Option<ItemStack>,
    /// What lies in their crafting grid, row by row. It has no slots while nothing does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grid: Slots,
    pub dragged_slots: Vec<usize>,
    /// The sign that they write on, and whether on its front.
    pub sign: Option<(BlockPos, bool)>,
    pub digging: Option<Digging>,
    /// Digs that the client finished before their time was up here, oldest first.
    pub late_digs: Vec<LateDig>,
    /// Where and when the last dig was finished.
    pub last_dig: Option<(BlockPos, u64)>,
    /// Until this tick of the clients' clock the player is not hurt, since they cannot see yet.
    pub loading_until: u64,
    pub pace: MoveAllowance,
    /// When a block or an entity was last clicked, and whether the hooks allowed it.
    pub last_click: Option<(u64, bool)>,
    /// Whom they last hit, and when.
    pub last_blow: Option<(EntityId, u64)>,
    pub last_swing: Option<u64>,
}

/// A dig that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Digging {
    pub world: WorldId,
    pub position: BlockPos,
    pub since: u64,
    pub shown_stage: Option<u8>,
}

/// A dig that the client has finished, and that waits for its time to be up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LateDig {
    pub position: BlockPos,
    pub block: BlockState,
    pub due: u64,
}

/// What a player's recent moves leave them for the next ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveAllowance {
    /// Distance covered that time has not yet paid for.
    pub debt: f64,
    pub paid_until: u64,
    /// The height gained since the player last stood on something.
    pub risen: f64,
    pub moves_hovering: u32,
    /// What knock-back and bounces allow on top.
    pub free_distance: f64,
    pub free_rise: f64,
    pub since_footstep: f64,
    /// Height and time in the air that sinking has not paid for.
    pub glide_debt: f64,
}

/// A window other than the player's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Window {
    Chest(BlockPos),
    Menu(Arc<Menu>),
    /// The halves are named by where their slots are in the window.
    DoubleChest {
        upper: BlockPos,
        lower: BlockPos,
    },
    Table(BlockPos),
    Furnace(BlockPos),
}

/// A window of items that a plugin shows, and that players click but cannot take from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Menu {
    pub owner: OwnerId,
    pub key: String,
    pub title: String,
    /// The slots, in whole rows of 9.
    pub items: Slots,
}
