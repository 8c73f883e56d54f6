use std::io;

use mortar_protocol::{DecodeError, text};

/// Why a connection ended. It displays as plain text, for a log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CloseReason {
    /// The client closed the connection, or it broke.
    #[error("disconnected")]
    Left,
    /// The server ended the connection, with this message in Mortar's markup.
    #[error("{}", text::plain(.0))]
    Kicked(String),
    #[error("timed out")]
    TimedOut,
    #[error("sent too much too fast")]
    Flooded,
    #[error("fell too far behind")]
    TooSlow,
    #[error(transparent)]
    BadPacket(#[from] DecodeError),
}

pub(crate) type Result<T> = std::result::Result<T, CloseReason>;

impl CloseReason {
    pub(crate) const OUT_OF_ORDER: Self = Self::BadPacket(DecodeError::Invalid("place in the login"));

    pub(crate) fn kicked(message: &str) -> Self {
        Self::Kicked(message.to_owned())
    }

    /// Returns what the player is told, if they can still be reached.
    pub(crate) fn farewell(&self) -> Option<String> {
        match self {
            Self::Left | Self::TooSlow => None,
            Self::Kicked(message) => Some(message.clone()),
            Self::TimedOut => Some("Timed out.".into()),
            Self::Flooded => Some("Your game sent too much too fast.".into()),
            Self::BadPacket(error) => Some(format!("The server could not read what your game sent: {error}.")),
        }
    }
}

impl From<io::Error> for CloseReason {
    fn from(_: io::Error) -> Self {
        Self::Left
    }
}
