//! The engine's state, with the bounds that keep any script from outgrowing it.

use std::collections::BTreeMap;

use mortar_sdk::EntityId;

use super::stage::Stage;
use super::state::{Flight, Later, ScriptId, State, Tie, Undo, Waiting};

pub const MOST_WAITING_PER_SCRIPT: usize = 500;
pub const MOST_WAITING_PER_BOSS: usize = 2_000;
const MOST_WAITING: usize = 20_000;
pub const MOST_FLIGHTS_PER_BOSS: usize = 1_000;
const MOST_FLIGHTS: usize = 6_000;
const MOST_LATER: usize = 20_000;
const MOST_TAGS: usize = 256;

#[derive(Default)]
pub struct Agenda {
    pub state: State,
    /// These two count what is in the state.
    waiting: BTreeMap<EntityId, BTreeMap<ScriptId, usize>>,
    flying: BTreeMap<EntityId, usize>,
}

impl Agenda {
    pub fn new(state: State) -> Self {
        let (mut waiting, mut flying) = (BTreeMap::<_, BTreeMap<_, _>>::new(), BTreeMap::new());
        for (&(body, _), entry) in state.waiting.iter() {
            *waiting.entry(body).or_default().entry(entry.script().clone()).or_default() += 1;
        }
        state.flights.values().for_each(|flight| *flying.entry(flight.body).or_default() += 1);
        Self { state, waiting, flying }
    }

    pub fn is_occupied(&self, body: EntityId) -> bool {
        self.waiting.contains_key(&body) || self.flying.contains_key(&body)
    }

    /// Returns false if there is no room for it.
    pub fn add_waiting(&mut self, body: EntityId, entry: Waiting) -> bool {
        let counts = self.waiting.get(&body);
        let own = counts.and_then(|counts| counts.get(entry.script())).copied().unwrap_or(0);
        let all: usize = counts.iter().flat_map(|counts| counts.values()).sum();
        if own >= MOST_WAITING_PER_SCRIPT || all >= MOST_WAITING_PER_BOSS || self.state.waiting.len() >= MOST_WAITING {
            return false;
        }
        self.waiting.entry(body).or_default().insert(entry.script().clone(), own + 1);
        let after_the_last = self.waiting_of(body).next_back().map_or(0, |(number, _)| number + 1);
        let next_in_line = self.state.performers.get(&body).map_or(0, |performer| performer.pace.next_in_line);
        self.state.waiting.insert((body, after_the_last.max(next_in_line)), entry);
        true
    }

    pub fn waiting_of(&self, body: EntityId) -> impl DoubleEndedIterator<Item = (u64, &Waiting)> {
        self.state.waiting.range((body, 0)..=(body, u64::MAX)).map(|(&(_, number), entry)| (number, entry))
    }

    pub fn remove_waiting(&mut self, body: EntityId, number: u64) {
        let Some((entry, counts)) = self.state.waiting.remove(&(body, number)).zip(self.waiting.get_mut(&body)) else {
            return;
        };
        match counts.get_mut(entry.script()) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.remove(entry.script()),
        }
        if counts.is_empty() {
            self.waiting.remove(&body);
        }
    }

    pub fn remove_waiting_if(&mut self, body: EntityId, is_meant: impl Fn(&Waiting) -> bool) {
        let meant = self.waiting_of(body).filter(|(_, entry)| is_meant(entry)).map(|(number, _)| number);
        for number in meant.collect::<Vec<_>>() {
            self.remove_waiting(body, number);
        }
    }

    pub fn has_room_for_a_flight(&self, body: EntityId) -> bool {
        self.flying.get(&body).is_none_or(|&count| count < MOST_FLIGHTS_PER_BOSS)
            && self.state.flights.len() < MOST_FLIGHTS
    }

    pub fn add_flight(&mut self, entity: EntityId, flight: Flight) {
        *self.flying.entry(flight.body).or_default() += 1;
        self.state.flights.insert(entity, flight);
    }

    pub fn remove_flight(&mut self, entity: EntityId) -> Option<Flight> {
        let flight = self.state.flights.remove(&entity)?;
        match self.flying.get_mut(&flight.body) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.flying.remove(&flight.body),
        }
        Some(flight)
    }

    pub fn flights_of(&self, body: EntityId) -> Vec<(EntityId, ScriptId)> {
        let own = self.flying.contains_key(&body).then(|| self.state.flights.iter().filter(|(_, it)| it.body == body));
        own.into_iter().flatten().map(|(&entity, flight)| (entity, flight.script.clone())).collect()
    }

    /// Of two spells of the same change, the later end holds. With no room left, it is done at once.
    pub fn postpone(&mut self, stage: &mut dyn Stage, subject: String, later: Later) {
        match self.state.later.get(&subject) {
            Some(earlier) if earlier.undo == later.undo && earlier.tick >= later.tick => {}
            None if self.state.later.len() >= MOST_LATER => self.carry_out(stage, later.undo),
            _ => self.state.later.insert(subject, later),
        }
    }

    pub fn carry_out_later(&mut self, stage: &mut dyn Stage, mut is_due: impl FnMut(u64, Tie) -> bool) {
        const MOST_AT_ONCE: usize = 500;
        let mut room = MOST_AT_ONCE;
        let due = self.state.later.take_if(|_, later| {
            let is_taken = room > 0 && is_due(later.tick, later.tie);
            room -= usize::from(is_taken);
            is_taken
        });
        due.into_iter().for_each(|(_, later)| self.carry_out(stage, later.undo));
    }

    pub fn carry_out(&mut self, stage: &mut dyn Stage, undo: Undo) {
        match undo {
            Undo::Change(change) => stage.change(change),
            Undo::Tag { key, tag, is_added } if self.has_tag(key, &tag) != is_added => {
                let mut tags = self.state.tags.remove(&key).unwrap_or_default();
                if !tags.remove(&tag) && tags.len() < MOST_TAGS {
                    tags.insert(tag);
                }
                if !tags.is_empty() {
                    self.state.tags.insert(key, tags);
                }
            }
            Undo::Tag { .. } => {}
        }
    }

    pub fn has_tag(&self, key: u64, tag: &str) -> bool {
        self.state.tags.get(&key).is_some_and(|tags| tags.contains(tag))
    }
}
