//! The packets that come before play.

use super::{ClientSettings, ignored};
use crate::{
    DecodeError, Reader, Uuid,
    error::Result,
    packet_ids::{configuration_serverbound, handshaking_serverbound, login_serverbound, status_serverbound},
    read::MAX_STRING,
};

const MAX_CIPHERTEXT_BYTES: usize = 512;
const MAX_PLUGIN_ANSWER_BYTES: usize = 1 << 20;
const MAX_KNOWN_PACKS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handshake {
    pub protocol_version: i32,
    pub host: String,
    pub port: u16,
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Status,
    Login,
    /// A login on the word of another server.
    Transfer,
}

impl Handshake {
    pub fn decode(packet: &[u8]) -> Result<Self> {
        Reader::packet(packet, |id, reader| match id {
            handshaking_serverbound::SET_PROTOCOL => Ok(Self {
                protocol_version: reader.var_int()?,
                // The game stops at 255, but proxies and mod loaders append to the name.
                host: reader.string(MAX_STRING)?.into(),
                port: reader.i16()? as u16,
                intent: match reader.var_int()? {
                    1 => Intent::Status,
                    2 => Intent::Login,
                    3 => Intent::Transfer,
                    _ => return Err(DecodeError::Invalid("intent")),
                },
            }),
            _ => Err(DecodeError::UnknownPacket(id)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Request,
    Ping(i64),
}

impl Status {
    pub fn decode(packet: &[u8]) -> Result<Self> {
        Reader::packet(packet, |id, reader| match id {
            status_serverbound::PING_START => Ok(Self::Request),
            status_serverbound::PING => reader.i64().map(Self::Ping),
            _ => Err(DecodeError::UnknownPacket(id)),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Login {
    Start { name: String, uuid: Uuid },
    Encryption { encrypted_secret: Vec<u8>, encrypted_token: Vec<u8> },
    PluginAnswer { message_id: i32, data: Option<Vec<u8>> },
    Acknowledged,
    Cookie,
}

impl Login {
    pub fn decode(packet: &[u8]) -> Result<Self> {
        use login_serverbound as id;
        Reader::packet(packet, |id, reader| match id {
            id::LOGIN_START => Ok(Self::Start { name: reader.string(16)?.into(), uuid: reader.uuid()? }),
            id::ENCRYPTION_BEGIN => Ok(Self::Encryption {
                encrypted_secret: reader.byte_array(MAX_CIPHERTEXT_BYTES)?.into(),
                encrypted_token: reader.byte_array(MAX_CIPHERTEXT_BYTES)?.into(),
            }),
            id::LOGIN_PLUGIN_RESPONSE => Ok(Self::PluginAnswer {
                message_id: reader.var_int()?,
                data: reader.optional(|reader| reader.rest(MAX_PLUGIN_ANSWER_BYTES))?.map(Into::into),
            }),
            id::LOGIN_ACKNOWLEDGED => Ok(Self::Acknowledged),
            id::COOKIE_RESPONSE => ignored::cookie(reader).map(|()| Self::Cookie),
            _ => Err(DecodeError::UnknownPacket(id)),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Configuration {
    Settings(ClientSettings),
    CustomPayload {
        channel: String,
        data: Vec<u8>,
    },
    /// Which packs it has does not matter, since registries are always sent in full.
    KnownPacks,
    KeepAlive(i64),
    Finished,
    /// Well-formed, and of no use to the server. Holds the packet's id.
    Ignored(i32),
}

impl Configuration {
    pub fn decode(packet: &[u8]) -> Result<Self> {
        use configuration_serverbound as id;
        Reader::packet(packet, |id, reader| match id {
            id::SETTINGS => ClientSettings::read(reader).map(Self::Settings),
            id::CUSTOM_PAYLOAD => Ok(Self::CustomPayload {
                channel: reader.string(MAX_STRING)?.into(),
                data: reader.rest(MAX_STRING)?.into(),
            }),
            id::SELECT_KNOWN_PACKS => {
                reader.list(MAX_KNOWN_PACKS, |reader| ignored::strings(reader, 3)).map(|_| Self::KnownPacks)
            }
            id::KEEP_ALIVE => reader.i64().map(Self::KeepAlive),
            id::FINISH_CONFIGURATION => Ok(Self::Finished),
            _ => ignored::configuration(id, reader).map(|()| Self::Ignored(id)),
        })
    }
}
