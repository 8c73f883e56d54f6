//! Bodies as columns, so that a pass over a horde reads only the parts that it needs.

use std::ops::Range;

use glam::DVec3;
use mortar_data::{EntityKind, WorldId};

use super::{Body, Traits};
use crate::OwnerId;

/// The parts of every body, by slot. A free slot keeps its last body, unread.
#[derive(Default)]
pub(super) struct Bodies {
    pub forms: Vec<Form>,
    pub positions: Vec<DVec3>,
    pub velocities: Vec<DVec3>,
    pub footings: Vec<Footing>,
    pub looks: Vec<Look>,
    pub vitals: Vec<Vitals>,
}

/// What seldom changes about a body.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub kind: EntityKind,
    pub world: WorldId,
    pub owner: Option<OwnerId>,
    pub scale: f32,
    pub traits: Traits,
    pub dormant: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footing {
    pub fall_distance: f32,
    pub on_ground: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Vitals {
    pub health: f64,
    pub max_health: f64,
}

/// One entry of each column. Once this is inlined, the parts that a caller does not use are never read.
pub(super) type Parts = (Form, DVec3, DVec3, Footing, Look, Vitals);

impl Bodies {
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Body {
        let Self { forms, positions, velocities, footings, looks, vitals } = self;
        joined((forms[slot], positions[slot], velocities[slot], footings[slot], looks[slot], vitals[slot]))
    }

    #[inline]
    pub fn set(&mut self, slot: usize, body: &Body) {
        let Self { forms, positions, velocities, footings, looks, vitals } = self;
        (forms[slot], positions[slot], velocities[slot], footings[slot], looks[slot], vitals[slot]) = parted(body);
    }

    pub fn push(&mut self, body: &Body) {
        let (form, position, velocity, footing, look, vitals) = parted(body);
        self.forms.push(form);
        self.positions.push(position);
        self.velocities.push(velocity);
        self.footings.push(footing);
        self.looks.push(look);
        self.vitals.push(vitals);
    }

    /// Lists the bodies in some slots, with one check of bounds for them all.
    #[inline(always)]
    pub fn iter(&self, slots: Range<usize>) -> impl Iterator<Item = Body> + Clone {
        let Self { forms, positions, velocities, footings, looks, vitals } = self;
        let (first, count) = (slots.start, slots.len());
        let (forms, positions, velocities) =
            (&forms[first..][..count], &positions[first..][..count], &velocities[first..][..count]);
        let (footings, looks, vitals) =
            (&footings[first..][..count], &looks[first..][..count], &vitals[first..][..count]);
        let rows = forms.iter().zip(positions).zip(velocities).zip(footings).zip(looks).zip(vitals);
        rows.map(|(((((&form, &position), &velocity), &footing), &look), &vitals)| {
            joined((form, position, velocity, footing, look, vitals))
        })
    }
}

#[inline(always)]
pub(super) fn joined((form, position, velocity, footing, look, vitals): Parts) -> Body {
    let Form { kind, world, owner, scale, traits, dormant } = form;
    let (Footing { fall_distance, on_ground }, Look { yaw, pitch }) = (footing, look);
    let Vitals { health, max_health } = vitals;
    Body {
        kind,
        world,
        owner,
        position,
        velocity,
        yaw,
        pitch,
        health,
        max_health,
        scale,
        fall_distance,
        traits,
        on_ground,
        dormant,
    }
}

#[inline(always)]
pub(super) fn parted(body: &Body) -> Parts {
    let Body { kind, world, owner, scale, traits, dormant, fall_distance, on_ground, yaw, pitch, .. } = *body;
    (
        Form { kind, world, owner, scale, traits, dormant },
        body.position,
        body.velocity,
        Footing { fall_distance, on_ground },
        Look { yaw, pitch },
        Vitals { health: body.health, max_health: body.max_health },
    )
}
