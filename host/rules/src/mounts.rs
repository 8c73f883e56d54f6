//! Who rides what, and who sees whom.

use mortar_data::DVec3;
use mortar_world::{Entities, MOST_STACKED};

/// A rider sits at this share of its vehicle's height.
const SEAT_HEIGHT: f64 = 0.75;

/// Puts riders on their seats, once vehicles have moved.
pub(crate) fn carry_riders(entities: &mut Entities) {
    let riders = entities.awake_with_details().filter(|(_, details)| details.vehicle.is_some());
    for rider in riders.map(|(index, _)| index).collect::<Vec<_>>() {
        let below = std::iter::successors(entities.vehicle(rider), |&index| entities.vehicle(index)).take(MOST_STACKED);
        let stacked = below.map(|index| entities.body(index)).fold(None, |stack: Option<(f64, DVec3)>, body| {
            Some((stack.map_or(0.0, |(height, _)| height) + body.size().1 * SEAT_HEIGHT, body.position))
        });
        match stacked.map(|(height, bottom)| bottom + DVec3::Y * height) {
            Some(seat) if seat == entities.body(rider).position => {}
            Some(seat) => entities
                .edit_body(rider, |body| (body.position, body.velocity, body.fall_distance) = (seat, DVec3::ZERO, 0.0)),
            None => entities.edit_details(rider, |details| details.vehicle = None),
        }
    }
}
