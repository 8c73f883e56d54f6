//! The keys of `server.yml` for the web page, metrics and RCON.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use mortar_config::Node;

use super::network::parse_address_on;

/// These keys of `server.yml` concern the web page, metrics and RCON.
pub const KEYS: [&str; 4] = ["web", "metrics-listen", "rcon-password", "rcon-listen"];
/// The web page is served here unless `server.yml` says otherwise.
pub const USUAL_WEB_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 25580);
const USUAL_RCON_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 25575);
const USUAL_METRICS_PORT: u16 = 25581;

/// Where the web page, metrics and RCON are served.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AdminSettings {
    pub web: Web,
    /// This address serves `/metrics` and `/healthz` alone, and so need not be on loopback.
    pub metrics: Option<SocketAddr>,
    /// There is no RCON without a password.
    pub rcon: Option<Rcon>,
}

/// Whether and where the web page is served.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Web {
    Off,
    /// The page is served on the usual port, or on any if another server has that.
    #[default]
    Anywhere,
    At(SocketAddr),
}

/// Where RCON is served, and the password that it asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rcon {
    pub address: SocketAddr,
    pub password: String,
}

impl AdminSettings {
    /// Reads the settings from `server.yml`. A wrong value is reported, and takes its default.
    pub fn read(root: Node<'_>) -> Self {
        let given = |key: &str| root.get(key).filter(|node| !node.is_null());
        let web = given("web").and_then(|node| parse_web(node.string()?).map_err(|cause| node.error(cause, None)).ok());
        let metrics = given("metrics-listen")
            .and_then(|node| parse_metrics(node.string()?).map_err(|cause| node.error(cause, None)).ok()?);
        let address = given("rcon-listen").and_then(|node| {
            parse_address_on(node.string()?, USUAL_RCON_ADDRESS.port()).map_err(|cause| node.error(cause, None)).ok()
        });
        if let Some(node) = root.get("rcon-password").filter(|node| node.is_null()) {
            node.warn(
                "RCON stays off, since `rcon-password` is empty",
                Some("put one that starts with # in quotes".into()),
            );
        }
        let password = given("rcon-password").and_then(Node::string).filter(|password| !password.trim().is_empty());
        let rcon =
            |password: &str| Rcon { address: address.unwrap_or(USUAL_RCON_ADDRESS), password: password.to_owned() };
        Self { web: web.unwrap_or_default(), metrics, rcon: password.map(rcon) }
    }
}

fn parse_metrics(text: &str) -> Result<Option<SocketAddr>, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "off" | "no" | "false" => Ok(None),
        address => parse_address_on(address, USUAL_METRICS_PORT).map(Some),
    }
}

/// Reads `off`, `on`, or an address on loopback.
pub fn parse_web(text: &str) -> Result<Web, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "off" | "no" | "false" => Ok(Web::Off),
        "on" | "yes" | "true" => Ok(Web::Anywhere),
        address => match parse_address_on(address, USUAL_WEB_ADDRESS.port())? {
            address if address.ip().is_loopback() => Ok(Web::At(address)),
            address => Err(format!(
                "the web page has no login, so it is served on loopback only, not on {address}; reach it through an \
                 SSH tunnel or a proxy"
            )),
        },
    }
}
