//! The component's exports, which hand each call of the host to the plugin's handler. Only `plugin!` names this module.

mod events;
mod hooks;

use std::{any::Any, cell::RefCell, marker::PhantomData};

use include_dir::{Dir, DirEntry};

use crate::{
    Call, Durable, Plugin, Result, Setup,
    bindings::{
        exports::mortar::plugin::{
            command_handler,
            lifecycle::{self, DefaultFile, Manifest},
        },
        mortar::plugin::log,
    },
    commands,
    durable::IS_MIGRATING,
    fail,
    setup::handlers::{Handlers, List},
};

const STATE_VERSION_KEY: &str = "sdk:state-version";

thread_local! {
    /// The plugin's struct and its `Setup`. Wasm exports are free functions, so they have to be found somewhere.
    static RUNNING: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// What `plugin!` knows of the crate that it is expanded in.
pub trait PluginCrate {
    type Plugin: Plugin;
    const VERSION: &str;
    const FILES: &[Dir<'static>];
}

pub struct Exports<S>(PhantomData<S>);

impl<S: PluginCrate> lifecycle::Guest for Exports<S> {
    fn describe() -> Manifest {
        let hosts = S::Plugin::HOSTS.iter().map(|host| format!("http:{host}"));
        Manifest {
            name: S::Plugin::NAME.to_owned(),
            version: S::VERSION.to_owned(),
            data_folder: S::Plugin::DATA_FOLDER.to_owned(),
            wanted_grants: S::Plugin::GRANTS.iter().map(|grant| grant.name().to_owned()).chain(hosts).collect(),
            denies_on_failure: S::Plugin::DENIES_ON_FAILURE,
        }
    }

    fn default_files() -> Vec<DefaultFile> {
        S::FILES.iter().flat_map(files_under).collect()
    }

    fn install() -> Result<(), String> {
        report_panics();
        let install = || {
            migrate::<S::Plugin>()?;
            Setup::<S::Plugin>::collect().register_with_host()
        };
        install().map_err(|failure| failure.to_string())
    }

    fn resume() -> Result<(), String> {
        report_panics();
        let plugin = S::Plugin::resume().map_err(|failure| failure.to_string())?;
        RUNNING.set(Some(Box::new((plugin, Setup::<S::Plugin>::collect()))));
        Ok(())
    }

    fn start() {
        Self::tell(|on| &on.start, ());
    }
}

fn files_under(folder: &Dir<'_>) -> Vec<DefaultFile> {
    let files = |entry: &DirEntry<'_>| match entry {
        DirEntry::Dir(inner) => files_under(inner),
        DirEntry::File(file) => {
            vec![DefaultFile { path: file.path().to_string_lossy().into_owned(), content: file.contents().to_vec() }]
        }
    };
    folder.entries().iter().flat_map(files).collect()
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log::report_panic(&panic.to_string().replace(":\n", ": "))));
}

fn migrate<P: Plugin>() -> Result {
    let mut stored = Durable::<Option<u32>>::open(STATE_VERSION_KEY)?;
    let (from, to) = (stored.unwrap_or(P::STATE_VERSION), P::STATE_VERSION);
    if from > to {
        fail!("the stored state is at version {from}, and it reads up to version {to}");
    }
    IS_MIGRATING.set(true);
    (from..to).try_for_each(P::migrate)?;
    IS_MIGRATING.set(false);
    stored.set(Some(to));
    Ok(())
}

impl<S: PluginCrate> Exports<S> {
    /// Lets a native build see the plugin as used.
    pub const USED: fn() -> Result<(), String> = <Self as lifecycle::Guest>::resume;

    /// Runs a handler, if there is one. Its failure becomes a trap, so that the host undoes the call.
    fn handle<T>(run: impl FnOnce(&mut S::Plugin, &Setup<S::Plugin>) -> Option<Result<T>>) -> Option<T> {
        let outcome = RUNNING.with_borrow_mut(|running| {
            let (plugin, setup) = running.as_mut()?.downcast_mut::<(S::Plugin, Setup<S::Plugin>)>()?;
            run(plugin, setup)
        });
        Some(outcome?.unwrap_or_else(|failure| {
            log::report_panic(&failure.with_place());
            std::process::abort()
        }))
    }

    /// Hands an event to each of its handlers.
    fn tell<E: Clone>(list: Pick<S::Plugin, E, ()>, event: E) {
        Self::ask(list, event, (), |_, (), ()| true);
    }

    /// Asks each handler in turn. `merge` takes an answer into the event and into the whole answer, and says whether to
    /// go on.
    fn ask<E: Clone, A>(
        list: Pick<S::Plugin, E, A>,
        mut event: E,
        mut whole: A,
        merge: fn(&mut E, &mut A, A) -> bool,
    ) -> A {
        Self::handle(|plugin, on| {
            for handler in list(&on.handlers).due() {
                match handler(plugin, event.clone()).map(|answer| merge(&mut event, &mut whole, answer)) {
                    Ok(true) => {}
                    done => return Some(done.map(drop)),
                }
            }
            None
        });
        whole
    }
}

/// Picks the handlers of one export.
type Pick<P, Event, Answer> = fn(&Handlers<P>) -> &List<P, Event, Answer>;

impl<S: PluginCrate> command_handler::Guest for Exports<S> {
    fn run(invocation: command_handler::Invocation) -> Result<command_handler::Reply, String> {
        let outcome = Self::handle(|plugin, on| {
            let (_, options, handler) = on.commands.iter().rfind(|(command, ..)| command.path == invocation.path)?;
            if options.is_undone_on_failure {
                commands::undo_on_error();
            }
            Some(Ok(handler(plugin, &mut Call::new(invocation))))
        });
        let reply = outcome.ok_or("this command has no handler")?;
        reply.map(|reply| reply.0).map_err(|failure| failure.to_string())
    }
}
