//! Nothing is lost.

mod backups;
mod crashes;
mod damage;
mod displaced;
mod migration;
mod restarts;

const SAVE: &str = "saves/game.db";
