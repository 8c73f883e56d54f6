//! A tower's blocks: a low wall that fills its tile, with a battlement on each corner and a crown in the middle.

use mortar_sdk::blocks::AIR;
use mortar_sdk::prelude::*;

use super::venue::Venue;
use crate::rules::board::Tower;
use crate::rules::grid::Tile;
use crate::rules::towers::{TIER_WALLS, TowerKind};

pub const HEIGHT_BLOCKS: f64 = 2.0;
const PLAYER_HALF_WIDTH: f64 = 0.3;

/// Says whether a tower's blocks have yet to show it as it is.
pub fn is_due(tower: &Tower) -> bool {
    tower.built_tier != tower.tier
}

/// Returns whether the blocks stand. If the host refuses them for now, the game goes on without.
pub fn build(venue: &Venue, tower: &Tower) -> Result<bool> {
    let (wall, battlement) = match tower.kind {
        TowerKind::Barricade => ("oak_planks", "oak_slab"),
        _ => (TIER_WALLS[tower.tier as usize - 1], "stone_brick_slab"),
    };
    let (corner, crown) = (blocks::state_of(battlement)?, blocks::state_of(tower.kind.profile().crown)?);
    let layers = [[blocks::state_of(wall)?; 9], [corner, AIR, corner, AIR, crown, AIR, corner, AIR, corner]];
    let (low, high) = corners(venue, tower.tile);
    if blocks::set_blocks(venue.world, low, high, layers.as_flattened()).is_err() {
        return Ok(false);
    }
    if tower.built_tier == 0 {
        venue.team.online().try_for_each(|member| lift_out(venue, member.player, |tile| tile == tower.tile))?;
    }
    Ok(true)
}

pub fn clear(venue: &Venue, tile: Tile) -> Result {
    let (low, high) = corners(venue, tile);
    Ok(blocks::fill(venue.world, low, high, AIR)?)
}

/// Puts a player on top of a tower that stands where they do.
pub fn lift_out(venue: &Venue, player: EntityId, has_tower: impl Fn(Tile) -> bool) -> Result {
    let (body, floor) = (entities::info(player)?, venue.floor_y());
    let sides = [-PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH];
    let corners = sides.into_iter().flat_map(|x| sides.map(|z| body.position + Vec3::new(x, 0.0, z)));
    let is_level = body.in_world == venue.world && (floor - 1.0..floor + HEIGHT_BLOCKS).contains(&body.position.y);
    if is_level && corners.filter_map(|corner| venue.tile_at(corner)).any(has_tower) {
        entities::teleport(player, venue.world, Vec3 { y: floor + HEIGHT_BLOCKS, ..body.position })?;
    }
    Ok(())
}

fn corners(venue: &Venue, tile: Tile) -> (BlockPos, BlockPos) {
    let middle = venue.on_tile(tile).block();
    (middle + BlockPos::new(-1, 0, -1), middle + BlockPos::new(1, 1, 1))
}
