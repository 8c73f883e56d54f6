//! The changes to blocks, other than a plain break or placing, that wait for the hooks, and the blocks that
//! they set loose.

use mortar_data::{Block, BlockPos, BlockState, Hand};
use serde::Serialize;

use crate::{BlockChange, EntityId, Topic};

/// A change to one block that happens only if the hooks allow it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Alteration {
    /// What the hooks are shown.
    pub change: BlockChange,
    /// What was there when it was asked for.
    pub replaced: BlockState,
    pub cause: AlterationCause,
}

/// What alters a block.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum AlterationCause {
    /// A plugin puts one block in place of another.
    Plugin,
    /// A fluid comes from this block.
    Flow(BlockPos),
    /// The block starts to fall.
    Fall,
    /// A falling block comes to rest.
    Landing,
    /// A player empties the bucket in this hand.
    Pour(Hand),
    /// A player fills the bucket in this hand.
    Scoop(Hand),
    /// A player uses the flint and steel, or the fire charge, in this hand.
    Flame(Hand),
    /// Fire or lava lights TNT.
    Heat,
    /// A blast breaks the block, which then may drop its yield.
    Blast { drops: bool },
}

/// What makes an entity a falling block that lands, or TNT that goes off. One that a plugin spawns does neither.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LooseBlock {
    /// Who made it fall, or lit it. The hooks are asked in their name.
    pub actor: Option<EntityId>,
    /// TNT goes off at this tick, and a block that is still falling becomes an item.
    pub ends_at_tick: u64,
}

impl Alteration {
    /// Returns the hook that decides it.
    pub fn topic(&self) -> Topic {
        use AlterationCause::{Blast, Fall, Flame, Flow, Heat, Landing, Plugin, Pour, Scoop};
        match self.cause {
            Flow(_) => Topic::FlowHook,
            Flame(_) if self.replaced.block() == Block::TNT => Topic::BreakHook,
            Plugin | Landing | Pour(_) | Flame(_) => Topic::PlaceHook,
            Fall | Scoop(_) | Heat | Blast { .. } => Topic::BreakHook,
        }
    }
}
