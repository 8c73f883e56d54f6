//! What the server sends: each packet is a method of [`Frames`](crate::Frames), and these are their arguments.
//!
//! An `entity` is the id that the client knows it by, which is never 0. Text is in Mortar's markup. Where a packet
//! would make the game disconnect for some types of entity, its method takes the type and sends nothing for those.

mod block_entities;
mod blocks;
mod chunk;
mod commands;
mod display;
mod entities;
mod joining;
mod light;
mod metadata;
mod movement;
mod player;
mod player_list;
mod senses;
mod windows;

pub use commands::{CommandNode, NodeKind};
pub use display::{BarColour, SIDEBAR_LINES};
pub use entities::{Animation, Attribute, EntityStatus, Spawn};
pub use joining::ServerStatus;
pub use metadata::{Billboard, EntityFlags, Metadata, Pose};
pub use movement::{Angle, WirePosition};
pub use player::{Abilities, GameEvent, JoinGame, WorldView};
pub use player_list::ListedPlayer;
pub use senses::{Particles, SoundCategory};
pub use windows::PLAYER_WINDOW;

pub use crate::stacks::Marks;
