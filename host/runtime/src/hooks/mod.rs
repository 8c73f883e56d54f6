//! Asking plugins before something happens.

mod alterations;
pub mod attempts;
mod containers;
mod requests;

use std::cmp::Reverse;

use mortar_world::{EntityId, Involved, OwnerId, Topic};
use wasmtime::Store;

pub(crate) use self::requests::{queue_again, settle_requests};
use crate::{
    Runtime, Status,
    bindings::mortar::plugin::types::Verdict,
    context::{Context, Occasion},
    faults,
    sandbox::Exports,
};

/// The hooks that have a say in one thing, in the order that they are asked.
struct Panel {
    topic: Topic,
    judges: Vec<(OwnerId, Occasion)>,
    /// This entity does the thing.
    actor: Option<EntityId>,
}

impl Panel {
    fn of(runtime: &Runtime, topic: Topic, involved: &Involved, actor: Option<EntityId>) -> Self {
        let mut judges = Vec::new();
        let is_wanted = |topic| runtime.universe().events.is_wanted(topic);
        // A plugin that guards against building guards against floods too.
        let fallback = if topic == Topic::FlowHook { Topic::PlaceHook } else { topic };
        if is_wanted(topic) || is_wanted(fallback) {
            for (owner, plugin) in runtime.plugins().filter(|(_, it)| it.record.status != Status::DisabledByAdmin) {
                let occasion = |priority| Occasion { is_hook: true, priority, is_owned: involved.includes(owner) };
                let topic = if plugin.wants(topic) { topic } else { fallback };
                judges.extend(plugin.interest(owner, topic, involved).map(|priority| (owner, occasion(priority))));
            }
            judges.sort_by_key(|(_, occasion)| Reverse(occasion.priority));
        }
        Self { topic, judges, actor }
    }

    fn is_empty(&self) -> bool {
        self.judges.is_empty()
    }

    /// Says whether a judge is too short of fuel to be asked. A flood must not run one out of it.
    fn is_busy(&self, runtime: &Runtime) -> bool {
        self.judges.iter().any(|&(judge, _)| runtime.plugin(judge).is_running() && !runtime.has_spare_budget(judge))
    }

    fn allows(
        &self,
        runtime: &mut Runtime,
        what: &str,
        hook: impl Fn(&Exports, &mut Store<Context>) -> wasmtime::Result<Verdict>,
    ) -> bool {
        self.decides(runtime, what, &mut (), |exports, store, ()| hook(exports, store))
    }

    /// Asks each judge until one denies. A judge may change `subject`, unless its call is undone.
    fn decides<S: Clone>(
        &self,
        runtime: &mut Runtime,
        what: &str,
        subject: &mut S,
        hook: impl Fn(&Exports, &mut Store<Context>, &mut S) -> wasmtime::Result<Verdict>,
    ) -> bool {
        self.judges.iter().all(|&(judge, occasion)| {
            let (mut changed, case) = (subject.clone(), (self.topic, self.actor));
            if runtime.can_be_called(judge) && !runtime.live(judge).faults.failed_hooks.contains(&case) {
                runtime.core.occasion = occasion;
                let outcome = runtime.try_call(judge, what, |exports, store| hook(exports, store, &mut changed));
                if outcome.as_ref().is_err_and(|fault| faults::handle(runtime, judge, what, fault)) {
                    runtime.live_mut(judge).faults.failed_hooks.push(case);
                }
                runtime.core.occasion = Occasion::default();
                if let Ok(verdict) = outcome {
                    *subject = changed;
                    return verdict == Verdict::Allow;
                }
            }
            !runtime.plugin(judge).record.manifest.denies_on_failure
        })
    }
}
