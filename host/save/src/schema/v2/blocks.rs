//! What blocks are about to do by themselves.

use serde::{Deserialize, Serialize};

use super::{BlockChange, BlockPos, BlockState, EntityId, Hand};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockUpdate {
    pub due_tick: u64,
    pub position: BlockPos,
    pub kind: UpdateKind,
    pub actor: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum UpdateKind {
    Support,
    Fall,
    Contact,
    Water,
    Lava,
    Fire,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alteration {
    pub change: BlockChange,
    pub replaced: BlockState,
    pub cause: AlterationCause,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum AlterationCause {
    Plugin,
    Flow(BlockPos),
    Fall,
    Landing,
    Pour(Hand),
    Scoop(Hand),
    Flame(Hand),
    Heat,
    Blast { drops: bool },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LooseBlock {
    pub actor: Option<EntityId>,
    pub ends_at_tick: u64,
}
