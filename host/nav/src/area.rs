use std::{array, fmt, ops::RangeInclusive};

use serde::Serialize;

/// A point is a cell's x, y and z.
pub type Point = [i32; 3];

/// A field has at most this many cells along one side.
pub const MAX_SIDE: usize = 4_096;
/// This bound is far beyond any world, and near enough that no sum of coordinates overflows.
const MAX_COORDINATE: u32 = 1 << 29;

/// A box of cells, with both corners included. Its cells go x fastest, then z, then y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "[Point; 2]")]
pub struct Area {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Area {
    /// Returns the box between two corners, which may come in any order. An error says which limit the box is over.
    pub fn between(a: Point, b: Point) -> Result<Self, String> {
        if let Some([x, y, z]) = [a, b].into_iter().find(|at| at.iter().any(|at| at.unsigned_abs() > MAX_COORDINATE)) {
            return Err(format!("a corner is within ±{MAX_COORDINATE}; {x} {y} {z} is not"));
        }
        let area = Self { min: array::from_fn(|i| a[i].min(b[i])), max: array::from_fn(|i| a[i].max(b[i])) };
        match area.size().into_iter().find(|&side| side > MAX_SIDE) {
            Some(side) => Err(format!("a side of a field has at most {MAX_SIDE} cells, not {side}")),
            None => Ok(area),
        }
    }

    /// Returns how many cells the box has along x, y and z.
    #[inline]
    pub fn size(self) -> [usize; 3] {
        array::from_fn(|axis| self.max[axis].abs_diff(self.min[axis]) as usize + 1)
    }

    /// Counts the cells of the box.
    pub fn cells(self) -> usize {
        self.size().into_iter().product()
    }

    /// Says whether a point is in the box.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (0..3).all(|axis| self.span(axis).contains(&point[axis]))
    }

    /// Says whether all of another box is in this one.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// Lists the cells of the box, x fastest, then z, then y.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.row_starts().flat_map(move |[_, y, z]| self.span(0).map(move |x| [x, y, z]))
    }

    /// Returns where a point of the area comes in [`points`](Self::points).
    #[inline]
    pub fn index_of(self, point: Point) -> usize {
        let ([width, _, depth], [x, y, z]) = (self.size(), array::from_fn(|i| (point[i] - self.min[i]) as usize));
        (y * depth + z) * width + x
    }

    pub(crate) fn row_starts(self) -> impl Iterator<Item = Point> {
        self.span(1).flat_map(move |y| self.span(2).map(move |z| [self.min[0], y, z]))
    }

    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let min: Point = array::from_fn(|axis| self.min[axis].max(other.min[axis]));
        let max: Point = array::from_fn(|axis| self.max[axis].min(other.max[axis]));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    #[inline]
    pub(crate) fn span(self, axis: usize) -> RangeInclusive<i32> {
        self.min[axis]..=self.max[axis]
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min: [x0, y0, z0], max: [x1, y1, z1] } = self;
        write!(f, "{x0} {y0} {z0} to {x1} {y1} {z1}")
    }
}

impl From<Area> for [Point; 2] {
    fn from(area: Area) -> Self {
        [area.min, area.max]
    }
}
