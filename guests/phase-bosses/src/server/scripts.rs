//! Joins the engine to the server: it is told of bosses' events, and what it changes is stored.

use std::collections::VecDeque;
use std::rc::Rc;

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use mortar_sdk::state;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::PhaseBosses;
use super::boss::{Boss, Spot};
use super::fight::Fight;
use super::stage::HostStage;
use super::{scene, wounds};
use crate::engine::{Cue, Engine, Identity, Ledger, State};
use crate::files::id_of;
use crate::script::Event;

const PERFORMERS: &str = "performers/";
const WAITING: &str = "waiting-actions/";
const FLIGHTS: &str = "flights/";
const LATER: &str = "later-changes/";
const TAGS: &str = "tags/";

pub struct Scripts {
    /// It is out while it plays.
    engine: Option<Engine>,
    /// Both of these are empty between calls.
    news: VecDeque<News>,
    pub open_fights: usize,
    /// The most fuel that a call has begun with, which tells what the admin allows.
    pub most_fuel: u64,
    /// A tick, and how many places particles have been shown at in it.
    pub particles_shown: (u64, usize),
}

enum News {
    Cue(Cue),
    Left(Rc<Identity>),
    /// A new phase has its share of health only after the scripts of the switch.
    Share(EntityId, f64),
}

impl Scripts {
    pub fn open() -> Result<Self> {
        let state = State {
            performers: load(PERFORMERS)?,
            waiting: load(WAITING)?,
            flights: load(FLIGHTS)?,
            later: load(LATER)?,
            tags: load(TAGS)?,
        };
        let engine = Some(Engine::new(state));
        Ok(Self { engine, news: VecDeque::new(), open_fights: 0, most_fuel: 0, particles_shown: (0, 0) })
    }

    pub fn is_idle(&self) -> bool {
        self.engine.as_ref().is_some_and(Engine::is_idle)
    }

    pub fn is_busy(&self, body: EntityId, now: u64) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.is_busy(body, now))
    }

    pub fn is_flying(&self, entity: EntityId) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.is_flying(entity))
    }
}

impl PhaseBosses {
    /// Lets the engine work, and then hear of the events that this has caused. Inside such work it does nothing.
    pub(super) fn play<T>(&mut self, work: impl FnOnce(&mut Engine, &mut HostStage) -> T) -> Option<T> {
        let mut engine = self.scripts.engine.take()?;
        let was_idle = engine.is_idle();
        engine.begin(Dice::from_stream());
        let stage = &mut HostStage::new(self);
        let outcome = work(&mut engine, stage);
        while let Some(news) = stage.plugin.scripts.news.pop_front() {
            match news {
                News::Cue(cue) => engine.cue(stage, &cue),
                News::Left(who) => engine.leave(stage, &who),
                News::Share(body, share) => _ = stage.with_body(body, |fight| fight.set_health_share(share)),
            }
        }
        engine.finish(stage);
        save(engine.state());
        let has_turned = was_idle != engine.is_idle();
        self.scripts.engine = Some(engine);
        if has_turned {
            self.keep_time();
        }
        Some(outcome)
    }

    pub(super) fn play_cues(&mut self) {
        if self.scripts.open_fights == 0 && !self.scripts.news.is_empty() {
            self.play(|_, _| ());
        }
    }

    /// Lets a boss's scripts change a hit. Returns what they multiply it by, or `None` if they cancel it.
    pub(super) fn judge_by_scripts(
        &mut self,
        body: EntityId,
        cues: impl FnOnce(&mut Fight) -> Vec<Cue>,
    ) -> Option<f64> {
        let books = self.roster.of_body(body).map(|boss| self.library.books(&boss.chain.current().file));
        if !books.iter().flat_map(|books| books.iter()).flat_map(|book| &book.scripts).any(|it| it.changes_damage()) {
            return Some(1.0);
        }
        let cues = self.with_body(body, cues).unwrap_or_default();
        self.play(|engine, stage| engine.judge(stage, &cues)).unwrap_or(Some(1.0))
    }
}

impl Fight<'_> {
    pub fn cue(&mut self, event: Event, direct: Option<EntityId>) {
        self.tell(|fight| vec![News::Cue(Cue::new(fight.identity(), event, direct))]);
    }

    /// The boss has been hurt.
    pub fn cue_hit(&mut self, cause: &str, attacker: Option<EntityId>) {
        self.tell(|fight| fight.cues_of_a_hit(cause, attacker).into_iter().map(News::Cue).collect());
    }

    /// The boss has hurt a player.
    pub fn cue_blow(&mut self, hit: &Damage) {
        self.tell(|fight| vec![News::Cue(fight.cue_of_a_blow(hit))]);
    }

    pub fn cue_switch(&mut self) {
        self.cue(Event::PhaseSwitch, None);
        self.tell(|fight| vec![News::Share(fight.boss.body, fight.boss.chain.current().share)]);
    }

    pub fn leave_the_stage(&mut self) {
        let Scripts { engine, news, .. } = &self.plugin.scripts;
        // Most bosses are idle, and the engine knows nothing of them.
        if !news.is_empty() || engine.as_ref().is_none_or(|engine| engine.knows(self.boss.body)) {
            self.plugin.scripts.news.push_back(News::Left(self.identity()));
        }
    }

    pub fn cues_of_a_hit(&self, cause: &str, attacker: Option<EntityId>) -> Vec<Cue> {
        let by = attacker.and_then(|attacker| match self.plugin.roster.of_body(attacker) {
            Some(_) => Some(Event::HitByElite),
            None => scene::player_name(attacker).map(|_| Event::HitByPlayer),
        });
        let (who, hit_depth) = (self.identity(), wounds::depth_of(self.boss.body, cause));
        let events = by.map(|event| (event, attacker)).into_iter().chain([(Event::Hurt, None)]);
        events.map(|(event, direct)| Cue { who: who.clone(), event, direct, cause: cause.into(), hit_depth }).collect()
    }

    pub fn cue_of_a_blow(&self, hit: &Damage) -> Cue {
        let (cause, hit_depth) = (hit.cause.clone(), wounds::depth_of(hit.target, &hit.cause));
        Cue { cause, hit_depth, ..Cue::new(self.identity(), Event::HitsPlayer, Some(hit.target)) }
    }

    fn tell(&mut self, news: impl FnOnce(&Self) -> Vec<News>) {
        if self.file.has_scripts() {
            let news = news(self);
            self.plugin.scripts.news.extend(news);
        }
    }

    /// It goes by the file that the body has, since the chain moves on before the body is replaced.
    fn identity(&self) -> Rc<Identity> {
        Rc::new(identity(&self.boss, id_of(&self.file.path), self.spot))
    }
}

pub fn identity(boss: &Boss, file: &str, spot: Spot) -> Identity {
    Identity {
        body: boss.body,
        boss: boss.id,
        leader: boss.leader(),
        file: file.to_owned(),
        level: boss.level,
        spawn: boss.anchor.into(),
        last_place: spot.into(),
        audience: boss.audience.clone(),
    }
}

pub fn save(state: &mut State) {
    store(PERFORMERS, &mut state.performers);
    store(WAITING, &mut state.waiting);
    store(FLIGHTS, &mut state.flights);
    store(LATER, &mut state.later);
    store(TAGS, &mut state.tags);
}

/// An entry is stored under its key as JSON.
fn load<K: Ord + DeserializeOwned, V: DeserializeOwned>(shelf: &str) -> Result<Ledger<K, V>> {
    let entry = |key: String| {
        let value = rmp_serde::from_slice(&state::get(&key).unwrap_or_default());
        let value =
            value.map_err(|cause| Failure::new(format!("it cannot read the stored state \"{key}\": {cause}")))?;
        Ok((serde_json::from_str(&key[shelf.len()..])?, value))
    };
    state::keys(shelf).into_iter().map(entry).collect()
}

/// An entry that there is no room for lasts until the next reload.
fn store<K: Ord + Clone + Serialize, V: Serialize>(shelf: &str, ledger: &mut Ledger<K, V>) {
    for (key, value) in ledger.take_changes() {
        let key = format!("{shelf}{}", serde_json::to_string(&key).unwrap_or_default());
        match value.and_then(|value| rmp_serde::to_vec(value).ok()) {
            Some(bytes) => _ = state::set(&key, &bytes),
            None => state::delete(&key),
        }
    }
}
