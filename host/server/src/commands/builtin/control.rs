//! Time, saving, stopping, and running a line as someone else or somewhere else.

use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow, ensure};
use mortar_save::Saver;
use mortar_world::{Selector, TICKS_PER_DAY};
use serde_json::json;

use crate::{
    Outcome, Server,
    backups::Occasion,
    commands::{Call, Sender, syntax::Syntax},
    server::TICKS_PER_SECOND,
};

pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("tick freeze", "Stops time. Commands still work", |server, call| freeze(server, call, true)),
        Syntax::builtin("tick unfreeze", "Lets time run again", |server, call| freeze(server, call, false)),
        Syntax::builtin("tick step [time:word]", "Freezes time, then runs 1 tick, or as long as 40, 5s or 1d", step),
        Syntax::builtin(
            "tick sprint <time:word>",
            "Runs that long at full speed, or with `stop` ends a sprint",
            sprint,
        ),
        Syntax::builtin("tick query", "Tells the tick, and whether time runs", query),
        Syntax::builtin(
            "as <player:player> <command:rest>",
            "Runs a command as a player, with their permissions",
            run_as,
        ),
        Syntax::builtin("in <world:world> <command:rest>", "Runs a command in another world", run_in),
        Syntax::builtin("hash", "Prints a hash of the whole simulation", hash),
        Syntax::builtin("save-all [flush:flush]", "Saves now", save_all),
        Syntax::builtin("backup", "Writes all that a restore needs to one file in saves/backups/", backup),
        Syntax::builtin("stop", "Saves and stops the server", stop),
    ]
}

/// As in Minecraft: ticks, or a number followed by `t`, `s` or `d`.
pub fn duration_ticks(word: &str) -> Result<u64> {
    let (number, unit) = match word.strip_suffix(['t', 's', 'd']) {
        Some(number) if word.ends_with('s') => (number, TICKS_PER_SECOND),
        Some(number) if word.ends_with('d') => (number, TICKS_PER_DAY),
        other => (other.unwrap_or(word), 1),
    };
    let ticks = number.parse::<f64>().ok().map(|number| (number * unit as f64).round());
    let ticks = ticks.filter(|ticks| (0.0..=f64::from(i32::MAX)).contains(ticks));
    ticks.map(|ticks| ticks as u64).ok_or_else(|| anyhow!("`{word:.40}` is not a time; try 40, 5s or 1d"))
}

fn freeze(server: &mut Server, _: &mut Call, is_frozen: bool) -> Result<Outcome> {
    server.pace.is_frozen = is_frozen;
    server.pace.brake.release();
    Ok(Outcome::new(match (server.pace.is_real_time, is_frozen) {
        (false, _) => "In a simulation, time moves only with &etick step",
        (true, true) => "Time is frozen. &etick step 5s&r moves it on, and &etick unfreeze&r lets it run",
        (true, false) => "Time runs again",
    }))
}

fn step(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let outcome = sprint(server, call)?;
    server.pace.is_frozen = true;
    Ok(outcome)
}

/// The ticks run once this line has ended, so that a recording sees each of them.
fn sprint(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    ensure!(!call.sender.is_plugin, "a plugin cannot run ticks");
    let time = call.optional_arg::<String>();
    if time.as_ref().is_some_and(|word| word.eq_ignore_ascii_case("stop")) {
        server.pace.brake.release();
        return Ok(Outcome::new("Ended any sprint that was running"));
    }
    server.pace.steps_wanted = time.map_or(Ok(1), |word| duration_ticks(&word))?;
    Ok(Outcome::new("Ran 0 ticks").with_data(json!({ "ticks": 0 })))
}

fn query(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    let (tick, is_frozen) = (server.universe().tick(), server.pace.is_frozen || !server.pace.is_real_time);
    let text = format!("Tick {tick}; time {}", if is_frozen { "is frozen" } else { "runs" });
    Ok(Outcome::new(text)
        .with_data(json!({ "tick": tick, "frozen": is_frozen, "seed": server.runtime.seed().to_string() })))
}

fn run_as(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let player = call.arg::<Selector>()?.id;
    // Otherwise the permission for `as` would be the permission for everything.
    let typist = call.sender.player.and_then(|_| server.body_of(call.sender));
    ensure!(
        typist
            .is_none_or(|typist| server.universe().players.is_operator(server.universe().entities.player_name(typist))),
        "`as` is for operators"
    );
    Ok(server.execute(Sender { player, nesting: call.sender.nesting + 1, ..call.sender }, &call.arg::<String>()?))
}

fn run_in(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let world = Some(call.arg()?);
    Ok(server.execute(Sender { world, nesting: call.sender.nesting + 1, ..call.sender }, &call.arg::<String>()?))
}

fn hash(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    let hash = format!("{:016x}", server.runtime.hash());
    Ok(Outcome::new(&hash).with_data(json!({ "hash": hash })))
}

fn save_all(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    let tick = server.universe().tick();
    Ok(Outcome::new(match save(server)? {
        Some(_) => format!("Saved tick {tick}"),
        None => "A simulation has nothing to save".to_owned(),
    }))
}

/// The console and RCON get the backup's own result in place of this one.
fn backup(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    ensure!(save(server)?.is_some(), "a simulation has no save to back up");
    let is_awaited = !call.sender.is_plugin && call.sender.player.is_none();
    let file = server.start_backup(if is_awaited { Occasion::Awaited } else { Occasion::Asked })?;
    Ok(Outcome::new(format!("Writing {file}. The log says when it is done")).with_data(json!({ "file": file })))
}

fn save(server: &mut Server) -> Result<Option<&mut Saver>> {
    // What plugins have yet to be told must be in their inboxes, where the save finds it.
    server.runtime.settle();
    let Some(saver) = &mut server.saver else { return Ok(None) };
    saver.save_now(&mut server.runtime)?;
    Ok(Some(saver))
}

fn stop(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    server.stop_flag().store(true, Ordering::Relaxed);
    Ok(Outcome::new("Stopping"))
}
