//! A small blocking client. Packet ids are written out, so that they do not come from the tables under test.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use aes::{
    Aes128,
    cipher::{BlockEncrypt, KeyInit},
};
use mortar_protocol::{Compression, Frames, MAX_FRAME_BYTES, MAX_INFLATED_BYTES, Profile, Put, Reader, Unframer, Uuid};

use super::PATIENCE;
use crate::Network;

pub const LOGIN_DISCONNECT: u8 = 0x00;
pub const CONFIGURATION_DISCONNECT: u8 = 0x02;
pub const PLAY_DISCONNECT: u8 = 0x20;

pub struct Client {
    stream: TcpStream,
    received: Vec<u8>,
    compression: Compression,
    /// Outgoing, then incoming.
    ciphers: Option<(Cfb8, Cfb8)>,
}

impl Client {
    pub fn connect(network: &Network) -> Self {
        let stream = TcpStream::connect(network.local_addr()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, received: Vec::new(), compression: Compression::OFF, ciphers: None }
    }

    pub fn shake_hands(network: &Network, version: i32, intent: i32) -> Self {
        let mut client = Self::connect(network);
        client.send(0x00, |out| out.var_int(version).string("localhost").i16(25565).var_int(intent));
        client
    }

    pub fn log_in(network: &Network, name: &str) -> Self {
        let mut client = Self::shake_hands(network, 774, 2);
        client.send(0x00, |out| out.string(name).uuid(Uuid(0)));
        client
    }

    /// From the end of authentication to the wait for admission. Returns who the server says that it is.
    pub fn apply(&mut self) -> Profile {
        let mut packet = self.receive().unwrap();
        if let [0x03, threshold @ ..] = packet.as_slice() {
            self.compression = Compression::new(Some(Reader::new(threshold).var_int().unwrap() as usize));
            packet = self.receive().unwrap();
        }
        assert_eq!(packet[0], 0x02, "{}", String::from_utf8_lossy(&packet));
        self.send(0x03, |out| out);
        self.send(0x02, |out| out.string("minecraft:brand").string("vanilla"));
        self.send_settings(12);
        for brand_features_and_packs in [0x01, 0x0c, 0x0e] {
            self.expect(brand_features_and_packs);
        }
        self.send(0x07, |out| out.count(1).string("minecraft").string("core").string("1.21.11"));
        Reader::packet(&packet, |_, reader| Profile::read(reader)).unwrap()
    }

    pub fn send_settings(&mut self, view_distance: u8) {
        self.send(0x00, |out| out.string("fr_fr").bytes(&[view_distance, 0, 1, 0x7f, 1, 0, 1, 0]));
    }

    pub fn finish_configuration(&mut self) {
        for registries_tags_and_finish in [0x07; 21].into_iter().chain([0x0d, 0x03]) {
            self.expect(registries_tags_and_finish);
        }
        self.send(0x03, |out| out);
    }

    pub fn encrypt(&mut self, secret: [u8; 16]) {
        self.ciphers = Some((Cfb8::new(secret), Cfb8::new(secret)));
    }

    pub fn send(&mut self, id: i32, put_body: impl FnOnce(&mut Vec<u8>) -> &mut Vec<u8>) {
        let mut frames = Frames::new(self.compression);
        frames.packet(id, put_body);
        self.send_raw(frames.as_bytes());
    }

    /// A server that has hung up shows in what is received next.
    pub fn send_raw(&mut self, bytes: &[u8]) {
        let mut bytes = bytes.to_vec();
        if let Some((cipher, _)) = &mut self.ciphers {
            bytes.iter_mut().for_each(|byte| *byte = cipher.encrypt(*byte));
        }
        let _ = self.stream.write_all(&bytes);
    }

    /// The next packet's body.
    #[track_caller]
    pub fn expect(&mut self, id: u8) -> Vec<u8> {
        let mut packet = self.receive().expect("the server hung up");
        assert_eq!(packet.remove(0), id, "{}", String::from_utf8_lossy(&packet));
        packet
    }

    #[track_caller]
    pub fn expect_farewell(mut self, id: u8, words: &str) {
        let message = String::from_utf8_lossy(&self.expect(id)).into_owned();
        assert!(message.contains(words), "{message}");
        assert_eq!(self.receive(), None);
    }

    /// `None` once the server has hung up.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        let (max_frame_bytes, max_inflated_bytes) = (MAX_FRAME_BYTES, MAX_INFLATED_BYTES);
        let unframer = Unframer { compression: self.compression, max_frame_bytes, max_inflated_bytes };
        loop {
            if let Some(frame) = unframer.first(&self.received).unwrap() {
                let (packet, wire_bytes) = (frame.packet.into_owned(), frame.wire_bytes);
                self.received.drain(..wire_bytes);
                return Some(packet);
            }
            self.read_more()?;
        }
    }

    pub fn receive_raw_until_closed(mut self) -> Vec<u8> {
        while self.read_more().is_some() {}
        self.received
    }

    fn read_more(&mut self) -> Option<()> {
        let mut buffer = [0; 16 << 10];
        let length = match self.stream.read(&mut buffer) {
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionReset => 0,
            length => length.expect("the server went silent"),
        };
        let bytes = buffer[..length].iter();
        match &mut self.ciphers {
            Some((_, cipher)) => self.received.extend(bytes.map(|&byte| cipher.decrypt(byte))),
            None => self.received.extend(bytes),
        }
        (length > 0).then_some(())
    }
}

/// The mode written out from its definition, as a check on the server's use of a library.
struct Cfb8 {
    aes: Aes128,
    register: u128,
}

impl Cfb8 {
    fn new(secret: [u8; 16]) -> Self {
        Self { aes: Aes128::new(&secret.into()), register: u128::from_be_bytes(secret) }
    }

    fn encrypt(&mut self, plain: u8) -> u8 {
        let encrypted = plain ^ self.key_byte();
        self.register = self.register << 8 | u128::from(encrypted);
        encrypted
    }

    fn decrypt(&mut self, encrypted: u8) -> u8 {
        let plain = encrypted ^ self.key_byte();
        self.register = self.register << 8 | u128::from(encrypted);
        plain
    }

    fn key_byte(&self) -> u8 {
        let mut block = self.register.to_be_bytes().into();
        self.aes.encrypt_block(&mut block);
        block[0]
    }
}
