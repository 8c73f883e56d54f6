//! What a plugin says that it wants to hear of, and what that becomes for the host.

mod events;
mod exchanges;
pub(crate) mod handlers;
mod hooks;

use std::collections::BTreeMap;

pub use self::events::{LeaseEvent, PlayerEvent};
use self::handlers::Handlers;
use crate::{
    Call, CommandBuilder, EntityId, Reply, Result, Scope,
    bindings::mortar::plugin::subscriptions,
    command::CommandOptions,
    commands::{self, Command},
};

type Handler<P, Event, Answer = ()> = fn(&mut P, Event) -> Result<Answer>;
type Handler2<P, First, Second, Answer = ()> = fn(&mut P, First, Second) -> Result<Answer>;
type Handler3<P, First, Second, Third, Answer = ()> = fn(&mut P, First, Second, Third) -> Result<Answer>;
type CommandHandler<P> = fn(&mut P, &mut Call) -> Result<Reply>;
type Suggester<P> = fn(&mut P, Option<EntityId>, &str) -> Result<Vec<String>>;

/// A plugin's commands and handlers. Naming a handler here subscribes to its event.
///
/// Events tell what has happened, so their ids may be stale. Hooks are asked beforehand, highest priority first. An
/// event or a hook can have several handlers, and those of one priority run in the order in which they are named.
pub struct Setup<P> {
    pub(crate) commands: Vec<(Command, CommandOptions, CommandHandler<P>)>,
    pub(crate) handlers: Handlers<P>,
    /// Each topic has the widest scope that a handler wants at each priority.
    topics: BTreeMap<(&'static str, i32), Scope>,
    /// What else `install` tells the host. Later instances only need the handlers.
    registrations: Vec<Box<dyn FnOnce() -> Result>>,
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
        let (command, options, _) = self.commands.push_mut((command, CommandOptions::default(), handler));
        CommandBuilder(command, options)
    }

    /// Makes a line that starts with the words of `alias` read as if it started with those of `target`.
    pub fn alias(&mut self, alias: &'static str, target: &'static str) {
        self.registrations.push(Box::new(move || Ok(commands::add_alias(alias, target)?)));
    }

    /// Asks `handler` for the words of [`Kind::suggested(list)`](crate::Kind::suggested) when someone presses Tab, with
    /// the player and what they have typed so far.
    pub fn suggest(&mut self, list: &'static str, handler: Suggester<P>) {
        self.handlers.suggest.add(Scope::All, 0, move |plugin, (player, name, line): (_, String, String)| {
            if name == list { handler(plugin, player, &line) } else { Ok(Vec::new()) }
        });
        self.subscribe("completions", Scope::All, 0);
    }

    /// Calls `handler` when the server starts, when the plugin is added or enabled, and after a swap that brings this
    /// handler or new data files. That is the time to read data files into durable state.
    pub fn start(&mut self, handler: fn(&mut P) -> Result) {
        self.handlers.start.add(Scope::All, 0, move |plugin, ()| handler(plugin));
        self.subscribe("start", Scope::All, 0);
    }

    fn subscribe(&mut self, topic: &'static str, scope: Scope, priority: i32) {
        let widest = self.topics.entry((topic, priority)).or_insert(scope);
        *widest = scope.max(*widest);
    }
}

impl<P: crate::Plugin> Setup<P> {
    pub(crate) fn collect() -> Self {
        let (commands, handlers, topics, registrations) = Default::default();
        let mut setup = Self { commands, handlers, topics, registrations };
        P::setup(&mut setup);
        setup
    }

    pub(crate) fn register_with_host(self) -> Result {
        for (command, options, _) in &self.commands {
            commands::register(command)?;
            options.secret.iter().try_for_each(|parameter| commands::mark_secret(&command.path, parameter))?;
        }
        for ((topic, priority), scope) in self.topics {
            subscriptions::subscribe(topic, scope, priority)?;
        }
        self.registrations.into_iter().try_for_each(|register| register())
    }
}
