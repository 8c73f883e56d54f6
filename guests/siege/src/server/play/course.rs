//! The days and nights of a game. They follow the sun of its world.

use game_kit::{lobby, ui};
use mortar_sdk::{prelude::*, random::Dice, worlds::WorldInfo};

use super::{game::Game, hud};
use crate::{
    rules::{
        clock::{is_night, ticks_to_dawn, ticks_to_night},
        compass,
        curves::Curves,
    },
    server::{Siege, campaign, commands::counted, horde::Horde, roster, waves},
    settings::Settings,
};

/// The party is told this long before night falls.
const DUSK_WARNING_TICKS: u64 = 1_200;
/// A wave's groan sounds this far from its goal, on the side that it comes from.
const GROAN_BLOCKS: f64 = 12.0;

/// Does what a tick brings to a game. Returns whether there is news for the bar and the sidebar.
pub fn advance(siege: &mut Siege, world: WorldId, now: u64) -> Result<bool> {
    let (Some(mut game), Some(horde), Ok(sky)) =
        (siege.games.by_world.edit(&world), siege.hordes.by_world.get_mut(&world), worlds::info(world))
    else {
        return Ok(false);
    };
    let settings = &siege.config.settings;
    match (game.is_night, is_night(sky.day_time)) {
        _ if game.is_paused => return Ok(false),
        (false, false) => {
            if ticks_to_night(sky.day_time) == DUSK_WARNING_TICKS && worlds::settings(world)?.day_runs {
                game.tell("&6Night falls in a minute.");
            }
            return Ok(false);
        }
        (false, true) => dusk(&mut game, horde, settings, &sky, now)?,
        (true, true) => return warn_of_wave(&game, horde, settings, world, &sky, now),
        (true, false) => {
            dawn(&mut game, horde, settings)?;
            game.standing().for_each(|member| siege.games.records.note_nights(member));
            drop(game);
            lobby::announce(siege);
        }
    }
    Ok(true)
}

/// Brings the night at once if all who stand and are online are ready for it.
pub fn hasten_the_night(siege: &Siege, world: WorldId) -> Result {
    let Some(game) = siege.games.by_world.get(&world).filter(|game| !game.is_paused && !game.is_night) else {
        return Ok(());
    };
    if game.standing().all(|member| member.is_ready || member.player().is_none()) {
        let day_time = worlds::info(world)?.day_time;
        worlds::set_day_time(world, day_time + ticks_to_night(day_time), true)?;
    }
    Ok(())
}

/// Each night after the first is one phase harder. By the half hour, a party that skipped its days would stay at phase 1.
fn dusk(game: &mut Game, horde: &mut Horde, settings: &Settings, sky: &WorldInfo, now: u64) -> Result {
    game.is_night = true;
    game.members.iter_mut().for_each(|member| (member.saw_dusk, member.is_ready) = (true, false));
    let (before, mut campaign) = (horde.campaign.clock.phase, horde.campaign.edit());
    if game.nights > 0 {
        campaign.clock = campaign.clock.next(settings, now);
        messaging::publish("siege:phase", json!({ "phase": campaign.clock.phase, "world": sky.name }))?;
    }
    campaign.next_wave_tick = now + 1 + u64::from(settings.play_warning_ticks);
    let (night, phase) = (game.nights + 1, campaign.clock.phase);
    game.tell(format_args!(
        "&cNight {night} falls&r, at phase {phase}.{}",
        campaign::warnings(settings, before, phase)
    ));
    hud::proclaim(game, &format!("&cNight {night}"), "Hold out until dawn", "event.raid.horn")
}

fn dawn(game: &mut Game, horde: &mut Horde, settings: &Settings) -> Result {
    (game.nights, game.is_night) = (game.nights + 1, false);
    for member in &mut game.members {
        member.nights += u32::from(std::mem::take(&mut member.saw_dusk) && !member.has_fallen);
    }
    let mut campaign = horde.campaign.edit();
    (campaign.next_wave_tick, campaign.foretold) = (u64::MAX, None);
    let sun = match campaign.clock.phase < settings.sun_immune_phase {
        true => "Zombies under the open sky burn.",
        false => "The sun no longer burns them.",
    };
    let survived = format!("{} survived", counted(game.nights.into(), "night"));
    game.tell(format_args!("&aDawn: {survived}.&r {sun} {}", ui::link("[Ready for the night]", "siege ready")));
    hud::proclaim(game, "&aDawn", &survived, "entity.player.levelup")
}

/// Chooses where the next wave comes from, shortly before it does, and tells the party.
fn warn_of_wave(
    game: &Game,
    horde: &mut Horde,
    settings: &Settings,
    world: WorldId,
    sky: &WorldInfo,
    now: u64,
) -> Result<bool> {
    let wait = horde.campaign.next_wave_tick.saturating_sub(now);
    let comes = settings.night_spawn_enabled && wait < ticks_to_dawn(sky.day_time);
    if horde.campaign.foretold.is_some() || wait > settings.play_warning_ticks.into() || !comes {
        return Ok(false);
    }
    let fighters = game.fighters();
    if fighters.is_empty() {
        return Ok(false);
    }
    let wave = waves::foretell(world, &mut horde.land.palette, &fighters, &mut Dice::from_stream())?;
    horde.campaign.edit().foretold = Some(wave);
    if roster::zombies(world)?.len() >= Curves::at(settings, horde.campaign.clock.phase).most_zombies() {
        return Ok(true);
    }
    let whom = if fighters.len() > 1 { format!(" for {}", players::info(wave.goal)?.name) } else { String::new() };
    let text =
        format!("&cA wave comes{whom} from the &l{}&r&c in {} s", compass::point(wave.bearing), wait.div_ceil(20));
    let side = Vec3::new(libm::cos(wave.bearing), 0.0, libm::sin(wave.bearing)) * GROAN_BLOCKS;
    for player in game.audience() {
        display::action_bar(player, &text)?;
    }
    // It fails only beyond the world's edge.
    let _ = display::play_sound(world, entities::locate(wave.goal)?.position + side, "entity.zombie.ambient", 4.0, 0.5);
    Ok(true)
}
