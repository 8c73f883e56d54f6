//! Nothing that a plugin does can hurt the server or another plugin.

mod beside_a_game;
mod faults;
mod floods;
mod limits;
pub mod raw_plugin;
