//! A connection from its first byte to play: handshake, status, login and configuration.

use std::net::IpAddr;

use mortar_protocol::{
    Frames, GAME_VERSION, PROTOCOL_VERSION, Profile,
    clientbound::{self, ServerStatus},
    serverbound::{ClientSettings, Configuration, Handshake, Intent, Login, Play, Status},
};
use tokio::{net::TcpStream, time};

use crate::{
    CloseReason,
    applicant::Admission,
    close_reason::Result,
    network::Shared,
    playing,
    race::race,
    socket::{CLOSING_TIME, Socket},
};

const BRAND: &str = "Mortar";

/// Takes one connection from its handshake to its end.
pub async fn serve(stream: TcpStream, address: IpAddr, shared: &Shared) {
    let socket = Socket::new(stream, &shared.config.limits);
    let mut visitor = Visitor { socket, shared, put_farewell: None, admission: None };
    let interrupted = async {
        Err(time::timeout(shared.config.limits.login_time, shared.stopped()).await.unwrap_or(CloseReason::TimedOut))
    };
    let outcome = race(interrupted, visitor.greet(address)).await;
    match (outcome, visitor.admission.take()) {
        (Ok(()), Some(admission)) => playing::serve(visitor.socket, &admission, shared).await,
        (Ok(()), None) => {}
        (Err(reason), admission) => {
            tracing::debug!(target: "connections", reason = reason.to_string(), "turned away");
            if let Some(admission) = admission {
                admission.link.close(reason.clone());
            }
            let _ = time::timeout(CLOSING_TIME, visitor.turn_away(&reason)).await;
        }
    }
}

struct Visitor<'a> {
    socket: Socket,
    shared: &'a Shared,
    /// This writes the disconnect packet of the state that the client is in, where it has one and that state is
    /// certain.
    put_farewell: Option<fn(&mut Frames, &str)>,
    admission: Option<Admission>,
}

impl Visitor<'_> {
    /// Ends well after a ping, or at the start of play.
    async fn greet(&mut self, address: IpAddr) -> Result<()> {
        // A handshake of 254 bytes starts with the same two bytes, but goes on with a zero.
        if matches!(self.socket.inbound.fill().await?, [0xfe] | [0xfe, 1] | [0xfe, 1, 0xfa, ..]) {
            let answer = with_status(self.shared, |status| status.legacy_answer());
            return Ok(self.socket.outbound.write(answer.into()).await?);
        }
        let handshake = self.socket.inbound.next(Handshake::decode).await?;
        if handshake.intent == Intent::Status {
            return self.answer_ping().await;
        }
        self.put_farewell = Some(clientbound::login_disconnect);
        if handshake.protocol_version != PROTOCOL_VERSION {
            return Err(CloseReason::Kicked(format!(
                "This server is for Minecraft {GAME_VERSION}. Pick that version under Installations in the launcher."
            )));
        }
        let (profile, address) = self.log_in(address).await?;
        tracing::debug!(target: "connections", player = profile.name, "logged in");
        self.configure(profile, address).await
    }

    async fn answer_ping(&mut self) -> Result<()> {
        let mut packet = self.socket.inbound.next(Status::decode).await?;
        if packet == Status::Request {
            let shared = self.shared;
            self.socket.send(|frames| with_status(shared, |status| clientbound::status(frames, status))).await?;
            packet = self.socket.inbound.next(Status::decode).await?;
        }
        let Status::Ping(payload) = packet else { return Err(CloseReason::OUT_OF_ORDER) };
        self.socket.send(|frames| clientbound::status_pong(frames, payload)).await
    }

    async fn log_in(&mut self, address: IpAddr) -> Result<(Profile, IpAddr)> {
        let Login::Start { name, .. } = self.socket.inbound.next(Login::decode).await? else {
            return Err(CloseReason::OUT_OF_ORDER);
        };
        let (profile, address) = self.shared.authenticator.identify(&mut self.socket, name, address).await?;
        if let Some(threshold) = self.shared.compression.threshold() {
            self.socket.send(|frames| clientbound::set_compression(frames, threshold)).await?;
            self.socket.inbound.unframer.compression = self.shared.compression;
        }
        self.socket.send(|frames| clientbound::login_success(frames, &profile)).await?;
        // The client reads configuration packets as soon as it has read that.
        self.put_farewell = Some(clientbound::configuration_disconnect);
        match self.socket.inbound.next(Login::decode).await? {
            Login::Acknowledged => Ok((profile, address)),
            _ => Err(CloseReason::OUT_OF_ORDER),
        }
    }

    async fn configure(&mut self, profile: Profile, address: IpAddr) -> Result<()> {
        self.socket.send(|frames| clientbound::begin_configuration(frames, BRAND)).await?;
        let settings = self.wait_for(Configuration::KnownPacks).await?.unwrap_or_default();
        self.admission = Some(Admission::request(self.shared, profile, address, settings).await?);

        let registries = self.shared.registries.get_or_init(|| {
            let mut frames = Frames::new(self.shared.compression);
            clientbound::finish_configuration(&mut frames);
            frames.take()
        });
        self.put_farewell = None;
        self.socket.outbound.write(registries.clone()).await?;
        self.put_farewell = Some(clientbound::disconnect);
        if let Some((late_settings, admission)) =
            self.wait_for(Configuration::Finished).await?.zip(self.admission.as_ref())
        {
            // The queue is still empty, so there is room.
            let _ = admission.packets.try_send(Play::Settings(late_settings));
        }
        Ok(())
    }

    /// Returns the settings that came meanwhile. The time to log in and the rate limit bound the wait.
    async fn wait_for(&mut self, expected: Configuration) -> Result<Option<ClientSettings>> {
        let mut settings = None;
        loop {
            match self.socket.inbound.next(Configuration::decode).await? {
                packet if packet == expected => return Ok(settings),
                Configuration::Settings(latest) => settings = Some(latest),
                Configuration::KnownPacks | Configuration::Finished => return Err(CloseReason::OUT_OF_ORDER),
                Configuration::CustomPayload { .. } | Configuration::KeepAlive(_) | Configuration::Ignored(_) => {}
            }
        }
    }

    async fn turn_away(&mut self, reason: &CloseReason) -> Result<()> {
        if let Some((put_farewell, message)) = self.put_farewell.zip(reason.farewell()) {
            self.socket.send(|frames| put_farewell(frames, &message)).await?;
            self.socket.outbound.finish().await?;
            self.socket.inbound.discard_until_closed().await;
        }
        Ok(())
    }
}

fn with_status<T>(shared: &Shared, read: impl FnOnce(&ServerStatus) -> T) -> T {
    let config = &shared.config;
    read(&ServerStatus {
        motd: &config.motd,
        max_players: config.max_players,
        online: &shared.online.borrow(),
        icon: config.icon.as_deref(),
    })
}
