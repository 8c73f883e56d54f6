use mortar_data::{BlockPos, DVec3, Item, Random};

use super::{hex, unframer};
use crate::{Compression, DecodeError, Put, Reader, serverbound::*};

const STATES: [&str; 5] = ["handshaking", "status", "login", "configuration", "play"];
const BLOCK: BlockPos = BlockPos::new(-17, -5, 33);

/// Each packet's state, name and bytes.
fn samples() -> impl Iterator<Item = (&'static str, &'static str, Vec<u8>)> {
    include_str!("serverbound.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        (words[0], words[1], hex(words[2]))
    })
}

fn play(name: &str) -> Play {
    Play::decode(&samples().find(|sample| (sample.0, sample.1) == ("play", name)).unwrap().2).unwrap()
}

fn decode(state: &str, packet: &[u8]) -> Result<(), DecodeError> {
    match state {
        "handshaking" => Handshake::decode(packet).map(drop),
        "status" => Status::decode(packet).map(drop),
        "login" => Login::decode(packet).map(drop),
        "configuration" => Configuration::decode(packet).map(drop),
        _ => Play::decode(packet).map(drop),
    }
}

#[test]
fn every_packet_is_read_to_its_last_byte() {
    assert_eq!(samples().filter(|sample| sample.0 == "play").count(), 66);
    for (state, name, packet) in samples() {
        assert_eq!(decode(state, &packet), Ok(()), "{name}");
        if !["custom_payload", "custom_click_action", "login_plugin_response"].contains(&name) {
            assert_eq!(decode(state, &[&packet[..], &[0]].concat()), Err(DecodeError::Surplus(1)), "{name}");
            assert!((0..packet.len()).all(|length| decode(state, &packet[..length]).is_err()), "{name}");
        }
    }
    assert_eq!(Play::decode(&[66]), Err(DecodeError::UnknownPacket(66)));
}

#[test]
fn values_land_in_their_fields() {
    let (point, look) = (DVec3::splat(1.5), Look { yaw: 1.5, pitch: 1.5 });
    let stack = Some(ClaimedStack { item: Item::parse("stone").unwrap(), count: 1, has_components: true });
    let stone = mortar_data::ItemStack::parse("stone", 1).unwrap();
    let movement = Movement { position: Some(point), look: Some(look), on_ground: true, against_wall: false };
    let placing = UseOnBlock { hand: Hand::Off, position: BLOCK, face: Face::Up, cursor: point, sequence: 1 };
    let (mode, changed) = (ClickMode::QuickMove, vec![(1, stack)]);
    for (name, expected) in [
        ("position_look", Play::Move(movement)),
        (
            "block_dig",
            Play::Action { action: PlayerAction::AbortDigging, position: BLOCK, face: Face::Up, sequence: 1 },
        ),
        ("block_place", Play::UseOnBlock(placing)),
        ("use_entity", Play::Interact { entity: 1, how: Interact::Attack, sneaking: true }),
        ("entity_action", Play::PlayerCommand(PlayerCommand::StartSprinting)),
        ("window_click", Play::Click(Click { window: 1, state: 1, slot: 1, button: 1, mode, changed, cursor: stack })),
        ("set_creative_slot", Play::CreativeSlot { slot: 1, stack: Some(CreativeStack { stack: stone, mark: None }) }),
        ("chat_message", Play::Chat("hi".into())),
        ("chat_command_signed", Play::Command("hi".into())),
        ("client_command", Play::Respawn),
        ("update_sign", Play::UpdateSign(BLOCK, ["hi"; 4].map(String::from))),
    ] {
        assert_eq!(play(name), expected);
    }
    let how = Interact::UseAt(DVec3::new(1.0, 2.0, 0.0), Hand::Main);
    let use_at = Play::decode(&hex("19 05 02 3f800000 40000000 00000000 00 00"));
    assert_eq!(use_at, Ok(Play::Interact { entity: 5, how, sneaking: false }));
}

#[test]
fn floats_are_finite() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let invalid = Err(DecodeError::Invalid("number"));
        assert_eq!(Play::decode(vec![0x1d].point(DVec3::new(0.0, bad.into(), 0.0)).u8(0)), invalid);
        assert_eq!(Play::decode(vec![0x1f].f32(0.0).f32(bad).u8(0)), invalid);
    }
    for (sent, chunks_per_tick) in [(f32::NAN, 0.01), (f32::INFINITY, 1_024.0)] {
        assert_eq!(Play::decode(vec![0x0a].f32(sent)), Ok(Play::ChunkBatchReceived { chunks_per_tick }));
    }
}

#[test]
fn chat_is_short_and_printable() {
    let chat = |text: &str| Play::decode(vec![8].string(text).bytes(&[0; 22]));
    assert_eq!(chat(&"€".repeat(256)), Ok(Play::Chat("€".repeat(256))));
    assert_eq!(chat("a\u{9b}b"), Ok(Play::Chat("a\u{fffd}b".into())));
    for text in [&"a".repeat(257), "two\nlines", "\x1b[2J", "§cred"] {
        assert!(chat(text).is_err(), "{text:?}");
    }
}

#[test]
fn nbt_is_bounded_in_depth_and_length() {
    let deep = [vec![mortar_nbt::kind::LIST], hex("09 00000001").repeat(100_000)].concat();
    for tag in [deep, hex("09 00 7fffffff"), hex("0c 7fffffff")] {
        assert!(Reader::new(&tag).nbt().is_err());
    }
}

#[test]
fn random_damaged_and_truncated_bytes_never_panic() {
    let mut random = Random::new(774, "packets");
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    let samples: Vec<_> = samples().map(|sample| sample.2).collect();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..50_000 {
        let mut bytes = samples[below(samples.len())].clone();
        match below(3) {
            0 => bytes.splice(1.., (0..below(64)).map(|_| below(256) as u8)).for_each(drop),
            1 => bytes.truncate(below(bytes.len()) + 1),
            _ => {}
        }
        for _ in 0..below(4) {
            let at = below(bytes.len());
            bytes[at] = [0, 0x7f, 0x80, 0xff, below(256) as u8][below(5)];
        }
        let frames = [Compression::OFF, Compression::new(Some(32))].map(|mode| unframer(mode).first(&bytes).map(drop));
        for outcome in STATES.map(|state| decode(state, &bytes)).into_iter().chain(frames) {
            *(if outcome.is_ok() { &mut accepted } else { &mut refused }) += 1;
        }
    }
    assert!(accepted > 10_000 && refused > 10_000, "the inputs no longer reach both outcomes");
}
