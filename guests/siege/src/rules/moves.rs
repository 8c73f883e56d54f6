//! What a zombie does where it cannot simply walk on. It keeps no plan: each tick's move follows from where it is.

use mortar_sdk::Vec3;

use super::{
    cell::{Cell, Side, Steps},
    ground::{Ground, Surroundings, is_wet_floor},
};
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// The zombie walks to the middle of a cell, which may be its own.
    Walk(Cell),
    /// Straight at its goal.
    Charge,
    Jump,
    /// In mid-jump, the zombie places a block under its feet.
    Rung,
    /// Opens a cell beside it, or the one under it.
    Dig(Cell),
    /// Drops a block from a cell.
    Fill(Cell),
    /// Steps off a hollow's edge if the field leads down from there, and otherwise fills it.
    DropOrFill(Cell),
    /// Shifts its column away from the wall, and falls with the block.
    Topple(Side),
}

#[derive(Clone, Copy)]
pub struct Stance {
    pub feet: Vec3,
    pub cell: Cell,
    pub on_ground: bool,
    /// Its velocity upwards.
    pub rise: f64,
}

/// A door, a fence or a pane leaves room in its own cell. A zombie that has pressed into one must dig it from there.
pub fn is_against_thin_block(around: &mut impl Surroundings, zombie: Stance) -> bool {
    zombie.on_ground && !around.has_room(zombie.cell) && can_dig(around, zombie.cell, false)
}

/// The move that takes one of the field's steps. Of equal ways it prefers to walk, which gathers a horde at one point
/// of a wall.
pub fn follow(around: &mut impl Surroundings, zombie: Stance, steps: Steps) -> Move {
    let Stance { cell, .. } = zombie;
    let here = around.at(cell);
    let wades = here.is_fluid();
    let ahead = || steps.sides().map(|side| cell.beside(side));
    let is_supported = around.at(cell.below()).is_solid();
    let is_over_fluid = !wades && around.at(cell.below()).is_fluid();
    if let Some(next) = ahead().find(|&next| can_enter(around, next, here) && around.at(next.below()).is_solid()) {
        return Move::Walk(next);
    }
    if !is_supported {
        // A block is placed at the end of the tick, after the jumper has moved.
        let is_above_rung = zombie.feet.y + zombie.rise >= f64::from(cell.y) && around.at(cell.up(-2)).is_solid();
        return match zombie.on_ground {
            _ if steps.has(Steps::DOWN) => Move::Walk(cell),
            // It stands on the edge of the next block.
            true if is_over_fluid || !(steps.has(Steps::UP) || around.at(cell.up(-2)).is_solid()) => Move::Fill(cell),
            false if is_above_rung && around.wall_beside(cell.below()).is_some() => Move::Rung,
            _ => Move::Walk(cell),
        };
    }
    if let Some(next) = ahead().find(|&next| can_enter(around, next, here)) {
        return match around.at(next.below()) {
            Ground::UNKNOWN => Move::Walk(cell),
            below if below.bars(here) => Move::Fill(next),
            below if below.is_fluid() || around.at(next.up(-2)).is_solid() => Move::Walk(next),
            _ => Move::DropOrFill(next),
        };
    }
    match ahead().find(|&next| can_dig(around, next, wades)) {
        _ if !zombie.on_ground => Move::Walk(cell),
        Some(next) => Move::Dig(next),
        None if steps.has(Steps::UP) && around.at(cell.up(2)).lets_through() => Move::Jump,
        None if steps.has(Steps::DOWN) && around.at(cell.below()).is_diggable() => Move::Dig(cell.below()),
        None => Move::Walk(cell),
    }
}

/// The move of a zombie for which the field has no way: straight at the goal, over or through what is between.
pub fn improvise(around: &mut impl Surroundings, settings: &Settings, zombie: Stance, goal: Vec3) -> Move {
    let (cell, way) = (zombie.cell, goal - zombie.feet);
    let (side, level_distance) = (Side::towards(way), Vec3 { y: 0.0, ..way }.length());
    let ahead = cell.beside(side);
    let is_near = level_distance <= settings.climb_horiz_radius;
    let rise = goal.y - f64::from(cell.y);
    let has_headroom = around.at(cell.up(2)).lets_through();
    let is_on_column = around.at(cell.below()) == Ground::PLACED;
    let climbs = is_near && rise >= if zombie.on_ground && !is_on_column { settings.climb_threshold } else { 0.5 };

    if around.is_walkable(ahead) && level_distance > 0.5 {
        return if around.at(cell.below()).is_solid() { Move::Charge } else { Move::Walk(ahead) };
    }
    if let Some(wall) = around.wall_beside(cell).filter(|_| climbs) {
        return match (has_headroom, zombie.on_ground) {
            (false, true) if is_on_column => Move::Topple(wall.opposite()),
            (false, true) => Move::Charge,
            _ => follow(around, zombie, Steps::UP),
        };
    }
    if level_distance <= 0.5 {
        return if -rise >= settings.descend_threshold { follow(around, zombie, Steps::DOWN) } else { Move::Charge };
    }
    if has_headroom && around.is_walkable(ahead.up(1)) {
        return follow(around, zombie, Steps::UP);
    }
    match follow(around, zombie, Steps::to(side)) {
        Move::DropOrFill(next) if can_drop(around, settings, next, -rise) => Move::Walk(next),
        Move::DropOrFill(next) => Move::Fill(next),
        Move::Walk(next) if next == cell && zombie.on_ground && around.at(ahead).is_fluid() => cross(around, ahead),
        Move::Walk(next) if next == cell && around.at(ahead).max(around.at(ahead.up(1))).is_solid() => Move::Charge,
        other => other,
    }
}

/// Fills a fluid, unless it is water under a low roof. Dirt there would close the way.
fn cross(around: &mut impl Surroundings, foot: Cell) -> Move {
    let (head, roof) = (around.at(foot.up(1)), around.at(foot.up(2)));
    match around.at(foot) {
        Ground::WATER if head.is_diggable() => Move::Dig(foot),
        Ground::WATER if head <= Ground::WATER && roof.is_solid() => Move::Walk(foot),
        _ => Move::Fill(foot),
    }
}

fn can_enter(around: &mut impl Surroundings, next: Cell, here: Ground) -> bool {
    let can_wade = |ground: Ground| ground.lets_through() && !ground.bars(here);
    around.has_room(next)
        || (here.is_fluid() && can_wade(around.at(next)) && can_wade(around.at(next.up(1))))
        || is_wet_floor((-1..).map(|height| around.at(next.up(height))))
}

fn can_dig(around: &mut impl Surroundings, foot: Cell, wades: bool) -> bool {
    let gives_way = |ground: Ground| ground.is_diggable() || ground.is_open() || (wades && ground == Ground::WATER);
    gives_way(around.at(foot)) && gives_way(around.at(foot.up(1)))
}

/// Says whether there is dry land within a safe drop, or about as low as the goal.
fn can_drop(around: &mut impl Surroundings, settings: &Settings, from: Cell, goal_depth: f64) -> bool {
    const MOST_BLOCKS_SEEN: u32 = 24;
    let furthest = settings.safe_drop_blocks.max(goal_depth as u32 + 1).min(MOST_BLOCKS_SEEN) as i32;
    (1..=furthest + 1)
        .map(|depth| around.at(from.up(-depth)))
        .find(|ground| !ground.is_open())
        .is_some_and(Ground::is_solid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sketch::Sketch;

    const EAST: Steps = Steps::to(Side::EAST);

    fn standing(sketch: &Sketch) -> Stance {
        let cell = sketch.find('Z');
        Stance { feet: cell.feet(), cell, on_ground: true, rise: 0.0 }
    }

    fn followed(rows: &[&str], steps: Steps) -> Move {
        let mut sketch = Sketch::of(rows);
        let zombie = standing(&sketch);
        follow(&mut sketch, zombie, steps)
    }

    fn improvised(rows: &[&str]) -> Move {
        let mut sketch = Sketch::of(rows);
        let (zombie, goal) = (standing(&sketch), sketch.find('G').feet());
        improvise(&mut sketch, &Settings::default(), zombie, goal)
    }

    #[test]
    fn of_two_equal_ways_a_zombie_walks_before_it_digs() {
        assert_eq!(followed(&["Z#", "##"], EAST), Move::Dig(Cell::new(1, 1, 0)));
        let both = Steps(EAST.0 | Steps::to(Side::SOUTH).0);
        assert_eq!(followed(&["Z#", "##"], both), Move::Walk(Cell::new(0, 1, 1)));
    }

    #[test]
    fn fluids_and_placed_blocks_are_never_dug() {
        for rows in [["Z~", "##"], ["Zp", "##"]] {
            assert_eq!(followed(&rows, EAST), Move::Walk(Cell::new(0, 1, 0)));
        }
    }

    #[test]
    fn water_is_filled_and_a_dip_is_walked_into() {
        assert_eq!(followed(&["Z.", "#~", "##"], EAST), Move::Fill(Cell::new(1, 2, 0)));
        assert_eq!(followed(&["Z.", "#.", "##"], EAST), Move::Walk(Cell::new(1, 2, 0)));
    }

    #[test]
    fn water_under_a_roof_is_waded_and_lava_is_filled() {
        assert_eq!(improvised(&["BBB", "...", "Z~G", "BBB"]), Move::Walk(Cell::new(1, 1, 0)));
        assert_eq!(improvised(&["BBB", "...", "ZLG", "BBB"]), Move::Fill(Cell::new(1, 1, 0)));
    }

    #[test]
    fn a_rung_goes_under_a_jumper_only_against_a_wall() {
        for (wall, expected) in [(".#", Move::Rung), (".p", Move::Walk(Cell::new(0, 2, 0)))] {
            let mut sketch = Sketch::of(&["Z#", wall, "##"]);
            let jumper = Stance { feet: Vec3::new(0.5, 2.2, 0.5), on_ground: false, ..standing(&sketch) };
            assert_eq!(follow(&mut sketch, jumper, Steps::UP), expected);
        }
    }

    #[test]
    fn under_a_ledge_a_climber_shifts_its_column_and_falls() {
        assert_eq!(improvised(&[".G", "OO", ".O", ".O", "ZO", "##"]), Move::Jump);
        assert_eq!(improvised(&[".G", "OO", ".O", "ZO", "pO", "##"]), Move::Topple(Side::WEST));
    }

    #[test]
    fn without_a_way_a_zombie_digs_and_fills_towards_its_goal() {
        assert_eq!(improvised(&[".#.", "Z#G", "###"]), Move::Dig(Cell::new(1, 1, 0)));
        assert_eq!(improvised(&["Z.G", "#.#"]), Move::Fill(Cell::new(1, 1, 0)));
        assert_eq!(improvised(&[".B.", "ZBG", "###"]), Move::Charge);
    }
}
