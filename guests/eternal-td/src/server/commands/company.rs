//! Playing together, and watching others play.

use mortar_sdk::prelude::*;
use mortar_sdk::text::rich;

use super::player_name;
use crate::server::EternalTd;
use crate::server::games::Game;
use crate::server::team::{INVITATION_MINUTES, Member, Role};
use crate::text::{advice, command};

/// A longer list would push its own heading out of the chat.
const MOST_LISTED: usize = 15;

pub fn register(on: &mut Setup<EternalTd>) {
    on.command("etd invite", "Asks a player to build in your game, or lists who could", invite)
        .optional_arg("player", Kind::Player)
        .needs_player();
    on.command("etd accept", "Joins the game that you were invited to", accept)
        .optional_arg("sender", Kind::Word)
        .needs_player();
    on.command("etd watch", "Watches a player's game, or lists the games", watch)
        .optional_arg("player", Kind::Player)
        .needs_player();
    on.alias("etd spectate", "etd watch");
}

/// Makes a button for chat. Its command follows it, for those who type.
pub fn button(label: &str, line: &str) -> String {
    let tags = "<click:run_command:'/<line>'><green><u>[<label>]<reset> <gray>/<line><reset>";
    rich(tags, &[("label", label), ("line", line)]).unwrap_or_else(|_| command(line))
}

/// Lists whom a builder could invite.
pub fn guests(td: &EternalTd, name: &str) -> Result<String> {
    let world = td.own_game(name)?.venue.world;
    let builds_here =
        |&player: &EntityId| td.games.of_player(player).is_some_and(|it| it.venue.world == world && it.member.builds());
    let others = players::online().into_iter().filter(|player| !builds_here(player));
    let names = others.filter_map(|player| players::info(player).ok()).map(|info| info.name);
    let lines = names.map(|name| button(&format!("Invite {name}"), &format!("etd invite {name}")));
    Ok(listed("Who is to build with you?", lines.collect(), "Nobody else is online."))
}

/// Lists the games that can be watched.
pub fn games(td: &EternalTd) -> String {
    let line = |game: Game| {
        let name = &game.views().find(|view| view.member.builds())?.member.name;
        let (watch, headline) = (button("Watch", &format!("etd watch {name}")), game.situation().headline());
        Some(format!("{} on {}&r. {headline}. {watch}", game.venue.team.builders(), game.venue.level_name))
    };
    listed("These games are on:", td.games.all().filter_map(line).collect(), "Nobody is playing just now.")
}

fn listed(heading: &str, mut lines: Vec<String>, if_none: &str) -> String {
    if lines.is_empty() {
        return if_none.to_owned();
    }
    if lines.len() > MOST_LISTED {
        let rest = lines.split_off(MOST_LISTED).len();
        lines.push(format!("For the other {rest}, type the command with a name."));
    }
    format!("{heading}\n{}", lines.join("\n"))
}

fn named_player(call: &mut Call) -> Result<Option<EntityId>> {
    Ok(call.optional_arg::<Vec<EntityId>>()?.and_then(|mut players| players.pop()))
}

fn invite(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let Some(player) = named_player(call)? else { return Ok(Reply::text(guests(td, &name)?)) };
    let (guest, venue) = (Member::new(player, Role::Builder)?, td.own_game(&name)?.venue);
    if venue.team.with_role(Role::Builder).any(|member| member.key == guest.key) {
        fail!("{} builds in this game already.", guest.name);
    }
    // Or else invitations could flood someone's chat.
    if venue.team.invitation_of(&guest.key).is_some() {
        fail!("{} is invited already.", guest.name);
    }
    venue.team.check_room(Role::Builder)?;
    let (world, join) = (venue.world, button("Join", &format!("etd accept {name}")));
    let text = format!("&e{name} invites you to defend {}&e together.&r {join}", venue.level_name);
    td.games.venues.edit(&world).map_or(Ok(()), |mut venue| venue.team.invite(guest.key, &name))?;
    display::notify(player, text);
    display::chime(player, "block.note_block.bell")?;
    Ok(Reply::text(format!("{} is invited, and has {INVITATION_MINUTES} minutes to join.", guest.name)))
}

fn accept(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (name, sender) = (player_name(td, call)?, call.optional_arg::<String>()?);
    let member = Member::new(call.player()?, Role::Builder)?;
    let open = td.games.all().filter_map(|game| Some((game.venue.world, game.venue.team.invitation_of(&member.key)?)));
    let meant = open.filter(|(_, it)| sender.as_ref().is_none_or(|sender| sender.eq_ignore_ascii_case(&it.sender)));
    let Some((world, _)) = meant.max_by_key(|(_, invitation)| invitation.until_tick) else {
        fail!("No such invitation is open. One lasts {INVITATION_MINUTES} minutes, and ends with its game.")
    };
    // One who watches this game may go straight to building in it.
    if td.games.get(&name).is_some_and(|game| game.venue.world != world) {
        td.refuse_if_in_a_game(&name)?;
    }
    let game = enter(td, world, member)?;
    game.venue.team.tell_all_but(&name, format_args!("&a{name} builds with you now. Gold and lives are shared."));
    Ok(Reply::text(format!(
        "You are on {}&r, in a team of {}. You share every tower, and {}.\n\
         Double-tap jump to fly. Your own items come back after the game.\n{}",
        game.venue.level_name,
        game.venue.team.builders(),
        advice::purse(game.session),
        game.situation().next_step(),
    )))
}

fn watch(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let Some(player) = named_player(call)? else { return Ok(Reply::text(games(td))) };
    td.refuse_if_in_a_game(&name)?;
    let Some(world) = td.games.of_player(player).map(|game| game.venue.world) else {
        fail!("{} is not in a game. {}", players::info(player)?.name, games(td))
    };
    let game = enter(td, world, Member::new(call.player()?, Role::Watcher)?)?;
    let invite = button("Invite", &format!("etd invite {name}"));
    for builder in game.venue.team.with_role(Role::Builder) {
        display::notify(builder.player, format_args!("&7{name} is watching.&r {invite}"));
    }
    let (builders, level) = (game.venue.team.builders(), &game.venue.level_name);
    Ok(Reply::text(format!("You are watching {builders} on {level}&r, unseen. {}", button("Leave", "etd quit"))))
}

fn enter(td: &mut EternalTd, world: WorldId, member: Member) -> Result<Game<'_>> {
    let Some(game) = td.games.in_world(world).filter(|game| game.venue.has_world() && !game.venue.is_closed()) else {
        fail!("That game's world cannot be read just now.")
    };
    game.venue.team.check_room(member.role)?;
    let name = member.name.clone();
    td.games.admit(world, member)?;
    td.game(&name)
}
