//! Monsters appear in the dark, and animals on grass. Players take turns, so the work in a tick is the same for any number.

use mortar_sdk::entities::{Slot, Traits};
use mortar_sdk::mobs::{Habits, Instincts};
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::palette::around;
use super::{Resident, Survival, above, is_on, lands, notes::Note, pass_over};
use crate::rules::wildlife::{self, FURTHEST_SPAWN, NEAREST_SPAWN, SPAWN_HEIGHT, Species};
use crate::rules::{block::Block, plain};

/// How many more of each may appear around a player, as of the last count.
pub const ROOM_FOR_MONSTERS: Note = Note("room-for-monsters");
pub const ROOM_FOR_ANIMALS: Note = Note("room-for-animals");
/// A turn may ask for the light of one chunk, which is dear.
const TICKS_PER_TURN: u64 = 4;
/// However few players there are, each gets a turn for monsters once a second, and one for animals in five.
const LEAST_TURNS_FOR_MONSTERS: usize = 5;
const LEAST_TURNS_FOR_ANIMALS: usize = 25;
const COLUMNS_PER_TURN: usize = 4;
/// The members of a group stand within this many blocks of the first.
const GROUP_SPREAD: u32 = 3;

/// One player's turn.
struct Turn<'a> {
    survival: &'a Survival,
    player: Resident,
    /// Nothing appears near these places: the world's players, and its spawn.
    shunned: Vec<Vec3>,
    dice: Dice,
}

pub fn tick(survival: &Survival, residents: &[Resident], now: u64) {
    let whose = |least_turns: usize| residents.get((now / TICKS_PER_TURN) as usize % residents.len().max(least_turns));
    let (player, is_for_monsters) = match now % TICKS_PER_TURN {
        1 => (whose(LEAST_TURNS_FOR_MONSTERS), true),
        3 => (whose(LEAST_TURNS_FOR_ANIMALS), false),
        _ => return,
    };
    if let Some(&player) = player.filter(|player| player.mode != GameMode::Spectator) {
        pass_over(take_turn(survival, residents, player, is_for_monsters));
    }
}

/// Makes a mob that behaves as its kind does in the game.
pub fn spawn(world: WorldId, kind: &str, position: Vec3) -> Result<EntityId> {
    let mut behaviour = mobs::usual_behaviour(kind)?;
    // An animal's target is the player whom it follows.
    behaviour.habits.set(Habits::ATTACKS, !wildlife::is_animal(kind));
    behaviour.habits.set(Habits::BREAKS_BLOCKS, kind == "creeper");
    behaviour.damage = wildlife::damage_at(&worlds::info(world)?.difficulty, behaviour.damage);
    let mob = entities::spawn(world, kind, position)?;
    let finish = || -> Result {
        entities::set_traits(mob, Traits::PHYSICS | Traits::GRAVITY | Traits::JOSTLES)?;
        entities::set_equipment(mob, Slot::MainHand, wildlife::weapon_of(kind).map(ItemStack::of).as_ref())?;
        mobs::set_behaviour(mob, Some(behaviour))?;
        Ok(mobs::set_instincts(mob, Instincts::all())?)
    };
    // A caller tries again after a failure, so that must leave no mob behind.
    finish().map(|()| mob).inspect_err(|_| _ = entities::remove(mob))
}

fn take_turn(survival: &Survival, residents: &[Resident], player: Resident, is_for_monsters: bool) -> Result {
    let (world, room) = (player.world, if is_for_monsters { ROOM_FOR_MONSTERS } else { ROOM_FOR_ANIMALS });
    let (most, info) = (room.of(player.id) as usize, worlds::info(world)?);
    let has_monsters = survival.lands.get(world).is_some_and(|land| land.has_monsters) && info.difficulty != "peaceful";
    if most == 0 || !is_on(world, "spawn_mobs") || (is_for_monsters && !has_monsters) {
        return Ok(());
    }
    let here = residents.iter().filter(|other| other.world == world && other.mode != GameMode::Spectator);
    let shunned = here.map(|other| other.position).chain([info.spawn]).collect();
    let mut turn = Turn { survival, player, shunned, dice: Dice::from_stream() };
    let Some((species, places)) = (if is_for_monsters { turn.find_monsters() } else { turn.find_animals() })? else {
        return Ok(());
    };
    let mut group = Vec::new();
    for place in places.into_iter().take(most) {
        let mob = spawn(world, species.kind, place.bottom_centre())?;
        entities::set_look(mob, turn.dice.between(-180.0, 180.0) as f32, 0.0)?;
        group.push(mob);
    }
    room.add(player.id, -(group.len() as f64));
    Ok(entities::review_spawns(&group, "natural")?)
}

impl Turn<'_> {
    fn find_monsters(&mut self) -> Result<Option<(Species, Vec<BlockPos>)>> {
        let (world, sky) = (self.player.world, lands::sky_of(self.player.world)?);
        for _ in 0..COLUMNS_PER_TURN {
            let Some(first) = self.pick_floor(wildlife::bears_monsters)? else { continue };
            let is_outdoors = self.survival.palette.is_under_sky(world, first)?;
            if is_outdoors && sky.is_day() {
                continue;
            }
            let species = wildlife::pick_monster(plain(&worlds::biome_at(world, first)?), is_outdoors, &mut self.dice);
            let mut places = self.group_at(first, species, wildlife::bears_monsters)?;
            // The light of one chunk is paid for once.
            places.retain(|place| (place.x >> 4, place.z >> 4) == (first.x >> 4, first.z >> 4));
            places.retain(|&place| {
                worlds::light_at(world, place)
                    .is_ok_and(|light| sky.is_dark_enough(light.sky, light.block, &mut self.dice))
            });
            return Ok(Some((species, places)).filter(|(_, places)| !places.is_empty()));
        }
        Ok(None)
    }

    fn find_animals(&mut self) -> Result<Option<(Species, Vec<BlockPos>)>> {
        for _ in 0..COLUMNS_PER_TURN {
            let Some(first) = self.pick_floor(wildlife::bears_animals)? else { continue };
            if self.survival.palette.is_under_sky(self.player.world, first)? {
                let species = wildlife::pick_animal(&mut self.dice);
                return Ok(Some((species, self.group_at(first, species, wildlife::bears_animals)?)));
            }
        }
        Ok(None)
    }

    /// Picks a column near the player, and in it one of the places where a mob could stand.
    fn pick_floor(&mut self, bears: fn(&Block) -> bool) -> Result<Option<BlockPos>> {
        let low =
            self.player.position.block() + self.offset(FURTHEST_SPAWN as u32) + BlockPos::new(0, -SPAWN_HEIGHT, 0);
        let judge = |block: &Block| (bears(block), block.is_open());
        let column = self.survival.palette.survey(self.player.world, (low, above(low, 2 * SPAWN_HEIGHT)), judge)?;
        let floors = (1..).zip(column.windows(2)).filter(|(_, pair)| pair[0].0 && pair[1].1);
        let places: Vec<_> = floors.map(|(up, _)| above(low, up)).filter(|&place| self.is_lonely(place)).collect();
        Ok(places.get(self.dice.index(places.len())).copied())
    }

    fn group_at(&mut self, first: BlockPos, species: Species, bears: fn(&Block) -> bool) -> Result<Vec<BlockPos>> {
        let (world, palette, mut places) = (self.player.world, &self.survival.palette, Vec::new());
        for member in 0..self.dice.whole(species.group.0, species.group.1) {
            let place = first + self.offset(if member == 0 { 0 } else { GROUP_SPREAD });
            let body = around(place, species.margin, (0, species.height - 1));
            if !places.contains(&place)
                && self.is_lonely(place)
                && bears(&*palette.at(world, above(place, -1))?)
                && !palette.survey(world, body, Block::is_open)?.contains(&false)
            {
                places.push(place);
            }
        }
        Ok(places)
    }

    fn is_lonely(&self, place: BlockPos) -> bool {
        self.shunned.iter().all(|other| other.distance(place.bottom_centre()) >= NEAREST_SPAWN)
    }

    fn offset(&mut self, most: u32) -> BlockPos {
        let [x, z] = [(); 2].map(|()| self.dice.whole(0, 2 * most) as i32 - most as i32);
        BlockPos::new(x, 0, z)
    }
}
