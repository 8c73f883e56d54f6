//! A dungeon's ground: one template with rooms drawn on it, or room templates to join.

use mortar_config::Node;
use mortar_sdk::BlockPos;

use super::reader::{Content, Foothold, Reader, any_spot, choice, flag, given, whole, words};
use crate::rules::dungeon::{Door, Generator, Ground, Marker, MarkerKind, Role, Room, RoomTemplate};
use crate::rules::geometry::{Area, Facing, ORIGIN, Shape, Spot};
use crate::rules::layout;

pub const MOST_ROOMS: u32 = 64;
const MOST_VERTICES: usize = 32;
const MOST_DOORS: usize = 8;
const MOST_MARKERS: usize = 16;
const MAX_FIXED_SIDE: i32 = 512;
/// A room is copied in one go.
const MAX_ROOM_SIDE: i32 = 48;
/// What trying out a layout costs at worst, in list items.
const ITEMS_PER_LAYOUT: usize = 500;

const TRIGGER_KEYS: &[&str] = &["priority", "enterOnce", "criteria", "onEnter", "onLeave", "onCleared"];
const SHAPE_KEYS: &[&str] = &["from", "to", "vertices"];
const TEMPLATE_KEYS: &[&str] =
    &["template", "size", "origin", "role", "spawnPoint", "weight", "maxUses", "doors", "markers"];

/// The box that a fixed dungeon takes of its template.
pub fn fixed_bounds(root: Node) -> Option<Area> {
    bounds(root, MAX_FIXED_SIDE)
}

impl Reader<'_> {
    pub fn room(&self, node: Node) -> Room {
        node.known_keys(&[TRIGGER_KEYS, if self.is_generated { TEMPLATE_KEYS } else { SHAPE_KEYS }].concat());
        Room {
            priority: node.get("priority").and_then(|node| node.integer_in(-1_000..=1_000)).unwrap_or(0) as i32,
            enter_once: flag(node, "enterOnce"),
            criteria: self.criteria(node, "criteria"),
            on_enter: self.actions(node, "onEnter"),
            on_leave: self.actions(node, "onLeave"),
            on_cleared: self.actions(node, "onCleared"),
        }
    }

    pub fn fixed_ground(&self, root: Node, shares_world: bool) -> Option<Ground> {
        let rooms = self.section("rooms").iter();
        let shapes = rooms.filter_map(|&(id, node)| Some((id.to_owned(), self.shape(node)?))).collect();
        let template = root.require("template").and_then(|node| self.content(node, Content::Template));
        let spawn = self.spawn_point(root, template.as_deref(), self.bounds, shares_world)?;
        Some(Ground::Fixed { template: template?, bounds: self.bounds?, spawn, shapes })
    }

    fn spawn_point(
        &self,
        parent: Node,
        template: Option<&str>,
        bounds: Option<Area>,
        is_copied_in_part: bool,
    ) -> Option<Spot> {
        let node = parent.require("spawnPoint")?;
        let spot = self.spot_in(node, bounds)?;
        let foothold = Foothold { template: template?, at: spot.at, lowest_y: bounds?.min.y, is_copied_in_part };
        if (self.surroundings.is_over_the_void)(&foothold) {
            let message = format!("`spawnPoint` is over the void: the dungeon has no floor under {}", words(spot.at));
            node.error(message, Some("move it over a floor, or correct `origin` and `size`".to_owned()));
        }
        Some(spot)
    }

    pub fn generated_ground(&self, node: Node) -> Option<Ground> {
        node.known_keys(&["minRooms", "maxRooms", "seed", "doorWidth", "doorHeight", "sealBlock"]);
        let min_rooms = whole(node, "minRooms", 2..=MOST_ROOMS);
        let max_rooms = whole(node, "maxRooms", min_rooms.unwrap_or(2)..=MOST_ROOMS);
        let min_rooms = min_rooms.unwrap_or(max_rooms.map_or(8, |most| most.min(8)));
        let mut generator = Generator {
            min_rooms,
            max_rooms: max_rooms.unwrap_or(min_rooms.max(12)),
            seed: node.get("seed").and_then(Node::integer).map(|seed| seed as u64),
            door_width: [3, 1, 5, 7][choice(node, "doorWidth", &["3", "1", "5", "7"])],
            door_height: whole(node, "doorHeight", 2..=8).unwrap_or(3) as i32,
            seal_block: given(node, "sealBlock").and_then(|block| self.content(block, Content::Block)),
            templates: Vec::new(),
        };
        let rooms = self.section("rooms").iter();
        let templates: Vec<_> = rooms.map(|&(id, room)| self.room_template(id, room, &generator)).collect();
        generator.templates = templates.into_iter().collect::<Option<_>>()?;
        if !generator.templates.iter().any(|template| matches!(template.role, Role::Start { .. })) {
            node.error("no room has `role: START`", Some("give one that role, and a `spawnPoint`".to_owned()));
        } else if self.admits(node, "", ITEMS_PER_LAYOUT, ITEMS_PER_LAYOUT)
            && layout::generate(&generator, generator.seed.unwrap_or(0)).is_none()
        {
            let fix = "add rooms with two doors or more, raise `maxUses`, or lower `minRooms`".to_owned();
            node.error(format!("these rooms cannot be joined into {min_rooms} without an overlap"), Some(fix));
        }
        Some(Ground::Generated(generator))
    }

    fn shape(&self, node: Node) -> Option<Shape> {
        let Some(list) = node.get("vertices") else {
            let [from, to] = ["from", "to"].map(|key| self.spot(node.require(key)?));
            return Some(Shape::of_box(Area::between(from?.at, to?.at)));
        };
        let listed = self.list(node, "vertices", MOST_VERTICES);
        if listed.len() < 3 {
            list.error("a polygon needs 3 vertices or more", Some("for a box, write `from` and `to`".to_owned()));
        }
        Shape::of_polygon(&listed.into_iter().filter_map(|vertex| Some(self.spot(vertex)?.at)).collect::<Vec<_>>())
    }

    fn room_template(&self, id: &str, node: Node, generator: &Generator) -> Option<RoomTemplate> {
        let template = node.require("template").and_then(|node| self.content(node, Content::Template));
        let bounds = bounds(node, MAX_ROOM_SIDE)?;
        let markers = self.list(node, "markers", MOST_MARKERS);
        let markers = markers.into_iter().filter_map(|marker| self.marker(marker, bounds)).collect();
        node.require("doors")?;
        let doors = self.list(node, "doors", MOST_DOORS).into_iter();
        let doors: Vec<_> = doors.map(|door| self.door(door, bounds, generator)).collect();
        let role = match choice(node, "role", &["ROOM", "START", "END"]) {
            0 => Role::Room,
            1 => Role::Start { spawn: self.spawn_point(node, template.as_deref(), Some(bounds), true)? },
            _ => Role::End,
        };
        Some(RoomTemplate {
            id: id.to_owned(),
            weight: whole(node, "weight", 1..=10_000).unwrap_or(1),
            max_uses: whole(node, "maxUses", 1..=MOST_ROOMS).map(|most| most as usize),
            template: template?,
            doors: doors.into_iter().collect::<Option<_>>()?,
            bounds,
            role,
            markers,
        })
    }

    /// A door faces out of the wall that it is in.
    fn door(&self, node: Node, bounds: Area, generator: &Generator) -> Option<Door> {
        let at = self.spot_in(node, Some(bounds))?.at;
        let mut ways = (0..4).map(|turns| Door { at, facing: Facing::NORTH.turned(turns) });
        let door =
            ways.find(|door| !bounds.contains(door.beyond()) && bounds.joined(door.opening(generator)) == bounds);
        if door.is_none() {
            let (width, height) = (generator.door_width, generator.door_height);
            let message = format!("no outer wall has room for a door of {width} by {height} at {}", words(at));
            node.error(message, Some("name the bottom middle block of the opening".to_owned()));
        }
        door
    }

    fn marker(&self, node: Node, bounds: Area) -> Option<Marker> {
        let kinds = [
            (MarkerKind::Mob, "mob", "mobs"),
            (MarkerKind::Npc, "npc", "npcs"),
            (MarkerKind::Chest, "chest", "chests"),
        ];
        let (kind, key, section) = kinds[node.require("type")?.one_of(&["MOB", "NPC", "CHEST"])?];
        node.known_keys(&["type", key, "at"]);
        let spot = node.require("at").and_then(|at| self.spot_in(at, Some(bounds)));
        let (id, entry) = self.lookup(node.require(key)?, section)?;
        if kind == MarkerKind::Npc {
            // Its patrol is in the coordinates of the room that it stands in.
            self.patrol_stops(entry).into_iter().for_each(|stop| _ = self.spot_in(stop, Some(bounds)));
        }
        Some(Marker { kind, id, spot: spot? })
    }
}

fn bounds(parent: Node, max_side: i32) -> Option<Area> {
    let origin = parent.get("origin").map_or(Some(ORIGIN), |node| Some(any_spot(node)?.at))?;
    let node = parent.require("size")?;
    let size @ BlockPos { x, y, z } = any_spot(node)?.at;
    let area = Area::sized(origin, size);
    if ![x, y, z].iter().all(|side| (1..=max_side).contains(side)) {
        node.error(format!("each side of `size` should be from 1 to {max_side}, not {}", words(size)), None);
    } else if area.min.y < -64 || area.max.y > 319 {
        let message =
            format!("the template runs from y = {} to {}, and a world from -64 to 319", area.min.y, area.max.y);
        node.error(message, None);
    } else {
        return Some(area);
    }
    None
}
