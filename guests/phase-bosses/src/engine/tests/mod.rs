//! Scripts and powers on a model of the game. Figures come from the specification of EliteScript.

mod actions;
mod bounds;
mod conditions;
mod model;
mod powers;
mod reading;
mod starting;
mod targets;
mod zones;

use std::rc::Rc;

use model::{Did, Model};
use mortar_config::Document;
use mortar_sdk::random::Dice;
use mortar_sdk::{EntityId, Vec3};

use super::*;
use crate::files::scripts;
use crate::files::tests::Lenient;

const BOSS: EntityId = 1;
/// Five blocks east of the boss, which stands at [`HOME`] on endless ground.
const ALEX: EntityId = 2;
const HOME: Vec3 = Vec3::new(0.5, 64.0, 0.5);

struct Play {
    engine: Engine,
    model: Model,
    dice: Dice,
}

fn compile(yaml: &str) -> (Book, Vec<String>, Vec<String>) {
    let document = Document::parse("f.yml", yaml.as_bytes());
    let compiled = scripts::compile(document.root(), &Lenient, false);
    assert!(!document.has_errors(), "{:?}", document.problems());
    let warnings = document.problems().iter().map(ToString::to_string).collect();
    (Book { scripts: compiled.scripts, ..Book::default() }, warnings, compiled.unsupported)
}

/// A boss with these scripts, which have no mistake.
#[track_caller]
fn scripted(yaml: &str) -> Play {
    let (book, warnings, _) = compile(yaml);
    assert_eq!(warnings, [""; 0]);
    Play::new(vec![book])
}

/// A boss with one script, which a player's hit starts. `rest` has its other sections, on one line.
#[track_caller]
fn on_hit(actions: &str, rest: &str) -> Play {
    scripted(&format!("A: {{Events: [EliteMobDamagedByPlayerEvent], Actions: [{actions}], {rest}}}"))
}

/// What one action does at a hit by Alex, and in the ticks after it.
#[track_caller]
fn done_by(action: &str, ticks: u64) -> Vec<(u64, Did)> {
    on_hit(action, "").hit().step(ticks).take()
}

fn at(x: f64, y: f64, z: f64) -> Place {
    Place::new(0, Vec3::new(x, y, z))
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) < 1e-6, "{actual:?} is not {expected:?}");
}

impl Play {
    fn new(books: Vec<Book>) -> Self {
        let model = Model::new(books.into_iter().map(Rc::new).collect());
        Self { engine: Engine::new(State::default()), model, dice: Dice::with_seed(7) }
    }

    /// Ends, as each call of the server may, with a reload.
    fn call<T>(&mut self, work: impl FnOnce(&mut Engine, &mut Model) -> T) -> T {
        self.engine.begin(Dice::with_seed(self.dice.fraction().to_bits()));
        let outcome = work(&mut self.engine, &mut self.model);
        self.engine.finish(&mut self.model);
        let State { performers, waiting, flights, later, tags } = self.engine.state();
        if waiting.len() + flights.len() < 30 {
            let (performers, waiting, flights) = (stored(performers), stored(waiting), stored(flights));
            self.engine = Engine::new(State { performers, waiting, flights, later: stored(later), tags: stored(tags) });
        }
        outcome
    }

    fn cue_with(&mut self, event: Event, direct: Option<EntityId>, cause: &str) -> &mut Self {
        let cue = Cue { cause: cause.into(), ..Cue::new(self.model.identity(), event, direct) };
        self.call(|engine, model| engine.cue(model, &cue));
        self
    }

    fn cue(&mut self, event: Event) -> &mut Self {
        self.cue_with(event, Some(ALEX), "player_attack")
    }

    fn hit(&mut self) -> &mut Self {
        self.cue(Event::HitByPlayer)
    }

    fn judge(&mut self, event: Event, cause: &str) -> Option<f64> {
        let cue = Cue { cause: cause.into(), ..Cue::new(self.model.identity(), event, Some(ALEX)) };
        self.call(|engine, model| engine.judge(model, &[cue]))
    }

    fn die(&mut self) -> &mut Self {
        let who = self.model.identity();
        self.model.beings.remove(&BOSS);
        self.call(|engine, model| engine.leave(model, &who));
        self.cue_with(Event::Death, None, "")
    }

    fn step(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.model.now += 1;
            self.call(|engine, model| engine.tick(model));
            for (projectile, place, victim) in self.model.move_things() {
                self.call(|engine, model| engine.impact(model, projectile, place, victim));
            }
        }
        self
    }

    fn put(&mut self, entity: EntityId, x: f64, y: f64, z: f64) -> &mut Self {
        self.model.beings.get_mut(&entity).unwrap().place = at(x, y, z);
        self
    }

    fn take(&mut self) -> Vec<(u64, Did)> {
        std::mem::take(&mut self.model.log)
    }

    fn pick<T>(&self, pick: impl Fn(&Did) -> Option<T>) -> Vec<(u64, T)> {
        self.model.log.iter().filter_map(|(tick, did)| Some((*tick, pick(did)?))).collect()
    }

    fn changes(&self) -> Vec<(u64, Change)> {
        self.pick(|did| if let Did::Change(change) = did { Some(change.clone()) } else { None })
    }

    fn hurts(&self) -> Vec<(u64, (EntityId, Harm))> {
        self.pick(
            |did| if let Did::Effect(Effect::Hurt { entity, harm, .. }) = did { Some((*entity, *harm)) } else { None },
        )
    }

    fn messages(&self) -> Vec<(u64, String)> {
        self.pick(|did| if let Did::Effect(Effect::Message(_, text)) = did { Some(text.clone()) } else { None })
    }

    fn ticks_of_messages(&self) -> Vec<u64> {
        self.messages().into_iter().map(|(tick, _)| tick).collect()
    }

    /// Each with where it appeared, and its velocity.
    fn spawns(&self) -> Vec<(u64, (Thing, Vec3, Vec3))> {
        self.pick(|did| {
            if let Did::Spawn(thing, place, velocity) = did {
                Some((thing.clone(), place.position, *velocity))
            } else {
                None
            }
        })
    }

    fn points(&self) -> Vec<Vec3> {
        let clouds = self.pick(|did| {
            if let Did::Effect(Effect::Particles { points, .. }) = did { Some(points.clone()) } else { None }
        });
        clouds.into_iter().flat_map(|(_, points)| points).collect()
    }

    /// Who has been set on fire, which is how the tests of targets mark entities.
    fn burnt(&self) -> Vec<EntityId> {
        let burns = self.pick(|did| if let Did::Change(Change::Burn(entity, _)) = did { Some(*entity) } else { None });
        let mut burnt: Vec<EntityId> = burns.into_iter().map(|(_, entity)| entity).collect();
        burnt.sort_unstable();
        burnt
    }

    /// Where sounds have played, which is how they mark places.
    fn sounded(&self) -> Vec<Vec3> {
        let sounds = self
            .pick(|did| if let Did::Effect(Effect::Sound { place, .. }) = did { Some(place.position) } else { None });
        sounds.into_iter().map(|(_, position)| position).collect()
    }
}

fn stored<K: Ord + Clone, V: serde::Serialize + serde::de::DeserializeOwned>(ledger: &Ledger<K, V>) -> Ledger<K, V> {
    let copy = |value| rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap();
    ledger.iter().map(|(key, value)| (key.clone(), copy(value))).collect()
}
