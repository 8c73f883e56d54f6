//! Safe ground for every arrival: joining, respawning, and coming back from a plugin's world.

use glam::DVec3;
use mortar_data::{BlockPos, BlockState, EntityKind, MAX_Y, MIN_Y, Result, WorldId};

use crate::{
    Body, Universe,
    blocks::Blocks,
    check_position,
    entities::Index,
    physics::{Aabb, Collider, SAFE_FALL_BLOCKS},
};

/// How far to each side ground is looked for.
const SEARCH_BLOCKS: i32 = 24;
/// Beyond that, only columns this far apart are tried, up to eight chunks away.
const FAR_SPACING: i32 = 8;
const FAR_RINGS: i32 = 16;
/// A player in the middle of a block keeps this far from its sides.
const MARGIN: f32 = 0.2;
/// Sideways is better than down, which may be a pit or a cave.
const COST_OF_DEPTH: f64 = 2.0;
const HARMFUL: [&str; 11] = [
    "cobweb",
    "lava",
    "fire",
    "soul_fire",
    "magma_block",
    "campfire",
    "soul_campfire",
    "cactus",
    "sweet_berry_bush",
    "powder_snow",
    "wither_rose",
];

/// How high a player in the middle of this block stands on it. `None` if they pass through, as by an open trapdoor.
pub fn standing_height(block: BlockState) -> Option<f64> {
    let is_underfoot = |[x0, _, z0, x1, _, z1]: &&[f32; 6]| x0.max(*z0) < 1.0 - MARGIN && x1.min(*z1) > MARGIN;
    block.collision_boxes().iter().filter(is_underfoot).map(|shape| f64::from(shape[4])).reduce(f64::max)
}

impl Universe {
    /// The nearest place where a player stands unharmed, which is `wanted` itself if that will do.
    pub fn safe_footing(&mut self, world: WorldId, wanted: DVec3) -> Option<DVec3> {
        check_position(wanted).ok()?;
        let mut search = Search { blocks: self.blocks(world).ok()?, collider: Collider::default(), wanted };
        search.here().or_else(|| search.around(1, SEARCH_BLOCKS)).or_else(|| search.around(FAR_SPACING, FAR_RINGS))
    }

    /// Safe ground by a world's spawn. Where there is none, as in an empty world, the spawn itself.
    pub fn arrival_in(&mut self, world: WorldId) -> Result<DVec3> {
        let spawn = self.world(world)?.info.spawn;
        Ok(self.safe_footing(world, spawn).unwrap_or(spawn))
    }

    /// Where a player comes back to a place that they left. Those who fly need no ground.
    pub(crate) fn place_of_return(&mut self, flies: bool, world: WorldId, left_at: DVec3) -> Result<DVec3> {
        let place = if flies { Some(left_at) } else { self.safe_footing(world, left_at) };
        place.map_or_else(|| self.arrival_in(world), Ok)
    }

    /// Whether this takes a player from a plugin's world to one of the server's own.
    pub fn is_homecoming(&self, index: Index, to: WorldId) -> bool {
        let (body, owner_of) = (self.entities.body(index), |id| self.world(id).ok().map(|world| world.info.owner));
        body.is_player() && owner_of(body.world).flatten().is_some() && owner_of(to) == Some(None)
    }

    /// A teleport to where a player once was. They may have been falling then, and the land may have changed since.
    pub fn bring_home(&mut self, player: Index, world: WorldId, left_at: DVec3) -> Result<()> {
        check_position(left_at)?;
        let place = self.place_of_return(self.player(player)?.game_mode.is_protected(), world, left_at)?;
        self.teleport(player, world, place)
    }
}

struct Search<'a> {
    blocks: &'a Blocks,
    collider: Collider,
    wanted: DVec3,
}

impl Search<'_> {
    /// The place itself, or the end of a harmless drop from it. So nobody gets over a wall by leaving in mid-jump.
    fn here(&mut self) -> Option<DVec3> {
        let (shape, most_drop) = (shape_at(self.wanted), f64::from(SAFE_FALL_BLOCKS) + 0.5);
        let feet = self.blocks.get(BlockPos::containing(self.wanted));
        let is_held = feet.is_water() || feet.has_tag("climbable");
        let drop =
            if is_held { 0.0 } else { -self.collider.slide(self.blocks, shape, DVec3::NEG_Y * most_drop, false).y };
        let mut place = self.wanted - DVec3::Y * drop;
        while self.is_under_water(place) && self.has_room(place + DVec3::Y) {
            place += DVec3::Y;
        }
        (drop < most_drop && self.has_room(self.wanted) && self.has_room(place)).then_some(place)
    }

    fn around(&mut self, spacing: i32, rings: i32) -> Option<DVec3> {
        let centre = BlockPos::containing(self.wanted);
        let mut best: Option<(f64, DVec3)> = None;
        for ring in 0..=rings {
            let span = -ring..=ring;
            let square = span.clone().flat_map(|z| span.clone().map(move |x| (x, z)));
            for (x, z) in square.filter(|(x, z)| x.abs().max(z.abs()) == ring) {
                let most_cost = best.map_or(f64::INFINITY, |(cost, _)| cost);
                best = self.in_column(centre.x + x * spacing, centre.z + z * spacing, most_cost).or(best);
            }
            // From high above, further ground is hardly further, and would keep the search going.
            if best.is_some_and(|(cost, _)| cost < f64::from(ring * spacing) + 0.5 || ring >= rings / 3) {
                break;
            }
        }
        best.map(|(_, place)| place)
    }

    fn in_column(&mut self, x: i32, z: i32, mut most_cost: f64) -> Option<(f64, DVec3)> {
        let (column, mut best) = (BlockPos::new(x, 0, z), None);
        if check_position(column.bottom_centre()).is_err() || self.blocks.is_closed(column.chunk()) {
            return None;
        }
        for y in (MIN_Y..=self.blocks.top(x, z)?.min(MAX_Y)).rev() {
            let ground = BlockPos { y, ..column };
            let Some(height) = standing_height(self.blocks.get(ground)) else { continue };
            let place = ground.bottom_centre() + DVec3::Y * height;
            let way = place - self.wanted;
            let cost = way.with_y(way.y * if way.y < 0.0 { COST_OF_DEPTH } else { 1.0 }).length();
            if cost < most_cost && self.has_room(place) && !self.is_under_water(place) {
                (most_cost, best) = (cost, Some((cost, place)));
            } else if cost >= most_cost && way.y < 0.0 {
                break;
            }
        }
        best
    }

    fn has_room(&mut self, place: DVec3) -> bool {
        let shape = shape_at(place).grown(-1e-3);
        !self.collider.touches(self.blocks, shape)
            && shape.swept(DVec3::NEG_Y * 0.1).blocks().all(|pos| !HARMFUL.contains(&self.blocks.get(pos).name()))
    }

    fn is_under_water(&mut self, place: DVec3) -> bool {
        let head = self.blocks.get(BlockPos::containing(place + DVec3::Y * 1.5));
        head.is_wet() || head.name().contains("kelp") || head.name().ends_with("seagrass")
    }
}

fn shape_at(place: DVec3) -> Aabb {
    Aabb::of(&Body::new(EntityKind::PLAYER, WorldId::default(), place, None))
}

#[cfg(test)]
mod tests {
    use crate::tests::{GROUND, Plain};

    fn footing(plain: &mut Plain, wanted: [f64; 3]) -> Option<[f64; 3]> {
        plain.universe.safe_footing(plain.world, wanted.into()).map(Into::into)
    }

    #[test]
    fn a_good_place_is_kept_and_a_jump_ends_below_it_even_beside_a_wall() {
        let mut plain = Plain::new();
        plain.fill([1, 64, -5], [1, 65, 5], "stone");
        assert_eq!(footing(&mut plain, [0.7, GROUND, 0.25]), Some([0.7, GROUND, 0.25]));
        assert_eq!(footing(&mut plain, [0.7, GROUND + 1.25, 0.25]), Some([0.7, GROUND, 0.25]));
        assert_eq!(footing(&mut plain, [40.5, 200.0, 0.5]), Some([40.5, GROUND, 0.5]));
    }

    #[test]
    fn a_shaft_a_hazard_a_cover_or_a_false_floor_is_stepped_away_from() {
        for (low, high, block) in [
            (34, 63, "air"),
            (63, 63, "lava"),
            (63, 63, "magma_block"),
            (64, 64, "fire"),
            (64, 70, "stone"),
            (65, 65, "stone"),
            (34, 63, "oak_trapdoor[open=true]"),
        ] {
            let mut plain = Plain::new();
            plain.fill([0, low, 0], [0, high, 0], block);
            let [x, y, z] = footing(&mut plain, [0.5, GROUND, 0.5]).unwrap();
            assert_eq!((y, (x - 0.5).abs() + (z - 0.5).abs()), (GROUND, 1.0), "{block} from {low}");
        }
    }

    #[test]
    fn a_wide_pit_is_left_behind_and_a_diver_comes_up() {
        let mut plain = Plain::new();
        plain.fill([-30, -64, -30], [30, 63, 30], "air");
        let [x, y, z] = footing(&mut plain, [0.5, GROUND, 0.5]).unwrap();
        assert!(y == GROUND && x.abs().max(z.abs()) < 40.0);
        plain.fill([100, 57, 0], [100, 63, 0], "water");
        assert_eq!(footing(&mut plain, [100.5, 57.0, 0.5]), Some([100.5, 63.0, 0.5]));
    }

    #[test]
    fn a_low_block_is_stood_on_and_the_buried_come_up() {
        let mut plain = Plain::new();
        plain.fill([-2, 64, -2], [2, 64, 2], "stone_slab");
        assert_eq!(footing(&mut plain, [0.5, GROUND, 0.5]), Some([0.5, GROUND + 0.5, 0.5]));
        assert_eq!(footing(&mut plain, [50.5, 10.0, 0.5]), Some([50.5, GROUND, 0.5]));
    }
}
