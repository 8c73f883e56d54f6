//! Minecraft's tables by name and by id, and the plain values that every other crate shares: positions, item stacks,
//! chunks and game modes.
//!
//! Ids are Minecraft's own for [`GAME_VERSION`]. Every id type holds only valid ids, so looking one up cannot fail.
//! They serialise as names, which outlast a change of version.

mod biome;
mod block;
mod block_entity_kind;
mod block_light;
mod block_state;
mod chunk;
mod components;
mod entity_kind;
mod error;
mod face;
mod food;
mod game_rule;
#[rustfmt::skip]
mod generated;
mod ids;
mod item;
mod item_stack;
mod map_colour;
mod modes;
mod named_enum;
mod names;
mod position;
mod potion;
mod random;
mod renames;
mod slots;
mod tags;
#[cfg(test)]
mod tests;
mod text_component;
mod title;
mod tools;

pub use block_entity_kind::CHEST_SLOTS;
pub use block_light::{LightFilter, light_emission};
pub use block_state::BlockState;
pub use chunk::{
    Biomes, BlockEntities, BlockEntity, CHUNK_CELLS, Chunk, ChunkLight, ChunkMemory, DyeColour, KeptTags,
    LIGHT_SECTIONS, Light, LightSection, MAX_LIGHT, SECTION_CELLS, SECTION_COUNT, SECTION_VOLUME, Section,
    SectionBiomes, Sign, SignText, block_in, index_states,
};
pub use components::{Absence, Components, Field, MAX_COMPONENT_BYTES, Registry, Shape, complete_item, identifier};
pub use error::{Error, Result};
pub use face::Face;
pub use food::{Food, MealEffect};
pub use game_rule::GameRule;
pub use generated::{DATA_VERSION, GAME_VERSION, tags::TAGS};
pub use glam::DVec3;
pub use ids::{Biome, Block, BlockEntityKind, Component, Effect, Enchantment, EntityKind, Item, Particle, Sound};
pub use item::ArmorSlot;
pub use item_stack::{ItemStack, Slots, check_name, checked_slots, move_into, take_from};
pub use modes::{Attribute, Difficulty, Dimension, GameMode, Weather};
use named_enum::named_enum;
pub use names::{UnknownName, nearest};
pub use position::{BlockBox, BlockPos, ChunkPos, MAX_XZ, MAX_Y, MIN_Y, WorldId};
pub use potion::PotionEffect;
pub use random::{Random, mix};
pub use renames::{NamedBlock, upgrade_block};
pub use slots::{ClickMode, EquipmentSlot, Hand};
pub use tags::{BlockTag, EntityTag, ItemTag, tag_members};
pub use text_component::{component_of, markup_from_nbt, markup_of, parse_text_component, rich_markup_of, text_colour};
pub use title::TitleStep;
pub use tools::{BARE_HAND_ATTACKS_PER_SECOND, BARE_HAND_DAMAGE};
