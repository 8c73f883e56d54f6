//! Commands for admins.

use mortar_sdk::config::nearest;
use mortar_sdk::prelude::*;

use super::chosen_run;
use crate::rules::actions::Action;
use crate::rules::plan::Plan;
use crate::rules::progress::Occasion;
use crate::server::{Dungeons, verbatim};

const MOST_PROBLEMS_SHOWN: usize = 10;

pub fn reload(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    if !call.has_start_budget {
        fail!("Reading the files takes longer than a tick allows, so an operator or the console must type this.");
    }
    let problems = plugin.reload()?;
    config::report(&problems);
    game_kit::lobby::announce(plugin);
    let open = plugin.library.all().filter(|(_, dungeon)| dungeon.is_ok()).count();
    let errors = config::errors(&problems).count();
    let warnings = problems.len() - errors;
    let mut text = format!("Dungeons open: {open}. Errors: {errors}. Warnings: {warnings}.");
    // The console has just seen them in the log.
    for problem in problems.iter().take(if call.sender.is_some() { MOST_PROBLEMS_SHOWN } else { 0 }) {
        text += &format!("\n&c{}", verbatim(problem));
    }
    Reply::text(text).with_data(json!({ "dungeons": open, "errors": errors, "warnings": warnings }))
}

pub fn close(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let id = chosen_run(plugin, call)?;
    plugin.play(id, |play| play.end_now())?;
    Ok(Reply::text(format!("Closed run {id}.")))
}

pub fn spawn_mobs(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    act(plugin, call, "mob spawn", |plan| plan.sites.iter().map(|site| &site.mob).collect(), Action::SpawnMobs)
}

pub fn clear_room(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    act(plugin, call, "room", |plan| plan.rooms.iter().map(|room| &room.id).collect(), Action::ClearRoom)
}

fn act(
    plugin: &mut Dungeons,
    call: &mut Call,
    what: &str,
    known: fn(&Plan) -> Vec<&String>,
    action: fn(String) -> Action,
) -> Result<Reply> {
    let (name, id): (String, _) = (call.arg()?, chosen_run(plugin, call)?);
    let Some((venue, _)) = plugin.runs.get(id).filter(|(_, run)| run.is_built()) else {
        fail!("Run {id} is still being built.")
    };
    let known = known(&venue.plan);
    if !known.contains(&&name) {
        let hint = nearest(&name, known).map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
        fail!("Run {id} has no {what} `{:.60}`.{hint}", verbatim(name));
    }
    plugin.play(id, |play| play.act(&action(name), &Occasion::default()))?;
    let alive = plugin.runs.get(id).map_or(0, |(_, run)| run.mobs_alive());
    Reply::text(format!("Done. Mobs alive in run {id}: {alive}.")).with_data(json!({ "mobs_alive": alive }))
}
