//! Each event of the world, with its topic and the export that is told of it.

use mortar_data::Hand;
use mortar_world::{self as world, EntityId, Event, Topic};
use wasmtime::Store;

use crate::{
    bindings::exports::mortar::plugin::{
        activity_events::{Departure, Movement, PlayerChange},
        entity_events::Death,
        inventory_events::Window,
        menu_events::MenuClick,
        projectile_events::{Impact, Obstacle},
        use_events::ItemUse,
    },
    context::Context,
    sandbox::Exports,
};

macro_rules! events {
    ($($event:pat => $topic:ident, $family:ident.$export:ident($($argument:expr),*);)*) => {
        #[expect(unused_variables, reason = "the patterns name what `tell` hands over")]
        pub(super) fn topic_of(event: &Event) -> Topic {
            match event {
                $($event => Topic::$topic,)*
            }
        }

        pub(super) fn tell(exports: &Exports, store: &mut Store<Context>, event: Event) -> wasmtime::Result<()> {
            match event {
                $($event => exports.$family()?.$export(store, $($argument),*),)*
            }
        }
    };
}

events! {
    Event::Joined { player } => Players, player_events.call_on_join(player.0);
    Event::Left { player, name } => Players, player_events.call_on_leave(player.0, &name);
    Event::Respawned { player } => Players, player_events.call_on_respawn(player.0);
    Event::ChangedWorld { player, from, to } => Players, player_events.call_on_world_change(player.0, from.0, to.0);
    Event::Swung { player } => Swings, swing_events.call_on_swing(player.0);
    Event::Spawned { entity, parent } => Spawns, entity_events.call_on_spawn(entity.0, number(parent));
    Event::Damaged { hit, dealt } => Damages, entity_events.call_on_damage(&(&hit).into(), dealt);
    Event::Died(death) => Deaths, entity_events.call_on_death(&death.into());
    Event::Removed { entity } => Removals, entity_events.call_on_remove(entity.0);
    Event::Hit(impact) => ProjectileHits, projectile_events.call_on_hit(impact.into());
    Event::Broke { change, done } => BlockChanges, block_events.call_on_break(change.into(), done);
    Event::Placed { change, done } => BlockChanges, block_events.call_on_place(change.into(), done);
    Event::MenuClicked(click) => MenuClicks, menu_events.call_on_click(&click.into());
    Event::Chatted(message) => Chats, chat_events.call_on_chat(&message.into());
    Event::Moved(moves) => Moves, activity_events.call_on_moves(&Vec::from_iter(moves.into_iter().map(Movement::from)));
    Event::Teleported(movement) => Teleports, activity_events.call_on_teleport(movement.into());
    Event::Stepped { player, world, plate } => Steps, activity_events.call_on_step(player.0, world.0, plate.into());
    Event::Changed { player, change } => PlayerChanges, activity_events.call_on_change(player.0, change.into());
    Event::Departed { player, key, name, place } =>
        Departures, activity_events.call_on_departure(&Departure { player: player.0, key, name, place: place.into() });
    Event::UsedContainer { player, world, position, is_open } =>
        Windows, inventory_events.call_on_window(player.0, &Window::Container((world.0, position.into())), is_open);
    Event::UsedMenu { player, key, is_open } =>
        Windows, inventory_events.call_on_window(player.0, &Window::Menu(key), is_open);
    Event::Dropped { player, entity, stack } => Drops, inventory_events.call_on_drop(player.0, entity.0, &(&stack).into());
    Event::PickedUp { player, stack } => PickUps, inventory_events.call_on_pick_up(player.0, &(&stack).into());
    Event::UsedItem { player, hand, stack } =>
        Uses, use_events.call_on_use(&ItemUse { player: player.0, item: (&stack).into(), off_hand: hand == Hand::Off });
    Event::LeaseResumed { player, key } => Leases, lease_events.call_on_return(player.0, &key);
    Event::LeaseEnded { key } => Leases, lease_events.call_on_end(&key);
    Event::PluginChanged { name, is_running } => Plugins, server_events.call_on_plugin(&name, is_running);
    Event::WorldChanged { world, name, exists } => Worlds, server_events.call_on_world(world.0, &name, exists);
}

fn number(id: Option<EntityId>) -> Option<u64> {
    id.map(|id| id.0)
}

impl From<world::Death> for Death {
    fn from(world::Death { entity, kind, world, position, cause, killer }: world::Death) -> Self {
        let (entity, kind, killer) = (entity.0, kind.to_string(), number(killer));
        Self { entity, kind, in_world: world.0, position: position.into(), cause, killer }
    }
}

impl From<world::Impact> for Impact {
    fn from(world::Impact { projectile, shooter, world, position, obstacle }: world::Impact) -> Self {
        let obstacle = match obstacle {
            world::Target::Entity(id) => Obstacle::Entity(id.0),
            world::Target::Block(block) => Obstacle::Block(block.into()),
        };
        Self {
            projectile: projectile.0,
            shooter: number(shooter),
            in_world: world.0,
            position: position.into(),
            obstacle,
        }
    }
}

impl From<world::MenuClick> for MenuClick {
    fn from(world::MenuClick { player, key, slot, is_right, is_shifted }: world::MenuClick) -> Self {
        Self { player: player.0, key, slot, right: is_right, shift: is_shifted }
    }
}

impl From<world::Movement> for Movement {
    fn from(world::Movement { player, from, to }: world::Movement) -> Self {
        Self { player: player.0, origin: from.into(), to: to.into() }
    }
}

impl From<world::PlayerChange> for PlayerChange {
    fn from(change: world::PlayerChange) -> Self {
        match change {
            world::PlayerChange::Sneaking(is_on) => Self::Sneaking(is_on),
            world::PlayerChange::Sprinting(is_on) => Self::Sprinting(is_on),
            world::PlayerChange::Flying(is_on) => Self::Flying(is_on),
            world::PlayerChange::HeldSlot(slot) => Self::HeldSlot(slot),
            world::PlayerChange::GameMode(mode) => Self::GameMode(mode.into()),
        }
    }
}
