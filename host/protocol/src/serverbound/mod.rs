//! What clients send, as one enum for each state of a connection.
//!
//! Each `decode` takes a packet's id and body, and fails unless it uses every byte. Floats are finite, and strings and
//! lists keep to the game's own bounds. Nothing else is checked: positions, slots and entity ids are only claims.

mod ignored;
mod joining;
mod play;
mod values;
mod windows;

pub use joining::{Configuration, Handshake, Intent, Login, Status};
pub use mortar_data::{ClickMode, Face, Hand};
pub use play::Play;
pub use values::{ClientSettings, Input, Interact, Look, Movement, PlayerAction, PlayerCommand, UseOnBlock};
pub use windows::{ClaimedStack, Click};

pub use crate::stacks::CreativeStack;
