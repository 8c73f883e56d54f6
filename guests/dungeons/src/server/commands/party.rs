//! Getting into a run, together or alone, and out again.

use game_kit::ui;
use mortar_sdk::content::id_of;
use mortar_sdk::prelude::*;

use super::{not_in_a_run, reports};
use crate::rules::progress::RunState;
use crate::server::parties::Invitation;
use crate::server::runs::RunId;
use crate::server::{Dungeons, command, link};

pub fn enter(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let (player, dungeon, seed) = (call.player()?, id_of(&call.arg::<String>()?), call.optional_arg()?);
    let id = begin(plugin, player, &dungeon, seed)?;
    welcome(plugin, id)
}

/// Starts a run for a player and their party, or joins the run that they are invited to.
pub fn begin(plugin: &mut Dungeons, player: EntityId, dungeon: &str, seed: Option<u64>) -> Result<RunId> {
    let name = players::info(player)?.name;
    check_is_free(plugin, player)?;
    if let Some(Invitation { host, is_accepted }) = plugin.parties.invitation(&name) {
        let is_there = |id: &RunId| plugin.runs.get(*id).is_some_and(|(venue, _)| venue.dungeon == dungeon);
        if let Some(id) = plugin.runs.of_member(host).filter(is_there) {
            return join(plugin, id, player, &name).map(|()| id);
        } else if *is_accepted {
            fail!(
                "{host} leads your party, and chooses the dungeon. To go alone, first type {}",
                command("dungeon leave")
            );
        }
    }
    let (mut guests, mut notes) = (Vec::new(), Vec::new());
    for guest in plugin.parties.guests_of(&name) {
        let absent = players::info(guest)?.name;
        match leases::other_game_of::<Dungeons>(guest) {
            Some(game) => notes.push((guest, format!("{absent} is in a game of the plugin {game}, and stays there."))),
            None if entities::info(guest)?.health <= 0.0 => {
                notes.push((guest, format!("{absent} has yet to respawn.")))
            }
            None => guests.push(guest),
        }
    }
    // Before the run opens, since it may be refused for want of them.
    for (_, note) in &notes {
        guests.iter().chain([&player]).for_each(|&member| display::notify(member, note));
    }
    let party: Vec<EntityId> = [player].into_iter().chain(guests.iter().copied()).collect();
    let id = plugin.open_run(dungeon, &party, seed)?;
    for &guest in &guests {
        plugin.parties.withdraw(&players::info(guest)?.name);
        display::notify(guest, format_args!("{name} takes the party into {dungeon}."));
    }
    for (absent, _) in notes {
        let accept = link("dungeon accept");
        display::notify(
            absent,
            format_args!("{name} has entered {dungeon} without you. To follow when you can, type {accept}"),
        );
    }
    Ok(id)
}

pub fn invite(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let (player, guest) = (call.player()?, call.player_arg()?);
    let (host, name) = (players::info(player)?.name, players::info(guest)?.name);
    let leader_of = |name: &str| plugin.parties.invitation(name).filter(|invitation| invitation.is_accepted);
    if guest == player {
        fail!("You are in your own party already. Name another player.");
    } else if let Some(Invitation { host: leader, .. }) = leader_of(&host) {
        fail!("{leader} leads your party, and does the inviting.");
    } else if plugin.runs.of(guest).is_some() {
        fail!("{name} is in a dungeon already.");
    } else if let Some(Invitation { host: leader, .. }) = leader_of(&name) {
        fail!("{name} is in the party of {leader} already.");
    }
    let accept = command("dungeon accept");
    let answers = match players::info(guest)?.stand_in {
        true => format!("To join, type {accept}"),
        false => format!("{} {}", ui::link("[Accept]", "dungeon accept"), ui::link("[Decline]", "dungeon leave")),
    };
    display::notify(guest, format_args!("{host} invites you to a dungeon. {answers}"));
    plugin.parties.set(&name, Invitation { host, is_accepted: false });
    let how = if players::info(guest)?.stand_in { format!("&eas {name} dungeon accept") } else { accept };
    Ok(Reply::text(format!("Invited {name}, who joins with {how}")))
}

pub fn accept(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let player = call.player()?;
    let name = players::info(player)?.name;
    check_is_free(plugin, player)?;
    let Some(host) = plugin.parties.invitation(&name).map(|invitation| invitation.host.clone()) else {
        fail!("Nobody has invited you. To lead a party yourself, type {}", command("dungeon invite NAME"));
    };
    if let Some(id) = plugin.runs.of_member(&host) {
        return join(plugin, id, player, &name).and_then(|()| welcome(plugin, id));
    }
    // A guest cannot lead a party too.
    disband(plugin, &name);
    players::find(&host).inspect(|&host| display::notify(host, format_args!("{name} has joined your party.")));
    let reply = Reply::text(format!("You are in the party of {host}, and will enter a dungeon with them."));
    plugin.parties.set(&name, Invitation { host, is_accepted: true });
    Ok(reply)
}

pub fn leave(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let player = call.player()?;
    plugin.welcome_back(player)?;
    let had_party = disband(plugin, &players::info(player)?.name);
    match plugin.runs.of(player) {
        Some(id) => plugin.play(id, |play| play.leave(player)).map(|()| Reply::text("You have left the dungeon.")),
        None if had_party => Ok(Reply::text("You have left the party.")),
        None => Err(not_in_a_run()),
    }
}

fn join(plugin: &mut Dungeons, id: RunId, player: EntityId, name: &str) -> Result {
    let Some((venue, run)) = plugin.runs.get(id) else { return Err(not_in_a_run()) };
    let most = plugin.library.definition(&venue.dungeon).map_or(0, |dungeon| dungeon.max_players);
    if matches!(run.stage, RunState::Completed { .. }) {
        plugin.parties.withdraw(name);
        fail!("That run has been completed, and takes nobody new.");
    } else if run.members.len() >= most {
        fail!("That run is full: it is for at most {most}. To decline, type {}", command("dungeon leave"));
    }
    disband(plugin, name);
    plugin.play(id, |play| play.admit(player))
}

fn welcome(plugin: &Dungeons, id: RunId) -> Result<Reply> {
    let summary = plugin.runs.get(id).map(|(venue, run)| reports::summary(id, venue, run));
    Reply::text(greeting(plugin, id)).with_data(summary)
}

pub fn greeting(plugin: &Dungeons, id: RunId) -> String {
    let Some((venue, run)) = plugin.runs.get(id) else { return "The run was over at once.".to_owned() };
    let name = plugin.library.definition(&venue.dungeon).map_or("", |dungeon| &dungeon.name);
    let (rooms, leave) = (link("dungeon rooms"), link("dungeon leave"));
    if run.is_built() {
        format!("You are in {name}&r, in run {id}. {rooms} shows the way, and {leave} takes you out.")
    } else {
        format!("{name}&r is being built. You will be taken there in a moment.")
    }
}

fn disband(plugin: &mut Dungeons, name: &str) -> bool {
    let leader = plugin.parties.invitation(name).filter(|invitation| invitation.is_accepted);
    let leader = leader.and_then(|invitation| players::find(&invitation.host));
    for other in plugin.parties.guests_of(name).into_iter().chain(leader) {
        display::notify(other, format_args!("{name} has left the party."));
    }
    plugin.parties.disband(name)
}

fn check_is_free(plugin: &mut Dungeons, player: EntityId) -> Result {
    // The console's stand-in comes online with its command, before the news of its return.
    plugin.welcome_back(player)?;
    if let Some((venue, _)) = plugin.runs.of(player).and_then(|id| plugin.runs.get(id)) {
        fail!("You are in {} already. Leave it first with {}", venue.dungeon, command("dungeon leave"));
    }
    if entities::info(player)?.health <= 0.0 {
        fail!("Respawn first.");
    }
    leases::refuse_if_busy::<Dungeons>(player)
}
