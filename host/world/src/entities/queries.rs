//! Questions about entities that take no more than their own data to answer.

use mortar_data::{DVec3, Error, GameMode, Result, WorldId};

use super::{
    Index,
    grid::{CELL_WIDTH, cell_of},
};
use crate::{Activity, Body, Brain, Entities, Menu, Owned, OwnerId, Player, Selector, Window};

/// This is far beyond the world's edge, and still has a cell.
const FARTHEST: f64 = 1e9;

impl Entities {
    /// What a player is in the middle of, or `None` for any other entity.
    pub fn activity(&self, player: Index) -> Option<&Activity> {
        self.details(player).player.as_ref().map(|player| &player.activity)
    }

    /// Whether an entity is a player in this game mode.
    pub fn is_in_mode(&self, player: Index, mode: GameMode) -> bool {
        self.details(player).player.as_ref().is_some_and(|player| player.game_mode == mode)
    }

    /// Whether an entity is in a player's world and shown to them.
    pub fn can_see(&self, player: Index, entity: Index) -> bool {
        let (body, viewers) = (self.body(entity), &self.details(entity).viewers);
        let is_hidden_spectator =
            self.is_in_mode(entity, GameMode::Spectator) && !self.is_in_mode(player, GameMode::Spectator);
        body.world == self.body(player).world
            && !body.dormant
            && !is_hidden_spectator
            && viewers.as_ref().is_none_or(|viewers| viewers.contains(&self.id(player)))
    }

    /// A mob's state, if the mob has a behaviour.
    pub fn brain(&self, index: Index) -> Option<&Brain> {
        self.details(index).brain.as_deref()
    }

    /// The entity that another rides, if it is still there.
    pub fn vehicle(&self, rider: Index) -> Option<Index> {
        let vehicle = self.find(self.details(rider).vehicle?)?;
        (self.body(vehicle).world == self.body(rider).world).then_some(vehicle)
    }

    /// What makes an entity a player, or an error that says it is none.
    pub fn player(&self, index: Index) -> Result<&Player> {
        let player = self.details(index).player.as_ref();
        player.ok_or_else(|| Error::Invalid(format!("entity {} is not a player", self.id(index))))
    }

    /// A player's name, as their client spells it.
    pub fn player_name(&self, index: Index) -> &str {
        self.details(index).name.as_deref().unwrap_or_default()
    }

    /// All of a plugin's entities, dormant ones included.
    pub fn owned_by(&self, owner: OwnerId) -> Vec<Index> {
        self.all().filter(|(_, body)| body.owner == Some(owner)).map(|(index, _)| index).collect()
    }

    /// The plugin's menu that a player has open, if any.
    pub fn open_menu_of(&self, player: Index) -> Option<&Menu> {
        if let Some(Window::Menu(menu)) = &self.activity(player)?.window { Some(menu) } else { None }
    }

    /// The awake entities that a selector picks, in the order of their slots unless it lists them.
    pub fn select(&self, selector: &Selector) -> Vec<Index> {
        let is_picked = |&index: &Index| {
            let body = self.body(index);
            !body.dormant
                && selector.id.is_none_or(|id| id == self.id(index))
                && selector.kind.is_none_or(|kind| kind == body.kind)
                && !selector.excluded_kinds.contains(&body.kind)
                && selector.owner.is_none_or(|owned| owned == body.owner.map_or(Owned::ByNobody, Owned::By))
                && selector.world.is_none_or(|world| world == body.world)
        };
        let most = selector.limit.unwrap_or(usize::MAX);
        match selector.among.as_deref().or(selector.id.as_ref().map(std::slice::from_ref)) {
            Some(ids) => ids.iter().filter_map(|&id| self.find(id)).filter(is_picked).take(most).collect(),
            None => self.awake().map(|(index, _)| index).filter(is_picked).take(most).collect(),
        }
    }

    /// The awake entities with their feet within `radius` of `centre`, nearest first, and a measure of the work done.
    pub fn nearby(&self, world: WorldId, centre: DVec3, radius: f64) -> (Vec<Index>, usize) {
        let cell_at = |corner: DVec3| {
            cell_of(
                world,
                corner.map(|blocks| if blocks.abs() < FARTHEST { blocks } else { FARTHEST.copysign(blocks) }),
            )
        };
        let (slots, work) = self.grid.slots_between(cell_at(centre - radius), cell_at(centre + radius));
        let mut found: Vec<(f64, Index)> = (slots.into_iter().map(Index))
            .map(|index| (self.body(index).position.distance_squared(centre), index))
            .filter(|&(distance_squared, index)| distance_squared <= radius * radius && !self.body(index).dormant)
            .collect();
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        (found.into_iter().map(|(_, index)| index).collect(), work)
    }

    /// As [`nearby`](Self::nearby), but for the `most` nearest that are wanted. It looks outwards and stops once it has
    /// met a few hundred entities, so in a horde it may miss those further out.
    pub fn nearest_few(
        &self,
        from: &Body,
        radius: f64,
        most: usize,
        is_wanted: impl Fn(Index, &Body) -> bool,
    ) -> (Vec<Index>, usize) {
        const ENOUGH_WORK: usize = 512;
        let (mut found, mut work) = (Vec::<(f64, Index)>::new(), 0);
        // Whole cells only, since the order inside one depends on history.
        for slots in self.grid.cells_around(cell_of(from.world, from.position), (radius / CELL_WIDTH).ceil() as i32) {
            for index in slots.iter().copied().map(Index) {
                let body = self.body(index);
                let entry = (body.position.distance_squared(from.position), index);
                let place = found.partition_point(|other| *other < entry);
                if place < most && entry.0 <= radius * radius && !body.dormant && is_wanted(index, &body) {
                    found.insert(place, entry);
                    found.truncate(most);
                }
            }
            work += 1 + slots.len();
            if work >= ENOUGH_WORK {
                break;
            }
        }
        (found.into_iter().map(|(_, index)| index).collect(), work)
    }
}
