//! Where one game is played: its private world, its player and its clock.

use game_kit::GameClock;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::scenery;
use crate::files::level_file::Level;
use crate::files::locations::Location;
use crate::rules::grid::{Point, Tile};
use crate::rules::session::Scenario;

/// The part of a game that changes only when it is paused, and when it goes on.
#[derive(Serialize, Deserialize)]
pub struct Venue {
    pub level_id: String,
    pub level_name: String,
    pub scenario: Scenario,
    pub player: EntityId,
    /// This is the player's key. Their id is stale while they are away.
    #[serde(default)]
    pub key: String,
    #[serde(default)]
    pub clock: GameClock,
    pub at_console: bool,
    pub world: WorldId,
    origin: Location,
}

impl Venue {
    /// Copies the level's world.
    pub fn open(level_id: String, level: &Level, scenario: Scenario, player: EntityId) -> Result<Self> {
        Ok(Self {
            level_id,
            level_name: level.name.clone(),
            scenario,
            player,
            key: players::key(player)?,
            clock: GameClock::default(),
            at_console: players::info(player)?.stand_in,
            world: scenery::copy(level)?,
            origin: level.origin,
        })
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

    pub fn is_closed(&self) -> bool {
        blocks::is_closed(self.world, feet(self.origin).block())
    }

    pub fn remove_world(&self) -> Result {
        if self.has_world() {
            worlds::remove(self.world)?;
        }
        Ok(())
    }

    pub fn paint_floor(&self, tile: Tile, block: &str) -> Result {
        let Location { x, y, z } = self.origin.centre_of(tile);
        let (corner, opposite) = (BlockPos::new(x - 1, y - 1, z - 1), BlockPos::new(x + 1, y - 1, z + 1));
        match blocks::fill(self.world, corner, opposite, blocks::state_of(block)?) {
            // The land is closed. The tile's marker shows it too.
            Err(mortar_sdk::Error::Denied(_)) => Ok(()),
            other => Ok(other?),
        }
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
