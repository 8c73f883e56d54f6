//! Turns the blocks that a file names into today's block states.

use mortar_data::{Block, BlockState, NamedBlock, upgrade_block};
use mortar_nbt::{List, Tag};

use crate::{error::Cause, warnings::Warnings};

/// The DataVersion of 1.13, the first release whose files name their blocks.
pub(crate) const OLDEST_DATA_VERSION: i32 = 1519;
/// The game has about 30,000 block states, and the largest mod packs some hundreds of thousands.
pub(crate) const MAX_PALETTE_LEN: usize = 1 << 20;
/// No block of the game has more than seven.
const MAX_PROPERTIES: usize = 16;
pub(crate) const MAX_SHOWN_CHARS: usize = 100;

/// Resolves the blocks of one file or chunk. What it does not know is a warning, not an error.
#[derive(Clone, Copy)]
pub(crate) struct BlockResolver<'a> {
    pub data_version: i32,
    pub warnings: &'a Warnings,
}

impl BlockResolver<'_> {
    /// A list of block states, as in chunks and structures.
    pub fn palette(self, entries: List<'_>) -> Result<Vec<BlockState>, Cause> {
        if entries.len() > MAX_PALETTE_LEN {
            return Err(palette_too_large());
        }
        entries.iter().map(|entry| self.entry(entry)).collect()
    }

    /// An entry is `{Name, Properties}`, or from DataVersion 5006 `{id, properties}` or a default state's name alone.
    /// The shape decides rather than the version, since editors mix them.
    fn entry(self, entry: Tag<'_>) -> Result<BlockState, Cause> {
        // A list has one type, so a name among compounds is wrapped under an empty key.
        let entry = entry.compound().and_then(|wrapper| wrapper.get("", Some)).unwrap_or(entry);
        if let Some(name) = entry.string() {
            return Ok(self.state(name));
        }
        let entry = entry.compound().unwrap_or_default();
        let name = entry.get("Name", Tag::string).or_else(|| entry.get("id", Tag::string));
        let name = name.ok_or_else(|| Cause::Damaged("an entry of its palette names no block".into()))?;
        let properties = entry.optional("Properties", Tag::compound)?.or(entry.optional("properties", Tag::compound)?);
        let properties = properties.unwrap_or_default().entries();
        Ok(self.resolve(name, properties.map(|(name, value)| (name, value.string().unwrap_or_default()))))
    }

    /// Text such as `minecraft:oak_log[axis=y]`, as in schematics.
    pub fn state(self, text: &str) -> BlockState {
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        let pairs = properties.trim_end_matches(']').split(',').filter(|pair| !pair.is_empty());
        let pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        self.resolve(name, pairs.map(|(name, value)| (name.trim(), value.trim())))
    }

    fn resolve<'a>(self, full_name: &'a str, properties: impl Iterator<Item = (&'a str, &'a str)>) -> BlockState {
        let name = full_name.strip_prefix("minecraft:").unwrap_or(full_name);
        let mut block = NamedBlock { name, properties: properties.take(MAX_PROPERTIES).collect() };
        upgrade_block(&mut block, self.data_version);

        let Some(default) = Block::find(block.name).map(Block::default_state) else {
            let shown: String = full_name.escape_debug().take(MAX_SHOWN_CHARS).collect();
            self.warnings.add(format_args!("unknown block {shown} became stone"));
            return BlockState::STONE;
        };
        block.properties.iter().fold(default, |state, (name, value)| {
            state.with_property(name, value).unwrap_or_else(|unknown| {
                self.warnings.add(format_args!("{unknown} (the default is used)"));
                state
            })
        })
    }
}

pub(crate) fn palette_too_large() -> Cause {
    Cause::TooLarge(format!("its palette has more than {MAX_PALETTE_LEN} entries"))
}

pub(crate) fn not_in_palette(index: impl std::fmt::Display) -> Cause {
    Cause::Damaged(format!("a block refers to entry {index}, which its palette lacks"))
}
