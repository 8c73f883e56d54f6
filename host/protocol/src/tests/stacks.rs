//! The expected bytes follow minecraft-data's protocol.json and the order of its registries.

use mortar_data::ItemStack;
use mortar_nbt::Value;

use super::{hex, packets};
use crate::{
    Compression, Frames, Put,
    clientbound::{self, Marks},
    serverbound::{CreativeStack, Play},
};

fn stone(components: &str) -> ItemStack {
    ItemStack::parse(&format!("stone[{components}]"), 1).unwrap()
}

/// What follows the stack's count and item.
fn sent(stack: &ItemStack, marks: Marks) -> Vec<u8> {
    packets(|frames| clientbound::set_slot(frames, 0, 0, 0, Some(stack), marks)).remove(0).split_off(7)
}

fn claimed(component: &[u8]) -> CreativeStack {
    let mut packet = hex("37 0024 01 01 01 00");
    packet.u8(component[0]).byte_array(&component[1..]);
    let Ok(Play::CreativeSlot { stack: Some(stack), .. }) = Play::decode(&packet) else { panic!("no stack") };
    stack
}

/// Each component, its bytes, and whether it is taken from a client.
const SAMPLES: [(&str, &str, bool); 24] = [
    ("custom_data={a:1b}", "00 0a 01 0001 61 01 00", false),
    ("max_stack_size=9", "01 09", false),
    ("max_damage=300", "02 ac02", false),
    ("damage=10", "03 0a", true),
    ("unbreakable={}", "04", true),
    ("custom_name=a", "06 08 0001 61", false),
    ("item_model='a:b'", "0a 03 613a62", false),
    ("lore=[a]", "0b 01 08 0001 61", false),
    ("rarity=epic", "0c 03", true),
    ("enchantments={sharpness:5,flame:1}", "0d 02 0c01 2105", true),
    ("custom_model_data={floats:[1],colors:[I;2]}", "11 01 3f800000 00 00 01 00000002", false),
    ("tooltip_display={hidden_components:[lore]}", "12 00 01 0b", true),
    ("enchantment_glint_override=false", "15 00", false),
    ("stored_enchantments={mending:1}", "29 01 1701", true),
    ("dyed_color=0xff8800", "2a 00ff8800", true),
    ("potion_contents=mundane", "31 01 01 00 00 00", true),
    ("potion_contents={custom_effects:[{id:haste,duration:9}]}", "31 00 00 01 02 00 09 00 01 01 00 00", true),
    ("suspicious_stew_effects=[{id:speed}]", "33 01 00 a001", true),
    ("written_book_content={title:a,author:b,pages:[c]}", "35 0161 00 0162 00 01 08000163 00 00", false),
    ("trim={material:amethyst,pattern:coast}", "36 01 02", true),
    ("instrument=admire_goat_horn", "3b 01 01", true),
    ("fireworks={flight_duration:2,explosions:[{shape:star}]}", "43 02 01 02 00 00 00 00", true),
    ("profile=Al", "44 00 01 02416c 00 00 00 00 00 00", false),
    ("block_state={a:b}", "4a 01 0161 0162", true),
];

#[test]
fn what_a_client_draws_is_sent() {
    for (component, bytes, _) in SAMPLES {
        assert_eq!(sent(&stone(component), Marks::Off), hex(&format!("01 00 {bytes}")), "{component}");
    }
    assert_eq!(sent(&stone("!rarity,!tool,food={nutrition:1}"), Marks::Off), hex("00 01 0c"));
}

#[test]
fn a_creative_client_chooses_no_names_or_data() {
    for (component, bytes, is_taken) in SAMPLES {
        assert_eq!(claimed(&hex(bytes)).stack, stone(if is_taken { component } else { "" }), "{component}");
    }
    for malformed in ["0d 01 7f01", "0d 01 21ac02", "0d 02 2101", "03 0a00", "36 00 00"] {
        assert_eq!(claimed(&hex(malformed)).stack, stone(""), "{malformed}");
    }
}

#[test]
fn a_mark_comes_back_however_much_was_left_out() {
    let huge = format!("custom_data={{a:{}}}", "x".repeat(30_000));
    for stack in ["food={nutrition:1}", "custom_data={a:1}", "!custom_data", &huge].map(stone) {
        assert_eq!(claimed(&sent(&stack, Marks::On)[2..]).mark, Some(stack.fingerprint()));
    }
    assert_ne!(stone("food={nutrition:1}").fingerprint(), stone("food={nutrition:2}").fingerprint());
    assert_eq!(sent(&stone(""), Marks::On), [0, 0]);
}

#[test]
fn text_reaches_a_client_without_what_it_would_refuse() {
    let name = "[{text:a,bold:yes,font:'NO!',extra:[],click_event:7},{selector:'@a'},
        {translate:k,with:[5,{translate:j,with:[x]}]}]";
    let bytes = sent(&stone(&format!("custom_name={name}")), Marks::Off);
    let expected = "{text:a,extra:[{text:''},{translate:k,with:[{text:'5'},{translate:j}]}]}";
    assert_eq!(Value::read_network(&mut &bytes[3..]), Ok(Value::parse(expected).ok()));
}

#[test]
fn a_window_of_the_largest_stacks_fits_in_a_packet() {
    let heavy = stone(&format!("damage=1,custom_data={{a:[{}]}}", "1L,".repeat(10_000)));
    assert_eq!(sent(&heavy, Marks::Off), hex("01 00 03 01"));
    let stack = heavy.labelled(Some("&ax".repeat(85)), vec!["&a&k&l&m&n&ox".repeat(19); 32]).unwrap();
    let mut frames = Frames::new(Compression::OFF);
    clientbound::window_items(&mut frames, 1, 0, [Some(&stack); 90], Some(&stack), Marks::On);
    assert_eq!((frames.oversized_packets(), frames.len() > 91 * 16_000), (0, true));
}
