//! The rat: it patrols, and leaps at the hero's shins. It is too small for most strikes.
//!
//! ```text
//! Patrolling <-> Pausing or Rearing
//!      any of these -- a hero at the right distance --> Charging -> Leaping -> Recovering -> Patrolling
//! ```

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::StateName;
use crate::rules::hero::Stroke;
use crate::rules::settings::RatSettings;
use crate::rules::space::{ground_distance, heading};
use crate::rules::turn::{Act, Cue, Figure, Turn};

const REAR_CHANCE: f64 = 0.4;
const ATTACK_CHANCE_PER_TICK: f64 = 0.1;
/// Any nearer, and it has no room for a run-up.
const LEAST_ATTACK_DISTANCE: f64 = 1.0;
const ACCELERATION: f64 = 0.03;
const LEAST_CHARGE_TICKS: u64 = 4;
const MOST_CHARGE_TICKS: u64 = 14;
const LEAP_FROM_DISTANCE: f64 = 1.6;
const LEAP_SPEED: f64 = 0.3;
/// It rises half a block.
const LEAP_LIFT: f64 = 0.25;
const CLAW_REACH: f64 = 0.8;
const RECOVERY_TICKS: u64 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rat {
    state: State,
    /// The middle of its patrol.
    home_x: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Patrolling { to_x: f64, until: u64 },
    Pausing { until: u64 },
    Rearing { until: u64 },
    Charging { since: u64 },
    Leaping { has_clawed: bool },
    Recovering { until: u64 },
}

impl Rat {
    pub fn new(position: Vec3) -> Self {
        Self { state: State::Pausing { until: 0 }, home_x: position.x }
    }

    pub fn think(&mut self, turn: &mut Turn) {
        use State::*;
        self.state = match self.state {
            Patrolling { .. } | Pausing { .. } | Rearing { .. } if decides_to_attack(turn) => start_charge(turn),
            Patrolling { to_x, until } => patrol(turn, to_x, until),
            Pausing { until } | Rearing { until } | Recovering { until } if turn.now >= until => {
                self.start_patrol(turn)
            }
            Pausing { .. } | Rearing { .. } | Recovering { .. } => self.state,
            Charging { since } => charge(turn, since),
            Leaping { has_clawed } => leap(turn, has_clawed),
        };
    }

    pub fn defense(&self, stroke: Stroke, settings: &RatSettings) -> Option<u32> {
        let is_touched = match stroke {
            Stroke::Low => true,
            Stroke::Neutral => matches!(self.state, State::Leaping { .. }),
            Stroke::High | Stroke::Level => false,
        };
        is_touched.then_some(settings.profile.defense)
    }

    pub fn doing(&self) -> StateName {
        match self.state {
            State::Patrolling { .. } => StateName::Calm("patrolling"),
            State::Pausing { .. } => StateName::Calm("pausing"),
            State::Rearing { .. } => StateName::Calm("rearing"),
            State::Charging { .. } => StateName::Attack("charging"),
            State::Leaping { .. } => StateName::Attack("leaping"),
            State::Recovering { .. } => StateName::Calm("recovering"),
        }
    }

    /// It heads for the far end of its beat. The time limit is for a wall in the way.
    fn start_patrol(&self, turn: &mut Turn) -> State {
        let range = turn.settings.rat.patrol_range;
        let to_x = if turn.position.x > self.home_x { self.home_x - range } else { self.home_x + range };
        turn.face(Vec3 { x: to_x, ..turn.position });
        State::Patrolling { to_x, until: turn.some_time_in(30, 80) }
    }
}

fn patrol(turn: &mut Turn, to_x: f64, until: u64) -> State {
    let (speed, way) = (turn.settings.rat.speed, Vec3::new(to_x - turn.position.x, 0.0, 0.0));
    let forward = heading(Vec3::ZERO, way);
    if turn.now < until && way.length() > speed {
        turn.act(Act::Walk(forward * speed));
        return State::Patrolling { to_x, until };
    }
    turn.act(Act::Walk(Vec3::ZERO));
    if turn.chance(REAR_CHANCE) {
        turn.act(Act::Look(forward + Vec3::UP * 2.0));
        turn.act(Act::Announce(Cue::Sniff));
        State::Rearing { until: turn.some_time_in(20, 30) }
    } else {
        State::Pausing { until: turn.some_time_in(10, 30) }
    }
}

fn decides_to_attack(turn: &mut Turn) -> bool {
    let hero = turn.nearest_hero_within(turn.settings.rat.attack_range);
    let is_well_placed = hero.is_some_and(|hero| turn.distance_to(hero) >= LEAST_ATTACK_DISTANCE);
    is_well_placed && turn.on_ground && turn.chance(ATTACK_CHANCE_PER_TICK)
}

fn start_charge(turn: &mut Turn) -> State {
    turn.act(Act::Announce(Cue::Squeal));
    State::Charging { since: turn.now }
}

fn charge(turn: &mut Turn, since: u64) -> State {
    let Some(hero) = turn.nearest_hero() else { return recover(turn) };
    let (ticks, forward) = (turn.now - since, heading(turn.position, hero.feet));
    turn.face(hero.feet);
    let is_near = turn.distance_to(hero) <= LEAP_FROM_DISTANCE;
    if ticks >= MOST_CHARGE_TICKS || (is_near && ticks >= LEAST_CHARGE_TICKS) {
        turn.act(Act::Move(forward * LEAP_SPEED + Vec3::UP * LEAP_LIFT));
        return State::Leaping { has_clawed: false };
    }
    turn.act(Act::Walk(forward * (turn.settings.rat.speed + ACCELERATION * ticks as f64)));
    State::Charging { since }
}

fn leap(turn: &mut Turn, has_clawed: bool) -> State {
    // The claw is at the height of the shins, so a hero can jump over it.
    let is_in_reach = |hero: &Figure| {
        ground_distance(turn.position, hero.feet) <= CLAW_REACH && (turn.position.y - hero.feet.y).abs() <= 0.6
    };
    let victim = turn.nearest_hero().filter(|hero| !has_clawed && is_in_reach(hero));
    if let Some(hero) = victim {
        turn.act(Act::Hurt { hero: hero.id, attack: turn.settings.rat.profile.attack });
    }
    if turn.on_ground { recover(turn) } else { State::Leaping { has_clawed: has_clawed || victim.is_some() } }
}

fn recover(turn: &Turn) -> State {
    State::Recovering { until: turn.now + RECOVERY_TICKS }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemies::Species;
    use crate::rules::rehearsal::{HERO, Rehearsal};

    #[test]
    fn a_leap_claws_once_and_lays_it_open_to_the_neutral_strike() {
        let mut rat = Rehearsal::of(Species::Rat).with_hero_at(1.5, 0.0);
        let touched_by = |rat: &Rehearsal| Stroke::ALL.map(|stroke| rat.defense(stroke).is_some());
        assert_eq!(touched_by(&rat), [false, false, true, false]);
        rat.run_until("leaping");
        assert_eq!(touched_by(&rat), [false, false, true, true]);

        (rat.position, rat.on_ground) = (Vec3::new(1.2, 0.4, 0.0), false);
        assert_eq!(rat.tick(), [Act::Hurt { hero: HERO, attack: 24 }]);
        assert_eq!(rat.tick(), []);
    }

    #[test]
    fn a_hero_in_mid_jump_is_above_the_claw() {
        let mut rat = Rehearsal::of(Species::Rat).with_hero_at(1.5, 0.0);
        rat.run_until("leaping");
        rat.heroes[0].feet = Vec3::new(0.2, 1.1, 0.0);
        assert_eq!(rat.tick(), []);
    }
}
