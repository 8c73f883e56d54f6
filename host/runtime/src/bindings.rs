//! The generated bindings, and conversions between their types and the world's.

use mortar_data as data;
use mortar_data::{BlockState, DVec3, WorldId};
use mortar_world::{self as world, EntityId};
use serde::{Serialize, Serializer};

use self::mortar::plugin::{combat, entities, leases, mobs, players, types, worlds};

wasmtime::component::bindgen!({
    path: "../../wit",
    world: "plugin",
    imports: { default: trappable },
    with: { "mortar:plugin/budget": crate::imports::budget },
    // Commands and displays go into the game's hash.
    additional_derives: [serde::Serialize],
});

impl From<data::Error> for types::Error {
    fn from(error: data::Error) -> Self {
        match error {
            data::Error::NotFound(text) => Self::NotFound(text),
            data::Error::Invalid(text) => Self::Invalid(text),
            data::Error::Denied(text) => Self::Denied(text),
            data::Error::OverLimit(text) => Self::OverLimit(text),
        }
    }
}

/// Conversions both ways between two types with the same fields or cases.
macro_rules! same_shape {
    ($ours:ty, $theirs:ty, struct $fields:tt) => {
        same_shape!(@fields $ours, $theirs, $fields);
        same_shape!(@fields $theirs, $ours, $fields);
    };
    ($ours:ty, $theirs:ty, enum $cases:tt) => {
        same_shape!(@cases $ours, $theirs, $cases);
        same_shape!(@cases $theirs, $ours, $cases);
    };
    (@fields $from:ty, $to:ty, { $($field:ident),* }) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Self { $($field: value.$field),* }
            }
        }
    };
    (@cases $from:ty, $to:ty, { $($case:ident),* }) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value { $(<$from>::$case => Self::$case),* }
            }
        }
    };
}

same_shape!(DVec3, types::Vec3, struct { x, y, z });
same_shape!(data::BlockPos, types::BlockPos, struct { x, y, z });
same_shape!(data::EquipmentSlot, entities::Slot, enum { MainHand, OffHand, Head, Chest, Legs, Feet });
same_shape!(data::GameMode, players::GameMode, enum { Survival, Creative, Adventure, Spectator });
same_shape!(data::Face, types::Face, enum { Down, Up, North, South, West, East });
same_shape!(data::Weather, worlds::Weather, enum { Clear, Rain, Thunder });
same_shape!(world::Nourishment, players::Nourishment, struct { food, saturation });
same_shape!(world::Skin, types::Skin, struct { value, signature });
same_shape!(mortar_rules::melee::Blow, combat::Blow, enum { OutOfReach, TooSoon, Struck });

/// Converts flags between the WIT and the host. It also makes them saveable, since `additional_derives` passes over
/// flags but not the records with them.
macro_rules! same_flags {
    ($ours:ty, $theirs:ty, $flags:tt) => {
        same_flags!(@convert $ours, $theirs, $flags);
        same_flags!(@convert $theirs, $ours, $flags);

        impl Serialize for $theirs {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$ours>::from(*self).serialize(serializer)
            }
        }
    };
    (@convert $from:ty, $to:ty, [$($flag:ident),*]) => {
        impl From<$from> for $to {
            fn from(flags: $from) -> Self {
                Self::empty() $(| if flags.contains(<$from>::$flag) { Self::$flag } else { Self::empty() })*
            }
        }
    };
}

same_flags!(
    world::Traits,
    entities::Traits,
    [PHYSICS, GRAVITY, INVULNERABLE, INVISIBLE, GLOWING, SILENT, NAME_VISIBLE, JOSTLES]
);
same_flags!(world::Habits, mobs::Habits, [HUNTS, MOVES, ATTACKS, MULTIPLIES, BREAKS_BLOCKS]);
same_flags!(
    world::Instincts,
    mobs::Instincts,
    [WANDERS, NEEDS_SIGHT, HITS_BACK, AFFLICTS, FLEES, DEFENDS, LEAVES_ON_PEACEFUL]
);
same_flags!(world::LeaseParts, leases::Parts, [PLACE, INVENTORY, GAME_MODE, HEALTH, EXPERIENCE, EFFECTS, ATTRIBUTES]);

impl From<world::Location> for types::Location {
    fn from(world::Location { world, position, yaw, pitch }: world::Location) -> Self {
        Self { in_world: world.0, position: position.into(), yaw, pitch }
    }
}

impl From<types::Location> for world::Location {
    fn from(types::Location { in_world, position, yaw, pitch }: types::Location) -> Self {
        Self { world: WorldId(in_world), position: position.into(), yaw, pitch }
    }
}

impl From<world::ChatMessage> for types::ChatMessage {
    fn from(world::ChatMessage { player, before, text, after, recipients }: world::ChatMessage) -> Self {
        let recipients = recipients.map(|ids| ids.into_iter().map(|id| id.0).collect());
        Self { player: player.0, before, text, after, recipients }
    }
}

impl From<world::Behaviour> for mobs::Behaviour {
    fn from(world::Behaviour { habits, speed, damage, range }: world::Behaviour) -> Self {
        Self { habits: habits.into(), speed, damage, range }
    }
}

impl From<mobs::Behaviour> for world::Behaviour {
    fn from(mobs::Behaviour { habits, speed, damage, range }: mobs::Behaviour) -> Self {
        Self { habits: habits.into(), speed, damage, range }
    }
}

impl From<&data::ItemStack> for types::ItemStack {
    fn from(stack: &data::ItemStack) -> Self {
        let (name, lore) = (stack.components.name().map(str::to_owned), stack.components.lore().to_vec());
        Self { item: stack.item_text(), count: stack.count, name, lore }
    }
}

impl TryFrom<types::ItemStack> for data::ItemStack {
    type Error = data::Error;

    fn try_from(stack: types::ItemStack) -> data::Result<Self> {
        Self::parse(&stack.item, stack.count)?.labelled(stack.name, stack.lore)
    }
}

impl From<&world::Damage> for types::Damage {
    fn from(hit: &world::Damage) -> Self {
        Self {
            target: hit.target.0,
            amount: hit.amount,
            cause: hit.cause.clone(),
            attacker: hit.attacker.map(|id| id.0),
        }
    }
}

impl From<types::Damage> for world::Damage {
    fn from(hit: types::Damage) -> Self {
        Self {
            target: EntityId(hit.target),
            amount: hit.amount,
            cause: hit.cause,
            attacker: hit.attacker.map(EntityId),
            push: None,
            is_players_own: false,
            weapon: None,
        }
    }
}

impl From<world::BlockChange> for types::BlockChange {
    fn from(change: world::BlockChange) -> Self {
        let world::BlockChange { world, position, block, actor } = change;
        Self { in_world: world.0, position: position.into(), block: block.id(), actor: actor.map(|id| id.0) }
    }
}

impl TryFrom<types::BlockChange> for world::BlockChange {
    type Error = data::Error;

    fn try_from(change: types::BlockChange) -> data::Result<Self> {
        let types::BlockChange { in_world, position, block, actor } = change;
        Ok(Self {
            world: WorldId(in_world),
            position: position.into(),
            block: block_state(block)?,
            actor: actor.map(EntityId),
        })
    }
}

/// Returns the block state with a guest's id, or an error if there is none.
pub fn block_state(id: u16) -> data::Result<BlockState> {
    BlockState::from_id(id.into()).ok_or_else(|| data::Error::NotFound(format!("there is no block state {id}")))
}
