//! The id types of the registries in which one name is one id.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    generated,
    names::{NAMESPACE, NameTable, UnknownName, deserialize_name, without_namespace},
    renames::{Registry, current_name},
};

macro_rules! id_type {
    ($(#[$doc:meta])* $type:ident, $what:literal, $table:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub(crate) u16);

        impl $type {
            const TABLE: NameTable =
                NameTable { what: $what, names: &generated::$table::NAMES, by_name: &generated::$table::BY_NAME };

            /// Finds an entry by its name, in any letter case, with or without `minecraft:`. The error suggests the
            /// nearest name.
            pub fn parse(text: &str) -> Result<Self, UnknownName> {
                Self::TABLE.parse(text).map(Self)
            }

            /// Finds an entry as `parse` does, but a miss spends no time on a suggestion.
            pub fn find(text: &str) -> Option<Self> {
                Self::TABLE.find(text).map(Self)
            }

            /// The entry with this id in Minecraft's registry, if there is one.
            #[inline]
            pub fn from_id(id: u32) -> Option<Self> {
                ((id as usize) < Self::TABLE.names.len()).then_some(Self(id as u16))
            }

            /// The id in Minecraft's registry.
            #[inline]
            pub const fn id(self) -> u16 {
                self.0
            }

            /// The entry's name, without the namespace.
            #[inline]
            pub fn name(self) -> &'static str {
                Self::TABLE.names[usize::from(self.0)]
            }

            /// Every name, in the order of the ids.
            pub fn names() -> impl Iterator<Item = &'static str> {
                Self::TABLE.names.iter().copied()
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{NAMESPACE}{}", self.name())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserialize_name(deserializer, Self::parse)
            }
        }
    };
}

/// Gives an id type a constant for each entry. The generated tables call it.
macro_rules! constants {
    ($type:ident: $($name:ident = $id:literal,)*) => {
        impl crate::$type {
            $(pub const $name: Self = Self($id);)*
        }
    };
}

pub(crate) use constants;

id_type! {
    /// A type of block, such as `oak_log`, whatever its properties.
    Block, "block", blocks
}

id_type! {
    /// A type of entity, such as `zombie`.
    EntityKind, "entity type", entities
}

id_type! {
    /// A type of item, such as `iron_sword`.
    Item, "item", items
}

id_type! {
    /// A status effect, such as `slowness`.
    Effect, "effect", effects
}

/// Adds the look-ups for names from files, which the game may have changed since.
macro_rules! renamed_in {
    ($($type:ident: $registry:ident),*) => {$(
        impl $type {
            /// Finds what a file of `data_version` calls `text`.
            pub fn find_at(text: &str, data_version: i32) -> Option<Self> {
                Self::find(Self::current_name(text, data_version))
            }

            /// Does as [`find_at`](Self::find_at), with an error that suggests the nearest name.
            pub fn parse_at(text: &str, data_version: i32) -> Result<Self, UnknownName> {
                Self::parse(Self::current_name(text, data_version))
            }

            fn current_name(text: &str, data_version: i32) -> &str {
                let is_in_use = |name: &str| Self::find(name).is_some();
                current_name(Registry::$registry, without_namespace(text), data_version, is_in_use)
            }
        }
    )*};
}

renamed_in!(EntityKind: EntityKinds, Item: Items, Effect: Effects, Biome: Biomes);

id_type! {
    /// A sound event, such as `entity.zombie.hurt`.
    Sound, "sound", sounds
}

id_type! {
    /// A type of particle, such as `flame`.
    Particle, "particle", particles
}

id_type! {
    /// A type of item component, such as `damage`.
    Component, "component", components
}

id_type! {
    /// An enchantment, such as `sharpness`.
    Enchantment, "enchantment", enchantments
}

id_type! {
    /// A biome, such as `plains`. Its id is its place in the registry that clients are sent.
    Biome, "biome", biomes
}

id_type! {
    /// A kind of block entity, such as `sign`, which a family of blocks shares.
    BlockEntityKind, "block entity", block_entities
}
