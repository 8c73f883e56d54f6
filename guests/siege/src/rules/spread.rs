//! Where a batch of zombies stands: on the ground around a point, and never across a wall from it.

use mortar_sdk::Vec3;

use super::{
    cell::{Cell, Side},
    ground::Surroundings,
    region::Region,
};

const PER_CELL: usize = 2;
/// How far up and down hill a batch may spread.
const RELIEF: i32 = 4;

/// The blocks that [`places`] may look at.
pub fn reach(start: Cell, count: usize) -> Region {
    // A diamond of this radius holds twice the cells needed.
    let radius = (count / PER_CELL).isqrt() as i32 + 4;
    Region::at(start).grown(radius, RELIEF + 1, RELIEF + 1)
}

/// `count` places, nearest first. Where there is too little room, they are shared.
pub fn places(around: &mut impl Surroundings, start: Cell, count: usize) -> Vec<Vec3> {
    let area = reach(start, count);
    let mut seen = vec![false; area.size()[0] * area.size()[2]];
    let column = |cell: Cell| area.index_of(Cell { y: area.low.y, ..cell });
    seen[column(start)] = true;

    let (mut cells, mut done) = (vec![start], 0);
    while let Some(&cell) = cells.get(done).filter(|_| cells.len() * PER_CELL < count) {
        done += 1;
        for beside in Side::ALL.map(|side| cell.beside(side)) {
            if !area.covers(beside) || seen[column(beside)] {
                continue;
            }
            let mut heights = [beside, beside.up(1), beside.below()].into_iter();
            if let Some(next) = heights.find(|&next| around.is_walkable(next) && around.at(next.up(1)).is_open()) {
                seen[column(beside)] = true;
                cells.push(next);
            }
        }
    }
    let used = cells.len().min(count.div_ceil(PER_CELL));
    let shoulder = |index: usize| Vec3::new(0.2, 0.0, 0.2) * if index.is_multiple_of(2) { -1.0 } else { 1.0 };
    (0..count).map(|index| cells[index / PER_CELL % used].feet() + shoulder(index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sketch::Sketch;

    #[test]
    fn a_batch_stays_on_its_side_of_a_wall() {
        let mut corridor = Sketch::of(&["...#..", "..Z#..", "######"]);
        corridor.walls_at_z = vec![-1, 1];
        let places = places(&mut corridor, Cell::new(2, 1, 0), 12);
        let in_cell = |x| places.iter().filter(|&&place| Cell::of_feet(place) == Cell::new(x, 1, 0)).count();
        assert_eq!([0, 1, 2].map(in_cell), [4, 4, 4]);
    }
}
