//! Questions about entities that take no more than their own data to answer.

use mortar_data::{Error, GameMode, Result};

use crate::{Activity, Brain, Entities, Index, Menu, Owned, OwnerId, Player, Selector, Window};

impl Entities {
    /// What a player is in the middle of, or `None` for any other entity.
    pub fn activity(&self, player: Index) -> Option<&Activity> {
        self.player(player).ok().map(|player| &player.activity)
    }

    /// Whether an entity is a player in this game mode.
    pub fn is_in_mode(&self, player: Index, mode: GameMode) -> bool {
        self.player(player).is_ok_and(|player| player.game_mode == mode)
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
}
