//! State version 1 kept a boss's cooldowns and running powers in the boss. The engine has them now.

use std::rc::Rc;

use mortar_sdk::prelude::*;
use mortar_sdk::state;
use serde_json::Value;

use super::boss::{Boss, BossId};
use super::scripts;
use crate::engine::{Change, Later, Performer, State, Tie, Undo};
use crate::powers::MAIN_SCRIPT;

const KEPT_TASKS: [&str; 6] = ["Board", "RestoreName", "Punch", "LightFuse", "Blast", "Summon"];

/// Cooldowns carry over, a boss that stands goes on at its time, and powers that recur do so. Arrows fly on unsteered,
/// and a rain or a strike that is under way ends.
pub fn from_version_1() -> Result {
    let (mut state, mut bosses) = (State::default(), DurableMap::<BossId, Boss>::open_lazily("bosses"));
    for key in state::keys("bosses/") {
        let mut stored: Value = rmp_serde::from_slice(&state::get(&key).unwrap_or_default())?;
        // An idle boss has no `phase`.
        let Some(phase) = stored.get_mut("phase") else { continue };
        let old = phase.clone();
        let is_kept = |task: &Value| KEPT_TASKS.iter().any(|&name| task[1] == name || !task[1][name].is_null());
        phase["tasks"].as_array_mut().into_iter().for_each(|tasks| tasks.retain(is_kept));
        state::set(&key, &rmp_serde::to_vec(&stored)?)?;
        if let Some(mut boss) = bosses.remove(&key["bosses/".len()..].parse()?) {
            carry_over(&old, &mut boss, &mut state);
            bosses.insert(boss.id, boss);
        }
    }
    scripts::save(&mut state);
    Ok(())
}

fn carry_over(phase: &Value, boss: &mut Boss, state: &mut State) {
    let resumes = phase["tasks"].as_array().into_iter().flatten().filter(|task| task[1] == "Resume");
    if let Some(tick) = resumes.filter_map(|task| task[0].as_u64()).max() {
        boss.switches.ai = Some(false);
        let (undo, tie) = (Undo::Change(Change::Ai(boss.body, true)), Tie::Combat(boss.body));
        state.later.insert(format!("ai {} false", boss.body), Later { tick, undo, tie });
    }
    let mut performer = Performer::new(Rc::new(scripts::identity(boss, &boss.chain.current().file, boss.anchor)));
    let own = phase["cooldowns"]["own"].as_object().into_iter().flatten();
    performer.cooldowns =
        own.filter_map(|(power, end)| Some((format!("{power}/{MAIN_SCRIPT}"), end.as_u64()?))).collect();
    performer.shared_cooldown = phase["cooldowns"]["shared"].as_u64().unwrap_or(0);
    performer.in_combat_since = boss.is_in_combat().then(worlds::current_tick);
    state.performers.insert(boss.body, performer);
}
