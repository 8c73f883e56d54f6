//! Joining, leaving, respawning and inventories.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec3;
use mortar_data::{EntityKind, Error, GameMode, ItemStack, Result, WorldId, checked_slots, move_into, nearest};
use serde::{Deserialize, Serialize};

use crate::{
    Access, Account, Activity, Body, EntityId, Event, Task, Universe,
    accounts::player_key,
    check_position,
    entities::{Details, Entity, Index},
};

pub const INVENTORY_SLOTS: usize = 36;
const STAND_IN_RESPAWN_TICKS: u64 = 20;

/// What a player has beyond what any entity has. Their name is their entity's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub game_mode: GameMode,
    /// Hotbar first.
    pub inventory: Vec<Option<ItemStack>>,
    pub held_slot: usize,
    /// With hyphens. A stand-in, which is driven from the console rather than by a game client, has none.
    pub uuid: Option<String>,
    pub activity: Activity,
    pub task: Option<Task>,
    pub last_attack_tick: Option<u64>,
    pub died_at_tick: Option<u64>,
    pub experience_points: u32,
    /// When their allowance for throwing things away is whole again. `None` until their first throw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) littered_until_tick: Option<u64>,
}

impl Player {
    pub fn is_stand_in(&self) -> bool {
        self.uuid.is_none()
    }

    /// Their level, and their share of the way to the next.
    pub fn experience_level(&self) -> (u32, f32) {
        let (mut level, mut points) = (0, self.experience_points);
        loop {
            let needed = match level {
                0..=15 => 2 * level + 7,
                16..=30 => 5 * level - 38,
                _ => 9 * level - 158,
            };
            if points < needed {
                return (level, points as f32 / needed as f32);
            }
            (level, points) = (level + 1, points - needed);
        }
    }

    pub fn may_fly(&self) -> bool {
        self.game_mode.is_protected() || self.activity.may_fly
    }
}

/// Who is known to the server, by name in lower case.
#[derive(Default)]
pub(crate) struct Roster {
    pub online: BTreeMap<String, EntityId>,
    pub offline: BTreeMap<String, Entity>,
    pub accounts: BTreeMap<String, Account>,
    pub access: Access,
    /// The names whose account or offline record has changed.
    pub unsaved: BTreeSet<String>,
}

impl Universe {
    /// Everyone online, in the order of their names.
    pub fn players(&self) -> impl Iterator<Item = Index> {
        self.roster.online.values().filter_map(|&id| self.entities.find(id))
    }

    pub fn find_player(&self, name: &str) -> Option<Index> {
        self.entities.find(*self.roster.online.get(&name.to_ascii_lowercase())?)
    }

    /// As [`find_player`](Self::find_player), with an error for a person.
    pub fn player_named(&self, name: &str) -> Result<Index> {
        self.find_player(name).ok_or_else(|| {
            let near = nearest(name, self.players().map(|player| self.player_name(player)));
            let hint = near.map_or("`list` shows who is".to_owned(), |near| format!("did you mean {near}?"));
            Error::NotFound(format!("no player \"{name}\" is online; {hint}"))
        })
    }

    pub fn player(&self, index: Index) -> Result<&Player> {
        let player = self.entities.details(index).player.as_ref();
        player.ok_or_else(|| Error::Invalid(format!("entity {} is not a player", self.entities.id(index))))
    }

    pub fn player_name(&self, index: Index) -> &str {
        self.entities.details(index).name.as_deref().unwrap_or_default()
    }

    /// Brings a player online: at `place`, or on safe ground where they left or at the main world's spawn.
    pub fn join(&mut self, name: &str, uuid: Option<String>, place: Option<(WorldId, DVec3)>) -> Result<Index> {
        let key = player_key(name)?;
        if self.roster.online.contains_key(&key) {
            return Err(Error::Invalid(format!("{name} is already online")));
        }
        self.entities.check_room(1)?;
        // Whatever went on in a plugin's world is over for someone who left it.
        let is_servers = |world| self.open_world(world).is_ok_and(|world| world.info.owner.is_none());
        let left = self.roster.offline.get(&key).filter(|entity| is_servers(entity.body.world)).map(|entity| {
            let player = entity.details.as_ref().and_then(|details| details.player.as_ref());
            (player.is_some_and(|player| player.game_mode.is_protected()), entity.body.world, entity.body.position)
        });
        let (world, position) = match (place, left) {
            (Some(place), _) => place,
            (None, Some((flies, world, position))) => (world, self.place_of_return(flies, world, position)?),
            (None, None) => (self.main_world, self.arrival_in(self.main_world)?),
        };
        self.open_world(world)?;
        check_position(position)?;

        let mut entity = self.roster.offline.remove(&key).unwrap_or_else(new_player);
        let details = Arc::make_mut(entity.details.get_or_insert_default());
        // A client knows how its name is spelt; the console may not bother.
        details.name = details
            .name
            .take()
            .filter(|known| uuid.is_none() && known.eq_ignore_ascii_case(name))
            .or(Some(name.to_owned()));
        details.player.iter_mut().for_each(|player| player.uuid.clone_from(&uuid));
        entity.body = Body { world, position, fall_distance: 0.0, velocity: DVec3::ZERO, ..entity.body };
        let index = self.entities.insert(entity);
        self.await_loading(index);
        let player = self.entities.id(index);
        self.roster.unsaved.insert(key.clone());
        self.roster.online.insert(key, player);
        self.report(Event::Joined { player }, self.involved(world, [None; 2]));
        Ok(index)
    }

    pub fn leave(&mut self, index: Index) -> Result<()> {
        self.edit_player(index, |player| player.task = None)?;
        self.interrupt(index);
        self.set_vehicle(index, None)?;
        let (player, name) = (self.entities.id(index), self.player_name(index).to_owned());
        let key = name.to_ascii_lowercase();
        self.report(Event::Left { player, name }, self.involved(self.entities.body(index).world, [None; 2]));
        self.roster.online.remove(&key);
        self.roster.unsaved.insert(key.clone());
        self.roster.offline.extend(self.entities.remove(index).entity.map(|entity| (key, entity)));
        Ok(())
    }

    pub fn set_game_mode(&mut self, index: Index, game_mode: GameMode) -> Result<()> {
        self.edit_player(index, |player| {
            player.game_mode = game_mode;
            player.activity.is_flying =
                game_mode == GameMode::Spectator || (player.activity.is_flying && player.may_fly());
        })
    }

    pub fn set_experience(&mut self, index: Index, points: u32) -> Result<()> {
        self.edit_player(index, |player| player.experience_points = points)
    }

    /// Slots past the end of `slots` are emptied.
    pub fn set_inventory(&mut self, index: Index, slots: mortar_data::Slots) -> Result<()> {
        let slots = checked_slots("an inventory", slots, INVENTORY_SLOTS)?;
        self.edit_player(index, |player| player.inventory = slots)
    }

    /// Tops up like stacks, then takes the first empty slot. Returns how many did not fit.
    pub fn give(&mut self, index: Index, items: ItemStack) -> Result<u8> {
        items.check()?;
        let mut left = Some(items);
        self.edit_player(index, |player| {
            let (filled, empty): (Vec<_>, Vec<_>) = player.inventory.iter_mut().partition(|slot| slot.is_some());
            filled.into_iter().chain(empty).for_each(|slot| move_into(&mut left, slot, u8::MAX));
            left.map_or(0, |left| left.count)
        })
    }

    /// Sends a world's players to the main world's spawn.
    pub fn evacuate(&mut self, world: WorldId) {
        let inside: Vec<_> = self.players().filter(|&player| self.entities.body(player).world == world).collect();
        inside.into_iter().for_each(|player| self.send_to_spawn(player, self.main_world));
    }

    pub(crate) fn edit_player<T>(&mut self, index: Index, change: impl FnOnce(&mut Player) -> T) -> Result<T> {
        self.player(index)?;
        let changed = self.edit_details(index, |details| details.player.as_mut().map(change));
        changed.ok_or_else(|| Error::Invalid("not a player".to_owned()))
    }

    pub(crate) fn await_respawn(&mut self, index: Index) {
        let tick = self.tick;
        self.interrupt(index);
        self.edit_body(index, |body| (body.health, body.velocity) = (0.0, DVec3::ZERO));
        self.edit_details(index, |details| {
            details.effects.clear();
            details.burns_until_tick = None;
            details.player.iter_mut().for_each(|player| player.died_at_tick = Some(tick));
        });
    }

    pub(crate) fn tend_players(&mut self) {
        // No tick after the first is a multiple of 0, which is how 0 means never.
        let regenerates = self.tick.is_multiple_of(self.settings.regeneration_ticks);
        for index in self.players().collect::<Vec<_>>() {
            self.check_open_chest(index);
            let Ok(player) = self.player(index) else { continue };
            if player.is_stand_in()
                && player.died_at_tick.is_some_and(|died| self.tick >= died + STAND_IN_RESPAWN_TICKS)
            {
                self.respawn(index);
            } else if regenerates {
                self.heal(index, 1.0);
            }
        }
    }

    pub(crate) fn respawn(&mut self, index: Index) {
        let world = self.entities.body(index).world;
        self.edit_body(index, |body| body.health = body.max_health);
        self.edit_details(index, |details| details.player.iter_mut().for_each(|player| player.died_at_tick = None));
        // A plugin sees to its own worlds. Elsewhere, a spawn over nothing would kill again and again.
        let spawn = self.world(world).ok().filter(|world| world.info.owner.is_none()).map(|world| world.info.spawn);
        let is_deadly = spawn.is_some_and(|spawn| self.safe_footing(world, spawn).is_none());
        self.send_to_spawn(index, if is_deadly { self.main_world } else { world });
        self.await_loading(index);
        self.report(Event::Respawned { player: self.entities.id(index) }, self.involved(world, [None; 2]));
    }

    fn send_to_spawn(&mut self, index: Index, world: WorldId) {
        // A player stays where they are while that world is closed.
        let _ = self.arrival_in(world).and_then(|spawn| self.teleport(index, world, spawn));
    }
}

fn new_player() -> Entity {
    let mut details = Details::default();
    details.player = Some(Player {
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
    Entity {
        body: Body::new(EntityKind::PLAYER, WorldId::default(), DVec3::ZERO, None),
        details: Some(Arc::new(details)),
    }
}
