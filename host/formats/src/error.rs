//! What can be wrong with a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use mortar_data::ChunkPos;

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

    /// For a warning, which has the template's path in front already.
    pub(crate) fn without_file(self) -> Self {
        Self { file: None, ..self }
    }

    pub(crate) fn may_pass(&self) -> bool {
        self.cause.may_pass()
    }

    pub(crate) fn is_forbidden(&self) -> bool {
        matches!(&self.cause, Cause::Io(error) if error.kind() == io::ErrorKind::PermissionDenied)
    }

    pub(crate) fn is_too_old(&self) -> bool {
        matches!(self.cause, Cause::TooOld(_))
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

pub(crate) const EXPECTED: &str =
    "expected a world folder, a region (.mca), a Sponge schematic (.schem), a structure (.nbt) or a .zip of one";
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
    #[error("the file has changed since the world was opened; put the earlier file back")]
    Changed,
    #[error("the file was moved or deleted after the world was opened; put it back")]
    Gone,
    #[error("{0}: {1}")]
    InOtherFile(String, Box<Cause>),
}

impl Cause {
    /// For a tag that must be there.
    pub fn missing(name: &str) -> Self {
        Self::Damaged(format!("its tag {name} is missing or has the wrong type"))
    }

    /// For a file that was there when the world was opened.
    pub fn after_opening(self) -> Self {
        match self {
            Self::Io(error) if error.kind() == io::ErrorKind::NotFound => Self::Gone,
            other => other,
        }
    }

    /// Whether the fault is of the moment rather than of the content, so that another try could succeed.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::InOtherFile(_, cause) => cause.may_pass(),
            other => matches!(other, Self::Io(_) | Self::Changed | Self::Gone),
        }
    }

    pub fn in_file(self, file: &Path) -> FormatError {
        FormatError { file: Some(file.to_owned()), chunk: None, cause: self }
    }
}

impl From<mortar_nbt::Error> for Cause {
    fn from(error: mortar_nbt::Error) -> Self {
        match error {
            mortar_nbt::Error::Truncated(what) => Self::Truncated(what),
            mortar_nbt::Error::Damaged(what) => Self::Damaged(what),
            mortar_nbt::Error::TooLarge(what) => Self::TooLarge(what),
            mortar_nbt::Error::TooDeep(depth) => Self::TooDeep(depth),
            mortar_nbt::Error::Missing(name) => Self::missing(&name),
        }
    }
}
