use wasmtime::{Result, Store, UpdateDeadline, component::InstancePre};

use super::{Budget, Fault};
use crate::{bindings::exports::mortar::plugin as exported, context::Context};

/// One import or return may copy at most this much out of a guest.
const MOST_BYTES_PER_TRANSFER: usize = 16 << 20;

/// A plugin's memory and exports. After a trap it is thrown away.
pub(crate) struct Instance {
    pub store: Store<Context>,
    /// There are no exports until [`instantiate`](Self::instantiate) has run.
    pub exports: Option<Exports>,
}

impl Instance {
    /// Makes a store that holds no component yet.
    pub fn new(engine: &wasmtime::Engine, context: Context) -> Self {
        let mut store = Store::new(engine, context);
        store.limiter(|context| &mut context.meter);
        store.set_hostcall_fuel(MOST_BYTES_PER_TRANSFER);
        store.epoch_deadline_callback(|mut store| {
            store.data_mut().meter.charge(0)?;
            Ok(UpdateDeadline::Continue(1))
        });
        Self { store, exports: None }
    }

    /// Runs guest code, so it belongs inside [`metered`](Self::metered).
    pub fn instantiate(&mut self, linked: &InstancePre<Context>) -> Result<()> {
        let instance = linked.instantiate(&mut self.store)?;
        self.exports = Some(Exports::find(linked, &instance, &mut self.store)?);
        Ok(())
    }

    /// Runs `call` within `budget`, and takes what it used out of that.
    pub fn metered<T>(&mut self, budget: &mut Budget, call: impl FnOnce(&mut Self) -> Result<T>) -> Result<T, Fault> {
        let watchdog = self.store.data().meter.watchdog.clone();
        self.store.data_mut().meter.begin(*budget);
        self.store.set_epoch_deadline(1);
        watchdog.call_began();
        let outcome = self.store.set_fuel(budget.fuel).and_then(|()| call(self));
        watchdog.call_ended();

        *budget = self.store.data().meter.remaining(self.store.get_fuel().unwrap_or(0));
        let panic_message = self.store.data_mut().panic_message.take();
        if panic_message.is_some() && outcome.is_err() {
            // What an interpreter prints on its way to the trap only hides the cause that was reported.
            self.store.data().wasi.take_printed();
        }
        // Wasm and host each stay within the budget while the call runs. Only here is their sum known.
        let within_budget = |value| if budget.fuel > 0 { Ok(value) } else { Err(wasmtime::Trap::OutOfFuel.into()) };
        outcome.and_then(within_budget).map_err(|error| Fault::from_error(&error, panic_message, budget))
    }

    /// Returns the exports and the store to call them on, or an error before instantiation.
    pub fn parts(&mut self) -> Result<(&Exports, &mut Store<Context>)> {
        let exports = self.exports.as_ref().ok_or_else(|| wasmtime::format_err!("the plugin has not started"))?;
        Ok((exports, &mut self.store))
    }
}

/// Declares the optional exports. `bindgen!` has none, so each interface is looked for by name.
macro_rules! exports {
    ($($family:ident),*) => {
        pub(crate) struct Exports {
            pub lifecycle: exported::lifecycle::Guest,
            $($family: Option<exported::$family::Guest>),*
        }

        impl Exports {
            fn find(
                linked: &InstancePre<Context>,
                instance: &wasmtime::component::Instance,
                store: &mut Store<Context>,
            ) -> Result<Self> {
                Ok(Self {
                    lifecycle: exported::lifecycle::GuestIndices::new(linked)?.load(&mut *store, instance)?,
                    $($family: match linked.component().get_export_index(None, crate::compiler::interface(&wit_name(stringify!($family)))) {
                        Some(_) => Some(exported::$family::GuestIndices::new(linked)?.load(&mut *store, instance)?),
                        None => None,
                    }),*
                })
            }

            $(pub fn $family(&self) -> Result<&exported::$family::Guest> {
                let lack = || wasmtime::format_err!("it needs `{}` but does not export it", wit_name(stringify!($family)));
                self.$family.as_ref().ok_or_else(lack)
            })*
        }
    };
}

exports! {
    activity_events, block_events, block_hooks, chat_events, chat_hooks, click_hooks, command_handler, command_hooks,
    completions, damage_hooks, entity_events, explosion_hooks, flow_hooks, http_events, interact_hooks, inventory_events,
    inventory_hooks, lease_events, login_hooks, loot_hooks, menu_events, named_events, player_events, projectile_events,
    reply_events, request_handler, server_events, sign_hooks, spawn_hooks, swing_events, target_hooks, tick_events,
    timer_events, travel_hooks, use_events, use_hooks
}

fn wit_name(module: &str) -> String {
    module.replace('_', "-")
}
