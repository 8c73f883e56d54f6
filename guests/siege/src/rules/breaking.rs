//! How long a block holds. Work is counted in whole numbers, so that rounding never adds a tick.

use super::{
    cell::{Cell, Side},
    ground::Surroundings,
};
use crate::settings::Settings;

/// Zombies this near a breach are part of its crowd.
pub const CROWD_RADIUS: f64 = 3.0;
/// How many can get at a block in the open.
pub const WIDEST_PASSAGE: u32 = 8;
/// This many ticks pass from the fall of one face until the next one is in reach.
const TUNNEL_STEP_TICKS: u64 = 3;
const TICKS_PER_MINUTE: u64 = 1_200;

/// Says whether zombies can break a block of this hardness at all.
pub fn is_breakable(settings: &Settings, hardness: f32) -> bool {
    (0.0..=settings.break_max_hardness).contains(&f64::from(hardness))
}

/// The work that breaks a block, in millionths of millionths of its hardness.
pub fn work_needed(hardness: f32) -> u64 {
    (thousandths(hardness.into()) * 1_000_000_000).max(1)
}

/// The work that a crowd does in a tick.
pub fn work_per_tick(settings: &Settings, zombies: u32, tool_speed: f32) -> u64 {
    let millionths = (settings.break_progress_per_tick * 1e6).round() as u64;
    millionths * thousandths(tool_speed.into()) * thousandths(crowd_multiplier(settings, zombies))
}

pub fn crowd_multiplier(settings: &Settings, zombies: u32) -> f64 {
    let helpers = zombies.min(WIDEST_PASSAGE).saturating_sub(1);
    (1.0 + settings.break_concentration_per_breaker * f64::from(helpers)).min(settings.break_concentration_cap)
}

pub fn ticks_to_break(settings: &Settings, hardness: f32, zombies: u32, tool_speed: f32) -> u64 {
    work_needed(hardness).div_ceil(work_per_tick(settings, zombies, tool_speed))
}

/// What a level of Haste multiplies a tool's speed by, as in the game.
pub fn haste_factor(level: u32) -> f32 {
    1.0 + 0.2 * level as f32
}

/// How long a horde takes to tunnel. Only the first layer meets the whole crowd, since the tunnel is a corridor.
pub struct Tunnel {
    pub first_layer_ticks: u64,
    /// One zombie's digging, and its step forward.
    pub later_layer_ticks: u64,
}

impl Tunnel {
    pub fn through(settings: &Settings, hardness: f32, zombies: u32, tool_speed: f32) -> Self {
        let ticks = |zombies| ticks_to_break(settings, hardness, zombies, tool_speed);
        Self { first_layer_ticks: ticks(zombies), later_layer_ticks: ticks(1) + TUNNEL_STEP_TICKS }
    }

    pub fn ticks(&self, thickness: u64) -> u64 {
        self.first_layer_ticks + (thickness - 1) * self.later_layer_ticks
    }

    pub fn thickness_for_a_minute(&self) -> u64 {
        1 + TICKS_PER_MINUTE.saturating_sub(self.first_layer_ticks).div_ceil(self.later_layer_ticks)
    }
}

pub fn thickness_for_a_minute(ticks_per_block: u64) -> u64 {
    TICKS_PER_MINUTE.div_ceil(ticks_per_block)
}

/// Returns how cracked a block looks, from 0 to 9.
pub fn crack_stage(work: u64, hardness: f32) -> u8 {
    (work * 10 / work_needed(hardness)).min(9) as u8
}

/// How many can stand abreast before the block at `foot`, counting the one at `stand`.
pub fn passage_width(around: &mut impl Surroundings, stand: Cell, foot: Cell) -> u32 {
    let ahead = Side::towards(foot.feet() - stand.feet());
    let sides: &[Side] = if foot.y < stand.y { &Side::ALL } else { &[ahead.turned(), ahead.turned().opposite()] };
    let row = |side: Side| (1..WIDEST_PASSAGE as i32).map(move |step| stand.offset(side.x * step, 0, side.z * step));
    let others: usize = sides.iter().map(|&side| row(side).take_while(|&cell| around.is_walkable(cell)).count()).sum();
    (1 + others as u32).min(WIDEST_PASSAGE)
}

fn thousandths(number: f64) -> u64 {
    (number * 1e3).round() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sketch::Sketch;

    #[test]
    fn bare_hands_take_the_ticks_of_exact_arithmetic() {
        let table = [
            (0.5, [13, 8, 6, 4]),
            (1.5, [38, 24, 18, 10]),
            (2.0, [50, 32, 23, 13]),
            (3.0, [75, 47, 35, 19]),
            (5.0, [125, 79, 57, 32]),
        ];
        for (hardness, ticks) in table {
            assert_eq!([1, 2, 3, 6].map(|crowd| ticks_to_break(&Settings::default(), hardness, crowd, 1.0)), ticks);
        }
    }

    #[test]
    fn a_hardness_that_floats_overstate_adds_no_tick() {
        assert_eq!([0.2, 0.6, 0.8].map(|hardness| ticks_to_break(&Settings::default(), hardness, 1, 1.0)), [5, 15, 20]);
    }

    #[test]
    fn tools_divide_the_time_down_to_one_tick() {
        let settings = Settings::default();
        assert_eq!(ticks_to_break(&settings, 50.0, 10, 8.0), 40);
        assert_eq!(ticks_to_break(&settings, 0.0, 1, 1.0), 1);
    }

    #[test]
    fn thirty_two_blocks_of_stone_hold_one_zombie_for_a_minute() {
        assert_eq!(thickness_for_a_minute(38), 32);
    }

    #[test]
    fn the_passage_is_as_wide_as_the_row_before_the_block() {
        let mut sketch = Sketch::of(&["..#", "..#", "###"]);
        let (stand, foot) = (Cell::new(1, 1, 0), Cell::new(2, 1, 0));
        assert_eq!(passage_width(&mut sketch, stand, foot), 8);
        sketch.walls_at_z = vec![-1, 3];
        assert_eq!(passage_width(&mut sketch, stand, foot), 3);
        sketch.walls_at_z = vec![-1, 1];
        assert_eq!(passage_width(&mut sketch, stand, foot), 1);
    }
}
