//! Reading a dungeon: its own file, and the entries of `shared.yml` that apply to it.

mod activities;
mod furnishings;
mod mobs;
pub mod reader;
mod rooms;
#[cfg(test)]
pub mod tests;
mod triggers;

use std::collections::BTreeMap;

use mortar_config::{Node, nearest};

use crate::rules::dungeon::Dungeon;
use reader::{Entries, Reader, Surroundings, any_spot, choice, flag, given, name, ticks, whole, words};

const MOST_PLAYERS: u32 = 32;
const MAX_ID_BYTES: usize = 40;
const DIMENSIONS: [&str; 3] = ["overworld", "the_nether", "the_end"];

/// The sections that `shared.yml` may have too, and how many entries a dungeon may have in each.
/// A section comes after those that its entries hang on.
const SECTIONS: [(&str, usize); 6] =
    [("mobs", 128), ("npcs", 32), ("chests", 64), ("npcDefinitions", 64), ("groups", 32), ("events", 32)];

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "description", "isolation", "dimension", "maxAliveMobs", "minPlayers", "maxPlayers", "rejoinTicks",
    "exitDelayTicks", "allowBuilding", "allowFriendlyFire", "rooms", "onStart", "onComplete",
];

/// An id becomes part of a world's name and of facts' keys.
pub fn is_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len()) && id.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

pub const ID_RULE: &str = "use up to 40 letters, digits, `_` and `-`";

/// The result is usable only if neither document has recorded an error.
pub fn read_dungeon<'a>(
    id: &'a str,
    root: Node<'a>,
    shared: Option<Node<'a>>,
    surroundings: &'a Surroundings,
) -> Option<Dungeon> {
    let generator = root.get("generator");
    let section_keys = SECTIONS.map(|(key, _)| key);
    let ground_keys =
        if generator.is_some() { &["generator"][..] } else { &["template", "size", "origin", "spawnPoint"] };
    root.known_keys(&[KEYS, ground_keys, &section_keys].concat());
    shared.inspect(|shared| shared.known_keys(&section_keys));

    let bounds = generator.is_none().then(|| rooms::fixed_bounds(root)).flatten();
    let mut reader = Reader { id, surroundings, bounds, is_generated: generator.is_some(), sections: BTreeMap::new() };
    reader.sections.insert("rooms", reader.gather("rooms", rooms::MOST_ROOMS as usize, root, None));
    for (key, most) in SECTIONS {
        reader.sections.insert(key, reader.gather(key, most, root, shared));
    }
    // Its own definitions are checked even if no NPC uses them yet.
    for (_, definition) in reader.gather("npcDefinitions", usize::MAX, root, None) {
        reader.character(definition);
    }

    let min_players = whole(root, "minPlayers", 1..=MOST_PLAYERS).unwrap_or(1);
    let shares_world = choice(root, "isolation", &["WORLD_PER_RUN", "SHARED_WORLD_SLOTS"]) == 1;
    Some(Dungeon {
        name: name(root, "name").unwrap_or_else(|| id.to_owned()),
        description: root.get("description").and_then(|text| reader.text(text)).unwrap_or_default(),
        shares_world,
        dimension: DIMENSIONS[choice(root, "dimension", &DIMENSIONS)].to_owned(),
        max_alive_mobs: whole(root, "maxAliveMobs", 0..=mobs::MOST_ALIVE).unwrap_or(150) as usize,
        min_players: min_players as usize,
        max_players: whole(root, "maxPlayers", min_players..=MOST_PLAYERS).unwrap_or(min_players.max(8)) as usize,
        rejoin_ticks: ticks(root, "rejoinTicks").unwrap_or(6_000),
        exit_delay_ticks: ticks(root, "exitDelayTicks").unwrap_or(1_200),
        allow_building: flag(root, "allowBuilding"),
        allow_friendly_fire: flag(root, "allowFriendlyFire"),
        rooms: reader.each("rooms", |node| Some(reader.room(node))),
        mobs: reader.each("mobs", |node| Some(reader.mob_spawn(node))),
        chests: reader.each("chests", |node| Some(reader.chest(node))),
        npcs: reader.each("npcs", |node| reader.npc(node)),
        listeners: reader.section("events").iter().filter_map(|&(_, node)| reader.listener(node)).collect(),
        on_start: reader.actions(root, "onStart"),
        on_complete: reader.actions(root, "onComplete"),
        ground: generator
            .map_or_else(|| reader.fixed_ground(root, shares_world), |node| reader.generated_ground(node))?,
    })
}

impl<'a> Reader<'a> {
    /// The dungeon's own entries of a section, then the shared ones that apply and have another id.
    fn gather(&self, key: &str, most: usize, root: Node<'a>, shared: Option<Node<'a>>) -> Entries<'a> {
        let listed = |file: Option<Node<'a>>| {
            let Some(section) = file.and_then(|file| file.get(key)) else { return Vec::new() };
            let entries = section.entries();
            if self.admits(section, key, entries.len(), usize::MAX) { entries } else { Vec::new() }
        };
        let mut entries = listed(Some(root));
        for &(_, entry) in entries.iter().filter(|(_, entry)| !self.is_allowed(*entry)) {
            let fix = "move it to shared.yml, or to the other dungeon's file".to_owned();
            entry.warn(format!("this entry is in the file of {}, but is not for that dungeon", self.id), Some(fix));
        }
        entries.retain(|(_, entry)| self.is_allowed(*entry));
        for (id, entry) in listed(shared) {
            let is_new = || entries.len() <= most && entries.iter().all(|(own, _)| *own != id);
            if self.is_allowed(entry) && self.has_use_for(key, entry) && is_new() && self.has_space_for(id, key, entry)
            {
                entries.push((id, entry));
            }
        }
        if entries.len() > most {
            root.get(key).unwrap_or(root).error(format!("a dungeon may have {most} entries under `{key}`"), None);
            entries.truncate(most);
        }
        for (id, entry) in entries.extract_if(.., |(id, _)| !is_id(id)) {
            entry.error(format!("`{id:.60}` cannot be an id"), Some(ID_RULE.to_owned()));
        }
        entries
    }

    /// Says whether `dungeonInstance` and `allowedDungeonIds` let an entry into this dungeon. An entry that names no
    /// dungeon is for all.
    fn is_allowed(&self, entry: Node) -> bool {
        let known = self.surroundings.dungeon_ids;
        let names_this_one = |node: &Node| {
            let id = node.string().unwrap_or_default().trim().to_lowercase();
            if !known.contains(&id) && self.admits(*node, "", 20, 20) {
                let fix = nearest(&id, known).map(|near| format!("did you mean `{near}`?"));
                node.warn(format!("there is no dungeon `{id:.60}`"), fix);
            }
            id == self.id
        };
        let named = self.dungeons_named(entry);
        named.is_empty() || named.iter().filter(|node| names_this_one(node)).count() > 0
    }

    /// A shared entry for all dungeons is passed over where what it hangs on is missing.
    fn has_use_for(&self, section: &str, entry: Node) -> bool {
        let has = |key: &str, section: &str| {
            let id = given(entry, key).and_then(Node::string);
            id.is_none_or(|id| self.section(section).iter().any(|(known, _)| *known == id.trim()))
        };
        !self.dungeons_named(entry).is_empty()
            || match section {
                "mobs" => self.is_generated || (has("room", "rooms") && entry.get("positions").is_some()),
                "chests" => {
                    has("npcAnchor", "npcs")
                        && (self.is_generated || entry.get("location").or(entry.get("npcAnchor")).is_some())
                }
                "events" => has("mob", "mobs"),
                _ => true,
            }
    }

    /// A shared entry for all dungeons cannot fit every box, so a dungeon whose box it misses goes without it.
    fn has_space_for(&self, id: &str, section: &str, entry: Node) -> bool {
        let Some(bounds) = self.bounds.filter(|_| self.dungeons_named(entry).is_empty()) else { return true };
        let places: Vec<Node> = match section {
            "mobs" => self.places(entry, "positions", mobs::MOST_POSITIONS),
            "npcs" => given(entry, "spawnLocation").into_iter().chain(self.patrol_stops(entry)).collect(),
            "chests" if given(entry, "npcAnchor").is_none() => entry.get("location").into_iter().collect(),
            _ => Vec::new(),
        };
        let outside = places
            .into_iter()
            .find_map(|node| Some((node, any_spot(node)?.at)).filter(|(_, at)| !bounds.contains(*at)));
        if let Some((node, at)) = outside {
            let message = format!("{} goes without `{id:.60}`, since {} is outside its template", self.id, words(at));
            let key = if section == "npcs" { "allowedDungeonIds" } else { "dungeonInstance" };
            node.warn(message, Some(format!("name its dungeons with `{key}`")));
        }
        outside.is_none()
    }

    fn dungeons_named<'n>(&self, entry: Node<'n>) -> Vec<Node<'n>> {
        let mut named = self.list(entry, "allowedDungeonIds", 256);
        named.extend(given(entry, "dungeonInstance"));
        named
    }
}
