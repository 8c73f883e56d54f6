//! The component's exports, which hand each call of the host to the plugin's handler. Only `plugin!` names this module.

use std::{any::Any, cell::RefCell, marker::PhantomData};

use include_dir::{Dir, DirEntry};

use crate::{
    BlockChange, Call, Damage, DamageVerdict, Death, Durable, EntityId, Impact, Interaction, PlayerEvent, Plugin,
    Result, Setup, Verdict, WorldId,
    bindings::{
        exports::mortar::plugin::{
            block_events, block_hooks, command_handler, damage_hooks, entity_events, interact_hooks,
            lifecycle::{self, DefaultFile, Manifest},
            menu_events, named_events, player_events, projectile_events, swing_events, target_hooks, tick_events,
            timer_events,
        },
        mortar::plugin::log,
    },
    fail,
    setup::Handler,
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
        Manifest {
            name: S::Plugin::NAME.to_owned(),
            version: S::VERSION.to_owned(),
            data_folder: S::Plugin::DATA_FOLDER.to_owned(),
            wanted_grants: S::Plugin::GRANTS.iter().map(|grant| grant.name().to_owned()).collect(),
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
        Self::handle(|plugin, on| Some(on.start?(plugin)));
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
    (from..to).try_for_each(P::migrate)?;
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
            log::report_panic(&failure.to_string());
            std::process::abort()
        }))
    }

    fn ask<E>(event: E, hook: impl FnOnce(&Setup<S::Plugin>) -> Option<Handler<S::Plugin, E, Verdict>>) -> Verdict {
        Self::handle(|plugin, on| Some(hook(on)?(plugin, event))).unwrap_or(Verdict::Allow)
    }

    fn player_did(player: EntityId, event: PlayerEvent) {
        Self::handle(|plugin, on| Some(on.player?(plugin, player, event)));
    }
}

impl<S: PluginCrate> command_handler::Guest for Exports<S> {
    fn run(invocation: command_handler::Invocation) -> Result<command_handler::Reply, String> {
        let outcome = Self::handle(|plugin, on| {
            let (_, handler) = on.commands.iter().rfind(|(command, _)| command.path == invocation.path)?;
            Some(Ok(handler(plugin, &mut Call::new(invocation))))
        });
        let reply = outcome.ok_or("this command has no handler")?;
        reply.map(|reply| reply.0).map_err(|failure| failure.to_string())
    }
}

impl<S: PluginCrate> tick_events::Guest for Exports<S> {
    fn on_tick(tick: u64) {
        Self::handle(|plugin, on| Some(on.tick?(plugin, tick)));
    }
}

impl<S: PluginCrate> timer_events::Guest for Exports<S> {
    fn on_timer(name: String) {
        Self::handle(|plugin, on| Some(on.timer?(plugin, name)));
    }
}

impl<S: PluginCrate> menu_events::Guest for Exports<S> {
    fn on_click(click: menu_events::MenuClick) {
        Self::handle(|plugin, on| Some(on.menu_click?(plugin, click)));
    }
}

impl<S: PluginCrate> named_events::Guest for Exports<S> {
    fn on_event(name: String, source: String, json: String) {
        Self::handle(|plugin, on| {
            let mut handlers = on.named_events.iter().filter(|(wanted, _)| *wanted == name);
            Some(handlers.try_for_each(|(_, handler)| handler(plugin, &source, &json)))
        });
    }
}

impl<S: PluginCrate> player_events::Guest for Exports<S> {
    fn on_join(player: EntityId) {
        Self::player_did(player, PlayerEvent::Joined);
    }

    fn on_leave(player: EntityId, name: String) {
        Self::player_did(player, PlayerEvent::Left { name });
    }

    fn on_respawn(player: EntityId) {
        Self::player_did(player, PlayerEvent::Respawned);
    }

    fn on_world_change(player: EntityId, from: WorldId, to: WorldId) {
        Self::player_did(player, PlayerEvent::ChangedWorld { from, to });
    }
}

impl<S: PluginCrate> entity_events::Guest for Exports<S> {
    fn on_spawn(entity: EntityId, parent: Option<EntityId>) {
        Self::handle(|plugin, on| Some(on.spawn?(plugin, entity, parent)));
    }

    fn on_damage(hit: Damage, dealt: Option<f64>) {
        Self::handle(|plugin, on| Some(on.damage?(plugin, hit, dealt)));
    }

    fn on_death(death: Death) {
        Self::handle(|plugin, on| Some(on.death?(plugin, death)));
    }

    fn on_remove(entity: EntityId) {
        Self::handle(|plugin, on| Some(on.removal?(plugin, entity)));
    }
}

impl<S: PluginCrate> projectile_events::Guest for Exports<S> {
    fn on_hit(impact: Impact) {
        Self::handle(|plugin, on| Some(on.projectile_hit?(plugin, impact)));
    }
}

impl<S: PluginCrate> block_events::Guest for Exports<S> {
    fn on_break(change: BlockChange, done: bool) {
        Self::handle(|plugin, on| Some(on.block_break?(plugin, change, done)));
    }

    fn on_place(change: BlockChange, done: bool) {
        Self::handle(|plugin, on| Some(on.block_place?(plugin, change, done)));
    }
}

impl<S: PluginCrate> block_hooks::Guest for Exports<S> {
    fn allow_break(change: BlockChange) -> Verdict {
        Self::ask(change, |on| on.break_hook)
    }

    fn allow_place(change: BlockChange) -> Verdict {
        Self::ask(change, |on| on.place_hook)
    }
}

impl<S: PluginCrate> interact_hooks::Guest for Exports<S> {
    fn allow_interaction(interaction: Interaction) -> Verdict {
        Self::ask(interaction, |on| on.interact_hook)
    }
}

impl<S: PluginCrate> damage_hooks::Guest for Exports<S> {
    fn allow_damage(hit: Damage) -> DamageVerdict {
        Self::handle(|plugin, on| Some(on.damage_hook?(plugin, hit))).unwrap_or(DamageVerdict::Allow)
    }
}

impl<S: PluginCrate> target_hooks::Guest for Exports<S> {
    fn allow_target(mob: EntityId, target: EntityId) -> Verdict {
        Self::handle(|plugin, on| Some(on.target_hook?(plugin, mob, target))).unwrap_or(Verdict::Allow)
    }
}

impl<S: PluginCrate> swing_events::Guest for Exports<S> {
    fn on_swing(player: EntityId) {
        Self::handle(|plugin, on| Some(on.swing?(plugin, player)));
    }
}
