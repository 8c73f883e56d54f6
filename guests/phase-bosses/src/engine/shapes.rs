//! The geometry of zones: which places a shape has, and whom it holds.

use mortar_sdk::random::Dice;
use mortar_sdk::{Vec3, WorldId};
use serde::{Deserialize, Serialize};

use super::act::Scene;
use super::stage::{Being, Place, Role};
use crate::rules::up;
use crate::script::{Form, Zone};

/// A shape has places only this far from its centre.
pub const MAX_ZONE_REACH: f64 = 100.0;
const MAX_HEIGHT: f64 = 384.0;
/// The shapes of one zone have at most this many rows together.
const MOST_ROWS: usize = 45_000;
const MOST_RAY_POINTS: usize = 501;
const LEAST_POINT_GAP: f64 = 0.05;

/// Where a shape lies. Only rays and cones use the second end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Anchor {
    pub world: WorldId,
    pub ends: [Vec3; 2],
    pub final_ends: [Vec3; 2],
}

pub struct Shape {
    centre: Place,
    solid: Solid,
    /// The rim is what lies outside this.
    core: Option<Solid>,
}

#[derive(Clone, Copy)]
enum Solid {
    Cylinder { radius: f64, height: f64 },
    Sphere { radius: f64, is_dome: bool },
    Cuboid(Vec3),
    Ray { step: Vec3, count: usize, radius: f64 },
    Cone { axis: Vec3, radius: f64 },
}

/// `count` places, each one block east of the last.
#[derive(Clone, Copy)]
pub struct Row {
    first: Place,
    pub count: u32,
}

impl Shape {
    /// Makes a shape as it is `age` ticks after its script's start.
    pub fn new(scene: &mut Scene, zone: &Zone, anchor: &Anchor, age: u64, dice: &mut Dice) -> Self {
        let (centre, height) = (Place::new(anchor.world, anchor.ends[0]), zone.height.draw(dice));
        let radii = [zone.radius.draw(dice), zone.inner_radius.draw(dice)];
        let [solid, core] = match zone.form {
            Form::Cylinder => radii.map(|radius| Solid::Cylinder { radius, height }),
            Form::Sphere | Form::Dome => radii.map(|radius| Solid::Sphere { radius, is_dome: zone.form == Form::Dome }),
            Form::Cuboid => [zone.sides, zone.inner_sides].map(|sides| Solid::Cuboid(sides.draw(dice))),
            Form::Cone => radii.map(|radius| Solid::Cone { axis: anchor.ends[1] - anchor.ends[0], radius }),
            _ => return ray(scene, zone, anchor, age, dice),
        };
        Self { centre, solid, core: Some(core) }
    }

    pub fn holds(&self, being: &Being, is_rim: bool) -> bool {
        let is_inside = |solid: Solid| solid.holds(self.centre.position, being);
        being.place.world == self.centre.world
            && is_inside(self.solid)
            && (!is_rim || self.core.is_some_and(|core| !is_inside(core)))
    }

    /// How many points of a ray touch a body.
    pub fn points_touching(&self, being: &Being) -> usize {
        self.solid.points_touching(self.centre.position, being)
    }

    fn add_rows(&self, is_rim: bool, rows: &mut Vec<Row>) {
        let core = self.core.filter(|_| is_rim);
        // Each span of x is given with both ends, and the rim leaves out the core's.
        let mut add = |origin: Place, (least, most): (i32, i32), hole: Option<(i32, i32)>| {
            let spans = match hole.filter(|(from, to)| from <= to) {
                Some((from, to)) => [(least, most.min(from - 1)), (least.max(to + 1), most)],
                None => [(least, most), (1, 0)],
            };
            for (from, to) in spans.into_iter().filter(|(from, to)| from <= to) {
                rows.push(Row {
                    first: origin.shifted(Vec3::new(from.into(), 0.0, 0.0)),
                    count: (to - from + 1) as u32,
                });
            }
            rows.len() < MOST_ROWS
        };
        let at = |y: i32, z: i32| self.centre.shifted(Vec3::new(0.0, y.into(), z.into()));
        let layers = |height: f64| 0..height.min(MAX_HEIGHT).ceil() as i32;
        match (self.solid, core) {
            (Solid::Cylinder { radius, .. } | Solid::Sphere { radius, .. }, _) => {
                let radius = radius.min(MAX_ZONE_REACH);
                let whole = radius as i32;
                let (ys, rise) = match self.solid {
                    Solid::Cylinder { height, .. } => (layers(height), 0),
                    Solid::Sphere { is_dome: true, .. } => (0..whole, 1),
                    _ => (-whole..whole, 1),
                };
                ys.flat_map(|y| (-whole..whole).map(move |z| (y, z))).all(|(y, z)| {
                    let (least, most) = chord(radius, rise * y * y + z * z);
                    let hole = core.map(|core| chord(core.reach(), rise * y * y + z * z));
                    add(at(y, z), (least.max(-whole), most.min(whole - 1)), hole)
                });
            }
            (Solid::Cuboid(sides), _) => {
                let span = |side: f64| {
                    let side = side.min(2.0 * MAX_ZONE_REACH);
                    (-((side / 2.0) as i32), side.ceil() as i32 - (side / 2.0) as i32 - 1)
                };
                let inner = core.and_then(|core| if let Solid::Cuboid(inner) = core { Some(inner) } else { None });
                let ys = layers(sides.y).filter(|&y| inner.is_none_or(|inner| f64::from(y) <= inner.y));
                let (first_z, last_z) = span(sides.z);
                ys.flat_map(|y| (first_z..=last_z).map(move |z| (y, z))).all(|(y, z)| {
                    let half =
                        inner.filter(|inner| z.abs() < (inner.z / 2.0) as i32).map(|inner| (inner.x / 2.0) as i32);
                    add(at(y, z), span(sides.x), half.map(|half| (1i32.saturating_sub(half), half.saturating_sub(1))))
                });
            }
            (Solid::Ray { .. }, _) if is_rim => {}
            (Solid::Ray { step, count, .. }, _) => {
                (0..count).all(|index| add(self.centre.shifted(step * index as f64), (0, 0), None));
            }
            (Solid::Cone { .. }, _) => {
                self.cone_points(core).all(|point| add(self.centre.at(point), (0, 0), None));
            }
        }
    }

    /// Whole-number positions. In a large cone, only every so many are looked at.
    fn cone_points(&self, core: Option<Solid>) -> impl Iterator<Item = Vec3> {
        const MOST_CELLS: f64 = 30_000.0;
        let (tip, solid) = (self.centre.position, self.solid);
        let (axis, radius) = if let Solid::Cone { axis, radius } = solid { (axis, radius) } else { (Vec3::ZERO, 0.0) };
        let [xs, ys, zs] = [(tip.x, axis.x), (tip.y, axis.y), (tip.z, axis.z)].map(|(from, way)| {
            let [least, most] =
                [(way - radius).min(0.0), (way + radius).max(0.0)].map(|it| it.clamp(-MAX_ZONE_REACH, MAX_ZONE_REACH));
            (from + least).ceil() as i32..(from + most).floor() as i32 + 1
        });
        let stride = ((xs.len() * ys.len() * zs.len()) as f64 / MOST_CELLS).cbrt().ceil().max(1.0) as usize;
        let columns = ys.step_by(stride).flat_map(move |y| zs.clone().step_by(stride).map(move |z| (y, z)));
        let cells = columns
            .flat_map(move |(y, z)| xs.clone().step_by(stride).map(move |x| Vec3::new(x.into(), y.into(), z.into())));
        cells.filter(move |&point| {
            solid.cone_holds(point - tip) && core.is_none_or(|core| !core.cone_holds(point - tip))
        })
    }
}

impl Solid {
    fn holds(self, centre: Vec3, being: &Being) -> bool {
        let feet = being.feet() - centre;
        match self {
            Self::Cylinder { radius, height } => {
                being.gap_to(centre).flat().length() < radius && feet.y < height && feet.y + being.height > 0.0
            }
            Self::Sphere { radius, is_dome } => {
                let half_eyes = being.height * if being.role == Role::Player { 0.45 } else { 0.425 };
                (feet + up(half_eyes)).length() <= radius + half_eyes && (!is_dome || feet.y > -1.0)
            }
            Self::Cuboid(sides) => {
                let floor = centre.block().bottom_centre();
                let (gap, feet) = (being.gap_to(floor), being.feet().y - floor.y);
                gap.x < sides.x / 2.0 && gap.z < sides.z / 2.0 && feet < sides.y && feet + being.height > 0.0
            }
            Self::Ray { .. } => self.points_touching(centre, being) > 0,
            Self::Cone { .. } => [0.0, 0.5, 1.0].iter().any(|share| self.cone_holds(feet + up(being.height * share))),
        }
    }

    fn points_touching(self, start: Vec3, being: &Being) -> usize {
        let Self::Ray { step, count, radius } = self else { return 0 };
        // Only the points abreast of the body can touch it.
        let gap = step.length().max(LEAST_POINT_GAP);
        let abreast = (being.feet() - start).dot(step) / (gap * gap);
        let reach = (being.height + being.width + radius) / gap;
        let near = (abreast - reach).max(0.0) as usize..count.min((abreast + reach + 1.0).max(1.0) as usize);
        near.filter(|&index| being.gap_to(start + step * index as f64).length() <= radius).count()
    }

    fn cone_holds(self, from_tip: Vec3) -> bool {
        let Self::Cone { axis, radius } = self else { return false };
        let share = from_tip.dot(axis) / axis.dot(axis);
        (0.0..=1.0).contains(&share) && (from_tip - axis * share).length() <= radius * share + 1e-9
    }

    /// How far it reaches from its centre, where a cylinder counts only its radius.
    fn reach(self) -> f64 {
        match self {
            Self::Cylinder { radius, .. } | Self::Sphere { radius, .. } => radius,
            Self::Cuboid(sides) => sides.length(),
            Self::Ray { step, count, radius } => step.length() * count as f64 + radius,
            Self::Cone { axis, radius } => axis.length() + radius,
        }
    }
}

/// A ball that holds all the shapes.
pub fn bounds(shapes: &[Shape]) -> Option<(Place, f64)> {
    let centre = shapes.first()?.centre;
    let reach = |shape: &Shape| {
        let height = if let Solid::Cylinder { height, .. } = shape.solid { height } else { 0.0 };
        shape.centre.position.distance(centre.position) + shape.solid.reach().hypot(height)
    };
    Some((centre, shapes.iter().map(reach).fold(0.0, f64::max)))
}

pub fn rows(shapes: &[Shape], is_rim: bool) -> Vec<Row> {
    /// A shape with no place at all can cost as much as a full one.
    const MOST_LARGE_SHAPES: usize = 2;
    let (mut rows, mut large) = (Vec::new(), 0);
    for shape in shapes {
        large += usize::from(
            shape.core.is_some()
                && shape.solid.reach() > MAX_ZONE_REACH / 4.0
                && matches!(shape.solid, Solid::Cone { .. } | Solid::Sphere { .. }),
        );
        if rows.len() < MOST_ROWS && large <= MOST_LARGE_SHAPES {
            shape.add_rows(is_rim, &mut rows);
        }
    }
    rows
}

/// Keeps each place with the chance `share`. It draws the gaps, so a thin share of a large zone is cheap.
pub fn sample(rows: &[Row], share: f64, most: usize, dice: &mut Dice) -> Vec<Place> {
    let mut places = Vec::new();
    if share <= 0.0 {
        return places;
    }
    let log_of_miss = (-share).ln_1p();
    let mut gap = || if share < 1.0 { ((1.0 - dice.fraction()).ln() / log_of_miss).floor() } else { 0.0 };
    let mut next = gap();
    for row in rows {
        while next < f64::from(row.count) && places.len() < most {
            places.push(row.first.shifted(Vec3::new(next, 0.0, 0.0)));
            next += 1.0 + gap();
        }
        next -= f64::from(row.count);
    }
    places
}

/// The whole offsets along x that lie less than `radius` from the centre, at this squared distance from the x axis.
fn chord(radius: f64, squared_distance: i32) -> (i32, i32) {
    let room = radius * radius - f64::from(squared_distance);
    let half = if room > 0.0 && radius > 0.0 { room.sqrt().min(MAX_HEIGHT).ceil() as i32 - 1 } else { -1 };
    (-half, half)
}

fn ray(scene: &mut Scene, zone: &Zone, anchor: &Anchor, age: u64, dice: &mut Dice) -> Shape {
    let ticks = zone.animation_ticks.ticks(dice);
    let share = if ticks == 0 { 0.0 } else { age.min(ticks) as f64 / ticks as f64 };
    let slid = if zone.form == Form::TranslatingRay { share } else { 0.0 };
    let [start, end] = [0, 1].map(|end| anchor.ends[end] + (anchor.final_ends[end] - anchor.ends[end]) * slid);
    let radius = zone.point_radius.draw(dice).max(LEAST_POINT_GAP);
    let (mut way, mut gap) = ((end - start).unit(), radius);
    if zone.form == Form::RotatingRay {
        let [yaw, pitch] =
            [0, 1].map(|it| (zone.first_turn[it].draw(dice) + zone.turn[it].draw(dice) * share).to_radians());
        let (yaw, pitch) = (way.z.atan2(way.x) - yaw, way.y.clamp(-1.0, 1.0).asin() + pitch);
        (way, gap) = (Vec3::new(yaw.cos() * pitch.cos(), pitch.sin(), yaw.sin() * pitch.cos()), 2.0 * radius);
    }
    let length = zone.length.unwrap_or(start.distance(end));
    let (centre, step) = (Place::new(anchor.world, start), way * gap);
    let mut count = ((length / gap + 1e-9) as usize).min(MOST_RAY_POINTS - 1) + 1;
    if zone.stops_at_blocks {
        count = (0..count).take_while(|&index| !scene.block(centre.shifted(step * index as f64)).is_solid).count();
    }
    Shape { centre, solid: Solid::Ray { step, count, radius }, core: None }
}
