//! The keys of `server.yml` that concern game clients.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Result, ensure};
use mortar_config::Node;
use mortar_network::{Auth, Config, MOJANG_SESSION_SERVER};

/// These keys of `server.yml` concern game clients.
pub const KEYS: [&str; 10] = [
    "listen",
    "auth",
    "allow-offline-on-any-address",
    "session-server",
    "velocity-secret",
    "compression-threshold",
    "motd",
    "max-players",
    "view-distance",
    "entities-per-client",
];
const OPEN_TO_ANYONE: &str =
    "with `auth: offline`, anyone who can reach that address can join under any name, an operator's too";
const HOW_TO_OPEN: &str = "set `auth: online`, or `allow-offline-on-any-address: true` if you mean it";

/// How game clients connect, and how much they are sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkSettings {
    pub address: SocketAddr,
    pub auth: Auth,
    pub allows_offline_anywhere: bool,
    pub compression_threshold: Option<usize>,
    pub motd: String,
    pub max_players: u32,
    pub view_distance: u8,
    /// A client is sent at most this many entities. More shows more of a horde, at the cost of bandwidth and of the
    /// client's frame rate.
    pub entities_per_client: usize,
}

impl Default for NetworkSettings {
    fn default() -> Self {
        let Config { address, auth, compression_threshold, motd, max_players, .. } = Config::default();
        Self {
            address,
            auth,
            allows_offline_anywhere: false,
            compression_threshold,
            motd,
            max_players,
            view_distance: 8,
            entities_per_client: 2_000,
        }
    }
}

impl NetworkSettings {
    /// Reads the settings from `server.yml`. A wrong value is reported, and takes its default.
    pub fn read(root: Node<'_>) -> Self {
        let defaults = Self::default();
        let number = |key: &str, range| root.get(key)?.integer_in(range);
        let address = root
            .get("listen")
            .and_then(|node| parse_address(node.string()?).map_err(|cause| node.error(cause, None)).ok());
        let settings = Self {
            address: address.unwrap_or(defaults.address),
            auth: read_auth(root).unwrap_or(defaults.auth),
            allows_offline_anywhere: root.get("allow-offline-on-any-address").and_then(Node::boolean).unwrap_or(false),
            compression_threshold: number("compression-threshold", -1..=1 << 21)
                .map_or(defaults.compression_threshold, |bytes| usize::try_from(bytes).ok()),
            motd: root.get("motd").and_then(Node::string).map_or(defaults.motd, str::to_owned),
            max_players: number("max-players", 0..=100_000).map_or(defaults.max_players, |count| count as u32),
            view_distance: number("view-distance", 2..=32).map_or(defaults.view_distance, |chunks| chunks as u8),
            entities_per_client: number("entities-per-client", 1..=1 << 20)
                .map_or(defaults.entities_per_client, |count| count as usize),
        };
        if let Some(node) = root.get("listen").filter(|_| !settings.may_listen_on(settings.address)) {
            node.error(OPEN_TO_ANYONE, Some(HOW_TO_OPEN.to_owned()));
        }
        settings
    }

    /// Returns the listener's configuration, with another address than the file's if one is given.
    pub fn config(&self, address: Option<SocketAddr>) -> Result<Config> {
        let address = address.unwrap_or(self.address);
        ensure!(
            self.may_listen_on(address),
            "will not listen on {address}: {OPEN_TO_ANYONE}. In server.yml, {HOW_TO_OPEN}"
        );
        let Self { auth, compression_threshold, motd, max_players, .. } = self.clone();
        let mut config = Config { address, auth, compression_threshold, motd, max_players, ..Config::default() };
        // Room for pings and logins beside a full server.
        config.limits.connections = config.limits.connections.max(max_players as usize + 100);
        Ok(config)
    }

    fn may_listen_on(&self, address: SocketAddr) -> bool {
        self.auth != Auth::Offline || self.allows_offline_anywhere || address.ip().is_loopback()
    }
}

/// Reads `HOST:PORT`, or either alone.
pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    parse_address_on(text, Config::default().address.port())
}

pub(super) fn parse_address_on(text: &str, usual_port: u16) -> Result<SocketAddr, String> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    (text.parse().ok())
        .or_else(|| Some(SocketAddr::new(text.parse::<IpAddr>().ok()?, usual_port)))
        .or_else(|| Some((Ipv4Addr::LOCALHOST, text.parse().ok()?).into()))
        .ok_or_else(|| format!("`{text:.80}` is not an address such as 127.0.0.1:{usual_port}"))
}

fn read_auth(root: Node<'_>) -> Option<Auth> {
    let text = |key: &str| {
        root.get(key).and_then(Node::string).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    };
    let node = root.get("auth")?;
    Some(match node.one_of(&["offline", "online", "velocity"])? {
        0 => Auth::Offline,
        1 => {
            Auth::Online { session_server: text("session-server").unwrap_or_else(|| MOJANG_SESSION_SERVER.to_owned()) }
        }
        _ => Auth::Velocity {
            secret: text("velocity-secret").unwrap_or_else(|| {
                node.error(
                    "`auth: velocity` needs `velocity-secret`",
                    Some("copy it from the proxy's forwarding.secret".to_owned()),
                );
                String::new()
            }),
        },
    })
}
