use mortar_data::{EntityKind, WorldId};
use serde::{Deserialize, Serialize};

use crate::{EntityId, OwnerId, Universe, entities::Index};

/// Picks the entities that meet every condition given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selector {
    pub id: Option<EntityId>,
    pub kind: Option<EntityKind>,
    pub excluded_kinds: Vec<EntityKind>,
    pub owner: Option<Owned>,
    pub world: Option<WorldId>,
    pub limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Owned {
    ByNobody,
    By(OwnerId),
}

impl Selector {
    pub fn only(id: EntityId) -> Self {
        Self { id: Some(id), ..Self::default() }
    }
}

impl Universe {
    /// In the order of slots.
    pub fn select(&self, selector: &Selector) -> Vec<Index> {
        let picked = self.entities.awake().filter(|&(index, body)| {
            selector.id.is_none_or(|id| id == self.entities.id(index))
                && selector.kind.is_none_or(|kind| kind == body.kind)
                && !selector.excluded_kinds.contains(&body.kind)
                && selector.owner.is_none_or(|owned| owned == body.owner.map_or(Owned::ByNobody, Owned::By))
                && selector.world.is_none_or(|world| world == body.world)
        });
        picked.map(|(index, _)| index).take(selector.limit.unwrap_or(usize::MAX)).collect()
    }
}
