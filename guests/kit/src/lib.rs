//! What the bundled games share. It uses only the SDK, and unlike the SDK it is free to change.

mod belongings;
mod best_times;
pub mod bosses;
mod clock;
pub mod footing;
mod inventory;
pub mod keepsakes;
mod litter;
pub mod lobby;
pub mod migration;
mod piles;
mod results;
pub mod ui;

pub use belongings::{Belongings, Borrower, TENDING_TIMER};
pub use best_times::BestTimes;
pub use clock::{GameClock, SOLO_WAIT_TICKS};
pub use piles::Piles;
pub use results::Results;
