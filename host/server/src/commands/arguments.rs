//! From typed words to checked values.

use anyhow::{Result, anyhow, bail, ensure};
use mortar_data::{BlockPos, BlockState, DVec3, EntityKind, WorldId, nearest};
use mortar_runtime::{
    Runtime,
    wit::{Kind, Parameter},
};
use mortar_world::{EntityId, Index, Owned, OwnerId, Selector, check_position};

use super::{Call, Sender, tokens::Token};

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
        Kind::Player => {
            let &[index] = runtime.universe().entities.select(&selector(runtime, sender, word)?).as_slice() else {
                bail!("{name} must pick exactly one player");
            };
            runtime.universe().entities.player(index)?;
            Argument::Targets(Selector::only(runtime.universe().entities.id(index)))
        }
        Kind::Targets => Argument::Targets(selector(runtime, sender, word)?),
        Kind::Position => Argument::Position(position(runtime, sender, words)?),
        Kind::BlockPosition => Argument::BlockPosition(BlockPos::containing(position(runtime, sender, words)?)),
        Kind::Block => Argument::Block(BlockState::parse(word)?),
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

/// Reads three coordinates. As in Minecraft, `~` is the sender's own coordinate, and a whole x or z means the middle of
/// that block.
fn position(runtime: &Runtime, sender: Sender, words: &[Token<'_>]) -> Result<DVec3> {
    let mut position = sender.position_in(runtime.universe());
    for (axis, (name, word)) in ["X", "Y", "Z"].into_iter().zip(words).enumerate() {
        position[axis] = match word.text.strip_prefix('~') {
            Some("") => position[axis],
            Some(offset) => position[axis] + number(name, offset)?,
            None if axis != 1 && word.text.parse::<i64>().is_ok() => number(name, word.text)? + 0.5,
            None => number(name, word.text)?,
        };
    }
    check_position(position)?;
    Ok(position)
}

fn selector(runtime: &Runtime, sender: Sender, word: &str) -> Result<Selector> {
    let entities = &runtime.universe().entities;
    let (head, conditions) = match word.split_once('[') {
        Some((head, rest)) => {
            (head, rest.strip_suffix(']').ok_or_else(|| anyhow!("`{word:.80}` lacks its closing `]`"))?)
        }
        None => (word, ""),
    };
    let everyone = Selector { world: sender.world, ..Selector::default() };
    let mut selector = match (head, head.parse()) {
        ("@e", _) => everyone,
        ("@a", _) => Selector { kind: Some(EntityKind::PLAYER), ..everyone },
        ("@s", _) => {
            Selector::only(entities.id(sender.body_in(runtime.universe()).ok_or_else(|| anyhow!("@s needs a player"))?))
        }
        ("@p", _) => {
            let (world, here) = (sender.world_in(runtime.universe()), sender.position_in(runtime.universe()));
            let distance = |player: Index| entities.body(player).position.distance(here);
            let players = runtime.universe().players.online().filter(|&player| entities.body(player).world == world);
            let nearest = players.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            Selector::only(entities.id(nearest.ok_or_else(|| anyhow!("no player is in this world"))?))
        }
        (_, Ok(id)) => Selector::only(entities.id(entities.index(EntityId(id))?)),
        _ if head.starts_with('@') => {
            bail!("`{head:.40}` is not a selector; use @a, @p, @s or @e[type=,owner=,world=,limit=]")
        }
        _ => Selector::only(entities.id(runtime.universe().player_named(head)?)),
    };
    for condition in conditions.split(',').map(str::trim).filter(|condition| !condition.is_empty()) {
        let (key, value) = condition.split_once('=').ok_or_else(|| anyhow!("`{condition:.40}` should be KEY=VALUE"))?;
        match (key.trim(), value.trim()) {
            ("type", kind) => match kind.strip_prefix('!') {
                Some(excluded) => selector.excluded_kinds.push(EntityKind::parse(excluded)?),
                None => selector.kind = Some(EntityKind::parse(kind)?),
            },
            ("owner", "") => selector.owner = Some(Owned::ByNobody),
            ("owner", plugin) => selector.owner = Some(Owned::By(plugin_named(runtime, plugin)?)),
            ("world", name) => selector.world = Some(runtime.universe().worlds.named(name)?),
            ("limit", limit) => {
                selector.limit = Some(limit.parse().map_err(|_| anyhow!("limit must be a count, not `{limit:.40}`"))?)
            }
            (other, _) => bail!("a selector takes type, owner, world and limit, not `{other:.40}`"),
        }
    }
    Ok(selector)
}

fn number(name: &str, word: &str) -> Result<f64> {
    word.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| anyhow!("{name} must be a number, not `{word:.40}`"))
}
