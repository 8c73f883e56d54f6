//! Notices what a map holds that Mortar does not read or does not act on, and says so once for each kind.

use mortar_data::BlockEntityKind;
use mortar_nbt::{List, Tag};

use crate::warnings::Warnings;

const LOOT: &str = "loot tables are not rolled, so the containers that have one are empty";
const ITEMS: &str = "the items in furnaces, hoppers, lecterns and the like are kept, but these blocks do not open";
const BLOCK_DATA: &str = "the data of blocks such as spawners, beehives and command blocks is kept, but has no effect";
const WITHOUT_BLOCK: &str = "the data of blocks that are unknown or no longer there is not read";
const CLICKS: &str = "the commands on signs are not read, so clicking a sign does nothing";
const ENTITIES: &str = "entities such as mobs, item frames, paintings and armour stands are not read";

/// Each level down goes over its bytes again. Whatever is deeper is taken to have content.
const MAX_DEPTH: usize = 4;

pub(crate) fn note_entities(warnings: &Warnings) {
    warnings.add_always(ENTITIES);
}

pub(crate) fn note_entity_list(entities: Option<List<'_>>, warnings: &Warnings) {
    if entities.is_some_and(|entities| !entities.is_empty()) {
        note_entities(warnings);
    }
}

pub(crate) fn note_without_block<'a>(mut tags: impl Iterator<Item = (&'a str, Tag<'a>)>, warnings: &Warnings) {
    if tags.any(|(_, tag)| has_content(tag, 0)) {
        warnings.add_always(WITHOUT_BLOCK);
    }
}

/// `kept` are the tags of a block that are neither its items nor a sign's text.
pub(crate) fn note_kept<'a>(
    kind: BlockEntityKind,
    has_items: bool,
    kept: impl Iterator<Item = (&'a str, Tag<'a>)>,
    warnings: &Warnings,
) {
    let shut_in = (has_items && !kind.is_chest()).then_some(ITEMS);
    kept.filter_map(|(name, tag)| what_is_idle(name, tag)).chain(shut_in).for_each(|text| warnings.add_always(text));
}

pub(crate) fn note_clicks(line: Tag<'_>, warnings: &Warnings) {
    let is_clickable = match line {
        Tag::Compound(component) => component.has("click_event"),
        _ => line.string().is_some_and(|json| json.contains("\"clickEvent\"")),
    };
    if is_clickable {
        warnings.add_always(CLICKS);
    }
}

/// Lists the tags that do not matter rather than those that do, so that a later version's or a mod's are noticed.
fn what_is_idle(name: &str, tag: Tag<'_>) -> Option<&'static str> {
    match name {
        "LootTable" => has_content(tag, 0).then_some(LOOT),
        "Items" | "item" | "RecordItem" | "Book" => has_content(tag, 0).then_some(ITEMS),
        // What clients are sent to draw.
        "patterns" | "Patterns" | "profile" | "SkullOwner" | "Owner" | "ExtraType" | "sherds" => None,
        // What the game keeps even for a block that nobody has filled.
        "CookingTimes" | "CookingTotalTimes" | "RecipesUsed" | "listener" | "FlowerPos" | "flower_pos" => None,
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
        Tag::String(text) => !matches!(text, b"" | b"minecraft:air"),
        Tag::ByteArray(bytes) => !bytes.is_empty(),
        Tag::IntArray(ints) => !ints.is_empty(),
        Tag::LongArray(longs) => !longs.is_empty(),
        Tag::List(list) => list.iter().any(|inner| depth == MAX_DEPTH || has_content(inner, depth + 1)),
        Tag::Compound(tags) => tags.entries().any(|(_, inner)| depth == MAX_DEPTH || has_content(inner, depth + 1)),
    }
}
