//! The count of mobs once a second: who leaves, who burns, and how many more may come.

use std::collections::BTreeMap;

use mortar_sdk::entities::{EntityInfo, Slot};
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::spawning::{ROOM_FOR_ANIMALS, ROOM_FOR_MONSTERS};
use super::{Resident, Survival, above, herds, lands, pass_over};
use crate::rules::plain;
use crate::rules::wildlife::{self, ANIMAL_RANGE, MONSTER_RANGE};

const TICKS_BETWEEN_COUNTS: u64 = 20;
const BURNING_TICKS: u32 = 160;
/// Each leaving animal's surroundings are searched for fences. The others leave at the next count.
const MOST_ANIMALS_LEAVING: usize = 64;
/// Among this many entities nearest to each player, the undead of no plugin burn too.
const MOST_STRANGERS: usize = 32;

/// One of the plugin's own mobs.
pub struct Mob {
    pub id: EntityId,
    pub info: EntityInfo,
}

impl Mob {
    pub fn kind(&self) -> &str {
        plain(&self.info.kind)
    }
}

/// Returns how many monsters and animals each world has.
pub fn count() -> BTreeMap<WorldId, (usize, usize)> {
    let (mut counts, (monsters, animals)) = (BTreeMap::<_, (usize, usize)>::new(), own_mobs());
    monsters.iter().for_each(|mob| counts.entry(mob.info.in_world).or_default().0 += 1);
    animals.iter().for_each(|mob| counts.entry(mob.info.in_world).or_default().1 += 1);
    counts
}

/// Says whether any mob may be left in the worlds.
pub fn tick(survival: &mut Survival, residents: &[Resident], now: u64) -> bool {
    if !now.is_multiple_of(TICKS_BETWEEN_COUNTS) {
        return true;
    }
    let mut places = BTreeMap::<WorldId, Vec<Vec3>>::new();
    residents.iter().for_each(|resident| places.entry(resident.world).or_default().push(resident.position));
    let players_near = |mob: &Mob| places.get(&mob.info.in_world).map_or(&[][..], Vec::as_slice);
    let ((mut monsters, mut animals), mut dice) = (own_mobs(), Dice::from_stream());

    let leaves = |mob: &mut Mob| wildlife::monster_leaves(mob.info.position, players_near(mob), &mut dice);
    monsters.extract_if(.., leaves).for_each(|mob| _ = entities::remove(mob.id));
    let is_far =
        |mob: &mut Mob| !players_near(mob).iter().any(|&at| wildlife::is_within(ANIMAL_RANGE, at, mob.info.position));
    let far: Vec<Mob> = animals.extract_if(.., is_far).take(MOST_ANIMALS_LEAVING).collect();
    far.iter().for_each(|mob| _ = pass_over(herds::put_away(survival, mob)));
    herds::tend(survival, residents, &animals, now);

    for resident in residents {
        let room = |cap: u32, mobs: &[Mob], range| {
            let is_near = |mob: &&Mob| {
                mob.info.in_world == resident.world && wildlife::is_within(range, resident.position, mob.info.position)
            };
            (cap as usize).saturating_sub(mobs.iter().filter(is_near).count()) as f64
        };
        ROOM_FOR_MONSTERS.set(resident.id, room(survival.settings.monsters_per_player, &monsters, MONSTER_RANGE));
        ROOM_FOR_ANIMALS.set(resident.id, room(survival.settings.animals_per_player, &animals, ANIMAL_RANGE));
    }
    for &world in places.keys().filter(|&&world| lands::sky_of(world).is_ok_and(|sky| sky.burns_the_undead())) {
        let has_monsters = survival.lands.get(world).is_some_and(|land| land.has_monsters);
        let strangers = if has_monsters { strangers(world, &places[&world]) } else { Vec::new() };
        let here = monsters.iter().filter(|mob| mob.info.in_world == world).chain(&strangers);
        here.filter(|mob| wildlife::burns_by_day(mob.kind())).for_each(|mob| _ = pass_over(scorch(survival, mob)));
    }
    !monsters.is_empty() || !animals.is_empty()
}

/// Lists the plugin's monsters and its animals. Its arrows and its dropped items are neither.
fn own_mobs() -> (Vec<Mob>, Vec<Mob>) {
    let (animals, mut others): (Vec<Mob>, Vec<Mob>) =
        entities::owned().into_iter().filter_map(describe).partition(|mob| wildlife::is_animal(mob.kind()));
    others.retain(|mob| wildlife::is_monster(mob.kind()));
    (others, animals)
}

/// Lists the entities of no plugin near some players, such as a zombie from `summon`.
fn strangers(world: WorldId, players: &[Vec3]) -> Vec<Mob> {
    let near = |&at| entities::nearby(world, at, wildlife::NEAREST_SPAWN).into_iter().flatten().take(MOST_STRANGERS);
    players.iter().flat_map(near).filter_map(describe).filter(|mob| mob.info.owner.is_none()).collect()
}

fn describe(id: EntityId) -> Option<Mob> {
    Some(Mob { id, info: entities::info(id).ok()? })
}

fn scorch(survival: &Survival, mob: &Mob) -> Result {
    let (world, feet) = (mob.info.in_world, mob.info.position.block());
    if survival.palette.is_under_sky(world, above(feet, 1))?
        && !survival.palette.at(world, feet)?.has_water()
        && entities::equipment(mob.id, Slot::Head)?.is_none()
    {
        entities::set_burning(mob.id, BURNING_TICKS)?;
    }
    Ok(())
}
