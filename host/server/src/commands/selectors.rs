//! Minecraft's target selectors, with `owner` and `world` added.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use mortar_data::{DVec3, EntityKind, GameMode, mix};
use mortar_runtime::Runtime;
use mortar_world::{Entities, EntityId, Index, Owned, Selector, player_key};

use super::{Sender, arguments::plugin_named, coordinates::number};
use crate::markup;

const KEYS: &str = "type, name, tag, gamemode, level, distance, x, y, z, dx, dy, dz, x_rotation, y_rotation, sort, limit, owner and world";
/// Each is tried on every entity.
const MOST_CONDITIONS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Nearest,
    Furthest,
    Random,
}

/// A condition that holds or not at the moment when the line is run.
enum Test {
    Name(String),
    /// An empty tag stands for having none.
    Tag(String),
    Mode(GameMode),
    Level(RangeInclusive<f64>),
    Distance(RangeInclusive<f64>),
    Pitch(RangeInclusive<f64>),
    Yaw(RangeInclusive<f64>),
}

/// A selector that is being read.
struct Query {
    selector: Selector,
    /// Each has whether it must hold, or must not.
    tests: Vec<(Test, bool)>,
    centre: DVec3,
    /// The far corner of a box, from the centre.
    extent: Option<DVec3>,
    order: Option<Order>,
    /// It measures from the centre, and so stays in the sender's world.
    is_local: bool,
}

/// Reads a player's name, an entity's id or a selector.
pub(super) fn selector(runtime: &Runtime, sender: Sender, word: &str) -> Result<Selector> {
    let universe = runtime.universe();
    let (head, conditions) = match word.split_once('[') {
        Some((head, rest)) => {
            (head, rest.strip_suffix(']').ok_or_else(|| anyhow!("`{word:.80}` lacks its closing `]`"))?)
        }
        None => (word, ""),
    };
    let everyone = Selector { world: sender.world, ..Selector::default() };
    let players = Selector { kind: Some(EntityKind::PLAYER), ..everyone.clone() };
    let (selector, order) = match (head, head.parse()) {
        ("@e", _) => (everyone, None),
        ("@a", _) => (players, None),
        ("@n", _) => (everyone, Some(Order::Nearest)),
        ("@p", _) => (players, Some(Order::Nearest)),
        ("@r", _) => (players, Some(Order::Random)),
        _ if head.starts_with('@') && head != "@s" => {
            bail!("`{head:.40}` is not a selector; use @a, @e, @n, @p, @r or @s")
        }
        ("@s", _) if sender.is_rehearsal => (everyone, None),
        _ if sender.is_rehearsal => player_key(head).map(|_| (everyone, None))?,
        ("@s", _) => {
            let body = sender.body_in(universe).ok_or_else(|| anyhow!("@s needs a player"))?;
            (Selector::only(universe.entities.id(body)), None)
        }
        (_, Ok(id)) => (Selector::only(universe.entities.id(universe.entities.index(EntityId(id))?)), None),
        _ => (Selector::only(universe.entities.id(universe.player_named(head)?)), None),
    };
    let mut query = Query {
        selector: Selector { limit: order.map(|_| 1), ..selector },
        tests: Vec::new(),
        centre: sender.position_in(universe),
        extent: None,
        order,
        is_local: order == Some(Order::Nearest),
    };
    for (count, condition) in split_conditions(conditions).enumerate() {
        ensure!(count < MOST_CONDITIONS, "a selector has at most {MOST_CONDITIONS} conditions");
        let (key, value) = condition.split_once('=').ok_or_else(|| anyhow!("`{condition:.40}` should be KEY=VALUE"))?;
        query.add(runtime, sender, key.trim(), value.trim())?;
    }
    if query.is_local {
        query.selector.world = query.selector.world.or(Some(sender.world_in(universe)));
    }
    if sender.is_rehearsal || (query.tests.is_empty() && query.order.is_none() && query.extent.is_none()) {
        return Ok(query.selector);
    }
    let among = query.picked(&universe.entities, sender.chance);
    ensure!(word != "@p" || !among.is_empty(), "no player is in this world");
    Ok(Selector { among: Some(among), ..Selector::default() })
}

impl Query {
    fn add(&mut self, runtime: &Runtime, sender: Sender, key: &str, value: &str) -> Result<()> {
        let (text, must_hold) = value.strip_prefix('!').map_or((value, true), |rest| (rest.trim_start(), false));
        let text = ['"', '\''].iter().find_map(|&it| text.strip_prefix(it)?.strip_suffix(it)).unwrap_or(text);
        let axis = ["x", "y", "z"].iter().position(|&name| name == key.strip_prefix('d').unwrap_or(key));
        self.is_local |= axis.is_some() || key == "distance";
        match (key, axis) {
            (_, Some(axis)) if key.len() == 1 => self.centre[axis] = number(key, value)?,
            (_, Some(axis)) => self.extent.get_or_insert_default()[axis] = number(key, value)?,
            ("type", _) if must_hold => self.selector.kind = Some(EntityKind::parse(text)?),
            ("type", _) => self.selector.excluded_kinds.push(EntityKind::parse(text)?),
            ("name", _) => self.tests.push((Test::Name(text.to_owned()), must_hold)),
            ("tag", _) => self.tests.push((Test::Tag(text.to_owned()), must_hold)),
            ("gamemode", _) => {
                self.selector.kind = Some(EntityKind::PLAYER);
                self.tests.push((Test::Mode(GameMode::parse(text)?), must_hold));
            }
            ("level", _) => self.tests.push((Test::Level(range(key, value)?), true)),
            ("distance", _) => self.tests.push((Test::Distance(range(key, value)?), true)),
            ("x_rotation", _) => self.tests.push((Test::Pitch(range(key, value)?), true)),
            ("y_rotation", _) => self.tests.push((Test::Yaw(range(key, value)?), true)),
            ("sort", _) => {
                self.order = match value {
                    "nearest" => Some(Order::Nearest),
                    "furthest" => Some(Order::Furthest),
                    "random" => Some(Order::Random),
                    "arbitrary" => None,
                    _ => bail!("sort is nearest, furthest, random or arbitrary, not `{value:.40}`"),
                };
                self.is_local |= matches!(self.order, Some(Order::Nearest | Order::Furthest));
            }
            ("limit", _) => {
                let limit = value.parse().map_err(|_| anyhow!("limit must be a count, not `{value:.40}`"))?;
                self.selector.limit = Some(limit);
            }
            ("owner", _) if value.is_empty() => self.selector.owner = Some(Owned::ByNobody),
            ("owner", _) => self.selector.owner = Some(Owned::By(plugin_named(runtime, value)?)),
            ("world", _) if sender.is_rehearsal => {}
            ("world", _) => self.selector.world = Some(runtime.universe().worlds.named(value)?),
            _ => bail!("a selector takes {KEYS}, not `{key:.40}`"),
        }
        Ok(())
    }

    fn picked(&self, entities: &Entities, chance: u64) -> Vec<EntityId> {
        let mut picked = entities.select(&Selector { limit: None, ..self.selector.clone() });
        picked.retain(|&index| {
            self.is_in_box(entities, index)
                && self.tests.iter().all(|(test, must_hold)| test.holds(entities, index, self.centre) == *must_hold)
        });
        // The bits of a distance are in the order of its values.
        let distance = |index: Index| entities.body(index).position.distance_squared(self.centre).to_bits();
        match self.order {
            Some(Order::Nearest) => picked.sort_by_cached_key(|&index| distance(index)),
            Some(Order::Furthest) => picked.sort_by_cached_key(|&index| !distance(index)),
            Some(Order::Random) => picked.sort_by_cached_key(|&index| mix(chance ^ entities.id(index).0)),
            None => {}
        }
        picked.into_iter().take(self.selector.limit.unwrap_or(usize::MAX)).map(|index| entities.id(index)).collect()
    }

    /// As in the game, the box is one block larger than its numbers say, and any part of a body counts.
    fn is_in_box(&self, entities: &Entities, index: Index) -> bool {
        let (body, Some(extent)) = (entities.body(index), self.extent) else { return true };
        let (half_width, height) = body.size();
        let side = DVec3::new(half_width, 0.0, half_width);
        let (low, high) = (self.centre + extent.min(DVec3::ZERO), self.centre + extent.max(DVec3::ZERO) + 1.0);
        (body.position - side).cmplt(high).all() && (body.position + side.with_y(height)).cmpgt(low).all()
    }
}

impl Test {
    fn holds(&self, entities: &Entities, index: Index, centre: DVec3) -> bool {
        let (body, details) = (entities.body(index), entities.details(index));
        match self {
            Self::Name(name) => details.name.as_deref().is_some_and(|own| markup::to_plain(own) == *name),
            Self::Tag(tag) if tag.is_empty() => details.tags.is_empty(),
            Self::Tag(tag) => details.tags.contains(tag),
            Self::Mode(mode) => entities.is_in_mode(index, *mode),
            Self::Level(range) => {
                details.player.as_ref().is_some_and(|player| range.contains(&player.experience_level().0.into()))
            }
            Self::Distance(range) => range.contains(&body.position.distance(centre)),
            Self::Pitch(range) => range.contains(&body.pitch.into()),
            Self::Yaw(range) => {
                // A range of yaws goes round, so `170..-170` is north.
                let (from, to) = (range.start().max(-180.0), range.end().min(180.0));
                to - from >= 360.0 || (f64::from(body.yaw) - from).rem_euclid(360.0) <= (to - from).rem_euclid(360.0)
            }
        }
    }
}

/// Reads `5`, `..5`, `5..` or `2..5`.
fn range(key: &str, text: &str) -> Result<RangeInclusive<f64>> {
    let end = |word: &str, open: f64| if word.is_empty() { Ok(open) } else { number(key, word) };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = end(low, f64::MIN)?..=end(high, f64::MAX)?;
    let is_sound = !(low.is_empty() && high.is_empty()) && (!range.is_empty() || key == "y_rotation");
    ensure!(is_sound, "{key} is a number or a range such as ..5 or 2..5, not `{text:.40}`");
    Ok(range)
}

/// A comma inside a quoted value ends nothing.
fn split_conditions(text: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut previous) = (None, ',');
    let ends_one = move |letter: char| {
        quote = match (quote, letter) {
            (None, '"' | '\'') if matches!(previous, '=' | '!') => Some(letter),
            _ => quote.filter(|&open| open != letter),
        };
        previous = letter;
        letter == ',' && quote.is_none()
    };
    text.split(ends_one).map(str::trim).filter(|condition| !condition.is_empty())
}
