//! The web page and RCON. They run on a thread of their own, and ask the tick's for all that they show or do.

mod map;
mod metrics;
mod rcon;
mod status;
mod web;

use std::{
    net::{SocketAddr, TcpListener},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result};
use mortar_runtime::wit::Level;
use tokio::sync::{Semaphore, oneshot};

use crate::{
    Server,
    console::Request,
    outside::locked,
    settings::{USUAL_WEB_ADDRESS, Web},
};

/// More would wait ahead of the console's lines.
const MOST_QUESTIONS_WAITING: usize = 8;

/// When the last tick ended. It can be read while the tick's thread is stuck.
#[derive(Clone)]
pub struct Heartbeat(Arc<Mutex<Instant>>);

impl Default for Heartbeat {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Instant::now())))
    }
}

impl Heartbeat {
    pub fn beat(&self) {
        *locked(&self.0) = Instant::now();
    }

    fn silence(&self) -> Duration {
        locked(&self.0).elapsed()
    }
}

#[derive(Clone)]
struct TickThread {
    requests: mpsc::SyncSender<Request>,
    turns: Arc<Semaphore>,
    heartbeat: Heartbeat,
}

impl TickThread {
    /// Runs `question` between two ticks. `None` if the server is stopping or swamped.
    async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut Server) -> T + Send + 'static) -> Option<T> {
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        let (answer, answered) = oneshot::channel();
        let job = move |server: &mut Server| drop((answer.send(question(server)), turn));
        self.requests.try_send(Request::Job(Box::new(job))).ok()?;
        answered.await.ok()
    }
}

impl Server {
    pub(crate) fn open_to_admins(&mut self, web: Option<Web>, requests: mpsc::SyncSender<Request>) -> Result<()> {
        let web = match web.unwrap_or(self.settings.admin.web) {
            Web::Off => None,
            Web::At(address) => Some(bind(address).with_context(|| format!("cannot serve the web page on {address}"))?),
            Web::Anywhere => bind(USUAL_WEB_ADDRESS).or_else(|_| bind((USUAL_WEB_ADDRESS.ip(), 0).into())).ok(),
        };
        let rcon = self.settings.admin.rcon.clone().map(|rcon| {
            let listener = bind(rcon.address).with_context(|| format!("cannot serve RCON on {}", rcon.address));
            listener.map(|listener| (listener, rcon.password))
        });
        let rcon = rcon.transpose()?;
        if let Some(listener) = &web {
            self.log(Level::Info, format!("the web page is at http://{}/", listener.local_addr()?));
        }
        if let Some((listener, _)) = &rcon {
            self.log(Level::Info, format!("RCON is at {}", listener.local_addr()?));
        }

        let turns = Arc::new(Semaphore::new(MOST_QUESTIONS_WAITING));
        let tick_thread = TickThread { requests, turns, heartbeat: self.heartbeat.clone() };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        {
            let _inside = runtime.enter();
            if let Some(listener) = web {
                runtime.spawn(web::serve(tokio::net::TcpListener::from_std(listener)?, tick_thread.clone()));
            }
            if let Some((listener, password)) = rcon {
                runtime.spawn(rcon::serve(tokio::net::TcpListener::from_std(listener)?, password.into(), tick_thread));
            }
        }
        thread::Builder::new().name("admin".into()).spawn(move || runtime.block_on(std::future::pending::<()>()))?;
        Ok(())
    }
}

fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}
