//! Who rides what, and who sees whom.

use glam::DVec3;
use mortar_data::{Error, Result};

use crate::{EntityId, Universe, entities::Index};

const MOST_STACKED: usize = 8;
const MOST_VIEWERS: usize = 256;
/// A rider sits at this share of its vehicle's height.
const SEAT_HEIGHT: f64 = 0.75;

impl Universe {
    pub fn set_vehicle(&mut self, rider: Index, vehicle: Option<EntityId>) -> Result<()> {
        if let Some(vehicle) = vehicle.map(|id| self.entities.index(id)).transpose()? {
            let below: Vec<Index> =
                std::iter::successors(Some(vehicle), |&index| self.vehicle(index)).take(MOST_STACKED).collect();
            if below.contains(&rider) || below.len() == MOST_STACKED {
                return Err(Error::Invalid(format!(
                    "an entity cannot ride itself, and a stack is at most {MOST_STACKED} high"
                )));
            }
            if self.entities.body(vehicle).world != self.entities.body(rider).world {
                return Err(Error::Invalid("a rider and its vehicle must be in one world".to_owned()));
            }
        }
        if self.entities.details(rider).vehicle != vehicle {
            self.edit_details(rider, |details| details.vehicle = vehicle);
        }
        Ok(())
    }

    /// What an entity rides, if that is still there.
    pub fn vehicle(&self, rider: Index) -> Option<Index> {
        let vehicle = self.entities.find(self.entities.details(rider).vehicle?)?;
        (self.entities.body(vehicle).world == self.entities.body(rider).world).then_some(vehicle)
    }

    /// `None` shows the entity to everyone.
    pub fn set_viewers(&mut self, index: Index, viewers: Option<Vec<EntityId>>) -> Result<()> {
        if viewers.as_ref().is_some_and(|viewers| viewers.len() > MOST_VIEWERS) {
            return Err(Error::Invalid(format!("an entity has at most {MOST_VIEWERS} viewers")));
        }
        self.edit_details(index, |details| details.viewers = viewers);
        Ok(())
    }

    /// Call it once vehicles have moved.
    pub(crate) fn carry_riders(&mut self) {
        let riders = self.entities.awake_with_details().filter(|(_, details)| details.vehicle.is_some());
        for rider in riders.map(|(index, _)| index).collect::<Vec<_>>() {
            let below = std::iter::successors(self.vehicle(rider), |&index| self.vehicle(index)).take(MOST_STACKED);
            let stacked =
                below.map(|index| self.entities.body(index)).fold(None, |stack: Option<(f64, DVec3)>, body| {
                    Some((stack.map_or(0.0, |(height, _)| height) + body.size().1 * SEAT_HEIGHT, body.position))
                });
            match stacked.map(|(height, bottom)| bottom + DVec3::Y * height) {
                Some(seat) if seat == self.entities.body(rider).position => {}
                Some(seat) => self.edit_body(rider, |body| {
                    (body.position, body.velocity, body.fall_distance) = (seat, DVec3::ZERO, 0.0)
                }),
                None => self.edit_details(rider, |details| details.vehicle = None),
            }
        }
    }
}
