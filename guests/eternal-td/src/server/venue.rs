//! Where one game is played: its private world, its team and its clock.

use game_kit::GameClock;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::scenery;
use super::team::{Member, Role, Team};
use crate::files::level_file::Level;
use crate::files::locations::Location;
use crate::rules::grid::{Point, Tile};
use crate::rules::session::Scenario;

const WATCHERS_HEIGHT_BLOCKS: f64 = 8.0;
const WATCHERS_PITCH: f32 = 30.0;

/// The part of a game that changes only when its team does, when it is paused, and when it goes on.
#[derive(Serialize, Deserialize)]
pub struct Venue {
    pub level_id: String,
    pub level_name: String,
    pub scenario: Scenario,
    pub team: Team,
    pub clock: GameClock,
    pub world: WorldId,
    pub(super) origin: Location,
}

impl Venue {
    /// Copies the level's world.
    pub fn open(level_id: String, level: &Level, scenario: Scenario, founder: Member) -> Result<Self> {
        Ok(Self {
            level_id,
            level_name: level.name.clone(),
            scenario,
            team: Team::of(founder),
            clock: GameClock::default(),
            world: scenery::copy(level)?,
            origin: level.origin,
        })
    }

    /// Puts a member on an end, facing a start: it is sure to have a floor and no tower. A watcher looks down from there.
    pub fn seat(&self, member: &Member) -> Result {
        let grid = &self.scenario.grid;
        let (Some(&end), Some(&start)) = (grid.ends.first(), grid.starts.first()) else { return Ok(()) };
        let (height, pitch) = if member.builds() { (0.0, 0.0) } else { (WATCHERS_HEIGHT_BLOCKS, WATCHERS_PITCH) };
        entities::teleport(member.player, self.world, self.above(end.centre(), height))?;
        players::set_may_fly(member.player, true)?;
        Ok(entities::set_look(member.player, (self.on_tile(start) - self.on_tile(end)).yaw(), pitch)?)
    }

    pub fn holds(&self, player: EntityId) -> bool {
        entities::info(player).is_ok_and(|player| player.in_world == self.world)
    }

    pub fn was_left_by(&self, member: &Member) -> bool {
        member.is_online() && !self.holds(member.player) && !self.is_closed()
    }

    pub fn can_run(&self) -> bool {
        !self.is_closed() && self.team.with_role(Role::Builder).any(Member::is_online)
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

    pub fn floor_y(&self) -> f64 {
        self.origin.y.into()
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
