//! Gives each enemy an entity for a body, and a turn in every tick.

use std::collections::BTreeMap;

use game_kit::GameClock;
use mortar_sdk::entities::{EntityInfo, Traits};
use mortar_sdk::prelude::*;

use super::hud;
use super::projectiles::Shot;
use super::switches::Switches;
use crate::rules::enemies::sentinel::Trigger;
use crate::rules::enemies::{Enemy, Species};
use crate::rules::settings::Settings;
use crate::rules::turn::{Figure, Turn};

/// Each enemy costs a few host calls a tick. A horde would use `columns` instead.
const MOST_ENEMIES: usize = 1_000;
const TICKS_BETWEEN_SWEEPS: u64 = 100;

pub type ByWorld = BTreeMap<WorldId, Vec<Figure>>;

pub struct Enemies {
    pub minds: DurableMap<EntityId, Enemy>,
    pub projectiles: DurableMap<EntityId, Shot>,
}

/// An enemy with its body, as both were when it was looked up.
pub struct Present {
    pub id: EntityId,
    pub mind: Enemy,
    pub body: EntityInfo,
}

impl Enemies {
    pub fn open() -> Result<Self> {
        Ok(Self { minds: DurableMap::open_whole("enemies")?, projectiles: DurableMap::open_whole("shots")? })
    }

    pub fn is_empty(&self) -> bool {
        self.minds.is_empty() && self.projectiles.is_empty()
    }

    /// A mob that a plugin spawns has no behaviour of its own: it does only what its state machine asks for.
    pub fn spawn(
        &mut self,
        species: Species,
        trigger: Trigger,
        world: WorldId,
        position: Vec3,
        settings: &Settings,
    ) -> Result<EntityId> {
        self.check_room(1)?;
        let profile = settings.profile(species);
        let (motion, extra_hp) = match species {
            Species::Rat | Species::Putride => (Traits::PHYSICS | Traits::GRAVITY, 0),
            Species::Leech => (Traits::PHYSICS, 0),
            // A statue stays where it is put, even in mid-air.
            Species::Sentinel => (Traits::empty(), random::below(u64::from(settings.sentinel.extra_hp) + 1)),
        };
        let id = entities::spawn(world, &profile.body, position)?;
        entities::set_traits(id, motion | Traits::NAME_VISIBLE)?;
        entities::set_scale(id, profile.scale as f32)?;
        entities::set_max_health(id, f64::from(profile.hp) + extra_hp as f64)?;
        let mind = Enemy::new(species, position, trigger);
        hud::update_name_plate(id, &mind, &entities::info(id)?, settings)?;
        self.minds.insert(id, mind);
        Ok(id)
    }

    pub fn check_room(&self, count: usize) -> Result {
        if self.minds.len() + count > MOST_ENEMIES {
            fail!("There is room for {MOST_ENEMIES} enemies. `tourments clear` removes those of a world.");
        }
        Ok(())
    }

    pub fn find(&self, id: EntityId) -> Option<Present> {
        let mind = self.minds.get(&id).filter(|_| entities::exists(id))?;
        Some(Present { id, mind: mind.clone(), body: entities::info(id).ok()? })
    }

    pub fn present(&self) -> Vec<Present> {
        self.minds.keys().filter_map(|&id| self.find(id)).collect()
    }

    pub fn present_in(&self, world: WorldId) -> Vec<Present> {
        self.present().into_iter().filter(|enemy| enemy.body.in_world == world).collect()
    }

    /// Lists a world's projectiles, each with its position.
    pub fn projectiles_in(&self, world: WorldId) -> Vec<(EntityId, Vec3)> {
        let flying = self.projectiles.keys().filter(|&&id| entities::exists(id));
        let bodies = flying.filter_map(|&id| Some((id, entities::info(id).ok()?)));
        bodies.filter(|(_, body)| body.in_world == world).map(|(id, body)| (id, body.position)).collect()
    }

    /// A level goes by its own clock, and any other world by the server's.
    pub fn tick(
        &mut self,
        now: u64,
        clocks: &BTreeMap<WorldId, GameClock>,
        present: &[Present],
        heroes: &ByWorld,
        switches: &Switches,
        settings: &Settings,
    ) {
        let mut rats = ByWorld::new();
        for rat in present.iter().filter(|enemy| enemy.mind.species() == Species::Rat) {
            rats.entry(rat.body.in_world).or_default().push(Figure { id: rat.id, feet: rat.body.position });
        }
        for enemy in present {
            let world = enemy.body.in_world;
            let clock = clocks.get(&world).copied().unwrap_or_default();
            // The boss may have eaten it earlier in this tick.
            if clock.is_paused() || !self.minds.contains_key(&enemy.id) {
                continue;
            }
            let mut turn = Turn {
                now: clock.at(now),
                position: enemy.body.position,
                on_ground: enemy.body.on_ground,
                heroes: heroes.get(&world).map_or(&[], Vec::as_slice),
                rats: rats.get(&world).map_or(&[], Vec::as_slice),
                variables: switches.variables(world),
                settings,
                dice: &mut random::fraction,
                acts: Vec::new(),
            };
            // The host refuses a few things, such as a shot from beyond the world's edge. That is no cause for a fault.
            if let Err(cause) = self.play_turn(enemy, &mut turn) {
                log::debug(format_args!("enemy {} lost a turn: {cause}", enemy.id));
            }
        }
        if now.is_multiple_of(TICKS_BETWEEN_SWEEPS) {
            self.forget_the_gone();
        }
    }

    fn play_turn(&mut self, enemy: &Present, turn: &mut Turn) -> Result {
        let mut mind = enemy.mind.clone();
        mind.think(turn);
        // Most ticks change no state, and so store nothing.
        if mind != enemy.mind {
            hud::update_name_plate(enemy.id, &mind, &enemy.body, turn.settings)?;
            self.minds.insert(enemy.id, mind);
        }
        turn.acts.drain(..).try_for_each(|act| self.perform(act, enemy, turn.settings))
    }

    /// Takes an enemy or a projectile away, without a death.
    pub fn remove(&mut self, id: EntityId) -> Result {
        self.minds.remove(&id);
        self.projectiles.remove(&id);
        Ok(columns::remove(&[id])?)
    }

    /// An entity can go without a death: its world may be removed.
    pub fn forget_the_gone(&mut self) {
        let known = self.minds.keys().chain(self.projectiles.keys()).copied();
        for id in known.filter(|&id| !entities::exists(id)).collect::<Vec<_>>() {
            self.minds.remove(&id);
            self.projectiles.remove(&id);
        }
    }
}
