//! Packs data, and reads and unpacks it without ever holding more than a limit.

use std::io::{ErrorKind, Read, Write};

use flate2::{
    Compression,
    bufread::{GzDecoder, ZlibDecoder},
    write::{GzEncoder, ZlibEncoder},
};

use crate::error::Cause;

pub(crate) const MIB: usize = 1 << 20;
pub(crate) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

pub(crate) fn gzip(bytes: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

pub(crate) fn zlib(bytes: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

pub(crate) fn gunzip(packed: &[u8], limit: usize) -> Result<Vec<u8>, Cause> {
    read_up_to(GzDecoder::new(packed), limit)
}

pub(crate) fn unzlib(packed: &[u8], limit: usize) -> Result<Vec<u8>, Cause> {
    read_up_to(ZlibDecoder::new(packed), limit)
}

/// Minecraft uses the block stream of lz4-java, not LZ4's standard frames.
pub(crate) fn unlz4(mut packed: &[u8], limit: usize) -> Result<Vec<u8>, Cause> {
    const STORED: u8 = 0x10;
    const COMPRESSED: u8 = 0x20;
    let damaged = || Cause::Damaged("its LZ4 data is not valid".into());
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let block = Lz4Block::split_off(&mut packed).ok_or_else(packed_data_ends_early)?;
        let start = bytes.len();
        if block.magic != b"LZ4Block" {
            return Err(damaged());
        }
        if block.unpacked_len == 0 {
            break;
        }
        if block.unpacked_len > limit - start {
            return Err(over_limit(limit));
        }
        match block.method {
            STORED if block.data.len() == block.unpacked_len => bytes.extend_from_slice(block.data),
            COMPRESSED => {
                let unpacked = lz4_flex::block::decompress(block.data, block.unpacked_len).ok();
                bytes.extend(unpacked.filter(|unpacked| unpacked.len() == block.unpacked_len).ok_or_else(damaged)?);
            }
            _ => return Err(damaged()),
        }
    }
    Ok(bytes)
}

struct Lz4Block<'a> {
    magic: &'a [u8],
    method: u8,
    unpacked_len: usize,
    data: &'a [u8],
}

impl<'a> Lz4Block<'a> {
    fn split_off(packed: &mut &'a [u8]) -> Option<Self> {
        let magic = packed.split_off(..8)?;
        let method = packed.split_off_first()? & 0xf0;
        let mut number = || Some(u32::from_le_bytes(packed.split_off(..4)?.try_into().ok()?) as usize);
        let (packed_len, unpacked_len, _checksum) = (number()?, number()?, number()?);
        Some(Self { magic, method, unpacked_len, data: packed.split_off(..packed_len)? })
    }
}

pub(crate) fn read_up_to(source: impl Read, limit: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => packed_data_ends_early(),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => Cause::Damaged(format!("it cannot be unpacked ({error})")),
        _ => Cause::Io(error),
    })?;
    if bytes.len() > limit { Err(over_limit(limit)) } else { Ok(bytes) }
}

fn packed_data_ends_early() -> Cause {
    Cause::Truncated("its compressed data ends early".into())
}

pub(crate) fn over_limit(limit: usize) -> Cause {
    Cause::TooLarge(format!("its data is over the limit of {} MiB", limit / MIB))
}
