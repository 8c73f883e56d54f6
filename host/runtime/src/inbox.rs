//! What waits to be told to a plugin.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use mortar_world::{Event, OwnerId};
use serde::Serialize;

use crate::{
    exchanges::Awaited,
    wit::{HttpResponse, NoAnswer},
};

/// The events that a plugin has yet to be told of.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Inbox {
    events: VecDeque<PendingEvent>,
    /// This is the weight that waits from each sender. One flood cannot crowd out the others.
    weights: BTreeMap<Sender, usize>,
}

/// An event waits in an inbox as one of these.
#[derive(Clone, Debug, Serialize)]
pub enum PendingEvent {
    /// Something happened in the world. `author` is the plugin that did it, unless that is the one who is told.
    World {
        event: Event,
        author: Option<OwnerId>,
        /// Whether the scope `owned` covers it, for the one who is told.
        is_owned: bool,
    },
    Named {
        name: Arc<str>,
        source: OwnerId,
        json: Arc<str>,
    },
    /// Another plugin asks for something. Its record has the rest, for as long as it waits.
    Request {
        id: u64,
        sender: OwnerId,
        json: Arc<str>,
    },
    Reply {
        id: u64,
        asked: Awaited,
        answer: Result<Arc<str>, NoAnswer>,
    },
    Response {
        id: u64,
        context: Arc<str>,
        response: Result<Arc<HttpResponse>, String>,
    },
}

impl PendingEvent {
    const BASE_WEIGHT: usize = 128;

    /// Returns the bytes that it holds beyond what any event does.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::World { event: Event::Moved(moves), .. } => size_of_val(moves.as_slice()),
            Self::World { event: Event::Chatted(it), .. } => it.before.len() + it.text.len() + it.after.len(),
            Self::World {
                event: Event::Dropped { stack, .. } | Event::PickedUp { stack, .. } | Event::UsedItem { stack, .. },
                ..
            } => stack.components.text_bytes(),
            Self::World { .. } => 0,
            Self::Named { json, .. } | Self::Request { json, .. } => json.len(),
            Self::Reply { asked, answer, .. } => asked.context.len() + answer.as_ref().map_or(0, |json| json.len()),
            Self::Response { context, response, .. } => context.len() + response.as_ref().map_or(0, |it| it.body.len()),
        }
    }

    fn sender_and_weight(&self) -> (Sender, usize) {
        let sender = match *self {
            Self::World { author, .. } => author.map_or(Sender::World, Sender::Plugin),
            Self::Named { source: sender, .. } | Self::Request { sender, .. } => Sender::Plugin(sender),
            Self::Reply { .. } | Self::Response { .. } => Sender::Answers,
        };
        (sender, Self::BASE_WEIGHT + self.bytes())
    }
}

/// Whose share of an inbox an event takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
enum Sender {
    World,
    Plugin(OwnerId),
    /// These answer the plugin's own requests, and are never dropped.
    Answers,
}

impl Inbox {
    /// This is the weight of 131,072 world events, which is more than a whole horde dying at once.
    const MAX_WORLD_WEIGHT: usize = 16 << 20;
    const MAX_PLUGIN_WEIGHT: usize = 4 << 20;

    /// Makes an inbox again from what was [`waiting`](Self::waiting) in it.
    pub fn restored(events: VecDeque<PendingEvent>) -> Self {
        let mut weights = BTreeMap::new();
        for (sender, weight) in events.iter().map(PendingEvent::sender_and_weight) {
            *weights.entry(sender).or_default() += weight;
        }
        Self { events, weights }
    }

    /// Returns the events, oldest first. The rest of an inbox follows from them.
    pub fn waiting(&self) -> &VecDeque<PendingEvent> {
        let Self { events, weights: _ } = self;
        events
    }

    /// Queues an event. Returns false, and drops the event, if too much from the same sender is waiting.
    pub(crate) fn push(&mut self, pending_event: PendingEvent) -> bool {
        let (sender, weight) = pending_event.sender_and_weight();
        let waiting = self.weights.entry(sender).or_default();
        let fits = match sender {
            Sender::World => *waiting + weight <= Self::MAX_WORLD_WEIGHT,
            Sender::Plugin(_) => *waiting + weight <= Self::MAX_PLUGIN_WEIGHT,
            Sender::Answers => true,
        };
        if fits {
            *waiting += weight;
            self.events.push_back(pending_event);
        }
        fits
    }

    /// Says whether so many answers are unread that the plugin may ask for no more.
    pub(crate) fn is_full_of_answers(&self) -> bool {
        self.weights.get(&Sender::Answers).is_some_and(|&weight| weight > Self::MAX_PLUGIN_WEIGHT)
    }

    pub(crate) fn pop(&mut self) -> Option<PendingEvent> {
        let pending_event = self.events.pop_front()?;
        let (sender, weight) = pending_event.sender_and_weight();
        let left = self.weights.remove(&sender).unwrap_or(0).saturating_sub(weight);
        self.weights.extend((left > 0).then_some((sender, left)));
        Some(pending_event)
    }

    pub(crate) fn len(&self) -> usize {
        self.events.len()
    }
}
