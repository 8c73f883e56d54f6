//! A client's end of an uncompressed connection.

use std::{
    io::{Read as _, Write as _},
    net::TcpStream,
    ops::Range,
};

use anyhow::{Context as _, Result, ensure};

/// This is more than a tick of the default scene, so that one read takes it all.
const READ_BYTES: usize = 256 << 10;

/// A client's connection, without compression or encryption.
pub struct Wire {
    stream: TcpStream,
    buffer: Vec<u8>,
    unread: Range<usize>,
}

impl Wire {
    /// Takes over a connection on which nothing was said yet.
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, buffer: Vec::new(), unread: 0..0 }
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
        let packet = [var_int(id as usize), fields.concat()].concat();
        Ok(self.stream.write_all(&[var_int(packet.len()), packet].concat())?)
    }

    /// Encodes a string as the protocol does.
    pub fn string(text: &str) -> Vec<u8> {
        [&var_int(text.len()), text.as_bytes()].concat()
    }

    /// Drops packets, up to and including the first with this id.
    pub fn skip_past(&mut self, id: i32) -> Result<()> {
        loop {
            match self.next_buffered().map(|mut packet| packet.var_int()).transpose()? {
                Some(found) if found == id => return Ok(()),
                Some(_) => {}
                None => ensure!(self.fill()? > 0, "the server hung up"),
            }
        }
    }

    /// Returns the next packet, if all of it has come.
    #[inline]
    pub fn next_buffered(&mut self) -> Option<Packet<'_>> {
        let mut unread = Packet(&self.buffer[self.unread.clone()]);
        let length = unread.try_var_int()?;
        let (packet, rest) = unread.0.split_at_checked(length as usize)?;
        self.unread.start = self.unread.end - rest.len();
        Some(Packet(packet))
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
