//! What can be wrong with a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

/// Why a file could not be read or made. The message names the file, if there is one, and the cause.
#[derive(Debug)]
pub struct FormatError {
    pub(crate) file: Option<PathBuf>,
    pub(crate) cause: Cause,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", file.display(), self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for FormatError {}

impl From<Cause> for FormatError {
    fn from(cause: Cause) -> Self {
        Self { file: None, cause }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("truncated: {0}")]
    Truncated(String),
    #[error("damaged: {0}")]
    Damaged(String),
    #[error("too large: {0}")]
    TooLarge(String),
    #[error("too deeply nested: its tags go more than {0} levels down")]
    TooDeep(usize),
    #[error("too old: it was saved before Minecraft 1.13. To convert it, {0}")]
    TooOld(&'static str),
    #[error("{0}")]
    Unsupported(String),
    #[error("chunk {x} {z}: {cause}")]
    InChunk { x: i32, z: i32, cause: Box<Cause> },
}

impl Cause {
    pub fn in_file(self, file: &Path) -> FormatError {
        FormatError { file: Some(file.to_owned()), cause: self }
    }
}
