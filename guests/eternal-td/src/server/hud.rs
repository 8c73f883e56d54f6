//! The sidebar and the two bars: one for the phase, one for bosses.

use mortar_sdk::display::{BarColour, BossBar, Sidebar};
use mortar_sdk::prelude::*;

use super::games::Game;
use super::team::Role;
use super::venue::Venue;
use crate::rules::TICKS_PER_SECOND;
use crate::rules::combat::Enemy;
use crate::rules::enemy::Flag;
use crate::rules::session::{CONSTRUCTION_TICKS, Phase, Session};
use crate::text::{command, mob_name};

const PHASE_BAR: &str = "phase";
const BOSS_BAR: &str = "boss";

/// What the displays show of a session. While it stays the same, they need no update.
pub fn figures(session: &Session) -> impl PartialEq + use<> {
    (session.phase, session.wave, session.gold, session.lives, session.battle.enemies_left())
}

pub fn show(game: Game) -> Result {
    game.views().try_for_each(show_sidebar)?;
    show_phase(game)?;
    show_bosses(game)
}

fn show_sidebar(Game { venue, board, session, member }: Game) -> Result {
    let mut lines = vec![
        format!("Wave: &e{}", session.wave),
        format!("Gold: &6{}", session.gold),
        format!("Lives: &c{}", session.lives),
        format!("Towers: &a{}", board.towers.len()),
    ];
    let relation = if member.builds() { "With" } else { "Watching" };
    let others = venue.team.with_role(Role::Builder).filter(|other| other.key != member.key);
    lines.extend(others.map(|other| format!("{relation} &b{}", other.name)));
    lines.extend((!member.builds()).then(|| format!("Leave: {}", command("etd quit"))));
    Ok(display::set_sidebar(member.player, Some(&Sidebar { title: venue.level_name.clone(), lines }))?)
}

/// Moves the countdown on, once a second.
pub fn count_down(game: Game, now: u64) -> Result {
    match game.session.phase {
        Phase::Construction { until_tick }
            if now < until_tick && (until_tick - now).is_multiple_of(TICKS_PER_SECOND) =>
        {
            show_phase(game)
        }
        _ => Ok(()),
    }
}

/// Bosses share one bar, since late waves bring several.
pub fn show_bosses(game: Game) -> Result {
    let bosses: Vec<&Enemy> = game.session.battle.enemies.iter().filter(|enemy| is_boss(enemy)).collect();
    let Some(first) = bosses.first() else { return Ok(display::set_boss_bar(&key(game.venue, BOSS_BAR), None)?) };
    let title = match bosses.len() {
        1 => format!("&5Boss: {}", mob_name(&first.entity_type)),
        count => format!("&5{count} bosses"),
    };
    let total = |of: fn(&Enemy) -> f64| bosses.iter().map(|boss| of(boss)).sum::<f64>();
    set_bar(game.venue, BOSS_BAR, title, total(|boss| boss.health) / total(|boss| boss.max_health), BarColour::Purple)
}

pub fn hide_bars(venue: &Venue) -> Result {
    display::set_boss_bar(&key(venue, PHASE_BAR), None)?;
    Ok(display::set_boss_bar(&key(venue, BOSS_BAR), None)?)
}

pub fn is_boss(enemy: &Enemy) -> bool {
    enemy.flags.has(Flag::Boss)
}

fn show_phase(game: Game) -> Result {
    let situation = game.situation();
    let (progress, colour) = match game.session.phase {
        Phase::Construction { until_tick } if !situation.is_held() => {
            // By whole seconds, so that it is the same whenever it is drawn, as after a restart.
            let ticks_left = until_tick.saturating_sub(situation.now).next_multiple_of(TICKS_PER_SECOND);
            (ticks_left as f64 / CONSTRUCTION_TICKS as f64, BarColour::Green)
        }
        Phase::Defensive => (game.session.battle.share_left(), BarColour::Red),
        _ => (1.0, BarColour::Blue),
    };
    set_bar(game.venue, PHASE_BAR, situation.headline(), progress, colour)
}

fn set_bar(venue: &Venue, bar: &str, title: String, progress: f64, colour: BarColour) -> Result {
    let viewers = venue.team.members().iter().map(|member| member.player).collect();
    let shown = BossBar { title, progress: progress.clamp(0.0, 1.0) as f32, colour, viewers };
    Ok(display::set_boss_bar(&key(venue, bar), Some(&shown))?)
}

fn key(venue: &Venue, bar: &str) -> String {
    format!("{bar}-{}", venue.world)
}
