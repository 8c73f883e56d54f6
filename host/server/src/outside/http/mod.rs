//! Plugins' requests to web servers. Secrets are filled in here, so the simulation and its recordings never hold them.

mod access;
mod fetch;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use mortar_data::Result;
use mortar_runtime::wit::{HttpRequest, HttpResponse, Part};
use serde::{Deserialize, Serialize};

use self::access::Access;
use super::locked;
use crate::settings::Settings;

/// Each request under way has a thread and a socket.
const MOST_UNDER_WAY: usize = 128;
/// A simulation keeps this many requests for `http` to answer.
const MOST_HELD: usize = 256;

/// What a web server answered, as a recording keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}

impl From<Response> for HttpResponse {
    fn from(Response { status, headers, body }: Response) -> Self {
        Self { status, headers, body }
    }
}

/// A request that a simulation has not sent. Each secret in it reads as its name in angle brackets.
#[derive(Clone, Serialize, Deserialize)]
pub struct Held {
    pub id: u64,
    pub plugin: String,
    pub method: String,
    pub url: String,
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

type Finished = Vec<(u64, Result<Response, String>)>;

/// Sends requests, or in a simulation holds them.
pub struct Http {
    is_simulation: bool,
    settings: Mutex<Arc<Settings>>,
    held: Mutex<VecDeque<Held>>,
    finished: Arc<Mutex<Finished>>,
    under_way: Arc<AtomicUsize>,
}

impl Http {
    pub fn new(is_simulation: bool) -> Self {
        let (settings, held, finished, under_way) = Default::default();
        Self { is_simulation, settings, held, finished, under_way }
    }

    /// Takes the granted hosts and the secrets from `server.yml`.
    pub fn configure(&self, settings: &Settings) {
        *locked(&self.settings) = Arc::new(settings.clone());
    }

    /// Refuses a request that could not be sent. The error holds no secret.
    pub fn check(&self, plugin: &str, request: &HttpRequest) -> Result<()> {
        self.access_of(plugin).prepare(request).map(drop)
    }

    /// Starts a request, and never waits for it.
    pub fn send(&self, plugin: &str, id: u64, request: HttpRequest) {
        if self.is_simulation {
            return self.hold(plugin, id, request);
        }
        let (access, finished, under_way) = (self.access_of(plugin), self.finished.clone(), self.under_way.clone());
        let has_room = self.under_way.fetch_add(1, Ordering::Relaxed) < MOST_UNDER_WAY;
        let work = move || {
            let response = fetch::fetch(&access, &request);
            locked(&finished).push((id, response));
            under_way.fetch_sub(1, Ordering::Relaxed);
        };
        if !has_room || thread::Builder::new().name("http".to_owned()).spawn(work).is_err() {
            self.under_way.fetch_sub(1, Ordering::Relaxed);
            locked(&self.finished).push((id, Err("the server has too many requests under way".to_owned())));
        }
    }

    /// Takes what has come of requests since the last call.
    pub fn take_responses(&self) -> Finished {
        std::mem::take(&mut locked(&self.finished))
    }

    /// Lists the requests that a simulation holds and that are still awaited, oldest first.
    pub fn held(&self, is_awaited: impl Fn(u64) -> bool) -> Vec<Held> {
        let mut held = locked(&self.held);
        held.retain(|request| is_awaited(request.id));
        held.iter().cloned().collect()
    }

    fn hold(&self, plugin: &str, id: u64, request: HttpRequest) {
        let shown = |parts: &[Part]| -> String {
            let shown = |part: &Part| match part {
                Part::Text(text) => text.clone(),
                Part::Secret(name) => format!("<{name}>"),
            };
            parts.iter().map(shown).collect()
        };
        let headers = request.headers.iter().map(|(name, value)| (name.to_lowercase(), shown(value))).collect();
        let (url, body) = (shown(&request.url), String::from_utf8_lossy(&request.body).into_owned());
        let mut held = locked(&self.held);
        let excess = held.len().saturating_sub(MOST_HELD - 1);
        held.drain(..excess);
        held.push_back(Held { id, plugin: plugin.to_owned(), method: request.method, url, headers, body });
    }

    fn access_of(&self, plugin: &str) -> Access {
        Access { plugin: plugin.to_owned(), settings: locked(&self.settings).clone() }
    }
}
