//! Joining room templates door to door, from a seed.

use fastrand::Rng;
use mortar_sdk::BlockPos;

use super::dungeon::{Door, Generator, Role, RoomTemplate};
use super::geometry::{Area, ORIGIN, Pose};

const START_CORNER: BlockPos = BlockPos::new(0, 64, 0);
/// Rooms stay within the world's height, and well inside a slot.
const REACH: Area = Area { min: BlockPos::new(-256, -64, -256), max: BlockPos::new(256, 319, 256) };
/// Templates that cannot be joined must fail within a command's fuel.
const MOST_TRIES: u32 = 8_000;

/// A tree of rooms. The start is first, and each other room follows the one that it hangs on.
#[derive(Debug, Default, PartialEq)]
pub struct Layout<'a> {
    pub rooms: Vec<LaidRoom<'a>>,
    /// The doors that lead nowhere.
    pub dead_doors: Vec<Door>,
}

#[derive(Debug, PartialEq)]
pub struct LaidRoom<'a> {
    pub template: &'a RoomTemplate,
    pub pose: Pose,
    pub area: Area,
    /// The room before it, and that room's door to it.
    pub entrance: Option<(usize, Door)>,
    depth: u32,
}

struct Builder<'a> {
    generator: &'a Generator,
    rng: Rng,
    tries_left: u32,
    layout: Layout<'a>,
    open_doors: Vec<(usize, Door)>,
    uses: Vec<usize>,
}

/// Lays rooms out from a seed. Returns `None` if the templates would not make enough rooms.
pub fn generate(generator: &Generator, seed: u64) -> Option<Layout<'_>> {
    let (layout, open_doors, uses) = Default::default();
    let mut builder =
        Builder { generator, rng: Rng::with_seed(seed), tries_left: MOST_TRIES, layout, open_doors, uses };
    while builder.spend_try() {
        if builder.attempt().is_some() {
            builder.layout.dead_doors.extend(builder.open_doors.iter().map(|(_, door)| door));
            return Some(builder.layout);
        }
    }
    None
}

impl<'a> Builder<'a> {
    fn attempt(&mut self) -> Option<()> {
        let Generator { min_rooms, max_rooms, templates, .. } = self.generator;
        (self.layout, self.open_doors, self.uses) = (Layout::default(), Vec::new(), vec![0; templates.len()]);
        let start = self.draw(&mut self.candidates(|role| matches!(role, Role::Start { .. })))?;
        self.lay(start, Pose { source: templates[start].bounds, turns: 0, corner: START_CORNER }, None);

        let has_end = templates.iter().any(|template| template.role == Role::End);
        let wanted = self.rng.u32(min_rooms..=max_rooms) as usize - usize::from(has_end);
        while self.layout.rooms.len() < wanted && !self.open_doors.is_empty() {
            // Favouring the newest doors makes passages rather than a clump.
            let count = self.open_doors.len() as u32;
            let newest = self.rng.u32(0..count).max(self.rng.u32(0..count));
            self.extend(newest as usize, Role::Room);
        }
        if has_end {
            self.open_doors.sort_by_key(|&(room, _)| self.layout.rooms[room].depth);
            while !self.extend(self.open_doors.len().checked_sub(1)?, Role::End) {}
        }
        (self.layout.rooms.len() >= *min_rooms as usize).then_some(())
    }

    /// Hangs a room on an open door. If none fits, the door is dead.
    fn extend(&mut self, open_door: usize, role: Role) -> bool {
        let (parent, door) = self.open_doors.remove(open_door);
        let mut candidates = if self.spend_try() { self.candidates(|other| other == role) } else { Vec::new() };
        while let Some(choice) = self.draw(&mut candidates) {
            let template = &self.generator.templates[choice];
            let first = self.rng.u32(0..template.doors.len().max(1) as u32) as usize;
            for own in template.doors[first..].iter().chain(&template.doors[..first]) {
                let turns = own.facing.turns_to(door.facing.turned(2));
                let turned = Pose { source: template.bounds, turns, corner: ORIGIN };
                let pose = Pose { corner: door.beyond() - turned.place(own.at), ..turned };
                if self.spend_try() && self.is_free(pose.area()) {
                    self.lay(choice, pose, Some((parent, door)));
                    return true;
                }
            }
        }
        self.layout.dead_doors.push(door);
        false
    }

    fn lay(&mut self, choice: usize, pose: Pose, entrance: Option<(usize, Door)>) {
        let (template, rooms) = (&self.generator.templates[choice], &mut self.layout.rooms);
        let doors =
            template.doors.iter().map(|own| Door { at: pose.place(own.at), facing: own.facing.turned(pose.turns) });
        let exits = doors.filter(|own| entrance.is_none_or(|(_, door)| door.beyond() != own.at));
        self.open_doors.extend(exits.map(|door| (rooms.len(), door)));
        let depth = entrance.map_or(0, |(parent, _)| rooms[parent].depth + 1);
        rooms.push(LaidRoom { template, pose, area: pose.area(), entrance, depth });
        self.uses[choice] += 1;
    }

    fn is_free(&self, area: Area) -> bool {
        REACH.joined(area) == REACH && !self.layout.rooms.iter().any(|room| room.area.overlaps(area))
    }

    fn candidates(&self, fits: impl Fn(Role) -> bool) -> Vec<usize> {
        let is_candidate = |&index: &usize| {
            let template = &self.generator.templates[index];
            fits(template.role) && template.max_uses.is_none_or(|most| self.uses[index] < most)
        };
        (0..self.uses.len()).filter(is_candidate).collect()
    }

    /// Takes a template out of `candidates`, by weight.
    fn draw(&mut self, candidates: &mut Vec<usize>) -> Option<usize> {
        let weight = |&index: &usize| self.generator.templates[index].weight;
        let total: u32 = candidates.iter().map(weight).sum();
        let mut ticket = (total > 0 && self.tries_left > 0).then(|| self.rng.u32(0..total))?;
        let is_winner = |index| ticket.checked_sub(weight(index)).map(|rest| ticket = rest).is_none();
        let place = candidates.iter().position(is_winner)?;
        Some(candidates.remove(place))
    }

    fn spend_try(&mut self) -> bool {
        self.tries_left.checked_sub(1).map(|left| self.tries_left = left).is_some()
    }
}

impl Door {
    /// The block on the other side of the wall.
    pub fn beyond(self) -> BlockPos {
        self.at + self.facing.steps(1)
    }

    /// The blocks of the doorway in its own wall.
    pub fn opening(self, generator: &Generator) -> Area {
        let half = self.facing.turned(1).steps(generator.door_width / 2);
        let top = self.at + BlockPos::new(0, generator.door_height - 1, 0);
        Area::between(self.at - half, top + half)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::files::tests::sample;
    use crate::rules::dungeon::Ground;

    fn catacombs() -> Generator {
        match sample("catacombs").ground {
            Ground::Generated(generator) => generator,
            Ground::Fixed { .. } => panic!("the catacombs are generated"),
        }
    }

    /// Worked out from the templates' own doors, not from what the generator says that it joined.
    fn are_joined(a: &LaidRoom, b: &LaidRoom) -> bool {
        let doors = |room: &LaidRoom| -> Vec<_> {
            let placed = |door: &Door| (room.pose.place(door.at), room.pose.place(door.beyond()));
            room.template.doors.iter().map(placed).collect()
        };
        doors(a).iter().any(|&(inside, outside)| doors(b).contains(&(outside, inside)))
    }

    #[test]
    fn a_thousand_layouts_are_connected_and_do_not_overlap() {
        let (generator, mut turns, mut sizes) = (catacombs(), BTreeSet::new(), BTreeSet::new());
        for seed in 0..1_000 {
            let rooms = generate(&generator, seed).unwrap().rooms;
            for (index, room) in rooms.iter().enumerate().skip(1) {
                assert!(are_joined(room, &rooms[..index][room.entrance.unwrap().0]), "seed {seed}, room {index}");
                assert!(rooms[..index].iter().all(|other| !other.area.overlaps(room.area)), "seed {seed}");
                turns.insert(room.pose.turns);
            }
            assert_eq!(rooms.iter().position(|room| room.template.role == Role::End), Some(rooms.len() - 1));
            for template in &generator.templates {
                let uses = rooms.iter().filter(|room| room.template.id == template.id).count();
                assert!(template.max_uses.is_none_or(|most| uses <= most), "seed {seed}: {}", template.id);
            }
            sizes.insert(rooms.len() as u32);
        }
        assert_eq!(turns.len(), 4);
        assert_eq!(sizes, (generator.min_rooms..=generator.max_rooms).collect());
    }

    #[test]
    fn weights_set_how_often_a_room_is_drawn() {
        let mut generator = catacombs();
        let (start, room) = (generator.templates[0].clone(), generator.templates[1].clone());
        let weighted = |id: &str, weight| RoomTemplate { id: id.into(), weight, max_uses: None, ..room.clone() };
        generator.templates = vec![start, weighted("common", 3), weighted("rare", 1)];
        (generator.min_rooms, generator.max_rooms) = (2, 2);
        let common = (0..1_000).filter(|&seed| generate(&generator, seed).unwrap().rooms[1].template.id == "common");
        assert!((700..800).contains(&common.count()));
    }

    #[test]
    fn templates_that_cannot_make_enough_rooms_give_up() {
        let mut generator = catacombs();
        generator.templates.iter_mut().for_each(|template| template.doors.truncate(1));
        assert_eq!(generate(&generator, 0), None);
    }
}
