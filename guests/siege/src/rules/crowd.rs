//! Who is where, rebuilt each tick for a few instructions a zombie.

use super::cell::Cell;

/// Columns this far apart share a list.
const SIDE: i32 = 256;
/// A column's entry is its count above these bits, and in them the last zombie's index plus one.
const INDEX_BITS: u32 = 24;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
/// A query looks at no more in one column, so that a pile cannot make it dear.
const MOST_PER_COLUMN: usize = 32;

pub struct Crowd {
    pub cells: Vec<Cell>,
    columns: Box<[u32; (SIDE * SIDE) as usize]>,
    /// For each zombie, this holds the index plus one of the one before it in its column.
    earlier: Vec<u32>,
}

impl Crowd {
    pub fn new(cells: Vec<Cell>) -> Self {
        let mut columns: Box<[u32; _]> = vec![0; (SIDE * SIDE) as usize].try_into().expect("the lengths are equal");
        let link = |(number, cell): (u32, &Cell)| {
            let entry = &mut columns[column_of(cell.x, cell.z)];
            let count = ((*entry >> INDEX_BITS) + 1).min(u8::MAX.into());
            std::mem::replace(entry, count << INDEX_BITS | number) & INDEX_MASK
        };
        let earlier = (1..cells.len() as u32 + 1).zip(&cells).map(link).collect();
        Self { cells, columns, earlier }
    }

    #[inline]
    pub fn count_in_column(&self, x: i32, z: i32) -> u32 {
        self.columns[column_of(x, z)] >> INDEX_BITS
    }

    /// The indices of the zombies whose cells are within `radius` of `centre`.
    pub fn within(&self, radius: f64, centre: Cell) -> impl Iterator<Item = usize> {
        let reach = (radius as i32).min(SIDE / 2 - 1);
        (-reach..=reach)
            .flat_map(move |z| (-reach..=reach).map(move |x| column_of(centre.x + x, centre.z + z)))
            .flat_map(move |column| {
                let index = |number: u32| (number as usize).checked_sub(1);
                std::iter::successors(index(self.columns[column] & INDEX_MASK), move |&at| index(self.earlier[at]))
                    .take(MOST_PER_COLUMN)
            })
            .filter(move |&zombie| self.cells[zombie].is_within(radius, centre))
    }
}

#[inline]
fn column_of(x: i32, z: i32) -> usize {
    ((z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use mortar_sdk::random::Dice;

    #[test]
    fn a_query_finds_what_a_full_scan_finds() {
        let mut dice = Dice::with_seed(1);
        let mut near = |far: i32| dice.whole(0, 20) as i32 - 10 + far;
        let cells: Vec<Cell> = (0..2_000).map(|index| Cell::new(near(index % 2 * SIDE), near(0), near(0))).collect();
        let crowd = Crowd::new(cells.clone());
        for radius in [0.0, 3.0, 7.5, 200.0] {
            let mut found: Vec<usize> = crowd.within(radius, cells[0]).collect();
            found.sort_unstable();
            let scanned = (0..cells.len()).filter(|&index| cells[index].is_within(radius, cells[0]));
            assert_eq!(found, scanned.collect::<Vec<_>>());
        }
    }
}
