//! Telling a team how its game is going, in chat, titles and sounds.

use mortar_sdk::display::{Title, chime, notify};
use mortar_sdk::prelude::*;

use super::commands::company::button;
use super::games::Game;
use super::team::{Member, Role};
use super::venue::Venue;
use crate::files::level_file::Record;
use crate::rules::combat::Enemy;
use crate::rules::session::{CONSTRUCTION_TICKS, Milestone, Outcome, Phase, Session};
use crate::rules::{TICKS_PER_SECOND, enemy, tutorial};
use crate::text::{advice, command, counted, mob_name, verbatim, waves};

const TITLE_TICKS: u32 = 40;

pub fn milestone(game: Game, milestone: Milestone) -> Result {
    match milestone {
        Milestone::ConstructionBegan { tutorial_gold } => construction(game, tutorial_gold),
        Milestone::WaveBegan => wave(game),
        Milestone::WaveCleared { wave, bonus, perfect_bonus } => {
            let perfect = perfect_bonus.map(|gold| format!(" Perfect: &6+{gold} gold&a!")).unwrap_or_default();
            game.venue.team.tell(format_args!("&aWave {wave} cleared: &6+{bonus} gold&a.{perfect}"));
            game.venue.team.chime("entity.player.levelup")
        }
        // The ending is told once the player is home, or the change of world would wipe its title.
        Milestone::Ended(_) => Ok(()),
    }
}

pub fn leaks(game: Game, escaped: &[Enemy]) -> Result {
    let Some(first) = escaped.first() else { return Ok(()) };
    let who = if escaped.len() == 1 {
        format!("1 {}", mob_name(&first.entity_type))
    } else {
        format!("{} enemies", escaped.len())
    };
    let lost = counted(escaped.iter().map(|enemy| enemy::lives_cost(enemy.flags)).sum::<u32>(), "life", "lives");
    game.venue.team.tell(format_args!("&c{who} got through: {lost} lost, {} left.", game.session.lives));
    game.venue.team.chime("block.note_block.bass")
}

pub fn ending(builder: &Member, session: &Session) -> Result {
    let (Phase::Ending(outcome), true) = (session.phase, builder.is_online()) else { return Ok(()) };
    let (heading, fanfare) = match outcome {
        Outcome::Won => ("&6Victory", "ui.toast.challenge_complete"),
        Outcome::Lost => ("&cDefeat", "entity.wither.death"),
        Outcome::Quit => ("&7Game over", "block.note_block.bass"),
    };
    title(builder.player, heading, &format!("Wave {}", session.wave))?;
    chime(builder.player, fanfare)?;
    let (ending, again) = (advice::ending(outcome, session.wave), advice::play_again(builder.at_console));
    notify(builder.player, format_args!("&e{ending}.&r {again}"));
    Ok(())
}

pub fn ending_to_watcher(watcher: &Member, venue: &Venue, session: &Session) {
    let did = match session.phase {
        Phase::Ending(Outcome::Won) => "won",
        Phase::Ending(Outcome::Lost) => "lost",
        _ => "left",
    };
    notify(
        watcher.player,
        format_args!("&eThe game is over: {} {did} at wave {}.", venue.team.builders(), session.wave),
    );
}

pub fn record(venue: &Venue, record: &Record, beaten: &Record) -> Result {
    let before = match beaten.wave {
        0 => String::new(),
        wave => format!(", beating wave {wave} by {}", verbatim(&beaten.player)),
    };
    let (player, level, wave) = (verbatim(&record.player), &venue.level_name, record.wave);
    Ok(display::broadcast(&format!("&6New high score on {level}&6: {player} reached wave {wave}{before}!"))?)
}

fn construction(game: Game, tutorial_gold: u64) -> Result {
    let Game { venue, session, .. } = game;
    let all_waves = &venue.scenario.waves;
    if session.wave == all_waves.last_regular_wave() + 1 {
        venue.team.tell("&4Sudden death! From here on the waves never end.");
    }
    if let Some(wave) = all_waves.wave(session.wave) {
        venue.team.tell(format_args!("Next is wave {}: {}", wave.number, waves::forecast(&wave)));
    }
    all_waves.prewave_messages.get(&session.wave).into_iter().flatten().for_each(|line| venue.team.tell(line));
    if tutorial_gold > 0 {
        venue.team.tell(format_args!("The tutorial gives you &6{tutorial_gold} gold&r."));
    }
    for order in tutorial::orders(session.wave).filter(|_| venue.scenario.is_tutorial) {
        let concrete = format!("{}_concrete", order.kind.profile().tile_color);
        order.tiles().try_for_each(|tile| venue.paint_floor(tile, &concrete))?;
    }
    let seconds = CONSTRUCTION_TICKS / TICKS_PER_SECOND;
    for view in game.views().filter(|view| view.member.builds()) {
        let next = match (view.situation().is_held(), view.member.at_console) {
            (true, _) => view.situation().next_step(),
            (false, true) => {
                format!("Build now: the wave starts in {seconds} s, or sooner with {}", command("etd next"))
            }
            (false, false) => {
                format!("Build now: the wave starts in {seconds} s. The &bNext wave&r clock skips the wait.")
            }
        };
        notify(view.member.player, format_args!("You have {}. {next}", advice::purse(session)));
    }
    // A spectator has no hotbar, so their way out must stay in sight.
    for watcher in venue.team.with_role(Role::Watcher) {
        notify(watcher.player, format_args!("You are watching. {}", button("Leave", "etd quit")));
    }
    Ok(())
}

fn wave(game: Game) -> Result {
    let Game { venue, session, .. } = game;
    let enemies = counted(session.battle.enemies_left(), "enemy", "enemies");
    for view in game.views() {
        title(view.member.player, &format!("&cWave {}", session.wave), &enemies)?;
        notify(view.member.player, format_args!("&cHere they come!&r {}", view.situation().next_step()));
    }
    venue.scenario.waves.wave_messages.get(&session.wave).into_iter().flatten().for_each(|line| venue.team.tell(line));
    venue.team.chime("event.raid.horn")
}

fn title(player: EntityId, text: &str, subtitle: &str) -> Result {
    Ok(display::show_title(player, &Title { text: text.into(), subtitle: subtitle.into(), stay_ticks: TITLE_TICKS })?)
}
