//! One tick of one enemy: what it knows, and the acts that it answers with.
//!
//! An enemy never calls the host. It reads a [`Turn`] and adds [`Act`]s to it, which `server/acts.rs` carries out.

use mortar_sdk::{EntityId, Vec3};

use super::level::Variables;
use super::settings::Settings;
use super::space::heading;

pub struct Turn<'a> {
    /// The tick. A state that lasts a while notes the tick that it ends at, so nothing has to count down.
    pub now: u64,
    /// The enemy's feet are here.
    pub position: Vec3,
    pub on_ground: bool,
    /// These are the heroes in the enemy's world who can be hurt.
    pub heroes: &'a [Figure],
    pub rats: &'a [Figure],
    pub variables: &'a Variables,
    pub settings: &'a Settings,
    /// Gives a number from 0 up to, but not including, 1.
    pub dice: &'a mut dyn FnMut() -> f64,
    pub acts: Vec<Act>,
}

/// Someone whom an enemy sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub id: EntityId,
    pub feet: Vec3,
}

impl Figure {
    /// Where a hero is aimed at, and strikes from.
    pub fn chest(self) -> Vec3 {
        self.feet + Vec3::UP * 1.2
    }
}

/// Velocities are in blocks a tick. The host slows a body down, so steady motion is asked for in every tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// Sets its motion along the ground, and leaves its fall alone.
    Walk(Vec3),
    /// Sets all of its motion, to jump or to fly.
    Move(Vec3),
    /// Turns it to look along a direction.
    Look(Vec3),
    /// Lets a statue move and fall.
    ComeAlive,
    Glow(bool),
    Announce(Cue),
    Hurt {
        hero: EntityId,
        attack: u32,
    },
    Push {
        hero: EntityId,
        velocity: Vec3,
    },
    Poison {
        hero: EntityId,
        ticks: u32,
    },
    PutBack {
        hero: EntityId,
        position: Vec3,
    },
    Shoot {
        missile: Missile,
        from: Vec3,
        velocity: Vec3,
        attack: u32,
    },
    CallRat(Vec3),
    TakeRat(EntityId),
    Heal(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    Bolt,
    Hairball,
}

/// Something for the players to see and hear. `server/cues.rs` has the sound and the particles of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Sniff,
    Squeal,
    Screech,
    Awakening,
    Charge,
    Shot,
    Creak,
    Spikes,
    Growl,
    Slam,
    Roar,
    ShockWave,
    Chew,
    Gulp,
    Spit,
    Retch,
    Vomit,
}

impl Turn<'_> {
    pub fn act(&mut self, act: Act) {
        self.acts.push(act);
    }

    pub fn face(&mut self, point: Vec3) {
        self.act(Act::Look(heading(self.position, point)));
    }

    pub fn distance_to(&self, figure: Figure) -> f64 {
        self.position.distance(figure.feet)
    }

    pub fn nearest_hero(&self) -> Option<Figure> {
        self.heroes.iter().copied().min_by(|&a, &b| self.distance_to(a).total_cmp(&self.distance_to(b)))
    }

    pub fn nearest_hero_within(&self, blocks: f64) -> Option<Figure> {
        self.nearest_hero().filter(|&hero| self.distance_to(hero) <= blocks)
    }

    pub fn all_within(&self, figures: &[Figure], blocks: f64) -> Vec<Figure> {
        figures.iter().copied().filter(|&figure| self.distance_to(figure) <= blocks).collect()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        (self.dice)() < probability
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * (self.dice)()
    }

    /// A tick that is from `least` to `most` ticks away.
    pub fn some_time_in(&mut self, least: u64, most: u64) -> u64 {
        self.now + self.between(least as f64, (most + 1) as f64) as u64
    }
}
