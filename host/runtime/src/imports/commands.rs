use std::sync::Arc;

use mortar_data::{Error, Result};

use super::{MAX_KEY_BYTES, strings_fuel};
use crate::{
    Grant,
    bindings::mortar::plugin::commands::{Command, Host, Kind},
    context::{Answer, Context, check_size},
};

/// A change to the registrations may copy all of them.
pub(super) const FUEL_PER_REGISTRATION: usize = 50_000;
const MOST_REGISTRATIONS: usize = 256;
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
        self.writing(100_000 + line.len(), |this| {
            this.require_grant(Grant::RunCommands)?;
            check_size("a line", line.len(), MAX_LINE_BYTES)?;
            if line.contains(char::is_control) {
                return Err(Error::Invalid("a line cannot hold a line break or another control character".to_owned()));
            }
            let waiting = this.core.console_lines.iter().filter(|(author, _)| *author == this.me).count();
            if waiting + this.pending.console_lines.len() >= MOST_WAITING_LINES {
                return Err(Error::OverLimit(format!(
                    "{MOST_WAITING_LINES} of this plugin's lines are already waiting"
                )));
            }
            this.pending.console_lines.push(line);
            Ok(())
        })
    }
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
