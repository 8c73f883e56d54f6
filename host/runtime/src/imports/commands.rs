use std::sync::Arc;

use mortar_data::{Error, Result};
use mortar_world::EntityId;

use super::{MAX_KEY_BYTES, players::name_of_player, strings_fuel, subscriptions::edit_registrations};
use crate::{
    Grant, Output, QueuedLine,
    bindings::mortar::plugin::commands::{Command, Host, Kind},
    context::{Answer, Context, check_size},
    wit::Problem,
};

/// A change to the registrations may copy all of them.
pub(super) const FUEL_PER_REGISTRATION: usize = 50_000;
const FUEL_PER_LINE: usize = 100_000;
/// An allowance bounds the work of checks, so that a file with many commands costs little more to load.
const FUEL_PER_CHECK: usize = 2_000;
pub(super) const MOST_REGISTRATIONS: usize = 256;
const MAX_COMMAND_BYTES: usize = 64 << 10;
const MAX_SUGGESTIONS_BYTES: usize = 1 << 20;
const MOST_SUGGESTION_LISTS: usize = 32;
const MOST_WAITING_LINES: usize = 256;
const MAX_LINE_BYTES: usize = 8 << 10;

impl Host for Context {
    fn register(&mut self, command: Command) -> Answer<()> {
        let size = size_of_command(&command);
        self.writing(FUEL_PER_REGISTRATION + size, |this| {
            check_size("a command", size, MAX_COMMAND_BYTES)?;
            check_path(this, &command.path)?;
            check_parameters(&command)?;
            let entry = (command.path.clone(), Some(Arc::new(command)));
            this.replace_entry(
                |record| &mut Arc::make_mut(&mut record.registrations).commands,
                entry,
                (MOST_REGISTRATIONS, "commands"),
            )
        })
    }

    fn add_alias(&mut self, alias: String, target: String) -> Answer<()> {
        self.writing(FUEL_PER_REGISTRATION + alias.len() + target.len(), |this| {
            // The target too, or an alias could make an admin run a command that they did not type.
            check_path(this, &alias)?;
            check_path(this, &target)?;
            let entry = (alias, Some(target));
            this.replace_entry(
                |record| &mut Arc::make_mut(&mut record.registrations).aliases,
                entry,
                (MOST_REGISTRATIONS, "aliases"),
            )
        })
    }

    fn set_suggestions(&mut self, name: String, words: Vec<String>) -> Answer<()> {
        let size = strings_fuel(&words);
        self.writing(FUEL_PER_REGISTRATION + name.len() + size, |this| {
            check_size("a list's name", name.len(), MAX_KEY_BYTES)?;
            check_size("a list of suggestions", size, MAX_SUGGESTIONS_BYTES)?;
            let (entry, limit) = ((name, Some(words.into())), (MOST_SUGGESTION_LISTS, "lists of suggestions"));
            this.replace_entry(|record| &mut Arc::make_mut(&mut record.registrations).suggestions, entry, limit)
        })
    }

    fn run_as_console(&mut self, line: String) -> Answer<()> {
        self.writing(FUEL_PER_LINE + line.len(), |this| queue_line(this, None, line))
    }

    fn run_as(&mut self, player: u64, line: String) -> Answer<()> {
        self.writing(FUEL_PER_LINE + line.len(), |this| {
            name_of_player(&this.core.universe, player)?;
            queue_line(this, Some(EntityId(player)), line)
        })
    }

    fn mark_secret(&mut self, path: String, parameter: String) -> Answer<()> {
        self.writing(FUEL_PER_REGISTRATION + path.len() + parameter.len(), |this| {
            let registrations = edit_registrations(this);
            let command = registrations.commands.get(&path);
            let place = command.and_then(|command| command.parameters.iter().position(|it| it.name == parameter));
            let lack = || Error::NotFound(format!("this plugin has no command `{path:.80}` with {parameter:.80}"));
            let place = place.ok_or_else(lack)?;
            registrations.secrets.entry(path).and_modify(|first| *first = place.min(*first)).or_insert(place);
            Ok(())
        })
    }

    fn check_line(&mut self, line: String, file: String, line_number: Option<u32>) -> Answer<()> {
        self.writing(FUEL_PER_CHECK + line.len() + file.len(), |this| {
            check_line(&line)?;
            let left = this.allowances.line_checks.checked_sub(1);
            this.allowances.line_checks =
                left.ok_or_else(|| Error::OverLimit("no more lines are checked until the next reload".to_owned()))?;
            let (plugin, place) = (this.plugin().name().to_owned(), super::log::in_data_folder(this, &file));
            let place = Problem { file: place, line: line_number, message: String::new(), is_error: false };
            this.pending.outputs.push(Output::LineToCheck { plugin, line, place });
            Ok(())
        })
    }

    fn undo_on_error(&mut self) -> wasmtime::Result<()> {
        self.pending.undoes_on_error = true;
        self.begin_read(0)
    }
}

/// Refuses a line that is too long, or that nobody could have typed.
pub(crate) fn check_line(line: &str) -> Result<()> {
    check_size("a line", line.len(), MAX_LINE_BYTES)?;
    if line.contains(char::is_control) {
        return Err(Error::Invalid("a line cannot hold a line break or another control character".to_owned()));
    }
    Ok(())
}

fn queue_line(context: &mut Context, player: Option<EntityId>, line: String) -> Result<()> {
    context.require_grant(Grant::RunCommands)?;
    check_line(&line)?;
    let waiting = context.core.console_lines.iter().filter(|queued| queued.author == context.me).count();
    if waiting + context.pending.console_lines.len() >= MOST_WAITING_LINES {
        return Err(Error::OverLimit(format!("{MOST_WAITING_LINES} of this plugin's lines are already waiting")));
    }
    context.pending.console_lines.push(QueuedLine { author: context.me, player, line });
    Ok(())
}

fn check_path(context: &Context, path: &str) -> Result<()> {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_'));
    if path.len() > MAX_KEY_BYTES || !path.split(' ').all(is_word) {
        return Err(Error::Invalid(format!(
            "the command \"{path:.80}\" must be lower-case words with one space between"
        )));
    }
    let root = path.split(' ').next().unwrap_or(path);
    if context.core.reserved_commands.iter().any(|reserved| reserved == root) {
        return Err(context.not_mine(&format!("the command `{root}`"), None));
    }
    let mut others =
        (0..).map(mortar_world::OwnerId).zip(&context.core.plugins).filter(|&(owner, _)| owner != context.me);
    match others.find(|(_, other)| other.command_roots().any(|taken| taken == root)) {
        Some((owner, _)) => Err(context.not_mine(&format!("the command `{root}`"), Some(owner))),
        None => Ok(()),
    }
}

fn check_parameters(command: &Command) -> Result<()> {
    let parameters = &command.parameters;
    let mistake = if usize::from(command.repeat_last) > parameters.len() {
        "repeats more parameters than it has"
    } else if parameters.iter().rev().skip(1).any(|parameter| matches!(parameter.kind, Kind::Rest)) {
        "has a parameter after the rest of the line"
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("the command `{}` {mistake}", command.path)))
}

fn size_of_command(command: &Command) -> usize {
    let parameters = command.parameters.iter().map(|parameter| {
        let details = match &parameter.kind {
            Kind::Choice(words) => strings_fuel(words),
            Kind::Suggested(list) => list.len(),
            _ => 0,
        };
        super::FUEL_PER_STRING + parameter.name.len() + details
    });
    command.path.len()
        + command.help.len()
        + command.permission.as_ref().map_or(0, String::len)
        + parameters.sum::<usize>()
}
