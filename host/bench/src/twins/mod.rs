//! Scenes that Mortar and Valence both play: the clients, the mobs' motion and the measurement, apart from any server.
//!
//! `benches/valence-twin` compiles this folder too. It may therefore use no crate of Mortar's.

pub mod fanout;
mod herd;
pub mod join;
mod viewer;
mod wire;

use std::{net::SocketAddr, thread, time::Instant};

pub use self::{
    herd::Herd,
    viewer::{Dialect, Viewer},
    wire::{Packet, Wire},
};

/// A client sees this many chunks, which is also the default of `server.yml`.
pub const VIEW_DISTANCE: u8 = 8;

/// A listening server.
pub trait Subject {
    fn address(&self) -> SocketAddr;

    /// Runs a whole tick, up to handing its bytes to the network's threads.
    fn tick(&mut self);

    /// Does what the server's own loop does between two ticks.
    fn wait_for(&mut self, next_tick: Instant) {
        sleep_until(next_tick);
    }
}

/// Returns at once if the moment has passed.
pub fn sleep_until(moment: Instant) {
    thread::sleep(moment.saturating_duration_since(Instant::now()));
}
