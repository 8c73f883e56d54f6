use mortar_data::Error;

use super::{
    FUEL_PER_STRING,
    requests::{FUEL_PER_REQUEST, await_answer},
};
use crate::{
    bindings::mortar::plugin::http::{Host, Part, Request},
    context::{Answer, Context, check_size},
    exchanges::Outgoing,
};

const MOST_HEADERS: usize = 32;
const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 256 << 10;
const MOST_UNDER_WAY: usize = 64;
const MOST_AT_ONCE: u64 = 60;
const TICKS_EARNING_A_REQUEST: u64 = 4;
/// The sender gives up after 10 seconds. This is for a simulation, in which nobody may answer.
const TIMEOUT_TICKS: u64 = 300;

impl Host for Context {
    fn send(&mut self, mut request: Request) -> Answer<u64> {
        let parts = request.url.iter().chain(request.headers.iter().flat_map(|(_, value)| value));
        let texts =
            parts.map(|(Part::Text(text) | Part::Secret(text))| text).chain(request.headers.iter().map(|it| &it.0));
        let head_bytes: usize = texts.chain([&request.method]).map(|text| text.len() + 1).sum();
        let fuel = 20 * FUEL_PER_REQUEST + FUEL_PER_STRING * head_bytes + request.body.len() + request.context.len();
        self.writing(fuel, |this| {
            check_size("a request's URL and headers", head_bytes, MAX_HEAD_BYTES)?;
            check_size("a request's body", request.body.len(), MAX_BODY_BYTES)?;
            if request.headers.len() > MOST_HEADERS {
                return Err(Error::Invalid(format!("a request has at most {MOST_HEADERS} headers")));
            }
            let (tick, exchanges) = (this.core.universe.tick(), &this.plugin().record.exchanges);
            let paid_before = exchanges.http_paid_at_tick;
            let paid_at_tick = paid_before.max(tick) + TICKS_EARNING_A_REQUEST;
            if paid_at_tick - tick > MOST_AT_ONCE * TICKS_EARNING_A_REQUEST {
                return Err(Error::OverLimit(format!(
                    "a plugin sends {MOST_AT_ONCE} requests at once, then 5 a second"
                )));
            }
            if exchanges.awaited.values().filter(|asked| asked.provider.is_none()).count() >= MOST_UNDER_WAY {
                return Err(Error::OverLimit(format!("{MOST_UNDER_WAY} of this plugin's requests are under way")));
            }
            let name = this.plugin().name().to_owned();
            this.core.environment.check_http(&name, &request)?;
            let id = await_answer(this, None, std::mem::take(&mut request.context), TIMEOUT_TICKS)?;
            this.plugin_mut().record.exchanges.http_paid_at_tick = paid_at_tick;
            this.on_undo(move |plugin| plugin.record.exchanges.http_paid_at_tick = paid_before);
            this.pending.outgoing.push(Outgoing::Http { id, request });
            Ok(id)
        })
    }
}
