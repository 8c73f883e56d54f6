use std::sync::Arc;

use mortar_data::Error;
use mortar_world::Topic;

use super::{MAX_KEY_BYTES, commands::FUEL_PER_REGISTRATION};
use crate::{
    Registrations,
    bindings::mortar::plugin::subscriptions::{Host, Occasion, Scope},
    context::{Answer, Context, check_size},
    plugin_state::Subscription,
};

const MOST_NAMED_EVENTS: usize = 256;
const MOST_PRIORITIES: usize = 16;

impl Host for Context {
    fn ticks(&mut self, wanted: bool) -> wasmtime::Result<()> {
        subscribe(self, Topic::Ticks, if wanted { Scope::All } else { Scope::Nothing }, 0)
    }

    fn players(&mut self, wanted: bool) -> wasmtime::Result<()> {
        subscribe(self, Topic::Players, if wanted { Scope::All } else { Scope::Nothing }, 0)
    }

    fn named_event(&mut self, name: String, wanted: bool) -> Answer<()> {
        self.writing(FUEL_PER_REGISTRATION + name.len(), |this| {
            check_size("an event's name", name.len(), MAX_KEY_BYTES)?;
            let names = &mut edit_registrations(this).named_events;
            if wanted && names.len() >= MOST_NAMED_EVENTS {
                return Err(Error::OverLimit(format!("a plugin subscribes to at most {MOST_NAMED_EVENTS} names")));
            }
            if wanted {
                names.insert(name)
            } else {
                names.remove(&name)
            };
            Ok(())
        })
    }

    fn spawns(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::Spawns, scope, 0)
    }

    fn damages(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::Damages, scope, 0)
    }

    fn deaths(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::Deaths, scope, 0)
    }

    fn removals(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::Removals, scope, 0)
    }

    fn projectile_hits(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::ProjectileHits, scope, 0)
    }

    fn block_changes(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::BlockChanges, scope, 0)
    }

    fn break_hook(&mut self, scope: Scope, priority: i32) -> wasmtime::Result<()> {
        subscribe(self, Topic::BreakHook, scope, priority)
    }

    fn place_hook(&mut self, scope: Scope, priority: i32) -> wasmtime::Result<()> {
        subscribe(self, Topic::PlaceHook, scope, priority)
    }

    fn interact_hook(&mut self, scope: Scope, priority: i32) -> wasmtime::Result<()> {
        subscribe(self, Topic::InteractHook, scope, priority)
    }

    fn damage_hook(&mut self, scope: Scope, priority: i32) -> wasmtime::Result<()> {
        subscribe(self, Topic::DamageHook, scope, priority)
    }

    fn target_hook(&mut self, scope: Scope, priority: i32) -> wasmtime::Result<()> {
        subscribe(self, Topic::TargetHook, scope, priority)
    }

    fn swings(&mut self, scope: Scope) -> wasmtime::Result<()> {
        subscribe(self, Topic::Swings, scope, 0)
    }

    fn subscribe(&mut self, topic: String, scope: Scope, priority: i32) -> Answer<()> {
        self.writing(FUEL_PER_REGISTRATION + topic.len(), |this| {
            let topic = Topic::parse(&topic)?;
            let priority = if topic.is_hook() { priority } else { 0 };
            let mut all = this.plugin().record.registrations.topics.get(&topic).cloned().unwrap_or_default();
            all.retain(|other| other.priority != priority);
            all.extend((scope != Scope::Nothing).then_some(Subscription { scope, priority }));
            if all.len() > MOST_PRIORITIES {
                return Err(Error::OverLimit(format!("a hook has at most {MOST_PRIORITIES} priorities")));
            }
            let topics = &mut edit_registrations(this).topics;
            topics.remove(&topic);
            topics.extend((!all.is_empty()).then_some((topic, all)));
            Ok(())
        })
    }

    fn current(&mut self) -> wasmtime::Result<Occasion> {
        self.begin_read(0)?;
        Ok(Occasion { priority: self.core.occasion.priority, is_owned: self.core.occasion.is_owned })
    }
}

fn subscribe(context: &mut Context, topic: Topic, scope: Scope, priority: i32) -> wasmtime::Result<()> {
    context.begin_write(FUEL_PER_REGISTRATION)?;
    let topics = &mut edit_registrations(context).topics;
    topics.remove(&topic);
    topics.extend((scope != Scope::Nothing).then_some((topic, vec![Subscription { scope, priority }])));
    Ok(())
}

pub(super) fn edit_registrations(context: &mut Context) -> &mut Registrations {
    if !std::mem::replace(&mut context.pending.has_kept_registrations, true) {
        let before = context.plugin().record.registrations.clone();
        context.on_undo(move |plugin| plugin.record.registrations = before);
    }
    Arc::make_mut(&mut context.plugin_mut().record.registrations)
}
