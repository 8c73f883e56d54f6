//! Every test runs a real listener on loopback, and is its client, its proxy and its session server.

mod client;
mod joining;
mod limits;
mod online;
mod playing;
mod velocity;

use std::{
    thread,
    time::{Duration, Instant},
};

use client::Client;

use crate::{Config, Connection, Joined, Limits, Network};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn listen(config: Config) -> Network {
    Network::listen(Config { address: ([127, 0, 0, 1], 0).into(), ..config }).unwrap()
}

fn listen_with(limits: Limits) -> Network {
    listen(Config { limits, ..Config::default() })
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Takes a client whose identity is settled into play.
fn admit(network: &mut Network, client: &mut Client) -> Joined {
    client.apply();
    let joined = eventually(|| network.poll()).admit();
    client.finish_configuration();
    joined
}

fn play(network: &mut Network) -> (Client, Connection) {
    let mut client = Client::log_in(network, "Alex");
    let connection = admit(network, &mut client).connection;
    (client, connection)
}
