//! The two halves of a client's socket: limits and decryption one way, encryption the other.

use std::{
    future,
    io::{self, IoSlice},
    time::{Duration, Instant},
};

use bytes::{Buf, Bytes, BytesMut};
use mortar_protocol::{Compression, DecodeError, Frames, Unframer};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    task,
};

use crate::{
    CloseReason, Limits,
    cipher::{Decryptor, Encryptor, Secret, ciphers},
    close_reason::Result,
    rate::TokenBucket,
};

/// A client has this long to take its last packets and hang up.
pub const CLOSING_TIME: Duration = Duration::from_secs(5);

const MAX_PACKET_BYTES_BEFORE_PLAY: usize = 64 << 10;
const READ_BYTES: usize = 4096;
const MAX_DISCARDED_BYTES: u64 = 1 << 20;
/// Bytes are encrypted in pieces of this size, and other connections get a turn between two.
const ENCRYPTED_PIECE_BYTES: usize = 32 << 10;

/// The two directions of one connection.
pub struct Socket {
    pub inbound: Inbound,
    pub outbound: Outbound,
}

impl Socket {
    /// Wraps a stream that has no compression and no encryption yet.
    pub fn new(stream: TcpStream, limits: &Limits) -> Self {
        // Failing to set it costs only latency.
        let _ = stream.set_nodelay(true);
        let (read_half, write_half) = stream.into_split();
        let inbound = Inbound {
            half: read_half,
            buffer: BytesMut::new(),
            cipher: None,
            unframer: Unframer {
                compression: Compression::OFF,
                max_frame_bytes: limits.packet_bytes.min(MAX_PACKET_BYTES_BEFORE_PLAY),
                max_inflated_bytes: limits.inflated_bytes.min(MAX_PACKET_BYTES_BEFORE_PLAY),
            },
            packets: TokenBucket::new(limits.packets_per_second, Instant::now()),
            bytes: TokenBucket::new(limits.bytes_per_second, Instant::now()),
        };
        Self { inbound, outbound: Outbound { half: write_half, cipher: None } }
    }

    /// Writes the packets that `add` encodes, in the states before play.
    pub async fn send(&mut self, add: impl FnOnce(&mut Frames)) -> Result<()> {
        let mut frames = Frames::new(self.inbound.unframer.compression);
        add(&mut frames);
        Ok(self.outbound.write(frames.take()).await?)
    }

    /// Encrypts all that follows, in both directions.
    pub fn encrypt(&mut self, secret: &Secret) -> io::Result<()> {
        let (encryptor, decryptor) = ciphers(secret)?;
        (self.outbound.cipher, self.inbound.cipher) = (Some(encryptor), Some(decryptor));
        self.inbound.decrypt_from(0)
    }
}

/// The reading half of a connection.
pub struct Inbound {
    pub unframer: Unframer,
    half: OwnedReadHalf,
    /// These bytes are decrypted, and are at most one frame and one read.
    buffer: BytesMut,
    cipher: Option<Decryptor>,
    packets: TokenBucket,
    bytes: TokenBucket,
}

impl Inbound {
    /// Reads and decodes the next packet, within the client's limits.
    pub async fn next<T>(&mut self, decode: fn(&[u8]) -> std::result::Result<T, DecodeError>) -> Result<T> {
        loop {
            if let Some(frame) = self.unframer.first(&self.buffer)? {
                let (now, wire_bytes) = (Instant::now(), frame.wire_bytes);
                if !self.packets.spend(1, now) || !self.bytes.spend(wire_bytes.max(frame.packet.len()), now) {
                    return Err(CloseReason::Flooded);
                }
                let packet = decode(&frame.packet)?;
                self.buffer.advance(wire_bytes);
                return Ok(packet);
            }
            self.fill().await?;
        }
    }

    /// Waits for more bytes, and returns all that no packet has taken yet.
    pub async fn fill(&mut self) -> Result<&[u8]> {
        let start = self.buffer.len();
        self.buffer.reserve(READ_BYTES);
        if self.half.read_buf(&mut self.buffer).await? == 0 {
            return Err(CloseReason::Left);
        }
        self.decrypt_from(start)?;
        Ok(&self.buffer)
    }

    /// Reads until the client hangs up. Closing a socket with unread bytes resets it, and the client would lose the
    /// reason that it was sent.
    pub async fn discard_until_closed(&mut self) {
        let discarded = tokio::io::copy(&mut (&mut self.half).take(MAX_DISCARDED_BYTES), &mut tokio::io::sink()).await;
        if discarded.is_ok_and(|bytes| bytes == MAX_DISCARDED_BYTES) {
            future::pending().await
        }
    }

    fn decrypt_from(&mut self, start: usize) -> io::Result<()> {
        if let Some((cipher, fresh)) = self.cipher.as_mut().zip(self.buffer.get(start..)) {
            let plain = cipher.decrypt(fresh)?;
            self.buffer.truncate(start);
            self.buffer.extend_from_slice(&plain);
        }
        Ok(())
    }
}

/// The writing half of a connection.
pub struct Outbound {
    half: OwnedWriteHalf,
    cipher: Option<Encryptor>,
}

impl Outbound {
    /// Writes one buffer of whole frames.
    pub async fn write(&mut self, frames: Bytes) -> io::Result<()> {
        self.write_batch(&[frames], |_| ()).await
    }

    /// Writes several buffers, and tells `on_written` of each number of bytes that leaves. No buffer may be empty.
    pub async fn write_batch(&mut self, batch: &[Bytes], mut on_written: impl FnMut(usize)) -> io::Result<()> {
        let mut slices: Vec<IoSlice> = batch.iter().map(|bytes| IoSlice::new(bytes)).collect();
        let mut rest = slices.as_mut_slice();
        while !rest.is_empty() {
            let written = match &mut self.cipher {
                None => self.half.write_vectored(rest).await?,
                Some(cipher) => {
                    let piece = cipher.encrypt(&gather(rest))?;
                    self.half.write_all(&piece).await?;
                    task::yield_now().await;
                    piece.len()
                }
            };
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            IoSlice::advance_slices(&mut rest, written);
            on_written(written);
        }
        Ok(())
    }

    /// Tells the client that nothing more will be written.
    pub async fn finish(&mut self) -> io::Result<()> {
        self.half.shutdown().await
    }
}

/// Copies the next bytes, since the buffers themselves are shared with other connections.
fn gather(slices: &[IoSlice]) -> Vec<u8> {
    let mut piece = Vec::new();
    for slice in slices {
        let room = ENCRYPTED_PIECE_BYTES - piece.len();
        piece.extend_from_slice(slice.get(..room).unwrap_or(slice));
        if piece.len() == ENCRYPTED_PIECE_BYTES {
            break;
        }
    }
    piece
}
