//! Finds the blocks that hold a zombie back, from their collision boxes.

use mortar_sdk::Vec3;

use super::{
    cell::{Cell, Side},
    shape::Bounds,
};

/// How high a zombie steps without a jump.
const STEP_HEIGHT: f64 = 0.6;
const JUMP_HEIGHT: f64 = 1.3;
const SOLE: f64 = 0.01;

/// One collision box, where it is in the world.
#[derive(Clone, Copy)]
pub struct Solid {
    pub cell: Cell,
    pub bounds: Bounds,
    pub is_cube: bool,
}

/// A zombie at rest among the boxes around it.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    solids: &'a [Solid],
    feet: Vec3,
}

impl<'a> Footing<'a> {
    /// A jumper is taken to stand where it will land, so that it digs nothing above head height. `None` in a fall.
    pub fn find(solids: &'a [Solid], feet: Vec3) -> Option<Self> {
        let below = Bounds::of_zombie(feet).swept(Vec3::new(0.0, -JUMP_HEIGHT, 0.0));
        let tops = solids.iter().filter(|solid| solid.bounds.overlaps(below)).map(|solid| solid.bounds.high.y);
        let y = tops.filter(|&top| top <= feet.y + SOLE).reduce(f64::max)?;
        Some(Self { solids, feet: Vec3 { y, ..feet } })
    }

    /// The same zombie in the middle of its lane, where a door frame does not catch its shoulder.
    pub fn lined_up(self, side: Side) -> Self {
        let middle = Cell::of_feet(self.feet).feet();
        let feet = if side.x == 0 { Vec3 { x: middle.x, ..self.feet } } else { Vec3 { z: middle.z, ..self.feet } };
        Self { feet, ..self }
    }

    /// What it stands on.
    pub fn supports(self) -> Vec<Solid> {
        let body = Bounds::of_zombie(self.feet);
        self.met(body, Vec3::new(0.0, -SOLE, 0.0))
    }

    /// What must go before it can walk `distance` to one side.
    pub fn obstacles(self, side: Side, distance: f64) -> Vec<Solid> {
        let (body, way) = (Bounds::of_zombie(self.feet), Vec3::new(side.x.into(), 0.0, side.z.into()) * distance);
        let mut met = self.met(body, way);
        let rise = met.iter().map(|solid| solid.bounds.high.y - self.feet.y).fold(0.0, f64::max);
        let up = Vec3::new(0.0, rise, 0.0);
        if rise <= STEP_HEIGHT && self.met(body, up).is_empty() && self.met(body.moved(up), way).is_empty() {
            return Vec::new();
        }
        // Only a rug or a slab under its feet lifts its head as high as a lintel.
        if met.iter().all(|solid| solid.cell.y >= self.feet.y.floor() as i32 + 2) {
            return self.supports();
        }
        met.retain(|solid| solid.cell.y <= Cell::of_feet(self.feet).y + 1);
        met
    }

    /// A body passes out of a box that it is already in.
    fn met(self, body: Bounds, way: Vec3) -> Vec<Solid> {
        let path = body.swept(way);
        self.solids
            .iter()
            .filter(|solid| solid.bounds.overlaps(path) && !solid.bounds.overlaps(body))
            .copied()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Blocks at z = 0 over a floor, each as its x, its y and its height.
    fn held_by(blocks: &[(i32, i32, f64)], x: f64, y: f64) -> Vec<Cell> {
        let solid = |&(x, y, height): &(i32, i32, f64)| {
            let bounds = Bounds { high: Vec3::new(1.0, height, 1.0), ..Bounds::CUBE };
            Solid {
                cell: Cell::new(x, y, 0),
                bounds: bounds.moved(Vec3::new(x.into(), y.into(), 0.0)),
                is_cube: height == 1.0,
            }
        };
        let solids: Vec<Solid> = [(0, -1, 1.0), (1, -1, 1.0)].iter().chain(blocks).map(solid).collect();
        let footing = Footing::find(&solids, Vec3::new(x, y, 0.5)).unwrap();
        footing.obstacles(Side::EAST, 0.1).iter().map(|solid| solid.cell).collect()
    }

    #[test]
    fn a_carpet_holds_only_beside_a_lintel() {
        assert_eq!(held_by(&[(1, 0, 0.0625)], 0.7, 0.0), []);
        assert_eq!(held_by(&[(1, 0, 0.0625), (0, 2, 1.0)], 0.7, 0.0), [Cell::new(1, 0, 0)]);
        assert_eq!(held_by(&[(0, 0, 0.0625), (1, 2, 1.0)], 0.7, 0.0625), [Cell::new(0, 0, 0)]);
    }

    #[test]
    fn a_jumper_is_not_held_by_what_is_above_its_head_when_it_stands() {
        assert_eq!(held_by(&[(1, 2, 1.0)], 0.7, 1.2), []);
    }
}
