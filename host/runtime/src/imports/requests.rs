use std::sync::Arc;

use mortar_data::{Error, Result};
use mortar_world::check_range;

use super::{
    MAX_KEY_BYTES,
    commands::{FUEL_PER_REGISTRATION, MOST_REGISTRATIONS},
    messaging::{FUEL_PER_JSON_BYTE, check_json},
    subscriptions::edit_registrations,
};
use crate::{
    bindings::mortar::plugin::requests::{Host, Request},
    context::{Answer, Context, check_size},
    exchanges::{Awaited, Outgoing, sender_of},
    wit::NoAnswer,
};

const MOST_AWAITED: usize = 1_024;
const MAX_CONTEXT_BYTES: usize = 4 << 10;
const MOST_TIMEOUT_TICKS: u32 = 24 * 60 * 60 * 20;
pub(super) const FUEL_PER_REQUEST: usize = 10_000;

impl Host for Context {
    fn provide(&mut self, name: String) -> Answer<()> {
        self.writing(FUEL_PER_REGISTRATION + name.len(), |this| {
            check_size("a request's name", name.len(), MAX_KEY_BYTES)?;
            let provided = &mut edit_registrations(this).provided;
            if provided.len() >= MOST_REGISTRATIONS && !provided.contains(&name) {
                return Err(Error::OverLimit(format!("a plugin provides for at most {MOST_REGISTRATIONS} requests")));
            }
            provided.insert(name);
            Ok(())
        })
    }

    fn send(&mut self, request: Request) -> Answer<u64> {
        let Request { plugin, name, json, context, timeout_ticks } = request;
        let fuel = plugin.len() + name.len() + context.len() + json.len() * FUEL_PER_JSON_BYTE;
        self.writing(FUEL_PER_REQUEST + fuel, |this| {
            check_size("a plugin's name", plugin.len(), MAX_KEY_BYTES)?;
            check_size("a request's name", name.len(), MAX_KEY_BYTES)?;
            check_range("a request's timeout in ticks", timeout_ticks.into(), 1.0, MOST_TIMEOUT_TICKS.into())?;
            check_json(&json)?;
            let id = await_answer(this, Some((plugin.into(), name.into())), context, timeout_ticks.into())?;
            this.pending.outgoing.push(Outgoing::Request { id, json: json.into() });
            Ok(id)
        })
    }

    fn reply(&mut self, id: u64, answer: std::result::Result<String, String>) -> Answer<()> {
        let (Ok(text) | Err(text)) = &answer;
        self.writing(FUEL_PER_REQUEST + text.len() * FUEL_PER_JSON_BYTE + 10 * self.pending.outgoing.len(), |this| {
            let sender = this.core.plugins.get(usize::from(sender_of(id).0));
            let provider = sender.and_then(|sender| sender.record.exchanges.awaited.get(&id)?.provider.as_ref());
            let is_answer = |outgoing: &Outgoing| matches!(*outgoing, Outgoing::Reply { id: other, .. } if other == id);
            if provider.is_none_or(|(plugin, _)| **plugin != *this.plugin().name())
                || this.pending.outgoing.iter().any(is_answer)
            {
                return Err(Error::NotFound(format!("nobody waits for this plugin to answer request {id}")));
            }
            answer.iter().try_for_each(|json| check_json(json))?;
            let answer = answer.map(Into::into).map_err(|cause| NoAnswer::Refused(format!("{cause:.2000}")));
            this.pending.outgoing.push(Outgoing::Reply { id, answer });
            Ok(())
        })
    }
}

/// Notes that the plugin waits for an answer, from another plugin or else from a web server. Returns the request's id.
pub(super) fn await_answer(
    this: &mut Context,
    provider: Option<(Arc<str>, Arc<str>)>,
    context: String,
    timeout_ticks: u64,
) -> Result<u64> {
    check_size("a request's context", context.len(), MAX_CONTEXT_BYTES)?;
    if this.plugin().record.inbox.is_full_of_answers() {
        return Err(Error::OverLimit("too many answers to this plugin's requests are still unread".to_owned()));
    }
    this.spend_events(1)?;
    let (id, due_tick) = (this.plugin().record.exchanges.next_id(this.me), this.core.universe.tick() + timeout_ticks);
    let entry = (id, Some(Awaited { provider, context: context.into(), due_tick }));
    this.replace_entry(|record| &mut record.exchanges.awaited, entry, (MOST_AWAITED, "requests waiting"))?;
    this.plugin_mut().record.exchanges.sent += 1;
    this.on_undo(|plugin| plugin.record.exchanges.sent -= 1);
    Ok(id)
}
