//! Asking another plugin for something, and answering others.
//!
//! Both sides declare the same [`Request`] type. One sends it with [`send`], and hears the outcome in
//! [`Setup::reply`](crate::Setup::reply). The other answers in [`Setup::request`](crate::Setup::request).

use std::fmt;

use serde::{Serialize, de::DeserializeOwned};

pub use crate::bindings::exports::mortar::plugin::reply_events::NoAnswer;
use crate::{Error, Result, bindings::mortar::plugin::requests as host};

/// This is the [`Request::PLUGIN`] of a request that many plugins may answer. Send it with [`send_to`].
pub const ANY_PLUGIN: &str = "*";

/// Something that one plugin asks of another. It travels as JSON, so the other may be in any language.
pub trait Request: Serialize + DeserializeOwned + 'static {
    /// The plugin of this name answers it.
    const PLUGIN: &str;
    /// That plugin knows it by this name.
    const NAME: &str;
    /// The sender waits this long for an answer.
    const TIMEOUT_TICKS: u32 = 100;
    /// This is what the other plugin answers with.
    type Answer: Serialize + DeserializeOwned;
}

/// A request that has reached the plugin.
#[non_exhaustive]
pub struct Asked<R> {
    /// Keep it to [`answer`] later.
    pub id: u64,
    /// This is the name of the plugin that asks.
    pub sender: String,
    /// This is what it asks.
    pub request: R,
}

/// What a handler makes of a request.
#[non_exhaustive]
pub enum Answer<T> {
    /// It was done, with this result.
    Done(T),
    /// It was not done, for this cause.
    Refused(String),
    /// The plugin will call [`answer`] in a later call.
    Later,
}

/// Sends a request once this call has returned, and returns its id. Exactly one reply comes, with `context`: put there
/// what the handler of the reply must know, since the plugin's memory may be gone by then.
#[track_caller]
pub fn send<R: Request>(request: &R, context: impl Serialize) -> Result<u64> {
    send_to(R::PLUGIN, request, context)
}

/// Does as [`send`] does, for a request whose plugin is [`ANY_PLUGIN`].
#[track_caller]
pub fn send_to<R: Request>(plugin: &str, request: &R, context: impl Serialize) -> Result<u64> {
    Ok(host::send(&host::Request {
        plugin: plugin.to_owned(),
        name: R::NAME.to_owned(),
        json: serde_json::to_string(request)?,
        context: serde_json::to_string(&context)?,
        timeout_ticks: R::TIMEOUT_TICKS,
    })?)
}

/// Answers a request, or refuses it with a cause. Returns false if its sender no longer waits.
#[track_caller]
pub fn answer<R: Request>(id: u64, answer: Result<&R::Answer, &str>) -> Result<bool> {
    let json = answer.map(serde_json::to_string).map_or_else(|cause| Ok(Err(cause)), |json| json.map(Ok))?;
    match host::reply(id, json.as_deref().map_err(|cause| *cause)) {
        Err(Error::NotFound(_)) => Ok(false),
        other => Ok(other.map(|()| true)?),
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Refused(text) | Self::Unavailable(text) | Self::Faulted(text) | Self::TimedOut(text)) = self;
        f.write_str(text)
    }
}
