use serde::de::DeserializeOwned;

use crate::{
    BlockChange, Call, CommandBuilder, Damage, DamageVerdict, Death, EntityId, Impact, Interaction, MenuClick, Reply,
    Result, Scope, Verdict, WorldId,
    bindings::mortar::plugin::subscriptions,
    commands::{self, Command},
    log,
};

pub(crate) type Handler<P, Event, Answer = ()> = fn(&mut P, Event) -> Result<Answer>;
type Handler2<P, First, Second, Answer = ()> = fn(&mut P, First, Second) -> Result<Answer>;
type CommandHandler<P> = fn(&mut P, &mut Call) -> Result<Reply>;
type JsonHandler<P> = Box<dyn Fn(&mut P, &str, &str) -> Result>;

/// A plugin's commands and handlers. Naming a handler here subscribes to its event.
///
/// Events tell what has happened, so their ids may be stale. Hooks are asked beforehand, highest priority first.
pub struct Setup<P> {
    pub(crate) commands: Vec<(Command, CommandHandler<P>)>,
    pub(crate) named_events: Vec<(String, JsonHandler<P>)>,
    pub(crate) start: Option<fn(&mut P) -> Result>,
    pub(crate) tick: Option<Handler<P, u64>>,
    pub(crate) timer: Option<Handler<P, String>>,
    pub(crate) menu_click: Option<Handler<P, MenuClick>>,
    pub(crate) player: Option<Handler2<P, EntityId, PlayerEvent>>,
    pub(crate) spawn: Option<Handler2<P, EntityId, Option<EntityId>>>,
    pub(crate) damage: Option<Handler2<P, Damage, Option<f64>>>,
    pub(crate) death: Option<Handler<P, Death>>,
    pub(crate) removal: Option<Handler<P, EntityId>>,
    pub(crate) projectile_hit: Option<Handler<P, Impact>>,
    pub(crate) block_break: Option<Handler2<P, BlockChange, bool>>,
    pub(crate) block_place: Option<Handler2<P, BlockChange, bool>>,
    pub(crate) break_hook: Option<Handler<P, BlockChange, Verdict>>,
    pub(crate) place_hook: Option<Handler<P, BlockChange, Verdict>>,
    pub(crate) interact_hook: Option<Handler<P, Interaction, Verdict>>,
    pub(crate) damage_hook: Option<Handler<P, Damage, DamageVerdict>>,
    pub(crate) target_hook: Option<Handler2<P, EntityId, EntityId, Verdict>>,
    pub(crate) swing: Option<Handler<P, EntityId>>,
    /// What `install` tells the host. Later instances only need the handlers.
    registrations: Vec<Box<dyn FnOnce() -> Result>>,
}

/// What a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerEvent {
    /// The player has come online.
    Joined,
    /// The player has gone offline, so their id is already stale.
    Left {
        /// This was the player's name.
        name: String,
    },
    /// The player has come back to life.
    Respawned,
    /// The player has moved to another world.
    ChangedWorld {
        /// The player was in this world.
        from: WorldId,
        /// The player went to this world.
        to: WorldId,
    },
}

impl<P: 'static> Setup<P> {
    /// Adds a command such as `shop buy`. The host checks its arguments, completes them and lists it in `help`.
    pub fn command(&mut self, path: &str, help: &str, handler: CommandHandler<P>) -> CommandBuilder<'_> {
        let command = Command {
            path: path.to_owned(),
            help: help.to_owned(),
            parameters: Vec::new(),
            repeat_last: 0,
            permission: None,
            needs_player: false,
            reads_files: false,
        };
        CommandBuilder(&mut self.commands.push_mut((command, handler)).0)
    }

    /// Makes a line that starts with the words of `alias` read as if it started with those of `target`.
    pub fn alias(&mut self, alias: &'static str, target: &'static str) {
        self.registrations.push(Box::new(move || Ok(commands::add_alias(alias, target)?)));
    }

    /// Calls `handler` when the server starts, and when the plugin is added or enabled. That is the time to read data
    /// files into durable state.
    pub fn start(&mut self, handler: fn(&mut P) -> Result) {
        self.start = Some(handler);
    }

    /// Calls `handler` every tick, with the tick's number.
    pub fn tick(&mut self, handler: Handler<P, u64>) {
        self.tick = Some(handler);
        self.subscribe(|| subscriptions::ticks(true));
    }

    /// Calls `handler` when one of the plugin's [timers](crate::timers) fires, with its name.
    pub fn timer(&mut self, handler: Handler<P, String>) {
        self.timer = Some(handler);
    }

    /// Calls `handler` when a player clicks an item in one of the plugin's [menus](crate::menus).
    pub fn menu_click(&mut self, handler: Handler<P, MenuClick>) {
        self.menu_click = Some(handler);
    }

    /// Calls `handler` when a player joins, leaves, respawns or changes world.
    pub fn player(&mut self, handler: Handler2<P, EntityId, PlayerEvent>) {
        self.player = Some(handler);
        self.subscribe(|| subscriptions::players(true));
    }

    /// Calls `handler` when a player swings their main hand, at something or at nothing.
    pub fn swing(&mut self, scope: Scope, handler: Handler<P, EntityId>) {
        self.swing = Some(handler);
        self.subscribe(move || subscriptions::swings(scope));
    }

    /// Calls `handler` when a plugin publishes the event `name`. A payload that is not a `T` is logged and passed
    /// over, since another plugin's mistake must not be this one's fault.
    pub fn event<T: DeserializeOwned + 'static>(&mut self, name: &'static str, handler: Handler<P, T>) {
        let parse_and_handle = move |plugin: &mut P, source: &str, json: &str| match serde_json::from_str(json) {
            Ok(payload) => handler(plugin, payload),
            Err(cause) => {
                log::warn(format_args!("ignored a {name} event from {source}: {cause}"));
                Ok(())
            }
        };
        self.named_events.push((name.to_owned(), Box::new(parse_and_handle)));
        self.registrations.push(Box::new(move || Ok(subscriptions::named_event(name, true)?)));
    }

    /// Calls `handler` when something other than this plugin spawns an entity, with the entity that it came from.
    pub fn spawn(&mut self, scope: Scope, handler: Handler2<P, EntityId, Option<EntityId>>) {
        self.spawn = Some(handler);
        self.subscribe(move || subscriptions::spawns(scope));
    }

    /// Calls `handler` when a hit is settled, with the health lost, or `None` if it was refused.
    pub fn damage(&mut self, scope: Scope, handler: Handler2<P, Damage, Option<f64>>) {
        self.damage = Some(handler);
        self.subscribe(move || subscriptions::damages(scope));
    }

    /// Calls `handler` when an entity dies.
    pub fn death(&mut self, scope: Scope, handler: Handler<P, Death>) {
        self.death = Some(handler);
        self.subscribe(move || subscriptions::deaths(scope));
    }

    /// Calls `handler` when something other than this plugin takes an entity away without a death.
    pub fn removal(&mut self, scope: Scope, handler: Handler<P, EntityId>) {
        self.removal = Some(handler);
        self.subscribe(move || subscriptions::removals(scope));
    }

    /// Calls `handler` when a projectile meets a block or an entity.
    pub fn projectile_hit(&mut self, scope: Scope, handler: Handler<P, Impact>) {
        self.projectile_hit = Some(handler);
        self.subscribe(move || subscriptions::projectile_hits(scope));
    }

    /// Calls `on_break` or `on_place` when breaking or placing a block is settled, with whether it was done.
    pub fn block_changes(
        &mut self,
        scope: Scope,
        on_break: Handler2<P, BlockChange, bool>,
        on_place: Handler2<P, BlockChange, bool>,
    ) {
        (self.block_break, self.block_place) = (Some(on_break), Some(on_place));
        self.subscribe(move || subscriptions::block_changes(scope));
    }

    /// Asks `hook` before a block is broken.
    pub fn break_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, BlockChange, Verdict>) {
        self.break_hook = Some(hook);
        self.subscribe(move || subscriptions::break_hook(scope, priority));
    }

    /// Asks `hook` before a block is placed.
    pub fn place_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, BlockChange, Verdict>) {
        self.place_hook = Some(hook);
        self.subscribe(move || subscriptions::place_hook(scope, priority));
    }

    /// Asks `hook` when a player right-clicks a block, an entity or the air. A denial takes the click for the plugin.
    pub fn interact_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Interaction, Verdict>) {
        self.interact_hook = Some(hook);
        self.subscribe(move || subscriptions::interact_hook(scope, priority));
    }

    /// Asks `hook` before a hit lands.
    pub fn damage_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Damage, DamageVerdict>) {
        self.damage_hook = Some(hook);
        self.subscribe(move || subscriptions::damage_hook(scope, priority));
    }

    /// Asks `hook` before a mob takes a target, with the mob and the target.
    pub fn target_hook(&mut self, scope: Scope, priority: i32, hook: Handler2<P, EntityId, EntityId, Verdict>) {
        self.target_hook = Some(hook);
        self.subscribe(move || subscriptions::target_hook(scope, priority));
    }

    fn subscribe(&mut self, subscribe: impl FnOnce() + 'static) {
        self.registrations.push(Box::new(|| {
            subscribe();
            Ok(())
        }));
    }
}

impl<P: crate::Plugin> Setup<P> {
    pub(crate) fn collect() -> Self {
        let mut setup = Self {
            commands: Vec::new(),
            named_events: Vec::new(),
            start: None,
            tick: None,
            timer: None,
            menu_click: None,
            player: None,
            spawn: None,
            damage: None,
            death: None,
            removal: None,
            projectile_hit: None,
            block_break: None,
            block_place: None,
            break_hook: None,
            place_hook: None,
            interact_hook: None,
            damage_hook: None,
            target_hook: None,
            swing: None,
            registrations: Vec::new(),
        };
        P::setup(&mut setup);
        setup
    }

    pub(crate) fn register_with_host(self) -> Result {
        for (command, _) in &self.commands {
            commands::register(command)?;
        }
        self.registrations.into_iter().try_for_each(|register| register())
    }
}
