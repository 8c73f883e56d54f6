//! The plugin's timers. None runs while there is no boss.

use mortar_sdk::prelude::*;

use super::boss::{Boss, BossId};
use super::{PhaseBosses, scene, show};

pub const LOADING: &str = "loading";
/// Looks for the worlds that spawn points wait for.
pub const WORLDS: &str = "worlds";
/// Sets the arena blocks that wait for fuel or for closed land.
pub const ARENAS: &str = "arenas";
pub const CLOSED_LAND_RETRY_TICKS: u64 = 100;
const TICK: &str = "tick";
const ROUTINE_TICKS: u64 = 10;
/// Beyond this many, bosses take turns, so that no crowd of them runs the plugin out of fuel.
const MOST_BOSSES_PER_TICK: usize = 150;

pub fn start() {
    if let Err(cause) = timers::set(TICK, 1, Some(1)) {
        log::error(format_args!("bosses cannot use their powers: {}", cause.message()));
    }
}

pub fn stop() {
    timers::cancel(TICK);
}

pub fn point_timer(key: &str) -> String {
    format!("point {key}")
}

/// Takes a boss id or an entity id.
pub fn remove_later(entity: EntityId, ticks: u64) -> Result {
    Ok(timers::set(&format!("entity {entity}"), ticks, None)?)
}

/// A timer, so that it outlives the boss.
pub fn clear_later(world: WorldId, position: BlockPos, block: &str, ticks: u64) -> Result {
    Ok(timers::set(&format!("block {}", json!([world, position, block])), ticks, None)?)
}

pub fn on_timer(plugin: &mut PhaseBosses, name: String) -> Result {
    match name.split_once(' ').unwrap_or((&name, "")) {
        (TICK, _) => tick(plugin)?,
        (LOADING, _) => plugin.go_on_loading()?,
        (WORLDS, _) => plugin.points.look_for_worlds(),
        (ARENAS, _) => plugin.masonry.on_timer(),
        ("point", key) => _ = plugin.fill_point(key),
        ("entity", id) => plugin.dismiss(id.parse()?),
        ("block", place) => {
            let (world, position, block): (WorldId, BlockPos, String) = serde_json::from_str(place)?;
            scene::clear(world, position, &block);
        }
        _ => {}
    }
    Ok(())
}

fn tick(plugin: &mut PhaseBosses) -> Result {
    let now = worlds::current_tick();
    let with_routine = due_for_routine(plugin, now)?;
    let has_work = |boss: &&Boss| boss.is_busy(now) || with_routine.binary_search(&boss.id).is_ok();
    let mut due: Vec<BossId> = plugin.roster.all().filter(has_work).map(|boss| boss.id).collect();
    if due.len() > MOST_BOSSES_PER_TICK {
        let first = random::below(due.len() as u64) as usize;
        due.rotate_left(first);
    }
    for id in due.into_iter().take(MOST_BOSSES_PER_TICK) {
        plugin.with_boss(id, |fight| fight.tick(with_routine.binary_search(&id).is_ok()));
    }
    Ok(())
}

/// Those whose turn it is, but for the idle ones that nobody is near: on a real server, nearly all.
fn due_for_routine(plugin: &PhaseBosses, now: u64) -> Result<Vec<BossId>> {
    let mut bosses: Vec<&Boss> =
        plugin.roster.all().filter(|boss| (boss.id + now).is_multiple_of(ROUTINE_TICKS)).collect();
    if bosses.is_empty() {
        return Ok(Vec::new());
    }
    let bodies = |bosses: &[&Boss]| bosses.iter().map(|boss| boss.body).collect::<Vec<_>>();
    let mut exists = columns::exist(&bodies(&bosses)).into_iter();
    bosses.retain(|_| exists.next() == Some(true));
    let (positions, players) = (columns::positions(&bodies(&bosses))?, columns::positions(&players::online())?);
    let is_awake = |&(boss, position): &(&Boss, Vec3)| {
        boss.is_watched
            || boss.is_in_combat()
            || !boss.trackers.is_empty()
            || boss.has_strayed(position)
            || players.iter().any(|player| player.distance(position) <= show::watching_range(boss))
    };
    Ok(bosses.into_iter().zip(positions.iter()).filter(is_awake).map(|(boss, _)| boss.id).collect())
}
