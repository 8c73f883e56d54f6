//! The queues between the game and one client in play.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use mortar_protocol::{Bytes, Compression, Frames, clientbound, serverbound::Play};
use tokio::sync::{Notify, mpsc};

use crate::CloseReason;

/// The game's handle on a client. Nothing here waits. Dropping it disconnects the client.
pub struct Connection {
    link: Arc<Link>,
    packets: mpsc::Receiver<Play>,
}

impl Connection {
    pub(crate) fn new(link: Arc<Link>, packets: mpsc::Receiver<Play>) -> Self {
        Self { link, packets }
    }

    /// Takes the packets that have arrived, at most 256. Keep-alives, pings and [`Play::Ignored`] are not among them.
    /// Those that came before the connection closed are still delivered.
    pub fn drain(&mut self) -> Vec<Play> {
        (0..self.packets.len()).map_while(|_| self.packets.try_recv().ok()).collect()
    }

    /// Queues whole frames, without copying them. A client that is too far behind is dropped instead.
    pub fn send(&self, frames: Bytes) {
        self.link.send([frames]);
    }

    /// Queues buffers as [`send`](Self::send) does, but they leave together, with one wake-up and usually one system
    /// call.
    pub fn send_all(&self, buffers: impl IntoIterator<Item = Bytes>) {
        self.link.send(buffers);
    }

    /// Counts the bytes that were sent and that the operating system has not yet taken. Many are a reason to hold back
    /// chunks.
    pub fn queued_bytes(&self) -> usize {
        self.link.state().queued_bytes
    }

    /// Returns the last keep-alive's round trip, or zero until there has been one.
    pub fn latency(&self) -> Duration {
        self.link.state().latency
    }

    /// Sends what is queued, then `message`, and closes. Later sends are dropped.
    pub fn disconnect(&self, message: &str) {
        self.link.close(CloseReason::kicked(message));
    }

    /// Returns why the connection ended, if it has.
    pub fn closed(&self) -> Option<CloseReason> {
        self.link.state().closed.clone()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.disconnect("Disconnected.");
    }
}

/// What the game's thread and a connection's task share.
pub(crate) struct Link {
    compression: Compression,
    max_queued_bytes: usize,
    state: Mutex<State>,
    wake_writer: Notify,
    wake_closer: Notify,
}

#[derive(Default)]
struct State {
    queue: Vec<Bytes>,
    /// Includes what the writer has taken and not yet written.
    queued_bytes: usize,
    latency: Duration,
    closed: Option<CloseReason>,
}

impl Link {
    /// Makes an open link with nothing queued.
    pub fn new(compression: Compression, max_queued_bytes: usize) -> Self {
        let (wake_writer, wake_closer) = (Notify::new(), Notify::new());
        Self { compression, max_queued_bytes, state: Mutex::default(), wake_writer, wake_closer }
    }

    /// Encodes and queues the packets that `add` writes.
    pub fn send_packet(&self, add: impl FnOnce(&mut Frames)) {
        self.send([self.frame(add)]);
    }

    /// Closes the link. Only the first reason counts.
    pub fn close(&self, reason: CloseReason) {
        let mut state = self.state();
        if state.closed.is_some() {
            return;
        }
        match reason.farewell() {
            Some(message) => state.push(self.frame(|frames| clientbound::disconnect(frames, &message))),
            None => state.queue = Vec::new(),
        }
        state.closed = Some(reason);
        self.wake_writer.notify_one();
        self.wake_closer.notify_one();
    }

    /// Waits for the link to close. It serves one waiter at a time.
    pub async fn until_closed(&self) -> CloseReason {
        loop {
            if let Some(reason) = self.state().closed.clone() {
                return reason;
            }
            self.wake_closer.notified().await;
        }
    }

    /// Waits for something to write. `None` once the link is closed and all has been taken.
    pub async fn next_batch(&self) -> Option<Vec<Bytes>> {
        loop {
            match &mut *self.state() {
                State { queue, .. } if !queue.is_empty() => return Some(mem::take(queue)),
                State { closed: Some(_), .. } => return None,
                _ => {}
            }
            self.wake_writer.notified().await;
        }
    }

    /// Counts bytes as taken by the operating system.
    pub fn note_written(&self, bytes: usize) {
        self.state().queued_bytes -= bytes;
    }

    /// Keeps the round trip of the last keep-alive.
    pub fn note_latency(&self, latency: Duration) {
        self.state().latency = latency;
    }

    fn send(&self, buffers: impl IntoIterator<Item = Bytes>) {
        // Run outside the lock, since the caller's iterator may be slow or may ask this link something.
        let buffers: Vec<Bytes> = buffers.into_iter().filter(|bytes| !bytes.is_empty()).collect();
        let mut state = self.state();
        if state.closed.is_some() || buffers.is_empty() {
            return;
        }
        buffers.into_iter().for_each(|bytes| state.push(bytes));
        let is_too_slow = state.queued_bytes > self.max_queued_bytes;
        drop(state);
        if is_too_slow { self.close(CloseReason::TooSlow) } else { self.wake_writer.notify_one() }
    }

    fn frame(&self, add: impl FnOnce(&mut Frames)) -> Bytes {
        let mut frames = Frames::new(self.compression);
        add(&mut frames);
        frames.take()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn push(&mut self, bytes: Bytes) {
        self.queued_bytes += bytes.len();
        self.queue.push(bytes);
    }
}
