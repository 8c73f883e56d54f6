//! What the bundled games share. It uses only the SDK, and unlike the SDK it is free to change.

mod belongings;
pub mod data_files;
pub mod land;
mod ledger;
mod owner;
mod piles;
mod results;

pub use belongings::Belongings;
pub use ledger::Ledger;
pub use owner::Owner;
pub use piles::Piles;
pub use results::Results;
