//! A client's end of a connection.

use std::{
    io::{Read as _, Write as _},
    net::TcpStream,
    ops::Range,
};

use anyhow::{Context as _, Result, ensure};

/// This is more than a tick of the default scene, so that one read takes it all.
const READ_BYTES: usize = 256 << 10;

/// A client's connection, without encryption. It unpacks nothing, since that would take more of the cores than the server
/// does. Every packet that it reads or answers is too short to be compressed.
pub struct Wire {
    stream: TcpStream,
    buffer: Vec<u8>,
    unread: Range<usize>,
    has_compression: bool,
}

impl Wire {
    /// A compressed packet reads as this id, with no body.
    pub const COMPRESSED: i32 = -1;

    /// Takes over a connection on which nothing was said yet.
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, buffer: Vec::new(), unread: 0..0, has_compression: false }
    }

    /// Asks to log in. Every version of the game starts so.
    pub fn shake_hands(&mut self, protocol_version: i32) -> Result<()> {
        const LOGIN: u8 = 2;
        let address = self.stream.peer_addr()?;
        let (host, port) = (Self::string(&address.ip().to_string()), address.port().to_be_bytes());
        self.send(0, &[&var_int(protocol_version as usize), &host, &port, &[LOGIN]])
    }

    /// Sends one packet, whose fields are already encoded.
    pub fn send(&mut self, id: i32, fields: &[&[u8]]) -> Result<()> {
        let not_compressed = if self.has_compression { vec![0] } else { Vec::new() };
        let packet = [not_compressed, var_int(id as usize), fields.concat()].concat();
        Ok(self.stream.write_all(&[var_int(packet.len()), packet].concat())?)
    }

    /// Encodes a string as the protocol does.
    pub fn string(text: &str) -> Vec<u8> {
        [&var_int(text.len()), text.as_bytes()].concat()
    }

    /// Drops the packets of the login up to its success, and follows a switch to compression.
    pub fn skip_past_login(&mut self, compression_id: i32, success_id: i32) -> Result<()> {
        loop {
            match self.next_id()? {
                id if id == success_id => return Ok(()),
                id if id == compression_id => self.has_compression = true,
                _ => {}
            }
        }
    }

    /// Drops a packet, and returns its id.
    pub fn next_id(&mut self) -> Result<i32> {
        loop {
            match self.next_buffered()? {
                Some(mut packet) => return packet.var_int(),
                None => ensure!(self.fill()? > 0, "the server hung up"),
            }
        }
    }

    /// Returns the next packet, if all of it has come.
    #[inline]
    pub fn next_buffered(&mut self) -> Result<Option<Packet<'_>>> {
        let mut unread = Packet(&self.buffer[self.unread.clone()]);
        let frame = unread.try_var_int().and_then(|length| unread.0.split_at_checked(length as usize));
        let Some((mut packet, rest)) = frame.map(|(packet, rest)| (Packet(packet), rest)) else { return Ok(None) };
        self.unread.start = self.unread.end - rest.len();
        let is_compressed = self.has_compression && packet.var_int()? != 0;
        Ok(Some(if is_compressed { Packet(&[0xff, 0xff, 0xff, 0xff, 0x0f]) } else { packet }))
    }

    /// Waits for bytes, and returns how many came: none once the connection has closed.
    pub fn fill(&mut self) -> Result<usize> {
        let kept = self.unread.len();
        self.buffer.copy_within(self.unread.clone(), 0);
        self.buffer.resize(self.buffer.len().max(kept + READ_BYTES), 0);
        let count = self.stream.read(&mut self.buffer[kept..])?;
        self.unread = 0..kept + count;
        Ok(count)
    }
}

/// What is left to read of a packet.
pub struct Packet<'a>(pub &'a [u8]);

impl Packet<'_> {
    /// Reads a VarInt.
    #[inline]
    pub fn var_int(&mut self) -> Result<i32> {
        self.try_var_int().context("a packet is cut short")
    }

    /// Reads the next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk().context("a packet is cut short")?;
        self.0 = rest;
        Ok(*taken)
    }

    #[inline]
    fn try_var_int(&mut self) -> Option<i32> {
        let mut value = 0;
        for place in 0..5 {
            let byte = *self.0.split_off_first()?;
            value |= i32::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

fn var_int(mut value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}
