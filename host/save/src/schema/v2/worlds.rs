//! The header, worlds and chunks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Ban, BlockPos, BlockUpdate, Difficulty, Dimension, EntityId, Involved, ItemStack, Lease, Name, OwnerId, Request,
    Section, Vec3, WorldId,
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
    pub block_updates: Vec<(WorldId, BlockUpdate)>,
    pub console_lines: Vec<QueuedLine>,
    /// Each is under its player's key.
    pub leases: BTreeMap<String, Lease>,
    pub paused_leases: Vec<(String, Lease)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Access {
    pub is_whitelist_on: bool,
    /// The names last taken from each of a vanilla server's files.
    pub imported: BTreeMap<String, Vec<String>>,
    pub groups: BTreeMap<String, Vec<String>>,
    pub banned_addresses: BTreeMap<String, Ban>,
    /// Each is under its player's key.
    pub mutes: BTreeMap<String, Ban>,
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
pub struct WorldInfo {
    pub name: String,
    pub owner: Option<OwnerId>,
    pub source: Source,
    pub spawn: Vec3,
    pub day_time: u64,
    pub day_runs: bool,
    pub dimension: Dimension,
    pub difficulty: Difficulty,
    pub weather: Name,
    pub weather_ticks_left: Option<u64>,
    pub rules: BTreeMap<Name, u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Source {
    Empty,
    Flat,
    File(String),
    Generated(Generation),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generation {
    pub plugin: String,
    pub version: String,
    /// This is the key of a row `generator`.
    pub fingerprint: String,
    /// The generator is never upgraded, so its names have a data version of their own.
    pub data_version: i32,
    pub seed: u64,
    pub spawn: BlockPos,
    pub made_by: Option<String>,
}

/// A row `generator` holds the file of a plugin that some world's land comes from.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    #[serde(with = "serde_bytes")]
    pub file: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QueuedLine {
    pub author: OwnerId,
    pub player: Option<EntityId>,
    pub line: String,
}

/// A row `chunk` holds all of a changed chunk but its light.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunk {
    /// There are 24, bottom first.
    pub sections: Vec<Section>,
    /// Each is a biome and how many cells of 4 x 4 x 4 blocks in a row have it, in the order of blocks. It is empty
    /// where the map has no biomes.
    pub biomes: Vec<(Name, u16)>,
    /// Each has the low four bits of its x and z.
    pub block_entities: Vec<(BlockPos, BlockEntity)>,
    pub inherits: Inherits,
}

/// What a chunk that was migrated from format 1 takes from its template, until it is written again.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Inherits {
    Nothing,
    /// These are the biomes, and the block entities of blocks that are still there.
    Details,
    /// The row then holds nothing but the items in chests.
    BlocksAndDetails,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockEntity {
    /// Each has its slot.
    pub items: Vec<(u8, ItemStack)>,
    pub sign: Option<Sign>,
    pub kept: Option<KeptTags>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub front: SignText,
    pub back: SignText,
    pub is_waxed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignText {
    /// They are markup.
    pub lines: [String; 4],
    /// This is a dye's name.
    pub colour: Name,
    pub is_glowing: bool,
}

/// NBT as a map had it. It has a data version of its own, since it is never upgraded.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptTags {
    pub data_version: i32,
    #[serde(with = "serde_bytes")]
    pub document: Vec<u8>,
}
