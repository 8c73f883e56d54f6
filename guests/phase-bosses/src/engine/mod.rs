//! Plays scripts against a [`Stage`]. It makes no host call, so its tests run natively.
//!
//! [`Engine`] hears of events and of ticks. It starts scripts through `starting`, and each run of an action is an
//! `Act`, which `targets`, `conditions`, `deeds` and `routines` work on.

mod act;
mod agenda;
mod conditions;
mod deeds;
mod fireworks;
mod flights;
mod ledger;
mod routines;
mod shapes;
mod stage;
mod starting;
mod state;
mod targets;
#[cfg(test)]
mod tests;
mod ticking;

use std::collections::BTreeMap;
use std::rc::Rc;

use agenda::Agenda;
pub use ledger::Ledger;
use mortar_sdk::EntityId;
use mortar_sdk::random::Dice;
pub use shapes::MAX_ZONE_REACH;
pub use stage::{Being, Block, Change, Cloud, Effect, Harm, Identity, Place, Role, Stage, Thing};
use state::{Course, ScriptId};
pub use state::{Later, Performer, State, Tie, Undo};

use crate::script::{Book, Event};

/// What one boss may do in one call. A unit is about a thousand fuel.
const WORK_PER_CALL: u64 = 3_000;
/// What a boss may do with all its followers, who could otherwise summon each other without end.
const WORK_PER_PARTY: u64 = 4 * WORK_PER_CALL;

/// An action that repeats for ever would otherwise pile up, one more for each death of a regional boss.
const AFTERLIFE_TICKS: u64 = 12_000;

pub struct Engine {
    agenda: Agenda,
    dice: Dice,
    /// What has been done in this call: by each body, and by each leader with its followers.
    work: BTreeMap<EntityId, u64>,
    work_of_parties: BTreeMap<u64, u64>,
    /// The scripts that are starting, outermost first, and how often in this call each body's have called one of those.
    running: Vec<ScriptId>,
    rounds: BTreeMap<EntityId, u32>,
    /// While a hit is being judged, what scripts have made of it. Cancelling it leaves `None`.
    hit_factor: Option<f64>,
}

/// An event of one boss.
#[derive(Clone, Debug)]
pub struct Cue {
    pub who: Rc<Identity>,
    pub event: Event,
    pub direct: Option<EntityId>,
    /// These two describe a hit: its damage type, and how many scripted hits have led to it.
    pub cause: String,
    pub hit_depth: u8,
}

impl Cue {
    pub fn new(who: Rc<Identity>, event: Event, direct: Option<EntityId>) -> Self {
        Self { who, event, direct, cause: String::new(), hit_depth: 0 }
    }
}

impl Engine {
    pub fn new(state: State) -> Self {
        Self {
            agenda: Agenda::new(state),
            dice: Dice::with_seed(0),
            work: BTreeMap::new(),
            work_of_parties: BTreeMap::new(),
            running: Vec::new(),
            rounds: BTreeMap::new(),
            hit_factor: None,
        }
    }

    pub fn state(&mut self) -> &mut State {
        &mut self.agenda.state
    }

    /// Begins a call, with its own dice and a fresh allowance of work for each boss.
    pub fn begin(&mut self, dice: Dice) {
        self.dice = dice;
        self.work.clear();
        self.work_of_parties.clear();
        self.rounds.clear();
    }

    /// Says whether ticks have nothing to do for it.
    pub fn is_idle(&self) -> bool {
        self.agenda.state.performers.is_empty() && self.agenda.state.later.is_empty()
    }

    pub fn knows(&self, body: EntityId) -> bool {
        self.agenda.state.performers.contains_key(&body)
    }

    pub fn is_busy(&self, body: EntityId, now: u64) -> bool {
        self.agenda.state.performers.get(&body).is_some_and(|performer| performer.shared_cooldown > now)
    }

    pub fn is_flying(&self, entity: EntityId) -> bool {
        self.agenda.state.flights.contains_key(&entity)
    }

    /// Starts the scripts that wait for an event, but for those that [`judge`](Self::judge) has started.
    pub fn cue(&mut self, stage: &mut dyn Stage, cue: &Cue) {
        let books = stage.books(&cue.who.file);
        match cue.event {
            Event::Spawn if books.iter().flat_map(|book| &book.scripts).any(|it| it.watches_its_zone()) => {
                self.performer(&cue.who).watches_zones = true;
            }
            // Powers that recur in combat count from now, unless they already run.
            Event::EnterCombat if books.iter().any(|book| !book.scripts.is_empty()) => {
                self.performer(&cue.who).in_combat_since.get_or_insert(stage.now());
            }
            Event::ExitCombat => self.end_powers(stage, &cue.who, &books),
            _ => {}
        }
        starting::by_event(self, stage, cue, &books, false);
    }

    /// Starts the scripts that change a hit. Returns what they multiply it by, or `None` if they cancel it.
    pub fn judge(&mut self, stage: &mut dyn Stage, cues: &[Cue]) -> Option<f64> {
        self.hit_factor = Some(1.0);
        for cue in cues {
            let books = stage.books(&cue.who.file);
            starting::by_event(self, stage, cue, &books, true);
        }
        self.hit_factor.take()
    }

    /// The body has died, has been removed, or has been replaced by the next phase's.
    pub fn leave(&mut self, stage: &mut dyn Stage, who: &Rc<Identity>) {
        let books = stage.books(&who.file);
        self.end_powers(stage, who, &books);
        self.agenda.remove_waiting_if(who.body, |it| it.period > 0 && it.times < 0);
        let performer = self.performer(who);
        (performer.who, performer.watches_zones) = (who.clone(), false);
        performer.spent_at_tick.get_or_insert(stage.now() + AFTERLIFE_TICKS);
    }

    /// Lets the scripts of bosses that an admin or a plugin has taken away only run out, whatever they would go on to.
    pub fn halt(&mut self, is_meant: impl Fn(&Identity) -> bool) {
        let performers = &mut self.agenda.state.performers;
        let meant = performers.iter().filter(|(_, it)| it.is_gone() && is_meant(&it.who)).map(|(&body, _)| body);
        for body in meant.collect::<Vec<_>>() {
            performers.edit(&body).into_iter().for_each(|performer| performer.spent_at_tick = Some(0));
        }
    }

    /// A projectile has met a block, or `victim`.
    pub fn impact(&mut self, stage: &mut dyn Stage, projectile: EntityId, place: Place, victim: Option<EntityId>) {
        flights::land(self, stage, projectile, Some(place), victim);
    }

    /// A player's blow turns a chasing fireball on the boss, and another turns it back.
    pub fn deflect(&mut self, projectile: EntityId, player: EntityId) {
        if let Some(Course::Chasing { turned_by, .. }) = self.state().flights.edit(&projectile).map(|it| &mut it.course)
        {
            *turned_by = turned_by.xor(Some(player));
        }
    }

    pub fn tick(&mut self, stage: &mut dyn Stage) {
        ticking::tick(self, stage);
    }

    /// Ends a call. What has nothing left to do is forgotten.
    pub fn finish(&mut self, stage: &mut dyn Stage) {
        let touched: Vec<EntityId> = self.agenda.state.performers.changed().copied().collect();
        ticking::forget(self, stage, touched);
    }

    /// Built-in powers end with the combat, and start afresh in the next.
    fn end_powers(&mut self, stage: &mut dyn Stage, who: &Identity, books: &[Rc<Book>]) {
        let is_built_in = |power: &str| books.iter().any(|book| book.is_built_in && book.power == power);
        let Some(performer) = self.agenda.state.performers.edit(&who.body) else { return };
        performer.in_combat_since = None;
        performer.counts.clear();
        performer.cooldowns.retain(|key, _| !key.split_once('/').is_some_and(|(power, _)| is_built_in(power)));
        self.agenda.remove_waiting_if(who.body, |it| is_built_in(&it.script().power));
        for (entity, ScriptId { power, .. }) in self.agenda.flights_of(who.body) {
            if is_built_in(&power) {
                self.agenda.remove_flight(entity);
                stage.change(Change::Remove(entity));
            }
        }
        self.agenda.carry_out_later(stage, |_, tie| tie == Tie::Combat(who.body));
    }

    fn performer(&mut self, who: &Rc<Identity>) -> &mut Performer {
        self.agenda.state.performers.edit_or_insert(who.body, || Performer::new(who.clone()))
    }

    fn is_spent(&self, body: EntityId, now: u64) -> bool {
        self.agenda.state.performers.get(&body).and_then(|it| it.spent_at_tick).is_some_and(|tick| tick <= now)
    }

    fn clock(&self, body: EntityId, now: u64) -> u64 {
        now - self.agenda.state.performers.get(&body).map_or(0, |performer| performer.pace.lag)
    }

    /// Work beyond the allowance is paid for in the ticks that follow.
    fn spend(&mut self, who: &Rc<Identity>, now: u64, units: u64) {
        *self.work_of_parties.entry(who.leader).or_default() += units;
        let work = self.work.entry(who.body).or_default();
        *work += units;
        if let ticks @ 1.. = *work / WORK_PER_CALL {
            self.performer(who).pace.rests_until_tick = now + ticks;
        }
    }

    /// An action that is under way may go well past the allowance, but not without end.
    fn has_work_left(&self, body: EntityId) -> bool {
        self.work.get(&body).is_none_or(|&work| work < 5 * WORK_PER_CALL)
    }

    fn may_work(&self, stage: &mut dyn Stage, who: &Identity) -> bool {
        let pace = self.agenda.state.performers.get(&who.body).map(|performer| performer.pace);
        pace.is_none_or(|pace| pace.rests_until_tick <= stage.now())
            && self.work_of_parties.get(&who.leader).is_none_or(|&work| work < WORK_PER_PARTY)
            && stage.has_fuel()
    }
}
