//! The game's tags as bit sets, so that asking one is a single look-up.

use crate::{Block, BlockState, EntityKind, Error, Item, Result, generated, nearest};

macro_rules! tag_type {
    ($(#[$doc:meta])* $tag:ident, $member:ident, $table:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $tag(pub(crate) &'static [u64; generated::$table::NAMES.len().div_ceil(64)]);

        impl $member {
            /// Whether the game lists this in the tag.
            #[inline]
            pub fn has_tag(self, tag: $tag) -> bool {
                tag.0[usize::from(self.id() / 64)] >> (self.id() % 64) & 1 == 1
            }
        }
    };
}

tag_type! {
    /// A set of blocks that the game names, such as `mineable/axe`.
    BlockTag, Block, blocks
}

tag_type! {
    /// A set of entity types that the game names, such as `undead`.
    EntityTag, EntityKind, entities
}

tag_type! {
    /// A set of items that the game names, such as `swords`.
    ItemTag, Item, items
}

impl Item {
    /// Lists the ids of the items in the tag that a command names, such as `#minecraft:swords`.
    pub fn tagged(tag: &str) -> Option<&'static [u16]> {
        tag_members("item", tag.strip_prefix('#')?).ok()
    }
}

/// Lists the ids in a tag of one of the game's registries, such as `planks` of `item`.
pub fn tag_members(registry: &str, tag: &str) -> Result<&'static [u16]> {
    let name = crate::names::without_namespace(tag);
    let tags = generated::tags::TAGS.iter().filter(|(known, _)| *known == registry).flat_map(|(_, tags)| *tags);
    tags.clone().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, members)| members).ok_or_else(|| {
        let hint = nearest(name, tags.map(|&(known, _)| known)).map(|near| format!("; did you mean {near}?"));
        Error::NotFound(format!("there is no {registry} tag \"{name:.80}\"{}", hint.unwrap_or_default()))
    })
}

impl BlockState {
    /// Whether the game lists this state's block in the tag.
    #[inline]
    pub fn has_tag(self, tag: BlockTag) -> bool {
        self.block().has_tag(tag)
    }
}

/// Gives a tag type a constant for each tag. The generated tables call it.
macro_rules! constants {
    ($type:ident: $($name:ident = $members:expr,)*) => {
        impl crate::$type {
            $(pub const $name: Self = Self(&crate::tags::bits(&$members));)*
        }
    };
}

pub(crate) use constants;

pub(crate) const fn bits<const WORDS: usize>(mut members: &[u16]) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    while let [member, rest @ ..] = members {
        words[*member as usize / 64] |= 1 << (*member % 64);
        members = rest;
    }
    words
}
