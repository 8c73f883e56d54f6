//! What a party sees: the bar, the sidebar, titles and the result.

use game_kit::ui;
use mortar_sdk::{
    display::{BarColour, BossBar, Sidebar, Title},
    prelude::*,
};

use super::{
    game::{Game, Member},
    records::Records,
};
use crate::{
    rules::{
        clock::{NIGHT, TICKS_PER_DAY, ticks_to_dawn, ticks_to_night},
        compass,
    },
    server::{Siege, commands::counted, roster},
};

const NIGHT_TICKS: u64 = NIGHT.end - NIGHT.start;

pub fn show(siege: &Siege, world: WorldId) -> Result {
    let (Some(game), Some(horde), Ok(sky)) =
        (siege.games.by_world.get(&world), siege.hordes.by_world.get(&world), worlds::info(world))
    else {
        return Ok(());
    };
    let (colour, progress) = match ticks_to_dawn(sky.day_time) {
        0 => (BarColour::Yellow, ticks_to_night(sky.day_time) as f32 / (TICKS_PER_DAY - NIGHT_TICKS) as f32),
        left => (BarColour::Red, left as f32 / NIGHT_TICKS as f32),
    };
    let viewers = game.audience();
    let bar = BossBar { title: hour(game, sky.day_time), progress, colour, viewers: viewers.clone() };
    display::set_boss_bar(&bar_key(world), Some(&bar))?;

    let wait = ui::clock(horde.campaign.next_wave_tick.saturating_sub(worlds::current_tick()).min(NIGHT_TICKS) + 19);
    let mut lines = vec![
        format!("Nights survived: &a{}", game.nights),
        format!("Phase: &c{}", horde.campaign.clock.phase),
        format!("Zombies: &c{}", roster::zombies(world)?.len()),
        match horde.campaign.foretold {
            Some(wave) => format!("Wave: &c{} in {wait}", compass::point(wave.bearing)),
            None if game.is_night => "&7No wave in sight".to_owned(),
            None => "&e/siege ready &7brings the night".to_owned(),
        },
        String::new(),
    ];
    lines.extend(game.members.iter().map(|member| format!("{} {}", member.name, condition(member))));
    let sidebar = Sidebar { title: "&c&lSiege".to_owned(), lines };
    viewers.into_iter().try_for_each(|player| Ok(display::set_sidebar(player, Some(&sidebar))?))
}

pub fn hide_bar(world: WorldId) -> Result {
    Ok(display::set_boss_bar(&bar_key(world), None)?)
}

/// Says which day or night it is, and how long that has left.
pub fn hour(game: &Game, day_time: u64) -> String {
    let number = game.nights + 1;
    match ticks_to_dawn(day_time) {
        _ if game.is_paused => "The game waits for its players".to_owned(),
        0 => format!("Day {number}: night falls in {}", ui::clock(ticks_to_night(day_time))),
        left => format!("Night {number}: dawn in {}", ui::clock(left)),
    }
}

pub fn proclaim(game: &Game, text: &str, subtitle: &str, sound: &str) -> Result {
    let title = Title { text: text.to_owned(), subtitle: subtitle.to_owned(), stay_ticks: 50 };
    for player in game.audience() {
        display::show_title(player, &title)?;
        display::chime(player, sound)?;
    }
    Ok(())
}

pub fn show_result(records: &Records, member: &Member, player: EntityId, ending: Option<&str>) -> Result {
    let score = score(member.nights, member.last_night_ticks);
    let (why, kills) = (ending.unwrap_or("You have left the siege."), counted(member.kills.into(), "zombie"));
    let (bests, again) = (records.bests(Some(&member.key)), ui::link("[Play again]", "siege play"));
    display::notify(player, format_args!("&c{why}&r You survived {score}, and killed {kills}.\n{bests} {again}"));
    if ending.is_some() {
        let subtitle = format!("{} survived", counted(member.nights.into(), "night"));
        display::show_title(player, &Title { text: "&cThe siege is over".to_owned(), subtitle, stay_ticks: 80 })?;
    }
    Ok(())
}

pub fn score(nights: u32, last_night_ticks: u64) -> String {
    let rest =
        if last_night_ticks > 0 { format!(" and {} of the next", ui::clock(last_night_ticks)) } else { String::new() };
    format!("&e{}&r{rest}", counted(nights.into(), "night"))
}

fn condition(member: &Member) -> String {
    match member.player().and_then(|player| entities::info(player).ok()) {
        _ if member.has_fallen => "&8fallen".to_owned(),
        None => "&7away".to_owned(),
        Some(body) => format!("&c{:.0} HP{}", body.health.ceil(), if member.is_ready { " &aready" } else { "" }),
    }
}

fn bar_key(world: WorldId) -> String {
    format!("game-{world}")
}
