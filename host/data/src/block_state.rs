//! Block states: a block with a value for each of its properties.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    DATA_VERSION, NamedBlock,
    generated::{
        blocks::{self, Property},
        shapes,
    },
    map_colour,
    names::{NAMESPACE, UnknownName, deserialize_name, quoted, without_namespace},
    upgrade_block,
};
use crate::Block;

/// Water and lava each have this many states, starting at their default one.
const FLUID_LEVELS: u16 = 16;

/// A block with a value for each of its properties, such as `oak_log[axis=y]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockState(pub(crate) u16);

impl BlockState {
    /// The number of block states. Their ids run from 0 up to it.
    pub const COUNT: usize = blocks::BLOCK_OF_STATE.len();
    pub const AIR: Self = Self(blocks::AIR);
    pub const BEDROCK: Self = Self(blocks::BEDROCK);
    pub const STONE: Self = Self(blocks::STONE);
    pub const DIRT: Self = Self(blocks::DIRT);
    pub const GRASS_BLOCK: Self = Self(blocks::GRASS_BLOCK);

    /// Reads a block such as `oak_log` or `oak_log[axis=x]`, in any letter case, with or without `minecraft:`. A
    /// property that is left out has its default value. Names that the game has since changed work too.
    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        Self::parse_at(text, DATA_VERSION)
    }

    /// Parses a block as a file of `data_version` names it.
    pub fn parse_at(text: &str, data_version: i32) -> Result<Self, UnknownName> {
        let malformed = || UnknownName(format!("malformed block {}; expected the form oak_log[axis=x]", quoted(text)));
        let (name, properties) = match text.split_once('[') {
            Some((name, rest)) => (name, rest.trim_end().strip_suffix(']').ok_or_else(malformed)?),
            None => (text, ""),
        };
        let pairs = properties.split(',').filter(|pair| !pair.trim().is_empty());
        let pairs = pairs.map(|pair| pair.split_once('=').map(|(name, value)| (name.trim(), value.trim())));
        let plain = without_namespace(name).to_ascii_lowercase();
        let mut block = NamedBlock { name: &plain, properties: pairs.collect::<Option<_>>().ok_or_else(malformed)? };
        upgrade_block(&mut block, data_version);
        // An error quotes the name as it was typed.
        let default = Block::parse(if block.name == plain { name } else { block.name })?.default_state();
        block.properties.iter().try_fold(default, |state, (name, value)| state.with_property(name, value))
    }

    /// The state with this id in Minecraft's table, if there is one.
    #[inline]
    pub fn from_id(id: u32) -> Option<Self> {
        ((id as usize) < blocks::BLOCK_OF_STATE.len()).then_some(Self(id as u16))
    }

    /// The id in Minecraft's table of block states.
    #[inline]
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The type of block that this is a state of.
    #[inline]
    pub fn block(self) -> Block {
        Block(blocks::BLOCK_OF_STATE[usize::from(self.0)])
    }

    /// The block's name, without namespace or properties.
    #[inline]
    pub fn name(self) -> &'static str {
        blocks::NAMES[self.block_index()]
    }

    /// The name of every block.
    pub fn names() -> impl Iterator<Item = &'static str> {
        blocks::NAMES.iter().copied()
    }

    /// Whether this is air, cave air or void air.
    #[inline]
    pub fn is_air(self) -> bool {
        matches!(self.0, blocks::AIR | blocks::CAVE_AIR | blocks::VOID_AIR)
    }

    /// Whether this is water or lava, at any level.
    #[inline]
    pub fn is_fluid(self) -> bool {
        self.is_water() || (blocks::LAVA..blocks::LAVA + FLUID_LEVELS).contains(&self.0)
    }

    /// Whether this is the water block, at any level. A waterlogged block does not count.
    #[inline]
    pub fn is_water(self) -> bool {
        (blocks::WATER..blocks::WATER + FLUID_LEVELS).contains(&self.0)
    }

    /// Whether this is a fluid, or a block with water in it.
    pub fn is_wet(self) -> bool {
        self.is_fluid() || self.property("waterlogged") == Some("true")
    }

    /// The game's measure of how long this takes to dig. It is negative for a block that cannot be broken.
    pub fn hardness(self) -> f32 {
        blocks::HARDNESS[self.block_index()]
    }

    /// Whether this is slow to dig, and drops nothing, without the right tool.
    pub fn needs_tool(self) -> bool {
        blocks::NEEDS_TOOL[self.block_index()] != 0
    }

    /// How much of an explosion's strength this block takes up.
    pub fn blast_resistance(self) -> f32 {
        blocks::BLAST_RESISTANCE[self.block_index()]
    }

    /// The boxes that bodies collide with, each as min x, y, z and max x, y, z from the block's corner. Some stick out:
    /// a fence is 1.5 high.
    #[inline]
    pub fn collision_boxes(self) -> &'static [[f32; 6]] {
        shapes::SHAPES[usize::from(self.shape())]
    }

    /// Whether the collision shape is exactly the block's cube.
    #[inline]
    pub fn is_full_cube(self) -> bool {
        self.shape() == shapes::FULL_CUBE
    }

    /// How high a player in the middle of this block stands on it. `None` if they pass through, as by an open trapdoor.
    pub fn standing_height(self) -> Option<f64> {
        /// A player in the middle of a block keeps this far from its sides.
        const MARGIN: f32 = 0.2;
        let is_underfoot = |[x0, _, z0, x1, _, z1]: &&[f32; 6]| x0.max(*z0) < 1.0 - MARGIN && x1.min(*z1) > MARGIN;
        self.collision_boxes().iter().filter(is_underfoot).map(|shape| f64::from(shape[4])).reduce(f64::max)
    }

    /// The block's red, green and blue as seen from above.
    pub fn map_colour(self) -> [u8; 3] {
        map_colour::of_block(self.block_index())
    }

    /// The value of a property, if this block has one of that name.
    pub fn property(self, name: &str) -> Option<&'static str> {
        self.properties().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The name and value of each property, in the order of the names.
    pub fn properties(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.digits().map(|digit| (digit.name, digit.values[digit.value_index]))
    }

    /// This state with another value for a property. The error lists what the block has.
    pub fn with_property(self, name: &str, value: &str) -> Result<Self, UnknownName> {
        let block = self.name();
        let digit = self.digits().find(|digit| digit.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            UnknownName::listing(&format!("{block} property"), name, self.digits().map(|digit| digit.name))
        })?;
        let value_index = digit.values.iter().position(|known| known.eq_ignore_ascii_case(value)).ok_or_else(|| {
            UnknownName::listing(&format!("{block} {}", digit.name), value, digit.values.iter().copied())
        })?;
        Ok(Self((usize::from(self.0) - digit.value_index * digit.weight + value_index * digit.weight) as u16))
    }

    #[inline]
    fn block_index(self) -> usize {
        blocks::BLOCK_OF_STATE[usize::from(self.0)].into()
    }

    #[inline]
    fn shape(self) -> u16 {
        shapes::SHAPE_OF_STATE[usize::from(self.0)]
    }

    fn digits(self) -> impl Iterator<Item = Digit> {
        let block = self.block_index();
        let properties: &[Property] = blocks::PROPERTY_SETS[usize::from(blocks::PROPERTY_SET_OF_BLOCK[block])];
        let offset = usize::from(self.0 - blocks::FIRST_STATE[block]);
        let mut weight: usize = properties.iter().map(|(_, values)| values.len()).product();
        properties.iter().map(move |&(name, values)| {
            weight /= values.len();
            Digit { name, values, weight, value_index: offset / weight % values.len() }
        })
    }
}

/// A state's place among its block's states is a mixed-radix number with one digit per property.
struct Digit {
    name: &'static str,
    values: &'static [&'static str],
    weight: usize,
    value_index: usize,
}

impl Default for BlockState {
    fn default() -> Self {
        Self::AIR
    }
}

impl fmt::Display for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAMESPACE}{}", self.name())?;
        let (mut separator, mut end) = ('[', "");
        for (name, value) in self.properties() {
            write!(f, "{separator}{name}={value}")?;
            (separator, end) = (',', "]");
        }
        f.write_str(end)
    }
}

impl fmt::Debug for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for BlockState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BlockState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_name(deserializer, Self::parse)
    }
}
