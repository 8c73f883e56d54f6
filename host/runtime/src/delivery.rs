//! Telling plugins what happened: events in bounded rounds, and timers.

use mortar_world::{EntityId, Event, OwnerId, ReportedEvent, Target};
use wasmtime::Store;

use crate::{
    PluginState, Runtime,
    bindings::exports::mortar::plugin::{entity_events, menu_events, projectile_events},
    context::Context,
    plugin_state::{PendingEvent, Topic},
    sandbox::Exports,
};

pub(crate) fn fire_timers(runtime: &mut Runtime, owner: OwnerId, tick: u64) {
    let timers = runtime.plugin(owner).record.timers.iter().filter(|(_, timer)| timer.due_tick <= tick);
    let mut due: Vec<(u64, String)> = timers.map(|(name, timer)| (timer.due_tick, name.clone())).collect();
    due.sort();
    for (_, name) in due {
        if !runtime.has_spare_budget(owner) {
            break;
        }
        // An earlier timer may have cancelled this one, or set it anew.
        let timers = &mut runtime.core.record_mut(owner).timers;
        let Some(timer) = timers.get_mut(&name).filter(|timer| timer.due_tick <= tick) else { continue };
        match timer.period_ticks {
            Some(period_ticks) => timer.due_tick = tick.saturating_add(period_ticks),
            None => drop(timers.remove(&name)),
        }
        runtime.call(owner, "on-timer", |exports, store| exports.timer_events()?.call_on_timer(store, &name));
    }
}

/// Moves what the world reports into the inboxes of those who want it.
pub(crate) fn post_events(runtime: &mut Runtime) {
    for ReportedEvent { event, involved } in runtime.core.universe.events.take_reported() {
        if let Some(recorded) = &mut runtime.recorded {
            recorded.push(ReportedEvent { event: event.clone(), involved });
        }
        if let Event::Left { player, .. } = event {
            runtime.core.plugins.iter_mut().for_each(|plugin| drop(plugin.record.sidebars.remove(&player)));
        }
        let topic = topic_of(&event);
        let author_knows = matches!(topic, Topic::Spawns | Topic::Removals);
        post(runtime, &PendingEvent::World { event, author: involved.author }, |owner, plugin| {
            plugin.interest(owner, topic, &involved).is_some() && !(author_knows && involved.author == Some(owner))
        });
    }
}

pub(crate) fn post(runtime: &mut Runtime, pending_event: &PendingEvent, wants: impl Fn(OwnerId, &PluginState) -> bool) {
    for ((number, plugin), live) in (0..).zip(&mut runtime.core.plugins).zip(&mut runtime.live) {
        let owner = OwnerId(number);
        if plugin.is_running() && wants(owner, plugin) && !plugin.record.inbox.push(pending_event.addressed_to(owner)) {
            live.dropped_events += 1;
        }
    }
}

/// Delivers what is in an inbox now. A pending event is taken out first, so one that causes a fault never comes again.
pub(crate) fn deliver(runtime: &mut Runtime, owner: OwnerId) -> bool {
    let mut delivered_any = false;
    for _ in 0..runtime.plugin(owner).record.inbox.len() {
        if !runtime.has_spare_budget(owner) {
            break;
        }
        match runtime.core.record_mut(owner).inbox.pop() {
            Some(PendingEvent::World { event, .. }) => {
                runtime.call(owner, "an event", |exports, store| tell(exports, store, event))
            }
            Some(PendingEvent::Named { name, source, json }) => {
                let source = runtime.owner_name(Some(source)).unwrap_or_default();
                runtime.call(owner, &name, |exports, store| {
                    store.data_mut().meter.charge(json.len())?;
                    exports.named_events()?.call_on_event(store, &name, &source, &json)
                })
            }
            None => break,
        };
        delivered_any = true;
    }
    delivered_any
}

fn topic_of(event: &Event) -> Topic {
    match event {
        Event::Joined { .. } | Event::Left { .. } | Event::Respawned { .. } | Event::ChangedWorld { .. } => {
            Topic::Players
        }
        Event::Swung { .. } => Topic::Swings,
        Event::Spawned { .. } => Topic::Spawns,
        Event::Damaged { .. } => Topic::Damages,
        Event::Died(_) => Topic::Deaths,
        Event::Removed { .. } => Topic::Removals,
        Event::MenuClicked(_) => Topic::MenuClicks,
        Event::Hit(_) => Topic::ProjectileHits,
        Event::Broke { .. } | Event::Placed { .. } => Topic::BlockChanges,
    }
}

fn tell(exports: &Exports, store: &mut Store<Context>, event: Event) -> wasmtime::Result<()> {
    let number = |id: Option<EntityId>| id.map(|id| id.0);
    match event {
        Event::Joined { player } => exports.player_events()?.call_on_join(store, player.0),
        Event::Left { player, name } => exports.player_events()?.call_on_leave(store, player.0, &name),
        Event::Respawned { player } => exports.player_events()?.call_on_respawn(store, player.0),
        Event::ChangedWorld { player, from, to } => {
            exports.player_events()?.call_on_world_change(store, player.0, from.0, to.0)
        }
        Event::Swung { player } => exports.swing_events()?.call_on_swing(store, player.0),
        Event::Spawned { entity, parent } => exports.entity_events()?.call_on_spawn(store, entity.0, number(parent)),
        Event::Damaged { hit, dealt } => exports.entity_events()?.call_on_damage(store, &(&hit).into(), dealt),
        Event::Removed { entity } => exports.entity_events()?.call_on_remove(store, entity.0),
        Event::Broke { change, done } => exports.block_events()?.call_on_break(store, change.into(), done),
        Event::Placed { change, done } => exports.block_events()?.call_on_place(store, change.into(), done),
        Event::MenuClicked(click) => {
            let mortar_world::MenuClick { player, key, slot, is_right: right, is_shifted: shift } = click;
            exports
                .menu_events()?
                .call_on_click(store, &menu_events::MenuClick { player: player.0, key, slot, right, shift })
        }
        Event::Died(death) => {
            let death = entity_events::Death {
                entity: death.entity.0,
                kind: death.kind.to_string(),
                in_world: death.world.0,
                position: death.position.into(),
                cause: death.cause,
                killer: number(death.killer),
            };
            exports.entity_events()?.call_on_death(store, &death)
        }
        Event::Hit(impact) => {
            let impact = projectile_events::Impact {
                projectile: impact.projectile.0,
                shooter: number(impact.shooter),
                in_world: impact.world.0,
                position: impact.position.into(),
                obstacle: match impact.obstacle {
                    Target::Entity(id) => projectile_events::Obstacle::Entity(id.0),
                    Target::Block(pos) => projectile_events::Obstacle::Block(pos.into()),
                },
            };
            exports.projectile_events()?.call_on_hit(store, impact)
        }
    }
}
