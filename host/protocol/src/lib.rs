//! Java Edition packets and their generated tables. No sockets, and no panic on any input.
//!
//! [`clientbound`] encodes what the server sends, into [`Frames`]. [`Unframer`] cuts what a client sends into packets,
//! which [`serverbound`] decodes. Text is in Mortar's markup: see [`text`].
//!
//! ```
//! use mortar_protocol::{Compression, Frames, clientbound};
//!
//! let mut frames = Frames::new(Compression::OFF);
//! clientbound::held_slot(&mut frames, 4);
//! assert_eq!(frames.take()[..], [2, 0x67, 4]);
//! ```

pub mod clientbound;
mod error;
mod frames;
#[rustfmt::skip]
mod generated;
mod profile;
mod read;
pub mod serverbound;
mod stacks;
mod tables;
#[cfg(test)]
mod tests;
pub mod text;
mod unframer;
mod write;

pub use bytes::Bytes;
pub use error::DecodeError;
pub use frames::{Compression, Frames, MAX_FRAME_BYTES, MAX_INFLATED_BYTES};
pub use generated::{ids::PROTOCOL_VERSION, packet_ids};
pub use mortar_data::GAME_VERSION;
pub use profile::{Profile, Property, Uuid};
pub use read::Reader;
pub use tables::highest_level;
pub use unframer::{Frame, Unframer};
pub use write::Put;
