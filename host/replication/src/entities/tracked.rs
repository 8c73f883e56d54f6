//! One entity as clients last heard of it, and the packets that bring them up to date.

use std::sync::Arc;

use mortar_data::DVec3;
use mortar_protocol::{
    Frames,
    clientbound::{self, Angle, WirePosition},
};
use mortar_world::{Body, Details, Entities, Entity, Index, Row, Traits, Universe};

use super::buffers::Part;
use crate::{
    ids::client_id,
    looks::{self, Facing},
};

/// One entity as clients last heard of it. It is small, since every send reads it.
pub struct Tracked {
    /// This is where its update is among those of its cell, in this send.
    pub shared_update: Option<Part>,
    pub has_moved_since_sync: bool,
    client_id: i32,
    wire_position: WirePosition,
    facing: Facing,
    /// The yaw and the pitch.
    look: (f32, f32),
    outline: Outline,
    /// This is the entity when it was last described. Only a lifeless one's velocity is newer.
    described: Box<Entity>,
}

/// While this stays the same, an entity needs no new description.
#[derive(PartialEq)]
struct Outline {
    health: f64,
    max_health: f64,
    scale: f32,
    traits: Traits,
    /// `described` keeps the details at this address alive, so any change gives the entity another.
    details: usize,
}

impl Tracked {
    /// Notes an entity as it is now, which is how clients are first told of it.
    pub fn new(universe: &Universe, index: Index) -> Self {
        let (entities, facing) = (&universe.entities, Facing::of(universe, index));
        let (body, details) = (entities.body(index), entities.shared_details(index));
        Self {
            shared_update: None,
            has_moved_since_sync: false,
            client_id: client_id(entities.id(index), body.kind),
            wire_position: WirePosition::new(body.position),
            facing,
            look: facing.look_of(&body),
            outline: Outline::of(&body, details),
            described: Box::new(Entity { body, details: details.cloned() }),
        }
    }

    /// Returns the body as it was last described, at the place where clients have it.
    pub fn body(&self) -> Body {
        Body { position: self.wire_position.in_blocks(), ..self.described.body }
    }

    /// Writes the packets that bring clients up to date. With `wants_sync` they give the exact place rather than a
    /// step.
    #[inline(always)]
    pub fn catch_up(&mut self, out: &mut Frames, entities: &Entities, row: &Row, wants_sync: bool) {
        let now = &row.body;
        let (id, wire_position, look) = (self.client_id, WirePosition::new(now.position), self.facing.look_of(now));
        let angles = |(yaw, pitch)| (Angle::from_degrees(yaw), Angle::from_degrees(pitch));
        let turn = (look != self.look).then(|| (angles(self.look), angles(look))).filter(|(old, new)| old != new);
        match (self.wire_position.step_to(wire_position).filter(|_| !wants_sync), turn) {
            (None, _) => clientbound::sync_entity(out, id, now.position, look.0, look.1, now.on_ground),
            (Some([0, 0, 0]), None) => {}
            (Some([0, 0, 0]), Some((_, (yaw, pitch)))) => clientbound::turn_entity(out, id, yaw, pitch, now.on_ground),
            (Some(step), None) => clientbound::move_entity(out, id, step, now.on_ground),
            (Some(step), Some((_, (yaw, pitch)))) => {
                clientbound::move_and_turn_entity(out, id, step, yaw, pitch, now.on_ground);
            }
        }
        self.has_moved_since_sync = !wants_sync && (self.has_moved_since_sync || wire_position != self.wire_position);
        (self.wire_position, self.look) = (wire_position, look);

        if !now.kind.is_living() {
            self.hand_on_velocity(out, now.velocity, now.on_ground);
        } else if let Some((_, (yaw, _))) = turn.filter(|(old, new)| old.0 != new.0) {
            clientbound::turn_head(out, id, yaw);
        }
        if self.outline != Outline::of(now, row.details) {
            self.describe(out, entities, row.index);
        }
    }

    /// A client moves a lifeless entity by itself between updates.
    fn hand_on_velocity(&mut self, out: &mut Frames, velocity: DVec3, on_ground: bool) {
        if std::mem::replace(&mut self.described.body.velocity, velocity).distance(velocity) > 0.2 {
            clientbound::entity_velocity(out, self.client_id, if on_ground { DVec3::ZERO } else { velocity });
        }
    }

    #[cold]
    fn describe(&mut self, out: &mut Frames, entities: &Entities, index: Index) {
        let now = Entity { body: entities.body(index), details: entities.shared_details(index).cloned() };
        looks::describe(out, self.client_id, Some(&self.described), &now);
        self.outline = Outline::of(&now.body, now.details.as_ref());
        *self.described = now;
    }
}

impl Outline {
    #[inline(always)]
    fn of(&Body { health, max_health, scale, traits, .. }: &Body, details: Option<&Arc<Details>>) -> Self {
        Self { health, max_health, scale, traits, details: details.map_or(0, |details| Arc::as_ptr(details).addr()) }
    }
}
