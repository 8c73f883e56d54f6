//! What a boss goes on doing, other than its scripts. Tasks are part of their phase, and end with it.

use mortar_sdk::combat::Projectile;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use crate::files::power_list::Moment;
use crate::rules::{damage, direction, up};

pub const PUNCH_TICKS: u64 = 5;
const PERIODIC_SUMMON_TICKS: u64 = 200;
/// These four are a skeleton's.
const SHOT_TICKS: u64 = 40;
const SHOT_RANGE: f64 = 15.0;
const ARROW_SPEED: f64 = 1.6;
const ARROW_GRAVITY: f64 = 0.05;
const ARRIVAL_BLOCKS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Board(u64),
    RestoreName,
    Punch,
    Shoot,
    LightFuse,
    Blast,
    Summon,
    /// A script's `NAVIGATE`. `speed` multiplies the boss's own.
    Walk {
        to: Spot,
        speed: f64,
        until_tick: u64,
        teleports: bool,
    },
}

impl Fight<'_> {
    pub fn schedule(&mut self, delay_ticks: u64, task: Task) {
        self.boss.phase.tasks.push((self.now + delay_ticks, task));
    }

    /// Starts what runs from the start of a phase, in combat or not.
    pub fn start_tasks(&mut self) {
        if self.file.powers.summons.iter().any(|summon| summon.moment == Moment::Periodic) {
            self.schedule(PERIODIC_SUMMON_TICKS, Task::Summon);
        }
    }

    pub fn stop_tasks(&mut self) {
        if std::mem::take(&mut self.boss.phase).tasks.iter().any(|(_, task)| *task == Task::RestoreName) {
            self.restore_name();
        }
    }

    pub fn run_tasks(&mut self) {
        let now = self.now;
        let due: Vec<_> = self.boss.phase.tasks.extract_if(.., |(tick, _)| *tick <= now).collect();
        due.into_iter().for_each(|(_, task)| self.run(task));
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Board(mount) => self.board(mount),
            Task::RestoreName => self.restore_name(),
            Task::Punch => {
                if let Some(target) = self.target().filter(|_| self.is_acting()) {
                    let _ = combat::melee(self.boss.body, target, damage::of_boss(self.file.damage_multiplier));
                }
                self.schedule(PUNCH_TICKS, task);
            }
            Task::Shoot => {
                self.shoot_at_target();
                self.schedule(SHOT_TICKS, task);
            }
            Task::LightFuse => self.light_fuse_if_near(),
            Task::Blast => self.blast(),
            Task::Summon => {
                self.summon(Moment::Periodic);
                self.schedule(PERIODIC_SUMMON_TICKS, task);
            }
            Task::Walk { to, speed, until_tick, teleports } => {
                let Ok(carrier) = entities::info(self.carrier()) else { return };
                let has_arrived =
                    carrier.in_world == to.world && carrier.position.distance(to.position) <= ARRIVAL_BLOCKS;
                if !has_arrived && self.now < until_tick {
                    self.step_towards(&carrier, to, speed);
                    return self.schedule(1, task);
                }
                if !has_arrived && teleports {
                    self.teleport(to);
                }
                self.update_body();
            }
        }
    }

    fn shoot_at_target(&self) {
        let Some(target) = self.target().filter(|_| self.sees_target_within(SHOT_RANGE)).and_then(Spot::of) else {
            return;
        };
        let (position, aim) = (self.spot.position + up(1.5), target.position + up(1.2));
        let drop_on_the_way = ARROW_GRAVITY * (aim.distance(position) / ARROW_SPEED).powi(2) / 2.0;
        let arrow = Projectile {
            kind: "arrow".into(),
            position,
            velocity: direction(position, aim + up(drop_on_the_way)) * ARROW_SPEED,
            shooter: Some(self.boss.body),
            damage: damage::of_boss(self.file.damage_multiplier),
            gravity: ARROW_GRAVITY,
            lifetime_ticks: 200,
        };
        scene::sound(self.spot, "entity.arrow.shoot");
        let _ = combat::launch(self.spot.world, &arrow);
    }
}
