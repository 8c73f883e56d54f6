//! A creeper's attack. The host's own would kill the boss, so the plugin sets off the blast.

use mortar_sdk::combat::Explosion;
use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use super::tasks::Task;
use crate::rules::up;

pub const WATCH_TICKS: u64 = 5;
/// These four are the game's.
const FUSE_TICKS: u64 = 30;
const LIGHTS_WITHIN: f64 = 3.0;
const GOES_OUT_BEYOND: f64 = 7.0;
const POWER: f64 = 3.0;
const REST_TICKS: u64 = 20;

impl Fight<'_> {
    pub fn is_creeper(&self) -> bool {
        self.file.looks.kind == "creeper"
    }

    pub fn light_fuse_if_near(&mut self) {
        if !self.sees_target_within(LIGHTS_WITHIN) {
            return self.schedule(WATCH_TICKS, Task::LightFuse);
        }
        scene::sound(self.spot, "entity.creeper.primed");
        scene::puff(self.spot.shifted(up(1.5)), "smoke", 20, 0.3);
        self.schedule(FUSE_TICKS, Task::Blast);
    }

    pub fn blast(&mut self) {
        if self.sees_target_within(GOES_OUT_BEYOND) {
            let (position, source) = (self.spot.position + up(0.1), Some(self.boss.body));
            let _ =
                combat::explode(self.spot.world, Explosion { position, power: POWER, source, breaks_blocks: false });
        }
        self.schedule(REST_TICKS, Task::LightFuse);
    }

    pub fn sees_target_within(&self, blocks: f64) -> bool {
        let (Spot { world, position, .. }, eyes) = (self.spot, up(1.5));
        self.target().filter(|_| self.is_acting()).and_then(Spot::of).is_some_and(|target| {
            target.world == world
                && target.position.distance(position) <= blocks
                && combat::line_of_sight(world, position + eyes, target.position + eyes) == Ok(true)
        })
    }
}
