//! Into the lobby, and out of it to where a player builds.

use game_kit::lobby::Leave;
use game_kit::ui;
use mortar_sdk::display::Title;
use mortar_sdk::prelude::*;
use mortar_sdk::requests::NoAnswer;
use mortar_sdk::{Location, Travel, TravelVerdict};

use super::{Lobby, compass, screens};

/// Everyone who has been in the lobby, by key, with the place that they last came from.
pub struct Travellers(DurableMap<String, Option<Location>>);

impl Travellers {
    pub fn open() -> Self {
        Self(DurableMap::open_lazily("travellers"))
    }

    /// Notes where a player is, if that is somewhere to go back to.
    fn note(&mut self, key: String, place: Location, lobby: WorldId) {
        let is_lasting = place.in_world != lobby && worlds::info(place.in_world).is_ok_and(|it| it.owner.is_none());
        if is_lasting || !self.0.contains_key(&key) {
            self.0.insert(key, is_lasting.then_some(place));
        }
    }
}

pub fn hub(lobby: &mut Lobby, call: &mut Call) -> Result<Reply> {
    lobby.bring(call.player()?).map(Reply::text)
}

pub fn leave(lobby: &mut Lobby, call: &mut Call) -> Result<Reply> {
    lobby.send_to_build(call.player()?).map(Reply::text)
}

/// The host does not ask about a player whom a game has waited for, so they go back to that game.
pub fn redirect_arrival(lobby: &mut Lobby, travel: Travel) -> Result<TravelVerdict> {
    let is_arrival = travel.cause == "join" && ui::has_client(travel.player);
    let Some(spawn) = is_arrival.then(|| lobby.spawn().ok()).flatten() else { return Ok(TravelVerdict::Allow) };
    let key = players::key(travel.player)?;
    if !lobby.settings.is_for_every_join && lobby.travellers.0.contains_key(&key) {
        return Ok(TravelVerdict::Allow);
    }
    lobby.travellers.note(key, travel.to, spawn.in_world);
    Ok(TravelVerdict::Redirect(spawn))
}

pub fn player_did(lobby: &mut Lobby, player: EntityId, event: PlayerEvent) -> Result {
    let (world, place) = (lobby.world(), entities::locate(player).ok());
    let is_inside = place.is_some_and(|place| Some(place.in_world) == world);
    if is_inside != lobby.grounds.world().is_some() {
        lobby.tend()?;
    }
    compass::update(player, world)?;
    match event {
        PlayerEvent::Joined if is_inside && ui::has_client(player) => lobby.welcome(player),
        PlayerEvent::ChangedWorld { from, .. } if Some(from) == world && !is_inside && ui::has_client(player) => {
            display::notify(player, format_args!("&7To come back at any time: {}", ui::link("/hub", "hub")));
            Ok(())
        }
        _ => Ok(()),
    }
}

pub fn leave_answered(lobby: &mut Lobby, player: EntityId, answer: Result<(), NoAnswer>) -> Result {
    let outcome = match answer {
        Err(NoAnswer::Refused(why)) => Err(Failure::new(why)),
        // A game that knows nothing of the lobby sees its player go, as after an admin's `tp`.
        _ => lobby.move_in(player),
    };
    outcome.unwrap_or_else(|why| display::notify(player, format_args!("&c{why}")));
    Ok(())
}

impl Lobby {
    /// Takes a player to the lobby, once any game has let them go. Returns what to tell them.
    pub(super) fn bring(&mut self, player: EntityId) -> Result<String> {
        self.spawn()?;
        check_is_alive(player)?;
        match leases::other_game_of::<Self>(player) {
            Some(game) => requests::send_to(&game, &Leave { player }, player).map(|_| "Leaving your game.".to_owned()),
            None => self.move_in(player).map(|()| format!("You are in the lobby. {}", screens::links(self))),
        }
    }

    /// Takes a player to where they last were outside the lobby, or else to the main world's spawn.
    pub(super) fn send_to_build(&mut self, player: EntityId) -> Result<String> {
        leases::refuse_if_busy::<Self>(player)?;
        check_is_alive(player)?;
        let (here, main) = (entities::locate(player)?, worlds::main_world());
        if Some(here.in_world) != self.world() {
            fail!("You are not in the lobby.");
        } else if here.in_world == main {
            fail!("The lobby is this server's main world.");
        }
        let last = self.travellers.0.get(&players::key(player)?).copied().flatten();
        let last = last.filter(|place| place.in_world != here.in_world).and_then(on_safe_ground);
        let at_spawn = Location { in_world: main, position: worlds::info(main)?.spawn, ..here };
        let place = last.or_else(|| on_safe_ground(at_spawn)).unwrap_or(at_spawn);
        put_at(player, place)?;
        Ok(format!("You are in {}, where you can build.", worlds::info(place.in_world)?.name))
    }

    pub(super) fn put_at_spawn(&self, player: EntityId) -> Result {
        put_at(player, self.spawn()?)
    }

    fn move_in(&mut self, player: EntityId) -> Result {
        let spawn = self.spawn()?;
        self.travellers.note(players::key(player)?, entities::locate(player)?, spawn.in_world);
        put_at(player, spawn)?;
        // A game may have put them here already, and then no change of world follows.
        compass::update(player, Some(spawn.in_world))
    }

    fn spawn(&self) -> Result<Location> {
        let Some(world) = self.world() else { fail!("{}", self.why_closed()) };
        let spawn =
            Location { in_world: world, position: worlds::info(world)?.spawn, yaw: self.settings.yaw, pitch: 0.0 };
        Ok(on_safe_ground(spawn).unwrap_or(spawn))
    }

    fn welcome(&self, player: EntityId) -> Result {
        let name = players::info(player)?.name;
        for line in &self.settings.welcome {
            display::notify(player, line.replace("{player}", &name));
        }
        display::notify(player, screens::links(self));
        if !self.settings.title.is_empty() {
            let subtitle = "Right-click the compass to choose a game".to_owned();
            display::show_title(player, &Title { text: self.settings.title.clone(), subtitle, stay_ticks: 60 })?;
        }
        Ok(())
    }
}

fn check_is_alive(player: EntityId) -> Result {
    if entities::info(player)?.health <= 0.0 {
        fail!("Respawn first.");
    }
    Ok(())
}

fn on_safe_ground(place: Location) -> Option<Location> {
    Some(Location { position: worlds::safe_footing(place.in_world, place.position).ok()??, ..place })
}

fn put_at(player: EntityId, place: Location) -> Result {
    entities::teleport(player, place.in_world, place.position)?;
    Ok(entities::set_look(player, place.yaw, place.pitch)?)
}
