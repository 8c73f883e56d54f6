//! What building costs, and what selling and finishing a wave pay.

use super::TICKS_PER_SECOND;

const TOWERS_AT_BASE_PRICE: usize = 15;
pub const FULL_REFUND_TICKS: u64 = 5 * TICKS_PER_SECOND;

/// The price of one more tower when `standing` are on the board.
pub fn tower(base_cost: u64, standing: usize) -> u64 {
    if standing < TOWERS_AT_BASE_PRICE { base_cost } else { base_cost + (standing as u64 / 10) * 12 / 10 }
}

/// The price of leaving `tier` (from 1), for a tower that was bought at `price`.
pub fn upgrade(price: u64, tier: u32) -> u64 {
    price * 4u64.pow(tier)
}

pub fn refund(gold_paid: u64, age_ticks: u64) -> u64 {
    if age_ticks <= FULL_REFUND_TICKS { gold_paid } else { gold_paid * 3 / 4 }
}

pub fn wave_bonus(wave: u32) -> u64 {
    u64::from(wave) * 10
}

pub fn perfect_bonus(wave: u32) -> u64 {
    wave_bonus(wave) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_rise_after_fifteen_towers_and_round_down() {
        assert_eq!([0, 14, 15, 19, 20, 49, 50].map(|standing| tower(10, standing)), [10, 10, 11, 11, 12, 14, 16]);
    }

    #[test]
    fn each_upgrade_costs_four_times_the_last() {
        assert_eq!([1, 2, 3, 4].map(|tier| upgrade(10, tier)), [40, 160, 640, 2560]);
    }

    #[test]
    fn a_refund_is_whole_for_five_seconds_and_then_three_quarters() {
        assert_eq!([refund(50, 0), refund(50, 100), refund(50, 101), refund(3, 101)], [50, 50, 37, 2]);
    }

    #[test]
    fn a_wave_pays_ten_times_its_number_and_half_again_if_perfect() {
        assert_eq!((wave_bonus(7), perfect_bonus(7)), (70, 35));
    }
}
