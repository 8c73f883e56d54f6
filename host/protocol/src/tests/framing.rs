use std::io::{Read, Write};

use flate2::{read::ZlibDecoder, write::ZlibEncoder};
use mortar_data::Random;

use super::{hex, unframe, unframer};
use crate::{Compression, DecodeError, Frames, MAX_FRAME_BYTES, MAX_INFLATED_BYTES, Put, Reader, Unframer};

fn framed(compression: Compression, body: &[u8]) -> Frames {
    let mut frames = Frames::new(compression);
    frames.packet(1, |out| out.bytes(body));
    frames
}

fn compressed_frame(declared_size: usize, packet: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    let mut encoder = ZlibEncoder::new(frame.count(declared_size), flate2::Compression::default());
    encoder.write_all(packet).unwrap();
    Vec::new().byte_array(encoder.finish().unwrap()).clone()
}

#[test]
fn var_ints_are_seven_bits_a_byte_lowest_first() {
    for (value, bytes) in [(0, "00"), (127, "7f"), (128, "8001"), (25565, "ddc701"), (-1, "ffffffff0f")] {
        assert_eq!(*Vec::new().var_int(value), hex(bytes));
        assert_eq!(Reader::new(&hex(bytes)).var_int(), Ok(value));
    }
    assert_eq!(Reader::new(&hex("808080808000")).var_int(), Err(DecodeError::Invalid("VarInt")));
}

#[test]
fn a_length_takes_as_many_bytes_as_it_needs() {
    for (body_bytes, header) in [(126, "7f01"), (127, "800101"), (MAX_FRAME_BYTES - 1, "ffff7f01")] {
        let body = vec![7; body_bytes];
        assert_eq!(framed(Compression::OFF, &body).as_bytes(), [hex(header), body].concat());
    }
}

#[test]
fn compression_starts_exactly_at_the_threshold() {
    let compression = Compression::new(Some(64));
    assert_eq!(framed(compression, &[7; 62]).as_bytes(), [&[64, 0, 1][..], &[7; 62]].concat());

    let frame = framed(compression, &[7; 63]).take();
    assert_eq!(frame[..2], [frame.len() as u8 - 1, 64]);
    let mut packet = Vec::new();
    ZlibDecoder::new(&frame[2..]).read_to_end(&mut packet).unwrap();
    assert_eq!(packet, [&[1][..], &[7; 63]].concat());
}

#[test]
fn data_that_does_not_compress_survives() {
    let compression = Compression::new(Some(64));
    let mut random = Random::new(1, "noise");
    let body: Vec<u8> = (0..300_000).map(|_| random.next_u64() as u8).collect();
    assert_eq!(unframe(compression, framed(compression, &body).as_bytes()), [[vec![1], body].concat()]);
}

#[test]
fn a_packet_too_large_for_a_client_is_left_out() {
    for (compression, size) in [(Compression::OFF, MAX_FRAME_BYTES), (Compression::new(Some(64)), MAX_INFLATED_BYTES)] {
        let mut frames = framed(compression, &[7]);
        frames.packet(2, |out| out.bytes(&vec![0; size]));
        assert_eq!(unframe(compression, frames.as_bytes()), [[1, 7]]);
        assert_eq!(frames.oversized_packets(), 1);
    }
}

#[test]
fn a_frame_waits_for_its_last_byte() {
    let frame = framed(Compression::OFF, &[7; 200]).take();
    for length in 0..frame.len() {
        assert_eq!(unframer(Compression::OFF).first(&frame[..length]), Ok(None));
    }
}

#[test]
fn limits_apply_to_what_a_header_declares() {
    let unframer = Unframer { max_frame_bytes: 100, max_inflated_bytes: 1000, ..unframer(Compression::new(Some(64))) };
    assert_eq!(unframer.first(&[101]), Err(DecodeError::TooLarge { size: 101, limit: 100 }));
    assert_eq!(unframer.first(&hex("808080")), Err(DecodeError::Invalid("VarInt")));
    let frame = compressed_frame(1001, &[0; 1001]);
    assert_eq!(unframer.first(&frame), Err(DecodeError::TooLarge { size: 1001, limit: 1000 }));
}

#[test]
fn a_frame_must_inflate_to_its_declared_size() {
    let unframer = unframer(Compression::new(Some(64)));
    assert_eq!(unframer.first(&compressed_frame(100, &[3; 100])).unwrap().unwrap().packet[..], [3; 100]);
    for (declared, actual) in [(100, 99), (100, 101), (100, 1_000_000), (63, 63)] {
        assert!(unframer.first(&compressed_frame(declared, &vec![0; actual])).is_err(), "{declared} {actual}");
    }
}
