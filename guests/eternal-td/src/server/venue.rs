//! Where one game is played: its private world, and its player's way in and out.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::library;
use crate::files::level_file::Level;
use crate::files::locations::Location;
use crate::rules::grid::{Point, Tile};
use crate::rules::session::Scenario;
use crate::text::verbatim;

const NOON: u64 = 6000;

/// The part of a game that never changes.
#[derive(Serialize, Deserialize)]
pub struct Venue {
    pub level_id: String,
    pub level_name: String,
    pub scenario: Scenario,
    pub player: EntityId,
    pub at_console: bool,
    pub world: WorldId,
    origin: Location,
    home_world: WorldId,
    home: Vec3,
}

impl Venue {
    /// Copies the level's world and takes the player there.
    pub fn open(level_id: String, level: &Level, scenario: Scenario, player: EntityId) -> Result<Self> {
        let (visitor, at_console) = (entities::info(player)?, players::info(player)?.stand_in);
        let venue = Self {
            level_id,
            level_name: level.name.clone(),
            scenario,
            player,
            at_console,
            world: copy_world(&level.world_name)?,
            origin: level.origin,
            home_world: visitor.in_world,
            home: visitor.position,
        };
        worlds::set_dimension(venue.world, &level.dimension)?;
        worlds::set_day_time(venue.world, NOON, false)?;
        venue.seat_player()?;
        Ok(venue)
    }

    /// Puts the player on an end, facing a start: it is sure to have a floor and no tower.
    pub fn seat_player(&self) -> Result {
        let grid = &self.scenario.grid;
        let (Some(&end), Some(&start)) = (grid.ends.first(), grid.starts.first()) else { return Ok(()) };
        entities::teleport(self.player, self.world, self.on_tile(end))?;
        players::set_may_fly(self.player, true)?;
        Ok(entities::set_look(self.player, (self.on_tile(start) - self.on_tile(end)).yaw(), 0.0)?)
    }

    pub fn has_player(&self) -> bool {
        entities::info(self.player).is_ok_and(|player| player.in_world == self.world)
    }

    pub fn has_world(&self) -> bool {
        worlds::info(self.world).is_ok()
    }

    /// Sends the player back to where they joined from, and removes the world with everything in it.
    pub fn close(&self) -> Result {
        // If home is gone too, removing the world sends them to the main one.
        if self.has_player() && worlds::info(self.home_world).is_ok() {
            entities::teleport(self.player, self.home_world, self.home)?;
        }
        if self.has_world() {
            worlds::remove(self.world)?;
        }
        Ok(())
    }

    pub fn paint_floor(&self, tile: Tile, block: &str) -> Result {
        let Location { x, y, z } = self.origin.centre_of(tile);
        let (corner, opposite) = (BlockPos::new(x - 1, y - 1, z - 1), BlockPos::new(x + 1, y - 1, z + 1));
        Ok(blocks::fill(self.world, corner, opposite, blocks::state_of(block)?)?)
    }

    /// The tile that a position is in, over or under, if it is within the grid.
    pub fn tile_at(&self, position: Vec3) -> Option<Tile> {
        let BlockPos { x, y, z } = position.block();
        Some(self.origin.tile_of(Location { x, y, z })).filter(|&tile| self.scenario.grid.index(tile).is_some())
    }

    pub fn on_tile(&self, tile: Tile) -> Vec3 {
        self.above(tile.centre(), 0.0)
    }

    pub fn above(&self, point: Point, height_blocks: f64) -> Vec3 {
        feet(self.origin) + Vec3::new(point.x, height_blocks, point.z)
    }
}

pub fn feet(location: Location) -> Vec3 {
    BlockPos::new(location.x, location.y, location.z).bottom_centre()
}

/// Copies are named as in the original: the template's name and the first free number.
fn copy_world(world_name: &str) -> Result<WorldId> {
    let Some(template) = library::template(world_name) else { fail!("The level's world, {world_name}, is gone.") };
    let mut names = (0u32..).map(|number| format!("{world_name}_{number}"));
    let name = names.find(|name| worlds::find(name).is_none()).unwrap_or_default();
    worlds::create(&name, &template).map_err(|cause| {
        Failure::new(verbatim(format_args!("Cannot copy the world {world_name}: {}", cause.message())))
    })
}
