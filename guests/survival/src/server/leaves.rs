//! Leaves decay after their logs have gone. Only the places where a log was broken are looked at.

use std::collections::VecDeque;

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use serde::{Deserialize, Serialize};

use super::{Survival, notes::Note, palette::around, pass_over};
use crate::rules::block::Block;
use crate::rules::trees::{self, LEAF_REACH, Part};

/// The tick in which leaves were last asked to break in a player's name, plus one.
const DECAY_TICK: Note = Note("decay-tick");
/// A crown goes in this many rounds.
const ROUNDS: u32 = 10;
const TICKS_BETWEEN_ROUNDS: u64 = 40;
const MOST_LEAVES_PER_ROUND: u32 = 128;
const MOST_FELLINGS: usize = 256;

/// A log that has gone from among leaves.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Felling {
    world: WorldId,
    log: BlockPos,
    /// The leaves go in this player's name, and so may go on their land.
    feller: Option<EntityId>,
    rounds_left: u32,
    due: u64,
}

/// The fellings that wait for their next round, earliest first.
pub struct Fellings(Durable<VecDeque<Felling>>);

impl Fellings {
    pub fn open() -> Result<Self> {
        Ok(Self(Durable::open("fellings")?))
    }
}

/// Says whether leaves that break in a player's name just now have decayed, rather than been cut.
pub fn decay_in_the_name_of(player: EntityId) -> bool {
    DECAY_TICK.of(player) > worlds::current_tick() as f64
}

pub fn block_broken(
    survival: &mut Survival,
    BlockChange { in_world: world, position: log, block, actor }: BlockChange,
) -> Result {
    if !survival.palette.of(block).is_log() || survival.fellings.0.len() >= MOST_FELLINGS {
        return Ok(());
    }
    let holds_leaves = |at| survival.palette.at(world, at).is_ok_and(|block| block.is_leaves());
    if trees::neighbours(log).into_iter().any(holds_leaves) {
        let feller = actor.filter(|&actor| players::info(actor).is_ok());
        let due = worlds::current_tick() + TICKS_BETWEEN_ROUNDS;
        survival.fellings.0.edit().push_back(Felling { world, log, feller, rounds_left: ROUNDS, due });
    }
    Ok(())
}

/// Does one round of one felling, at most.
pub fn tick(survival: &mut Survival, now: u64) {
    let Some(felling) = survival.fellings.0.front().copied().filter(|felling| felling.due <= now) else { return };
    let has_more = survival.lands.has(felling.world) && pass_over(decay(survival, felling, now)) == Some(true);
    let mut fellings = survival.fellings.0.edit();
    fellings.pop_front();
    if has_more && felling.rounds_left > 1 {
        fellings.push_back(Felling {
            rounds_left: felling.rounds_left - 1,
            due: now + TICKS_BETWEEN_ROUNDS,
            ..felling
        });
    }
}

/// Breaks a share of the leaves that have no log, and says whether there were any.
fn decay(survival: &Survival, felling: Felling, now: u64) -> Result<bool> {
    let reach = 2 * LEAF_REACH;
    let parts = survival.palette.survey(felling.world, around(felling.log, reach, (reach, reach)), part_of)?;
    let orphans = trees::orphans(&parts, 2 * reach + 1);
    let share = (orphans.len() as u32).div_ceil(felling.rounds_left).min(MOST_LEAVES_PER_ROUND);
    let feller = felling.feller.filter(|&feller| entities::exists(feller));
    for offset in Dice::from_stream().some_of(&orphans, share) {
        feller.into_iter().for_each(|feller| DECAY_TICK.set(feller, now as f64 + 1.0));
        blocks::request_break(felling.world, felling.log + offset, feller)?;
    }
    Ok(share > 0)
}

fn part_of(block: &Block) -> Part {
    match block.is_leaves() {
        true if block.is("persistent") => Part::LastingLeaves,
        true => Part::Leaves,
        false if block.is_log() => Part::Log,
        false => Part::Other,
    }
}
