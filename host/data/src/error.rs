use crate::{BlockPos, MAX_XZ, MAX_Y, MIN_Y, UnknownName};

/// A value, or the reason why a change was refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a change was refused. A refused change leaves everything as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Error {
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Denied(String),
    #[error("{0}")]
    OverLimit(String),
}

impl Error {
    pub(crate) fn outside_world(pos: BlockPos) -> Self {
        Self::Invalid(format!("{pos} is outside the world: y runs from {MIN_Y} to {MAX_Y}, x and z to ±{MAX_XZ}"))
    }
}

impl From<UnknownName> for Error {
    fn from(unknown: UnknownName) -> Self {
        Self::NotFound(unknown.to_string())
    }
}
