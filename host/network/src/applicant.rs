//! The game's say in who joins.

use std::{net::IpAddr, sync::Arc};

use mortar_protocol::{
    Compression, Profile,
    serverbound::{ClientSettings, Play},
};
use tokio::sync::{mpsc, oneshot};

use crate::{CloseReason, Connection, close_reason::Result, connection::Link, network::Shared};

/// While this many packets wait for the game, the socket is not read.
const MAX_WAITING_PACKETS: usize = 256;

/// A player who has logged in, and waits in configuration. Dropping it refuses them.
pub struct Applicant {
    /// The name has 1 to 16 letters, digits and underscores.
    pub profile: Profile,
    /// This is the player's own address, even behind Velocity.
    pub address: IpAddr,
    pub settings: ClientSettings,
    verdict: oneshot::Sender<Result<Admission>>,
    compression: Compression,
    max_queued_bytes: usize,
}

/// A client that has been admitted to play.
pub struct Joined {
    pub connection: Connection,
    pub profile: Profile,
    pub address: IpAddr,
    pub settings: ClientSettings,
}

/// The network's end of a [`Connection`].
pub(crate) struct Admission {
    pub link: Arc<Link>,
    pub packets: mpsc::Sender<Play>,
}

impl Applicant {
    /// Lets the player in. The connection can be used at once, so nothing can come between the game's checks and the
    /// join. What is sent waits until the client has finished configuration, and must start with [`join_game`].
    ///
    /// [`join_game`]: mortar_protocol::clientbound::join_game
    pub fn admit(self) -> Joined {
        let link = Arc::new(Link::new(self.compression, self.max_queued_bytes));
        let (packets, receiver) = mpsc::channel(MAX_WAITING_PACKETS);
        // If the client has gone, the admission is dropped here, which closes the link.
        drop(self.verdict.send(Ok(Admission { link: link.clone(), packets })));
        let connection = Connection::new(link, receiver);
        Joined { connection, profile: self.profile, address: self.address, settings: self.settings }
    }

    /// Turns the player away with a message in Mortar's markup.
    pub fn refuse(self, message: &str) {
        drop(self.verdict.send(Err(CloseReason::kicked(message))));
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.verdict.is_closed()
    }
}

impl Admission {
    /// Waits for the game's answer.
    pub async fn request(shared: &Shared, profile: Profile, address: IpAddr, settings: ClientSettings) -> Result<Self> {
        let (verdict, answer) = oneshot::channel();
        let (compression, max_queued_bytes) = (shared.compression, shared.config.limits.queued_bytes);
        // A failure drops `verdict`, which is seen below.
        drop(
            shared
                .applicants
                .send(Applicant { profile, address, settings, verdict, compression, max_queued_bytes })
                .await,
        );
        answer.await.unwrap_or_else(|_| Err(CloseReason::kicked("The server is not taking players.")))
    }
}

impl Drop for Admission {
    /// However its task ends, the game learns that the player has gone.
    fn drop(&mut self) {
        self.link.close(CloseReason::Left);
    }
}
