use std::vec;

use serde::Serialize;

use crate::{
    BlockPos, EntityId, Failure, Kind, Result, Vec3, WorldId,
    bindings::exports::mortar::plugin::command_handler as wit,
    commands::{Command, Parameter, Value},
};

/// Describes a command further. [`Setup::command`](crate::Setup::command) makes one.
pub struct CommandBuilder<'a>(pub(crate) &'a mut Command, pub(crate) &'a mut CommandOptions);

/// What the SDK does for a command beyond registering it.
#[derive(Default)]
pub(crate) struct CommandOptions {
    pub secret: Option<String>,
    pub is_undone_on_failure: bool,
}

impl CommandBuilder<'_> {
    /// Adds a required parameter.
    pub fn arg(self, name: &str, kind: Kind) -> Self {
        self.parameter(name, kind, false)
    }

    /// Adds a parameter that may be left out, with all that follow it.
    pub fn optional_arg(self, name: &str, kind: Kind) -> Self {
        self.parameter(name, kind, true)
    }

    /// Adds a required parameter that, with all after it, is kept from the log and from other plugins.
    pub fn secret_arg(self, name: &str, kind: Kind) -> Self {
        self.1.secret.get_or_insert_with(|| name.to_owned());
        self.arg(name, kind)
    }

    /// Has all that the command did undone if it fails. That is no fault.
    pub fn undone_on_failure(self) -> Self {
        self.1.is_undone_on_failure = true;
        self
    }

    /// Lets the last `count` parameters be given again and again.
    pub fn repeat_last(self, count: u8) -> Self {
        self.0.repeat_last = count;
        self
    }

    /// Keeps the command from players without this permission.
    pub fn permission(self, permission: &str) -> Self {
        self.0.permission = Some(permission.to_owned());
        self
    }

    /// At the console, runs the command as the stand-in player `console`.
    pub fn needs_player(self) -> Self {
        self.0.needs_player = true;
        self
    }

    /// Marks a command that reads data files. When the console or an operator types it, it gets the budget of the
    /// plugin's start rather than a tick's. [`Call::has_start_budget`] tells which.
    pub fn reads_files(self) -> Self {
        self.0.reads_files = true;
        self
    }

    fn parameter(self, name: &str, kind: Kind, optional: bool) -> Self {
        self.0.parameters.push(Parameter { name: name.to_owned(), kind, optional });
        self
    }
}

impl Kind {
    /// Accepts any whole number that fits an `i32`.
    pub const INTEGER: Self = Self::Integer((i32::MIN as i64, i32::MAX as i64));

    /// Accepts a whole number from `min` to `max`, both included.
    pub fn between(min: i64, max: i64) -> Self {
        Self::Integer((min, max))
    }

    /// Accepts one of these words, in any letter case. The handler gets the word as it is spelt here.
    pub fn one_of(words: &[&str]) -> Self {
        Self::Choice(words.iter().map(|&word| word.to_owned()).collect())
    }

    /// Accepts any word, and completes it from what [`commands::set_suggestions`](crate::commands::set_suggestions)
    /// keeps under `list`.
    pub fn suggested(list: &str) -> Self {
        Self::Suggested(list.to_owned())
    }
}

/// A command that someone typed, with its arguments already checked.
pub struct Call {
    /// This player typed the command. It is `None` when the console itself did.
    pub sender: Option<EntityId>,
    /// The command acts in this world: the sender's, or the one that `in` named.
    pub world: WorldId,
    /// This is true if a command that [reads files](CommandBuilder::reads_files) got its larger budget.
    pub has_start_budget: bool,
    arguments: vec::IntoIter<Value>,
}

impl Call {
    pub(crate) fn new(invocation: wit::Invocation) -> Self {
        Self {
            sender: invocation.player,
            world: invocation.in_world,
            has_start_budget: invocation.has_start_budget,
            arguments: invocation.arguments.into_iter(),
        }
    }

    /// Returns the sender, or fails at the console. It never fails for a command that [needs a
    /// player](CommandBuilder::needs_player).
    pub fn player(&self) -> Result<EntityId> {
        self.sender.ok_or_else(|| Failure::new("only a player can run this command"))
    }

    /// Takes the next argument. It fails if none is left, or if the argument is not a `T`.
    pub fn arg<T: FromArgument>(&mut self) -> Result<T> {
        self.optional_arg()?.ok_or_else(|| Failure::new("the handler read more arguments than were given"))
    }

    /// Takes the next argument, if any is left. It fails if the argument is not a `T`.
    pub fn optional_arg<T: FromArgument>(&mut self) -> Result<Option<T>> {
        let mismatch = || Failure::new(format!("an argument does not fit the type {}", std::any::type_name::<T>()));
        self.arguments.next().map(|value| T::from_argument(value).ok_or_else(mismatch)).transpose()
    }

    /// Takes the next argument, whose parameter must be a [`Kind::Player`].
    pub fn player_arg(&mut self) -> Result<EntityId> {
        self.arg::<Vec<EntityId>>()?.pop().ok_or_else(|| Failure::new("no player was named"))
    }
}

/// A type that an argument can be read as.
pub trait FromArgument: Sized {
    /// Converts a value, or returns `None` if it is of another kind or does not fit.
    fn from_argument(value: Value) -> Option<Self>;
}

macro_rules! from_argument {
    ($($type:ty: $($case:ident)|+;)*) => {$(
        impl FromArgument for $type {
            fn from_argument(value: Value) -> Option<Self> {
                match value {
                    $(Value::$case(inner) => inner.try_into().ok(),)+
                    _ => None,
                }
            }
        }
    )*};
}

from_argument! {
    i32: Integer;
    i64: Integer;
    u16: Integer | Block;
    u32: Integer | InWorld;
    u64: Integer;
    usize: Integer;
    f64: Number;
    String: Text;
    Vec<EntityId>: Entities;
    Vec3: Position;
    BlockPos: BlockPosition;
}

/// A command's answer.
pub struct Reply(pub(crate) wit::Reply);

impl Reply {
    /// Makes a reply whose text, with its colour codes, is shown to the sender.
    pub fn text(text: impl Into<String>) -> Self {
        Self(wit::Reply { text: text.into(), data: None })
    }

    /// Adds the `data` that scripts get from `--json`.
    pub fn with_data(mut self, data: impl Serialize) -> Result<Self> {
        self.0.data = Some(serde_json::to_string(&data)?);
        Ok(self)
    }
}
