use std::time::Instant;

const BURST_SECONDS: f64 = 4.0;

/// A token bucket.
pub struct TokenBucket {
    per_second: f64,
    left: f64,
    updated: Instant,
}

impl TokenBucket {
    /// Makes a full bucket that refills at this rate.
    pub fn new(per_second: u32, now: Instant) -> Self {
        let per_second = f64::from(per_second);
        Self { per_second, left: per_second * BURST_SECONDS, updated: now }
    }

    /// Takes `amount` out of the bucket, and says whether that much was left.
    pub fn spend(&mut self, amount: usize, now: Instant) -> bool {
        let earned = now.duration_since(self.updated).as_secs_f64() * self.per_second;
        self.left = (self.left + earned).min(self.per_second * BURST_SECONDS) - amount as f64;
        self.updated = now;
        self.left >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_steady_rate_lasts_and_silence_saves_up_only_one_burst() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut allowance = TokenBucket::new(10, start);
        assert!((1..100).all(|second| allowance.spend(10, at(second))));
        assert!(allowance.spend(40, at(1000)));
        assert!(!allowance.spend(1, at(1000)));
    }
}
