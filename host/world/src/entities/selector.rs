use mortar_data::{EntityKind, WorldId};
use serde::Serialize;

use crate::{EntityId, OwnerId};

/// Picks the entities that meet every condition given.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Selector {
    pub id: Option<EntityId>,
    pub kind: Option<EntityKind>,
    pub excluded_kinds: Vec<EntityKind>,
    pub owner: Option<Owned>,
    pub world: Option<WorldId>,
    pub limit: Option<usize>,
    /// Only these are picked, in this order. A command has chosen them by what only holds when it is typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub among: Option<Vec<EntityId>>,
}

/// Whose entities a selector picks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Owned {
    ByNobody,
    By(OwnerId),
}

impl Selector {
    /// A selector for one entity.
    pub fn only(id: EntityId) -> Self {
        Self { id: Some(id), ..Self::default() }
    }
}
