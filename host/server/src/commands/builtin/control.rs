//! Time, saving, stopping, and running a line as someone else or somewhere else.

use anyhow::{Result, bail, ensure};
use mortar_runtime::Runtime;
use mortar_world::Selector;
use serde_json::json;

use super::durations::duration_ticks;
use crate::{
    Outcome,
    backups::{Occasion, needs_of_a_restore},
    commands::{Call, Sender, Services, execute_typed, syntax::Syntax},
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
        Syntax::admin("save-off", "Saves, then leaves saves/ alone so that it can be copied", save_off),
        Syntax::admin("save-on", "Lets the server save by itself again", |services, _| {
            services.pace.saves_off_since = None;
            Ok(Outcome::new("Saving is on"))
        }),
        Syntax::builtin("version", "Tells which Mortar this is", version).for_everyone(),
        Syntax::admin("backup", "Writes all that a restore needs to one file in saves/backups/", backup),
        Syntax::admin("stop", "Saves and stops the server", stop),
    ]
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
    ensure!(call.sender.is_operator(services.runtime.universe()), "`as` is for operators");
    Ok(execute_typed(
        services,
        Sender { player, executor: None, origin: None, nesting: call.sender.nesting + 1, ..call.sender },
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

fn save_off(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    save(services)?;
    services.pace.saves_off_since = Some(std::time::Instant::now());
    Ok(Outcome::new("Saving is off until &esave-on&r. &esave-all&r, &ebackup&r and &estop&r still save"))
}

fn version(_: &mut Runtime, _: &mut Call) -> Result<Outcome> {
    let (version, game) = (env!("CARGO_PKG_VERSION"), mortar_data::GAME_VERSION);
    Ok(Outcome::new(format!("Mortar {version}, for Minecraft {game}"))
        .with_data(json!({ "version": version, "minecraft": game })))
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
