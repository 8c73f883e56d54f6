//! Spawning, placing, removing and reloading.

use mortar_sdk::prelude::*;

use super::counted;
use crate::files::content;
use crate::files::id_of;
use crate::files::places::Location;
use crate::rules::text::verbatim;
use crate::rules::up;
use crate::server::boss::{BossId, Origin, Spot};
use crate::server::catalog::HostCatalog;
use crate::server::life::Birth;
use crate::server::regional::State;
use crate::server::{PhaseBosses, scene};

const AIM_BLOCKS: u32 = 30;
const STEPS_PER_BLOCK: u32 = 4;
const EYE_HEIGHT: f64 = 1.62;
/// When no block is in the line of sight, which is always so for a stand-in.
const BLOCKS_AHEAD: f64 = 4.0;
/// The rest follow in the next ticks.
const MOST_RESPAWNS_AT_ONCE: usize = 5;
/// Listing more takes most of a tick's fuel.
const MOST_FILES_FOR_NON_OPERATORS: usize = 1_000;

pub fn spawn_where_aimed(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let file = plugin.library.spawnable(&call.arg::<String>()?)?;
    let birth = Birth::new(file, aimed_spot(call.player()?)?, Origin::Command);
    let id = plugin.spawn(Birth { level: call.optional_arg()?, ..birth })?;
    spawned(plugin, "Spawned", id)
}

pub fn spawn_at(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let file = plugin.library.spawnable(&call.arg::<String>()?)?;
    let birth = Birth::new(file, Spot::new(call.arg()?, call.arg()?), Origin::Command);
    let id = plugin.spawn(Birth { level: call.optional_arg()?, ..birth })?;
    spawned(plugin, "Spawned", id)
}

pub fn place(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let file = plugin.library.spawnable(&call.arg::<String>()?)?;
    let spot = sender_spot(call)?;
    let location = Location { world: Some(spot.world_name()), position: spot.position, yaw: spot.yaw, pitch: 0.0 };
    let key = plugin.points.add(id_of(&file.path), location, true)?;
    match plugin.fill_point(&key) {
        Some(id) => spawned(plugin, "Placed a spawn point, and spawned", id),
        None => Ok(Reply::text("Placed a spawn point. Its boss could not spawn yet; the log says why")),
    }
}

pub fn toggle_removal(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let (player, mut removers) = (call.player()?, plugin.removers.edit());
    removers.retain(|&other| entities::exists(other));
    let is_on = !removers.remove(&player) && removers.insert(player);
    let text = match is_on {
        true => "Hit a boss to remove it, and its spawn point for good. Type `em remove` again to stop",
        false => "Your blows are ordinary again",
    };
    Reply::text(text).with_data(json!({ "removing": is_on }))
}

pub fn kill(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    kill_matching(plugin, call, None)
}

pub fn kill_type(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let kind =
        content::mob(&call.arg::<String>()?, &HostCatalog::default()).map_err(|cause| Failure::new(verbatim(cause)))?;
    kill_matching(plugin, call, Some(kind))
}

pub fn respawn(plugin: &mut PhaseBosses, _: &mut Call) -> Result<Reply> {
    let resting = plugin.points.all().filter(|(_, point)| matches!(point.state, State::Cooling | State::Dead));
    let keys: Vec<String> = resting.map(|(key, _)| key.clone()).collect();
    keys.iter().for_each(|key| plugin.points.cool(key, 1));
    keys.iter().take(MOST_RESPAWNS_AT_ONCE).for_each(|key| _ = plugin.fill_point(key));
    let text = format!("Respawning {}", counted(keys.len(), "regional boss", "regional bosses"));
    Reply::text(text).with_data(json!({ "respawned": keys.len() }))
}

pub fn reload(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    if !call.has_start_budget && plugin.library.boss_ids().len() > MOST_FILES_FOR_NON_OPERATORS {
        fail!("With more than {MOST_FILES_FOR_NON_OPERATORS} boss files, an operator or the console must type this");
    }
    let progress = plugin.load(call.has_start_budget)?;
    plugin.list_arena_bosses()?;
    let errors = config::errors(&progress.problems).count();
    let warnings = progress.problems.len() - errors;
    let mut text = format!(
        "Found {}: {}, {}",
        counted(progress.boss_files, "boss file", "boss files"),
        counted(errors, "error", "errors"),
        counted(warnings, "warning", "warnings")
    );
    if !progress.is_complete {
        text += " so far. The rest are read over the next ticks";
    }
    // The console has just seen them in the log.
    let shown = config::errors(&progress.problems).filter(|_| call.sender.is_some());
    shown.take(5).for_each(|error| text += &format!("\n&c{}", verbatim(error)));
    Reply::text(text).with_data(json!({ "files": progress.boss_files, "errors": errors, "warnings": warnings }))
}

fn kill_matching(plugin: &mut PhaseBosses, call: &mut Call, kind: Option<String>) -> Result<Reply> {
    let area = match call.optional_arg::<f64>()? {
        Some(radius) if radius < 0.0 => fail!("A radius cannot be negative"),
        Some(radius) => Some((sender_spot(call)?, radius)),
        None => None,
    };
    let is_inside = |at: Spot| {
        area.is_none_or(|(centre, radius)| at.world == centre.world && at.position.distance(centre.position) <= radius)
    };
    let is_of_kind = |file: &str| {
        kind.as_ref().is_none_or(|kind| plugin.library.boss_in_play(file).is_some_and(|file| file.kind == *kind))
    };
    let chosen = plugin.roster.all().filter(|boss| Spot::of(boss.body).is_some_and(is_inside));
    let ids: Vec<BossId> = chosen.filter(|boss| is_of_kind(&boss.chain.current().file)).map(|boss| boss.id).collect();
    plugin.remove_all(&ids);
    let is_of_all = area.is_none() && kind.is_none();
    plugin.play(|engine, _| engine.halt(|who| is_of_all || ids.contains(&who.boss) || ids.contains(&who.leader)));
    Reply::text(format!("Removed {}", counted(ids.len(), "boss", "bosses"))).with_data(json!({ "removed": ids.len() }))
}

/// At the console, where its stand-in is, or else the world's spawn.
fn sender_spot(call: &Call) -> Result<Spot> {
    let spot = call.sender.or_else(|| players::find("console")).and_then(Spot::of);
    Ok(spot.filter(|spot| spot.world == call.world).unwrap_or(Spot::new(call.world, worlds::info(call.world)?.spawn)))
}

fn aimed_spot(player: EntityId) -> Result<Spot> {
    let body = entities::info(player)?;
    let (yaw, pitch) = (f64::from(body.yaw).to_radians(), f64::from(body.pitch).to_radians());
    let (ahead, feet) = (Vec3::new(-yaw.sin(), 0.0, yaw.cos()), Spot::new(body.in_world, body.position));
    let step = (ahead * pitch.cos() + up(-pitch.sin())) * (1.0 / f64::from(STEPS_PER_BLOCK));
    let mut ray = (1..=AIM_BLOCKS * STEPS_PER_BLOCK).map(|steps| feet.shifted(up(EYE_HEIGHT) + step * steps.into()));
    let on_top = |block: Spot| Spot::new(block.world, block.position.block().bottom_centre() + up(1.0));
    let block = ray.find(|&spot| scene::is_solid(spot));
    if block.is_some_and(|block| blocks::is_closed(block.world, block.position.block())) {
        fail!("The land that you aim at cannot be read just now");
    }
    Ok(block.map_or(feet.shifted(ahead * BLOCKS_AHEAD), on_top))
}

fn spawned(plugin: &mut PhaseBosses, verb: &str, id: BossId) -> Result<Reply> {
    let name = plugin.with_boss(id, |fight| fight.name()).unwrap_or_default();
    Reply::text(format!("{verb} {name}&r, with id {id}")).with_data(json!({ "id": id }))
}
