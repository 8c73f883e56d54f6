//! Collision shapes, and what each kind of shape means to a zombie.

use mortar_sdk::Vec3;

use super::cell::{Cell, Side};

pub const HALF_WIDTH: f64 = 0.3;
pub const HEIGHT: f64 = 1.95;
/// Boxes that overlap by less than this only touch.
const EPSILON: f64 = 1e-4;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub const CUBE: Self = Self { low: Vec3::ZERO, high: Vec3::new(1.0, 1.0, 1.0) };

    pub fn of_zombie(feet: Vec3) -> Self {
        Self {
            low: feet - Vec3::new(HALF_WIDTH, 0.0, HALF_WIDTH),
            high: feet + Vec3::new(HALF_WIDTH, HEIGHT, HALF_WIDTH),
        }
    }

    pub fn moved(self, way: Vec3) -> Self {
        Self { low: self.low + way, high: self.high + way }
    }

    /// All the space that the box passes through on a move along one axis.
    pub fn swept(self, way: Vec3) -> Self {
        let part = |pick: fn(f64, f64) -> f64| Vec3::new(pick(way.x, 0.0), pick(way.y, 0.0), pick(way.z, 0.0));
        Self { low: self.low + part(f64::min), high: self.high + part(f64::max) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let is_past = |gap: Vec3| gap.x > EPSILON && gap.y > EPSILON && gap.z > EPSILON;
        is_past(self.high - other.low) && is_past(other.high - self.low)
    }
}

/// The kind of a block's collision shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Empty,
    /// The block is so low that whoever stands on it is still in its cell, as with a carpet.
    Low,
    /// It lies along one side and leaves room to stand, as a door or a ladder does.
    Panel(Side),
    /// It reaches into the cell above, so that it cannot be jumped.
    Tall,
    Partial,
    Cube,
}

impl Form {
    pub fn of(boxes: &[Bounds]) -> Self {
        let top = boxes.iter().map(|bounds| bounds.high.y).fold(0.0, f64::max);
        let lies_along = |side: &Side| {
            let outwards = Vec3::new(side.x.into(), 0.0, side.z.into());
            let is_clear = |corner: Vec3| (corner - Vec3::new(0.5, 0.0, 0.5)).dot(outwards) >= HALF_WIDTH;
            boxes.iter().all(|bounds| is_clear(bounds.low) && is_clear(bounds.high))
        };
        match boxes {
            [] => Self::Empty,
            [Bounds::CUBE] => Self::Cube,
            _ if top > 1.0 => Self::Tall,
            _ if top < Cell::LIFT => Self::Low,
            _ => Side::ALL.into_iter().find(lies_along).map_or(Self::Partial, Self::Panel),
        }
    }

    /// Says whether the blocks around a block of this form decide if it is an obstacle.
    pub fn depends_on_neighbours(self) -> bool {
        matches!(self, Self::Low | Self::Panel(_))
    }

    /// Says whether a zombie must dig a block of this form at `cell` in order to pass there.
    pub fn is_obstacle(self, cell: Cell, mut form_at: impl FnMut(Cell) -> Self) -> bool {
        match self {
            Self::Empty => false,
            // It lifts a zombie's head into the second cell above.
            Self::Low => !form_at(cell.below()).is_bulky() || form_at(cell.up(2)) != Self::Empty,
            // Flat against a wall, it closes no way that was open.
            Self::Panel(side) => !form_at(cell.beside(side)).is_bulky(),
            Self::Tall | Self::Partial | Self::Cube => true,
        }
    }

    fn is_bulky(self) -> bool {
        matches!(self, Self::Tall | Self::Partial | Self::Cube)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(x: f64, y: f64, z: f64) -> Form {
        Form::of(&[Bounds { low: Vec3::ZERO, high: Vec3::new(x, y, z) }])
    }

    #[test]
    fn shapes_are_sorted_by_their_boxes() {
        let forms = [form(1.0, 0.0625, 1.0), form(1.0, 0.5, 1.0), form(1.0, 1.0, 1.0), form(0.6, 1.5, 0.6)];
        assert_eq!(forms, [Form::Low, Form::Partial, Form::Cube, Form::Tall]);
        assert_eq!(form(0.1875, 1.0, 1.0), Form::Panel(Side::WEST));
    }

    #[test]
    fn a_door_is_no_obstacle_against_its_frame_nor_a_carpet_under_the_sky() {
        let cell = Cell::default();
        let cubes_at = |cubes: Vec<Cell>| move |at| if cubes.contains(&at) { Form::Cube } else { Form::Empty };
        let frame = || cubes_at(vec![cell.beside(Side::NORTH), cell.beside(Side::SOUTH)]);
        assert!(!Form::Panel(Side::NORTH).is_obstacle(cell, frame()));
        assert!(Form::Panel(Side::WEST).is_obstacle(cell, frame()));
        assert!(!Form::Low.is_obstacle(cell, cubes_at(vec![cell.below()])));
        assert!(Form::Low.is_obstacle(cell, cubes_at(vec![cell.below(), cell.up(2)])));
    }
}
