//! Where the figures stand on a map whose admin has not said.

use mortar_sdk::Vec3;

/// Blocks to the right of the spawn and ahead of it, the best seen first. The bundled map has a niche at each.
const STANDS: [(f64, f64); 9] = [
    (0.0, 10.0),
    (-5.0, 10.0),
    (5.0, 10.0),
    (-10.0, 10.0),
    (10.0, 10.0),
    (-14.0, 4.0),
    (14.0, 4.0),
    (-14.0, -4.0),
    (14.0, -4.0),
];
/// A floor is looked for this far above and below the spawn's.
const MOST_STEP: i32 = 6;

/// Lists the stands for someone who arrives at `spawn` and looks along `yaw`, at the height of the spawn.
pub fn stands(spawn: Vec3, yaw: f32) -> Vec<Vec3> {
    let (ahead, right) = (Vec3::facing(yaw), Vec3::facing(yaw + 90.0));
    let middle = spawn.block().bottom_centre();
    let place = |(across, along)| (middle + right * across + ahead * along + Vec3::UP * 0.5).block().bottom_centre();
    STANDS.into_iter().map(place).collect()
}

/// Returns the nearest height to `y` that has a floor and room for a figure, or else `y`.
pub fn floor_near(y: i32, is_solid: impl Fn(i32) -> bool) -> i32 {
    let mut heights = (0..=MOST_STEP).flat_map(|step| [y + step, y - step]);
    heights.find(|&y| is_solid(y - 1) && !is_solid(y) && !is_solid(y + 1)).unwrap_or(y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_turns_with_the_arrival() {
        let spawn = Vec3::new(0.5, 64.0, 0.5);
        // North is towards -z, and then west is on the left.
        assert_eq!(stands(spawn, 180.0)[..2], [Vec3::new(0.5, 64.0, -9.5), Vec3::new(-4.5, 64.0, -9.5)]);
        // East is towards +x, and then north is on the left.
        assert_eq!(stands(spawn, 270.0)[..2], [Vec3::new(10.5, 64.0, 0.5), Vec3::new(10.5, 64.0, -4.5)]);
    }

    #[test]
    fn a_figure_stands_on_a_hill_or_in_a_dip_and_not_on_a_roof() {
        assert_eq!(floor_near(64, |y| y <= 66), 67);
        assert_eq!(floor_near(64, |y| y <= 60), 61);
        assert_eq!(floor_near(64, |y| y <= 63 || y == 68), 64);
        assert_eq!([floor_near(64, |_| false), floor_near(64, |_| true)], [64, 64]);
    }
}
