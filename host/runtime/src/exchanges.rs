//! Requests to other plugins and to web servers. Each gets exactly one answer, whatever becomes of the other side.

use std::{collections::BTreeMap, sync::Arc};

use mortar_world::OwnerId;
use serde::Serialize;

use crate::{
    Runtime,
    inbox::PendingEvent,
    lifecycle::MOST_PLUGINS,
    wit::{HttpRequest, HttpResponse, NoAnswer},
};

/// What one plugin has asked and still waits for.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Exchanges {
    pub awaited: BTreeMap<u64, Awaited>,
    /// The plugin has sent this many requests, of both kinds.
    pub sent: u64,
    /// The plugin's allowance of HTTP requests is whole again at this tick.
    pub http_paid_at_tick: u64,
}

/// A request that has no answer yet.
#[derive(Clone, Debug, Serialize)]
pub struct Awaited {
    /// This is the name of the plugin that was asked and that of the request. A request to a web server has neither.
    pub provider: Option<(Arc<str>, Arc<str>)>,
    pub context: Arc<str>,
    pub due_tick: u64,
}

/// What leaves a call when it commits.
pub(crate) enum Outgoing {
    Request { id: u64, json: Arc<str> },
    Reply { id: u64, answer: Result<Arc<str>, NoAnswer> },
    Http { id: u64, request: HttpRequest },
}

impl Exchanges {
    /// Returns the id of a plugin's next request. It tells the sender, so that no table is needed for that.
    pub(crate) fn next_id(&self, sender: OwnerId) -> u64 {
        (self.sent + 1) * MOST_PLUGINS as u64 + u64::from(sender.0)
    }

    /// Makes the requests to web servers time out, since their connections ended with the last run of the server.
    pub(crate) fn give_up_on_http(&mut self) {
        self.awaited.values_mut().filter(|it| it.provider.is_none()).for_each(|it| it.due_tick = 0);
    }
}

/// Returns the plugin that sent the request with this id.
pub fn sender_of(id: u64) -> OwnerId {
    OwnerId((id % MOST_PLUGINS as u64) as u16)
}

/// Returns the request with this id, if its sender still waits for it.
pub fn awaited(runtime: &Runtime, id: u64) -> Option<&Awaited> {
    runtime.core.plugins.get(usize::from(sender_of(id).0))?.record.exchanges.awaited.get(&id)
}

/// Hands a plugin what came of its request to a web server, unless that has timed out.
pub fn answer_http(runtime: &mut Runtime, id: u64, response: Result<HttpResponse, String>) {
    finish(runtime, id, |asked| PendingEvent::Response {
        id,
        context: asked.context,
        response: response.map(Arc::new),
    });
}

/// Sends off what a call has asked or answered.
pub(crate) fn dispatch(runtime: &mut Runtime, sender: OwnerId, outgoing: Outgoing) {
    match outgoing {
        Outgoing::Reply { id, answer } => reply(runtime, id, answer),
        Outgoing::Http { id, request } => {
            let name = runtime.plugin(sender).name().to_owned();
            runtime.core.environment.send_http(&name, id, request);
        }
        Outgoing::Request { id, json } => {
            let Some((plugin, name)) = awaited(runtime, id).and_then(|asked| asked.provider.clone()) else { return };
            let cause = match runtime.known_plugin(&plugin).filter(|&provider| runtime.plugin(provider).is_running()) {
                None => format!("the plugin {plugin} is not running"),
                Some(provider) if !runtime.plugin(provider).record.registrations.provided.contains(&*name) => {
                    format!("the plugin {plugin} has no request {name}")
                }
                Some(provider) => {
                    if runtime.core.record_mut(provider).inbox.push(PendingEvent::Request { id, sender, json }) {
                        return;
                    }
                    format!("the plugin {plugin} has too many requests waiting")
                }
            };
            reply(runtime, id, Err(NoAnswer::Unavailable(cause)));
        }
    }
}

/// Answers a request to a plugin, unless it has had its answer.
pub(crate) fn reply(runtime: &mut Runtime, id: u64, answer: Result<Arc<str>, NoAnswer>) {
    finish(runtime, id, |asked| PendingEvent::Reply { id, asked, answer });
}

/// Answers the requests of a plugin whose time is up.
pub(crate) fn time_out(runtime: &mut Runtime, sender: OwnerId, tick: u64) {
    let awaited = &runtime.plugin(sender).record.exchanges.awaited;
    let due = awaited.iter().filter(|(_, asked)| asked.due_tick <= tick);
    for (id, provider) in due.map(|(&id, asked)| (id, asked.provider.clone())).collect::<Vec<_>>() {
        match provider {
            Some((plugin, name)) => {
                reply(
                    runtime,
                    id,
                    Err(NoAnswer::TimedOut(format!("the plugin {plugin} did not answer {name} in time"))),
                );
            }
            None => answer_http(runtime, id, Err("no response came in time, or the server was restarted".to_owned())),
        }
    }
}

/// Answers all requests to a plugin that has stopped.
pub(crate) fn abandon(runtime: &mut Runtime, provider: OwnerId) {
    let name = runtime.plugin(provider).name().to_owned();
    let all = runtime.core.plugins.iter().flat_map(|plugin| &plugin.record.exchanges.awaited);
    let is_its = |asked: &Awaited| asked.provider.as_ref().is_some_and(|(plugin, _)| **plugin == name);
    for id in all.filter(|(_, asked)| is_its(asked)).map(|(&id, _)| id).collect::<Vec<_>>() {
        reply(runtime, id, Err(NoAnswer::Unavailable(format!("the plugin {name} has stopped"))));
    }
}

fn finish(runtime: &mut Runtime, id: u64, answer: impl FnOnce(Awaited) -> PendingEvent) {
    let Some(plugin) = runtime.core.plugins.get_mut(usize::from(sender_of(id).0)) else { return };
    if let Some(asked) = plugin.record.exchanges.awaited.remove(&id) {
        plugin.record.inbox.push(answer(asked));
    }
}
