//! What a generated world remembers of its making.

use mortar_data::BlockPos;
use serde::Serialize;

/// The generator and the seed that a world's land follows from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Generation {
    /// The name of the plugin that the generator came from.
    pub plugin: String,
    /// The version that the plugin had then.
    pub version: String,
    /// The fingerprint of the plugin's file, by which the save finds its copy.
    pub fingerprint: String,
    /// The names in the generator's palette are read as this version of Minecraft has them.
    pub data_version: i32,
    pub seed: u64,
    /// Where the generator put the spawn.
    pub spawn: BlockPos,
    /// The plugin that asked for the world, whose limit it counts against even if the server owns it.
    pub made_by: Option<String>,
}
