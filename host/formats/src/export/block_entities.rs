//! Writes what a block holds.

use mortar_data::{BlockEntity, BlockEntityKind, Sign, SignText, component_of};
use mortar_nbt::{CompoundWriter, Map, Value};

use crate::error::Cause;

/// Adds a block's own tags to those that say what it is and where.
pub(super) fn write(
    place: CompoundWriter,
    kind: BlockEntityKind,
    entity: Option<&BlockEntity>,
) -> Result<CompoundWriter, Cause> {
    let nothing = BlockEntity::default();
    let BlockEntity { items, sign, kept } = entity.unwrap_or(&nothing);
    let mut tags = kept.as_ref().map(|kept| kept.for_today(kind)).unwrap_or_default();
    if !items.is_empty() {
        let mut stacks = Vec::new();
        for (slot, stack) in items {
            let mut stack = stack.to_nbt().map_err(|cause| Cause::Damaged(cause.to_string()))?;
            stack.insert("Slot".to_owned(), Value::Byte(slot.cast_signed()));
            stacks.push(Value::Compound(stack));
        }
        // The stacks that Mortar could not read go back too, unless their slots have been filled.
        let is_free = |stack: &&Value| {
            let slot = stack.get("Slot").and_then(Value::as_integer).unwrap_or(0);
            items.iter().all(|&(taken, _)| i64::from(taken) != slot)
        };
        stacks.extend(tags.get("Items").and_then(Value::as_list).unwrap_or_default().iter().filter(is_free).cloned());
        tags.insert("Items".to_owned(), Value::List(stacks));
        // The game does not read the items of a container that has a loot table.
        tags.retain(|name, _| !name.starts_with("LootTable"));
    }
    if kind.is_sign() {
        add_sign(&mut tags, sign.as_deref().unwrap_or(&Sign::default()));
    }
    Ok(tags.iter().fold(place, |all, (name, value)| all.value(name, value)))
}

fn add_sign(tags: &mut Map, Sign { front, back, is_waxed }: &Sign) {
    let entries = [("front_text", side(front)), ("back_text", side(back)), ("is_waxed", (*is_waxed).into())];
    tags.extend(entries.map(|(name, value)| (name.to_owned(), value)));
}

fn side(SignText { lines, colour, is_glowing }: &SignText) -> Value {
    let components = lines.each_ref().map(|line| component_of(line, []));
    // Most programs expect bare strings, but take one that looks like JSON for the form from before 1.21.5.
    let bare = |component: &Value| {
        let text = component.get("text").filter(|_| component.get("extra").is_none())?;
        (!text.as_str()?.starts_with(['"', '{', '['])).then(|| text.clone())
    };
    let messages = components.iter().map(bare).collect::<Option<_>>().unwrap_or_else(|| components.to_vec());
    Value::compound([
        ("messages", Value::List(messages)),
        ("color", colour.name().into()),
        ("has_glowing_text", (*is_glowing).into()),
    ])
}
