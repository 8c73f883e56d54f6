//! Who typed a line, what they may do, and where the line acts.

use anyhow::Result;
use mortar_data::{DVec3, WorldId};
use mortar_rules::{footing, players};
use mortar_runtime::Runtime;
use mortar_world::{EntityId, Index, Universe};

use super::{CONSOLE_PLAYER, syntax::Syntax};

/// Who typed a line, and where it acts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sender {
    /// This player's permissions apply. It is `None` for the console, which may do anything.
    pub player: Option<EntityId>,
    /// The line acts in this world, if `in` named one.
    pub world: Option<WorldId>,
    pub is_plugin: bool,
    pub nesting: u8,
}

impl Sender {
    /// This sender is the console, or RCON.
    pub const CONSOLE: Self = Self { player: None, world: None, is_plugin: false, nesting: 0 };
    /// This sender is a plugin that runs a line as the console.
    pub const PLUGIN: Self = Self { is_plugin: true, ..Self::CONSOLE };

    /// Returns the sender for a line that a player typed.
    pub fn of_player(player: EntityId) -> Self {
        Self { player: Some(player), ..Self::CONSOLE }
    }

    /// Says whether the sender has the permission that a command asks for.
    pub(super) fn may_use(self, runtime: &Runtime, syntax: &Syntax) -> bool {
        let (Some(_), Some(permission)) = (self.player, &syntax.permission) else { return true };
        self.body_in(runtime.universe()).is_some_and(|player| runtime.has_permission(player, permission))
    }

    /// Says whether the sender may run a slow command. Only those who could also stop the server may.
    pub(super) fn may_hold_up_ticks(self, universe: &Universe) -> bool {
        let is_operator = |player| universe.players.is_operator(universe.entities.player_name(player));
        !self.is_plugin && (self.player.is_none() || self.body_in(universe).is_some_and(is_operator))
    }

    /// Returns the sender's entity. For the console, that is its stand-in if one has been made.
    pub(super) fn body_in(self, universe: &Universe) -> Option<Index> {
        match self.player {
            Some(id) => universe.entities.find(id),
            None => universe.players.find(CONSOLE_PLAYER),
        }
    }

    /// Returns the world that the line acts in.
    pub(super) fn world_in(self, universe: &Universe) -> WorldId {
        self.world
            .or_else(|| Some(universe.entities.body(self.body_in(universe)?).world))
            .unwrap_or(universe.worlds.main())
    }

    /// Returns what `~ ~ ~` means: where the sender stands, or else the spawn of the world that the line acts in.
    pub(super) fn position_in(self, universe: &Universe) -> DVec3 {
        let world = self.world_in(universe);
        match self.body_in(universe).map(|index| universe.entities.body(index)) {
            Some(body) if body.world == world => body.position,
            _ => universe.worlds.get(world).map(|world| world.info.spawn).unwrap_or_default(),
        }
    }

    /// Returns the sender's entity, and makes the console's stand-in on first need.
    pub(super) fn acting_player(self, runtime: &mut Runtime) -> Result<Index> {
        if let Some(player) = self.body_in(runtime.universe()) {
            return Ok(player);
        }
        let universe = runtime.universe_mut();
        let place = self.arrival_in(universe);
        players::join(universe, CONSOLE_PLAYER, None, place)?;
        universe.players.edit_account(CONSOLE_PLAYER, |account| account.is_operator = true)?;
        // Plugins meet a player before they get that player's command.
        runtime.settle();
        Ok(runtime.universe().player_named(CONSOLE_PLAYER)?)
    }

    /// Returns where a new stand-in appears, if the line names a world.
    pub(super) fn arrival_in(self, universe: &mut Universe) -> Option<(WorldId, DVec3)> {
        let (world, wanted) = (self.world?, self.position_in(universe));
        Some((world, footing::safe_footing(&universe.worlds, world, wanted).unwrap_or(wanted)))
    }
}
