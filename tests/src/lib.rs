//! Drives the whole server, with real plugins, for tests.
//!
//! A [`Folder`] is a temporary server folder. A [`Game`] is a server on it, in this process, driven by console lines.
//! A [`Process`] is the `mortar` program itself. [`assert_reloads_change_nothing`] is the reload test that every plugin
//! must pass.

pub mod all_plugins;
mod folder;
mod game;
pub mod hostile;
pub mod maps;
mod probe;
mod process;
pub mod sockets;

pub use folder::{Folder, guest, samples};
pub use game::{Game, assert_reloads_change_nothing};
pub use probe::{assert_has, block, point};
pub use process::{Finished, Process, mortar};
