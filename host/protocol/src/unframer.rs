//! Cuts a stream of bytes into packets, and inflates them.

use std::borrow::Cow;

use flate2::{Decompress, FlushDecompress, Status};

use crate::{Compression, DecodeError, Reader, error::Result};

/// How a peer frames its packets, and how large they may be.
#[derive(Clone, Copy, Debug)]
pub struct Unframer {
    pub compression: Compression,
    pub max_frame_bytes: usize,
    pub max_inflated_bytes: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// The id, then the body.
    pub packet: Cow<'a, [u8]>,
    /// How much of the stream it took.
    pub wire_bytes: usize,
}

impl Unframer {
    /// The frame that `stream` starts with, or `None` until all of it is there. A frame over a limit is refused on its
    /// header alone.
    pub fn first<'a>(&self, stream: &'a [u8]) -> Result<Option<Frame<'a>>> {
        let mut reader = Reader::new(stream);
        let length = match reader.variable(3) {
            Err(DecodeError::Truncated) => return Ok(None),
            length => within(length? as usize, self.max_frame_bytes)?,
        };
        let Ok(frame) = reader.bytes(length) else { return Ok(None) };
        Ok(Some(Frame { packet: self.unpack(frame)?, wire_bytes: stream.len() - reader.remaining().len() }))
    }

    fn unpack<'a>(&self, frame: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        let Some(threshold) = self.compression.threshold() else { return Ok(frame.into()) };
        let mut reader = Reader::new(frame);
        match within(reader.count(usize::MAX)?, self.max_inflated_bytes)? {
            0 => Ok(reader.remaining().into()),
            size if size < threshold => Err(DecodeError::Invalid("compressed size")),
            size => inflate(reader.remaining(), size).map(Cow::Owned),
        }
    }
}

fn within(size: usize, limit: usize) -> Result<usize> {
    if size > limit { Err(DecodeError::TooLarge { size, limit }) } else { Ok(size) }
}

/// Never makes more than one byte past `size`, whatever the data holds.
fn inflate(deflated: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut packet = Vec::with_capacity(size + 1);
    let mut inflater = Decompress::new(true);
    let status = inflater.decompress_vec(deflated, &mut packet, FlushDecompress::Finish);
    let is_exact = packet.len() == size && inflater.total_in() == deflated.len() as u64;
    if matches!(status, Ok(Status::StreamEnd)) && is_exact {
        Ok(packet)
    } else {
        Err(DecodeError::Invalid("zlib body"))
    }
}
