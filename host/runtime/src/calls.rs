//! One call into a plugin: a transaction that commits, or is undone and counted as a fault.

use std::time::{Duration, Instant};

use mortar_data::Random;
use mortar_world::OwnerId;
use wasmtime::Store;

use crate::{
    Output, Program, Registrations, Runtime, Status,
    compiler::start_budget,
    context::{Access, Context, Pending},
    delivery, exchanges, faults,
    imports::log_printed,
    inbox::PendingEvent,
    sandbox::{Budget, Exports, Fault, Instance},
    wit::Level,
};

/// This pays for the host's side of a call, so that a flood of tiny ones is not free.
const FUEL_PER_CALL: usize = 4_000;

impl Runtime {
    /// Says whether a plugin runs and has budget left in this turn.
    pub(crate) fn can_be_called(&self, owner: OwnerId) -> bool {
        let live = self.live(owner);
        self.plugin(owner).is_running() && live.program.is_some() && live.budget.fuel > 0
    }

    /// Says whether a plugin has room for work that can wait. Stopping at the reserve leaves enough for the last call,
    /// so that a flood of events is not blamed on the plugin that receives it.
    pub(crate) fn has_spare_budget(&self, owner: OwnerId) -> bool {
        let live = self.live(owner);
        self.can_be_called(owner) && live.budget.fuel > live.reserve_fuel
    }

    /// Says whether a plugin has faulted so often outside its hooks that only those are called for now.
    pub(crate) fn is_resting(&self, owner: OwnerId) -> bool {
        self.core.universe.tick() < self.live(owner).faults.rests_until_tick
    }

    /// Calls an export on this turn's budget. `None` after a fault. `what` names the call in the log.
    pub(crate) fn call<T>(
        &mut self,
        owner: OwnerId,
        what: &str,
        call: impl FnOnce(&Exports, &mut Store<Context>) -> wasmtime::Result<T>,
    ) -> Option<T> {
        self.try_call(owner, what, call).map_err(|fault| faults::handle(self, owner, what, &fault)).ok()
    }

    /// Does as [`call`](Self::call) does, and leaves the fault to the caller.
    pub(crate) fn try_call<T>(
        &mut self,
        owner: OwnerId,
        what: &str,
        call: impl FnOnce(&Exports, &mut Store<Context>) -> wasmtime::Result<T>,
    ) -> Result<T, Fault> {
        let mut budget = self.live(owner).budget;
        let outcome = self.call_within(owner, what, &mut budget, call);
        let live = self.live_mut(owner);
        live.budget = budget;
        live.costs.peak_fuel = live.costs.peak_fuel.max(live.limits.fuel_per_tick.saturating_sub(budget.fuel));
        outcome
    }

    pub(crate) fn call_within<T>(
        &mut self,
        owner: OwnerId,
        what: &str,
        budget: &mut Budget,
        call: impl FnOnce(&Exports, &mut Store<Context>) -> wasmtime::Result<T>,
    ) -> Result<T, Fault> {
        let mut instance = self.live_mut(owner).instance.take().ok_or_else(|| Fault::new("it is not running"))?;
        let value = self.transact(owner, what, &mut instance, budget, |instance| {
            let (exports, store) = instance.parts()?;
            store.data_mut().meter.charge(FUEL_PER_CALL)?;
            call(exports, store)
        })?;
        self.live_mut(owner).instance = Some(instance);
        Ok(value)
    }

    /// Makes a new instance in place of the current one. If that fails, the current one and the state are untouched.
    pub(crate) fn launch(&mut self, owner: OwnerId, program: &Program) -> Result<(), Fault> {
        let limits = self.live(owner).limits;
        let wasi_random = Random::new(self.core.seed ^ self.core.universe.tick(), &program.manifest.name);
        let mut instance =
            Instance::new(program.linked.engine(), Context::new(program.watchdog.clone(), &limits, wasi_random));
        let is_new = self.plugin(owner).record.installed.as_ref() != Some(&program.fingerprint);
        let refusal = |cause: String| wasmtime::format_err!("{cause:.2000}");

        self.transact(owner, "launch", &mut instance, &mut start_budget(&limits), |instance| {
            instance.store.data_mut().access = Access::Read;
            instance.instantiate(&program.linked)?;
            let (exports, store) = instance.parts()?;
            if is_new {
                let context = store.data_mut();
                context.access = Access::Write;
                let before = context.plugin().record.clone();
                let record = &mut context.plugin_mut().record;
                (record.manifest, record.installed) = (program.manifest.clone(), Some(program.fingerprint.clone()));
                // Suggestions stay: they come from data files, which a swap does not read again.
                let suggestions = record.registrations.suggestions.clone();
                record.registrations = Registrations { suggestions, ..Registrations::default() }.into();
                context.on_undo(move |plugin| plugin.record = before);
                exports.lifecycle.call_install(&mut *store)?.map_err(refusal)?;
                store.data_mut().access = Access::Read;
            }
            exports.lifecycle.call_resume(store)?.map_err(refusal)
        })?;
        let live = self.live_mut(owner);
        (live.instance, live.program) = (Some(instance), Some(program.clone()));
        self.core.generators.offer(owner, program);
        self.note_subscriptions();
        Ok(())
    }

    /// Works out anew which topics any plugin wants.
    pub(crate) fn note_subscriptions(&mut self) {
        let present = self.plugins().filter(|(_, plugin)| plugin.record.status != Status::DisabledByAdmin);
        let wanted = present.flat_map(|(_, plugin)| plugin.record.registrations.topics.keys().copied()).collect();
        self.core.universe.events.wanted = wanted;
    }

    fn transact<T>(
        &mut self,
        owner: OwnerId,
        what: &str,
        instance: &mut Instance,
        budget: &mut Budget,
        call: impl FnOnce(&mut Instance) -> wasmtime::Result<T>,
    ) -> Result<T, Fault> {
        let _span = tracing::debug_span!(target: "plugins", "call", plugin = self.plugin(owner).name(), what).entered();
        self.calls_made += 1;
        if let Some(cause) = self.core.environment.recorded_interruption(self.calls_made) {
            budget.fuel = 0;
            return Err(Fault::new(cause));
        }
        if !self.core.environment.has_time_limits() {
            budget.time = Duration::MAX;
        }

        let (started, fuel_before, allowances) = (Instant::now(), budget.fuel, self.live(owner).allowances);
        self.core.universe.begin(owner);
        let context = instance.store.data_mut();
        (context.me, context.access, context.allowances) = (owner, Access::Write, allowances);
        context.wasi.set_tick(self.core.universe.tick());
        std::mem::swap(&mut context.core, &mut self.core);
        let outcome = instance.metered(budget, call);
        let context = instance.store.data_mut();
        log_printed(context);
        std::mem::swap(&mut context.core, &mut self.core);
        context.access = Access::Nothing;

        let pending = std::mem::take(&mut context.pending);
        let live = self.live_mut(owner);
        live.allowances = context.allowances;
        live.costs.calls += 1;
        live.costs.fuel += fuel_before - budget.fuel;
        live.costs.memory_bytes = context.meter.memory_bytes;
        match &outcome {
            Ok(_) => self.commit(owner, pending),
            Err(fault) => {
                // What an undone call used up must not show later: a replay does not run an interrupted call at all.
                let left = &mut live.allowances;
                (left.events, left.new_sections) = (allowances.events, allowances.new_sections);
                left.file_bytes_written = allowances.file_bytes_written;
                self.roll_back(owner, pending);
                if fault.is_interruption {
                    budget.fuel = 0;
                    self.core.environment.note_interruption(self.calls_made, &fault.cause);
                }
            }
        }
        self.live_mut(owner).costs.time += started.elapsed();
        outcome
    }

    fn commit(&mut self, owner: OwnerId, pending: Pending) {
        self.core.universe.commit();
        self.core.outputs.extend(pending.outputs);
        self.core.console_lines.extend(pending.console_lines);
        self.core.kicks.extend(pending.kicks);
        if pending.has_kept_registrations {
            self.note_subscriptions();
        }
        for path in pending.file_writes.keys() {
            match self.core.environment.finish_write(path) {
                Ok(()) => self.core.record_mut(owner).has_data_folder = true,
                Err(cause) => self.core.log(Level::Error, owner, cause.to_string()),
            }
        }
        // So that events of the world keep their order with those published.
        delivery::post_events(self);
        for (name, json) in pending.published {
            let pending_event = PendingEvent::Named { name: name.as_str().into(), source: owner, json: json.clone() };
            delivery::post(self, |_, plugin| {
                let is_wanted = plugin.is_running() && plugin.record.registrations.named_events.contains(&name);
                is_wanted.then(|| pending_event.clone())
            });
            self.core.outputs.push(Output::Published { name, json });
        }
        pending.outgoing.into_iter().for_each(|outgoing| exchanges::dispatch(self, owner, outgoing));
    }

    fn roll_back(&mut self, owner: OwnerId, pending: Pending) {
        self.core.universe.roll_back();
        self.core.environment.abandon_writes();
        let plugin = &mut self.core.plugins[usize::from(owner.0)];
        pending.undo.into_iter().rev().for_each(|undo| undo(plugin));
    }
}
