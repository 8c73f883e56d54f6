//! Who is known to the server: the players who are online, what the others left with, and everyone's account.

mod accounts;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
};

use mortar_data::{DVec3, WorldId};

pub use self::accounts::{Access, Account, Ban, EVERYONE, GROUP_PREFIX, permission_covers, player_key};
use crate::{Digest, Entity, Index};

/// Players by their name in lower case. No plugin's call changes this store, so it keeps no undo.
#[derive(Default)]
pub struct Players {
    pub(crate) online: BTreeMap<String, Index>,
    pub(crate) offline: BTreeMap<String, Entity>,
    pub(crate) accounts: BTreeMap<String, Account>,
    pub(crate) access: Access,
    /// The names whose account or offline record has changed.
    pub(crate) unsaved: BTreeSet<String>,
}

impl Players {
    /// Everyone online, in the order of their names.
    pub fn online(&self) -> impl Iterator<Item = Index> {
        self.online.values().copied()
    }

    /// The online player of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<Index> {
        self.online.get(&name.to_ascii_lowercase()).copied()
    }

    /// The entity that an offline player left as.
    pub fn offline(&self, name: &str) -> Option<&Entity> {
        self.offline.get(&name.to_ascii_lowercase())
    }

    /// Lists the entities that offline players left as, each under its name in lower case, from `after` on.
    pub fn all_offline(&self, after: &str) -> impl Iterator<Item = (&String, &Entity)> {
        self.offline.range::<str, _>((Bound::Excluded(after), Bound::Unbounded))
    }

    /// How many players are kept offline.
    pub fn offline_count(&self) -> usize {
        self.offline.len()
    }

    /// Changes the offline player with this key, if there is one.
    pub fn edit_offline(&mut self, key: &str, change: impl FnOnce(&mut Entity)) {
        if let Some((name, entity)) = self.offline.iter_mut().find(|(_, entity)| entity.player_key() == Some(key)) {
            change(entity);
            self.unsaved.insert(name.clone());
        }
    }

    /// Notes that a player has joined as this entity, which takes the place of their offline record.
    pub fn bring_online(&mut self, name: &str, index: Index) {
        let key = name.to_ascii_lowercase();
        self.offline.remove(&key);
        self.unsaved.insert(key.clone());
        self.online.insert(key, index);
    }

    /// Keeps the entity of a player who has left.
    pub fn put_offline(&mut self, name: &str, entity: Entity) {
        let key = name.to_ascii_lowercase();
        self.online.remove(&key);
        self.unsaved.insert(key.clone());
        self.offline.insert(key, entity);
    }

    /// Gives all who left from a world a new place in it to come back to.
    pub fn move_offline(&mut self, world: WorldId, position: DVec3) {
        for (name, player) in self.offline.iter_mut().filter(|(_, player)| player.body.world == world) {
            player.body.position = position;
            self.unsaved.insert(name.clone());
        }
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.add(&(&self.access, &self.accounts, &self.offline));
    }
}
