//! Notices what a map holds besides blocks. Mortar does not read it, and says so once for each kind.

use mortar_nbt::{Compound, List, Tag};

use crate::warnings::Warnings;

const ITEMS: &str = "the items in chests and other containers are not read, so the containers are empty";
const SIGN_TEXT: &str = "the text on signs is not read, so the signs are blank";
const BLOCK_DATA: &str = "the extra data of blocks such as banners, heads, spawners and command blocks is not read";
const ENTITIES: &str = "entities such as mobs, item frames, paintings and armour stands are not read";

/// Each level down goes over its bytes again. Whatever is deeper is taken to have content.
const MAX_DEPTH: usize = 4;
/// How the game and common servers write an empty line. Before 1.21.5 a line is JSON.
const BLANK_LINES: [&str; 6] =
    ["", "null", r#""""#, r#"{"text":""}"#, r#"{"extra":[""],"text":""}"#, r#"{"extra":[{"text":""}],"text":""}"#];

pub(crate) fn note_entities(warnings: &Warnings) {
    warnings.add_always(ENTITIES);
}

pub(crate) fn note_entity_list(entities: Option<List<'_>>, warnings: &Warnings) {
    if entities.is_some_and(|entities| entities.len() > 0) {
        note_entities(warnings);
    }
}

pub(crate) fn note_block_entities(block_entities: Option<List<'_>>, warnings: &Warnings) {
    for block_entity in block_entities.unwrap_or_default().iter().filter_map(Tag::compound) {
        // Sponge version 3 wraps the game's own tags.
        note_block_entity(block_entity.get("Data", Tag::compound).unwrap_or(block_entity), warnings);
    }
}

pub(crate) fn note_block_entity(block_entity: Compound<'_>, warnings: &Warnings) {
    for message in block_entity.entries().filter_map(|(name, tag)| what_is_lost(name, tag)) {
        warnings.add_always(message);
    }
}

/// Lists the tags that do not matter rather than those that do, so that a later version's or a mod's are noticed.
fn what_is_lost(name: &str, tag: Tag<'_>) -> Option<&'static str> {
    match name {
        "Items" | "item" | "RecordItem" | "Book" | "LootTable" => has_content(tag, 0).then_some(ITEMS),
        "Text1" | "Text2" | "Text3" | "Text4" => has_content(tag, 0).then_some(SIGN_TEXT),
        "front_text" | "back_text" => has_content(tag.compound()?.get("messages", Some)?, 0).then_some(SIGN_TEXT),
        // What the block is, and where.
        "id" | "Id" | "Pos" => None,
        // What the game keeps even for a block that nobody has filled.
        "Color" | "CookingTimes" | "CookingTotalTimes" | "RecipesUsed" | "listener" | "FlowerPos" | "flower_pos" => {
            None
        }
        "CustomName" if matches!(tag.string(), Some("@" | r#""@""# | r#"{"text":"@"}"#)) => None,
        // A beacon's effect, before it had a name.
        "Primary" => (tag.int()? > 0).then_some(BLOCK_DATA),
        _ => has_content(tag, 0).then_some(BLOCK_DATA),
    }
}

/// Numbers alone are timers and flags, which every such block has.
fn has_content(tag: Tag<'_>, depth: usize) -> bool {
    match tag {
        Tag::Integer(_) | Tag::Float => false,
        Tag::String(_) => tag.string().is_some_and(|text| !BLANK_LINES.contains(&text) && text != "minecraft:air"),
        Tag::ByteArray(bytes) => !bytes.is_empty(),
        Tag::IntArray(ints) => !ints.is_empty(),
        Tag::LongArray(longs) => !longs.is_empty(),
        Tag::List(list) => list.iter().any(|inner| depth == MAX_DEPTH || has_content(inner, depth + 1)),
        Tag::Compound(tags) => tags.entries().any(|(_, inner)| depth == MAX_DEPTH || has_content(inner, depth + 1)),
    }
}
