//! Where everything of one run is, in its world's coordinates. It is worked out once, when the run starts.

use mortar_sdk::BlockPos;
use serde::{Deserialize, Serialize};

use super::dungeon::{Dungeon, Generator, Ground, Marker, MarkerKind, Role};
use super::geometry::{Area, Pose, Shape, Spot};
use super::layout::{self, Layout};
use super::patrol::Patrol;

const SLOT_SPACING: i32 = 2_048;
const SLOTS_PER_ROW: u32 = 64;
/// How far around its blocks a slot is a run's business. A template is at most 512 wide, so slots never meet.
const TERRITORY_MARGIN: i32 = 512;

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    /// What the template's coordinates are shifted by.
    pub offset: BlockPos,
    pub bounds: Area,
    pub spawn: Spot,
    /// What has to be copied. A world that is made from a template file needs nothing.
    pub pieces: Vec<Piece>,
    pub rooms: Vec<PlacedRoom>,
    pub sites: Vec<PlacedSite>,
    pub chests: Vec<PlacedChest>,
    pub npcs: Vec<PlacedNpc>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Piece {
    pub template: String,
    pub pose: Pose,
    /// Doorways to open or to seal afterwards, each with its block.
    pub fills: Vec<(Area, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacedRoom {
    pub id: String,
    pub shape: Shape,
    /// In a generated dungeon, this is the room before this one, and the door from there.
    pub entrance: Option<(usize, BlockPos)>,
}

/// A mob spawn's placements in one room.
#[derive(Debug, Serialize, Deserialize)]
pub struct PlacedSite {
    pub mob: String,
    pub room: Option<usize>,
    pub positions: Vec<BlockPos>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacedChest {
    pub id: String,
    pub spot: Spot,
    /// The NPC that carries it, in place of a block.
    pub anchor: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacedNpc {
    pub id: String,
    pub spot: Spot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patrol: Option<Patrol>,
}

impl PlacedNpc {
    /// `spot` is in the coordinates of the template that `pose` places, and so is the NPC's patrol.
    fn new(dungeon: &Dungeon, id: &str, spot: Spot, pose: Pose) -> Self {
        let patrol = dungeon.npcs.get(id).and_then(|npc| npc.patrol.as_ref());
        Self { id: id.to_owned(), spot: pose.place_spot(spot), patrol: patrol.map(|it| it.moved(|at| pose.place(at))) }
    }
}

impl Plan {
    /// Plans a run. Returns `None` if no layout comes of this seed.
    pub fn new(dungeon: &Dungeon, slot: Option<u32>, seed: u64) -> Option<Self> {
        let along = |steps: u32| steps as i32 * SLOT_SPACING;
        let number = slot.unwrap_or(0);
        let offset = BlockPos::new(along(number % SLOTS_PER_ROW), 0, along(number / SLOTS_PER_ROW));
        let mut plan = match &dungeon.ground {
            Ground::Fixed { template, bounds, spawn, shapes } => {
                let pose = Pose::moved(*bounds, offset);
                let mut plan = Self::bare(offset, pose.area(), pose.place_spot(*spawn));
                plan.pieces.extend(slot.iter().flat_map(|_| in_pieces(template, *bounds, offset)));
                plan.furnish_fixed(dungeon, pose, shapes);
                plan
            }
            Ground::Generated(generator) => {
                Self::of_layout(dungeon, generator, &layout::generate(generator, seed)?, offset)?
            }
        };
        plan.sites.retain(|site| dungeon.mobs.get(&site.mob).is_some_and(|entry| !entry.waves.is_empty()));
        for (id, chest) in &dungeon.chests {
            if let Some(anchor) = plan.npcs.iter().position(|npc| chest.npc_anchor.as_ref() == Some(&npc.id)) {
                plan.chests.push(PlacedChest { id: id.clone(), spot: plan.npcs[anchor].spot, anchor: Some(anchor) });
            }
        }
        Some(plan)
    }

    /// Has the run copy a template, for a fixed dungeon whose own world starts empty.
    pub fn copy_from(&mut self, template: &str) {
        self.pieces = in_pieces(template, self.bounds, self.offset).collect();
    }

    pub fn rooms_at(&self, at: BlockPos) -> impl Iterator<Item = usize> {
        (0..self.rooms.len()).filter(move |&room| self.rooms[room].shape.contains(at))
    }

    pub fn territory(&self) -> Area {
        self.bounds.grown(TERRITORY_MARGIN)
    }

    /// Says whether a change to this block goes with the run.
    pub fn holds_block(&self, at: BlockPos) -> bool {
        self.pieces.is_empty() || self.pieces.iter().any(|piece| piece.pose.area().contains(at))
    }

    fn bare(offset: BlockPos, bounds: Area, spawn: Spot) -> Self {
        let (pieces, rooms, sites, chests, npcs) = Default::default();
        Self { offset, bounds, spawn, pieces, rooms, sites, chests, npcs }
    }

    fn furnish_fixed(&mut self, dungeon: &Dungeon, pose: Pose, shapes: &[(String, Shape)]) {
        for (id, shape) in shapes {
            self.rooms.push(PlacedRoom { id: id.clone(), shape: shape.shifted(self.offset), entrance: None });
        }
        for (id, entry) in &dungeon.mobs {
            let room = shapes.iter().position(|(room, _)| entry.room.as_ref() == Some(room));
            let positions = entry.positions.iter().map(|&at| pose.place(at)).collect();
            self.sites.push(PlacedSite { mob: id.clone(), room, positions });
        }
        for (id, chest) in &dungeon.chests {
            let spot = chest.location.map(|spot| pose.place_spot(spot));
            self.chests.extend(spot.map(|spot| PlacedChest { id: id.clone(), spot, anchor: None }));
        }
        for (id, npc) in &dungeon.npcs {
            self.npcs.extend(npc.location.map(|spot| PlacedNpc::new(dungeon, id, spot, pose)));
        }
    }

    fn of_layout(dungeon: &Dungeon, generator: &Generator, layout: &Layout, offset: BlockPos) -> Option<Self> {
        let shifted = |pose: Pose| Pose { corner: pose.corner + offset, ..pose };
        let start = layout.rooms.first()?;
        let Role::Start { spawn } = start.template.role else { return None };
        let bounds = layout.rooms.iter().map(|room| room.area).reduce(Area::joined)?.shifted(offset);
        let mut plan = Self::bare(offset, bounds, shifted(start.pose).place_spot(spawn));
        for (index, room) in layout.rooms.iter().enumerate() {
            let mut fills = Vec::new();
            if let Some(block) = &generator.seal_block {
                let own = layout.dead_doors.iter().filter(|door| room.area.contains(door.at));
                fills.extend(own.map(|door| (door.opening(generator).shifted(offset), block.clone())));
            }
            if let Some((_, door)) = room.entrance {
                let near = door.opening(generator).shifted(offset);
                fills.push((near.joined(near.shifted(door.facing.steps(1))), "air".to_owned()));
            }
            let pose = shifted(room.pose);
            plan.pieces.push(Piece { template: room.template.template.clone(), pose, fills });
            let entrance = room.entrance.map(|(parent, door)| (parent, door.beyond() + offset));
            plan.rooms.push(PlacedRoom { id: room.template.id.clone(), shape: Shape::of_box(pose.area()), entrance });
            for marker in &room.template.markers {
                plan.mark(dungeon, marker, pose, index);
            }
        }
        Some(plan)
    }

    fn mark(&mut self, dungeon: &Dungeon, marker: &Marker, pose: Pose, room: usize) {
        let (id, spot) = (marker.id.clone(), pose.place_spot(marker.spot));
        match marker.kind {
            MarkerKind::Mob => {
                let mut in_room = self.sites.iter_mut().rev().take_while(|site| site.room == Some(room));
                match in_room.find(|site| site.mob == id) {
                    Some(site) => site.positions.push(spot.at),
                    None => self.sites.push(PlacedSite { mob: id, room: Some(room), positions: vec![spot.at] }),
                }
            }
            // Only the first marker of an NPC counts.
            MarkerKind::Npc if self.npcs.iter().any(|npc| npc.id == id) => {}
            MarkerKind::Npc => self.npcs.push(PlacedNpc::new(dungeon, &id, marker.spot, pose)),
            MarkerKind::Chest => self.chests.push(PlacedChest { id, spot, anchor: None }),
        }
    }
}

/// Parts small enough to copy within a tick.
fn in_pieces(template: &str, bounds: Area, offset: BlockPos) -> impl Iterator<Item = Piece> {
    let side = match bounds.size().y {
        ..=16 => 64,
        17..=64 => 32,
        _ => 16,
    };
    let piece = move |tile| Piece { template: template.to_owned(), pose: Pose::moved(tile, offset), fills: Vec::new() };
    bounds.tiles(side).map(piece)
}
