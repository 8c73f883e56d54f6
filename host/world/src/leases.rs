//! The players that plugins have borrowed, and what is kept for them meanwhile.

use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{Attribute, GameMode, ItemStack, Slots};
use serde::Serialize;

use crate::{
    Digest, Location, Nourishment, OwnerId, StatusEffect,
    undo::{UndoLog, Undoable},
};

bitflags::bitflags! {
    /// What a lease gives back.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct LeaseParts: u8 {
        const PLACE = 1;
        const INVENTORY = 1 << 1;
        const GAME_MODE = 1 << 2;
        const HEALTH = 1 << 3;
        const EXPERIENCE = 1 << 4;
        const EFFECTS = 1 << 5;
        const ATTRIBUTES = 1 << 6;
    }
}

/// A plugin's hold on one player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lease {
    pub holder: OwnerId,
    pub kept: Belongings,
    /// A player who goes offline has this long to come back.
    pub wait_ticks: u32,
    /// It is set while the player is offline.
    pub ends_at_tick: Option<u64>,
    /// The holder has let go of a player who is offline. Their things go back once its call is over.
    pub is_released: bool,
}

/// The parts of a player that were put away.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Belongings {
    pub place: Option<Location>,
    pub items: Option<Carried>,
    pub game_mode: Option<GameMode>,
    /// This is the health, and its maximum.
    pub health: Option<(f64, f64)>,
    /// It is put away with the health.
    pub nourishment: Option<Nourishment>,
    pub experience_points: Option<u32>,
    /// Each ends at the tick that it would if it were given back at tick 0.
    pub effects: Option<Vec<StatusEffect>>,
    /// It is put away with the effects.
    pub absorption: f64,
    /// These are the base values that are not the usual, and the scale.
    pub attributes: Option<(Vec<(Attribute, f64)>, f32)>,
}

/// Every item that a player has on them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Carried {
    pub inventory: Slots,
    pub equipment: [Option<ItemStack>; 6],
    pub cursor: Option<ItemStack>,
    /// What lay in their crafting grid, and found no room in the inventory.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grid: Slots,
    pub held_slot: usize,
}

impl Belongings {
    /// Returns the parts that are here.
    pub fn parts(&self) -> LeaseParts {
        let Self {
            place,
            items,
            game_mode,
            health,
            experience_points,
            effects,
            attributes,
            nourishment: _,
            absorption: _,
        } = self;
        let parts = [
            place.map(|_| LeaseParts::PLACE),
            items.as_ref().map(|_| LeaseParts::INVENTORY),
            game_mode.map(|_| LeaseParts::GAME_MODE),
            health.map(|_| LeaseParts::HEALTH),
            experience_points.map(|_| LeaseParts::EXPERIENCE),
            effects.as_ref().map(|_| LeaseParts::EFFECTS),
            attributes.as_ref().map(|_| LeaseParts::ATTRIBUTES),
        ];
        parts.into_iter().flatten().collect()
    }
}

/// Every lease, by its player's key.
#[derive(Default)]
pub struct Leases {
    pub(crate) held: BTreeMap<String, Arc<Lease>>,
    /// The holders of these wait for their files. Each player has their own things, and the game's are kept instead.
    pub(crate) paused: Vec<(String, Arc<Lease>)>,
    undo: UndoLog<Self>,
}

impl Undoable for Leases {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

impl Leases {
    /// The lease of the player with this key.
    pub fn get(&self, key: &str) -> Option<&Arc<Lease>> {
        self.held.get(key)
    }

    /// Every lease, in the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&String, &Arc<Lease>)> {
        self.held.iter()
    }

    /// Sets or removes a lease, and returns the one that was there.
    pub fn replace(&mut self, key: &str, lease: Option<Lease>) -> Option<Arc<Lease>> {
        let before = self.held.remove(key);
        self.held.extend(lease.map(|lease| (key.to_owned(), Arc::new(lease))));
        let (key, kept) = (key.to_owned(), before.clone());
        self.undo.push(move |store| {
            store.held.remove(&key);
            store.held.extend(kept.map(|lease| (key, lease)));
        });
        before
    }

    /// Keeps a lease aside until its holder goes on. No plugin's call does this, so it has no undo.
    pub fn pause(&mut self, key: String, lease: Lease) {
        self.paused.push((key, Arc::new(lease)));
    }

    /// Whether any lease is kept aside for a plugin.
    pub fn has_paused(&self, holder: OwnerId) -> bool {
        self.paused.iter().any(|(_, lease)| lease.holder == holder)
    }

    /// Takes the leases that were kept aside for a plugin.
    pub fn take_paused(&mut self, holder: OwnerId) -> Vec<(String, Arc<Lease>)> {
        self.paused.extract_if(.., |(_, lease)| lease.holder == holder).collect()
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.add(&(&self.held, &self.paused));
    }
}
