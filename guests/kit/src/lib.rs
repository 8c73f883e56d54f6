//! What the bundled games share. It uses only the SDK, and unlike the SDK it is free to change.

mod belongings;
pub mod data_files;
pub mod footing;
pub mod land;
mod ledger;
mod other_games;
mod owner;
mod piles;
mod results;

pub use belongings::Belongings;
pub use ledger::Ledger;
pub use other_games::other_game_of;
pub use owner::Owner;
pub use piles::Piles;
pub use results::Results;
