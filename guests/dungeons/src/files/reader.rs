//! What all parts of a dungeon's file are read with: bounded lists, names, references and positions.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mortar_config::{Node, nearest, plain_name};
use mortar_sdk::BlockPos;

use crate::rules::geometry::{Area, Spot};

/// A day of game time.
const MOST_TICKS: i64 = 20 * 60 * 60 * 24;
const MAX_TEXT_BYTES: usize = 512;
pub const MAX_NAME_BYTES: usize = 128;
const MAX_COORDINATE: f64 = 1_000_000.0;

/// The things that only the host knows the names of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Mob,
    Item,
    Block,
    Sound,
    Particle,
    Template,
}

/// A place in a template where players are to arrive.
#[derive(Clone, Copy)]
pub struct Foothold<'a> {
    pub template: &'a str,
    pub at: BlockPos,
    /// This is the bottom of the box that the file names.
    pub lowest_y: i32,
    /// A run gets only that box, even of a template that is a file.
    pub is_copied_in_part: bool,
}

/// What reading needs from outside the file.
pub struct Surroundings<'a> {
    /// Says what is wrong with a name.
    pub check: &'a dyn Fn(Content, &str) -> Result<(), String>,
    /// Has the admin warned if the command at this place would not run.
    pub check_command: &'a dyn Fn(Node, &str),
    pub is_over_the_void: &'a dyn Fn(&Foothold) -> bool,
    pub dungeon_ids: &'a [String],
    /// This many more items may be read, in all files together. YAML aliases let a short file repeat more than the
    /// plugin has the fuel to read.
    pub items_left: Cell<usize>,
}

/// A section's entries that apply to this dungeon, in the order of the files.
pub type Entries<'a> = Vec<(&'a str, Node<'a>)>;

pub struct Reader<'a> {
    pub id: &'a str,
    pub surroundings: &'a Surroundings<'a>,
    /// The template of a fixed dungeon, once its size is known.
    pub bounds: Option<Area>,
    pub is_generated: bool,
    pub sections: BTreeMap<&'static str, Entries<'a>>,
}

impl<'a> Reader<'a> {
    pub fn section(&self, name: &str) -> &[(&'a str, Node<'a>)] {
        self.sections.get(name).map_or(&[], Vec::as_slice)
    }

    /// Reads each entry of a section. One that fails has recorded why.
    pub fn each<T>(&self, section: &str, read: impl Fn(Node<'a>) -> Option<T>) -> BTreeMap<String, T> {
        self.section(section).iter().filter_map(|&(id, node)| Some((id.to_owned(), read(node)?))).collect()
    }

    /// The items under `key`, of which there may be `most`.
    pub fn list<'n>(&self, parent: Node<'n>, key: &str, most: usize) -> Vec<Node<'n>> {
        let Some(node) = parent.get(key) else { return Vec::new() };
        // A lone section is a list of one, as a lone value is.
        let items = if node.is_map() { vec![node] } else { node.items() };
        if self.admits(node, key, items.len(), most) { items } else { Vec::new() }
    }

    pub fn admits(&self, node: Node, key: &str, count: usize, most: usize) -> bool {
        let items_left = &self.surroundings.items_left;
        let left = items_left.get().checked_sub(count);
        items_left.set(left.unwrap_or(0));
        if count > most {
            node.error(format!("`{key}` has {count} items, and may have {most}"), None);
        } else if left.is_none() {
            let fix = "move the dungeons that you do not use out of the folder";
            node.error("the plugin's files hold too many entries and list items in all", Some(fix.to_owned()));
        }
        count <= most && left.is_some()
    }

    /// A message or the like. A long one counts as several items.
    pub fn text(&self, node: Node) -> Option<String> {
        text_up_to(node, MAX_TEXT_BYTES).filter(|text| self.admits(node, "", text.len() / MAX_NAME_BYTES, usize::MAX))
    }

    /// The name of a mob, an item or the like, as the game spells it.
    pub fn content(&self, node: Node, content: Content) -> Option<String> {
        let typed = text_up_to(node, MAX_NAME_BYTES)?;
        let name = match (content, typed.split_once('[')) {
            (Content::Template, _) => typed.clone(),
            // Letter case matters inside an item's components.
            (Content::Item, Some((item, components))) => format!("{}[{components}", plain_name(item)),
            _ => plain_name(&typed),
        };
        // A refusal costs far more than an item.
        let checked = self.admits(node, "", 1, 1).then(|| (self.surroundings.check)(content, &name))?;
        if let Err(cause) = checked {
            self.admits(node, "", 20, 20);
            node.error(cause, None);
            return None;
        }
        Some(name)
    }

    /// The id of an entry of `section`, with that entry.
    pub fn lookup(&self, node: Node, section: &str) -> Option<(String, Node<'a>)> {
        self.entry_named(node, node.string()?.trim(), section)
    }

    pub fn reference(&self, node: Node, section: &str) -> Option<String> {
        Some(self.lookup(node, section)?.0)
    }

    pub fn entry_named(&self, node: Node, id: &str, section: &str) -> Option<(String, Node<'a>)> {
        let entries = self.section(section);
        let found = entries.iter().find(|(known, _)| *known == id).map(|&(_, entry)| (id.to_owned(), entry));
        if found.is_none() && self.admits(node, "", 20, 20) {
            let fix = match nearest(id, entries.iter().map(|(known, _)| *known)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("add it under `{section}:`"),
            };
            node.error(format!("{} has no `{id:.60}` among its `{section}`", self.id), Some(fix));
        }
        found
    }

    /// A place in a fixed dungeon's template.
    pub fn spot(&self, node: Node) -> Option<Spot> {
        self.spot_in(node, self.bounds)
    }

    pub fn spot_in(&self, node: Node, bounds: Option<Area>) -> Option<Spot> {
        let spot = any_spot(node)?;
        if let Some(Area { min, max }) = bounds.filter(|bounds| !bounds.contains(spot.at)) {
            let (at, min, max) = (words(spot.at), words(min), words(max));
            let message = format!("{at} is outside the template of {}, which runs from {min} to {max}", self.id);
            node.error(message, Some("move it inside, or correct `size`".to_owned()));
            return None;
        }
        Some(spot)
    }

    /// A list of places. One place alone needs no list around it.
    pub fn positions(&self, parent: Node, key: &str, most: usize) -> Vec<BlockPos> {
        self.places(parent, key, most).into_iter().filter_map(|item| Some(self.spot(item)?.at)).collect()
    }

    /// The items of such a list, unread.
    pub fn places<'n>(&self, parent: Node<'n>, key: &str, most: usize) -> Vec<Node<'n>> {
        let mut items = self.list(parent, key, most);
        let is_number = |item: &Node| {
            !item.is_map() && !item.is_list() && item.string().is_some_and(|text| text.parse::<f64>().is_ok())
        };
        if items.first().is_some_and(is_number) {
            items = parent.get(key).into_iter().collect();
        }
        items
    }
}

/// `[x, y, z]` with an optional yaw and pitch, the same as text, or a section with those keys.
pub fn any_spot(node: Node) -> Option<Spot> {
    let numbers: Option<Vec<f64>> = if node.is_map() {
        node.known_keys(&["x", "y", "z", "yaw", "pitch", "world"]);
        let angles = ["yaw", "pitch"].map(|key| node.get(key).map_or(Some(0.0), Node::number));
        ["x", "y", "z"].map(|key| node.require(key)?.number()).into_iter().chain(angles).collect()
    } else if node.is_list() {
        node.items().into_iter().take(6).map(Node::number).collect()
    } else {
        let text = node.string()?;
        let parts: Vec<&str> =
            if text.contains(',') { text.splitn(6, ',').collect() } else { text.split_whitespace().take(6).collect() };
        Some(parts.iter().map(|part| part.trim().parse().unwrap_or(f64::NAN)).collect())
    };
    let numbers = numbers?;
    if !(3..=5).contains(&numbers.len()) || !numbers.iter().all(|number| number.abs() <= MAX_COORDINATE) {
        let fix = "write `[x, y, z]`, or `[x, y, z, yaw]`".to_owned();
        node.error(format!("a position needs three numbers, each within {MAX_COORDINATE} of 0"), Some(fix));
        return None;
    }
    let [x, y, z] = [0, 1, 2].map(|axis| numbers[axis].floor() as i32);
    let [yaw, pitch] = [3, 4].map(|angle| numbers.get(angle).copied().unwrap_or(0.0) as f32);
    Some(Spot { at: BlockPos::new(x, y, z), yaw: yaw % 360.0, pitch: pitch.clamp(-90.0, 90.0) })
}

pub fn words(at: BlockPos) -> String {
    format!("{} {} {}", at.x, at.y, at.z)
}

pub fn text_up_to(node: Node, max_bytes: usize) -> Option<String> {
    let text = node.string()?.trim();
    if text.len() > max_bytes {
        node.error(format!("this text has {} bytes, and may have {max_bytes}", text.len()), None);
        return None;
    }
    Some(text.to_owned())
}

/// The value under `key`, where empty text means none.
pub fn given<'a>(parent: Node<'a>, key: &str) -> Option<Node<'a>> {
    parent.get(key).filter(|node| node.is_map() || node.is_list() || node.string() != Some(""))
}

pub fn name(parent: Node, key: &str) -> Option<String> {
    text_up_to(given(parent, key)?, MAX_NAME_BYTES)
}

pub fn flag(parent: Node, key: &str) -> bool {
    parent.get(key).and_then(Node::boolean).unwrap_or(false)
}

pub fn whole(parent: Node, key: &str, range: RangeInclusive<u32>) -> Option<u32> {
    let (least, most) = range.into_inner();
    Some(parent.get(key)?.integer_in(i64::from(least)..=i64::from(most))? as u32)
}

pub fn number(parent: Node, key: &str, range: RangeInclusive<f64>) -> Option<f64> {
    parent.get(key)?.number_in(range)
}

pub fn ticks(parent: Node, key: &str) -> Option<u64> {
    Some(parent.get(key)?.integer_in(0..=MOST_TICKS)? as u64)
}

/// Which of `options` the value names. The first is the default.
pub fn choice(parent: Node, key: &str, options: &[&str]) -> usize {
    parent.get(key).and_then(|node| node.one_of(options)).unwrap_or(0)
}
