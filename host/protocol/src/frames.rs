//! Frames and compresses what the server sends.

use std::{cell::RefCell, mem};

use bytes::Bytes;
use flate2::{Compress, FlushCompress, Status};

use crate::Put;

/// The most that a frame's three-byte length can say.
pub const MAX_FRAME_BYTES: usize = (1 << 21) - 1;
/// The most that a client inflates.
pub const MAX_INFLATED_BYTES: usize = 8 << 20;

thread_local! {
    /// Setting one up costs more than compressing a small packet.
    static DEFLATER: RefCell<Compress> = RefCell::new(Compress::new(flate2::Compression::fast(), true));
}

/// Whether packets are compressed, and from what size. It is one setting for the whole server, so that framed bytes
/// suit every client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compression(Option<usize>);

impl Compression {
    pub const OFF: Self = Self(None);
    /// zlib makes a smaller packet longer, and movement relies on never being compressed.
    pub const MIN_THRESHOLD: usize = 32;

    /// Compresses packets of `threshold` bytes or more. A threshold below [`Self::MIN_THRESHOLD`] is raised to it.
    pub fn new(threshold: Option<usize>) -> Self {
        Self(threshold.map(|threshold| threshold.clamp(Self::MIN_THRESHOLD, MAX_INFLATED_BYTES)))
    }

    pub fn threshold(self) -> Option<usize> {
        self.0
    }
}

/// Packets ready for the wire, in the order in which they were added.
///
/// A packet too large for any client is left out whole, and [counted](Self::oversized_packets).
#[derive(Clone, Debug)]
pub struct Frames {
    bytes: Vec<u8>,
    compression: Compression,
    oversized_packets: usize,
}

impl Frames {
    pub fn new(compression: Compression) -> Self {
        Self::with_capacity(compression, 0)
    }

    pub fn with_capacity(compression: Compression, capacity_bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity_bytes), compression, oversized_packets: 0 }
    }

    /// Hands over the frames without copying them. A clone of the result shares its memory.
    pub fn take(&mut self) -> Bytes {
        mem::take(&mut self.bytes).into()
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Keeps the memory, for the next tick.
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Copies in frames that were made with the same compression.
    pub fn extend(&mut self, frames: &[u8]) {
        self.bytes.extend_from_slice(frames);
    }

    pub fn oversized_packets(&self) -> usize {
        self.oversized_packets
    }

    /// Adds any packet. `put_body` may only append.
    pub fn packet(&mut self, id: i32, put_body: impl FnOnce(&mut Vec<u8>) -> &mut Vec<u8>) {
        let start = self.bytes.len();
        // Room for the header of a short packet: its length, and a zero for "not compressed".
        self.bytes.resize(start + self.short_header_bytes(), 0);
        put_body(self.bytes.var_int(id));
        self.finish(start);
    }

    /// Adds a packet of one entity id and `N` more bytes, with a single check of capacity and no copy of unknown size.
    #[inline]
    pub(crate) fn entity_packet<const N: usize>(&mut self, id: i32, entity: i32, body: [u8; N]) {
        const ROOM: usize = 24;
        const { assert!(3 + 8 + N <= ROOM && ROOM < Compression::MIN_THRESHOLD) };
        debug_assert!(id < 0x80);
        let (entity, entity_bytes) = spread_var_int(entity as u32);
        let header_bytes = self.short_header_bytes();
        let length = header_bytes + 1 + entity_bytes + N;
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[0; ROOM]);
        let frame = &mut self.bytes[start..];
        frame[0] = length as u8 - 1;
        frame[header_bytes] = id as u8;
        frame[header_bytes + 1..][..8].copy_from_slice(&entity.to_le_bytes());
        frame[length - N..length].copy_from_slice(&body);
        self.bytes.truncate(start + length);
    }

    #[inline]
    fn short_header_bytes(&self) -> usize {
        1 + usize::from(self.compression.0.is_some())
    }

    fn finish(&mut self, start: usize) {
        let packet_start = start + self.short_header_bytes();
        if self.compression.0.is_some_and(|threshold| self.bytes.len() - packet_start >= threshold) {
            let packet = self.bytes.split_off(packet_start);
            self.bytes.truncate(start + 1);
            if packet.len() > MAX_INFLATED_BYTES || !deflate(&packet, self.bytes.count(packet.len())) {
                return self.leave_out(start);
            }
        }
        match self.bytes.len() - start - 1 {
            length @ ..0x80 => self.bytes[start] = length as u8,
            length @ ..=MAX_FRAME_BYTES => {
                let (spread, count) = spread_var_int(length as u32);
                self.bytes.splice(start..=start, spread.to_le_bytes().into_iter().take(count));
            }
            _ => self.leave_out(start),
        }
    }

    fn leave_out(&mut self, start: usize) {
        self.bytes.truncate(start);
        self.oversized_packets += 1;
    }
}

/// A VarInt's bytes, lowest first, and how many there are.
#[inline]
fn spread_var_int(value: u32) -> (u64, usize) {
    let count = ((value | 1).ilog2() / 7) as usize + 1;
    let groups = (0..5).fold(0, |groups, group| groups | (u64::from(value) & 0x7f << (7 * group)) << group);
    (groups | 0x80_8080_8080 & ((1 << (8 * (count - 1))) - 1), count)
}

fn deflate(packet: &[u8], out: &mut Vec<u8>) -> bool {
    // The result is kept apart until its size is known, because a cached chunk would hold on to spare capacity.
    let mut deflated = Vec::with_capacity(packet.len() + packet.len() / 8 + 128);
    let status = DEFLATER.with_borrow_mut(|deflater| {
        deflater.reset();
        deflater.compress_vec(packet, &mut deflated, FlushCompress::Finish)
    });
    out.extend_from_slice(&deflated);
    matches!(status, Ok(Status::StreamEnd))
}
