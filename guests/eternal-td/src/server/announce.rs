//! Telling the player how the game is going, in chat, titles and sounds.

use mortar_sdk::display::{Title, chime, notify};
use mortar_sdk::prelude::*;

use super::games::Game;
use super::venue::Venue;
use crate::files::level_file::Record;
use crate::rules::combat::Enemy;
use crate::rules::session::{CONSTRUCTION_TICKS, Milestone, Outcome, Phase, Session};
use crate::rules::{TICKS_PER_SECOND, enemy, tutorial};
use crate::text::{advice, counted, mob_name, verbatim, waves};

const TITLE_TICKS: u32 = 40;

pub fn milestone(game: Game, milestone: Milestone) -> Result {
    match milestone {
        Milestone::ConstructionBegan { tutorial_gold } => construction(game, tutorial_gold),
        Milestone::WaveBegan => wave(game),
        Milestone::WaveCleared { wave, bonus, perfect_bonus } => {
            let perfect = perfect_bonus.map(|gold| format!(" Perfect: &6+{gold} gold&a!")).unwrap_or_default();
            notify(game.venue.player, format_args!("&aWave {wave} cleared: &6+{bonus} gold&a.{perfect}"));
            Ok(chime(game.venue.player, "entity.player.levelup")?)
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
    notify(game.venue.player, format_args!("&c{who} got through: {lost} lost, {} left.", game.session.lives));
    Ok(chime(game.venue.player, "block.note_block.bass")?)
}

pub fn ending(venue: &Venue, session: &Session) -> Result {
    let Phase::Ending(outcome) = session.phase else { return Ok(()) };
    let (heading, fanfare) = match outcome {
        Outcome::Won => ("&6Victory", "ui.toast.challenge_complete"),
        Outcome::Lost => ("&cDefeat", "entity.wither.death"),
        Outcome::Quit => ("&7Game over", "block.note_block.bass"),
    };
    title(venue, heading, &format!("Wave {}", session.wave))?;
    chime(venue.player, fanfare)?;
    let (ending, again) = (advice::ending(outcome, session.wave), advice::play_again(venue.at_console));
    notify(venue.player, format_args!("&e{ending}.&r {again}"));
    Ok(())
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
        notify(venue.player, "&4Sudden death! From here on the waves never end.");
    }
    if let Some(wave) = all_waves.wave(session.wave) {
        notify(venue.player, format_args!("Next is wave {}: {}", wave.number, waves::forecast(&wave)));
    }
    all_waves.prewave_messages.get(&session.wave).into_iter().flatten().for_each(|line| notify(venue.player, line));
    if tutorial_gold > 0 {
        notify(venue.player, format_args!("The tutorial gives you &6{tutorial_gold} gold&r."));
    }
    for order in tutorial::orders(session.wave).filter(|_| venue.scenario.is_tutorial) {
        let concrete = format!("{}_concrete", order.kind.profile().tile_color);
        order.tiles().try_for_each(|tile| venue.paint_floor(tile, &concrete))?;
    }
    let situation = game.situation();
    let next = match situation.is_held() {
        true => situation.next_step(),
        false => format!("Build now: the wave starts in {} s.", CONSTRUCTION_TICKS / TICKS_PER_SECOND),
    };
    notify(venue.player, format_args!("You have {}. {next}", advice::purse(session)));
    Ok(())
}

fn wave(game: Game) -> Result {
    let Game { venue, session, .. } = game;
    title(venue, &format!("&cWave {}", session.wave), &counted(session.battle.enemies_left(), "enemy", "enemies"))?;
    notify(venue.player, format_args!("&cHere they come!&r {}", game.situation().next_step()));
    venue
        .scenario
        .waves
        .wave_messages
        .get(&session.wave)
        .into_iter()
        .flatten()
        .for_each(|line| notify(venue.player, line));
    Ok(chime(venue.player, "event.raid.horn")?)
}

fn title(venue: &Venue, text: &str, subtitle: &str) -> Result {
    Ok(display::show_title(
        venue.player,
        &Title { text: text.into(), subtitle: subtitle.into(), stay_ticks: TITLE_TICKS },
    )?)
}
