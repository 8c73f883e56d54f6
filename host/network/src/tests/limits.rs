use std::time::Duration;

use mortar_protocol::{DecodeError, Put, clientbound};

use super::{client::*, eventually, listen, listen_with, play};
use crate::{CloseReason, Config, Limits};

/// Why a player who does `misdeed` is disconnected.
fn verdict(limits: Limits, misdeed: impl FnOnce(&mut Client)) -> CloseReason {
    let mut network = listen_with(limits);
    let (mut client, connection) = play(&mut network);
    misdeed(&mut client);
    client.expect_farewell(PLAY_DISCONNECT, "game sent");
    connection.closed().unwrap()
}

#[test]
fn an_oversized_packet_is_refused_on_its_length() {
    let reason = verdict(Limits::default(), |client| client.send_raw(Vec::new().var_int(262_145)));
    assert_eq!(reason, DecodeError::TooLarge { size: 262_145, limit: 262_144 }.into());
}

#[test]
fn packets_must_be_smaller_before_play() {
    let network = listen(Config::default());
    let mut client = Client::shake_hands(&network, 774, 2);
    client.send_raw(Vec::new().var_int(65_537));
    client.expect_farewell(LOGIN_DISCONNECT, "over the limit of 65536");
}

#[test]
fn a_small_packet_that_inflates_hugely_is_refused() {
    let reason = verdict(Limits::default(), |client| client.send(0x15, |out| out.bytes(&vec![0; 7_999_999])));
    assert_eq!(reason, DecodeError::TooLarge { size: 8_000_000, limit: 524_288 }.into());
}

#[test]
fn a_malformed_packet_ends_the_connection() {
    assert_eq!(verdict(Limits::default(), |client| client.send(0x0c, |out| out.u8(0))), DecodeError::Surplus(1).into());
}

#[test]
fn a_flood_of_packets_or_of_inflated_bytes_is_cut_off() {
    let few_packets = Limits { packets_per_second: 5, ..Limits::default() };
    let pongs = |client: &mut Client| (0..1000).for_each(|_| client.send(0x2c, |out| out.i32(0)));
    assert_eq!(verdict(few_packets, pongs), CloseReason::Flooded);

    let few_bytes = Limits { bytes_per_second: 1000, ..Limits::default() };
    let long_name = |client: &mut Client| client.send(0x2f, |out| out.string(&"a".repeat(30_000)));
    assert_eq!(verdict(few_bytes, long_name), CloseReason::Flooded);
}

#[test]
fn a_login_that_stalls_is_closed() {
    let network = listen_with(Limits { login_time: Duration::from_millis(100), ..Limits::default() });
    let (silent, mut half_a_packet) = (Client::connect(&network), Client::connect(&network));
    half_a_packet.send_raw(&[20, 0]);
    assert_eq!([silent, half_a_packet].map(Client::receive_raw_until_closed), [b""; 2]);
}

#[test]
fn a_connection_over_the_limit_is_closed_until_another_leaves() {
    let mut network = listen_with(Limits { connections: 3, connections_per_address: 1, ..Limits::default() });
    let mut players: Vec<_> = (0..3).map(|_| play(&mut network)).collect();
    assert_eq!(Client::log_in(&network, "Steve").receive(), None);
    players.pop();
    let set_compression = eventually(|| Client::log_in(&network, "Steve").receive());
    assert_eq!(set_compression, [0x03, 0x80, 0x02]);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let limits = Limits { queued_bytes: 1 << 20, ..Limits::default() };
    let mut network = listen(Config { compression_threshold: None, limits, ..Config::default() });
    let ((_stalled, to_stalled), (mut reader, to_reader)) = (play(&mut network), play(&mut network));
    let mut frames = network.frames();
    clientbound::custom_payload(&mut frames, "test:bulk", &[0; 100_000]);
    let shared = frames.take();
    let reason = eventually(|| {
        to_stalled.send(shared.clone());
        to_reader.send(shared.clone());
        assert_eq!(reader.expect(0x18).len(), 100_010);
        to_stalled.closed()
    });
    assert_eq!((reason, to_reader.closed()), (CloseReason::TooSlow, None));
}
