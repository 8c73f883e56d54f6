use std::collections::VecDeque;

use crate::{Cue, Event, Involved, OwnerId, ReportedEvent, Request, Topic, Topics};

/// More than a client could show in one tick.
const MOST_CUES: usize = 1 << 16;

/// What waits to be told to plugins, judged by their hooks, or shown to players.
#[derive(Default)]
pub struct Events {
    reported: Vec<ReportedEvent>,
    pub(crate) requests: VecDeque<(Request, Involved)>,
    /// `None` while nobody is there to see them.
    cues: Option<Vec<Cue>>,
    /// The topics that some plugin subscribes to. They follow from the plugins' state, so they are not saved.
    pub wanted: Topics,
    transaction: Option<Transaction>,
}

/// A plugin's call only adds to the queues, so their lengths are all that undoes it.
struct Transaction {
    author: OwnerId,
    reported_before: usize,
    requests_before: usize,
    cues_before: usize,
}

impl Events {
    /// The plugin whose call is running.
    pub fn author(&self) -> Option<OwnerId> {
        self.transaction.as_ref().map(|transaction| transaction.author)
    }

    /// Whether any plugin subscribes to a topic. Without one, its event or its request need not be made.
    #[inline]
    pub fn is_wanted(&self, topic: Topic) -> bool {
        self.wanted.contains(topic)
    }

    /// Queues an event for the plugins that listen.
    pub fn report(&mut self, event: Event, involved: Involved) {
        self.reported.push(ReportedEvent { event, involved });
    }

    /// Returns the events since the last call.
    pub fn take_reported(&mut self) -> Vec<ReportedEvent> {
        std::mem::take(&mut self.reported)
    }

    /// Queues a request for the hooks, behind the others.
    pub fn request(&mut self, request: Request, involved: Involved) {
        self.requests.push_back((request, involved));
    }

    /// How many requests wait for the hooks.
    pub fn waiting_requests(&self) -> usize {
        self.requests.len()
    }

    /// Lists the requests that wait for the hooks.
    pub fn requests(&self) -> impl Iterator<Item = &(Request, Involved)> {
        self.requests.iter()
    }

    /// Takes the request that has waited longest.
    pub fn next_request(&mut self) -> Option<(Request, Involved)> {
        self.requests.pop_front()
    }

    /// The author of each waiting request that has one.
    pub fn authors_of_waiting_requests(&self) -> impl Iterator<Item = OwnerId> {
        self.requests.iter().filter_map(|(_, involved)| involved.author)
    }

    /// Queues something for players to see or hear, if any are there.
    pub fn cue(&mut self, cue: Cue) {
        if let Some(cues) = self.cues.as_mut().filter(|cues| cues.len() < MOST_CUES) {
            cues.push(cue);
        }
    }

    /// Returns the cues since the last call, and says whether to keep those until the next.
    pub fn take_cues(&mut self, is_watched: bool) -> Vec<Cue> {
        std::mem::replace(&mut self.cues, is_watched.then(Vec::new)).unwrap_or_default()
    }

    pub(crate) fn begin(&mut self, author: OwnerId) {
        self.transaction = Some(Transaction {
            author,
            reported_before: self.reported.len(),
            requests_before: self.requests.len(),
            cues_before: self.cues.as_ref().map_or(0, Vec::len),
        });
    }

    pub(crate) fn commit(&mut self) {
        self.transaction = None;
    }

    pub(crate) fn roll_back(&mut self) {
        let Some(transaction) = self.transaction.take() else { return };
        self.reported.truncate(transaction.reported_before);
        self.requests.truncate(transaction.requests_before);
        self.cues.iter_mut().for_each(|cues| cues.truncate(transaction.cues_before));
    }
}
