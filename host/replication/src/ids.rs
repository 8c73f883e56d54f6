//! The numbers by which clients know entities.

use mortar_data::EntityKind;
use mortar_world::{EntityId, Index, Universe};

/// A client takes the eight ids after a dragon's for its parts, so dragons' are negative, and this far apart.
const DRAGON_SPACING: i32 = 16;

/// Returns the number by which clients know an entity.
pub fn client_id(id: EntityId, kind: EntityKind) -> i32 {
    if is_dragon(kind) { as_dragon(id) } else { id.low_bits() }
}

/// Says whether a client's number stands for this entity.
pub fn is_client_id_of(number: i32, id: EntityId) -> bool {
    number == id.low_bits() || number == as_dragon(id)
}

/// Finds the entity that a client names, or the dragon whose part it names.
pub fn entity_named(universe: &Universe, number: i32) -> Option<Index> {
    let entities = &universe.entities;
    if number > 0 {
        return entities.find_by_low_bits(number);
    }
    let whole = number.div_euclid(DRAGON_SPACING);
    let index = entities.in_slot(EntityId(whole.unsigned_abs().into()).slot()?)?;
    (client_id(entities.id(index), entities.body(index).kind) == whole * DRAGON_SPACING).then_some(index)
}

/// Says whether a client gives entities of this kind parts with ids of their own.
pub fn is_dragon(kind: EntityKind) -> bool {
    kind == EntityKind::ENDER_DRAGON
}

fn as_dragon(id: EntityId) -> i32 {
    -(id.low_bits() & (i32::MAX / DRAGON_SPACING)) * DRAGON_SPACING
}
