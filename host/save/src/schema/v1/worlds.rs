//! The header, worlds and chunks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BlockState, Involved, ItemStack, OwnerId, Request, Vec3, WorldId};

/// The row `header` holds the small things, which every save writes whole.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header(pub WorldHeader, pub RuntimeHeader);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldHeader {
    pub tick: u64,
    pub worlds: Vec<World>,
    pub worlds_made: u32,
    pub main_world: WorldId,
    pub client_tick: u64,
    pub access: Access,
    pub columns: Vec<(OwnerId, String)>,
    pub requests: Vec<(Request, Involved)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuntimeHeader {
    pub seed: u64,
    pub console_lines: Vec<(OwnerId, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Access {
    pub is_whitelist_on: bool,
    /// The names last taken from each of a vanilla server's files.
    pub imported: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    pub id: WorldId,
    pub info: WorldInfo,
    /// A hash of the blocks that differ from the template.
    pub difference: u64,
    #[serde(default)]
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
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Source {
    Empty,
    Flat,
    File(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Dimension {
    #[serde(rename = "overworld")]
    Overworld,
    #[serde(rename = "the_nether")]
    Nether,
    #[serde(rename = "the_end")]
    End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Difficulty {
    #[serde(rename = "peaceful")]
    Peaceful,
    #[serde(rename = "easy")]
    Easy,
    #[serde(rename = "normal")]
    Normal,
    #[serde(rename = "hard")]
    Hard,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

/// A row `sections` lists a changed chunk, with a bit for each section that was written.
pub type WrittenSections = (WorldId, ChunkPos, u32);

/// A row `chunk` holds all the blocks of a changed chunk.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunk {
    /// There are 24, bottom first.
    pub sections: Vec<Section>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub palette: Vec<BlockState>,
    /// Each is an index into the palette and a length. x runs fastest, then z, then y.
    pub runs: Vec<(u16, u16)>,
}

/// A row `chest` holds the slots of a chest that is not empty.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chest(pub (WorldId, BlockPos), pub Vec<Option<ItemStack>>);
