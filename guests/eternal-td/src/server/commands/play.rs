//! Joining, starting, watching and leaving a game.

use mortar_sdk::prelude::*;

use super::{browse, player_name, real_player};
use crate::rules::session::Phase;
use crate::server::games::Game;
use crate::server::moves::no_game;
use crate::server::{EternalTd, announce, bodies};
use crate::text::{advice, waves};

pub fn join(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    match call.optional_arg::<String>()? {
        Some(level) => Ok(Reply::text(td.join(call.player()?, &level)?)),
        None if real_player(call).is_some() => browse::menu(td, call),
        None => browse::levels(td, call),
    }
}

pub fn start(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    td.call_first_wave(&name)?;
    let situation = td.game(&name)?.situation();
    Ok(Reply::text(match situation.is_held() {
        true if situation.at_console => "Type or paste the line above; the tiles are marked `?` on the map.".into(),
        true => "The first lesson has started.".into(),
        false => format!("The game has started. {}", situation.next_step()),
    }))
}

pub fn next(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    td.call_next_wave(&name)?;
    let wave = td.game(&name)?.session.wave;
    Reply::text(format!("Wave {wave} is called.")).with_data(json!({ "wave": wave }))
}

pub fn quit(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let game = td.game(&name)?;
    let text = match game.is_last_builder() {
        true => format!("Your game on {}&r is over.", game.venue.level_name),
        false => format!("You have left the game on {}&r, which goes on.", game.venue.level_name),
    };
    td.quit(&name)?;
    Ok(Reply::text(text))
}

pub fn status(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let session = td.games.session(&name).ok_or_else(no_game)?;
    let text = match (td.games.get(&name), session.phase) {
        (Some(game), _) => {
            let (headline, next_step) = (game.situation().headline(), game.situation().next_step());
            format!("{}\n{}", summary(game), next_step.trim_start_matches(&format!("{headline}. ")))
        }
        (None, Phase::Ending(outcome)) => {
            format!(
                "{}, with {}.\n{}",
                advice::ending(outcome, session.wave),
                advice::purse(session),
                advice::play_again(real_player(call).is_none())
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
    let name = player_name(td, call)?;
    let game = td.game(&name)?;
    let situation = game.situation();
    let next = match game.session.phase == Phase::Starting || situation.is_held() {
        true => situation.next_step(),
        false => situation.building_tip(),
    };
    // The game's chat has letters of many widths, so columns would not line up.
    let map = match real_player(call) {
        Some(_) => "To see the whole maze, double-tap jump and fly up.".to_owned(),
        None => game.map(),
    };
    Ok(Reply::text(format!("{}\n{map}\n{next}", summary(game))))
}

pub fn cheat(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let is_on = td.change_game(&name, |_, _, session| Ok(session.toggle_cheat()))?;
    let game = td.game(&name)?;
    let (state, purse) = (if is_on { "on" } else { "off" }, advice::purse(game.session));
    let next = game.situation().next_step();
    Ok(Reply::text(format!("Cheat mode is {state}: {purse}. This game cannot set a high score.\n{next}")))
}

pub fn set_wave(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (name, wave): (_, u32) = (player_name(td, call)?, call.arg()?);
    let milestone = td.change_game(&name, |venue, _, session| {
        let Some((milestone, swept)) = session.set_wave(&venue.scenario, wave, venue.clock.now()) else {
            fail!("This level has no wave {wave}: it has {}.", waves::length(&venue.scenario.waves))
        };
        bodies::remove_enemies(&swept)?;
        Ok(milestone)
    })?;
    let game = td.game(&name)?;
    announce::milestone(game, milestone)?;
    Ok(Reply::text(format!(
        "Jumped to wave {wave}. This game cannot set a high score.\n{}",
        game.situation().next_step()
    )))
}

fn summary(game: Game) -> String {
    format!("{}&r. {}. You have {}.", game.venue.level_name, game.situation().headline(), advice::purse(game.session))
}
