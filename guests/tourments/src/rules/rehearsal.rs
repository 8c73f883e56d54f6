//! Runs one enemy without a host, for unit tests. Its acts are returned, not carried out.

use mortar_sdk::{EntityId, Vec3};

use super::enemies::sentinel::Trigger;
use super::enemies::{Enemy, Species};
use super::hero::Stroke;
use super::level::Variables;
use super::settings::Settings;
use super::turn::{Act, Figure, Turn};

pub const HERO: EntityId = 1;

pub struct Rehearsal {
    pub position: Vec3,
    pub on_ground: bool,
    pub heroes: Vec<Figure>,
    enemy: Enemy,
    settings: Settings,
    now: u64,
}

impl Rehearsal {
    pub fn of(species: Species) -> Self {
        let enemy = Enemy::new(species, Vec3::ZERO, Trigger::default());
        Self { position: Vec3::ZERO, on_ground: true, heroes: Vec::new(), enemy, settings: Settings::default(), now: 0 }
    }

    pub fn with_hero_at(mut self, x: f64, z: f64) -> Self {
        self.heroes.push(Figure { id: HERO, feet: Vec3::new(x, 0.0, z) });
        self
    }

    /// The dice always show 0, so whatever may happen does.
    pub fn tick(&mut self) -> Vec<Act> {
        self.now += 1;
        let mut turn = Turn {
            now: self.now,
            position: self.position,
            on_ground: self.on_ground,
            heroes: &self.heroes,
            rats: &[],
            variables: &Variables::new(),
            settings: &self.settings,
            dice: &mut || 0.0,
            acts: Vec::new(),
        };
        self.enemy.think(&mut turn);
        turn.acts
    }

    #[track_caller]
    pub fn run_until(&mut self, doing: &str) {
        while self.enemy.doing().word() != doing {
            assert!(self.now < 1000, "it is never {doing}");
            self.tick();
        }
    }

    pub fn defense(&self, stroke: Stroke) -> Option<u32> {
        self.enemy.defense(stroke, &self.settings)
    }
}
