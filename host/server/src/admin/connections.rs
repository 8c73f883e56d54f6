//! A bound on connections that never keeps a newcomer waiting.

use std::{collections::VecDeque, net::SocketAddr, time::Duration};

use tokio::{
    net::{TcpListener, TcpStream},
    task::{self, JoinHandle},
    time::sleep,
};

/// A bounded set of open connections, in which a newcomer takes the place of the oldest.
pub struct Connections {
    most: usize,
    /// The oldest connection comes first.
    taken: VecDeque<JoinHandle<()>>,
}

impl Connections {
    /// Makes room for `most` connections.
    pub fn new(most: usize) -> Self {
        Self { most, taken: VecDeque::new() }
    }

    /// Runs a connection. When every place is taken, the connection that has been open longest is closed.
    pub fn spawn(&mut self, connection: impl Future<Output = ()> + Send + 'static) {
        self.taken.retain(|task| !task.is_finished());
        if self.taken.len() >= self.most {
            self.taken.pop_front().inspect(JoinHandle::abort);
        }
        self.taken.push_back(tokio::spawn(connection));
    }
}

/// Waits for the next connection, through any failure to accept one.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    // So that the last connection is heard, and the one that lost its place is closed, before a flood brings more.
    task::yield_now().await;
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
}
