//! The animals that players keep. An entity holds its chunk in memory, so far ones are stored until a player is back.

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use serde::{Deserialize, Serialize};

use super::population::Mob;
use super::{Resident, Survival, forget_places, gear, harvest, is_mortal, key_of, pass_over, spawning};
use crate::rules::breeding::{self, LURING_RANGE, Life, MATING_RANGE};
use crate::rules::{block::Block, plain};

/// Stored animals come back within this many chunks of a player, which is well inside the range at which they leave.
const RETURN_CHUNKS: i32 = 3;
const TICKS_BETWEEN_RETURNS: u64 = 20;
const MOST_RETURNING: usize = 128;
/// No more are born while this many are kept near players.
const MOST_KEPT: usize = 1_000;
const MOST_LOVERS: usize = 64;
/// An animal is in a pen if a fence stands within this many blocks of it, in two of the four directions.
const PEN_REACH: i32 = 16;

#[derive(Serialize, Deserialize)]
struct Stored {
    kind: String,
    position: Vec3,
    yaw: f32,
    health: f64,
    name: Option<String>,
    life: Life,
}

pub struct Herds {
    /// The animals in the worlds that were fed, bred or penned.
    kept: DurableMap<EntityId, Life>,
    /// Those that no player is near, by chunk.
    stored: DurableMap<String, Vec<Stored>>,
}

impl Herds {
    pub fn open() -> Result<Self> {
        Ok(Self { kept: DurableMap::open_whole("kept-animals")?, stored: DurableMap::open_lazily("stored-animals") })
    }

    pub fn is_baby(&self, animal: EntityId) -> bool {
        self.kept.get(&animal).is_some_and(|life| life.grown_at.is_some())
    }

    pub fn forget_world(&mut self, world: WorldId) -> Result {
        forget_places(&mut self.stored, world)
    }
}

pub fn take_click(survival: &mut Survival, click: Interaction) -> Result<Verdict> {
    let (Clicked::Entity(animal), Some(held)) = (click.target, &click.held) else { return Ok(Verdict::Allow) };
    let is_taken =
        survival.lands.has(click.in_world) && pass_over(offer(survival, click.player, animal, held)) == Some(true);
    Ok(if is_taken { Verdict::Deny } else { Verdict::Allow })
}

/// Has animals follow food, mate and grow up.
pub fn tend(survival: &mut Survival, residents: &[Resident], animals: &[Mob], now: u64) {
    let held: Vec<_> =
        residents.iter().filter_map(|it| Some((it, gear::held_by(it.id)?.item_name().to_owned()))).collect();
    for animal in animals {
        let lures = |(player, item): &&(&Resident, String)| {
            player.world == animal.info.in_world
                && player.position.distance(animal.info.position) <= LURING_RANGE
                && breeding::eats(animal.kind(), item)
        };
        let leader = held.iter().find(lures).map(|(player, _)| player.id);
        if mobs::target(animal.id).is_ok_and(|target| target != leader) {
            pass_over(mobs::set_target(animal.id, leader).map_err(Failure::from));
        }
    }

    let kept = &mut survival.herds.kept;
    let (ids, lives): (Vec<EntityId>, Vec<Life>) = kept.iter().unzip();
    let mut lovers = Vec::new();
    for ((id, life), exists) in ids.iter().copied().zip(lives).zip(columns::exist(&ids)) {
        if !exists {
            kept.remove(&id);
        } else if life.grown_at.is_some_and(|at| at <= now) && entities::set_baby(id, false).is_ok() {
            kept.insert(id, Life::default());
        } else if let Some(feeder) = life.in_love_through(now).filter(|_| lovers.len() < MOST_LOVERS) {
            lovers.extend(entities::info(id).map(|info| (Mob { id, info }, feeder)));
        }
    }
    while let Some((one, feeder)) = lovers.pop().filter(|_| survival.herds.kept.len() < MOST_KEPT) {
        let suits = |(other, _): &(Mob, EntityId)| {
            (&other.info.kind, other.info.in_world) == (&one.info.kind, one.info.in_world)
                && other.info.position.distance(one.info.position) <= MATING_RANGE
        };
        if let Some(mate) = lovers.iter().position(suits) {
            pass_over(breed(survival, [one, lovers.remove(mate).0], feeder, now));
        }
    }
}

/// Takes an animal out of its world. One that players keep is stored, and a wild one is gone.
pub fn put_away(survival: &mut Survival, animal: &Mob) -> Result {
    let info = &animal.info;
    // In land that cannot be read, it may well be in a pen.
    let is_kept = || info.name.is_some() || is_penned(survival, info.in_world, info.position.block()) != Ok(false);
    let life = survival.herds.kept.get(&animal.id).copied().or_else(|| is_kept().then(Life::default));
    entities::remove(animal.id)?;
    if let Some(life) = life {
        let (herds, key) = (&mut survival.herds, chunk_key(info.in_world, info.position.block(), (0, 0)));
        let mut herd = herds.stored.remove(&key).unwrap_or_default();
        let (kind, name) = (animal.kind().to_owned(), info.name.clone());
        herd.push(Stored { kind, position: info.position, yaw: info.yaw, health: info.health, name, life });
        herds.stored.insert(key, herd);
        herds.kept.remove(&animal.id);
    }
    Ok(())
}

/// Puts back the stored animals near the players whose turn it is.
pub fn bring_back(Survival { herds, .. }: &mut Survival, residents: &[Resident], now: u64) {
    let mut allowance = MOST_RETURNING;
    for player in residents.iter().skip((now % TICKS_BETWEEN_RETURNS) as usize).step_by(TICKS_BETWEEN_RETURNS as usize)
    {
        let reach = || -RETURN_CHUNKS..=RETURN_CHUNKS;
        for offset in reach().flat_map(|x| reach().map(move |z| (x, z))) {
            let key = chunk_key(player.world, player.position.block(), offset);
            let Some(mut herd) = (allowance > 0).then(|| herds.stored.remove(&key)).flatten() else { continue };
            while let Some((id, life)) =
                herd.last().filter(|_| allowance > 0).and_then(|it| pass_over(revive(player.world, it)))
            {
                herds.kept.insert(id, life);
                herd.pop();
                allowance -= 1;
            }
            if !herd.is_empty() {
                herds.stored.insert(key, herd);
            }
        }
    }
}

/// Offers an animal what a player holds, and says whether that was the click's use.
fn offer(survival: &mut Survival, player: EntityId, animal: EntityId, held: &ItemStack) -> Result<bool> {
    let info = entities::info(animal)?;
    let (kind, life) = (plain(&info.kind), survival.herds.kept.get(&animal).copied().unwrap_or_default());
    if info.owner.as_ref().is_some_and(|owner| owner != Survival::NAME) {
        return Ok(false);
    } else if kind == "cow" && held.item_name() == "bucket" && life.grown_at.is_none() {
        return milk(player, info.in_world, info.position).map(|()| true);
    }
    let is_food = breeding::eats(kind, held.item_name());
    if let Some(life) = life.fed(player, worlds::current_tick()).filter(|_| is_food) {
        gear::use_up_one(player)?;
        survival.herds.kept.insert(animal, life);
        let sign = if life.grown_at.is_some() { "happy_villager" } else { "heart" };
        pass_over(
            display::puff(info.in_world, sign, info.position + Vec3::UP, 5, Vec3::splat(0.4)).map_err(Failure::from),
        );
    }
    // A carrot is then not eaten by the player instead.
    Ok(is_food)
}

fn milk(player: EntityId, world: WorldId, cow: Vec3) -> Result {
    let milk = ItemStack::of("milk_bucket");
    if is_mortal(player) && gear::held_by(player).is_some_and(|buckets| buckets.count == 1) {
        entities::set_equipment(player, entities::Slot::MainHand, Some(&milk))?;
    } else if players::give(player, &milk)? == 0 {
        gear::use_up_one(player)?;
    }
    Ok(display::play_sound(world, cow, "entity.cow.milk", 1.0, 1.0)?)
}

fn breed(survival: &mut Survival, parents: [Mob; 2], feeder: EntityId, now: u64) -> Result {
    let (world, position) = (parents[0].info.in_world, parents[0].info.position);
    let baby = spawning::spawn(world, parents[0].kind(), position)?;
    survival.herds.kept.insert(baby, Life::newborn(now));
    parents.iter().for_each(|parent| _ = survival.herds.kept.insert(parent.id, Life::after_mating(now)));
    entities::set_baby(baby, true)?;
    harvest::give_experience(feeder, Dice::from_stream().whole(1, 7));
    entities::review_spawns(&[baby], "breeding")?;
    Ok(display::puff(world, "heart", position + Vec3::UP, 7, Vec3::splat(0.5))?)
}

fn revive(world: WorldId, stored: &Stored) -> Result<(EntityId, Life)> {
    let id = spawning::spawn(world, &stored.kind, stored.position)?;
    let restore = || -> Result {
        entities::set_baby(id, stored.life.grown_at.is_some())?;
        entities::set_health(id, stored.health)?;
        entities::set_look(id, stored.yaw, 0.0)?;
        Ok(entities::set_name(id, stored.name.as_deref())?)
    };
    // It is in the world now, so it must leave the store whatever else fails.
    pass_over(restore());
    Ok((id, stored.life))
}

/// Only fences count, since generated land has none: an animal in a natural pit is wild.
fn is_penned(survival: &Survival, world: WorldId, at: BlockPos) -> Result<bool> {
    let mut fenced_sides = 0;
    for (x, z) in [(-PEN_REACH, 0), (PEN_REACH, 0), (0, -PEN_REACH), (0, PEN_REACH)] {
        let line = (at + BlockPos::new(x.min(0), -2, z.min(0)), at + BlockPos::new(x.max(0), 2, z.max(0)));
        fenced_sides += usize::from(survival.palette.survey(world, line, Block::is_fence)?.contains(&true));
    }
    Ok(fenced_sides >= 2)
}

fn chunk_key(world: WorldId, at: BlockPos, (x, z): (i32, i32)) -> String {
    key_of(world, BlockPos::new((at.x >> 4) + x, 0, (at.z >> 4) + z))
}
