//! NPCs, chests and items.

use mortar_config::Node;
use mortar_sdk::{ItemStack, entities::Slot};

use super::reader::{Content, MAX_NAME_BYTES, Reader, flag, given, name, number, text_up_to};
use crate::rules::dungeon::{Character, Chest, Group, Npc};
use crate::rules::loot::{CHEST_SLOTS, LootRow};
use crate::rules::spawns::{Gear, Outfit};

const USUAL_SHOW_RANGE: f64 = 50.0;
const MOST_LORE_LINES: usize = 8;
const MOST_IN_GROUP: usize = 256;
const SLOTS: [(&str, Slot); 6] = [
    ("mainHand", Slot::MainHand),
    ("offHand", Slot::OffHand),
    ("head", Slot::Head),
    ("chest", Slot::Chest),
    ("legs", Slot::Legs),
    ("feet", Slot::Feet),
];

impl Reader<'_> {
    pub fn npc(&self, node: Node) -> Option<Npc> {
        node.known_keys(&["definition", "spawnLocation", "allowedDungeonIds", "group", "showRange", "activity"]);
        let patrol = self.patrol(node);
        let show_range = number(node, "showRange", 1.0..=512.0).unwrap_or(USUAL_SHOW_RANGE);
        let group = given(node, "group").and_then(|group| Some(self.group(self.lookup(group, "groups")?.1)));
        let location = given(node, "spawnLocation").filter(|_| !self.is_generated).and_then(|at| self.spot(at));
        let (_, definition) = self.lookup(node.require("definition")?, "npcDefinitions")?;
        Some(Npc { character: self.character(definition)?, location, group, show_range, patrol })
    }

    pub fn character(&self, node: Node) -> Option<Character> {
        node.known_keys(&["entityType", "name", "equipment", "onClick"]);
        let (outfit, on_click) = (self.outfit(node), self.actions(node, "onClick"));
        Some(Character { kind: self.content(node.require("entityType")?, Content::Mob)?, outfit, on_click })
    }

    pub fn chest(&self, node: Node) -> Chest {
        node.known_keys(&["dungeonInstance", "name", "location", "npcAnchor", "manualMode", "lootTable"]);
        let anchor = given(node, "npcAnchor");
        let location = (anchor.is_none() && !self.is_generated).then(|| node.require("location")).flatten();
        let rows = self.list(node, "lootTable", CHEST_SLOTS);
        Chest {
            name: name(node, "name").unwrap_or_else(|| "Chest".to_owned()),
            location: location.and_then(|at| self.spot(at)),
            npc_anchor: anchor.and_then(|npc| self.reference(npc, "npcs")),
            is_manual: flag(node, "manualMode"),
            loot: rows.into_iter().filter_map(|row| self.loot_row(row)).collect(),
        }
    }

    pub fn outfit(&self, node: Node) -> Outfit {
        let equipment = node.get("equipment").inspect(|worn| worn.known_keys(&SLOTS.map(|(key, _)| key)));
        let gear = |&(key, slot): &(&str, Slot)| {
            let (item, drop_percent) = self.item(given(equipment?, key)?, &[])?;
            Some(Gear { slot, item, drop_percent: drop_percent.unwrap_or(0.0) })
        };
        Outfit { name: name(node, "name"), equipment: SLOTS.iter().filter_map(gear).collect() }
    }

    fn group(&self, node: Node) -> Group {
        node.known_keys(&["players", "permission"]);
        let players = self.list(node, "players", MOST_IN_GROUP).into_iter();
        Group {
            players: players.filter_map(|player| text_up_to(player, 32)).collect(),
            permission: name(node, "permission"),
        }
    }

    fn loot_row(&self, node: Node) -> Option<LootRow> {
        let (mut item, drop_percent) = self.item(node, &["amount", "lore"])?;
        let mut amount = (1, 1);
        if node.is_map() {
            let lore = self.list(node, "lore", MOST_LORE_LINES).into_iter();
            item.lore = lore.filter_map(|line| text_up_to(line, MAX_NAME_BYTES)).collect();
            amount = node.get("amount").map_or(Some(amount), amounts)?;
        }
        Some(LootRow { item, amount, drop_percent: drop_percent.unwrap_or(100.0) })
    }

    /// An item's name alone, or a section. It comes with its `dropChance`.
    fn item(&self, node: Node, other_keys: &[&str]) -> Option<(ItemStack, Option<f64>)> {
        if !node.is_map() {
            return Some((ItemStack::of(&self.content(node, Content::Item)?), None));
        }
        node.known_keys(&[&["item", "name", "dropChance"], other_keys].concat());
        let (name, drop_percent) = (name(node, "name"), number(node, "dropChance", 0.0..=100.0));
        Some((ItemStack { name, ..ItemStack::of(&self.content(node.require("item")?, Content::Item)?) }, drop_percent))
    }
}

/// `3`, or `2-5`.
fn amounts(node: Node) -> Option<(u8, u8)> {
    let Some((least, most)) = node.string()?.split_once(['-', '–']) else {
        return node.integer_in(1..=64).map(|amount| (amount as u8, amount as u8));
    };
    let range = least.trim().parse().ok().zip(most.trim().parse().ok());
    let range = range.filter(|&(least, most)| 1 <= least && least <= most && most <= 64);
    if range.is_none() {
        node.error("`amount` should be a number or a range from 1 to 64", Some("write `3` or `2-5`".to_owned()));
    }
    range
}
