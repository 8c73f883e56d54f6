//! The handlers of what other plugins and web servers send. Another's mistake must never be this plugin's fault.

use serde::de::DeserializeOwned;

use super::{Handler, Handler2, Setup};
use crate::{
    Result, Scope,
    bindings::{
        exports::mortar::plugin::reply_events::Reply,
        mortar::plugin::{requests as host, subscriptions},
    },
    http::Response,
    log,
    requests::{self, Answer, Asked, NoAnswer, Request},
};

impl<P: 'static> Setup<P> {
    /// Calls `handler` when a plugin publishes the event `name`. A payload that is not a `T` is logged and passed over.
    pub fn event<T: DeserializeOwned + 'static>(&mut self, name: &'static str, handler: Handler<P, T>) {
        self.handlers.named_event.add(
            Scope::All,
            0,
            move |plugin, (published, source, json): (String, String, String)| {
                match (published == name).then(|| serde_json::from_str(&json)) {
                    Some(Ok(payload)) => return handler(plugin, payload),
                    Some(Err(cause)) => log::warn(format_args!("ignored a {name} event from {source}: {cause}")),
                    None => {}
                }
                Ok(())
            },
        );
        self.registrations.push(Box::new(move || Ok(subscriptions::named_event(name, true)?)));
    }

    /// Has `handler` answer other plugins' requests of the type `R`. One that is not an `R` is refused.
    pub fn request<R: Request>(&mut self, handler: Handler<P, Asked<R>, Answer<R::Answer>>) {
        self.handlers.request.add(
            Scope::All,
            0,
            move |plugin, (id, sender, name, json): (u64, String, String, String)| {
                let answer = match (name == R::NAME).then(|| serde_json::from_str(&json)) {
                    Some(Ok(request)) => handler(plugin, Asked { id, sender, request })?,
                    Some(Err(cause)) => Answer::Refused(format!("the request {name} is malformed: {cause}")),
                    None => Answer::Later,
                };
                match answer {
                    Answer::Done(result) => requests::answer::<R>(id, Ok(&result)).map(drop),
                    Answer::Refused(cause) => requests::answer::<R>(id, Err(&cause)).map(drop),
                    Answer::Later => Ok(()),
                }
            },
        );
        self.registrations.push(Box::new(|| Ok(host::provide(R::NAME)?)));
    }

    /// Calls `handler` with the context and the outcome of each request of the type `R` that the plugin has sent.
    pub fn reply<R: Request, Context: DeserializeOwned + 'static>(
        &mut self,
        handler: Handler2<P, Context, Result<R::Answer, NoAnswer>>,
    ) {
        self.handlers.reply.add(Scope::All, 0, move |plugin, reply: Reply| {
            if reply.name != R::NAME || ![reply.plugin.as_str(), requests::ANY_PLUGIN].contains(&R::PLUGIN) {
                return Ok(());
            }
            let misfit = |cause| NoAnswer::Faulted(format!("the answer of {} is malformed: {cause}", reply.plugin));
            let answer = reply.answer.and_then(|json| serde_json::from_str(&json).map_err(misfit));
            handler(plugin, serde_json::from_str(&reply.context)?, answer)
        });
    }

    /// Calls `handler` with the context and the outcome of each [HTTP request](crate::http) that the plugin has sent.
    pub fn http_response(&mut self, handler: Handler2<P, String, Result<Response, String>>) {
        self.handlers.http_response.add(Scope::All, 0, move |plugin, (context, it)| handler(plugin, context, it));
    }
}
