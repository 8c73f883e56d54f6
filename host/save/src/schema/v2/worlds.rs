//! The header, worlds and chunks.

use serde::{Deserialize, Serialize};

use super::{
    Access, BlockChange, BlockPos, Clicked, Damage, EntityId, Involved, ItemStack, OwnerId, Section, WorldId, WorldInfo,
};

/// The row `header` holds the small things, which every save writes whole.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    /// This repeats SQLite's `user_version` under a checksum, for the repair of a file whose first page is damaged.
    pub format: i32,
    /// Every name in every row is as this version of Minecraft has it.
    pub data_version: i32,
    pub seed: u64,
    pub tick: u64,
    pub client_tick: u64,
    pub worlds: Vec<World>,
    pub worlds_made: u32,
    pub main_world: WorldId,
    pub access: Access,
    pub columns: Vec<(OwnerId, String)>,
    pub requests: Vec<(Request, Involved)>,
    pub console_lines: Vec<(OwnerId, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    pub id: WorldId,
    pub info: WorldInfo,
    /// A hash of the blocks that differ from the template.
    pub difference: u64,
    pub built_on: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Request {
    Damage(Damage),
    DamageByWeapon { hit: Damage, weapon: ItemStack },
    Break(BlockChange),
    Place(BlockChange),
    Interact(Interaction),
    Target { mob: EntityId, target: EntityId },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interaction {
    pub player: EntityId,
    pub world: WorldId,
    pub target: Clicked,
    pub held: Option<ItemStack>,
}

/// A row `chunk` holds all the blocks of a changed chunk.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunk {
    /// There are 24, bottom first.
    pub sections: Vec<Section>,
}

/// A row `chest` holds the slots of a chest that is not empty.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chest {
    pub world: WorldId,
    pub position: BlockPos,
    pub slots: Vec<Option<ItemStack>>,
}
