//! The keep that the horde besieges, as console lines.

use std::f64::consts::TAU;

use mortar_data::{BlockPos, DVec3};

pub const KEEP_RADIUS: i32 = 20;
const WALL_HEIGHT: i32 = 4;
/// Each wall has a distance from the middle to its outer face, and a thickness.
const OUTER_WALL: (i32, i32) = (KEEP_RADIUS, 3);
const MIDDLE_WALL: (i32, i32) = (14, 3);
const INNER_WALL: (i32, i32) = (8, 1);
/// These are the corners of the goal's round, which takes 40 ticks a side.
const ROUND: [(i32, i32); 4] = [(4, 4), (-4, 4), (-4, -4), (4, -4)];
const TICKS_PER_SIDE: u64 = 40;

/// What the keep is built of, and where.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Two walls are stone and one is obsidian.
    Open,
    /// The inner wall is bedrock.
    Unreachable,
    /// The outer wall is bedrock, with one gap a block wide.
    Jammed,
    /// The keep of `Open` stands in generated hills and forest.
    Land,
}

impl Scene {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Unreachable => "unreachable",
            Self::Jammed => "jammed",
            Self::Land => "land",
        }
    }

    /// Returns the lines that build the keep and put the goal in it.
    pub(super) fn keep(self, site: Site) -> Vec<String> {
        let (outer, inner) = match self {
            Self::Open | Self::Land => ("stone", "obsidian"),
            Self::Unreachable => ("stone", "bedrock"),
            Self::Jammed => ("bedrock", "obsidian"),
        };
        let fill = |radius: i32, low: i32, high: i32, block: &str| {
            format!("fill {} {} {block}", site.at(-radius, low, -radius), site.at(radius, high, radius))
        };
        let mut lines = vec![fill(KEEP_RADIUS, -1, WALL_HEIGHT, "bedrock")];
        for ((radius, thickness), block) in [(OUTER_WALL, outer), (MIDDLE_WALL, "stone"), (INNER_WALL, inner)] {
            lines
                .extend([fill(radius, 0, WALL_HEIGHT - 1, block), fill(radius - thickness, 0, WALL_HEIGHT - 1, "air")]);
        }
        // It must outlive the run, even once it is reached.
        lines
            .extend([format!("player Goal spawn {}", site.middle), "effect give Goal resistance 1000000 4".to_owned()]);
        lines
    }

    /// Returns the lines that stand the horde on flat ground.
    pub(super) fn spawns(self, mobs: u32) -> Vec<String> {
        let (site, (edge, thickness)) = (Site::flat(), OUTER_WALL);
        // Cut last, so that no mob starts inside.
        let gap = format!("fill {} {} air", site.at(0, 0, edge - thickness + 1), site.at(0, 1, edge));
        let spawn = format!("siege spawn {mobs} {}", site.at(0, 0, edge + 10));
        [spawn].into_iter().chain((self == Self::Jammed).then_some(gap)).collect()
    }
}

/// Where the keep stands.
#[derive(Clone, Copy)]
pub struct Site {
    pub world: &'static str,
    /// This is the block above the middle of its floor.
    pub middle: BlockPos,
}

impl Site {
    pub fn flat() -> Self {
        Self { world: "world", middle: BlockPos::new(0, 64, 0) }
    }

    /// Returns the line that keeps the goal on its round, if anything is to be typed at this tick.
    pub fn move_goal(self, tick: u64) -> Option<String> {
        let (x, z) = ROUND[(tick / TICKS_PER_SIDE) as usize % ROUND.len()];
        tick.is_multiple_of(TICKS_PER_SIDE).then(|| format!("player Goal walk {}", self.at(x, 0, z)))
    }

    /// Returns the place of one of the viewers, who stand in a ring on the roof.
    pub fn seat(self, number: usize, count: usize) -> BlockPos {
        let (south, east) = (TAU * number as f64 / count as f64).sin_cos();
        let [x, z] = [east, south].map(|share| (share * f64::from(KEEP_RADIUS)) as i32);
        self.at(x, WALL_HEIGHT + 1, z)
    }

    /// Says whether a mob outside the keep is in the row of blocks along its wall.
    pub fn touches_wall(self, feet: DVec3) -> bool {
        let feet = BlockPos::containing(feet);
        (feet.x - self.middle.x).abs().max((feet.z - self.middle.z).abs()) <= KEEP_RADIUS + 1
    }

    fn at(self, x: i32, y: i32, z: i32) -> BlockPos {
        BlockPos::new(self.middle.x + x, self.middle.y + y, self.middle.z + z)
    }
}
