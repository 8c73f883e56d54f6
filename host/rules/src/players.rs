//! Joining, leaving, respawning and inventories.

use std::sync::Arc;

use mortar_data::{
    BlockPos, DVec3, Enchantment, EntityKind, Error, GameMode, GameRule, ItemStack, Result, WorldId, checked_slots,
    move_into, take_from,
};
use mortar_world::{
    Activity, Appearance, Body, Details, Entities, Entity, Event, INVENTORY_SLOTS, Index, Involved, Nourishment,
    Player, Players, Skin, Universe, check_position, player_key,
};

use crate::{actions, beds, drops, effects, footing, leases, pearls, spawning, travel, using, windows};

const STAND_IN_RESPAWN_TICKS: u64 = 20;

/// Returns the key that someone gets who joins with this name and UUID. A stand-in has none, and keeps the key of
/// whoever last had the name, along with their things.
pub fn key_for(players: &Players, name: &str, uuid: Option<&str>) -> String {
    let known = uuid.or_else(|| players.offline(name)?.player_key());
    known.map_or_else(|| Player::stand_in_key(name), str::to_owned)
}

/// Finds the online player with this key.
pub fn with_key(players: &Players, entities: &Entities, key: &str) -> Option<Index> {
    players.online().find(|&index| entities.player(index).is_ok_and(|player| player.key == key))
}

/// Keeps the skin that a player has joined with, for plugins to read.
pub fn set_skin(entities: &mut Entities, player: Index, skin: Option<Skin>) {
    let appearance = skin.filter(|skin| skin.check().is_ok()).map(|skin| Arc::new(Appearance::Skin(skin)));
    entities.edit_details(player, |details| details.appearance = appearance);
}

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
    let key = key_for(&universe.players, name, uuid.as_deref());
    leases::end_overdue(universe);
    if let Some((Some(old_key), world)) = universe.players.offline(name).map(|it| (it.player_key(), it.body.world))
        && (old_key != key || universe.worlds.get_open(world).is_err())
    {
        // The holder would not know them, or has nowhere to put them.
        let old_key = old_key.to_owned();
        leases::end_where(universe, |leased, _| leased == old_key);
    }
    // Whatever went on in a plugin's world is over for someone who left it, unless that plugin has waited for them.
    let holder = universe.leases.get(&key).map(|lease| lease.holder);
    let is_open = |world| universe.worlds.get_open(world).is_ok_and(|it| [None, holder].contains(&it.info.owner));
    let left = universe.players.offline(name).filter(|entity| is_open(entity.body.world)).map(|entity| {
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
    details.player.iter_mut().for_each(|player| (player.uuid, player.key) = (uuid.clone(), key.clone()));
    entity.body = Body { world, position, fall_distance: 0.0, velocity: DVec3::ZERO, ..entity.body };
    let index = universe.entities.insert(entity);
    actions::await_loading(&mut universe.entities, universe.clock, index);
    let player = universe.entities.id(index);
    universe.players.bring_online(name, index);
    match leases::set_offline(universe, &key, false) {
        Some(holder) => universe.events.report(Event::LeaseResumed { player, key }, Involved::only(holder)),
        None => travel::offer_arrival(universe, index, "join"),
    }
    universe.events.report(Event::Joined { player }, universe.involved(world, [None; 2]));
    Ok(index)
}

/// Puts a player offline, and keeps all that they have.
pub fn leave(universe: &mut Universe, index: Index) -> Result<()> {
    universe.entities.edit_player(index, |player| player.task = None)?;
    windows::close_window(universe, index);
    actions::interrupt(universe, index);
    universe.entities.set_vehicle(index, None)?;
    let (player, name) = (universe.entities.id(index), universe.entities.player_name(index).to_owned());
    let (key, place) = (universe.entities.player(index)?.key.clone(), universe.entities.body(index).location());
    let involved = universe.involved(place.world, [None; 2]);
    leases::set_offline(universe, &key, true);
    universe.events.report(Event::Left { player, name: name.clone() }, involved);
    universe.events.report(Event::Departed { player, key, name: name.clone(), place }, involved);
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

/// Gives each player the game mode that `server.yml` sets for their world, and their own back when they leave it.
pub fn follow_world_modes(universe: &mut Universe) {
    let Universe { worlds, entities, players, leases, .. } = universe;
    for index in players.online() {
        let (Ok(player), world) = (entities.player(index), entities.body(index).world) else { continue };
        let wanted = worlds.settings(world).and_then(|settings| settings.game_mode);
        if wanted == player.world_mode.map(|(given, _)| given) {
            continue;
        }
        // A plugin decides the mode in its game, and brings back the one that it found.
        let was_changed = player.world_mode.is_some_and(|(given, _)| given != player.game_mode);
        let is_in_game = leases.get(&player.key).is_some_and(|lease| lease.kept.game_mode.is_some())
            || (wanted.is_none() && was_changed && worlds.get(world).is_ok_and(|world| world.info.owner.is_some()));
        if !is_in_game {
            let own = player.world_mode.map_or(player.game_mode, |(_, own)| own);
            // Both only refuse what is no player.
            let _ = entities.edit_player(index, |player| player.world_mode = wanted.map(|given| (given, own)));
            let _ = set_game_mode(entities, index, wanted.unwrap_or(own));
        }
    }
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

/// Counts the items in a player's inventory that stack with `like`.
pub fn count_items(entities: &Entities, index: Index, like: &ItemStack) -> Result<u32> {
    let alike = entities.player(index)?.inventory.iter().flatten().filter(|stack| stack.stacks_with(like));
    Ok(alike.map(|stack| u32::from(stack.count)).sum())
}

/// Takes items that stack with `like` from a player's inventory: all that are asked for, or none.
pub fn take_items(entities: &mut Entities, index: Index, like: &ItemStack, mut count: u32) -> Result<bool> {
    if count_items(entities, index, like)? < count {
        return Ok(false);
    }
    entities.edit_player(index, |player| {
        for slot in player.inventory.iter_mut().filter(|slot| slot.as_ref().is_some_and(|it| it.stacks_with(like))) {
            count -= take_from(slot, count.min(u8::MAX.into()) as u8).map_or(0, |taken| taken.count.into());
        }
        true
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
    windows::close_window(universe, index);
    actions::interrupt(universe, index);
    lose_belongings(universe, index);
    pearls::recall(universe, index);
    universe.entities.edit_body(index, |body| (body.health, body.velocity) = (0.0, DVec3::ZERO));
    universe.entities.edit_details(index, |details| {
        details.effects.clear();
        (details.burns_until_tick, details.absorption, details.lost_air) = (None, 0.0, 0);
        details.player.iter_mut().for_each(|player| player.died_at_tick = Some(tick));
    });
}

/// Drops what a dying player carries, where the world's rule says so. A game's own items stay with that game.
fn lose_belongings(universe: &mut Universe, index: Index) {
    let body = universe.entities.body(index);
    let lease = universe.entities.player(index).ok().and_then(|player| universe.leases.get(&player.key));
    if universe.worlds.allows(body.world, GameRule::KeepInventory) || lease.is_some() {
        return;
    }
    let carried: Vec<ItemStack> = universe.entities.edit_details(index, |Details { player, equipment, .. }| {
        let Some(player) = player else { return Vec::new() };
        player.experience_points = 0;
        let slots = player.inventory.iter_mut().chain(equipment).chain([&mut player.activity.cursor]);
        slots.filter_map(Option::take).collect()
    });
    for stack in carried.into_iter().filter(|stack| stack.components.level(Enchantment::VANISHING_CURSE) == 0) {
        drops::spill(universe, body.world, BlockPos::containing(body.position), stack);
    }
}

pub(crate) fn tick_players(universe: &mut Universe) {
    // No tick after the first is a multiple of 0, which is how 0 means never.
    let regenerates = universe.clock.tick.is_multiple_of(universe.settings.regeneration_ticks);
    for index in universe.players.online().collect::<Vec<_>>() {
        windows::check_window(universe, index);
        beds::check_bed(universe, index);
        using::continue_meal(universe, index);
        let (Ok(player), world) = (universe.entities.player(index), universe.entities.body(index).world) else {
            continue;
        };
        if player.is_stand_in()
            && player.died_at_tick.is_some_and(|died| universe.clock.tick >= died + STAND_IN_RESPAWN_TICKS)
        {
            respawn(universe, index);
        } else if regenerates
            && universe.worlds.allows(world, GameRule::NaturalRegeneration)
            && !universe.worlds.allows(world, GameRule::Hunger)
        {
            effects::heal(&mut universe.entities, index, 1.0);
        }
    }
}

pub(crate) fn respawn(universe: &mut Universe, index: Index) {
    let world = universe.entities.body(index).world;
    universe.entities.edit_body(index, |body| body.health = body.max_health);
    let home = universe.entities.edit_player(index, |player| {
        (player.died_at_tick, player.nourishment) = (None, Nourishment::default());
        player.respawns_at.take()
    });
    // A plugin sees to its own worlds. Elsewhere, a spawn over nothing would kill again and again.
    let spawn =
        universe.worlds.get(world).ok().filter(|world| world.info.owner.is_none()).map(|world| world.info.spawn);
    let is_deadly = spawn.is_some_and(|spawn| footing::safe_footing(&universe.worlds, world, spawn).is_none());
    let is_servers = |world| universe.worlds.get_open(world).is_ok_and(|world| world.info.owner.is_none());
    let spawn_point = universe.entities.player(index).ok().and_then(|player| player.spawn_point);
    // It leads neither into a plugin's world nor out of one.
    let spawn_point = spawn_point.filter(|it| it.world == world || (is_servers(it.world) && is_servers(world)));
    match home.ok().flatten().or(spawn_point) {
        Some(place) => leases::send_home(universe, index, place),
        _ => send_to_spawn(universe, index, if is_deadly { universe.worlds.main() } else { world }),
    }
    actions::await_loading(&mut universe.entities, universe.clock, index);
    travel::offer_arrival(universe, index, "respawn");
    universe
        .events
        .report(Event::Respawned { player: universe.entities.id(index) }, universe.involved(world, [None; 2]));
}

pub(crate) fn send_to_spawn(universe: &mut Universe, index: Index, world: WorldId) {
    // A player stays where they are while that world is closed.
    let _ = footing::arrival_in(&universe.worlds, world)
        .and_then(|spawn| spawning::teleport(universe, index, world, spawn));
}

fn new_player() -> Entity {
    let player = Some(Player {
        key: String::new(),
        game_mode: GameMode::Survival,
        inventory: vec![None; INVENTORY_SLOTS],
        held_slot: 0,
        uuid: None,
        activity: Activity::default(),
        task: None,
        last_attack_tick: None,
        died_at_tick: None,
        experience_points: 0,
        nourishment: Nourishment::default(),
        littered_until_tick: None,
        respawns_at: None,
        spawn_point: None,
        world_mode: None,
    });
    let details = Details { player, ..Details::default() };
    Entity {
        body: Body::new(EntityKind::PLAYER, WorldId::default(), DVec3::ZERO, None),
        details: Some(Arc::new(details)),
    }
}
