//! The living bosses, by id and by body.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::prelude::*;

use super::boss::{Boss, BossId};
use super::clock;

pub struct Roster {
    bosses: DurableMap<BossId, Boss>,
    by_body: BTreeMap<EntityId, BossId>,
}

impl Roster {
    pub fn open() -> Result<Self> {
        let bosses = DurableMap::<BossId, Boss>::open_whole("bosses")?;
        let by_body = bosses.values().flat_map(|boss| bodies(boss).map(|body| (body, boss.id))).collect();
        Ok(Self { bosses, by_body })
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Boss> {
        self.bosses.values()
    }

    pub fn get(&self, id: BossId) -> Option<&Boss> {
        self.bosses.get(&id)
    }

    /// The boss that has this body, or had it in its previous phase.
    pub fn of_body(&self, entity: EntityId) -> Option<&Boss> {
        self.get(*self.by_body.get(&entity)?)
    }

    /// The boss whose body this is now.
    pub fn in_body(&self, entity: EntityId) -> Option<&Boss> {
        self.of_body(entity).filter(|boss| boss.body == entity)
    }

    /// Stores a boss, unless it is unchanged.
    pub fn put(&mut self, boss: Boss) {
        match self.bosses.get(&boss.id) {
            Some(stored) if *stored == boss => return,
            Some(stored) => bodies(stored).for_each(|body| _ = self.by_body.remove(&body)),
            None if self.bosses.is_empty() => clock::start(),
            None => {}
        }
        self.by_body.extend(bodies(&boss).map(|body| (body, boss.id)));
        self.bosses.insert(boss.id, boss);
    }

    /// The ids of the files of all their phases.
    pub fn files(&self) -> BTreeSet<String> {
        let phases = self.bosses.values().flat_map(|boss| boss.chain.phases());
        phases.map(|phase| &phase.file).collect::<BTreeSet<_>>().into_iter().cloned().collect()
    }

    pub fn remove(&mut self, id: BossId) {
        for body in self.bosses.remove(&id).iter().flat_map(bodies) {
            self.by_body.remove(&body);
        }
    }
}

fn bodies(boss: &Boss) -> impl Iterator<Item = EntityId> + use<> {
    boss.former_body.into_iter().chain([boss.body])
}
