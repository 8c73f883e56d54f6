//! The hordes of all worlds: which exist, and which one a command means.

use std::collections::BTreeMap;

use mortar_sdk::prelude::*;

use super::{horde::Horde, storage, survey::MOST_FIELDS};

pub struct Hordes {
    worlds: Durable<Vec<WorldId>>,
    pub by_world: BTreeMap<WorldId, Horde>,
    /// The phase of the next horde, if one was set beforehand.
    pub next_phase: Durable<u32>,
}

impl Hordes {
    pub fn open() -> Result<Self> {
        let worlds: Durable<Vec<WorldId>> = Durable::open(storage::WORLDS)?;
        let by_world = worlds.iter().map(|&world| Ok((world, Horde::open(world)?))).collect::<Result<_>>()?;
        Ok(Self { worlds, by_world, next_phase: Durable::open(storage::NEXT_PHASE)? })
    }

    pub fn active(&self) -> impl Iterator<Item = (WorldId, &Horde)> {
        self.by_world.iter().filter(|(_, horde)| horde.is_active()).map(|(&world, horde)| (world, horde))
    }

    /// The horde of a world, which is made if there is none.
    pub fn settle_in(&mut self, world: WorldId) -> Result<&mut Horde> {
        if !self.by_world.contains_key(&world) {
            self.make_room()?;
            let phase = std::mem::take(&mut *self.next_phase.edit());
            self.add(world)?.campaign.edit().clock.phase = phase;
        }
        Ok(self.by_world.get_mut(&world).expect("it was just made"))
    }

    /// Each horde needs a field, so their number has the same limit.
    pub fn make_room(&mut self) -> Result {
        if self.by_world.len() >= MOST_FIELDS {
            let Some((&idle, _)) = self.by_world.iter().find(|(_, horde)| !horde.is_active()) else {
                fail!("{MOST_FIELDS} worlds are under siege, which is the most. `siege stop WORLD` frees one.");
            };
            self.remove(idle);
        }
        Ok(())
    }

    /// Gives a horde to a world that has none, once [there is room](Self::make_room).
    pub fn add(&mut self, world: WorldId) -> Result<&mut Horde> {
        let horde = Horde::open(world)?;
        self.worlds.edit().push(world);
        Ok(self.by_world.entry(world).or_insert(horde))
    }

    /// The world whose siege a command typed in `world` is about.
    ///
    /// The console is in the main world. While that has no siege, it means the one that is on elsewhere, but
    /// never a party's game.
    pub fn meant_from(&self, world: WorldId) -> Option<WorldId> {
        let own = self.by_world.get(&world);
        let first = self.active().find(|(_, horde)| !horde.campaign.is_game);
        let elsewhere = first.filter(|_| world == worlds::main_world() && !own.is_some_and(Horde::is_active));
        elsewhere.map(|(world, _)| world).or(own.map(|_| world))
    }

    pub fn remove(&mut self, world: WorldId) {
        if let Some(mut horde) = self.by_world.remove(&world) {
            horde.land.forget();
            storage::forget(&storage::key(world, ""));
            self.worlds.edit().retain(|&known| known != world);
        }
    }

    /// Drops the maps and the fields, whose costs follow from the settings.
    pub fn forget_land(&mut self) {
        self.by_world.values_mut().for_each(|horde| horde.land.forget());
    }
}
