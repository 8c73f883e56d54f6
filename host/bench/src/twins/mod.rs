//! Scenes that Mortar and Valence both play: the clients, the mobs' motion and the measurement, apart from any server.
//!
//! `benches/valence-twin` compiles this folder too. It may therefore use no crate of Mortar's.

pub mod fanout;
mod herd;
pub mod join;
mod viewer;
mod wire;

use std::net::SocketAddr;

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
}
