//! Running a typed line. The host's commands and plugins' share one grammar, one parser, one `help` and one completer.

mod arguments;
mod builtin;
mod complete;
mod parse;
mod syntax;
mod tokens;

use std::{collections::BTreeSet, sync::Arc};

use anyhow::{Result, bail};
use mortar_data::{DVec3, WorldId};
use mortar_rules::{footing, players};
use mortar_runtime::wit::{Invocation, Level, Value};
use mortar_world::{EntityId, Index, OwnerId};

use self::{
    arguments::Argument,
    syntax::{Action, Syntax},
};
use crate::{Outcome, Server, markup};

pub use builtin::reserved_words;

/// The stand-in that the console plays as.
pub const CONSOLE_PLAYER: &str = "console";
const MAX_LINE_BYTES: usize = 32 << 10;
/// How deep `as` and `in` may nest.
const MOST_NESTING: u8 = 8;

/// Who typed a line, and where it acts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sender {
    /// The player whose permissions apply. `None` for the console, which may do anything.
    pub player: Option<EntityId>,
    /// Set by `in`.
    pub world: Option<WorldId>,
    pub is_plugin: bool,
    pub nesting: u8,
}

impl Sender {
    pub const CONSOLE: Self = Self { player: None, world: None, is_plugin: false, nesting: 0 };
    pub const PLUGIN: Self = Self { is_plugin: true, ..Self::CONSOLE };
}

/// A parsed line, as a handler gets it.
pub(crate) struct Call {
    pub sender: Sender,
    arguments: std::vec::IntoIter<Argument>,
}

impl Server {
    pub(crate) fn execute(&mut self, sender: Sender, line: &str) -> Outcome {
        self.try_execute(sender, line).unwrap_or_else(|cause| Outcome::failure(markup::escape(&format!("{cause:#}"))))
    }

    fn try_execute(&mut self, sender: Sender, line: &str) -> Result<Outcome> {
        if line.len() > MAX_LINE_BYTES || sender.nesting > MOST_NESTING {
            bail!("a line has at most {MAX_LINE_BYTES} bytes, and nests at most {MOST_NESTING} commands");
        }
        let line = self.without_aliases(line.trim().trim_start_matches('/'));
        let tokens = tokens::split(&line);
        if sender.player.is_none() && tokens.iter().any(|token| token.text == "@s") && !line.starts_with("as ") {
            self.acting_player(sender)?;
        }
        let (syntax, arguments) = self.parse(sender, &line, &tokens)?;
        if !self.is_permitted(sender, &syntax) {
            let permission = syntax.permission.as_deref().unwrap_or_default();
            bail!(
                "you may not use `{}`: it is for operators, and those with the permission {permission}",
                syntax.path()
            );
        }
        if syntax.needs_player {
            self.acting_player(sender)?;
        }
        match &syntax.action {
            Action::Builtin(handler) => handler(self, &mut Call { sender, arguments: arguments.into_iter() }),
            Action::Plugin(owner) => Ok(self.run_plugin_command(*owner, &syntax, sender, arguments)),
        }
    }

    fn run_plugin_command(
        &mut self,
        owner: OwnerId,
        syntax: &Syntax,
        sender: Sender,
        arguments: Vec<Argument>,
    ) -> Outcome {
        let player = self.body_of(sender).filter(|_| syntax.needs_player || sender.player.is_some());
        let invocation = Invocation {
            path: syntax.path(),
            player: player.map(|index| self.universe().entities.id(index).0),
            in_world: self.world_of(sender).0,
            arguments: arguments.into_iter().map(|argument| self.value_for_plugin(argument)).collect(),
            has_start_budget: syntax.reads_files && self.may_hold_up_ticks(sender),
        };
        let reply = match self.runtime.run_command(owner, &invocation) {
            Ok(reply) => reply,
            Err(text) => return Outcome::failure(text),
        };
        let data = reply.data.map(|json| serde_json::from_str(&json)).transpose().unwrap_or_else(|cause| {
            self.log(Level::Warn, format!("the data of `{}` is not JSON: {cause}", invocation.path));
            None
        });
        Outcome::new(reply.text).with_data(data.unwrap_or_default())
    }

    /// Only those who could also stop the server.
    fn may_hold_up_ticks(&self, sender: Sender) -> bool {
        let is_operator = |player| self.universe().players.is_operator(self.universe().entities.player_name(player));
        !sender.is_plugin && (sender.player.is_none() || self.body_of(sender).is_some_and(is_operator))
    }

    fn value_for_plugin(&self, argument: Argument) -> Value {
        match argument {
            Argument::Integer(number) => Value::Integer(number),
            Argument::Number(number) => Value::Number(number),
            Argument::Text(text) => Value::Text(text),
            Argument::Targets(selector) => {
                Value::Entities(self.select_ids(&selector).into_iter().map(|id| id.0).collect())
            }
            Argument::Position(position) => Value::Position(position.into()),
            Argument::BlockPosition(position) => Value::BlockPosition(position.into()),
            Argument::Block(block) => Value::Block(block.id()),
            Argument::World(world) => Value::InWorld(world.0),
        }
    }

    /// The host's commands, then those of each plugin.
    fn syntaxes(&self) -> Vec<Arc<Syntax>> {
        let of_plugins = self.runtime.plugins().flat_map(|(owner, plugin)| {
            plugin
                .record
                .registrations
                .commands
                .values()
                .map(move |command| Arc::new(Syntax::of_plugin(owner, command)))
        });
        let is_taken =
            |root: &str| self.runtime.plugins().any(|(_, plugin)| plugin.command_roots().any(|taken| taken == root));
        builtin::all()
            .filter(|syntax| !(syntax.yields_to_plugins && is_taken(syntax.root())))
            .chain(of_plugins)
            .collect()
    }

    /// The first words of the commands that a sender may use, aliases included.
    pub(crate) fn roots_for(&self, sender: Sender) -> Vec<String> {
        let permitted = self.syntaxes().into_iter().filter(|syntax| self.is_permitted(sender, syntax));
        let mut roots: BTreeSet<String> = permitted.map(|syntax| syntax.root().to_owned()).collect();
        let root_of = |path: &str| path.split(' ').next().unwrap_or_default().to_owned();
        for (alias, target) in self.runtime.plugins().flat_map(|(_, plugin)| &plugin.record.registrations.aliases) {
            roots.extend(roots.contains(&root_of(target)).then(|| root_of(alias)));
        }
        roots.into_iter().collect()
    }

    /// Twice, so that a long name of a command's root works with the aliases under it.
    fn without_aliases(&self, line: &str) -> String {
        let mut line = line.to_owned();
        for _ in 0..2 {
            let aliases = self.runtime.plugins().flat_map(|(_, plugin)| &plugin.record.registrations.aliases);
            let matching =
                aliases.filter_map(|(alias, target)| Some((alias.len(), target, tokens::after_words(&line, alias)?)));
            if let Some((_, target, rest)) = matching.max_by_key(|&(length, ..)| length) {
                line = format!("{target}{rest}");
            }
        }
        line
    }

    fn is_permitted(&self, sender: Sender, syntax: &Syntax) -> bool {
        let (Some(_), Some(permission)) = (sender.player, &syntax.permission) else { return true };
        self.body_of(sender).is_some_and(|player| {
            self.universe().players.has_permission(self.universe().entities.player_name(player), permission)
        })
    }

    /// The sender's entity: for the console, its stand-in if that has been made.
    fn body_of(&self, sender: Sender) -> Option<Index> {
        match sender.player {
            Some(id) => self.universe().entities.find(id),
            None => self.universe().players.find(CONSOLE_PLAYER),
        }
    }

    /// The sender's entity. The console's stand-in is made on first need.
    fn acting_player(&mut self, sender: Sender) -> Result<Index> {
        if let Some(player) = self.body_of(sender) {
            return Ok(player);
        }
        let place = self.arrival_for(sender);
        let universe = self.runtime.universe_mut();
        players::join(universe, CONSOLE_PLAYER, None, place)?;
        universe.players.edit_account(CONSOLE_PLAYER, |account| account.is_operator = true)?;
        // Plugins meet a player before they get that player's command.
        self.runtime.settle();
        Ok(self.universe().player_named(CONSOLE_PLAYER)?)
    }

    /// Where a stand-in appears whom a line makes in a world that it names.
    fn arrival_for(&mut self, sender: Sender) -> Option<(WorldId, DVec3)> {
        let (world, wanted) = (sender.world?, self.position_of(sender));
        Some((world, footing::safe_footing(&self.runtime.universe_mut().worlds, world, wanted).unwrap_or(wanted)))
    }

    fn world_of(&self, sender: Sender) -> WorldId {
        let universe = self.universe();
        sender
            .world
            .or_else(|| Some(universe.entities.body(self.body_of(sender)?).world))
            .unwrap_or(universe.worlds.main())
    }

    /// What `~ ~ ~` means: where the sender stands, or else the spawn of the world that the line acts in.
    fn position_of(&self, sender: Sender) -> DVec3 {
        let (universe, world) = (self.universe(), self.world_of(sender));
        match self.body_of(sender).map(|index| universe.entities.body(index)) {
            Some(body) if body.world == world => body.position,
            _ => universe.worlds.get(world).map(|world| world.info.spawn).unwrap_or_default(),
        }
    }

    fn select_ids(&self, selector: &mortar_world::Selector) -> Vec<EntityId> {
        self.universe().entities.select(selector).into_iter().map(|index| self.universe().entities.id(index)).collect()
    }
}
