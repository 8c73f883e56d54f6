use std::{io::ErrorKind, net::Ipv4Addr};

use mortar_protocol::{Put, Reader, clientbound, serverbound::Play};
use serde_json::{Value, json};

use super::{client::*, eventually, listen};
use crate::{Auth, CloseReason, Config, Network};

#[test]
fn the_server_list_shows_the_motd_and_who_is_online() {
    let network = listen(Config { motd: "&aHello".into(), max_players: 5, ..Config::default() });
    network.set_online(vec!["Alex".into()]);
    let mut client = Client::shake_hands(&network, 47, 1);
    client.send(0x00, |out| out);
    let status: Value = serde_json::from_str(Reader::new(&client.expect(0x00)).string(32_767).unwrap()).unwrap();
    assert_eq!(status["version"], json!({ "name": "1.21.11", "protocol": 774 }));
    assert_eq!(status["description"], json!({ "text": "Hello", "color": "green" }));
    let players = &status["players"];
    assert_eq!(json!([players["online"], players["max"], players["sample"][0]["name"]]), json!([1, 5, "Alex"]));
    client.send(0x01, |out| out.i64(42));
    assert_eq!(client.expect(0x01), 42i64.to_be_bytes());
    assert_eq!(client.receive(), None);
}

#[test]
fn a_legacy_ping_is_answered() {
    let network = listen(Config { motd: "&aHi".into(), ..Config::default() });
    let mut client = Client::connect(&network);
    client.send_raw(&[0xfe, 0x01]);
    let fields = ["§1", "127", "1.21.11", "Hi", "0", "20"].join("\0");
    let expected: Vec<u8> = [0xff, 0, 22].into_iter().chain(fields.encode_utf16().flat_map(u16::to_be_bytes)).collect();
    assert_eq!(client.receive_raw_until_closed(), expected);
}

#[test]
fn another_version_is_told_which_to_pick() {
    let network = listen(Config::default());
    let mut client = Client::shake_hands(&network, 47, 2);
    client.send(0x00, |out| out.string("Alex"));
    client.expect_farewell(LOGIN_DISCONNECT, "1.21.11");
}

#[test]
fn an_offline_player_joins_with_or_without_compression() {
    for compression_threshold in [None, Some(0), Some(256)] {
        let mut network = listen(Config { compression_threshold, ..Config::default() });
        let mut client = Client::log_in(&network, "Notch");
        let profile = client.apply();
        assert_eq!(profile.uuid.to_string(), "b50ad385-829d-3141-a216-7e7d7539ba7f");

        let mut joined = eventually(|| network.poll()).admit();
        assert_eq!((&joined.profile, joined.address), (&profile, Ipv4Addr::LOCALHOST.into()));
        assert_eq!((joined.settings.locale.as_str(), joined.settings.view_distance), ("fr_fr", 12));
        let mut frames = network.frames();
        clientbound::held_slot(&mut frames, 3);
        joined.connection.send(frames.take());

        client.send_settings(5);
        client.finish_configuration();
        assert_eq!(client.expect(0x67), [3]);
        let late = eventually(|| joined.connection.drain().pop());
        assert!(matches!(late, Play::Settings(settings) if settings.view_distance == 5));
    }
}

#[test]
fn a_name_must_be_plain() {
    let network = listen(Config::default());
    for name in ["", "two words", "&cRed", "../x", "@a", "é", "a\n"] {
        Client::log_in(&network, name).expect_farewell(LOGIN_DISCONNECT, "letters, digits");
    }
    Client::log_in(&network, &"a".repeat(17)).expect_farewell(LOGIN_DISCONNECT, "invalid string");
}

#[test]
fn the_game_can_refuse_a_player_before_play() {
    let mut network = listen(Config::default());
    let mut client = Client::log_in(&network, "Alex");
    client.apply();
    eventually(|| network.poll()).refuse("You are banned.");
    client.expect_farewell(CONFIGURATION_DISCONNECT, "You are banned.");
}

#[test]
fn a_player_who_leaves_during_configuration_is_reported() {
    let mut network = listen(Config::default());
    let mut client = Client::log_in(&network, "Alex");
    client.apply();
    let applicant = eventually(|| network.poll());
    drop(client);
    let connection = applicant.admit().connection;
    assert_eq!(eventually(|| connection.closed()), CloseReason::Left);
}

#[test]
fn login_cannot_be_skipped() {
    let mut network = listen(Config::default());
    let mut client = Client::shake_hands(&network, 774, 2);
    client.send(0x03, |out| out);
    client.expect_farewell(LOGIN_DISCONNECT, "place in the login");
    assert!(network.poll().is_none());
}

#[test]
fn settings_that_cannot_work_fail_at_the_start() {
    let taken = listen(Config::default());
    let error_of = |auth| Network::listen(Config { address: taken.local_addr(), auth, ..Config::default() }).err();
    assert_eq!(error_of(Auth::Offline).unwrap().kind(), ErrorKind::AddrInUse);
    for auth in [Auth::Velocity { secret: String::new() }, Auth::Online { session_server: "not a url".into() }] {
        assert_eq!(error_of(auth).unwrap().kind(), ErrorKind::InvalidInput);
    }
}
