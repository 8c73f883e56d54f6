//! One entity as clients last heard of it, and the packets that bring them up to date.

use std::{ops::Range, sync::Arc};

use mortar_data::DVec3;
use mortar_protocol::{
    Frames,
    clientbound::{self, Angle, WirePosition},
};
use mortar_world::{Body, Entity, EntityId, Index, Universe};

use crate::{
    entities::Cell,
    ids::client_id,
    looks::{self, Facing},
};

/// One entity as clients last heard of it.
pub struct Tracked {
    pub id: EntityId,
    pub client_id: i32,
    pub entity: Entity,
    pub cell: Cell,
    /// This is true if not everyone near the entity sees it, as for a player or an entity with chosen viewers.
    pub is_selective: bool,
    pub has_moved_since_sync: bool,
    /// This is the buffer of its cell in this send, and where its own update is in that.
    pub shared_update: Option<(usize, Range<usize>)>,
    wire_position: WirePosition,
    facing: Facing,
}

impl Tracked {
    /// Notes an entity as it is now, which is how clients are first told of it.
    pub fn new(universe: &Universe, index: Index, cell: Cell, is_selective: bool) -> Self {
        let (entities, body) = (&universe.entities, *universe.entities.body(index));
        Self {
            id: entities.id(index),
            client_id: client_id(entities.id(index), body.kind),
            facing: Facing::of(universe, index),
            entity: Entity { body, details: entities.shared_details(index).cloned() },
            cell,
            is_selective,
            has_moved_since_sync: false,
            shared_update: None,
            wire_position: WirePosition::new(body.position),
        }
    }

    /// Says whether the entity is still as clients last heard of it.
    #[inline]
    pub fn is_current(&self, universe: &Universe, index: Index) -> bool {
        self.entity.body == *universe.entities.body(index) && self.has_same_details(universe, index)
    }

    #[inline]
    fn has_same_details(&self, universe: &Universe, index: Index) -> bool {
        self.entity.details.as_ref().map(Arc::as_ptr) == universe.entities.shared_details(index).map(Arc::as_ptr)
    }

    /// Writes the packets that bring clients up to date. With `wants_sync` they give the exact place rather than a
    /// step.
    #[inline]
    pub fn catch_up(&mut self, out: &mut Frames, universe: &Universe, index: Index, wants_sync: bool) {
        let (id, before, now) = (self.client_id, self.entity.body, universe.entities.body(index));
        let wire_position = WirePosition::new(now.position);
        let (look, old_look) = (self.facing.look_of(now), self.facing.look_of(&before));
        let (yaw, pitch) = (Angle::from_degrees(look.0), Angle::from_degrees(look.1));
        let has_new_yaw = yaw != Angle::from_degrees(old_look.0);
        let has_turned = has_new_yaw || pitch != Angle::from_degrees(old_look.1);
        match self.wire_position.step_to(wire_position).filter(|_| !wants_sync) {
            None => clientbound::sync_entity(out, id, now.position, look.0, look.1, now.on_ground),
            Some([0, 0, 0]) if has_turned => clientbound::turn_entity(out, id, yaw, pitch, now.on_ground),
            Some([0, 0, 0]) => {}
            Some(step) if has_turned => clientbound::move_and_turn_entity(out, id, step, yaw, pitch, now.on_ground),
            Some(step) => clientbound::move_entity(out, id, step, now.on_ground),
        }
        if has_new_yaw && now.kind.is_living() {
            clientbound::turn_head(out, id, yaw);
        }
        // A client moves these by itself between updates.
        if now.velocity != before.velocity && !now.kind.is_living() && now.velocity.distance(before.velocity) > 0.2 {
            clientbound::entity_velocity(out, id, if now.on_ground { DVec3::ZERO } else { now.velocity });
        }
        self.has_moved_since_sync = !wants_sync && (self.has_moved_since_sync || wire_position != self.wire_position);
        self.wire_position = wire_position;

        let looks_of = |body: &Body| (body.health, body.max_health, body.scale, body.traits);
        if looks_of(&before) == looks_of(now) && self.has_same_details(universe, index) {
            self.entity.body = *now;
        } else {
            let now = Entity { body: *now, details: universe.entities.shared_details(index).cloned() };
            looks::describe(out, id, Some(&self.entity), &now);
            self.entity = now;
        }
    }
}
