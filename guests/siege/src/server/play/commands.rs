//! The commands of a party. None needs a permission.

use game_kit::ui;
use mortar_sdk::prelude::*;
use serde_json::Value;

use super::{
    attendance, course,
    game::{INVITATION_MINUTES, Provision, ticks_of_night},
    hud,
};
use crate::server::{Siege, commands::counted};

/// A command that needs a player runs as this stand-in when it is typed at the console.
const CONSOLE: &str = "console";
const MOST_FRIENDS_OFFERED: usize = 20;

pub fn register(on: &mut Setup<Siege>) {
    on.command("siege play", "Gives you a world of your own, a day to build, and nights to survive", play)
        .optional_arg("seed", Kind::between(i64::MIN, i64::MAX))
        .needs_player();
    on.command("siege invite", "Asks a friend into your game", invite)
        .optional_arg("friend", Kind::Player)
        .needs_player();
    on.command("siege join", "Joins the game of a friend who has invited you", join)
        .arg("friend", Kind::Player)
        .needs_player();
    on.command("siege ready", "Brings the night now, once your whole party is ready", ready).needs_player();
    on.command("siege leave", "Leaves your game, and gives you your own things back", leave).needs_player();
    on.command("siege records", "Shows the most nights survived", records);
}

/// Returns the world of the game that a command was typed in. At the console, that is its stand-in's.
pub fn own_world(siege: &Siege, call: &Call) -> Option<WorldId> {
    match call.sender {
        _ if siege.games.has(call.world) => Some(call.world),
        None if call.world == worlds::main_world() => siege.games.of_player(players::find(CONSOLE)?),
        _ => None,
    }
}

/// Returns a line and the fields that `siege status` adds: of the game in a world, or else of the sender's last one.
pub fn report(siege: &Siege, call: &Call, world: Option<WorldId>) -> Option<(String, Value)> {
    let Some((game, world)) = world.and_then(|world| Some((siege.games.by_world.get(&world)?, world))) else {
        let key = call.sender.and_then(|player| players::key(player).ok());
        let last = siege.games.records.last_result(key.as_deref())?;
        let text =
            format!("In the last game, {} survived {}.", last.name, hud::score(last.nights, last.last_night_ticks));
        return Some((text, json!({ "state": "over", "nights": last.nights, "night_ticks": last.last_night_ticks })));
    };
    let standing: Vec<&str> = game.standing().map(|member| member.name.as_str()).collect();
    let (hour, nights) = (hud::hour(game, worlds::info(world).ok()?.day_time), counted(game.nights.into(), "night"));
    let party = game.members.iter().map(|member| {
        json!({ "name": member.name, "fallen": member.has_fallen, "ready": member.is_ready, "nights": member.nights, "kills": member.kills })
    });
    let data = json!({
        "state": if game.is_night { "night" } else { "day" },
        "nights": game.nights,
        "night_ticks": ticks_of_night(world),
        "party": party.collect::<Vec<_>>(),
    });
    Some((format!("{hour}. {nights} survived. Standing: {}.", standing.join(", ")), data))
}

/// Words what a player who has just come into a game needs to know.
pub fn welcome(siege: &Siege, world: WorldId) -> Result<String> {
    let Some(game) = siege.games.by_world.get(&world) else { fail!("That game is over.") };
    let means = match game.provision {
        Provision::Survival => "Fell trees, mine stone and build.",
        Provision::Kit | Provision::Interrupted => "Build with your kit.",
    };
    let links =
        [("[Invite a friend]", "siege invite"), ("[Ready for the night]", "siege ready"), ("[Leave]", "siege leave")];
    Ok(format!(
        "&c&lSiege&r. {}. {means} Your own things are kept for you.\n\
         &7Zombies dig through walls, fill moats and climb anything but a ledge. Whoever falls can only watch.&r\n{}",
        hud::hour(game, worlds::info(world)?.day_time),
        links.map(|(label, command)| ui::link(label, command)).join(" "),
    ))
}

fn play(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let seed = call.optional_arg::<i64>()?.map_or_else(random::next, i64::cast_unsigned);
    let world = attendance::begin(siege, call.player()?, seed)?;
    let has_kit = siege.games.by_world.get(&world).is_some_and(|game| game.provision != Provision::Survival);
    Reply::text(welcome(siege, world)?).with_data(json!({ "world": worlds::info(world)?.name, "kit": has_kit }))
}

fn invite(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (host, world) = own_game(siege, call)?;
    let Some(friend) = call.optional_arg::<Vec<EntityId>>()?.and_then(|mut named| named.pop()) else {
        let is_free = |&player: &EntityId| players::key(player).is_ok_and(|key| leases::holder(&key).is_none());
        let free = players::online().into_iter().filter(is_free).take(MOST_FRIENDS_OFFERED);
        let names = free.filter_map(|player| Some(players::info(player).ok()?.name));
        let links: Vec<String> = names.map(|name| ui::link(&name, &format!("siege invite {name}"))).collect();
        return Ok(Reply::text(match links.is_empty() {
            true => "Nobody else is online and free.".to_owned(),
            false => format!("Invite: {}", links.join(" ")),
        }));
    };
    let (key, name, sender) = (players::key(friend)?, players::info(friend)?.name, players::info(host)?.name);
    let Some(mut game) = siege.games.by_world.edit(&world) else { fail!("That game is over.") };
    if game.member(&key).is_some() {
        fail!("{name} is in your party already.");
    } else if game.has_invited(&key) {
        fail!("{name} is invited already.");
    }
    game.invite(key)?;
    let link = ui::link("[Join]", &format!("siege join {sender}"));
    display::notify(friend, format_args!("&e{sender}&r invites you to outlast a siege. {link}"));
    Ok(Reply::text(format!("{name} has {INVITATION_MINUTES} minutes to join you.")))
}

fn join(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (player, friend) = (call.player()?, call.player_arg()?);
    let (key, name) = (players::key(player)?, players::info(friend)?.name);
    let Some(world) = siege.games.of_player(friend) else { fail!("{name} is in no siege.") };
    if siege.games.by_world.get(&world).is_some_and(|game| !game.has_invited(&key) && game.member(&key).is_none()) {
        fail!("You need an invitation. {name} can send one with &e/siege invite {}&c.", players::info(player)?.name);
    }
    attendance::join(siege, world, player)?;
    Reply::text(welcome(siege, world)?).with_data(json!({ "world": worlds::info(world)?.name }))
}

fn ready(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (player, world) = own_game(siege, call)?;
    let Some(mut game) = siege.games.by_world.edit(&world) else { fail!("That game is over.") };
    if game.is_night {
        fail!("It is night already.");
    }
    let Some(member) = game.member_mut(&players::key(player)?).filter(|member| !member.has_fallen) else {
        fail!("Only those who stand have a say.");
    };
    let (name, was_ready) = (member.name.clone(), std::mem::replace(&mut member.is_ready, true));
    let awaited =
        game.standing().filter(|member| !member.is_ready).filter_map(|it| Some((it.player()?, it.name.clone())));
    let (others, names): (Vec<EntityId>, Vec<String>) = awaited.unzip();
    drop(game);
    for other in others.into_iter().filter(|_| !was_ready) {
        display::notify(
            other,
            format_args!("&e{name}&r is ready for the night. {}", ui::link("[So am I]", "siege ready")),
        );
    }
    course::hasten_the_night(siege, world)?;
    hud::show(siege, world)?;
    let text = match names.is_empty() {
        true => "All are ready.".to_owned(),
        false => format!("You are ready. The night waits for {}.", names.join(", ")),
    };
    Reply::text(text).with_data(json!({ "waiting_for": names }))
}

fn leave(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    attendance::leave(siege, call.player()?).map(|()| Reply::text("You have your own things back."))
}

fn records(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let records = &siege.games.records;
    let key = call.sender.or_else(|| players::find(CONSOLE)).map(players::key).transpose()?;
    let mut text = records.bests(key.as_deref());
    for (place, record) in (1..).zip(records.board()) {
        text += &format!("\n  {place}. {}: &e{}&r", record.name, counted(record.nights.into(), "night"));
    }
    let board: Vec<Value> = records.board().iter().map(|it| json!({ "name": it.name, "nights": it.nights })).collect();
    Reply::text(text).with_data(json!({ "best": key.map(|key| records.best_of(&key)), "records": board }))
}

fn own_game(siege: &Siege, call: &Call) -> Result<(EntityId, WorldId)> {
    let player = call.player()?;
    let Some(world) = siege.games.of_player(player) else { fail!("You are in no siege. &e/siege play&c starts one.") };
    Ok((player, world))
}
