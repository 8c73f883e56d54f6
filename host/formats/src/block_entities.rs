//! Reads what a block holds, in the forms of every version since 1.13.
//!
//! The block decides what its data means, as in the game. Nothing here is an error: what cannot be used is kept if
//! possible, and named in a warning.

use mortar_data::{
    BlockEntity, BlockEntityKind, BlockState, DyeColour, ItemStack, KeptTags, Sign, SignText, markup_from_nbt,
};
use mortar_nbt::{Compound, CompoundWriter, List, Tag, Value};

use crate::{
    palette::{BlockResolver, OLDEST_DATA_VERSION},
    unread,
};

/// A lectern with the longest book that a player can write is about a third of this.
const MAX_KEPT_BYTES: usize = 1 << 20;
/// The game lets a player type 384 characters, of which about 15 show.
const MAX_LINE_BYTES: usize = 2_048;
/// These say what the block is and where, which the chunk knows.
const PLACE_TAGS: [&str; 7] = ["id", "Id", "Pos", "x", "y", "z", "keepPacked"];
const OLD_LINES: [&str; 4] = ["Text1", "Text2", "Text3", "Text4"];
const SIGN_TAGS: [&str; 5] = ["front_text", "back_text", "is_waxed", "Color", "GlowingText"];

/// `None` if the block holds nothing.
pub(crate) fn read(tags: Compound<'_>, block: BlockState, file: BlockResolver<'_>) -> Option<BlockEntity> {
    let Some(kind) = BlockEntityKind::of(block) else {
        unread::note_without_block(tags.entries().filter(|(name, _)| !PLACE_TAGS.contains(name)), file.warnings);
        return None;
    };
    let stacks = tags.get("Items", Tag::list).filter(|_| kind.slot_count() > 0);
    let (items, unread_stacks) = stacks.map(|stacks| read_items(stacks, kind, file)).unwrap_or_default();
    let is_read = |name: &str| {
        PLACE_TAGS.contains(&name)
            || (name == "Items" && stacks.is_some())
            || (kind.is_sign() && (SIGN_TAGS.contains(&name) || OLD_LINES.contains(&name)))
    };
    let rest = || tags.entries().filter(|&(name, tag)| !is_read(name) && !is_hollow(tag));
    unread::note_kept(kind, !items.is_empty(), rest(), file.warnings);
    let names: Vec<&str> = rest().map(|(name, _)| name).collect();
    let entity = BlockEntity {
        items,
        sign: kind.is_sign().then(|| read_sign(tags, file)).filter(|sign| *sign != Sign::default()).map(Box::new),
        kept: keep(tags, &names, unread_stacks, file),
    };
    (!entity.is_empty()).then_some(entity)
}

/// Returns the stacks by slot, and those that could not be read.
fn read_items(stacks: List<'_>, kind: BlockEntityKind, file: BlockResolver<'_>) -> (Vec<(u8, ItemStack)>, Vec<Value>) {
    let (mut slots, mut unread) = (vec![None; kind.slot_count().into()], Vec::new());
    // A slot's number is a byte.
    for stack in stacks.iter().filter_map(Tag::compound).take(256) {
        let slot = usize::try_from(stack.get("Slot", Tag::int).unwrap_or(0)).ok();
        let cause = match (slot.and_then(|slot| slots.get_mut(slot)), ItemStack::from_nbt(stack, file.data_version)) {
            (Some(slot), Ok(read)) => {
                *slot = read;
                continue;
            }
            (None, Ok(_)) => format!("a {} has no such slot", kind.name()),
            (_, Err(error)) => error.to_string(),
        };
        file.warnings.add(format_args!("an item was left out of its container: {cause}"));
        unread.extend(stack.to_map().map(Value::Compound));
    }
    let mut items: Vec<_> = (0..=u8::MAX).zip(slots).filter_map(|(slot, stack)| Some((slot, stack?))).collect();
    items.shrink_to_fit();
    (items, unread)
}

fn read_sign(tags: Compound<'_>, file: BlockResolver<'_>) -> Sign {
    let side = |name| {
        let side = tags.get(name, Tag::compound)?;
        let mut lines = side.get("messages", Tag::list).unwrap_or_default().iter();
        Some(read_side([(); 4].map(|()| lines.next()), side, ["color", "has_glowing_text"], file))
    };
    // Before 1.20 a sign has one side, whose lines are always JSON.
    let old_file = BlockResolver { data_version: OLDEST_DATA_VERSION, ..file };
    let old_side = || read_side(OLD_LINES.map(|name| tags.get(name, Some)), tags, ["Color", "GlowingText"], old_file);
    Sign {
        front: side("front_text").unwrap_or_else(old_side),
        back: side("back_text").unwrap_or_default(),
        is_waxed: is_set(tags, "is_waxed"),
    }
}

fn read_side(lines: [Option<Tag<'_>>; 4], side: Compound<'_>, names: [&str; 2], file: BlockResolver<'_>) -> SignText {
    // Editors stamp a new version on lines that are still JSON, in which even a blank line has quotes.
    let is_json = |line: &Option<Tag<'_>>| matches!(line, Some(Tag::String([b'"', .., b'"'] | [b'{', b'"', .., b'}'])));
    let data_version = if lines.iter().all(is_json) { OLDEST_DATA_VERSION } else { file.data_version };
    let markup = |line: Tag<'_>| {
        // A list has one type, so a string among compounds is wrapped under an empty key.
        let line = line.compound().and_then(|wrapper| wrapper.get("", Some)).unwrap_or(line);
        unread::note_clicks(line, file.warnings);
        let mut markup = markup_from_nbt(line, data_version);
        if markup.len() > MAX_LINE_BYTES {
            file.warnings.add(format_args!("lines on signs were cut to {MAX_LINE_BYTES} bytes"));
            markup = markup[..markup.floor_char_boundary(MAX_LINE_BYTES)].to_owned();
        }
        markup
    };
    let [colour, glow] = names;
    SignText {
        lines: lines.map(|line| line.map(markup).unwrap_or_default()),
        colour: side.get(colour, Tag::string).and_then(|name| DyeColour::parse(name).ok()).unwrap_or(DyeColour::Black),
        is_glowing: is_set(side, glow),
    }
}

fn keep(tags: Compound<'_>, names: &[&str], unread_stacks: Vec<Value>, file: BlockResolver<'_>) -> Option<KeptTags> {
    if names.is_empty() && unread_stacks.is_empty() {
        return None;
    }
    let document = tags.to_map().ok().map(|mut all| {
        let stacks = (!unread_stacks.is_empty()).then_some(("Items", Value::List(unread_stacks)));
        let entries = names.iter().filter_map(|&name| Some((name, all.remove(name)?))).chain(stacks);
        let mut document =
            entries.fold(CompoundWriter::default(), |kept, (name, value)| kept.value(name, &value)).into_document();
        document.shrink_to_fit();
        document
    });
    let document = document.filter(|document| document.len() <= MAX_KEPT_BYTES);
    if document.is_none() {
        file.warnings.add_always("the data of some blocks is too large to keep, and was left out");
    }
    Some(KeptTags { data_version: file.data_version, document: document? })
}

/// The game writes an empty list or compound where there is nothing to say.
fn is_hollow(tag: Tag<'_>) -> bool {
    match tag {
        Tag::List(list) => list.is_empty(),
        Tag::Compound(tags) => tags.entries().next().is_none(),
        _ => false,
    }
}

fn is_set(tags: Compound<'_>, name: &str) -> bool {
    tags.get(name, Tag::int).is_some_and(|flag| flag != 0)
}
