//! The keep that the horde besieges, as console lines.

use mortar_data::DVec3;

/// Each wall has a distance from the middle to its outer face, and a thickness.
const OUTER_WALL: (i32, i32) = (20, 3);
const MIDDLE_WALL: (i32, i32) = (14, 3);
const INNER_WALL: (i32, i32) = (8, 1);
/// These are the corners of the goal's round, which takes 40 ticks a side.
const ROUND: [(i32, i32); 4] = [(4, 4), (-4, 4), (-4, -4), (4, -4)];
const TICKS_PER_SIDE: u64 = 40;

/// What the keep is built of.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Two walls are stone and one is obsidian.
    Open,
    /// The inner wall is bedrock.
    Unreachable,
    /// The outer wall is bedrock, with one gap a block wide.
    Jammed,
}

impl Scene {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Unreachable => "unreachable",
            Self::Jammed => "jammed",
        }
    }

    pub(crate) fn set_up(self, mobs: u32) -> Vec<String> {
        let (outer, inner) = match self {
            Self::Open => ("stone", "obsidian"),
            Self::Unreachable => ("stone", "bedrock"),
            Self::Jammed => ("bedrock", "obsidian"),
        };
        let (edge, thickness) = OUTER_WALL;
        let fill = |radius: i32, low: i32, high: i32, block: &str| {
            format!("fill -{radius} {low} -{radius} {radius} {high} {radius} {block}")
        };
        let mut lines = vec![fill(edge, 63, 68, "bedrock")];
        for ((radius, thickness), block) in [(OUTER_WALL, outer), (MIDDLE_WALL, "stone"), (INNER_WALL, inner)] {
            lines.extend([fill(radius, 64, 67, block), fill(radius - thickness, 64, 67, "air")]);
        }
        lines.extend([
            "player Goal spawn 0 64 0".to_owned(),
            // It must outlive the run, even once it is reached.
            "effect give Goal resistance 1000000 4".to_owned(),
            format!("siege spawn {mobs} 0 64 {}", edge + 10),
        ]);
        // Cut last, so that no mob starts inside.
        lines.extend((self == Self::Jammed).then(|| format!("fill 0 64 {} 0 65 {edge} air", edge - thickness + 1)));
        lines
    }
}

/// Returns the line that keeps the goal on its round, if anything is to be typed at this tick.
pub fn move_goal(tick: u64) -> Option<String> {
    let (x, z) = ROUND[(tick / TICKS_PER_SIDE) as usize % ROUND.len()];
    tick.is_multiple_of(TICKS_PER_SIDE).then(|| format!("player Goal walk {x} 64 {z}"))
}

/// Says whether a mob outside the keep is in the row of blocks along its wall.
pub fn touches_wall(feet: DVec3) -> bool {
    feet.x.floor().abs().max(feet.z.floor().abs()) <= f64::from(OUTER_WALL.0 + 1)
}
