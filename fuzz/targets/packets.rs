//! Any bytes from a client, in every state of the protocol, bare and in frames.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mortar_data::ItemStack;
use mortar_protocol::{
    Compression, Profile, Reader, Unframer,
    serverbound::{Configuration, Handshake, Login, Play, Status},
};

const MAX_BYTES: usize = 64 << 10;

fuzz_target!(|bytes: &[u8]| {
    decode(bytes);
    // What a proxy forwards.
    let _ = Profile::read(&mut Reader::new(bytes));
    for compression in [Compression::OFF, Compression::new(Some(4))] {
        let unframer = Unframer { compression, max_frame_bytes: MAX_BYTES, max_inflated_bytes: MAX_BYTES };
        let mut stream = bytes;
        while let Ok(Some(frame)) = unframer.first(stream) {
            assert!(frame.wire_bytes > 0 && frame.packet.len() <= MAX_BYTES);
            decode(&frame.packet);
            stream = &stream[frame.wire_bytes..];
        }
    }
});

fn decode(packet: &[u8]) {
    let _ = (Handshake::decode(packet), Status::decode(packet), Login::decode(packet), Configuration::decode(packet));
    match Play::decode(packet) {
        Ok(Play::Chat(text) | Play::Command(text)) => {
            assert!(!text.contains(|letter: char| letter.is_ascii_control() || letter == '§'));
        }
        // The save keeps a stack as this text.
        Ok(Play::CreativeSlot { stack: Some(claimed), .. }) => {
            let stack = claimed.stack;
            assert_eq!(ItemStack::parse(&stack.item_text(), stack.count), Ok(stack));
        }
        _ => {}
    }
}
