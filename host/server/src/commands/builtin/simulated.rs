//! `clock` and `http`, with which a simulation or a test stands in for the real world.

use anyhow::{Context as _, Result, anyhow};
use mortar_runtime::{exchanges, wit::HttpResponse};
use serde_json::json;
use time::{UtcDateTime, format_description::well_known::Rfc3339};

use super::durations::duration_seconds;
use crate::{
    Outcome,
    commands::{Call, Services, syntax::Syntax},
    markup,
    outside::http::Held,
};

/// Lists the commands for the time of day and for plugins' requests to the web.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::admin("clock", "Tells the real time that plugins see", |services, _| tell_time(services)),
        Syntax::admin("clock add <time:word>", "In a simulation, moves that time on by 30s, 5m, 2h or 1d", add_time),
        Syntax::admin("clock set <time:word>", "In a simulation, sets it, as to 2026-03-01T18:00:00Z", set_time),
        Syntax::admin("http", "In a simulation, lists the requests to web servers that wait", list_requests),
        Syntax::admin("http answer <status:100..599> [body:rest]", "Answers the oldest of them", answer),
        Syntax::admin("http fail", "Has the oldest of them get no response", |services, _| {
            finish_oldest(services, Err("the connection failed".to_owned()))
        }),
    ]
}

fn tell_time(services: &mut Services<'_>) -> Result<Outcome> {
    let now = services.outside.now(services.runtime.universe().tick());
    let time = UtcDateTime::from_unix_timestamp((now / 1_000) as i64)?;
    let text = format!("It is {} {:02}:{:02}:{:02} UTC", time.date(), time.hour(), time.minute(), time.second());
    Ok(Outcome::new(text).with_data(json!({ "milliseconds": now })))
}

fn add_time(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let seconds = duration_seconds(&call.arg::<String>()?)?;
    let now = services.outside.now(services.runtime.universe().tick());
    set_clock(services, i128::from(now) + i128::from((seconds * 1e3) as u64))
}

fn set_time(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let word: String = call.arg()?;
    let time = UtcDateTime::parse(&word, &Rfc3339);
    let time = time.map_err(|_| anyhow!("`{word:.40}` is not a date and a time; write it as 2026-03-01T18:00:00Z"))?;
    set_clock(services, time.unix_timestamp_nanos() / 1_000_000)
}

fn set_clock(services: &mut Services<'_>, milliseconds: i128) -> Result<Outcome> {
    const YEAR_9999: u64 = 253_370_764_800_000;
    let now = u64::try_from(milliseconds).ok().filter(|&now| now < YEAR_9999);
    services.outside.set_clock(services.runtime.universe().tick(), now.context("the clock runs from 1970 to 9999")?)?;
    tell_time(services)
}

fn held(services: &Services<'_>) -> Result<Vec<Held>> {
    let is_awaited = |id| exchanges::awaited(services.runtime, id).is_some();
    let held = || services.outside.http().map(|http| http.held(is_awaited)).unwrap_or_default();
    Ok(services.outside.ask("held requests".to_owned(), |_| Ok(held()))?)
}

fn list_requests(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    let held = held(services)?;
    let lines: Vec<String> =
        held.iter().map(|it| format!("{}: {} {} {:.500}", it.plugin, it.method, it.url, it.body)).collect();
    let text = if held.is_empty() { "No request waits".to_owned() } else { markup::escape(&lines.join("\n")) };
    Ok(Outcome::new(text).with_data(json!(held)))
}

fn answer(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (status, body) = (call.arg::<i64>()? as u16, call.optional_arg::<String>().unwrap_or_default());
    finish_oldest(services, Ok(HttpResponse { status, headers: Vec::new(), body: body.into_bytes() }))
}

fn finish_oldest(services: &mut Services<'_>, response: Result<HttpResponse, String>) -> Result<Outcome> {
    let oldest = held(services)?.into_iter().next().context("no request waits; only a simulation holds them back")?;
    exchanges::answer_http(services.runtime, oldest.id, response);
    Ok(Outcome::new(markup::escape(&format!("Answered {} {}", oldest.method, oldest.url))).with_data(json!(oldest)))
}
