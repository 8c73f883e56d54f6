//! What each game client believes, and the packets that carry the difference from what is true.
//!
//! Nothing here is part of the simulation. At each send, what a client was last told is compared with the world, and the
//! difference is encoded. So a refused claim needs no answer of its own, an undone plugin call is never seen, and a
//! replay needs no client.
//!
//! The crate has no sockets and knows no plugin. After each tick its caller runs [`Replicator::update`], and then gives
//! each [`Session`] its displays and takes its output. Between ticks, [`Replicator::stream`] adds the chunks that have
//! become ready.

mod chunks;
mod claims;
mod displays;
mod effects;
mod entities;
mod ids;
mod looks;
mod name_tags;
mod notice;
mod own_player;
mod recipe_book;
mod replicator;
mod session;
mod windows;

pub use displays::{BossBar, Sidebar};
pub use name_tags::NameTag;
pub use notice::Notice;
pub use replicator::{Config, Replicator};
pub use session::{Link, Session};
