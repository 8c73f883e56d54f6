//! What follows from a fault: a restart, a rest, or the plugin's being disabled.

use mortar_world::OwnerId;

use crate::{Breakdown, Runtime, Status, sandbox::Fault, wit::Level};

const FAULTS_KEPT: usize = 10;
const TICKS_PER_MINUTE: u64 = 1_200;
/// A hook may fail alike this often in one turn, for different actors, before the turn is over for its plugin.
const MOST_REPEATS_IN_HOOKS: usize = 4;

/// Logs a fault, then restarts the plugin or stops it. Returns whether the fault only repeats one that has counted.
pub(crate) fn handle(runtime: &mut Runtime, owner: OwnerId, what: &str, fault: &Fault) -> bool {
    let is_hook = runtime.core.occasion.is_hook;
    let live = runtime.live_mut(owner);
    let history = &mut live.faults;
    let is_excused = history.excused.as_ref().is_some_and(|(cause, _)| *cause == fault.cause);
    let is_repeat = is_excused || history.causes_this_turn.contains(&fault.cause);
    history.causes_this_turn.push(fault.cause.clone());
    // A second fault ends its turn, so that restarts cannot eat the tick.
    if history.causes_this_turn.len() > if is_hook && is_repeat { MOST_REPEATS_IN_HOOKS } else { 1 } {
        live.budget.fuel = 0;
    }
    if !is_repeat {
        count(runtime, owner, what, fault);
    }

    let reason = match reason_to_stop(runtime, owner, is_hook) {
        Some(reason) if is_hook || !guards_the_world(runtime, owner) => Err(reason),
        reason => restart(runtime, owner).map(|()| reason),
    };
    match reason {
        Ok(None) => {}
        Ok(Some(reason)) => {
            runtime.live_mut(owner).faults.rests_until_tick = runtime.universe().tick() + TICKS_PER_MINUTE;
            runtime.core.log(Level::Error, owner, format!("only its hooks are called for the next minute: {reason}"));
        }
        Err(reason) => disable(runtime, owner, &reason),
    }
    is_repeat
}

/// Makes a new instance after a call that was undone at the plugin's own wish. Its turn pays for that.
pub(crate) fn restart_without_blame(runtime: &mut Runtime, owner: OwnerId) {
    let fuel_before = runtime.costs(owner).fuel;
    if let Err(reason) = restart(runtime, owner) {
        disable(runtime, owner, &reason);
    }
    let live = runtime.live_mut(owner);
    live.budget.fuel = live.budget.fuel.saturating_sub(live.costs.fuel - fuel_before);
    live.faults.slow_restart_tick = None;
}

/// Brings back the faults of a plugin that was disabled for them when the game was saved.
pub(crate) fn recall(runtime: &mut Runtime, owner: OwnerId) {
    let Some(Breakdown { fault_count, last_fault, .. }) = runtime.plugin(owner).record.breakdown.clone() else {
        return;
    };
    runtime.recent_faults.extend(last_fault.clone().map(|fault| (owner, fault)));
    let costs = &mut runtime.live_mut(owner).costs;
    (costs.faults, costs.last_fault) = (fault_count, last_fault);
}

fn count(runtime: &mut Runtime, owner: OwnerId, what: &str, fault: &Fault) {
    runtime.core.log(Level::Error, owner, format!("fault in {what}, which was undone: {fault}"));
    let (tick, is_hook) = (runtime.universe().tick(), runtime.core.occasion.is_hook);
    let summary = format!("tick {tick}, in {what}: {}", fault.cause.lines().next().unwrap_or_default());
    runtime.recent_faults.drain(..runtime.recent_faults.len().saturating_sub(FAULTS_KEPT - 1));
    runtime.recent_faults.push_back((owner, summary.clone()));
    let live = runtime.live_mut(owner);
    live.costs.faults = live.costs.faults.saturating_add(1);
    live.costs.last_fault = Some(summary);
    live.faults.recent.retain(|&(then, _)| tick - then < TICKS_PER_MINUTE);
    live.faults.recent.push_back((tick, is_hook));
}

fn reason_to_stop(runtime: &Runtime, owner: OwnerId, is_hook: bool) -> Option<String> {
    let (live, tick, is_guard) = (runtime.live(owner), runtime.universe().tick(), guards_the_world(runtime, owner));
    let faults = live.faults.recent.iter().filter(|&&(_, in_hook)| !is_guard || in_hook == is_hook).count() as u64;
    // A restart has the large start budget, which repeated faults must not turn into a stall each.
    if live.faults.slow_restart_tick.is_some_and(|then| tick - then < TICKS_PER_MINUTE) {
        return Some("a second fault within a minute, and it takes over a tick to restart".to_owned());
    }
    (faults >= live.limits.faults_per_minute).then(|| format!("{faults} faults within a minute"))
}

/// Disabling such a plugin makes its hooks refuse everything, which a fault elsewhere in it is no reason for.
fn guards_the_world(runtime: &Runtime, owner: OwnerId) -> bool {
    let record = &runtime.plugin(owner).record;
    record.manifest.denies_on_failure && record.registrations.topics.keys().any(|topic| topic.is_hook())
}

fn restart(runtime: &mut Runtime, owner: OwnerId) -> Result<(), String> {
    let (program, fuel_before) = (runtime.program(owner).cloned().ok_or("it has no file")?, runtime.costs(owner).fuel);
    runtime.launch(owner, &program).map_err(|fault| format!("it could not restart: {fault}"))?;
    let (tick, live) = (runtime.universe().tick(), runtime.live_mut(owner));
    live.faults.slow_restart_tick = (live.costs.fuel - fuel_before > live.limits.fuel_per_tick).then_some(tick);
    Ok(())
}

fn disable(runtime: &mut Runtime, owner: OwnerId, reason: &str) {
    runtime.suspend(owner, Status::DisabledByFaults);
    let costs = runtime.costs(owner);
    let breakdown = Breakdown {
        reason: reason.lines().next().unwrap_or_default().to_owned(),
        fault_count: costs.faults,
        last_fault: costs.last_fault.clone(),
    };
    runtime.core.record_mut(owner).breakdown = Some(breakdown);
    let name = runtime.plugin(owner).name().to_owned();
    runtime.core.log(Level::Error, owner, format!("disabled until you type `plugin enable {name}`: {reason}"));
}
