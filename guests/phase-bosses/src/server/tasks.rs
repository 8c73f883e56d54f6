//! What a power goes on doing after it is set off. Tasks are part of their phase, and end with it.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::actions::{ARROW_GRAVITY, ROCKET_VELOCITY};
use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use crate::files::power_list::Moment;
use crate::rules::powers::{self, Trigger};
use crate::rules::{damage, direction, heading, up};

pub const PUNCH_TICKS: u64 = 5;
pub const PERIODIC_SUMMON_TICKS: u64 = 200;
/// Rockets have no cooldown, and each is sent once for every damager.
const MOST_TASKS: usize = 200;
const LIGHTNING_RADIUS: f64 = 3.0;
const TICKS_BETWEEN_STRIKES: u64 = 5;
const HOMING_RANGE: f64 = 30.0;
const ARROWS_PER_ROCKET: usize = 30;
const SHOCKWAVE_RADIUS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Board(u64),
    RestoreName,
    Punch,
    LightFuse,
    Blast,
    Summon,
    /// A power's actions again, on the same subject.
    Pulse(String, EntityId),
    /// A power that recurs in combat.
    Repeat(String),
    StandStill,
    Resume,
    /// A row of strikes, each a `step` further than the last. They are marked until they land.
    Lightning {
        position: Vec3,
        step: Vec3,
        strikes: u32,
        first_tick: u64,
    },
    Steer {
        arrow: EntityId,
        player: EntityId,
        until_tick: u64,
    },
    Rain {
        until_tick: u64,
        return_to: Spot,
    },
    Rocket {
        rocket: EntityId,
        position: Vec3,
        burst_tick: u64,
    },
    Land {
        until_tick: u64,
    },
}

impl Task {
    /// What has to go when the task is cancelled.
    pub fn projectile(&self) -> Option<EntityId> {
        match *self {
            Self::Steer { arrow: id, .. } | Self::Rocket { rocket: id, .. } => Some(id),
            _ => None,
        }
    }
}

impl Fight<'_> {
    pub fn schedule(&mut self, delay_ticks: u64, task: Task) {
        let is_plentiful = matches!(task, Task::Rocket { .. } | Task::Lightning { .. });
        if is_plentiful && self.boss.phase.tasks.len() >= MOST_TASKS {
            return drop(columns::remove(task.projectile().as_slice()));
        }
        self.boss.phase.tasks.push((self.now + delay_ticks, task));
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
                if let Some(target) = self.target().filter(|_| self.has_ai()) {
                    let _ = combat::melee(self.boss.body, target, damage::of_boss(self.file.damage_multiplier));
                }
                self.schedule(PUNCH_TICKS, task);
            }
            Task::LightFuse => self.light_fuse_if_near(),
            Task::Blast => self.blast(),
            Task::Summon => {
                self.summon(Moment::Periodic);
                self.schedule(PERIODIC_SUMMON_TICKS, task);
            }
            Task::Pulse(name, subject) => {
                powers::find(&name).into_iter().for_each(|power| self.perform(power, subject))
            }
            Task::Repeat(ref name) => {
                let power = self.file.powers().find(|power| power.name == name);
                if let Some(power @ powers::Power { trigger: Trigger::InCombatEvery(ticks), .. }) = power {
                    self.perform(power, self.boss.body);
                    self.schedule(*ticks, task);
                }
            }
            Task::StandStill => _ = entities::set_velocity(self.boss.body, Vec3::ZERO),
            Task::Resume => {
                self.boss.phase.is_paused = false;
                self.update_body();
            }
            Task::Lightning { position, step, strikes, first_tick } => {
                self.lightning(position, step, strikes, first_tick)
            }
            Task::Steer { arrow, player, until_tick } if self.now < until_tick => {
                if self.steer(arrow, player).is_some() {
                    self.schedule(10, task);
                }
            }
            Task::Rain { until_tick, .. } if self.now <= until_tick => {
                self.drop_arrow();
                self.schedule(1, task);
            }
            Task::Rain { return_to, .. } => self.teleport(return_to),
            Task::Rocket { rocket, position, burst_tick } => self.fly_rocket(rocket, position, burst_tick),
            Task::Land { until_tick } if self.now < until_tick => match entities::info(self.carrier()) {
                Ok(carrier) if carrier.on_ground => self.shockwave(),
                _ => self.schedule(1, task),
            },
            Task::Steer { .. } | Task::Land { .. } => {}
        }
    }

    fn lightning(&mut self, position: Vec3, step: Vec3, strikes: u32, first_tick: u64) {
        let spot = Spot::new(self.spot.world, position);
        if self.now < first_tick {
            (0..strikes).for_each(|strike| scene::puff(spot.shifted(step * strike.into()), "electric_spark", 6, 0.3));
            let delay_ticks = (first_tick - self.now).min(10);
            return self.schedule(delay_ticks, Task::Lightning { position, step, strikes, first_tick });
        }
        scene::lightning(spot);
        for player in scene::players_around(spot, LIGHTNING_RADIUS) {
            let (amount, attacker) = (damage::of_boss(self.file.damage_multiplier), Some(self.boss.body));
            let _ =
                combat::request_damage(&Damage { target: player.id, amount, cause: "lightning_bolt".into(), attacker });
        }
        if strikes > 1 {
            let next = Task::Lightning { position: position + step, step, strikes: strikes - 1, first_tick };
            self.schedule(TICKS_BETWEEN_STRIKES, next);
        }
    }

    /// Turns an arrow towards a player. Returns `None` once it has landed, or lost its player.
    fn steer(&self, arrow: EntityId, player: EntityId) -> Option<()> {
        let flying = entities::exists(arrow).then(|| entities::info(arrow).ok())??;
        let aim = Spot::of(player).filter(|at| at.world == flying.in_world)?.position + up(1.0);
        (aim.distance(flying.position) < HOMING_RANGE).then_some(())?;
        scene::puff(Spot::new(flying.in_world, flying.position), "soul_fire_flame", 4, 0.1);
        entities::set_velocity(arrow, flying.velocity + direction(flying.position, aim) * 0.1).ok()
    }

    fn drop_arrow(&self) {
        let from = self.spot.position + scene::random_offset(-15, 14) + up(random::between(10, 11).into());
        let way = Vec3::new(random::fraction() - 0.5, -0.5, random::fraction() - 0.5);
        scene::puff(Spot::new(self.spot.world, from), "cloud", 3, 0.5);
        self.launch("arrow", from, direction(Vec3::ZERO, way), ARROW_GRAVITY);
    }

    /// One that a ceiling stopped bursts where it was last seen.
    fn fly_rocket(&mut self, rocket: EntityId, last_seen: Vec3, burst_tick: u64) {
        let seen = entities::exists(rocket).then(|| Spot::of(rocket)).flatten();
        let position = seen.map_or(last_seen, |spot| spot.position);
        if self.now < burst_tick {
            seen.inspect(|_| _ = entities::set_velocity(rocket, ROCKET_VELOCITY));
            return self.schedule(1, Task::Rocket { rocket, position, burst_tick });
        }
        let _ = columns::remove(&[rocket]);
        let spot = Spot::new(self.spot.world, position);
        scene::puff(spot, "firework", 60, 1.0);
        scene::sound(spot, "entity.firework_rocket.blast");
        for _ in 0..ARROWS_PER_ROCKET {
            let [x, y, z] = [(); 3].map(|()| random::fraction() * 2.0 - 1.0);
            self.launch("arrow", position, Vec3::new(x, y, z), ARROW_GRAVITY);
        }
    }

    fn shockwave(&self) {
        scene::puff(self.spot, "explosion", 12, 2.0);
        scene::sound(self.spot, "entity.generic.explode");
        for foe in self.foes_within(SHOCKWAVE_RADIUS) {
            let _ = entities::set_velocity(foe.id, heading(self.spot.position, foe.position) * 2.0 + up(1.5));
            scene::give_effect(foe.id, "slowness", 3, 60);
        }
    }
}
