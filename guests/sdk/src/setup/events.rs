//! The handlers of what has happened.

use super::{Handler, Handler2, Handler3, Setup};
use crate::{
    BlockChange, BlockPos, ChatMessage, Damage, Death, Departure, EntityId, Impact, ItemStack, ItemUse, MenuClick,
    Movement, PlayerChange, Scope, Window, WorldId,
};

/// What a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerEvent {
    /// The player has come online.
    Joined,
    /// The player has gone offline, so their id is already stale.
    Left {
        /// This was the player's name.
        name: String,
    },
    /// The player has come back to life.
    Respawned,
    /// The player has moved to another world.
    ChangedWorld {
        /// The player was in this world.
        from: WorldId,
        /// The player went to this world.
        to: WorldId,
    },
}

/// What has become of one of the plugin's leases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeaseEvent {
    /// A player who had dropped out is back where they left.
    Returned {
        /// This is their new id.
        player: EntityId,
        /// This is their key.
        key: String,
    },
    /// The player has their things back, since they stayed away or the plugin was stopped.
    Ended {
        /// This is their key.
        key: String,
    },
}

impl<P: 'static> Setup<P> {
    /// Calls `handler` every tick, with the tick's number.
    pub fn tick(&mut self, handler: Handler<P, u64>) {
        self.handlers.tick.add(Scope::All, 0, handler);
        self.subscribe("ticks", Scope::All, 0);
    }

    /// Calls `handler` when one of the plugin's [timers](crate::timers) fires, with its name.
    pub fn timer(&mut self, handler: Handler<P, String>) {
        self.handlers.timer.add(Scope::All, 0, handler);
    }

    /// Calls `handler` when a player clicks an item in one of the plugin's [menus](crate::menus).
    pub fn menu_click(&mut self, handler: Handler<P, MenuClick>) {
        self.handlers.menu_click.add(Scope::All, 0, handler);
    }

    /// Calls `handler` when a player joins, leaves, respawns or changes world.
    pub fn player(&mut self, handler: Handler2<P, EntityId, PlayerEvent>) {
        self.handlers.player.add(Scope::All, 0, move |plugin, (player, event)| handler(plugin, player, event));
        self.subscribe("players", Scope::All, 0);
    }

    /// Calls `handler` when a player has gone offline, with their key and their last place.
    pub fn departure(&mut self, scope: Scope, handler: Handler<P, Departure>) {
        self.handlers.departure.add(scope, 0, handler);
        self.subscribe("departures", scope, 0);
    }

    /// Calls `handler` when a [borrowed](crate::leases) player comes back, and when the host ends a lease.
    pub fn lease(&mut self, handler: Handler<P, LeaseEvent>) {
        self.handlers.lease.add(Scope::All, 0, handler);
        self.subscribe("leases", Scope::All, 0);
    }

    /// Calls `handler` when a player has spoken, with the message as the hooks left it.
    pub fn chat(&mut self, scope: Scope, handler: Handler<P, ChatMessage>) {
        self.handlers.chat.add(scope, 0, handler);
        self.subscribe("chats", scope, 0);
    }

    /// Calls `handler` once a tick for each world in which players have moved.
    pub fn moves(&mut self, scope: Scope, handler: Handler<P, Vec<Movement>>) {
        self.handlers.moves.add(scope, 0, handler);
        self.subscribe("moves", scope, 0);
    }

    /// Calls `handler` when a player was put somewhere else, by any means.
    pub fn teleport(&mut self, scope: Scope, handler: Handler<P, Movement>) {
        self.handlers.teleport.add(scope, 0, handler);
        self.subscribe("teleports", scope, 0);
    }

    /// Calls `handler` when a player steps onto a pressure plate.
    pub fn step(&mut self, scope: Scope, handler: Handler2<P, EntityId, BlockPos>) {
        self.handlers.step.add(scope, 0, move |plugin, (player, plate)| handler(plugin, player, plate));
        self.subscribe("steps", scope, 0);
    }

    /// Calls `handler` when a player crouches, sprints, flies, holds another slot or gets another game mode.
    pub fn player_change(&mut self, scope: Scope, handler: Handler2<P, EntityId, PlayerChange>) {
        self.handlers.player_change.add(scope, 0, move |plugin, (player, change)| handler(plugin, player, change));
        self.subscribe("player-changes", scope, 0);
    }

    /// Calls `handler` when a container or one of the plugin's menus opens or closes for a player, with whether it is
    /// now open.
    pub fn window(&mut self, scope: Scope, handler: Handler3<P, EntityId, Window, bool>) {
        self.handlers
            .window
            .add(scope, 0, move |plugin, (player, window, is_open)| handler(plugin, player, window, is_open));
        self.subscribe("windows", scope, 0);
    }

    /// Calls `handler` when a player has thrown items away, with the player, the items' entity and the items.
    pub fn drop(&mut self, scope: Scope, handler: Handler3<P, EntityId, EntityId, ItemStack>) {
        self.handlers.drop.add(scope, 0, move |plugin, (player, entity, items)| handler(plugin, player, entity, items));
        self.subscribe("drops", scope, 0);
    }

    /// Calls `handler` when a player has picked items up.
    pub fn pick_up(&mut self, scope: Scope, handler: Handler2<P, EntityId, ItemStack>) {
        self.handlers.pick_up.add(scope, 0, move |plugin, (player, items)| handler(plugin, player, items));
        self.subscribe("pick-ups", scope, 0);
    }

    /// Calls `handler` when a player swings their main hand, at something or at nothing.
    pub fn swing(&mut self, scope: Scope, handler: Handler<P, EntityId>) {
        self.handlers.swing.add(scope, 0, handler);
        self.subscribe("swings", scope, 0);
    }

    /// Calls `handler` when something other than this plugin spawns an entity, with the entity that it came from.
    pub fn spawn(&mut self, scope: Scope, handler: Handler2<P, EntityId, Option<EntityId>>) {
        self.handlers.spawn.add(scope, 0, move |plugin, (entity, parent)| handler(plugin, entity, parent));
        self.subscribe("spawns", scope, 0);
    }

    /// Calls `handler` when a hit is settled, with the health lost, or `None` if it was refused.
    pub fn damage(&mut self, scope: Scope, handler: Handler2<P, Damage, Option<f64>>) {
        self.handlers.damage.add(scope, 0, move |plugin, (hit, dealt)| handler(plugin, hit, dealt));
        self.subscribe("damages", scope, 0);
    }

    /// Calls `handler` when an entity dies.
    pub fn death(&mut self, scope: Scope, handler: Handler<P, Death>) {
        self.handlers.death.add(scope, 0, handler);
        self.subscribe("deaths", scope, 0);
    }

    /// Calls `handler` when something other than this plugin takes an entity away without a death.
    pub fn removal(&mut self, scope: Scope, handler: Handler<P, EntityId>) {
        self.handlers.removal.add(scope, 0, handler);
        self.subscribe("removals", scope, 0);
    }

    /// Calls `handler` when a projectile meets a block or an entity.
    pub fn projectile_hit(&mut self, scope: Scope, handler: Handler<P, Impact>) {
        self.handlers.projectile_hit.add(scope, 0, handler);
        self.subscribe("projectile-hits", scope, 0);
    }

    /// Calls `on_break` or `on_place` when breaking or placing a block is settled, with whether it was done.
    pub fn block_changes(
        &mut self,
        scope: Scope,
        on_break: Handler2<P, BlockChange, bool>,
        on_place: Handler2<P, BlockChange, bool>,
    ) {
        self.handlers.block_break.add(scope, 0, move |plugin, (change, done)| on_break(plugin, change, done));
        self.handlers.block_place.add(scope, 0, move |plugin, (change, done)| on_place(plugin, change, done));
        self.subscribe("block-changes", scope, 0);
    }

    /// Calls `handler` when another plugin starts or stops, with its name and whether it now runs.
    pub fn plugin(&mut self, handler: Handler2<P, String, bool>) {
        self.handlers.plugin.add(Scope::All, 0, move |plugin, (name, is_running)| handler(plugin, name, is_running));
        self.subscribe("plugins", Scope::All, 0);
    }

    /// Calls `handler` when a world is made or removed, with whether it now exists.
    pub fn world(&mut self, scope: Scope, handler: Handler2<P, WorldId, bool>) {
        self.handlers.world.add(scope, 0, move |plugin, (world, exists)| handler(plugin, world, exists));
        self.subscribe("worlds", scope, 0);
    }

    /// Calls `handler` when a player has used an item other than by a blow, a dig or placing it.
    pub fn item_use(&mut self, scope: Scope, handler: Handler<P, ItemUse>) {
        self.handlers.item_use.add(scope, 0, handler);
        self.subscribe("uses", scope, 0);
    }
}
