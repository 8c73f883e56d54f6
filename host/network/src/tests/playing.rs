use std::{thread, time::Duration};

use mortar_protocol::{Bytes, Put, serverbound::Play};

use super::{client::*, eventually, listen, listen_with, play};
use crate::{CloseReason, Config, Limits};

#[test]
fn packets_reach_the_game_in_order_even_when_its_queue_fills() {
    let mut network = listen(Config::default());
    let (mut client, mut connection) = play(&mut network);
    client.send(0x2c, |out| out.i32(1));
    (0..600).for_each(|id| client.send(0x00, |out| out.var_int(id)));
    drop(client);
    let mut received = Vec::new();
    let reason = eventually(|| {
        let (closed, packets) = (connection.closed(), connection.drain());
        assert!(packets.len() <= 256);
        received.extend(packets);
        closed
    });
    assert_eq!(received, (0..600).map(Play::ConfirmTeleport).collect::<Vec<_>>());
    assert_eq!(reason, CloseReason::Left);
}

#[test]
fn a_disconnect_comes_after_all_that_was_sent() {
    let mut network = listen(Config { compression_threshold: None, ..Config::default() });
    let (mut client, connection) = play(&mut network);
    let numbered = |number: i32| {
        let mut frames = network.frames();
        frames.packet(0x18, |out| out.i32(number).bytes(&[0; 5000]));
        frames.take()
    };
    connection.send_all((0..2000).flat_map(|number| [numbered(number), Bytes::new()]));
    connection.disconnect("&cGoodbye");
    connection.send(numbered(-1));
    client.send(0x0c, |out| out);

    (0..2000).for_each(|number: i32| assert_eq!(client.expect(0x18)[..4], number.to_be_bytes()));
    client.expect_farewell(PLAY_DISCONNECT, "Goodbye");
    assert_eq!((connection.closed().unwrap().to_string(), connection.queued_bytes()), ("Goodbye".into(), 0));
}

#[test]
fn a_ping_is_answered_without_the_game() {
    let mut network = listen(Config::default());
    let (mut client, mut connection) = play(&mut network);
    client.send(0x25, |out| out.i64(9));
    assert_eq!(client.expect(0x3c), 9i64.to_be_bytes());
    assert_eq!(connection.drain(), []);
}

#[test]
fn a_client_stays_only_while_it_answers_keep_alives() {
    let mut network = listen_with(Limits { keep_alive_time: Duration::from_millis(1500), ..Limits::default() });
    let (mut client, connection) = play(&mut network);
    let first = client.expect(0x2b);
    client.send(0x1b, |out| out.bytes(&first));
    client.expect(0x2b);
    assert!(connection.latency() > Duration::ZERO);
    client.send(0x1b, |out| out.bytes(&first));
    client.expect_farewell(PLAY_DISCONNECT, "Timed out");
    assert_eq!(connection.closed(), Some(CloseReason::TimedOut));
}

#[test]
fn dropping_a_connection_disconnects_its_client() {
    let mut network = listen(Config::default());
    let (client, connection) = play(&mut network);
    drop(connection);
    client.expect_farewell(PLAY_DISCONNECT, "Disconnected");
}

#[test]
fn a_shutdown_tells_players_and_applicants() {
    let mut network = listen(Config::default());
    let (player, connection) = play(&mut network);
    let mut waiting = Client::log_in(&network, "Steve");
    waiting.apply();
    let _applicant = eventually(|| network.poll());
    thread::scope(|scope| {
        scope.spawn(|| player.expect_farewell(PLAY_DISCONNECT, "Back soon"));
        scope.spawn(|| waiting.expect_farewell(CONFIGURATION_DISCONNECT, "Back soon"));
        network.shutdown("Back soon");
    });
    assert_eq!(connection.closed(), Some(CloseReason::kicked("Back soon")));
}
