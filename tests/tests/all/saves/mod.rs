//! Nothing is lost.

mod backups;
mod crashes;
pub mod damage;
mod displaced;
mod migration;
mod restarts;

const SAVE: &str = "saves/game.db";
