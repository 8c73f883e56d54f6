//! Running a typed line. The host's commands and plugins' share one grammar, one parser, one `help` and one completer.

mod arguments;
mod builtin;
mod catalog;
mod complete;
mod coordinates;
mod lacking;
mod parse;
mod rehearsal;
mod selectors;
mod sender;
mod syntax;
mod tokens;

use anyhow::{Result, bail, ensure};
use mortar_runtime::{
    Runtime, attempts,
    wit::{Invocation, Level, Value},
};
use mortar_save::Saver;
use mortar_world::{OwnerId, Universe};

use self::{
    arguments::Argument,
    parse::parse,
    syntax::{Action, Handler, Syntax},
};
use crate::{
    Outcome,
    backups::Backups,
    clients::Clients,
    exports::Exports,
    markup,
    outside::Outside,
    pace::Pace,
    plugin_files::{PluginFiles, PluginLoader},
    profile::Profile,
};

pub use self::builtin::reserved_words;
pub(crate) use self::{
    catalog::{roots_for, without_secrets},
    complete::complete,
    rehearsal::answer_check,
    sender::Sender,
};

/// The console plays as the stand-in of this name.
pub const CONSOLE_PLAYER: &str = "console";
const MAX_LINE_BYTES: usize = 32 << 10;
/// `as`, `in` and `execute` may nest this deep.
const MOST_NESTING: u8 = 8;

/// The parts of the server that a command may use. Most commands get only the runtime.
pub(crate) struct Services<'a> {
    pub runtime: &'a mut Runtime,
    pub outside: &'a Outside,
    pub plugin_files: &'a mut PluginFiles,
    /// A simulation or a replay has no saver.
    pub saver: Option<&'a mut Saver>,
    pub backups: Option<&'a mut Backups>,
    pub exports: &'a mut Exports,
    pub clients: Option<&'a Clients>,
    pub pace: &'a mut Pace,
    pub profile: &'a Profile,
}

impl Services<'_> {
    fn plugins(&mut self) -> PluginLoader<'_> {
        self.plugin_files.loader(self.runtime, self.outside)
    }
}

/// A parsed line, as a handler gets it.
pub(crate) struct Call {
    pub sender: Sender,
    arguments: std::vec::IntoIter<Argument>,
}

/// Runs a line. A line that cannot be parsed, is not permitted or fails gives an outcome that says why.
pub(crate) fn execute(services: &mut Services<'_>, sender: Sender, line: &str) -> Outcome {
    try_execute(services, sender, line).unwrap_or_else(|cause| Outcome::failure(markup::escape(&format!("{cause:#}"))))
}

/// Runs a line that a player typed, as far as the hooks allow and as they leave it.
pub(crate) fn execute_typed(services: &mut Services<'_>, sender: Sender, line: &str) -> Outcome {
    let Some(player) = sender.player else { return execute(services, sender, line) };
    let typed = line.trim().trim_start_matches('/');
    match attempts::command(services.runtime, player, typed, without_secrets) {
        // A line that a plugin has rewritten can do no more than one that it runs.
        Ok(line) => execute(services, Sender { is_plugin: sender.is_plugin || line != typed, ..sender }, &line),
        Err(refusal) => Outcome::failure(refusal),
    }
}

fn try_execute(services: &mut Services<'_>, sender: Sender, line: &str) -> Result<Outcome> {
    if line.len() > MAX_LINE_BYTES || sender.nesting > MOST_NESTING {
        bail!("a line has at most {MAX_LINE_BYTES} bytes, and nests at most {MOST_NESTING} commands");
    }
    let runtime = &mut *services.runtime;
    let (line, syntaxes) = catalog::resolve(runtime, line.trim().trim_start_matches('/'));
    let tokens = tokens::split(&line);
    let sender = Sender { chance: runtime.draw(), ..sender };
    // After `as` or `execute`, `@s` may be someone else.
    let mut own_words = tokens.iter().take_while(|token| !token.text.eq_ignore_ascii_case("execute"));
    if sender.actor().is_none() && own_words.any(|token| token.text == "@s") && !line.starts_with("as ") {
        sender.acting_player(runtime)?;
    }
    let (syntax, arguments) = parse(runtime, sender, syntaxes, &line, &tokens)?;
    if !sender.may_use(runtime, &syntax) {
        let permission = syntax.permission.as_deref().unwrap_or_default();
        bail!("you may not use `{}`: it is for operators, and those with the permission {permission}", syntax.path());
    }
    if syntax.needs_player {
        let actor = sender.acting_player(runtime)?;
        runtime.universe().entities.player(actor)?;
    }
    match &syntax.action {
        Action::Builtin(handler) => {
            let mut call = Call { sender, arguments: arguments.into_iter() };
            match handler {
                Handler::Game(handler) => handler(runtime, &mut call),
                Handler::Admin(handler) => handler(services, &mut call),
            }
        }
        Action::Plugin(owner) => {
            // Or the permission for `execute` would spend other players' money.
            let is_own_act = sender.actor() == sender.player || sender.is_operator(runtime.universe());
            ensure!(is_own_act, "only operators may run a plugin's command as someone else");
            Ok(run_plugin_command(runtime, *owner, &syntax, sender, arguments))
        }
    }
}

fn run_plugin_command(
    runtime: &mut Runtime,
    owner: OwnerId,
    syntax: &Syntax,
    sender: Sender,
    arguments: Vec<Argument>,
) -> Outcome {
    let player = sender.body_in(runtime.universe()).filter(|_| syntax.needs_player || sender.actor().is_some());
    let player = player.filter(|&index| runtime.universe().entities.body(index).is_player());
    let invocation = Invocation {
        path: syntax.path(),
        player: player.map(|index| runtime.universe().entities.id(index).0),
        in_world: sender.world_in(runtime.universe()).0,
        arguments: arguments.into_iter().map(|argument| value_for_plugin(runtime.universe(), argument)).collect(),
        has_start_budget: syntax.reads_files && sender.may_hold_up_ticks(runtime.universe()),
    };
    let reply = match runtime.run_command(owner, &invocation) {
        Ok(reply) => reply,
        Err(text) => return Outcome::failure(text),
    };
    let data = reply.data.map(|json| serde_json::from_str(&json)).transpose().unwrap_or_else(|cause| {
        runtime.log(Level::Warn, format!("the data of `{}` is not JSON: {cause}", invocation.path));
        None
    });
    Outcome::new(reply.text).with_data(data.unwrap_or_default())
}

fn value_for_plugin(universe: &Universe, argument: Argument) -> Value {
    match argument {
        Argument::Integer(number) => Value::Integer(number),
        Argument::Number(number) => Value::Number(number),
        Argument::Text(text) => Value::Text(text),
        Argument::Targets(selector) => Value::Entities(
            universe.entities.select(&selector).into_iter().map(|index| universe.entities.id(index).0).collect(),
        ),
        Argument::Position(position) => Value::Position(position.into()),
        Argument::BlockPosition(position) => Value::BlockPosition(position.into()),
        Argument::Block(block) => Value::Block(block.id()),
        Argument::World(world) => Value::InWorld(world.0),
    }
}
