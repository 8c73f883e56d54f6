//! Time, saving, stopping, and running a line as someone else or somewhere else.

use anyhow::{Result, anyhow, bail, ensure};
use mortar_runtime::Runtime;
use mortar_world::{Selector, TICKS_PER_DAY};
use serde_json::json;

use crate::{
    Outcome,
    backups::{Occasion, needs_of_a_restore},
    commands::{Call, Sender, Services, execute_typed, syntax::Syntax},
    server::TICKS_PER_SECOND,
};

/// Lists the commands that drive ticks, save and stop, and `as` and `in`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::admin("tick freeze", "Stops time. Commands still work", |services, call| freeze(services, call, true)),
        Syntax::admin("tick unfreeze", "Lets time run again", |services, call| freeze(services, call, false)),
        Syntax::admin("tick step [time:word]", "Freezes time, then runs 1 tick, or as long as 40, 5s or 1d", step),
        Syntax::admin("tick sprint <time:word>", "Runs that long at full speed, or with `stop` ends a sprint", sprint),
        Syntax::admin("tick query", "Tells the tick, and whether time runs", query),
        Syntax::admin(
            "as <player:player> <command:rest>",
            "Runs a command as a player, with their permissions",
            run_as,
        ),
        Syntax::admin("in <world:world> <command:rest>", "Runs a command in another world", run_in),
        Syntax::builtin("hash", "Prints a hash of the whole simulation", hash),
        Syntax::admin("save-all [flush:flush]", "Saves now", save_all),
        Syntax::admin("backup", "Writes all that a restore needs to one file in saves/backups/", backup),
        Syntax::admin("stop", "Saves and stops the server", stop),
    ]
}

/// Reads a time as Minecraft does: ticks, or a number followed by `t`, `s` or `d`.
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

fn freeze(services: &mut Services<'_>, _: &mut Call, is_frozen: bool) -> Result<Outcome> {
    services.pace.is_frozen = is_frozen;
    services.pace.brake.release();
    Ok(Outcome::new(match (services.pace.is_real_time, is_frozen) {
        (false, _) => "In a simulation, time moves only with &etick step",
        (true, true) => "Time is frozen. &etick step 5s&r moves it on, and &etick unfreeze&r lets it run",
        (true, false) => "Time runs again",
    }))
}

fn step(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let outcome = sprint(services, call)?;
    services.pace.is_frozen = true;
    Ok(outcome)
}

/// Asks for ticks. They run once this line has ended, so that a recording sees each of them.
fn sprint(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    ensure!(!call.sender.is_plugin, "a plugin cannot run ticks");
    let time = call.optional_arg::<String>();
    if time.as_ref().is_some_and(|word| word.eq_ignore_ascii_case("stop")) {
        services.pace.brake.release();
        return Ok(Outcome::new("Ended any sprint that was running"));
    }
    services.pace.steps_wanted = time.map_or(Ok(1), |word| duration_ticks(&word))?;
    Ok(Outcome::new("Ran 0 ticks").with_data(json!({ "ticks": 0 })))
}

fn query(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    let (tick, is_frozen) =
        (services.runtime.universe().tick(), services.pace.is_frozen || !services.pace.is_real_time);
    let text = format!("Tick {tick}; time {}", if is_frozen { "is frozen" } else { "runs" });
    Ok(Outcome::new(text)
        .with_data(json!({ "tick": tick, "frozen": is_frozen, "seed": services.runtime.seed().to_string() })))
}

fn run_as(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let player = call.arg::<Selector>()?.id;
    // Otherwise the permission for `as` would be the permission for everything.
    let typist = call.sender.player.and_then(|_| call.sender.body_in(services.runtime.universe()));
    ensure!(
        typist.is_none_or(|typist| services
            .runtime
            .universe()
            .players
            .is_operator(services.runtime.universe().entities.player_name(typist))),
        "`as` is for operators"
    );
    Ok(execute_typed(
        services,
        Sender { player, nesting: call.sender.nesting + 1, ..call.sender },
        &call.arg::<String>()?,
    ))
}

fn run_in(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let world = Some(call.arg()?);
    Ok(execute_typed(
        services,
        Sender { world, nesting: call.sender.nesting + 1, ..call.sender },
        &call.arg::<String>()?,
    ))
}

fn hash(runtime: &mut Runtime, _: &mut Call) -> Result<Outcome> {
    let hash = format!("{:016x}", runtime.hash());
    Ok(Outcome::new(&hash).with_data(json!({ "hash": hash })))
}

fn save_all(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    let tick = services.runtime.universe().tick();
    Ok(Outcome::new(if save(services)? {
        format!("Saved tick {tick}")
    } else {
        "A simulation has nothing to save".to_owned()
    }))
}

/// Saves, and starts a backup. The console and RCON get the backup's own result in place of this one.
fn backup(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    save(services)?;
    let (Some(saver), Some(backups)) = (&mut services.saver, &mut services.backups) else {
        bail!("a simulation has no save to back up");
    };
    let is_awaited = !call.sender.is_plugin && call.sender.player.is_none();
    let occasion = if is_awaited { Occasion::Awaited } else { Occasion::Asked };
    let file = backups.start(occasion, saver, needs_of_a_restore(services.runtime, services.plugin_files))?;
    Ok(Outcome::new(format!("Writing {file}. The log says when it is done")).with_data(json!({ "file": file })))
}

/// Saves now, and returns whether there is a save.
fn save(services: &mut Services<'_>) -> Result<bool> {
    // What plugins have yet to be told must be in their inboxes, where the save finds it.
    services.runtime.settle();
    let Some(saver) = &mut services.saver else { return Ok(false) };
    saver.save_now(services.runtime)?;
    Ok(true)
}

fn stop(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    services.pace.stop();
    Ok(Outcome::new("Stopping"))
}
