//! Joining, starting, watching and leaving a game.

use mortar_sdk::prelude::*;

use super::{no_game, sender_name};
use crate::files::id_of;
use crate::rules::session::{Phase, Scenario};
use crate::rules::tutorial;
use crate::server::games::Game;
use crate::server::venue::Venue;
use crate::server::{EternalTd, announce, bodies};
use crate::text::{advice, command, map, waves};

pub fn join(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (name, typed) = (sender_name(call)?, call.arg::<String>()?);
    let (level, level_waves) = td.library.playable(&typed)?;
    if let Some(game) = td.games.get(&name) {
        fail!("You are already playing {}&r. Leave it first with {}", game.venue.level_name, command("etd quit"));
    }
    let id = id_of(&typed);
    let scenario = Scenario {
        grid: level.grid.clone(),
        waves: level_waves.clone(),
        towers: td.library.towers(),
        is_tutorial: id == tutorial::LEVEL_ID && tutorial::unfit_tile(&level.grid).is_none(),
    };
    td.games.begin(&name, Venue::open(id, level, scenario, call.player()?)?)?;

    let game = td.game_of(call)?;
    let mut lines = vec![
        format!(
            "Welcome to {}&r: {}. You have {}.",
            level.name,
            waves::length(level_waves),
            advice::purse(game.session)
        ),
        draw(game),
    ];
    if game.venue.at_console {
        let (freeze, unfreeze) = (command("tick freeze"), command("tick unfreeze"));
        lines.push(format!("Waves are 10 s apart. To build in peace, {freeze} stops time and {unfreeze} restarts it."));
    }
    if !game.venue.scenario.is_tutorial {
        lines.push(format!("For what you can build, see {}", command("etd towers")));
    }
    lines.push(game.situation().next_step());
    Ok(Reply::text(lines.join("\n")))
}

pub fn start(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let started =
        td.change_game(call, |venue, _, session| Ok(session.start(&venue.scenario, worlds::current_tick())))?;
    let game = td.game_of(call)?;
    let Some(milestone) = started else { fail!("Your game has already started. {}", game.situation().next_step()) };
    announce::milestone(game, milestone)?;
    Ok(Reply::text(match game.situation().is_held() {
        true => "Type or paste the line above; the tiles are marked `?` on the map.".into(),
        false => format!("The game has started. {}", game.situation().next_step()),
    }))
}

pub fn quit(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let level_name = td.game_of(call)?.venue.level_name.clone();
    td.quit(&sender_name(call)?)?;
    Ok(Reply::text(format!("Your game on {level_name}&r is over.")))
}

pub fn status(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = sender_name(call)?;
    let session = td.games.session(&name).ok_or_else(no_game)?;
    let text = match (td.games.get(&name), session.phase) {
        (Some(game), _) => format!("{}\n{}", summary(game), game.situation().next_step()),
        (None, Phase::Ending(outcome)) => {
            format!(
                "{}, with {}.\n{}",
                advice::ending(outcome, session.wave),
                advice::purse(session),
                advice::play_again()
            )
        }
        (None, _) => return Err(no_game()),
    };
    Reply::text(text).with_data(json!({
        "state": session.phase.name(),
        "wave": session.wave,
        "gold": session.gold,
        "lives": session.lives,
        "cheated": session.cheated,
    }))
}

pub fn map(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let game = td.game_of(call)?;
    let situation = game.situation();
    let next = match game.session.phase == Phase::Starting || situation.is_held() {
        true => situation.next_step(),
        false => situation.building_tip(),
    };
    Ok(Reply::text(format!("{}\n{}\n{next}", summary(game), draw(game))))
}

pub fn cheat(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let is_on = td.change_game(call, |_, _, session| Ok(session.toggle_cheat()))?;
    let game = td.game_of(call)?;
    let (state, purse) = (if is_on { "on" } else { "off" }, advice::purse(game.session));
    let next = game.situation().next_step();
    Ok(Reply::text(format!("Cheat mode is {state}: {purse}. This game cannot set a high score.\n{next}")))
}

pub fn set_wave(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let wave: u32 = call.arg()?;
    let milestone = td.change_game(call, |venue, _, session| {
        let Some((milestone, swept)) = session.set_wave(&venue.scenario, wave, worlds::current_tick()) else {
            fail!("This level has no wave {wave}: it has {}.", waves::length(&venue.scenario.waves))
        };
        bodies::remove_enemies(&swept)?;
        Ok(milestone)
    })?;
    let game = td.game_of(call)?;
    announce::milestone(game, milestone)?;
    Ok(Reply::text(format!(
        "Jumped to wave {wave}. This game cannot set a high score.\n{}",
        game.situation().next_step()
    )))
}

fn summary(game: Game) -> String {
    format!("{}&r. {}. You have {}.", game.venue.level_name, game.situation().headline(), advice::purse(game.session))
}

fn draw(game: Game) -> String {
    map::draw(&game.venue.scenario.grid, game.board, &game.session.battle.enemies, &game.situation().wanted_tiles())
}
