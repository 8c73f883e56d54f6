//! Finds out who a client is, in the way that the server is set up for.

mod key;
mod online;
mod session;
mod velocity;

use std::{io, net::IpAddr};

use mortar_protocol::{Profile, Uuid};

use crate::{Auth, CloseReason, close_reason::Result, socket::Socket};

const MAX_NAME_LETTERS: usize = 16;

pub enum Authenticator {
    Offline,
    Online(online::Online),
    Velocity(Box<velocity::Velocity>),
}

impl Authenticator {
    pub fn new(auth: &Auth) -> io::Result<Self> {
        Ok(match auth {
            Auth::Offline => Self::Offline,
            Auth::Online { session_server } => Self::Online(online::Online::new(session_server)?),
            Auth::Velocity { secret } => Self::Velocity(velocity::Velocity::new(secret)?.into()),
        })
    }

    /// The profile and address of a client that says it is `name`.
    pub async fn identify(&self, socket: &mut Socket, name: String, address: IpAddr) -> Result<(Profile, IpAddr)> {
        // Floodgate puts a dot before the names of Bedrock players. Only a proxy can vouch for one.
        let may_have_dot = matches!(self, Self::Velocity(_));
        check_name(&name, may_have_dot)?;
        let (profile, address) = match self {
            Self::Offline => (Profile { uuid: Uuid::offline(&name), name, properties: Vec::new() }, address),
            Self::Online(online) => (online.identify(socket, name).await?, address),
            Self::Velocity(velocity) => velocity.identify(socket).await?,
        };
        check_name(&profile.name, may_have_dot)?;
        Ok((profile, address))
    }
}

/// Such a name means nothing special in markup, a terminal, a path or a URL.
fn check_name(name: &str, may_have_dot: bool) -> Result<()> {
    let letters = name.strip_prefix('.').filter(|_| may_have_dot).unwrap_or(name);
    let is_plain = letters.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
    if is_plain && !letters.is_empty() && name.len() <= MAX_NAME_LETTERS {
        return Ok(());
    }
    Err(CloseReason::kicked("A name must have from 1 to 16 letters, digits and underscores."))
}
