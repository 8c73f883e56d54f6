//! The plugin's timers. None runs without a boss, or something that one has left behind.

use mortar_sdk::prelude::*;

use super::boss::{Boss, BossId};
use super::{PhaseBosses, rewards, show};

pub const LOADING: &str = "loading";
/// Looks for the worlds that spawn points wait for.
pub const WORLDS: &str = "worlds";
/// Sets the arena blocks that wait for fuel or for closed land.
pub const ARENAS: &str = "arenas";
/// Gives players the effects of what they wear and hold.
pub const CHARMS: &str = "charms";
pub const CLOSED_LAND_RETRY_TICKS: u64 = 100;
const TICK: &str = "tick";
const ROUTINE_TICKS: u64 = 10;
/// Beyond this many, bosses take turns, so that no crowd of them runs the plugin out of fuel.
const MOST_BOSSES_PER_TICK: usize = 150;

pub fn start() {
    if timers::remaining_ticks(TICK).is_none()
        && let Err(cause) = timers::set(TICK, 1, Some(1))
    {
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

pub fn loan_timer(loan: u64) -> String {
    format!("loan {loan}")
}

pub fn drop_later(drops: &rewards::Drops, ticks: u64) -> Result {
    Ok(timers::set(&format!("drops {}", json!(drops)), ticks, None)?)
}

pub fn on_timer(plugin: &mut PhaseBosses, name: String) -> Result {
    match name.split_once(' ').unwrap_or((&name, "")) {
        (TICK, _) => tick(plugin)?,
        (LOADING, _) => plugin.go_on_loading()?,
        (WORLDS, _) => plugin.points.look_for_worlds(),
        (ARENAS, _) => plugin.masonry.on_timer(),
        ("point", key) => _ = plugin.fill_point(key),
        ("entity", id) => plugin.dismiss(id.parse()?),
        (CHARMS, _) => plugin.charms.refresh(),
        ("loan", loan) => plugin.loans.end(&mut plugin.masonry, loan.parse()?),
        ("drops", drops) => serde_json::from_str::<rewards::Drops>(drops)?.scatter(),
        // A save of 1.0.0 has these timers for the ice and the bones of its powers.
        ("block", place) => {
            let (world, position, block): (WorldId, BlockPos, String) = serde_json::from_str(place)?;
            match blocks::get_block(world, position) {
                Err(mortar_sdk::Error::Denied(_)) => timers::set(&name, CLOSED_LAND_RETRY_TICKS, None)?,
                there if there == blocks::state_of(&block) => _ = blocks::set_block(world, position, blocks::AIR),
                _ => {}
            }
        }
        _ => {}
    }
    Ok(())
}

fn tick(plugin: &mut PhaseBosses) -> Result {
    let now = worlds::current_tick();
    plugin.play(|engine, stage| engine.tick(stage));
    plugin.frost.thaw(now);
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
    if plugin.roster.all().len() == 0 {
        plugin.keep_time();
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
