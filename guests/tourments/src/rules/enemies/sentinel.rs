//! The sentinel: a statue until something wakes it. It shoots from afar, and bursts into spikes up close.
//! Its armour opens for a moment after each attack.
//!
//! ```text
//! Asleep -- its trigger --> JumpingDown -> Guarding
//! Guarding -- a hero beyond 35 px --> Aiming    -- a shot --> Open -> Guarding
//! Guarding -- a hero within 35 px --> Bristling -- spikes --> Open -> Guarding
//! ```

use mortar_sdk::{EntityId, Vec3};
use serde::{Deserialize, Serialize};

use super::StateName;
use crate::rules::settings::SentinelSettings;
use crate::rules::space::heading;
use crate::rules::turn::{Act, Cue, Figure, Missile, Turn};

const JUMP_BLOCKS: f64 = 3.0;
/// Air slows a jump down, so that it carries about this many times its first speed.
const JUMP_CARRY: f64 = 8.0;
const JUMP_LIFT: f64 = 0.42;
/// The warning that each attack gives.
const WIND_UP_TICKS: u64 = 10;
const MUZZLE_HEIGHT: f64 = 1.4;
const KNOCK_BACK_SPEED: f64 = 0.6;
const KNOCK_BACK_LIFT: f64 = 0.35;

/// What wakes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {
    /// A hero crosses its X. The level code calls `one_in` PROBA.
    Passing { one_in: u32 },
    /// The variable of this name is 1.
    Variable(String),
}

impl Default for Trigger {
    fn default() -> Self {
        Self::Passing { one_in: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentinel {
    state: State,
    trigger: Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Asleep { last_seen: Option<Sighting> },
    JumpingDown,
    Guarding { shoots_at: u64 },
    Aiming { until: u64 },
    Bristling { until: u64 },
    Open { until: u64 },
}

/// Which side of the statue the nearest hero is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sighting {
    hero: EntityId,
    is_beyond: bool,
}

impl Sentinel {
    pub fn new(trigger: Trigger) -> Self {
        Self { state: State::Asleep { last_seen: None }, trigger }
    }

    pub fn think(&mut self, turn: &mut Turn) {
        use State::*;
        self.state = match self.state {
            Asleep { last_seen } => self.sleep(turn, last_seen),
            JumpingDown if turn.on_ground => start_guard(turn),
            Guarding { shoots_at } => guard(turn, shoots_at),
            Aiming { until } if turn.now >= until => shoot(turn),
            Bristling { until } if turn.now >= until => burst_into_spikes(turn),
            Open { until } if turn.now >= until => start_guard(turn),
            JumpingDown | Aiming { .. } | Bristling { .. } | Open { .. } => self.state,
        };
    }

    /// The stroke makes no difference, but the moment does.
    pub fn defense(&self, settings: &SentinelSettings) -> Option<u32> {
        Some(if matches!(self.state, State::Open { .. }) { settings.open_defense } else { settings.profile.defense })
    }

    pub fn is_asleep(&self) -> bool {
        matches!(self.state, State::Asleep { .. })
    }

    pub fn doing(&self) -> StateName {
        match self.state {
            State::Asleep { .. } => StateName::Calm("asleep"),
            State::JumpingDown => StateName::Calm("jumping"),
            State::Guarding { .. } => StateName::Calm("guarding"),
            State::Aiming { .. } => StateName::Attack("aiming"),
            State::Bristling { .. } => StateName::Attack("bristling"),
            State::Open { .. } => StateName::Attack("open"),
        }
    }

    fn sleep(&self, turn: &mut Turn, last_seen: Option<Sighting>) -> State {
        let hero = turn.nearest_hero_within(turn.settings.sentinel.sight);
        let seen = hero.map(|hero| Sighting { hero: hero.id, is_beyond: hero.feet.x >= turn.position.x });
        let has_crossed = seen
            .zip(last_seen)
            .is_some_and(|(now, before)| now.hero == before.hero && now.is_beyond != before.is_beyond);
        let wakes = match &self.trigger {
            Trigger::Passing { one_in } => has_crossed && turn.chance(1.0 / f64::from(*one_in)),
            Trigger::Variable(name) => turn.variables.get(name) == Some(&1),
        };
        if wakes { jump_down(turn) } else { State::Asleep { last_seen: seen } }
    }
}

/// It jumps across the level to the line that the hero walks along, and always far enough to clear a ledge.
fn jump_down(turn: &mut Turn) -> State {
    let way = turn.nearest_hero().map_or(Vec3::new(0.0, 0.0, -JUMP_BLOCKS), |hero| hero.feet - turn.position);
    let is_on_a_ledge = way.y < -0.5;
    let across = if is_on_a_ledge { JUMP_BLOCKS.copysign(way.z) } else { way.z.clamp(-JUMP_BLOCKS, JUMP_BLOCKS) };
    turn.act(Act::Announce(Cue::Awakening));
    turn.act(Act::ComeAlive);
    turn.act(Act::Move(Vec3::new(0.0, JUMP_LIFT, across / JUMP_CARRY)));
    State::JumpingDown
}

fn start_guard(turn: &mut Turn) -> State {
    let settings = &turn.settings.sentinel;
    turn.act(Act::Glow(false));
    State::Guarding { shoots_at: turn.some_time_in(settings.least_rest_ticks, settings.most_rest_ticks) }
}

fn guard(turn: &mut Turn, shoots_at: u64) -> State {
    let Some(hero) = turn.nearest_hero_within(turn.settings.sentinel.sight) else {
        return State::Guarding { shoots_at };
    };
    turn.face(hero.feet);
    if is_in_spike_range(turn, hero) {
        turn.act(Act::Announce(Cue::Creak));
        State::Bristling { until: turn.now + WIND_UP_TICKS }
    } else if turn.now >= shoots_at {
        turn.act(Act::Announce(Cue::Charge));
        State::Aiming { until: turn.now + WIND_UP_TICKS }
    } else {
        State::Guarding { shoots_at }
    }
}

fn shoot(turn: &mut Turn) -> State {
    let settings = &turn.settings.sentinel;
    let Some(hero) = turn.nearest_hero() else { return start_guard(turn) };
    let from = turn.position + Vec3::UP * MUZZLE_HEIGHT;
    let speed = turn.between(settings.least_projectile_speed, settings.most_projectile_speed);
    let velocity = (hero.chest() - from).unit() * speed;
    turn.act(Act::Announce(Cue::Shot));
    turn.act(Act::Shoot { missile: Missile::Bolt, from, velocity, attack: settings.projectile_attack });
    open_up(turn)
}

fn burst_into_spikes(turn: &mut Turn) -> State {
    turn.act(Act::Announce(Cue::Spikes));
    for &hero in turn.heroes {
        if is_in_spike_range(turn, hero) {
            // One who stands in its very middle is thrown back towards the level's start.
            let away = heading(turn.position + Vec3::new(1e-3, 0.0, 0.0), hero.feet);
            turn.act(Act::Hurt { hero: hero.id, attack: turn.settings.sentinel.profile.attack });
            turn.act(Act::Push { hero: hero.id, velocity: away * KNOCK_BACK_SPEED + Vec3::UP * KNOCK_BACK_LIFT });
        }
    }
    open_up(turn)
}

fn open_up(turn: &mut Turn) -> State {
    turn.act(Act::Glow(true));
    State::Open { until: turn.now + turn.settings.sentinel.open_ticks }
}

fn is_in_spike_range(turn: &Turn, hero: Figure) -> bool {
    turn.settings.pixels(turn.distance_to(hero)) <= turn.settings.sentinel.spike_range_px
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemies::Species;
    use crate::rules::rehearsal::Rehearsal;

    #[test]
    fn two_heroes_on_either_side_are_no_crossing() {
        let mut sentinel = Rehearsal::of(Species::Sentinel).with_hero_at(-3.0, 0.0);
        sentinel.tick();
        sentinel.heroes.push(Figure { id: 77, feet: Vec3::new(2.0, 0.0, 0.0) });
        assert_eq!(sentinel.tick(), []);
        sentinel.heroes[1].feet.x = -1.0;
        assert!(sentinel.tick().contains(&Act::ComeAlive));
    }

    #[test]
    fn a_crossing_out_of_sight_does_not_wake_it() {
        let mut sentinel = Rehearsal::of(Species::Sentinel).with_hero_at(-1.0, 17.0);
        sentinel.tick();
        sentinel.heroes[0].feet.x = 1.0;
        assert_eq!(sentinel.tick(), []);
    }
}
