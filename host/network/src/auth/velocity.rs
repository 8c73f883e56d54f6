//! Velocity's modern forwarding: the proxy has checked the account, and signs what it knows.

use std::{io, net::IpAddr};

use aws_lc_rs::hmac;
use mortar_protocol::{DecodeError, Profile, Reader, clientbound, serverbound::Login};

use crate::{CloseReason, close_reason::Result, socket::Socket};

const CHANNEL: &str = "velocity:player_info";
const MESSAGE_ID: i32 = 1;
/// Later versions add chat keys, which Mortar does not use.
const FORWARDING_VERSION: u8 = 1;
const SIGNATURE_BYTES: usize = 32;
const MAX_ADDRESS_LETTERS: usize = 255;

pub struct Velocity(hmac::Key);

impl Velocity {
    pub fn new(secret: &str) -> io::Result<Self> {
        if secret.is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the Velocity secret is empty"));
        }
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes())))
    }

    pub async fn identify(&self, socket: &mut Socket) -> Result<(Profile, IpAddr)> {
        socket
            .send(|frames| clientbound::login_plugin_request(frames, MESSAGE_ID, CHANNEL, &[FORWARDING_VERSION]))
            .await?;
        let Login::PluginAnswer { message_id: MESSAGE_ID, data } = socket.inbound.next(Login::decode).await? else {
            return Err(CloseReason::OUT_OF_ORDER);
        };
        let data = data.ok_or_else(|| {
            CloseReason::kicked("This server is reached through its Velocity proxy, with modern forwarding.")
        })?;
        let mut reader = Reader::new(&data);
        let signature = reader.bytes(SIGNATURE_BYTES)?;
        hmac::verify(&self.0, reader.remaining(), signature)
            .map_err(|_| CloseReason::kicked("The proxy's forwarding secret is not this server's."))?;

        if reader.var_int()? != i32::from(FORWARDING_VERSION) {
            return Err(DecodeError::Invalid("forwarding version").into());
        }
        // Java writes an IPv6 address with its scope after a percent sign.
        let address = reader.string(MAX_ADDRESS_LETTERS)?.split('%').next().and_then(|text| text.parse().ok());
        Ok((Profile::read(&mut reader)?, address.ok_or(DecodeError::Invalid("forwarded address"))?))
    }
}
