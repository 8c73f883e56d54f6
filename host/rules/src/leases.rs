//! Lending players to plugins, and giving them their things back whatever becomes of the plugin.

use std::{mem, sync::Arc};

use mortar_data::{Error, GameMode, Result};
use mortar_world::{
    Belongings, Body, Carried, Details, Entity, Event, INVENTORY_SLOTS, Index, Involved, Lease, LeaseParts, Location,
    OwnerId, StatusEffect, TICKS_PER_DAY, Universe, check_range,
};

use crate::{footing, players, travel, windows};

/// A day of real time has this many of the game's.
const MOST_WAIT_TICKS: u64 = 72 * TICKS_PER_DAY;

/// Lends a player to a plugin, or adds parts to its lease. The caller has checked that no other plugin has them.
pub fn take(universe: &mut Universe, holder: OwnerId, player: Index, parts: LeaseParts, wait_ticks: u32) -> Result<()> {
    check_range("a lease's wait in ticks", wait_ticks.into(), 0.0, MOST_WAIT_TICKS as f64)?;
    let key = universe.entities.player(player)?.key.clone();
    if universe.entities.body(player).health <= 0.0 && parts.intersects(LeaseParts::PLACE | LeaseParts::HEALTH) {
        return Err(Error::Invalid(format!("{} has yet to respawn", universe.entities.player_name(player))));
    }
    let mut kept = universe.leases.get(&key).map(|lease| lease.kept.clone()).unwrap_or_default();
    put_away(universe, player, parts - kept.parts(), &mut kept);
    universe.leases.replace(&key, Some(Lease { holder, kept, wait_ticks, ends_at_tick: None, is_released: false }));
    Ok(())
}

/// Ends a lease at its holder's wish. Returns whether the plugin had that player.
pub fn release(universe: &mut Universe, holder: OwnerId, key: &str) -> bool {
    let Some(lease) = universe.leases.get(key).filter(|it| it.holder == holder && !it.is_released).cloned() else {
        return false;
    };
    match players::with_key(&universe.players, &universe.entities, key) {
        Some(player) => {
            universe.leases.replace(key, None);
            give_back(universe, player, lease.kept.clone());
        }
        // Offline players have no undo, so they are changed only once the call is over.
        None => drop(universe.leases.replace(key, Some(Lease { is_released: true, ..(*lease).clone() }))),
    }
    true
}

/// Ends the leases of offline players that were released, or whose time is up.
pub fn end_overdue(universe: &mut Universe) {
    let tick = universe.tick();
    end_where(universe, |_, lease| lease.is_released || lease.ends_at_tick.is_some_and(|end| end <= tick));
}

/// Ends all of a plugin's leases, and tells it so.
pub fn end_all(universe: &mut Universe, holder: OwnerId) {
    end_where(universe, |_, lease| lease.holder == holder);
    for (key, _) in universe.leases.take_paused(holder) {
        universe.events.report(Event::LeaseEnded { key }, Involved::only(holder));
    }
}

/// Gives a plugin's players their things back, and keeps what they had in its game until it goes on.
pub fn pause_all(universe: &mut Universe, holder: OwnerId) {
    for player in universe.players.online().collect::<Vec<_>>() {
        let Ok(key) = universe.entities.player(player).map(|player| player.key.clone()) else { continue };
        if let Some(lease) = universe.leases.get(&key).filter(|lease| lease.holder == holder).cloned() {
            universe.leases.replace(&key, None);
            let paused = exchange(universe, player, &lease);
            universe.leases.pause(key, paused);
        }
    }
    end_where(universe, |_, lease| lease.holder == holder);
}

/// Borrows a plugin's players again as they were, but for those who have gone or found something else to do.
pub fn resume_all(universe: &mut Universe, holder: OwnerId) {
    for (key, lease) in universe.leases.take_paused(holder) {
        let is_free = |&player: &Index| {
            let body = universe.entities.body(player);
            let owner = universe.worlds.get(body.world).ok().and_then(|world| world.info.owner);
            universe.leases.get(&key).is_none() && body.health > 0.0 && owner.is_none()
        };
        match players::with_key(&universe.players, &universe.entities, &key).filter(is_free) {
            Some(player) => {
                let held = exchange(universe, player, &lease);
                universe.leases.replace(&key, Some(held));
            }
            None => universe.events.report(Event::LeaseEnded { key }, Involved::only(holder)),
        }
    }
}

/// Starts or stops the wait for a player who goes offline or comes back. Returns their holder.
pub(crate) fn set_offline(universe: &mut Universe, key: &str, is_offline: bool) -> Option<OwnerId> {
    let lease = universe.leases.get(key)?;
    let ends_at_tick = is_offline.then(|| universe.tick() + u64::from(lease.wait_ticks));
    let lease = Lease { ends_at_tick, ..(**lease).clone() };
    universe.leases.replace(key, Some(lease)).map(|lease| lease.holder)
}

pub(crate) fn end_where(universe: &mut Universe, ends: impl Fn(&str, &Lease) -> bool) {
    let keys: Vec<String> =
        universe.leases.iter().filter(|(key, lease)| ends(key, lease)).map(|(key, _)| key.clone()).collect();
    for key in keys {
        let Some(lease) = universe.leases.replace(&key, None).map(Arc::unwrap_or_clone) else { continue };
        let tick = universe.tick();
        match players::with_key(&universe.players, &universe.entities, &key) {
            Some(player) => give_back(universe, player, lease.kept),
            None => universe.players.edit_offline(&key, |Entity { body, details }| {
                if let Some(Location { world, position, yaw, pitch }) = lease.kept.place {
                    *body = Body { world, position, yaw, pitch, ..*body };
                }
                restore(body, Arc::make_mut(details.get_or_insert_default()), lease.kept, tick);
            }),
        }
        if !lease.is_released {
            universe.events.report(Event::LeaseEnded { key }, Involved::only(lease.holder));
        }
    }
}

/// Gives a player what a lease keeps, and returns a lease that keeps what they had instead.
fn exchange(universe: &mut Universe, player: Index, lease: &Lease) -> Lease {
    let mut kept = Belongings::default();
    put_away(universe, player, lease.kept.parts(), &mut kept);
    give_back(universe, player, lease.kept.clone());
    Lease { kept, ..lease.clone() }
}

fn put_away(universe: &mut Universe, index: Index, parts: LeaseParts, kept: &mut Belongings) {
    if parts.contains(LeaseParts::INVENTORY) {
        windows::leave_window(universe, index);
    }
    let (body, tick) = (universe.entities.body(index), universe.tick());
    universe.entities.edit_details(index, |Details { player, equipment, effects, absorption, attributes, .. }| {
        let Some(player) = player else { return };
        for part in parts {
            match part {
                LeaseParts::PLACE => kept.place = Some(body.location()),
                LeaseParts::INVENTORY => {
                    player.activity.using = None;
                    kept.items = Some(Carried {
                        inventory: mem::replace(&mut player.inventory, vec![None; INVENTORY_SLOTS]),
                        equipment: mem::take(equipment),
                        cursor: player.activity.cursor.take(),
                        grid: mem::take(&mut player.activity.grid),
                        held_slot: player.held_slot,
                    });
                }
                LeaseParts::GAME_MODE => kept.game_mode = Some(player.game_mode),
                LeaseParts::HEALTH => {
                    (kept.health, kept.nourishment) = (Some((body.health, body.max_health)), Some(player.nourishment));
                }
                LeaseParts::EXPERIENCE => kept.experience_points = Some(player.experience_points),
                LeaseParts::EFFECTS => {
                    let left =
                        |it: StatusEffect| StatusEffect { ends_at_tick: it.ends_at_tick.saturating_sub(tick), ..it };
                    kept.effects = Some(effects.drain(..).map(left).collect());
                    kept.absorption = mem::take(absorption);
                }
                _ => kept.attributes = Some((attributes.clone(), body.scale)),
            }
        }
    });
}

fn give_back(universe: &mut Universe, player: Index, kept: Belongings) {
    if kept.items.is_some() {
        windows::leave_window(universe, player);
    }
    let (mut body, place, tick) = (universe.entities.body(player), kept.place, universe.tick());
    universe.entities.edit_details(player, |details| restore(&mut body, details, kept, tick));
    universe.entities.edit_body(player, |live| *live = body);
    if let Some(place) = place {
        send_home(universe, player, place);
    }
}

pub(crate) fn send_home(universe: &mut Universe, player: Index, place: Location) {
    let flies = universe.entities.player(player).is_ok_and(|player| player.game_mode.is_protected());
    let ground = footing::place_of_return(&universe.worlds, flies, place.world, place.position);
    if ground.and_then(|position| travel::go(universe, player, Location { position, ..place })).is_err() {
        players::send_to_spawn(universe, player, universe.worlds.main());
    }
}

/// Puts back all but the place. A player who is dead keeps that for their respawn.
fn restore(body: &mut Body, details: &mut Details, kept: Belongings, tick: u64) {
    let Belongings { place, items, game_mode, health, nourishment, experience_points, effects, absorption, attributes } =
        kept;
    let Some(player) = &mut details.player else { return };
    player.respawns_at = place.filter(|_| body.health <= 0.0).or(player.respawns_at);
    if let Some(Carried { inventory, equipment, cursor, grid, held_slot }) = items {
        (player.inventory, details.equipment, player.held_slot) = (inventory, equipment, held_slot);
        (player.activity.cursor, player.activity.using) = (cursor, None);
        player.activity.grid = grid;
    }
    player.game_mode = game_mode.unwrap_or(player.game_mode);
    player.activity.is_flying =
        player.game_mode == GameMode::Spectator || player.activity.is_flying && player.may_fly();
    player.experience_points = experience_points.unwrap_or(player.experience_points);
    player.nourishment = nourishment.unwrap_or(player.nourishment);
    if let Some((health, max_health)) = health {
        // Only a respawn revives, and only a death kills.
        body.health = if body.health <= 0.0 {
            0.0
        } else if health > 0.0 {
            health
        } else {
            max_health
        };
        (body.max_health, details.burns_until_tick, details.lost_air) = (max_health, None, 0);
    }
    if let Some(effects) = effects {
        let resumed = |it: StatusEffect| StatusEffect { ends_at_tick: it.ends_at_tick.saturating_add(tick), ..it };
        (details.effects, details.absorption) = (effects.into_iter().map(resumed).collect(), absorption);
    }
    body.health = body.health.min(body.max_health + details.health_boost());
    if let Some(attributes) = attributes {
        (details.attributes, body.scale) = attributes;
    }
}
