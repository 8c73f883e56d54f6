//! Beds set the respawn, and skip the night.

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Weather;
use mortar_sdk::{BlockClick, Location};

use super::{Resident, Survival, is_mortal, is_on, lands, notes::Note, pass_over, travel};
use crate::rules::{daylight::next_morning, plain, wildlife};

const TICKS_ASLEEP: Note = Note("ticks-asleep");
const TICKS_TO_FALL_ASLEEP: f64 = 100.0;
const TICKS_BETWEEN_LOOKS: u32 = 10;
const MATTRESS_HEIGHT: f64 = 0.5625;
/// A monster within this many blocks sideways, and this many up or down, keeps a player awake.
const UNEASY_RANGE: (f64, f64) = (8.0, 5.0);
const MOST_NEIGHBOURS: usize = 256;
const MONSTERS_NEAR: &str = "You cannot sleep with monsters so near";

pub fn take_click(survival: &mut Survival, click: BlockClick) -> Result<Verdict> {
    let Some(land) = survival.lands.get(click.in_world).filter(|_| click.right) else { return Ok(Verdict::Allow) };
    let is_bed = survival.palette.at(click.in_world, click.position).is_ok_and(|block| block.is_bed());
    // One who crouches places what they hold against the bed.
    let wants_it =
        |info: players::PlayerInfo| info.game_mode != GameMode::Spectator && !(info.sneaking && click.held.is_some());
    if !is_bed || !players::info(click.player).is_ok_and(wants_it) {
        return Ok(Verdict::Allow);
    }
    let refusal =
        if land.has_sleep { pass_over(lie_down(survival, &click)).flatten() } else { Some("Nobody can sleep here") };
    refusal.into_iter().for_each(|text| _ = display::action_bar(click.player, text));
    Ok(Verdict::Deny)
}

pub fn tick(survival: &Survival, residents: &[Resident], now: u64) {
    if !now.is_multiple_of(TICKS_BETWEEN_LOOKS.into()) {
        return;
    }
    for (&world, _) in survival.lands.all().iter().filter(|(_, land)| land.has_sleep) {
        let here = residents.iter().filter(|it| it.world == world && it.mode != GameMode::Spectator);
        let (sleepers, awake): (Vec<Resident>, Vec<Resident>) =
            here.partition(|it| matches!(players::bed(it.id), Ok(Some(_))));
        if !sleepers.is_empty() {
            pass_over(sleep(world, &sleepers, awake.is_empty()));
        }
    }
}

/// Sends a player who has respawned at a bed that is gone to the world's spawn instead.
pub fn check_spawn_point(survival: &mut Survival, player: EntityId) -> Result {
    let Some(bed) = survival.visitors.get(player).bed else { return Ok(()) };
    let is_in_use = players::spawn_point(player)? == Some(bed);
    if is_in_use && survival.palette.at(bed.in_world, bed.position.block())?.is_bed() {
        return Ok(());
    }
    survival.visitors.change(player, |visitor| visitor.bed = None);
    if is_in_use {
        players::set_spawn_point(player, None)?;
        display::notify(player, "Your bed is gone, so you no longer respawn there.");
    }
    if is_in_use && entities::locate(player)?.in_world == bed.in_world {
        let spawn = Location { position: worlds::info(bed.in_world)?.spawn, ..bed };
        entities::teleport(player, bed.in_world, travel::on_safe_ground(spawn).unwrap_or(spawn).position)?;
    }
    Ok(())
}

/// Returns why the player may not sleep, if they may not. The bed is their respawn either way.
fn lie_down(survival: &mut Survival, click: &BlockClick) -> Result<Option<&'static str>> {
    let (player, world) = (click.player, click.in_world);
    let position = click.position.bottom_centre() + Vec3::UP * MATTRESS_HEIGHT;
    let bed = Location { in_world: world, position, yaw: 0.0, pitch: 0.0 };
    if players::spawn_point(player)? != Some(bed) {
        players::set_spawn_point(player, Some(bed))?;
        display::notify(player, "You will respawn at this bed.");
    }
    survival.visitors.change(player, |visitor| visitor.bed = Some(bed));
    Ok(if lands::sky_of(world)?.is_day() {
        Some("You can sleep only at night")
    } else if is_mortal(player) && has_monster_near(world, position)? {
        Some(MONSTERS_NEAR)
    } else {
        TICKS_ASLEEP.set(player, 0.0);
        players::set_bed(player, Some(click.position)).err().map(|_| "This bed is taken")
    })
}

fn sleep(world: WorldId, sleepers: &[Resident], are_all: bool) -> Result {
    let wake_all = || Ok(sleepers.iter().try_for_each(|sleeper| players::set_bed(sleeper.id, None))?);
    if lands::sky_of(world)?.is_day() {
        return wake_all();
    }
    sleepers.iter().for_each(|sleeper| TICKS_ASLEEP.add(sleeper.id, TICKS_BETWEEN_LOOKS.into()));
    if !are_all || sleepers.iter().any(|sleeper| TICKS_ASLEEP.of(sleeper.id) < TICKS_TO_FALL_ASLEEP) {
        return Ok(());
    }
    for sleeper in sleepers.iter().filter(|sleeper| is_mortal(sleeper.id)) {
        if has_monster_near(world, sleeper.position)? {
            players::set_bed(sleeper.id, None)?;
            return Ok(display::action_bar(sleeper.id, MONSTERS_NEAR)?);
        }
    }
    if worlds::settings(world)?.day_runs && is_on(world, "advance_time") {
        worlds::set_day_time(world, next_morning(worlds::info(world)?.day_time), true)?;
    }
    if is_on(world, "advance_weather") {
        worlds::set_weather(world, Weather::Clear)?;
    }
    wake_all()
}

fn has_monster_near(world: WorldId, bed: Vec3) -> Result<bool> {
    let (sideways, upwards) = UNEASY_RANGE;
    let near = entities::nearby(world, bed, Vec3::new(sideways, upwards, sideways).length())?;
    Ok(near.into_iter().take(MOST_NEIGHBOURS).filter_map(|id| entities::info(id).ok()).any(|other| {
        wildlife::is_within(sideways, bed, other.position)
            && (other.position.y - bed.y).abs() <= upwards
            && wildlife::is_monster(plain(&other.kind))
    }))
}
