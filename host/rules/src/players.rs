//! Joining, leaving, respawning and inventories.

use std::sync::Arc;

use mortar_data::{DVec3, EntityKind, Error, GameMode, ItemStack, Result, WorldId, checked_slots, move_into};
use mortar_world::{
    Activity, Body, Details, Entities, Entity, Event, INVENTORY_SLOTS, Index, Player, Universe, check_position,
    player_key,
};

use crate::{actions, effects, footing, spawning, windows};

const STAND_IN_RESPAWN_TICKS: u64 = 20;

/// Brings a player online: at `place`, or on safe ground where they left or at the main world's spawn.
pub fn join(
    universe: &mut Universe,
    name: &str,
    uuid: Option<String>,
    place: Option<(WorldId, DVec3)>,
) -> Result<Index> {
    player_key(name)?;
    if universe.players.find(name).is_some() {
        return Err(Error::Invalid(format!("{name} is already online")));
    }
    universe.entities.check_room(1)?;
    // Whatever went on in a plugin's world is over for someone who left it.
    let is_servers = |world| universe.worlds.get_open(world).is_ok_and(|world| world.info.owner.is_none());
    let left = universe.players.offline(name).filter(|entity| is_servers(entity.body.world)).map(|entity| {
        let player = entity.details.as_ref().and_then(|details| details.player.as_ref());
        (player.is_some_and(|player| player.game_mode.is_protected()), entity.body.world, entity.body.position)
    });
    let (world, position) = match (place, left) {
        (Some(place), _) => place,
        (None, Some((flies, world, position))) => {
            (world, footing::place_of_return(&universe.worlds, flies, world, position)?)
        }
        (None, None) => (universe.worlds.main(), footing::arrival_in(&universe.worlds, universe.worlds.main())?),
    };
    universe.worlds.get_open(world)?;
    check_position(position)?;

    let mut entity = universe.players.offline(name).cloned().unwrap_or_else(new_player);
    let details = Arc::make_mut(entity.details.get_or_insert_default());
    // A client knows how its name is spelt; the console may not bother.
    details.name = details
        .name
        .take()
        .filter(|known| uuid.is_none() && known.eq_ignore_ascii_case(name))
        .or(Some(name.to_owned()));
    details.player.iter_mut().for_each(|player| player.uuid.clone_from(&uuid));
    entity.body = Body { world, position, fall_distance: 0.0, velocity: DVec3::ZERO, ..entity.body };
    let index = universe.entities.insert(entity);
    actions::await_loading(&mut universe.entities, universe.clock, index);
    let player = universe.entities.id(index);
    universe.players.bring_online(name, index);
    universe.events.report(Event::Joined { player }, universe.involved(world, [None; 2]));
    Ok(index)
}

/// Puts a player offline, and keeps all that they have.
pub fn leave(universe: &mut Universe, index: Index) -> Result<()> {
    universe.entities.edit_player(index, |player| player.task = None)?;
    actions::interrupt(universe, index);
    universe.entities.set_vehicle(index, None)?;
    let (player, name) = (universe.entities.id(index), universe.entities.player_name(index).to_owned());
    universe.events.report(
        Event::Left { player, name: name.clone() },
        universe.involved(universe.entities.body(index).world, [None; 2]),
    );
    universe.players.put_offline(&name, universe.entities.remove(index));
    Ok(())
}

/// Changes a player's game mode, and ends a flight that the new mode does not allow.
pub fn set_game_mode(entities: &mut Entities, index: Index, game_mode: GameMode) -> Result<()> {
    entities.edit_player(index, |player| {
        player.game_mode = game_mode;
        player.activity.is_flying = game_mode == GameMode::Spectator || (player.activity.is_flying && player.may_fly());
    })
}

/// Sets a player's total of experience points.
pub fn set_experience(entities: &mut Entities, index: Index, points: u32) -> Result<()> {
    entities.edit_player(index, |player| player.experience_points = points)
}

/// Replaces a player's inventory. Slots past the end of `slots` are emptied.
pub fn set_inventory(entities: &mut Entities, index: Index, slots: mortar_data::Slots) -> Result<()> {
    let slots = checked_slots("an inventory", slots, INVENTORY_SLOTS)?;
    entities.edit_player(index, |player| player.inventory = slots)
}

/// Tops up like stacks, then takes the first empty slot. Returns how many did not fit.
pub fn give(entities: &mut Entities, index: Index, items: ItemStack) -> Result<u8> {
    items.check()?;
    let mut left = Some(items);
    entities.edit_player(index, |player| {
        let (filled, empty): (Vec<_>, Vec<_>) = player.inventory.iter_mut().partition(|slot| slot.is_some());
        filled.into_iter().chain(empty).for_each(|slot| move_into(&mut left, slot, u8::MAX));
        left.map_or(0, |left| left.count)
    })
}

/// Sends a world's players to the main world's spawn.
pub fn evacuate(universe: &mut Universe, world: WorldId) {
    let inside: Vec<_> =
        universe.players.online().filter(|&player| universe.entities.body(player).world == world).collect();
    inside.into_iter().for_each(|player| send_to_spawn(universe, player, universe.worlds.main()));
}

pub(crate) fn await_respawn(universe: &mut Universe, index: Index) {
    let tick = universe.clock.tick;
    actions::interrupt(universe, index);
    universe.entities.edit_body(index, |body| (body.health, body.velocity) = (0.0, DVec3::ZERO));
    universe.entities.edit_details(index, |details| {
        details.effects.clear();
        details.burns_until_tick = None;
        details.player.iter_mut().for_each(|player| player.died_at_tick = Some(tick));
    });
}

pub(crate) fn tick_players(universe: &mut Universe) {
    // No tick after the first is a multiple of 0, which is how 0 means never.
    let regenerates = universe.clock.tick.is_multiple_of(universe.settings.regeneration_ticks);
    for index in universe.players.online().collect::<Vec<_>>() {
        windows::check_open_chest(universe, index);
        let Ok(player) = universe.entities.player(index) else { continue };
        if player.is_stand_in()
            && player.died_at_tick.is_some_and(|died| universe.clock.tick >= died + STAND_IN_RESPAWN_TICKS)
        {
            respawn(universe, index);
        } else if regenerates {
            effects::heal(&mut universe.entities, index, 1.0);
        }
    }
}

pub(crate) fn respawn(universe: &mut Universe, index: Index) {
    let world = universe.entities.body(index).world;
    universe.entities.edit_body(index, |body| body.health = body.max_health);
    universe
        .entities
        .edit_details(index, |details| details.player.iter_mut().for_each(|player| player.died_at_tick = None));
    // A plugin sees to its own worlds. Elsewhere, a spawn over nothing would kill again and again.
    let spawn =
        universe.worlds.get(world).ok().filter(|world| world.info.owner.is_none()).map(|world| world.info.spawn);
    let is_deadly = spawn.is_some_and(|spawn| footing::safe_footing(&universe.worlds, world, spawn).is_none());
    send_to_spawn(universe, index, if is_deadly { universe.worlds.main() } else { world });
    actions::await_loading(&mut universe.entities, universe.clock, index);
    universe
        .events
        .report(Event::Respawned { player: universe.entities.id(index) }, universe.involved(world, [None; 2]));
}

fn send_to_spawn(universe: &mut Universe, index: Index, world: WorldId) {
    // A player stays where they are while that world is closed.
    let _ = footing::arrival_in(&universe.worlds, world)
        .and_then(|spawn| spawning::teleport(universe, index, world, spawn));
}

fn new_player() -> Entity {
    let player = Some(Player {
        game_mode: GameMode::Survival,
        inventory: vec![None; INVENTORY_SLOTS],
        held_slot: 0,
        uuid: None,
        activity: Activity::default(),
        task: None,
        last_attack_tick: None,
        died_at_tick: None,
        experience_points: 0,
        littered_until_tick: None,
    });
    let details = Details { player, ..Details::default() };
    Entity {
        body: Body::new(EntityKind::PLAYER, WorldId::default(), DVec3::ZERO, None),
        details: Some(Arc::new(details)),
    }
}
