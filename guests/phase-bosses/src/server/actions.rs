//! Setting powers off, and the parts that they are made of.

use mortar_sdk::combat::Projectile;
use mortar_sdk::mobs::Habits;
use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use super::tasks::{PERIODIC_SUMMON_TICKS, Task};
use crate::files::power_list::Moment;
use crate::rules::powers::{Need, POWER_RANGE, Power, PowerAction, Trigger};
use crate::rules::shields::Shields;
use crate::rules::{damage, direction, heading, up};

pub const ARROW_GRAVITY: f64 = 0.05;
pub const ROCKET_VELOCITY: Vec3 = up(0.5);
const SHOT_LIFETIME_TICKS: u32 = 1_200;
const CHEST_HEIGHT: f64 = 1.2;
/// Off the ground, or its grip would swallow the push.
const PUSH_LIFT: f64 = 0.25;
const RAIN_DELAY_TICKS: u64 = 21;
const ROCKET_TICKS: u64 = 30;
const ROCKET_TRIES: usize = 5;
const HOMING_TICKS: u64 = 1_200;
/// Hostile in the game, but not monsters to Bukkit.
const NOT_MONSTERS: [&str; 7] = ["ender_dragon", "ghast", "hoglin", "magma_cube", "phantom", "shulker", "slime"];

impl Fight<'_> {
    /// `subject` is the player who was hit, or else the boss's own body.
    pub fn use_powers(&mut self, trigger: Trigger, subject: EntityId) {
        for power in self.file.clone().powers().filter(|power| power.trigger == trigger) {
            if self.boss.phase.cooldowns.allow(power, self.now)
                && self.meets(power.need)
                && scene::happens(power.chance)
            {
                self.boss.phase.cooldowns.start(power, self.now);
                let (count, gap_ticks) = power.pulses;
                self.perform(power, subject);
                (1..count).for_each(|pulse| self.schedule(pulse * gap_ticks, Task::Pulse(power.name.into(), subject)));
            }
        }
    }

    /// What runs from the start of a phase, in combat or not.
    pub fn arm_powers(&mut self) {
        if self.file.powers.summons.iter().any(|summon| summon.moment == Moment::Periodic) {
            self.schedule(PERIODIC_SUMMON_TICKS, Task::Summon);
        }
    }

    pub fn start_combat_powers(&mut self) {
        for power in self.file.clone().powers() {
            if let Trigger::InCombatEvery(ticks) = power.trigger {
                self.schedule(ticks, Task::Repeat(power.name.into()));
            }
        }
    }

    pub fn stop_powers(&mut self) {
        let tasks = std::mem::take(&mut self.boss.phase).tasks;
        let _ = columns::remove(&tasks.iter().filter_map(|(_, task)| task.projectile()).collect::<Vec<_>>());
        if tasks.iter().any(|(_, task)| *task == Task::RestoreName) {
            self.restore_name();
        }
    }

    pub fn perform(&mut self, power: &Power, subject: EntityId) {
        let at = if subject == self.boss.body { Some(self.spot) } else { Spot::of(subject) };
        let Some(at) = at.filter(|at| at.world == self.spot.world) else { return };
        scene::puff(at.shifted(up(1.0)), power.particle, 20, 0.5);
        power.actions.iter().for_each(|&action| self.carry_out(action, subject, at));
    }

    /// Launches a projectile from the boss, for its ordinary damage.
    pub fn launch(&self, kind: &str, position: Vec3, velocity: Vec3, gravity: f64) -> Option<EntityId> {
        let shot = Projectile {
            kind: kind.into(),
            position,
            velocity,
            shooter: Some(self.boss.body),
            damage: damage::to_player(self.file.damage_multiplier, 20.0),
            gravity,
            lifetime_ticks: SHOT_LIFETIME_TICKS,
        };
        combat::launch(self.spot.world, &shot).ok()
    }

    fn meets(&self, need: Option<Need>) -> bool {
        let is_hostile =
            || mobs::usual_behaviour(&self.file.kind).is_ok_and(|usual| usual.habits.contains(Habits::HUNTS));
        match need {
            None => true,
            Some(Need::Ai) => self.has_ai(),
            Some(Need::Monster) => is_hostile() && !NOT_MONSTERS.contains(&self.file.kind.as_str()),
        }
    }

    fn carry_out(&mut self, action: PowerAction, subject: EntityId, at: Spot) {
        let here = self.spot.position;
        match action {
            PowerAction::Effect { name, level, ticks } => scene::give_effect(subject, name, level, ticks),
            PowerAction::Burn { ticks } => _ = entities::set_burning(subject, ticks),
            PowerAction::Push { speed } => {
                _ = entities::set_velocity(subject, heading(here, at.position) * speed + up(PUSH_LIFT))
            }
            PowerAction::Place { block, ticks } => scene::place_for_a_while(at, block, ticks),
            PowerAction::StandFirm => {
                let _ = entities::set_velocity(subject, Vec3::ZERO);
                self.schedule(1, Task::StandStill);
            }
            PowerAction::Pause { ticks } => {
                self.boss.phase.is_paused = true;
                self.update_body();
                self.schedule(ticks, Task::Resume);
            }
            PowerAction::RaiseShields => {
                self.boss.phase.shields = Shields::raise(self.boss.level.into(), random::below(4) as usize)
            }
            PowerAction::StrikePlayers { delay_ticks } => {
                for foe in self.foes_within(POWER_RANGE) {
                    self.mark_for_lightning(foe.position, Vec3::ZERO, 1, delay_ticks);
                }
            }
            PowerAction::StrikeLines { delay_ticks } => {
                for foe in self.foes_within(POWER_RANGE) {
                    let step = direction(here, foe.position);
                    self.mark_for_lightning(here + step, step, foe.distance.ceil().max(1.0) as u32, delay_ticks + 5);
                }
            }
            PowerAction::ShootHomingArrow { speed } => {
                let foes = self.foes_within(POWER_RANGE);
                let Some(foe) = random::pick(&foes) else { return };
                if let Some(arrow) = self.shoot_at(foe.position, speed, 0.0) {
                    self.schedule(10, Task::Steer { arrow, player: foe.id, until_tick: self.now + HOMING_TICKS });
                }
            }
            PowerAction::ShootEveryone { speed } => {
                for foe in self.foes_within(POWER_RANGE) {
                    let drop_on_the_way = ARROW_GRAVITY * (foe.distance / speed).powi(2) / 2.0;
                    self.shoot_at(foe.position + up(drop_on_the_way), speed, ARROW_GRAVITY);
                }
            }
            PowerAction::RainArrows { ticks } => {
                self.schedule(RAIN_DELAY_TICKS, Task::Rain { until_tick: self.now + ticks, return_to: self.spot });
            }
            PowerAction::LaunchRockets => self.launch_rockets(),
            PowerAction::Leap { speed } => {
                let _ = entities::set_velocity(self.carrier(), up(speed));
                self.schedule(2, Task::Land { until_tick: self.now + 100 });
            }
            PowerAction::Ignore(_) | PowerAction::RollLootAgain => {}
        }
    }

    fn shoot_at(&self, feet: Vec3, speed: f64, gravity: f64) -> Option<EntityId> {
        let from = self.spot.position + up(CHEST_HEIGHT);
        scene::sound(self.spot, "entity.arrow.shoot");
        self.launch("arrow", from, direction(from, feet + up(CHEST_HEIGHT)) * speed, gravity)
    }

    fn mark_for_lightning(&mut self, position: Vec3, step: Vec3, strikes: u32, delay_ticks: u64) {
        self.schedule(1, Task::Lightning { position, step, strikes, first_tick: self.now + delay_ticks });
    }

    fn launch_rockets(&mut self) {
        scene::sound(self.spot, "entity.firework_rocket.launch");
        for _ in 0..self.boss.threat.ranking().len() {
            let mut tries = (0..ROCKET_TRIES).map(|_| self.spot.shifted(scene::random_offset(-4, 4) + up(3.0)));
            let Some(Spot { position, .. }) = tries.find(|&spot| !scene::is_solid(spot)) else { return };
            if let Some(rocket) = self.launch("firework_rocket", position, ROCKET_VELOCITY, 0.0) {
                self.schedule(1, Task::Rocket { rocket, position, burst_tick: self.now + ROCKET_TICKS });
            }
        }
    }
}
