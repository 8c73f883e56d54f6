//! Runs WebAssembly plugins against the world: loading, limits, transactions, and the host's side of the WIT.
//!
//! A [`Compiler`] turns a file into a [`Program`], on any thread. A [`Runtime`] owns the simulation and calls the
//! programs in it. It touches files only through an [`Environment`], and speaks only through [`Output`]s.

mod bindings;
mod calls;
mod compile_cache;
mod compiler;
mod context;
mod delivery;
mod environment;
pub mod exchanges;
mod faults;
pub mod generators;
mod hooks;
mod imports;
mod inbox;
mod lifecycle;
mod limits;
mod live_plugin;
mod output;
mod plugin_state;
mod runtime;
mod sandbox;
pub mod save;
mod table;

/// The WIT's own types, where the rest of the host needs them.
pub mod wit {
    pub use crate::bindings::{
        exports::mortar::plugin::{
            command_handler::{Invocation, Reply},
            lifecycle::{DefaultFile, Manifest},
            reply_events::NoAnswer,
        },
        mortar::plugin::{
            commands::{Command, Kind, Parameter, Value},
            display::{BarColour, BossBar, NameTag, Particles, Sidebar, TabList, Title},
            files::Entry,
            http::{Part, Request as HttpRequest, Response as HttpResponse},
            log::{Level, Problem},
            subscriptions::Scope,
        },
    };
}

pub use compiler::{API_VERSION, Compiler, MAX_PLUGIN_BYTES, Program, fingerprint};
pub use environment::{DataPath, Environment};
pub use hooks::attempts;
pub use limits::{Grant, Limits, Policy};
pub use live_plugin::Costs;
pub use output::{Output, QueuedLine};
pub use plugin_state::{Breakdown, PluginState, Registrations, Status};
pub use runtime::{Runtime, TickTimes};
