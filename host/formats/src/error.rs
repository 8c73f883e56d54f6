//! What can be wrong with a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use mortar_world::ChunkPos;

/// Why a file could not be read or made. The message names the file, if there is one, and the cause.
#[derive(Debug)]
pub struct FormatError {
    file: Option<PathBuf>,
    chunk: Option<ChunkPos>,
    cause: Cause,
}

impl FormatError {
    pub(crate) fn in_chunk(self, chunk: ChunkPos) -> Self {
        Self { chunk: Some(chunk), ..self }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(ChunkPos { x, z }) = self.chunk {
            write!(f, "chunk {x} {z}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for FormatError {}

impl From<Cause> for FormatError {
    fn from(cause: Cause) -> Self {
        Self { file: None, chunk: None, cause }
    }
}

pub(crate) const CONVERT_WORLD: &str =
    "open the world in a current Minecraft and run Edit > Optimize World, or start its server with --forceUpgrade";
pub(crate) const CONVERT_SCHEMATIC: &str =
    "load it with WorldEdit 7 or later (//schem load) and save it again as a .schem file (//schem save)";
pub(crate) const CONVERT_STRUCTURE: &str = "load it with a structure block in a current Minecraft and save it again";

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
}

impl Cause {
    /// For a tag that must be there.
    pub fn missing(name: &str) -> Self {
        Self::Damaged(format!("its tag {name} is missing or has the wrong type"))
    }

    pub fn in_file(self, file: &Path) -> FormatError {
        FormatError { file: Some(file.to_owned()), chunk: None, cause: self }
    }
}
