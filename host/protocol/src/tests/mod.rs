mod chunks;
mod decoding;
mod encoding;
mod framing;
mod registries;
mod stacks;
mod text;

use crate::{Compression, Frames, MAX_FRAME_BYTES, MAX_INFLATED_BYTES, Unframer};

/// The id and body of each packet that `add` makes.
fn packets(add: impl FnOnce(&mut Frames)) -> Vec<Vec<u8>> {
    let mut frames = Frames::new(Compression::OFF);
    add(&mut frames);
    unframe(Compression::OFF, frames.as_bytes())
}

fn unframe(compression: Compression, mut stream: &[u8]) -> Vec<Vec<u8>> {
    let mut packets = Vec::new();
    while !stream.is_empty() {
        let frame = unframer(compression).first(stream).unwrap().unwrap();
        stream = &stream[frame.wire_bytes..];
        packets.push(frame.packet.into_owned());
    }
    packets
}

fn unframer(compression: Compression) -> Unframer {
    Unframer { compression, max_frame_bytes: MAX_FRAME_BYTES, max_inflated_bytes: MAX_INFLATED_BYTES }
}

fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}
