//! The phases of one boss, and when it moves from one to the next.

use serde::{Deserialize, Serialize};

/// Thresholds closer than this keep the order that they were written in.
const SAME_THRESHOLD: f64 = 0.01;
/// This slack keeps rounding from stopping a hit that lands on a threshold from crossing it.
const ROUNDING: f64 = 1e-9;
/// A phase cannot begin dead.
pub const LEAST_SHARE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// The file's name without its extension.
    pub file: String,
    /// The share of its maximum health that the boss begins this phase with.
    pub share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    phases: Vec<Phase>,
    current: usize,
}

impl Chain {
    pub fn new(first_file: &str, later: impl IntoIterator<Item = Phase>) -> Self {
        let mut phases = vec![Phase { file: first_file.to_owned(), share: 1.0 }];
        for phase in later {
            let comes_later = |other: &&Phase| phase.share - other.share >= SAME_THRESHOLD - ROUNDING;
            let place = phases.len() - phases.iter().rev().take_while(comes_later).count();
            phases.insert(place, Phase { share: phase.share.max(LEAST_SHARE), ..phase });
        }
        Self { phases, current: 0 }
    }

    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    pub fn first(&self) -> &Phase {
        &self.phases[0]
    }

    pub fn current(&self) -> &Phase {
        &self.phases[self.current]
    }

    pub fn next(&self) -> Option<&Phase> {
        self.phases.get(self.current + 1)
    }

    /// Counted from 1.
    pub fn number(&self) -> usize {
        self.current + 1
    }

    /// Says whether a boss with this share of its health is due for its next phase. It must have been hurt in this one,
    /// so that each of two equal thresholds gets its turn.
    pub fn is_due(&self, share: f64) -> bool {
        share < self.current().share - ROUNDING && self.next().is_some_and(|next| share <= next.share + ROUNDING)
    }

    /// One step, however far the health fell.
    pub fn advance(&mut self) {
        self.current = (self.current + 1).min(self.phases.len() - 1);
    }

    pub fn rewind(&mut self) {
        self.current = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(later: &[(&str, f64)]) -> Chain {
        Chain::new("first", later.iter().map(|&(file, share)| Phase { file: file.into(), share }))
    }

    fn files(chain: &Chain) -> Vec<&str> {
        chain.phases().iter().map(|phase| phase.file.as_str()).collect()
    }

    #[test]
    fn phases_are_sorted_by_falling_threshold_unless_they_are_close() {
        assert_eq!(files(&chain(&[("c", 0.3), ("a", 1.0), ("b", 0.6)])), ["first", "a", "b", "c"]);
        assert_eq!(files(&chain(&[("a", 0.5), ("b", 0.505), ("c", 0.5)])), ["first", "a", "b", "c"]);
        assert_eq!(files(&chain(&[("b", 0.29), ("a", 0.3)])), ["first", "a", "b"]);
    }

    #[test]
    fn equality_crosses() {
        let chain = chain(&[("second", 0.6)]);
        assert!(chain.is_due((1700.0 - 680.0) / 1700.0));
        assert!(!chain.is_due(1020.01 / 1700.0));
    }

    #[test]
    fn each_of_two_equal_thresholds_needs_a_hit() {
        let mut chain = chain(&[("a", 0.5), ("b", 0.5)]);
        chain.advance();
        assert!(!chain.is_due(0.5));
        assert!(chain.is_due(0.499));
        chain.advance();
        assert!(!chain.is_due(0.001));
        assert_eq!(chain.number(), 3);
    }
}
