//! Who typed a line, what they may do, and where the line acts.

use anyhow::{Result, ensure};
use mortar_data::{DVec3, WorldId};
use mortar_rules::{footing, players};
use mortar_runtime::Runtime;
use mortar_world::{EntityId, Index, Location, Universe};

use super::{CONSOLE_PLAYER, syntax::Syntax};

/// Who typed a line, and where it acts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sender {
    /// This player's permissions apply. It is `None` for the console, which may do anything.
    pub player: Option<EntityId>,
    /// The line acts in this world, if `in` named one.
    pub world: Option<WorldId>,
    /// `execute as` has made this entity `@s`. It brings no permissions.
    pub executor: Option<EntityId>,
    /// `execute` has fixed what `~` and `^` start from.
    pub origin: Option<Location>,
    pub is_plugin: bool,
    /// The line is only being checked, so the players and worlds that it names need not exist.
    pub is_rehearsal: bool,
    pub nesting: u8,
    /// `execute` runs the line this many times in all.
    pub runs: usize,
    /// `@r` picks by this number.
    pub chance: u64,
}

impl Sender {
    /// This sender is the console, or RCON.
    pub const CONSOLE: Self = Self {
        player: None,
        world: None,
        executor: None,
        origin: None,
        is_plugin: false,
        is_rehearsal: false,
        nesting: 0,
        runs: 1,
        chance: 0,
    };
    /// This sender is a plugin that runs a line as the console.
    pub const PLUGIN: Self = Self { is_plugin: true, ..Self::CONSOLE };

    /// Returns the sender for a line that a player typed.
    pub fn of_player(player: EntityId) -> Self {
        Self { player: Some(player), ..Self::CONSOLE }
    }

    /// Says whether the sender has the permission that a command asks for.
    pub(super) fn may_use(self, runtime: &Runtime, syntax: &Syntax) -> bool {
        syntax.permission.as_ref().is_none_or(|permission| self.has_permission(runtime, permission))
    }

    pub(super) fn has_permission(self, runtime: &Runtime, permission: &str) -> bool {
        let typist = |id| runtime.universe().entities.find(id);
        self.player.is_none_or(|id| typist(id).is_some_and(|player| runtime.has_permission(player, permission)))
    }

    /// Says whether an operator or the console typed the line.
    pub(super) fn is_operator(self, Universe { players, entities, .. }: &Universe) -> bool {
        self.player.is_none_or(|id| entities.find(id).is_some_and(|it| players.is_operator(entities.player_name(it))))
    }

    /// Says whether the sender may run a slow command. Only those who could also stop the server may.
    pub(super) fn may_hold_up_ticks(self, universe: &Universe) -> bool {
        !self.is_plugin && self.is_operator(universe)
    }

    /// Returns the entity that speaks and acts, which the console does not have.
    pub(super) fn actor(self) -> Option<EntityId> {
        self.executor.or(self.player)
    }

    /// Returns the sender's entity. For the console, that is its stand-in if one has been made.
    pub(super) fn body_in(self, universe: &Universe) -> Option<Index> {
        match self.actor() {
            Some(id) => universe.entities.find(id),
            None => universe.players.find(CONSOLE_PLAYER),
        }
    }

    /// Returns the world that the line acts in.
    pub(super) fn world_in(self, universe: &Universe) -> WorldId {
        self.location_in(universe).world
    }

    /// Returns what `~ ~ ~` means.
    pub(super) fn position_in(self, universe: &Universe) -> DVec3 {
        self.location_in(universe).position
    }

    /// Returns where the sender stands and looks, or else the spawn of the world that the line acts in.
    pub(super) fn location_in(self, universe: &Universe) -> Location {
        let own = self.origin.or_else(|| Some(universe.entities.body(self.body_in(universe)?).location()));
        own.filter(|own| self.world.is_none_or(|world| world == own.world)).unwrap_or_else(|| {
            let world = self.world.unwrap_or(universe.worlds.main());
            let position = universe.worlds.get(world).map(|world| world.info.spawn).unwrap_or_default();
            Location { world, position, yaw: 0.0, pitch: 0.0 }
        })
    }

    /// Returns the sender's entity, and makes the console's stand-in on first need.
    pub(super) fn acting_player(self, runtime: &mut Runtime) -> Result<Index> {
        if let Some(player) = self.body_in(runtime.universe()) {
            return Ok(player);
        }
        ensure!(self.actor().is_none(), "the entity that runs the command is gone");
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
