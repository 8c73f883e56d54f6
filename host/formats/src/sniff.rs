//! Tells a file's format from its first bytes, and names the formats that Mortar knows but does not read.

use std::{io::Read, path::Path};

use flate2::bufread::GzDecoder;
use mortar_nbt::kind;

use crate::{
    anvil::HEADER_BYTES,
    compression::GZIP_MAGIC,
    error::Cause,
    source::{Head, extension},
};

/// Enough to unpack a tar header from, if it is gzipped.
pub(crate) const SNIFFED_BYTES: usize = 4096;
const TAR_HEADER_BYTES: u64 = 512;
const TAR_MAGIC_AT: usize = 257;

pub(crate) enum Format {
    Nbt,
    Region,
    Zip,
    Foreign(Foreign),
    Unknown,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Foreign {
    #[error("it is a Litematica file; export it as a structure (.nbt) first")]
    Litematica,
    #[error("it is a Bedrock Edition world; convert it to Java Edition first")]
    BedrockWorld,
    #[error("it is a Bedrock Edition structure; convert it to a Java Edition structure (.nbt) or a .schem file first")]
    BedrockStructure,
    #[error("it is a {0} archive; unpack it first, or pack it as a .zip")]
    Archive(&'static str),
    #[error("it is a zip archive inside the template; take it out and use it as the template")]
    InnerZip,
}

impl From<Foreign> for Cause {
    fn from(foreign: Foreign) -> Self {
        Self::Unsupported(foreign.to_string())
    }
}

impl Foreign {
    /// For a file whose content tells nothing.
    pub fn from_name(name: &Path) -> Option<Self> {
        Some(match extension(name).as_str() {
            "litematic" => Self::Litematica,
            "mcworld" | "mctemplate" => Self::BedrockWorld,
            "mcstructure" => Self::BedrockStructure,
            "rar" => Self::Archive("RAR"),
            "7z" => Self::Archive("7z"),
            "tar" | "tgz" => Self::Archive("tar"),
            _ if name.file_stem().is_some_and(|stem| extension(Path::new(stem)) == "tar") => Self::Archive("tar"),
            _ => return None,
        })
    }
}

pub(crate) fn sniff(name: &Path, head: &Head) -> Format {
    let is_gzipped = head.bytes.starts_with(GZIP_MAGIC);
    let mut unpacked = Vec::new();
    if is_gzipped {
        // The head may end in the middle of the stream. Real damage shows when the whole file is read.
        GzDecoder::new(head.bytes.as_slice()).take(TAR_HEADER_BYTES).read_to_end(&mut unpacked).ok();
    }
    let start = if is_gzipped { &unpacked } else { &head.bytes };
    let archive = |name| Format::Foreign(Foreign::Archive(name));
    match start.as_slice() {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] if !is_gzipped => Format::Zip,
        _ if start.starts_with(b"Rar!\x1a\x07") => archive("RAR"),
        _ if start.starts_with(b"7z\xbc\xaf\x27\x1c") => archive("7z"),
        // Bedrock's NBT is little-endian, so the length of the first name is the other way round.
        _ if start.starts_with(b"\x0a\0\0\x03\x0e\0format_version") => Format::Foreign(Foreign::BedrockStructure),
        [kind::COMPOUND, _, ..] => Format::Nbt,
        // A region has no magic number. It starts with the top byte of an offset, which is zero below 256 MiB.
        [0, ..] if !is_gzipped && head.file_len >= HEADER_BYTES => Format::Region,
        _ if start.get(TAR_MAGIC_AT..).is_some_and(|rest| rest.starts_with(b"ustar")) => archive("tar"),
        _ if is_gzipped => Format::Nbt,
        _ if extension(name) == "mca" => Format::Region,
        _ => Format::Unknown,
    }
}
