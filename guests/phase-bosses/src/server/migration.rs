//! State version 1 kept a boss's cooldowns and running powers in the boss. The engine has them now.

use std::collections::BTreeMap;
use std::rc::Rc;

use mortar_sdk::prelude::*;
use serde_json::Value;

use super::boss::{Boss, BossId};
use super::scripts;
use super::tasks::Task;
use crate::engine::{Change, Later, Performer, State, Tie, Undo};
use crate::powers::MAIN_SCRIPT;

/// Cooldowns carry over, a boss that stands goes on at its time, and powers that recur do so. Arrows fly on unsteered,
/// and a rain or a strike that is under way ends.
pub fn from_version_1() -> Result {
    let (mut state, now) = (State::default(), worlds::current_tick());
    let mut failure = None;
    DurableMap::<BossId, Option<Boss>>::migrate("bosses", |old: Value| {
        convert(old, &mut state, now).map_err(|cause| failure = Some(cause)).ok()
    })?;
    scripts::save(&mut state);
    failure.map_or(Ok(()), Err)
}

fn convert(mut old: Value, state: &mut State, now: u64) -> Result<Boss> {
    let mut take = |pointer: &str| old.pointer_mut(pointer).map(Value::take).unwrap_or_default();
    let (cooldowns, tasks) = (take("/phase/cooldowns"), take("/phase/tasks"));
    let tasks: Vec<(u64, Value)> = serde_json::from_value(tasks).unwrap_or_default();
    old.pointer_mut("/phase/tasks").into_iter().for_each(|tasks| *tasks = json!([]));
    let mut boss: Boss = serde_json::from_value(old)?;
    for (tick, task) in tasks {
        if task == "Resume" {
            boss.switches.ai = Some(false);
            let (undo, tie) = (Undo::Change(Change::Ai(boss.body, true)), Tie::Combat(boss.body));
            state.later.insert(format!("ai {} false", boss.body), Later { tick, undo, tie });
        }
        boss.phase.tasks.extend(serde_json::from_value::<Task>(task).ok().map(|task| (tick, task)));
    }
    if boss.is_in_combat() {
        let mut performer = Performer::new(Rc::new(scripts::identity(&boss, &boss.chain.current().file, boss.anchor)));
        let own: BTreeMap<String, u64> = serde_json::from_value(cooldowns["own"].clone()).unwrap_or_default();
        performer.cooldowns = own.into_iter().map(|(power, end)| (format!("{power}/{MAIN_SCRIPT}"), end)).collect();
        (performer.shared_cooldown, performer.in_combat_since) = (cooldowns["shared"].as_u64().unwrap_or(0), Some(now));
        state.performers.insert(boss.body, performer);
    }
    Ok(boss)
}
