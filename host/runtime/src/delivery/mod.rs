//! Telling plugins what happened: events in bounded rounds, and timers.

mod deaths;
mod table;

use mortar_world::{Event, OwnerId, ReportedEvent, Topic};

use crate::{
    Output, PluginState, Runtime, Status,
    bindings::exports::mortar::plugin::reply_events::Reply,
    context::Occasion,
    exchanges, faults,
    inbox::PendingEvent,
    sandbox::Fault,
    wit::{Level, NoAnswer},
};

/// At most this many waiting events may fail as the one before them did, without counting.
const MOST_EXCUSED: usize = 200;
const TICKS_BETWEEN_BACKLOG_WARNINGS: u64 = 1_200;

pub(crate) fn fire_timers(runtime: &mut Runtime, owner: OwnerId, tick: u64) {
    let timers = runtime.plugin(owner).record.timers.iter().filter(|(_, timer)| timer.due_tick <= tick);
    let mut due: Vec<(u64, String)> = timers.map(|(name, timer)| (timer.due_tick, name.clone())).collect();
    due.sort();
    for (_, name) in due {
        if !runtime.has_spare_budget(owner) {
            break;
        }
        // An earlier timer may have cancelled this one, or set it anew.
        let timers = &mut runtime.core.record_mut(owner).timers;
        let Some(timer) = timers.get_mut(&name).filter(|timer| timer.due_tick <= tick) else { continue };
        match timer.period_ticks {
            Some(period_ticks) => timer.due_tick = tick.saturating_add(period_ticks),
            None => drop(timers.remove(&name)),
        }
        runtime.call(owner, "on-timer", |exports, store| exports.timer_events()?.call_on_timer(store, &name));
    }
}

/// Moves what the world reports into the inboxes of those who want it.
pub(crate) fn post_events(runtime: &mut Runtime) {
    for ReportedEvent { event, involved } in runtime.core.universe.events.take_reported() {
        if let Some(recorded) = &mut runtime.recorded {
            recorded.push(ReportedEvent { event: event.clone(), involved });
        }
        if let Event::Left { player, .. } = event {
            runtime.core.plugins.iter_mut().for_each(|plugin| plugin.record.forget_player(player));
        }
        // Only now is it sure that no fault undoes the death.
        if let Event::Died(death) = &event
            && let Some(text) = deaths::message(&runtime.universe().entities, death)
        {
            runtime.emit(Output::Broadcast { text });
        }
        let topic = table::topic_of(&event);
        let author_knows = matches!(topic, Topic::Spawns | Topic::Removals | Topic::Plugins);
        post(runtime, |owner, plugin| {
            let (is_owned, is_author) = (involved.includes(owner), involved.author == Some(owner));
            // A plugin must learn that a lease is over, or it would go on with the game.
            let listens = plugin.is_running() || (topic == Topic::Leases && plugin.record.status != Status::Removed);
            let subscribes = topic == Topic::MenuClicks || plugin.interest(owner, topic, &involved).next().is_some();
            let is_told = listens && subscribes && (is_owned || !event.is_private()) && !(author_knows && is_author);
            let author = involved.author.filter(|_| !is_author);
            is_told.then(|| PendingEvent::World { event: event.clone(), author, is_owned })
        });
    }
}

/// Gives each plugin the event that `event_for` makes for it.
pub(crate) fn post(runtime: &mut Runtime, event_for: impl Fn(OwnerId, &PluginState) -> Option<PendingEvent>) {
    for ((number, plugin), live) in (0..).zip(&mut runtime.core.plugins).zip(&mut runtime.live) {
        if event_for(OwnerId(number), plugin).is_some_and(|event| !plugin.record.inbox.push(event)) {
            live.dropped_events += 1;
        }
    }
}

/// Delivers what is in an inbox now. A pending event is taken out first, so one that causes a fault never comes again.
pub(crate) fn deliver(runtime: &mut Runtime, owner: OwnerId) -> bool {
    let mut delivered_any = false;
    for _ in 0..runtime.plugin(owner).record.inbox.len() {
        if !runtime.has_spare_budget(owner) || runtime.is_resting(owner) {
            warn_of_backlog(runtime, owner);
            break;
        }
        let Some(pending_event) = runtime.core.record_mut(owner).inbox.pop() else { break };
        let excused = runtime.live_mut(owner).faults.excused.take();
        if let Err((what, fault)) = hand_over(runtime, owner, pending_event) {
            runtime.live_mut(owner).faults.excused.clone_from(&excused);
            let is_repeat = faults::handle(runtime, owner, &what, &fault);
            if !is_repeat {
                let waiting = runtime.plugin(owner).record.inbox.len().min(MOST_EXCUSED);
                runtime.live_mut(owner).faults.excused = (waiting > 0).then_some((fault.cause, waiting));
                delivered_any = true;
                continue;
            }
        }
        let left = excused.filter(|&(_, count)| count > 1).map(|(cause, count)| (cause, count - 1));
        runtime.live_mut(owner).faults.excused = left;
        delivered_any = true;
    }
    delivered_any
}

/// A fault comes with the name that the log has for the call.
fn hand_over(runtime: &mut Runtime, owner: OwnerId, pending_event: PendingEvent) -> Result<(), (String, Fault)> {
    let bytes = pending_event.bytes();
    macro_rules! call {
        ($what:expr, |$exports:ident, $store:ident| $call:expr) => {
            runtime
                .try_call(owner, $what, |$exports, $store| {
                    $store.data_mut().meter.charge(bytes)?;
                    $call
                })
                .map_err(|fault| (str::to_owned($what), fault))
        };
    }
    match pending_event {
        PendingEvent::World { event, is_owned, .. } => {
            runtime.core.occasion = Occasion { is_owned, ..Occasion::default() };
            let outcome = call!("an event", |exports, store| table::tell(exports, store, event));
            runtime.core.occasion = Occasion::default();
            outcome
        }
        PendingEvent::Named { name, source, json } => {
            let source = runtime.owner_name(Some(source)).unwrap_or_default();
            call!(&name, |exports, store| exports.named_events()?.call_on_event(store, &name, &source, &json))
        }
        PendingEvent::Request { id, sender, json } => {
            let Some((plugin, name)) = exchanges::awaited(runtime, id).and_then(|asked| asked.provider.clone()) else {
                return Ok(());
            };
            let (sender, what) = (runtime.owner_name(Some(sender)).unwrap_or_default(), format!("the request {name}"));
            call!(&what, |exports, store| exports.request_handler()?.call_on_request(store, id, &sender, &name, &json))
                .inspect_err(|_| {
                    exchanges::reply(
                        runtime,
                        id,
                        Err(NoAnswer::Faulted(format!("the plugin {plugin} failed on {name}"))),
                    );
                })
        }
        PendingEvent::Reply { id, asked, answer } => {
            let (plugin, name) =
                asked.provider.map(|(plugin, name)| (plugin.to_string(), name.to_string())).unwrap_or_default();
            let (context, answer) = (asked.context.to_string(), answer.map(|json| json.to_string()));
            let reply = Reply { id, plugin, name, context, answer };
            call!("on-reply", |exports, store| exports.reply_events()?.call_on_reply(store, &reply))
        }
        PendingEvent::Response { id, context, response } => {
            let response = response.as_deref().map_err(String::as_str);
            call!("on-response", |exports, store| exports
                .http_events()?
                .call_on_response(store, id, &context, response))
        }
    }
}

/// A message that causes more of itself never ends, and takes half of the plugin's fuel each tick.
fn warn_of_backlog(runtime: &mut Runtime, owner: OwnerId) {
    let (tick, live) = (runtime.universe().tick(), runtime.live(owner));
    let is_due = live.backlog_warning_tick.is_none_or(|then| tick - then >= TICKS_BETWEEN_BACKLOG_WARNINGS);
    if !is_due || !runtime.can_be_called(owner) || runtime.is_resting(owner) {
        return;
    }
    let what = match runtime.plugin(owner).record.inbox.waiting().front() {
        Some(PendingEvent::Named { name, .. }) => format!("the event {name}"),
        Some(PendingEvent::Reply { asked: exchanges::Awaited { provider: Some((_, name)), .. }, .. }) => {
            format!("the replies to {name}")
        }
        Some(&PendingEvent::Request { id, .. }) => {
            match exchanges::awaited(runtime, id).and_then(|it| it.provider.as_ref()) {
                Some((_, name)) => format!("the request {name}"),
                None => return,
            }
        }
        _ => return,
    };
    runtime.live_mut(owner).backlog_warning_tick = Some(tick);
    runtime.core.log(Level::Warn, owner, format!("it cannot keep up with {what}. Does a handler of it cause more?"));
}
