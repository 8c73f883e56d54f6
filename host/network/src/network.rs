//! The listener and its threads.

use std::{
    collections::VecDeque,
    future, io,
    net::SocketAddr,
    sync::{Arc, OnceLock, Weak},
    thread,
    time::Duration,
};

use mortar_protocol::{Bytes, Compression, Frames};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    runtime::{self, Runtime},
    sync::{mpsc, watch},
    task::JoinHandle,
    time,
};
use tracing::{Instrument as _, debug_span};

use crate::{
    Applicant, Auth, CloseReason, Config, auth::Authenticator, joining, limiter::ConnectionLimiter, race::race,
};

const MAX_THREADS: usize = 4;
const MAX_WAITING_APPLICANTS: usize = 256;
const ACCEPT_BACKLOG: u32 = 1024;
/// Accepting fails when the process is out of files, and would fail again at once.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// The game sends its handshake at once.
const MOST_SILENCE: Duration = Duration::from_secs(5);
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// Listens until it is shut down or dropped.
pub struct Network {
    /// Only `drop` takes it.
    runtime: Option<Runtime>,
    shared: Arc<Shared>,
    limiter: Arc<ConnectionLimiter>,
    applicants: mpsc::Receiver<Applicant>,
    local_addr: SocketAddr,
}

/// What every connection's task reads.
pub(crate) struct Shared {
    pub config: Config,
    pub compression: Compression,
    pub authenticator: Authenticator,
    pub applicants: mpsc::Sender<Applicant>,
    pub online: watch::Sender<Vec<String>>,
    /// The end of configuration is the same for everyone, so it is encoded once, for the first player.
    pub registries: OnceLock<Bytes>,
    stop_message: watch::Sender<Option<String>>,
}

impl Network {
    /// Fails if the address cannot be bound, or the settings of `config.auth` cannot work.
    pub fn listen(config: Config) -> io::Result<Self> {
        let authenticator = Authenticator::new(&config.auth)?;
        // One core is the game's.
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MAX_THREADS);
        let runtime =
            runtime::Builder::new_multi_thread().worker_threads(threads).thread_name("network").enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            bind(config.address)?
        };
        let local_addr = listener.local_addr()?;

        // Behind a proxy, everyone has the proxy's address.
        let is_proxied = matches!(config.auth, Auth::Velocity { .. });
        let limiter = ConnectionLimiter::new(
            config.limits.connections,
            (!is_proxied).then_some(config.limits.connections_per_address),
        );
        let (sender, applicants) = mpsc::channel(MAX_WAITING_APPLICANTS);
        let shared = Arc::new(Shared {
            compression: Compression::new(config.compression_threshold),
            config,
            authenticator,
            applicants: sender,
            online: watch::Sender::default(),
            registries: OnceLock::new(),
            stop_message: watch::Sender::default(),
        });
        runtime.spawn(accept_until_stopped(listener, limiter.clone(), shared.clone()));
        Ok(Self { runtime: Some(runtime), shared, limiter, applicants, local_addr })
    }

    /// Returns the address that the listener is bound to.
    pub fn local_addr(&self) -> SocketAddr {
        self.local_addr
    }

    /// Returns the compression that everything given to [`Connection::send`](crate::Connection::send) must be framed
    /// with.
    pub fn compression(&self) -> Compression {
        self.shared.compression
    }

    /// Returns an empty buffer with the listener's compression.
    pub fn frames(&self) -> Frames {
        Frames::new(self.compression())
    }

    /// Sets the names of the players that the server list shows.
    pub fn set_online(&self, names: Vec<String>) {
        self.shared.online.send_replace(names);
    }

    /// Takes the next player who has proved who they are, and waits to be admitted or refused.
    pub fn poll(&mut self) -> Option<Applicant> {
        std::iter::from_fn(|| self.applicants.try_recv().ok()).find(Applicant::is_waiting)
    }

    /// Sends everyone what is queued and then `message`, waiting up to two seconds for them to take it.
    pub fn shutdown(self, message: &str) {
        self.shared.stop_message.send_replace(Some(message.to_owned()));
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.shared.stop_message.send_modify(|message| {
            message.get_or_insert_with(|| "The server has stopped.".into());
        });
        self.limiter.wait_until_empty(SHUTDOWN_GRACE);
        if let Some(runtime) = self.runtime.take() {
            // Long enough to close the sockets, without waiting on a call to the session server.
            runtime.shutdown_timeout(SHUTDOWN_GRACE / 4);
        }
    }
}

impl Shared {
    /// Ends when the server stops.
    pub async fn stopped(&self) -> CloseReason {
        let message = self.stop_message.subscribe().wait_for(Option::is_some).await.ok().and_then(|text| text.clone());
        match message {
            Some(message) => CloseReason::Kicked(message),
            None => future::pending().await,
        }
    }
}

/// Binds a listener, and must be called inside a tokio runtime. Its backlog is long, since with a short one a flood
/// keeps real callers out for seconds.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart need not wait for old connections to expire. On Windows it would share the port instead.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(ACCEPT_BACKLOG)
}

async fn accept_until_stopped(listener: TcpListener, limiter: Arc<ConnectionLimiter>, shared: Arc<Shared>) {
    // Oldest first. A connection drops its token with its first byte.
    let mut silent: VecDeque<(Weak<()>, JoinHandle<()>)> = VecDeque::new();
    let accept = async {
        loop {
            let Ok((stream, peer)) = listener.accept().await else {
                time::sleep(ACCEPT_RETRY).await;
                continue;
            };
            let address = peer.ip().to_canonical();
            silent.retain(|(token, _)| token.strong_count() > 0);
            if limiter.is_full()
                && let Some((_, oldest)) = silent.pop_front()
            {
                oldest.abort();
                let _ = oldest.await;
            }
            // Over a limit, the connection closes unread: an explanation would cost what the limit is there to save.
            if let Some(place) = limiter.enter(address) {
                let (shared, token) = (shared.clone(), Arc::new(()));
                let is_silent = Arc::downgrade(&token);
                let connection = tokio::spawn(async move {
                    if speaks(&stream, &shared).await {
                        drop(token);
                        let span = debug_span!(target: "connections", "connection", %address);
                        joining::serve(stream, address, &shared).instrument(span).await;
                    }
                    drop(place);
                });
                silent.push_back((is_silent, connection));
            }
        }
    };
    race(shared.stopped(), accept).await;
}

async fn speaks(stream: &TcpStream, shared: &Shared) -> bool {
    let patience = MOST_SILENCE.min(shared.config.limits.login_time);
    let stopped = async { time::timeout(patience, shared.stopped()).await.is_ok() };
    race(async { stream.peek(&mut [0]).await.is_ok() }, stopped).await
}
