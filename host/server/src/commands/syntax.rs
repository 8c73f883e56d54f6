//! The shape of a command.

use anyhow::Result;
use mortar_runtime::{
    Runtime,
    wit::{Command, Kind, Parameter},
};
use mortar_world::OwnerId;

use super::{Call, Services};
use crate::Outcome;

/// The code of one of the host's commands.
pub enum Handler {
    /// It reads or changes only the game.
    Game(GameHandler),
    /// It also needs the server's files, save, clients or clock.
    Admin(AdminHandler),
}

/// Runs a command that needs only the game.
pub type GameHandler = fn(&mut Runtime, &mut Call) -> Result<Outcome>;
/// Runs a command that needs other parts of the server too.
pub type AdminHandler = fn(&mut Services<'_>, &mut Call) -> Result<Outcome>;

/// One form of a command: its words and parameters, who may use it, and what runs it.
pub struct Syntax {
    pub parts: Vec<Part>,
    /// This many parts at the end may be given again and again.
    pub repeat_last: usize,
    pub help: String,
    pub permission: Option<String>,
    pub needs_player: bool,
    pub reads_files: bool,
    pub action: Action,
}

/// A fixed word or a parameter of a command.
pub enum Part {
    Word(String),
    Parameter(Parameter),
}

/// What runs a command.
pub enum Action {
    Builtin(Handler),
    Plugin(OwnerId),
}

impl Syntax {
    /// Describes a command that a plugin has registered.
    pub fn of_plugin(owner: OwnerId, command: &Command) -> Self {
        let words = command.path.split(' ').map(|word| Part::Word(word.to_owned()));
        Self {
            parts: words.chain(command.parameters.iter().cloned().map(Part::Parameter)).collect(),
            repeat_last: command.repeat_last.into(),
            help: command.help.clone(),
            permission: command.permission.clone(),
            needs_player: command.needs_player,
            reads_files: command.reads_files,
            action: Action::Plugin(owner),
        }
    }

    /// Describes a command of the host's that needs only the game.
    pub fn builtin(pattern: &str, help: &str, handler: GameHandler) -> Self {
        Self::from_pattern(pattern, help, Handler::Game(handler))
    }

    /// Describes a command of the host's that needs other parts of the server too.
    pub fn admin(pattern: &str, help: &str, handler: AdminHandler) -> Self {
        Self::from_pattern(pattern, help, Handler::Admin(handler))
    }

    /// Reads a pattern such as `give <targets:targets> <item:@item> [count:1..6400]`. After the colon comes a kind's
    /// name, a range, choices between bars, or `@` and a list of suggestions.
    fn from_pattern(pattern: &str, help: &str, handler: Handler) -> Self {
        let parts = pattern.split(' ').map(|part| match part.trim_matches(['<', '>', '[', ']']).split_once(':') {
            Some((name, kind)) => Part::Parameter(Parameter {
                name: name.to_owned(),
                kind: kind_of(kind),
                optional: part.starts_with('['),
            }),
            None => Part::Word(part.to_owned()),
        });
        let root = pattern.split(' ').next().unwrap_or(pattern);
        Self {
            parts: parts.collect(),
            repeat_last: 0,
            help: help.to_owned(),
            permission: Some(format!("mortar.command.{root}")),
            needs_player: false,
            reads_files: false,
            action: Action::Builtin(handler),
        }
    }

    /// Lets every player use the command, without a permission.
    pub fn for_everyone(self) -> Self {
        Self { permission: None, ..self }
    }

    /// Lists the command's fixed words.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| if let Part::Word(word) = part { Some(word.as_str()) } else { None })
    }

    /// Returns the command's first word.
    pub fn root(&self) -> &str {
        self.words().next().unwrap_or_default()
    }

    /// Returns the command's fixed words, with a space between them.
    pub fn path(&self) -> String {
        self.words().collect::<Vec<_>>().join(" ")
    }

    /// Lists the parts in order, then the repeating ones for ever, each with whether the line may end before it.
    pub fn endless_parts(&self) -> impl Iterator<Item = (&Part, bool)> {
        let once =
            self.parts.iter().map(|part| (part, matches!(part, Part::Parameter(parameter) if parameter.optional)));
        once.chain(self.repeated().iter().enumerate().map(|(place, part)| (part, place == 0)).cycle())
    }

    /// Writes the command as `help` shows it.
    pub fn usage(&self) -> String {
        let shown = |part: &Part| match part {
            Part::Parameter(parameter) if parameter.optional => format!("[{}]", part.label()),
            _ => part.label(),
        };
        let mut usage: Vec<String> = self.parts.iter().map(shown).collect();
        if self.repeat_last > 0 {
            usage.push(format!("[{}...]", self.repeated().iter().map(Part::label).collect::<Vec<_>>().join(" ")));
        }
        usage.join(" ")
    }

    fn repeated(&self) -> &[Part] {
        &self.parts[self.parts.len().saturating_sub(self.repeat_last)..]
    }
}

impl Part {
    /// Writes the part as `help` shows it.
    pub fn label(&self) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Parameter(Parameter { kind: Kind::Position | Kind::BlockPosition, .. }) => "X Y Z".to_owned(),
            Self::Parameter(Parameter { kind: Kind::Choice(words), .. }) if words.len() <= 6 => words.join("|"),
            Self::Parameter(parameter) => parameter.name.to_uppercase(),
        }
    }
}

/// Returns how many words an argument of this kind takes, if it does not take the rest of the line.
pub fn width_of(kind: &Kind) -> usize {
    if matches!(kind, Kind::Position | Kind::BlockPosition) { 3 } else { 1 }
}

fn kind_of(text: &str) -> Kind {
    let range = text.split_once("..").and_then(|(min, max)| Some((min.parse().ok()?, max.parse().ok()?)));
    match (text, range) {
        (_, Some(range)) => Kind::Integer(range),
        ("number", _) => Kind::Number,
        ("word", _) => Kind::Word,
        ("rest", _) => Kind::Rest,
        ("player", _) => Kind::Player,
        ("targets", _) => Kind::Targets,
        ("position", _) => Kind::Position,
        ("block-position", _) => Kind::BlockPosition,
        ("block", _) => Kind::Block,
        ("world", _) => Kind::WorldName,
        _ => match text.strip_prefix('@') {
            Some(list) => Kind::Suggested(list.to_owned()),
            None => Kind::Choice(text.split('|').map(str::to_owned).collect()),
        },
    }
}
