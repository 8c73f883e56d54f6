//! Nothing is lost.

mod crashes;
mod damage;
mod restarts;

const SAVE: &str = "saves/game.db";
