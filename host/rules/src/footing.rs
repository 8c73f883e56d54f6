//! Safe ground for every arrival: joining, respawning, and coming back from a plugin's world.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, DVec3, EntityKind, MAX_Y, MIN_Y, Result, WorldId};
use mortar_world::{
    Blocks, Body, Entities, Index, Universe, Worlds, check_position,
    physics::{Aabb, Collider, SAFE_FALL_BLOCKS},
};

use crate::spawning;

/// How far to each side ground is looked for.
const SEARCH_BLOCKS: i32 = 24;
/// Beyond that, only columns this far apart are tried, up to eight chunks away.
const FAR_SPACING: i32 = 8;
const FAR_RINGS: i32 = 16;
/// Sideways is better than down, which may be a pit or a cave.
const COST_OF_DEPTH: f64 = 2.0;
const HARMFUL: [Block; 11] = [
    Block::COBWEB,
    Block::LAVA,
    Block::FIRE,
    Block::SOUL_FIRE,
    Block::MAGMA_BLOCK,
    Block::CAMPFIRE,
    Block::SOUL_CAMPFIRE,
    Block::CACTUS,
    Block::SWEET_BERRY_BUSH,
    Block::POWDER_SNOW,
    Block::WITHER_ROSE,
];

/// The nearest place where a player stands unharmed, which is `wanted` itself if that will do.
pub fn safe_footing(worlds: &Worlds, world: WorldId, wanted: DVec3) -> Option<DVec3> {
    check_position(wanted).ok()?;
    let mut search = Search { blocks: worlds.blocks(world).ok()?, collider: Collider::default(), wanted };
    search.here().or_else(|| search.around(1, SEARCH_BLOCKS)).or_else(|| search.around(FAR_SPACING, FAR_RINGS))
}

/// The place itself or the end of a harmless drop from it, if a player stands unharmed there.
pub(crate) fn footing_at(worlds: &Worlds, world: WorldId, wanted: DVec3) -> Option<DVec3> {
    check_position(wanted).ok()?;
    Search { blocks: worlds.blocks(world).ok()?, collider: Collider::default(), wanted }.here()
}

/// The safe ground nearest to a world's spawn, or the spawn itself where there is none, as in an empty world.
pub(crate) fn arrival_in(worlds: &Worlds, world: WorldId) -> Result<DVec3> {
    let spawn = worlds.get(world)?.info.spawn;
    Ok(safe_footing(worlds, world, spawn).unwrap_or(spawn))
}

/// Where a player comes back to a place that they left. Those who fly need no ground.
pub(crate) fn place_of_return(worlds: &Worlds, flies: bool, world: WorldId, left_at: DVec3) -> Result<DVec3> {
    let place = if flies { Some(left_at) } else { safe_footing(worlds, world, left_at) };
    place.map_or_else(|| arrival_in(worlds, world), Ok)
}

/// Whether a teleport to `to` takes a player from a plugin's world to one of the server's own.
pub fn is_homecoming(worlds: &Worlds, entities: &Entities, index: Index, to: WorldId) -> bool {
    let (body, owner_of) = (entities.body(index), |id| worlds.get(id).ok().map(|world| world.info.owner));
    body.is_player() && owner_of(body.world).flatten().is_some() && owner_of(to) == Some(None)
}

/// Teleports a player to safe ground by where they once were. They may have been falling then, and the land may have
/// changed since.
pub fn bring_home(universe: &mut Universe, player: Index, world: WorldId, left_at: DVec3) -> Result<()> {
    check_position(left_at)?;
    let place =
        place_of_return(&universe.worlds, universe.entities.player(player)?.game_mode.is_protected(), world, left_at)?;
    spawning::teleport(universe, player, world, place)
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
        let is_held = feet.is_water() || feet.has_tag(BlockTag::CLIMBABLE);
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
            let Some(height) = self.blocks.get(ground).standing_height() else { continue };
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
            && shape.swept(DVec3::NEG_Y * 0.1).blocks().all(|pos| !HARMFUL.contains(&self.blocks.get(pos).block()))
    }

    fn is_under_water(&mut self, place: DVec3) -> bool {
        let head = self.blocks.get(BlockPos::containing(place + DVec3::Y * 1.5));
        head.is_wet() || is_sea_plant(head)
    }
}

/// Whether a block always stands in water, though it has no property that says so.
pub(crate) fn is_sea_plant(block: BlockState) -> bool {
    matches!(block.block(), Block::KELP | Block::KELP_PLANT | Block::SEAGRASS | Block::TALL_SEAGRASS)
}

fn shape_at(place: DVec3) -> Aabb {
    Aabb::of(&Body::new(EntityKind::PLAYER, WorldId::default(), place, None))
}
