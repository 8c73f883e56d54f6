//! The biomes of land that has none of its own, and of worlds that number theirs.

use crate::{Biome, Dimension, generated::biomes::NUMBERED};

/// This is 1.17.1, whose names the table of numbers has.
const NUMBERED_DATA_VERSION: i32 = 2730;

impl Biome {
    /// Returns the biome of land for which no map gave one.
    pub fn usual_in(dimension: Dimension) -> Self {
        match dimension {
            Dimension::Overworld => Self::PLAINS,
            Dimension::Nether => Self::NETHER_WASTES,
            Dimension::End => Self::THE_END,
        }
    }

    /// Finds a biome by the number that it had in worlds from before 1.18.
    pub fn from_old_number(number: i32) -> Option<Self> {
        let entry = NUMBERED.binary_search_by_key(&number, |&(known, _)| known).ok()?;
        Self::find_at(NUMBERED[entry].1, NUMBERED_DATA_VERSION)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_old_number_is_a_biome_of_today() {
        assert!(NUMBERED.iter().all(|&(number, _)| Biome::from_old_number(number).is_some()));
        let names = [0, 3, 8, 12, 127, 155].map(|number| Biome::from_old_number(number).unwrap().name());
        let expected =
            ["ocean", "windswept_hills", "nether_wastes", "snowy_plains", "the_void", "old_growth_birch_forest"];
        assert_eq!(names, expected);
        assert_eq!((Biome::from_old_number(99), Biome::PLAINS.id()), (None, 40));
    }
}
