//! From typed words to checked values.

use anyhow::{Result, anyhow, bail, ensure};
use mortar_data::{BlockPos, BlockState, DVec3, WorldId, nearest};
use mortar_runtime::{
    Runtime,
    wit::{Kind, Parameter},
};
use mortar_world::{OwnerId, Selector};

use super::{
    Call, Sender,
    coordinates::{self, number},
    selectors::selector,
    tokens::Token,
};

/// A checked value of one parameter.
#[derive(Clone, Debug)]
pub enum Argument {
    Integer(i64),
    Number(f64),
    Text(String),
    Targets(Selector),
    Position(DVec3),
    BlockPosition(BlockPos),
    Block(BlockState),
    World(WorldId),
}

/// A type that one case of [`Argument`] holds.
pub trait FromArgument: Sized {
    fn from_argument(argument: Argument) -> Option<Self>;
}

macro_rules! from_argument {
    ($($case:ident: $type:ty),*) => {$(
        impl FromArgument for $type {
            fn from_argument(argument: Argument) -> Option<Self> {
                if let Argument::$case(value) = argument { Some(value) } else { None }
            }
        }
    )*};
}

from_argument!(
    Integer: i64, Number: f64, Text: String, Targets: Selector, Position: DVec3, BlockPosition: BlockPos,
    Block: BlockState, World: WorldId
);

impl Call {
    /// Takes the next argument, which must be a `T`.
    pub fn arg<T: FromArgument>(&mut self) -> Result<T> {
        self.optional_arg().ok_or_else(|| anyhow!("an argument is missing"))
    }

    /// Takes the next argument, if it is there and is a `T`.
    pub fn optional_arg<T: FromArgument>(&mut self) -> Option<T> {
        let value = T::from_argument(self.arguments.as_slice().first()?.clone())?;
        self.arguments.next();
        Some(value)
    }
}

/// Checks the words of one parameter. `words` has as many as its kind takes.
pub(super) fn argument(
    runtime: &Runtime,
    sender: Sender,
    parameter: &Parameter,
    words: &[Token<'_>],
) -> Result<Argument> {
    let (name, word) = (parameter.name.to_uppercase(), words.first().map_or("", |token| token.text));
    let position = || {
        let words: Vec<&str> = words.iter().map(|token| token.text).collect();
        coordinates::position(sender.location_in(runtime.universe()), &words)
    };
    Ok(match &parameter.kind {
        Kind::Integer((min, max)) => {
            let number = word.parse().map_err(|_| anyhow!("{name} must be a whole number, not `{word:.40}`"))?;
            ensure!((*min..=*max).contains(&number), "{name} must be from {min} to {max}, not {number}");
            Argument::Integer(number)
        }
        Kind::Number => Argument::Number(number(&name, word)?),
        Kind::Word | Kind::Suggested(_) | Kind::Rest => Argument::Text(word.to_owned()),
        Kind::Choice(choices) => {
            let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(word));
            Argument::Text(chosen.ok_or_else(|| anyhow!("`{word:.40}` is not one of {}", choices.join(", ")))?.clone())
        }
        Kind::Player if sender.is_rehearsal => Argument::Targets(selector(runtime, sender, word)?),
        Kind::Player => {
            let &[index] = runtime.universe().entities.select(&selector(runtime, sender, word)?).as_slice() else {
                bail!("{name} must pick exactly one player");
            };
            runtime.universe().entities.player(index)?;
            Argument::Targets(Selector::only(runtime.universe().entities.id(index)))
        }
        Kind::Targets => Argument::Targets(selector(runtime, sender, word)?),
        Kind::Position => Argument::Position(position()?),
        Kind::BlockPosition => Argument::BlockPosition(BlockPos::containing(position()?)),
        Kind::Block => Argument::Block(BlockState::parse(word)?),
        Kind::WorldName if sender.is_rehearsal => Argument::World(runtime.universe().worlds.main()),
        Kind::WorldName => Argument::World(runtime.universe().worlds.named(word)?),
    })
}

pub(super) fn plugin_named(runtime: &Runtime, name: &str) -> Result<OwnerId> {
    let is_meant = |other: &str| other.eq_ignore_ascii_case(name);
    let found = runtime.plugins().find(|(_, plugin)| is_meant(plugin.name()) || is_meant(&plugin.record.file));
    found.map(|(owner, _)| owner).ok_or_else(|| {
        let plugins = || runtime.plugins().map(|(_, plugin)| plugin);
        let has_root = |path: &String| path.split(' ').next().is_some_and(is_meant);
        let of_command = plugins().find(|plugin| plugin.record.registrations.commands.keys().any(has_root));
        match of_command.map(|plugin| plugin.name()).or_else(|| nearest(name, plugins().map(|plugin| plugin.name()))) {
            Some(near) => anyhow!("there is no plugin \"{name:.80}\"; did you mean {near}?"),
            None => anyhow!("there is no plugin \"{name:.80}\"; `plugins` lists them"),
        }
    })
}
