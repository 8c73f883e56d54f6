//! The flying leech: it waits high on a wall, then dives at the hero in straight lines.
//!
//! ```text
//! Perched -- a hero in range --> Diving -- a hit or a miss --> Retreating -> Hovering
//! Diving or Hovering -- the aiming timer --> Diving, or with no hero left, Returning -> Perched
//! ```

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::StateName;
use crate::rules::settings::LeechSettings;
use crate::rules::turn::{Act, Cue, Figure, Turn};

const BITE_REACH: f64 = 0.8;
/// It has missed once it is this far past the point that it aimed at.
const OVERSHOOT: f64 = 1.0;
const RETREAT_TICKS: u64 = 10;
/// Once roused, a leech follows a hero this many times as far as its range.
const PERSISTENCE: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leech {
    state: State,
    perch: Vec3,
    /// The aiming timer runs from this tick, whatever comes of the dive.
    aimed_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Perched,
    Diving { velocity: Vec3, until: u64 },
    Retreating { velocity: Vec3, until: u64 },
    Hovering,
    Returning,
}

impl Leech {
    pub fn new(perch: Vec3) -> Self {
        Self { state: State::Perched, perch, aimed_at: 0 }
    }

    pub fn think(&mut self, turn: &mut Turn) {
        use State::*;
        let range_px = turn.settings.leech.range_px;
        let timer_rings = turn.now >= self.aimed_at + turn.settings.ticks(turn.settings.leech.aim_frames);
        self.state = match self.state {
            Perched | Returning if hero_within(turn, range_px).is_some() => self.aim(turn),
            Diving { .. } | Hovering if timer_rings => self.aim(turn),
            Perched | Hovering => self.state,
            Diving { velocity, until } => dive(turn, velocity, until),
            Retreating { velocity, until } => retreat(turn, velocity, until),
            Returning => self.fly_home(turn),
        };
    }

    /// Any stroke will do.
    pub fn defense(&self, settings: &LeechSettings) -> Option<u32> {
        Some(settings.profile.defense)
    }

    pub fn doing(&self) -> StateName {
        match self.state {
            State::Perched => StateName::Calm("perched"),
            State::Diving { .. } => StateName::Attack("diving"),
            State::Retreating { .. } => StateName::Calm("retreating"),
            State::Hovering => StateName::Calm("hovering"),
            State::Returning => StateName::Calm("returning"),
        }
    }

    /// The line is drawn to where the hero is now, so a step aside makes it miss.
    fn aim(&mut self, turn: &mut Turn) -> State {
        let settings = &turn.settings.leech;
        let Some(hero) = hero_within(turn, settings.range_px * PERSISTENCE) else { return State::Returning };
        self.aimed_at = turn.now;
        let line = hero.chest() - turn.position;
        let ticks = ((line.length() + OVERSHOOT) / settings.dive_speed).ceil() as u64;
        turn.act(Act::Announce(Cue::Screech));
        turn.act(Act::Look(line));
        dive(turn, line.unit() * settings.dive_speed, turn.now + ticks)
    }

    fn fly_home(&self, turn: &mut Turn) -> State {
        let (way, speed) = (self.perch - turn.position, turn.settings.leech.dive_speed);
        if way.length() < 0.01 {
            turn.act(Act::Move(Vec3::ZERO));
            return State::Perched;
        }
        turn.face(self.perch);
        turn.act(Act::Move(way.unit() * speed.min(way.length())));
        State::Returning
    }
}

fn hero_within(turn: &Turn, range_px: u32) -> Option<Figure> {
    turn.nearest_hero().filter(|&hero| turn.settings.pixels(turn.distance_to(hero)) <= range_px)
}

fn dive(turn: &mut Turn, velocity: Vec3, until: u64) -> State {
    let settings = &turn.settings.leech;
    let victim = turn.heroes.iter().find(|hero| hero.chest().distance(turn.position) <= BITE_REACH);
    if let Some(hero) = victim {
        turn.act(Act::Hurt { hero: hero.id, attack: settings.profile.attack });
    }
    if victim.is_some() || turn.now >= until {
        let back_and_up = (Vec3::UP * 0.6 - velocity.flat().unit()).unit();
        turn.act(Act::Look(back_and_up));
        return retreat(turn, back_and_up * settings.retreat_speed, turn.now + RETREAT_TICKS);
    }
    turn.act(Act::Move(velocity));
    State::Diving { velocity, until }
}

fn retreat(turn: &mut Turn, velocity: Vec3, until: u64) -> State {
    if turn.now >= until {
        turn.act(Act::Move(Vec3::ZERO));
        return State::Hovering;
    }
    turn.act(Act::Move(velocity));
    State::Retreating { velocity, until }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemies::Species;
    use crate::rules::rehearsal::Rehearsal;

    #[test]
    fn it_aims_every_50_ticks_until_the_hero_is_gone() {
        let mut leech = Rehearsal::of(Species::Leech).with_hero_at(12.5, 0.0);
        let aims: Vec<u64> = (0..120).filter(|_| leech.tick().contains(&Act::Announce(Cue::Screech))).collect();
        assert_eq!(aims, [0, 50, 100]);
        leech.heroes.clear();
        leech.run_until("perched");
    }
}
