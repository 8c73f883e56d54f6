//! Players coming into a game, falling, dropping out and leaving, and the game's end with the last who stands.

use game_kit::ui;
use mortar_sdk::{entities::Slot, leases::Parts, players::GameMode, prelude::*};

use super::{
    course,
    game::{Game, Member, Provision, ticks_of_night},
    hud, venue,
};
use crate::{
    rules::clock::Clock,
    server::{Siege, campaign::Campaign, commands::counted},
};

/// One who drops out keeps their place for five minutes.
const WAIT_TICKS: u32 = 6_000;
const FULL_HEALTH: f64 = 20.0;
const ALL_HAVE_FALLEN: &str = "All have fallen.";

/// Starts a game for one player. Nothing is left of it if that fails.
pub fn begin(siege: &mut Siege, player: EntityId, seed: u64) -> Result<WorldId> {
    check_is_free(siege, player)?;
    match siege.config.settings.play_max_parties as usize {
        0 => fail!("`siege play` is turned off on this server."),
        most if siege.games.by_world.len() >= most => {
            fail!(
                "This server has room for {}, and all are taken. Ask a friend for an invitation, or try later.",
                counted(most as u64, "siege game")
            )
        }
        _ => siege.hordes.make_room()?,
    }
    let (world, provision) = venue::create(seed)?;
    if let Err(cause) = borrow(player, world, worlds::info(world)?.spawn) {
        worlds::remove(world)?;
        return Err(cause);
    }
    let mut game = Game::default();
    game.provision = provision;
    siege.games.by_world.insert(world, game);
    let clock = Clock { phase: 1, since_tick: worlds::current_tick() };
    let campaign = Campaign { is_running: true, is_game: true, clock, next_wave_tick: u64::MAX, ..Campaign::default() };
    siege.hordes.add(world)?.campaign.set(campaign);
    if provision == Provision::Survival {
        venue::enable_survival(world)?;
    }
    enrol(siege, world, player).map(|()| world)
}

/// Takes a player into a game that is under way, beside someone who stands.
pub fn join(siege: &mut Siege, world: WorldId, player: EntityId) -> Result {
    check_is_free(siege, player)?;
    let (Some(game), most) = (siege.games.by_world.get(&world), siege.config.settings.play_max_players) else {
        fail!("That game is over.");
    };
    if game.members.len() >= most as usize {
        fail!("A party has room for {}, and that one is full.", counted(most.into(), "player"));
    }
    borrow(player, world, beside_a_fighter(game).map_or_else(|| worlds::info(world).map(|sky| sky.spawn), Ok)?)?;
    game.tell(format_args!("&e{} has joined the party.", players::info(player)?.name));
    enrol(siege, world, player)
}

fn check_is_free(siege: &Siege, player: EntityId) -> Result {
    leases::refuse_if_busy::<Siege>(player)?;
    if siege.games.of_player(player).is_some() {
        fail!("You are in a siege already. {}&c ends your part in it.", ui::link("/siege leave", "siege leave"));
    }
    if entities::info(player)?.health <= 0.0 {
        fail!("Respawn first.");
    }
    Ok(())
}

fn borrow(player: EntityId, world: WorldId, position: Vec3) -> Result {
    leases::take(player, Parts::all(), WAIT_TICKS)?;
    if let Err(cause) = entities::teleport(player, world, position) {
        leases::release(&players::key(player)?)?;
        return Err(cause.into());
    }
    entities::set_max_health(player, FULL_HEALTH)?;
    entities::set_health(player, FULL_HEALTH)?;
    entities::set_burning(player, 0)?;
    players::set_food(player, players::Nourishment { food: 20, saturation: 5.0 })?;
    Ok(players::set_experience(player, 0)?)
}

fn enrol(siege: &mut Siege, world: WorldId, player: EntityId) -> Result {
    let (Some(mut game), key) = (siege.games.by_world.edit(&world), players::key(player)?) else { return Ok(()) };
    game.add(key.clone(), players::info(player)?.name);
    let watches = game.member(&key).is_some_and(|member| member.has_fallen);
    players::set_game_mode(player, if watches { GameMode::Spectator } else { GameMode::Survival })?;
    venue::hand_out_kits(&mut game)?;
    drop(game);
    check(siege, world)?;
    hud::show(siege, world)
}

fn beside_a_fighter(game: &Game) -> Option<Vec3> {
    Some(entities::locate(*game.fighters().first()?).ok()?.position)
}

/// Lets go of those who have walked out or stayed away, ends a game in which nobody stands, and has one wait for its
/// players.
pub fn check(siege: &mut Siege, world: WorldId) -> Result {
    let Some(game) = siege.games.by_world.get(&world) else { return Ok(()) };
    let is_elsewhere = |player| entities::locate(player).is_ok_and(|place| place.in_world != world);
    let is_gone =
        |member: &&Member| !leases::is_held_by::<Siege>(&member.key) || member.player().is_some_and(is_elsewhere);
    for key in game.members.iter().filter(is_gone).map(|member| member.key.clone()).collect::<Vec<_>>() {
        see_off(siege, world, &key, None)?;
    }
    let Some(mut game) = siege.games.by_world.edit(&world) else { return Ok(()) };
    let (Some(_), Ok(sky)) = (game.standing().next(), worlds::info(world)) else {
        drop(game);
        return close(siege, world, ALL_HAVE_FALLEN);
    };
    // Otherwise a night could be sat out offline.
    if game.is_paused != game.fighters().is_empty() {
        game.is_paused = !game.is_paused;
        worlds::set_day_time(world, sky.day_time, !game.is_paused)?;
    }
    drop(game);
    course::hasten_the_night(siege, world)
}

/// Ends a player's part in their game.
pub fn leave(siege: &mut Siege, player: EntityId) -> Result {
    let Some(world) = siege.games.of_player(player) else { fail!("You are in no siege. &e/siege play&c starts one.") };
    see_off(siege, world, &players::key(player)?, None)?;
    check(siege, world)?;
    hud::show(siege, world)
}

/// Ends a game, and removes its world.
pub fn close(siege: &mut Siege, world: WorldId, why: &str) -> Result {
    let members = siege.games.by_world.get(&world).map(|game| game.members.clone()).unwrap_or_default();
    members.iter().try_for_each(|member| see_off(siege, world, &member.key, Some(why)))?;
    hud::hide_bar(world)?;
    siege.hordes.remove(world);
    // A visitor cannot be sent out while the main world is closed. The next check tries again.
    if worlds::remove(world).is_ok() || worlds::info(world).is_err() {
        siege.games.by_world.remove(&world);
        siege.held_tools.forget_the_gone();
    }
    Ok(())
}

/// Gives a member their things back, and their result. `ending` says why, if the game is over for all.
fn see_off(siege: &mut Siege, world: WorldId, key: &str, ending: Option<&str>) -> Result {
    let Some(mut game) = siege.games.by_world.edit(&world) else { return Ok(()) };
    let Some(mut member) = game.remove(key) else { return Ok(()) };
    if !member.has_fallen && member.saw_dusk {
        member.last_night_ticks = ticks_of_night(world);
    }
    if ending.is_none() {
        game.tell(format_args!("&e{} has left the party.", member.name));
    }
    drop(game);
    let player = member.player();
    let outside = player.and_then(|player| entities::locate(player).ok()).filter(|place| place.in_world != world);
    let was_held = leases::release(key)?;
    siege.games.records.note_result(&member);
    let Some(player) = player else { return Ok(()) };
    // One who was taken to another world stays there.
    if let Some(place) = outside.filter(|_| was_held) {
        let _ = entities::teleport(player, place.in_world, place.position);
    }
    display::set_sidebar(player, None)?;
    hud::show_result(&siege.games.records, &member, player, ending)
}

pub fn welcome_back(siege: &mut Siege, player: EntityId) -> Result {
    let Some(world) = siege.games.of_player(player) else { return Ok(()) };
    display::notify(player, "You are back in your siege.");
    check(siege, world)?;
    siege.games.by_world.edit(&world).map_or(Ok(()), |mut game| venue::hand_out_kits(&mut game))?;
    hud::show(siege, world)
}

pub fn player_did(siege: &mut Siege, player: EntityId, event: PlayerEvent) -> Result {
    if matches!(event, PlayerEvent::Left { .. }) {
        siege.games.records.prune();
        return siege
            .games
            .by_world
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|it| check(siege, it));
    }
    let Some(world) = siege.games.of_player(player) else { return Ok(()) };
    check(siege, world)?;
    let game = siege.games.by_world.get(&world).filter(|_| siege.games.of_player(player).is_some());
    if let Some(position) = game.filter(|_| event == PlayerEvent::Respawned).and_then(beside_a_fighter) {
        // On closed land, they watch from the spawn.
        let _ = entities::teleport(player, world, position);
    }
    Ok(())
}

pub fn died(siege: &mut Siege, death: Death) -> Result {
    let Some(mut game) = siege.games.by_world.edit(&death.in_world) else { return Ok(()) };
    if death.kind == "minecraft:zombie" {
        let key = death.killer.and_then(|killer| players::key(killer).ok());
        key.and_then(|key| game.member_mut(&key)).into_iter().for_each(|killer| killer.kills += 1);
        return Ok(());
    }
    let Ok(key) = players::key(death.entity) else { return Ok(()) };
    let ticks = ticks_of_night(death.in_world);
    let Some(member) = game.member_mut(&key).filter(|member| !member.has_fallen) else { return Ok(()) };
    (member.has_fallen, member.last_night_ticks) = (true, if member.saw_dusk { ticks } else { 0 });
    let (name, left) = (member.name.clone(), game.standing().count());
    if left > 0 && leases::is_held_by::<Siege>(&key) {
        players::set_game_mode(death.entity, GameMode::Spectator)?;
        spill(&death)?;
        game.tell(format_args!("&c{name} has fallen.&r {left} still standing."));
        display::notify(death.entity, format_args!("You can watch, or {}", ui::link("[Leave]", "siege leave")));
    }
    drop(game);
    check(siege, death.in_world)?;
    hud::show(siege, death.in_world)
}

/// Leaves a fallen player's things to the rest of the party. The host drops nothing of a borrowed player's.
fn spill(death: &Death) -> Result {
    let mut stacks = players::inventory(death.entity)?;
    players::set_inventory(death.entity, &[])?;
    for slot in [Slot::OffHand, Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet] {
        stacks.push(entities::equipment(death.entity, slot)?);
        entities::set_equipment(death.entity, slot, None)?;
    }
    // The void, or the limit on the plugin's entities, takes them.
    stacks.iter().flatten().for_each(|stack| drop(entities::drop_items(death.in_world, death.position, stack)));
    Ok(())
}
