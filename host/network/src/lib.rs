//! Takes game clients from a socket to the start of play, and then carries their packets. It knows nothing of the game.
//!
//! All I/O happens on threads of its own. Apart from starting and stopping, nothing here makes the caller wait.
//!
//! ```
//! use mortar_network::{Config, Network};
//!
//! let mut network = Network::listen(Config { address: ([127, 0, 0, 1], 0).into(), ..Config::default() })?;
//! let mut connections = Vec::new();
//! // Each tick:
//! while let Some(applicant) = network.poll() {
//!     match applicant.profile.name.as_str() {
//!         "Griefer" => applicant.refuse("You are banned."),
//!         _ => connections.push(applicant.admit().connection),
//!     }
//! }
//! connections.retain(|connection| connection.closed().is_none());
//! network.shutdown("Back soon.");
//! # std::io::Result::Ok(())
//! ```

mod applicant;
mod auth;
mod cipher;
mod close_reason;
mod config;
mod connection;
mod joining;
mod limiter;
mod network;
mod playing;
mod race;
mod rate;
mod socket;
#[cfg(test)]
mod tests;

pub use applicant::{Applicant, Joined};
pub use close_reason::CloseReason;
pub use config::{Auth, Config, Limits, MOJANG_SESSION_SERVER};
pub use connection::Connection;
pub use network::{Network, bind};
