//! The work behind the program's subcommands that act on a server folder.
//!
//! Each prints its own findings, and returns whether the job succeeded. An error is for the caller to print.

mod check;
pub(crate) mod init;
mod recover;
mod replay;
mod run;
mod sim;
mod upgrade;

use std::path::PathBuf;

pub use self::{
    check::check,
    init::init,
    recover::{repair, restore},
    replay::replay,
    run::run,
    sim::sim,
    upgrade::upgrade,
};
pub use crate::settings::{Web, parse_address, parse_web};
use crate::terminal::{say, typed};

/// The game that [`run`] or [`sim`] plays.
pub struct Game {
    /// The server folder holds `server.yml`, `plugins/` and `worlds/`.
    pub dir: PathBuf,
    /// A new game starts from this seed. A saved game keeps its own.
    pub seed: Option<u64>,
    /// A recording for [`replay`] is written to this file.
    pub record: Option<PathBuf>,
    /// With this, each line is printed as a JSON object.
    pub json: bool,
}
