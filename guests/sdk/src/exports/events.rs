//! The exports that tell of what has happened.

use super::{Exports, PluginCrate};
use crate::{
    BlockChange, BlockPos, ChatMessage, Damage, Death, Departure, EntityId, Impact, ItemStack, ItemUse, LeaseEvent,
    MenuClick, Movement, PlayerChange, PlayerEvent, Result, Window, WorldId,
    bindings::exports::mortar::plugin::{self as exported, reply_events::Reply},
    http::Response,
};

/// Each row has an export's parameters, the list of handlers that it calls, and what they are handed.
macro_rules! events {
    ($($interface:ident { $($export:ident($($name:ident: $type:ty),*) => $list:ident $event:expr;)* })*) => {$(
        impl<S: PluginCrate> exported::$interface::Guest for Exports<S> {
            $(fn $export($($name: $type),*) {
                Self::tell(|on| &on.$list, $event);
            })*
        }
    )*};
}

events! {
    use_events { on_use(used: ItemUse) => item_use used; }
    tick_events { on_tick(tick: u64) => tick tick; }
    timer_events { on_timer(name: String) => timer name; }
    menu_events { on_click(click: MenuClick) => menu_click click; }
    named_events { on_event(name: String, source: String, json: String) => named_event (name, source, json); }
    request_handler { on_request(id: u64, from: String, name: String, json: String) => request (id, from, name, json); }
    reply_events { on_reply(reply: Reply) => reply reply; }
    http_events { on_response(_id: u64, context: String, it: Result<Response, String>) => http_response (context, it); }
    chat_events { on_chat(message: ChatMessage) => chat message; }
    swing_events { on_swing(player: EntityId) => swing player; }
    projectile_events { on_hit(impact: Impact) => projectile_hit impact; }
    server_events {
        on_plugin(name: String, is_running: bool) => plugin (name, is_running);
        on_world(world: WorldId, _name: String, exists: bool) => world (world, exists);
    }
    player_events {
        on_join(player: EntityId) => player (player, PlayerEvent::Joined);
        on_leave(player: EntityId, name: String) => player (player, PlayerEvent::Left { name });
        on_respawn(player: EntityId) => player (player, PlayerEvent::Respawned);
        on_world_change(id: EntityId, from: WorldId, to: WorldId) => player (id, PlayerEvent::ChangedWorld { from, to });
    }
    lease_events {
        on_return(player: EntityId, key: String) => lease LeaseEvent::Returned { player, key };
        on_end(key: String) => lease LeaseEvent::Ended { key };
    }
    activity_events {
        on_moves(moves: Vec<Movement>) => moves moves;
        on_teleport(movement: Movement) => teleport movement;
        on_step(player: EntityId, _world: WorldId, plate: BlockPos) => step (player, plate);
        on_change(player: EntityId, change: PlayerChange) => player_change (player, change);
        on_departure(departure: Departure) => departure departure;
    }
    inventory_events {
        on_window(player: EntityId, window: Window, is_open: bool) => window (player, window, is_open);
        on_drop(player: EntityId, entity: EntityId, items: ItemStack) => drop (player, entity, items);
        on_pick_up(player: EntityId, items: ItemStack) => pick_up (player, items);
    }
    entity_events {
        on_spawn(entity: EntityId, parent: Option<EntityId>) => spawn (entity, parent);
        on_damage(hit: Damage, dealt: Option<f64>) => damage (hit, dealt);
        on_death(death: Death) => death death;
        on_remove(entity: EntityId) => removal entity;
    }
    block_events {
        on_break(change: BlockChange, done: bool) => block_break (change, done);
        on_place(change: BlockChange, done: bool) => block_place (change, done);
    }
}
