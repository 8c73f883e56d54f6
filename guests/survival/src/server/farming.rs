//! Hoes, bone meal and planting. Each change waits for the hooks, so that a claim has its say.

use mortar_sdk::entities::Slot;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use mortar_sdk::{BlockClick, Face};
use serde::{Deserialize, Serialize};

use super::{Survival, above, forget_places, gear, is_mortal, key_of, palette, pass_over};
use crate::rules::trees::{self, Tree};
use crate::rules::{block::Block, crops};

/// A change that has been asked for.
#[derive(Serialize, Deserialize)]
struct Job {
    block: BlockState,
    means: Means,
    /// The block is the foot of this tree, whose rest follows if it is allowed.
    tree: Option<Tree>,
}

#[derive(Serialize, Deserialize)]
enum Means {
    Nature,
    Hoe,
    /// This was taken for it, and goes back if it is refused.
    BoneMeal(Option<ItemStack>),
}

pub struct Farms {
    jobs: DurableMap<String, Job>,
    /// The key of the player who planted each sapling. Its tree grows in their name, and so may grow on their land.
    planters: DurableMap<String, String>,
}

impl Farms {
    pub fn open() -> Result<Self> {
        Ok(Self { jobs: DurableMap::open_whole("farm-jobs")?, planters: DurableMap::open_lazily("planters") })
    }

    /// Stops waiting for answers, which will not be heard.
    pub fn drop_jobs(&mut self) {
        self.jobs.clear();
    }

    pub fn forget_world(&mut self, world: WorldId) -> Result {
        forget_places(&mut self.planters, world)
    }
}

pub fn take_click(survival: &mut Survival, click: BlockClick) -> Result<Verdict> {
    let Some(held) = click.held.as_ref().filter(|_| click.right && survival.lands.has(click.in_world)) else {
        return Ok(Verdict::Allow);
    };
    let builds = |info: players::PlayerInfo| matches!(info.game_mode, GameMode::Survival | GameMode::Creative);
    let is_taken = match held.item_name() {
        _ if !players::info(click.player).is_ok_and(builds) => None,
        "bone_meal" => pass_over(fertilise(survival, &click, held)),
        hoe if hoe.ends_with("_hoe") && click.face != Face::Down => pass_over(till(survival, &click)),
        _ => None,
    };
    Ok(if is_taken == Some(true) { Verdict::Deny } else { Verdict::Allow })
}

/// Lets a sapling that chance has picked take its next step.
pub fn grow_sapling(survival: &mut Survival, world: WorldId, at: BlockPos, dice: &mut Dice) -> Result {
    let sapling = survival.palette.at(world, at)?;
    match next_step(survival, world, at, &sapling, dice)? {
        (name, None) => palette::put(world, at, &name),
        (name, tree) => {
            let planter = survival.farms.planters.get(&key_of(world, at)).and_then(|key| players::lookup(key)?.online);
            let change = BlockChange { in_world: world, position: at, block: blocks::state_of(&name)?, actor: planter };
            ask(survival, change, Means::Nature, tree).map(drop)
        }
    }
}

pub fn block_placed(survival: &mut Survival, change: BlockChange, is_done: bool) -> Result {
    let key = key_of(change.in_world, change.position);
    if survival.farms.jobs.get(&key).is_some_and(|job| job.block == change.block) {
        survival.farms.jobs.remove(&key).map(|job| pass_over(finish(survival, job, change, is_done)));
    } else if is_done && survival.lands.has(change.in_world) {
        pass_over(plant(survival, change));
    }
    Ok(())
}

pub fn block_broken(survival: &mut Survival, BlockChange { in_world, position, block, .. }: BlockChange) -> Result {
    let block = survival.palette.of(block);
    if block.name.ends_with("_sapling") {
        survival.farms.planters.remove(&key_of(in_world, position));
    } else if crops::STALKS.contains(&block.name.as_str()) {
        let stump = survival.palette.at(in_world, above(position, -1))?;
        if stump.name == block.name {
            palette::put(in_world, above(position, -1), &stump.with("age", 1))?;
        }
    }
    Ok(())
}

fn plant(survival: &mut Survival, BlockChange { in_world, position, block: state, actor }: BlockChange) -> Result {
    let Some(planter) = actor.and_then(|actor| players::key(actor).ok()) else { return Ok(()) };
    let block = survival.palette.at(in_world, position)?;
    match block.name.as_str() {
        name if name != survival.palette.of(state).name => {}
        name if name.ends_with("_sapling") => drop(survival.farms.planters.insert(key_of(in_world, position), planter)),
        name if crops::STALKS.contains(&name) => palette::put(in_world, position, &block.with("age", 1))?,
        // The leaves of a tree that grows come with their distance from its trunk.
        _ if block.is_leaves() && block.number("distance") > trees::LEAF_REACH as u32 => {
            palette::put(in_world, position, &block.with("persistent", true))?;
        }
        _ => {}
    }
    Ok(())
}

fn till(survival: &mut Survival, click: &BlockClick) -> Result<bool> {
    let [ground, over] = [0, 1].map(|up| survival.palette.at(click.in_world, above(click.position, up)));
    match (crops::tilled(&ground?.name), over?.is_air()) {
        (Some(name), true) => ask(survival, change_by(click, name)?, Means::Hoe, None),
        _ => Ok(false),
    }
}

fn fertilise(survival: &mut Survival, click: &BlockClick, held: &ItemStack) -> Result<bool> {
    let (plant, mut dice) = (survival.palette.at(click.in_world, click.position)?, Dice::from_stream());
    let (name, tree) = match crops::age_after_bone_meal(&plant, &mut dice) {
        Some(age) => (plant.with("age", age), None),
        None if !plant.name.ends_with("_sapling") => return Ok(false),
        None if dice.chance(trees::CHANCE_WITH_BONE_MEAL) => {
            next_step(survival, click.in_world, click.position, &plant, &mut dice)?
        }
        None => (plant.with("stage", plant.number("stage")), None),
    };
    let spent = is_mortal(click.player).then(|| ItemStack { count: 1, ..held.clone() });
    if ask(survival, change_by(click, &name)?, Means::BoneMeal(spent), tree)? {
        gear::use_up_one(click.player)?;
    }
    Ok(true)
}

/// Returns what takes a sapling's place: an older one, or the foot of a tree that has room.
fn next_step(
    survival: &Survival,
    world: WorldId,
    at: BlockPos,
    sapling: &Block,
    dice: &mut Dice,
) -> Result<(String, Option<Tree>)> {
    if let Some(tree) = Tree::from_sapling(&sapling.name, dice).filter(|_| sapling.number("stage") > 0) {
        let trunk = survival.palette.survey(world, (above(at, 1), above(at, tree.height)), gives_way)?;
        if !trunk.contains(&false) {
            return Ok((format!("{}_log", tree.wood), Some(tree)));
        }
    }
    Ok((sapling.with("stage", 1), None))
}

fn gives_way(block: &Block) -> bool {
    block.is_air() || (block.is_leaves() && !block.is("persistent"))
}

fn change_by(click: &BlockClick, block: &str) -> Result<BlockChange> {
    let (block, actor) = (blocks::state_of(block)?, Some(click.player));
    Ok(BlockChange { in_world: click.in_world, position: click.position, block, actor })
}

/// Asks for a change, unless another is waiting at that place. Returns whether it did.
fn ask(survival: &mut Survival, change: BlockChange, means: Means, tree: Option<Tree>) -> Result<bool> {
    let key = key_of(change.in_world, change.position);
    if survival.farms.jobs.contains_key(&key) {
        return Ok(false);
    }
    blocks::request_replace(change, blocks::get_block(change.in_world, change.position)?)?;
    survival.farms.jobs.insert(key, Job { block: change.block, means, tree });
    Ok(true)
}

fn finish(survival: &mut Survival, job: Job, change: BlockChange, is_done: bool) -> Result {
    let (world, middle) = (change.in_world, change.position.bottom_centre() + Vec3::UP * 0.5);
    if let Some(tree) = job.tree.filter(|_| is_done) {
        survival.farms.planters.remove(&key_of(world, change.position));
        raise(survival, &tree, change)?;
    }
    match (job.means, change.actor, is_done) {
        (Means::BoneMeal(Some(spent)), Some(player), false) => drop(players::give(player, &spent)?),
        (Means::BoneMeal(_), _, true) => display::puff(world, "happy_villager", middle, 10, Vec3::splat(0.3))?,
        (Means::Hoe, Some(player), true) => {
            gear::wear_out(player, Slot::MainHand, |held| (held.ends_with("_hoe") && is_mortal(player)).into());
            display::play_sound(world, middle, "item.hoe.till", 1.0, 1.0)?;
        }
        _ => {}
    }
    Ok(())
}

/// Asks for all of a tree but its foot.
fn raise(survival: &Survival, tree: &Tree, foot: BlockChange) -> Result {
    let mut parts: Vec<_> = (1..tree.height).map(|y| (BlockPos::new(0, y, 0), foot.block)).collect();
    for (offset, steps) in tree.leaves(&mut Dice::from_stream()) {
        parts.push((offset, blocks::state_of(&format!("{}_leaves[distance={steps},persistent=false]", tree.wood))?));
    }
    for (offset, block) in parts {
        let change = BlockChange { position: foot.position + offset, block, ..foot };
        let there = blocks::get_block(foot.in_world, change.position)?;
        if gives_way(&survival.palette.of(there)) {
            blocks::request_replace(change, there)?;
        }
    }
    Ok(())
}
