//! How players were when plugins last heard, so that they can be told the difference.

use std::collections::BTreeMap;

use crate::{EntityId, Location, PlayerChange};

/// What was last reported of each player. It is kept only while a plugin listens, and starts afresh with the server.
#[derive(Default)]
pub struct Sightings {
    pub places: BTreeMap<EntityId, Location>,
    pub states: BTreeMap<EntityId, [PlayerChange; 5]>,
}
