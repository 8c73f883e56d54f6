use std::{fmt, net::SocketAddr, time::Duration};

/// This is the usual `session_server` of [`Auth::Online`].
pub const MOJANG_SESSION_SERVER: &str = "https://sessionserver.mojang.com";

/// How the listener takes connections, and what it tells the server list.
#[derive(Clone, Debug)]
pub struct Config {
    /// The listener binds this address, `127.0.0.1:25565` by default. Port 0 takes any free one.
    pub address: SocketAddr,
    /// Players are identified this way, which is offline by default.
    pub auth: Auth,
    /// Packets of this many bytes or more are compressed. Default 256. `None` saves time and costs bandwidth, which
    /// suits a proxy on the same machine.
    pub compression_threshold: Option<usize>,
    /// The server list shows this text, which is in Mortar's markup.
    pub motd: String,
    /// The server list shows this number, 20 by default. Refusing players is up to the caller.
    pub max_players: u32,
    /// The server list shows this PNG of 64 x 64 pixels, given as a `data:` URL.
    pub icon: Option<String>,
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            address: ([127, 0, 0, 1], 25565).into(),
            auth: Auth::Offline,
            compression_threshold: Some(256),
            motd: "A Mortar server".into(),
            max_players: 20,
            icon: None,
            limits: Limits::default(),
        }
    }
}

/// How the server learns who a player is.
#[derive(Clone, PartialEq, Eq)]
pub enum Auth {
    /// It believes the name that the client gives.
    Offline,
    /// It encrypts, and asks an account service. The URL is the part before `/session/minecraft/hasJoined`.
    Online { session_server: String },
    /// It believes what a Velocity proxy signs with this secret.
    Velocity { secret: String },
}

impl fmt::Debug for Auth {
    /// Leaves out the secret.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Offline => write!(f, "Offline"),
            Self::Online { session_server } => write!(f, "Online({session_server})"),
            Self::Velocity { .. } => write!(f, "Velocity"),
        }
    }
}

/// What one client may cost. A client that passes a limit is disconnected.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A client's packet has at most this many bytes as it arrives. The default is 256 KiB, which holds a full book.
    /// Before play, the limit is 64 KiB at most.
    pub packet_bytes: usize,
    /// A packet has at most this many bytes once inflated. The default is 512 KiB. Before play, the limit is 64 KiB at
    /// most.
    pub inflated_bytes: usize,
    /// A client may send this many packets a second. The default is 500, and the game sends about 40. Four seconds'
    /// worth may come at once, as after a stall.
    pub packets_per_second: u32,
    /// A client may send this many bytes a second, counted once inflated. The default is 256 KiB, with the same
    /// allowance for bursts as packets have.
    pub bytes_per_second: u32,
    /// A client has this long to get from connecting to play. The default is 30 s. Less frees idle connections sooner,
    /// and fails slow machines.
    pub login_time: Duration,
    /// A client has this long to answer a keep-alive. The default is 30 s. The next keep-alive follows a third of this
    /// after the answer.
    pub keep_alive_time: Duration,
    /// This many connections may be open at once, pings and logins included. The default is 1,000. A newcomer takes the
    /// place of a connection that has sent nothing.
    pub connections: usize,
    /// One IPv4 address or IPv6 /64 may have this many connections open. The default is 16. The limit does not apply to
    /// loopback, or behind Velocity.
    pub connections_per_address: usize,
    /// This many bytes may wait to be sent to one client. The default is 32 MiB. More rides out longer stalls, and
    /// costs memory.
    pub queued_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            packet_bytes: 256 << 10,
            inflated_bytes: 512 << 10,
            packets_per_second: 500,
            bytes_per_second: 256 << 10,
            login_time: Duration::from_secs(30),
            keep_alive_time: Duration::from_secs(30),
            connections: 1000,
            connections_per_address: 16,
            queued_bytes: 32 << 20,
        }
    }
}
