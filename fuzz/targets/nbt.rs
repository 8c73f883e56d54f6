//! Any bytes as a file's NBT, a packet's NBT, SNBT and an item: whatever is read can be written, and reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mortar_data::{DATA_VERSION, ItemStack};
use mortar_nbt::{Tag, Value, kind};
use mortar_protocol::{
    Compression, Frames,
    clientbound::{self, Marks},
};

/// Those of 1.13, 1.20.5 and today, since each spells items in its own way.
const DATA_VERSIONS: [i32; 3] = [1519, 3837, DATA_VERSION];

fuzz_target!(|bytes: &[u8]| {
    read_document(bytes);
    if let Ok(Some(value)) = Value::read_network(&mut &*bytes) {
        check_value(&value);
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(value) = Value::parse(text) {
        check_value(&value);
    }
    // An unknown item gets a suggestion from every item's name, which would take nearly all of the time.
    if text.starts_with("stone[")
        && let Ok(stack) = ItemStack::parse(text, 1)
    {
        check_stack(&stack);
    }
});

fn read_document(bytes: &[u8]) {
    let Ok(root) = mortar_nbt::parse(bytes) else { return };
    visit(Tag::Compound(root));
    for version in DATA_VERSIONS {
        if let Ok(Some(stack)) = ItemStack::from_nbt(root, version) {
            check_stack(&stack);
        }
    }
}

fn visit(tag: Tag) {
    let _ = (tag.int(), tag.string(), tag.vector());
    tag.list().inspect(|list| list.iter().for_each(visit));
    tag.compound().inspect(|compound| compound.entries().for_each(|(_, entry)| visit(entry)));
}

fn check_value(value: &Value) {
    assert_eq!(Value::parse(&value.to_string()).as_ref(), Ok(value));
    mortar_data::markup_of(value);
    let mut bytes = Vec::new();
    value.write_network(&mut bytes);
    assert_eq!(Value::read_network(&mut &*bytes), Ok(Some(value.clone())));
    // Text mutates into a valid item far more often than bytes do. A document is the network form with an empty name.
    if let [kind::COMPOUND, payload @ ..] = &*bytes {
        read_document(&[&[kind::COMPOUND, 0, 0], payload].concat());
    }
}

fn check_stack(stack: &ItemStack) {
    assert_eq!(ItemStack::parse(&stack.item_text(), stack.count).as_ref(), Ok(stack));
    let mut frames = Frames::new(Compression::OFF);
    clientbound::set_slot(&mut frames, 0, 0, 0, Some(stack), Marks::On);
    assert_eq!(frames.oversized_packets(), 0);
}
