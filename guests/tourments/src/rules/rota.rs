//! A choice that keeps its share even over a few turns, which dice do not.

use serde::{Deserialize, Serialize};

/// How much of a turn the choice is owed, from 0 up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rotation(f64);

impl Rotation {
    /// A random `credit` varies the order from one fight to the next.
    pub fn starting_at(credit: f64) -> Self {
        Self(credit)
    }

    /// Returns true for `share` of the calls, evenly spread.
    pub fn comes_up(&mut self, share: f64) -> bool {
        let owed = self.0 + share;
        self.0 = owed.fract();
        owed >= 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_65_percent_gives_13_in_20_and_both_outcomes_in_any_three() {
        for credit in [0.01, 0.33, 0.72, 0.99] {
            let mut rota = Rotation::starting_at(credit);
            let turns = [(); 20].map(|()| rota.comes_up(0.65));
            assert_eq!(turns.iter().filter(|&&turn| turn).count(), 13);
            assert!(turns.windows(3).all(|three| three.contains(&true) && three.contains(&false)));
        }
    }
}
