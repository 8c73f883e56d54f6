//! What the rules need to know of a block state.

use std::fmt::Display;

use super::plain;

/// A block with its properties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub name: String,
    properties: Vec<(String, String)>,
    pub hardness: f32,
    /// Entities collide with some part of it.
    pub is_solid: bool,
    /// It fills its whole cube.
    pub is_full: bool,
}

impl Block {
    /// Reads a name such as `minecraft:wheat[age=3]`.
    pub fn named(text: &str) -> Self {
        let (name, properties) = plain(text).trim_end_matches(']').split_once('[').unwrap_or((plain(text), ""));
        let properties = properties.split(',').filter_map(|pair| pair.split_once('='));
        let properties = properties.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        Self { name: name.to_owned(), properties, ..Self::default() }
    }

    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    /// Returns a property that is a number, or 0 if the block lacks it.
    pub fn number(&self, key: &str) -> u32 {
        self.property(key).and_then(|value| value.parse().ok()).unwrap_or(0)
    }

    pub fn is(&self, switch: &str) -> bool {
        self.property(switch) == Some("true")
    }

    /// Names the same block with one property changed.
    pub fn with(&self, key: &str, value: impl Display) -> String {
        let others = self.properties.iter().filter(|(other, _)| other != key);
        let others: String = others.map(|(key, value)| format!("{key}={value},")).collect();
        format!("{}[{others}{key}={value}]", self.name)
    }

    pub fn is_air(&self) -> bool {
        matches!(self.name.as_str(), "air" | "cave_air" | "void_air")
    }

    pub fn has_water(&self) -> bool {
        matches!(self.name.as_str(), "water" | "bubble_column" | "kelp" | "kelp_plant" | "seagrass" | "tall_seagrass")
            || self.is("waterlogged")
    }

    /// Says whether a mob can stand in it, dry and unharmed.
    pub fn is_open(&self) -> bool {
        let is_harmful = matches!(self.name.as_str(), "lava" | "fire" | "powder_snow" | "sweet_berry_bush");
        !self.is_solid && !self.has_water() && !is_harmful
    }

    pub fn is_leaves(&self) -> bool {
        self.name.ends_with("_leaves")
    }

    pub fn is_log(&self) -> bool {
        self.name.ends_with("_log") || self.name.ends_with("_wood")
    }

    pub fn is_bed(&self) -> bool {
        self.name.ends_with("_bed")
    }

    /// Says whether it is a fence, a gate or a wall, which animals cannot jump.
    pub fn is_fence(&self) -> bool {
        ["_fence", "_fence_gate", "_wall"].iter().any(|ending| self.name.ends_with(ending))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_the_other_properties() {
        let furnace = Block::named("minecraft:furnace[facing=east,lit=false]");
        assert_eq!(furnace.with("lit", true), "furnace[facing=east,lit=true]");
        assert_eq!(
            (Block::named("wheat[age=7]").number("age"), Block::named("minecraft:stone").name),
            (7, "stone".into())
        );
    }
}
