//! The web page and RCON. They run on a thread of their own, and ask the tick's for all that they show or do.

mod connections;
mod map;
mod metrics;
mod rcon;
mod status;
mod web;

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result};
use mortar_network::bind;
use tokio::sync::{Semaphore, oneshot};

use crate::{
    Server,
    brake::Brake,
    console::Request,
    open_files::SocketShares,
    outside::locked,
    settings::{AdminSettings, USUAL_WEB_ADDRESS, Web},
};

/// This many questions may wait for the game. More would wait ahead of the console's lines.
const MOST_QUESTIONS_WAITING: usize = 8;

/// Without a tick for this long, the server is not healthy.
const MOST_SILENCE: Duration = Duration::from_secs(2);

/// When the last tick ended, and what is wrong. It can be read while the tick's thread is stuck.
#[derive(Clone)]
pub struct Heartbeat(Arc<Mutex<(Instant, Option<String>)>>);

impl Default for Heartbeat {
    fn default() -> Self {
        Self(Arc::new(Mutex::new((Instant::now(), None))))
    }
}

impl Heartbeat {
    /// Notes that a tick has just ended.
    pub fn beat(&self) {
        locked(&self.0).0 = Instant::now();
    }

    /// Sets what makes the server unhealthy, if anything does.
    pub fn set_problem(&self, problem: Option<String>) {
        locked(&self.0).1 = problem;
    }

    fn problem(&self) -> Option<String> {
        let (last_tick, problem) = &*locked(&self.0);
        let silence = Some(last_tick.elapsed()).filter(|&silence| silence > MOST_SILENCE);
        problem.clone().or_else(|| Some(format!("no tick for {} s", silence?.as_secs())))
    }
}

/// The admin thread's handle on the thread that runs the game.
#[derive(Clone)]
pub struct TickThread {
    requests: mpsc::SyncSender<Request>,
    turns: Arc<Semaphore>,
    heartbeat: Heartbeat,
    brake: Brake,
}

impl TickThread {
    /// Makes a handle that sends its questions through `requests`.
    pub fn new(requests: mpsc::SyncSender<Request>, heartbeat: Heartbeat, brake: Brake) -> Self {
        Self { requests, turns: Arc::new(Semaphore::new(MOST_QUESTIONS_WAITING)), heartbeat, brake }
    }

    /// Runs `question` between two ticks. `None` if the server is stopping or swamped.
    async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut Server) -> T + Send + 'static) -> Option<T> {
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        let (answer, answered) = oneshot::channel();
        let job = move |server: &mut Server| drop((answer.send(question(server)), turn));
        self.requests.try_send(Request::Job(Box::new(job))).ok()?;
        answered.await.ok()
    }
}

/// Starts the thread that serves the web page, metrics and RCON. Returns log lines that say where they are.
pub fn serve(settings: &AdminSettings, tick_thread: TickThread) -> Result<Vec<String>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let inside = runtime.enter();
    let web = match settings.web {
        Web::Off => None,
        Web::At(address) => Some(bind(address).with_context(|| format!("cannot serve the web page on {address}"))?),
        Web::Anywhere => bind(USUAL_WEB_ADDRESS).or_else(|_| bind((USUAL_WEB_ADDRESS.ip(), 0).into())).ok(),
    };
    let metrics =
        settings.metrics.map(|address| bind(address).with_context(|| format!("cannot serve metrics on {address}")));
    let metrics = metrics.transpose()?;
    let rcon = settings.rcon.clone().map(|rcon| {
        let listener = bind(rcon.address).with_context(|| format!("cannot serve RCON on {}", rcon.address));
        listener.map(|listener| (listener, rcon.password))
    });
    let rcon = rcon.transpose()?;
    let mut notices = Vec::new();
    if let Some(listener) = &web {
        notices.push(format!("the web page is at http://{}/", listener.local_addr()?));
    }
    if let Some(listener) = &metrics {
        notices.push(format!("/metrics and /healthz are at http://{}/", listener.local_addr()?));
    }
    if let Some((listener, _)) = &rcon {
        notices.push(format!("RCON is at {}", listener.local_addr()?));
    }

    let most_connections = SocketShares::of_this_process().each_admin_listener;
    if let Some(listener) = web {
        runtime.spawn(web::serve(listener, most_connections, tick_thread.clone()));
    }
    if let Some(listener) = metrics {
        runtime.spawn(web::serve_monitoring(listener, most_connections, tick_thread.clone()));
    }
    if let Some((listener, password)) = rcon {
        runtime.spawn(rcon::serve(listener, most_connections, password, tick_thread));
    }
    drop(inside);
    thread::Builder::new().name("admin".into()).spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    Ok(notices)
}
