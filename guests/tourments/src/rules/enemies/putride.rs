//! The Grand Putride: a boss that never leaves its spot, and lets nobody past it.
//!
//! ```text
//! Waiting -- a hero in sight --> Resting, and after each rest the first of these that applies:
//!   enough rats and hits   Retching  -- vomit -------------------> Resting
//!   a rat in reach         Chewing   -- swallows it or spits it -> Resting
//!   a hero at its belly    Slamming  -- its fist ----------------> Resting    (two times in three)
//!   a hero near            Crouching -> Airborne -- shock wave --> Resting
//! any of these -- a quarter of its HP gone --> Beaten
//! ```

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::StateName;
use crate::rules::hero::Stroke;
use crate::rules::rota::Rotation;
use crate::rules::settings::PutrideSettings;
use crate::rules::space::heading;
use crate::rules::turn::{Act, Cue, Figure, Missile, Turn};

const REST_TICKS: u64 = 30;
/// Its rest from an attack that landed until one misses, so that trading blows with it loses.
const SHORT_REST_TICKS: u64 = 4;
/// The warning that each attack gives: time enough to walk out of it.
const WIND_UP_TICKS: u64 = 16;
const SLAM_SHARE: f64 = 2.0 / 3.0;
const JUMP_LIFT: f64 = 0.6;
const THROW_SPEED: f64 = 0.9;
const THROW_LIFT: f64 = 0.4;
const MOUTH_HEIGHT: f64 = 3.4;
const HAIRBALL_SPEED: f64 = 0.5;
/// Nobody gets further than a line this far in front of its middle.
const BARRED_AT: f64 = 1.2;
/// With this many rats about, no more come.
const MOST_RATS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Putride {
    state: State,
    /// The side that the hero came from, and has to stay on.
    front: Option<Vec3>,
    next_rat_at: u64,
    /// Both since it last vomited.
    rats_swallowed: u32,
    hits_taken: u32,
    /// Its last attack landed.
    #[serde(default)]
    is_pressing: bool,
    #[serde(default)]
    slams: Rotation,
    #[serde(default)]
    swallows: Rotation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum State {
    #[default]
    Waiting,
    Resting {
        until: u64,
    },
    Slamming {
        until: u64,
    },
    Crouching {
        until: u64,
    },
    Airborne,
    Chewing {
        until: u64,
    },
    Retching {
        until: u64,
    },
    Beaten,
}

impl Putride {
    pub fn think(&mut self, turn: &mut Turn) {
        use State::*;
        // Not even a blast shifts it.
        turn.act(Act::Walk(Vec3::ZERO));
        if let Some(front) = self.front {
            bar_the_way(turn, front);
            self.call_rat(turn, front);
        }
        self.state = match self.state {
            Waiting => self.wait(turn),
            Resting { until } if turn.now >= until => self.choose_attack(turn),
            Slamming { until } if turn.now >= until => self.slam(turn),
            Crouching { until } if turn.now >= until => jump(turn),
            Airborne if turn.on_ground => self.shock_wave(turn),
            Chewing { until } if turn.now >= until => self.swallow_or_spit(turn),
            Retching { until } if turn.now >= until => self.vomit(turn),
            Resting { .. }
            | Slamming { .. }
            | Crouching { .. }
            | Airborne
            | Chewing { .. }
            | Retching { .. }
            | Beaten => self.state,
        };
    }

    /// Its belly is at the height of the hero's arms.
    pub fn defense(&self, stroke: Stroke, settings: &PutrideSettings) -> Option<u32> {
        match stroke {
            _ if self.is_beaten() => None,
            Stroke::Level | Stroke::Neutral => Some(settings.belly_defense),
            Stroke::High | Stroke::Low => Some(settings.profile.defense),
        }
    }

    pub fn doing(&self) -> StateName {
        match self.state {
            State::Waiting => StateName::Calm("waiting"),
            State::Resting { .. } => StateName::Calm("resting"),
            State::Slamming { .. } => StateName::Attack("slamming"),
            State::Crouching { .. } => StateName::Attack("crouching"),
            State::Airborne => StateName::Attack("jumping"),
            State::Chewing { .. } => StateName::Attack("chewing"),
            State::Retching { .. } => StateName::Attack("retching"),
            State::Beaten => StateName::Calm("beaten"),
        }
    }

    /// The HP at which the fight is won. No hit takes it lower.
    pub fn beaten_at(max_hp: f64, settings: &PutrideSettings) -> f64 {
        max_hp * (1.0 - settings.share_to_win)
    }

    /// Counts a hit that left it with `hp`. True if that hit wins the fight.
    pub fn take_hit(&mut self, hp: f64, max_hp: f64, settings: &PutrideSettings) -> bool {
        self.hits_taken = self.hits_taken.saturating_add(1);
        let wins = !self.is_beaten() && hp <= Self::beaten_at(max_hp, settings) + 1e-6;
        if wins {
            (self.state, self.front) = (State::Beaten, None);
        }
        wins
    }

    pub fn is_beaten(&self) -> bool {
        self.state == State::Beaten
    }

    pub fn is_fighting(&self) -> bool {
        self.front.is_some()
    }

    fn wait(&mut self, turn: &mut Turn) -> State {
        let Some(hero) = turn.nearest_hero_within(turn.settings.putride.sight) else { return State::Waiting };
        // Square to the world's axes, so that the line it holds runs straight across a corridor.
        let Vec3 { x, z, .. } = hero.feet - turn.position;
        let front = if x.abs() >= z.abs() { Vec3::new(x.signum(), 0.0, 0.0) } else { Vec3::new(0.0, 0.0, z.signum()) };
        self.front = Some(front);
        self.is_pressing = false;
        [self.slams, self.swallows] = [(); 2].map(|()| Rotation::starting_at(turn.between(0.0, 1.0)));
        self.next_rat_at = turn.now + turn.settings.putride.ticks_between_rats;
        turn.act(Act::Look(front));
        turn.act(Act::Announce(Cue::Roar));
        self.rest(turn)
    }

    fn call_rat(&mut self, turn: &mut Turn, front: Vec3) {
        let settings = &turn.settings.putride;
        if turn.now < self.next_rat_at {
            return;
        }
        self.next_rat_at = turn.now + settings.ticks_between_rats;
        if turn.all_within(turn.rats, settings.sight).len() < MOST_RATS {
            let aside = Vec3::new(front.z, 0.0, front.x) * turn.between(-2.0, 2.0);
            turn.act(Act::CallRat(turn.position + front * BARRED_AT + aside));
        }
    }

    fn choose_attack(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.putride;
        let Some(hero) = turn.nearest_hero_within(settings.sight) else {
            self.front = None;
            return State::Waiting;
        };
        let (distance, until) = (turn.distance_to(hero), turn.now + WIND_UP_TICKS);
        let (cue, attack) =
            if self.rats_swallowed >= settings.rats_to_vomit && self.hits_taken >= settings.hits_to_vomit {
                (Cue::Retch, State::Retching { until })
            } else if let Some(rat) = turn.all_within(turn.rats, settings.reach).first() {
                turn.act(Act::TakeRat(rat.id));
                (Cue::Chew, State::Chewing { until })
            } else if distance <= settings.reach && self.slams.comes_up(SLAM_SHARE) {
                (Cue::Growl, State::Slamming { until })
            } else if distance <= settings.shock_wave_range {
                (Cue::Roar, State::Crouching { until })
            } else {
                return self.state;
            };
        turn.act(Act::Announce(cue));
        attack
    }

    fn swallow_or_spit(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.putride;
        let target =
            turn.nearest_hero_within(settings.sight).filter(|_| !self.swallows.comes_up(settings.swallow_chance));
        if let Some(hero) = target {
            let from = turn.position + Vec3::UP * MOUTH_HEIGHT;
            let velocity = (hero.chest() - from).unit() * HAIRBALL_SPEED;
            turn.act(Act::Announce(Cue::Spit));
            turn.act(Act::Shoot { missile: Missile::Hairball, from, velocity, attack: settings.hairball_attack });
        } else {
            self.rats_swallowed += 1;
            turn.act(Act::Announce(Cue::Gulp));
            turn.act(Act::Heal(settings.hp_per_rat));
        }
        self.rest(turn)
    }

    fn vomit(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.putride;
        (self.rats_swallowed, self.hits_taken) = (0, 0);
        turn.act(Act::Announce(Cue::Vomit));
        for Figure { id: hero, .. } in self.victims(turn, settings.reach) {
            turn.act(Act::Hurt { hero, attack: settings.vomit_attack });
            turn.act(Act::Poison { hero, ticks: settings.poison_ticks });
        }
        self.rest(turn)
    }

    fn slam(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.putride;
        turn.act(Act::Announce(Cue::Slam));
        for hero in self.victims(turn, settings.reach) {
            turn.act(Act::Hurt { hero: hero.id, attack: settings.profile.attack });
        }
        self.rest(turn)
    }

    fn shock_wave(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.putride;
        turn.act(Act::Announce(Cue::ShockWave));
        for hero in self.victims(turn, settings.shock_wave_range) {
            let velocity = heading(turn.position, hero.feet) * THROW_SPEED + Vec3::UP * THROW_LIFT;
            turn.act(Act::Hurt { hero: hero.id, attack: settings.shock_wave_attack });
            turn.act(Act::Push { hero: hero.id, velocity });
        }
        self.rest(turn)
    }

    /// Lists the heroes whom an attack of this range catches.
    fn victims(&mut self, turn: &Turn, range: f64) -> Vec<Figure> {
        let victims = turn.all_within(turn.heroes, range);
        self.is_pressing = !victims.is_empty();
        victims
    }

    fn rest(&self, turn: &Turn) -> State {
        State::Resting { until: turn.now + if self.is_pressing { SHORT_REST_TICKS } else { REST_TICKS } }
    }
}

fn bar_the_way(turn: &mut Turn, front: Vec3) {
    for hero in turn.all_within(turn.heroes, turn.settings.putride.sight) {
        let trespass = BARRED_AT - (hero.feet - turn.position).dot(front);
        if trespass > 0.0 {
            turn.act(Act::PutBack { hero: hero.id, position: hero.feet + front * (trespass + 0.3) });
        }
    }
}

fn jump(turn: &mut Turn) -> State {
    turn.act(Act::Move(Vec3::UP * JUMP_LIFT));
    State::Airborne
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemies::Species;
    use crate::rules::rehearsal::{HERO, Rehearsal};

    #[test]
    fn it_holds_the_side_that_the_hero_came_from() {
        let mut putride = Rehearsal::of(Species::Putride).with_hero_at(2.0, 9.0);
        putride.tick();
        putride.heroes[0].feet = Vec3::new(5.0, 0.0, -0.5);
        let put_back = putride.tick().into_iter().find_map(|act| match act {
            Act::PutBack { hero: HERO, position } => Some(position),
            _ => None,
        });
        assert!(put_back.is_some_and(|position| position.x == 5.0 && position.z > 1.0), "{put_back:?}");
    }

    #[test]
    fn only_the_first_hit_at_three_quarters_wins() {
        let (settings, mut putride) = (crate::rules::settings::Settings::default().putride, Putride::default());
        assert_eq!([181.0, 180.0, 180.0].map(|hp| putride.take_hit(hp, 240.0, &settings)), [false, true, false]);
    }
}
