//! The blocks that bosses have changed, and changing one through the hooks.
//!
//! The hooks answer after the call, so a change is a break and then a placing, each begun by the last one's event.

use mortar_sdk::blocks::Sign;
use mortar_sdk::prelude::*;
use mortar_sdk::{Loot, LootSource};
use serde::{Deserialize, Serialize};

use super::boss::BossId;

/// An event can be lost, as when the plugin is disabled.
const ANSWER_PATIENCE_TICKS: u64 = 200;
const MOST_COVERED: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub world: WorldId,
    pub at: BlockPos,
}

/// Both are by [`Place::key`], and are read only when needed, since arenas have thousands of blocks.
pub struct Alterations {
    altered: DurableMap<String, Alteration>,
    asked: DurableMap<String, Request>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Alteration {
    /// The last to set it.
    boss: BossId,
    original: String,
    /// This is what the original said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sign: Option<Sign>,
    set: String,
    /// What others had set there before, and have yet to give back. The newest is last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    covered: Vec<(BossId, String)>,
}

/// A change that the hooks have yet to settle.
#[derive(Clone, Serialize, Deserialize)]
struct Request {
    tick: u64,
    wanted: String,
    /// What a refusal leaves there.
    fallback: String,
    /// This is what the fallback said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sign: Option<Sign>,
    /// The fight ended meanwhile, so any answer leaves the fallback.
    is_withdrawn: bool,
}

impl Place {
    pub fn chunk_key(self) -> String {
        format!("{} {} {}", self.world, self.at.x >> 4, self.at.z >> 4)
    }

    pub fn key(self) -> String {
        format!("{} {} {} {}", self.world, self.at.x, self.at.y, self.at.z)
    }

    fn block(self) -> Result<blocks::BlockInfo> {
        Ok(blocks::info(blocks::get_block(self.world, self.at)?)?)
    }

    fn set(self, name: &str, sign: Option<&Sign>) -> Result {
        blocks::set_block(self.world, self.at, blocks::state_of(name)?)?;
        Ok(sign.map_or(Ok(()), |sign| blocks::set_sign(self.world, self.at, sign))?)
    }

    /// Returns the name of the block there, and what it says.
    fn with_sign(self) -> Result<(String, Option<Sign>)> {
        let name = self.block()?.name;
        let sign = if name.contains("_sign") { blocks::get_sign(self.world, self.at)? } else { None };
        Ok((name, sign))
    }

    fn holds_items(self) -> bool {
        blocks::chest_items(self.world, self.at).is_ok_and(|slots| slots.iter().any(Option::is_some))
    }
}

impl Alterations {
    pub fn new() -> Self {
        Self { altered: DurableMap::open_lazily("altered-blocks"), asked: DurableMap::open_lazily("asked-blocks") }
    }

    /// Says whether loot comes from a block that a boss has set for a while.
    pub fn is_borrowed(&self, loot: &Loot) -> bool {
        let LootSource::Block(block) = loot.source else { return false };
        let altered = self.altered.get(&Place { world: loot.in_world, at: loot.position.block() }.key());
        altered.zip(blocks::info(block).ok()).is_some_and(|(altered, mined)| kind(&altered.set) == kind(&mined.name))
    }

    /// Sets a block until it is [restored](Self::restore).
    pub fn borrow(&mut self, boss: BossId, place: Place, name: &str) -> Result {
        let (key, set) = (place.key(), full_name(name)?);
        let (original, sign) = match (self.altered.get(&key).cloned(), self.request(&key)) {
            (Some(earlier), _) => (earlier.original, earlier.sign),
            (None, Some(request)) if request.is_withdrawn => (request.fallback, request.sign),
            (None, Some(request)) => (request.wanted, None),
            (None, None) => place.with_sign()?,
        };
        let earlier = self.altered.get(&key).cloned().into_iter();
        let mut covered: Vec<_> = earlier.flat_map(|it| it.covered.into_iter().chain([(it.boss, it.set)])).collect();
        covered.retain(|(borrower, _)| *borrower != boss);
        covered.drain(..covered.len().saturating_sub(MOST_COVERED));
        self.ask(place, &set)?;
        self.altered.insert(key, Alteration { boss, original, sign, set, covered });
        Ok(())
    }

    /// Sets a block for good. Air that takes down a boss's own block uncovers what was there before.
    pub fn leave(&mut self, place: Place, name: &str) -> Result {
        let wanted = full_name(name)?;
        let earlier = self.altered.get(&place.key()).cloned();
        // A gate that the map has too is meant to open.
        let is_taken_down = |earlier: &Alteration| {
            is_air(&wanted) && !is_air(&earlier.set) && kind(&earlier.set) != kind(&earlier.original)
        };
        if let Some(earlier) = earlier {
            let mut borrowers = earlier.covered.iter().map(|(borrower, _)| *borrower).chain([earlier.boss]);
            borrowers.try_for_each(|borrower| self.restore(borrower, place))?;
            if is_taken_down(&earlier) {
                return Ok(());
            }
        }
        self.ask(place, &wanted)
    }

    /// Puts back what a boss changed, unless someone has built there since.
    pub fn restore(&mut self, boss: BossId, place: Place) -> Result {
        let key = place.key();
        let Some(mut altered) = self.altered.remove(&key) else { return Ok(()) };
        if altered.boss != boss {
            altered.covered.retain(|(borrower, _)| *borrower != boss);
            self.altered.insert(key, altered);
            return Ok(());
        }
        let (set, mut original, mut sign) = (altered.set.clone(), altered.original.clone(), altered.sign.clone());
        if let Some((boss, set)) = altered.covered.pop() {
            (original, sign) = (set.clone(), None);
            self.altered.insert(key.clone(), Alteration { boss, set, ..altered });
        }
        let blocks::BlockInfo { name: there, fluid: is_flooded, .. } = place.block()?;
        if let Some(request) = self.request(&key) {
            place.set(&original, sign.as_ref())?;
            self.asked.insert(key, Request { fallback: original, sign, is_withdrawn: true, ..request });
        } else if there != original
            && (is_air(&there) || is_flooded || (kind(&there) == kind(&set) && !place.holds_items()))
        {
            place.set(&original, sign.as_ref())?;
            // So that what has run out from here dries up.
            if is_flooded {
                blocks::update_blocks(place.world, place.at, place.at)?;
            }
        }
        Ok(())
    }

    /// Takes the next step of a change, once its break or its placing is settled.
    pub fn settle(&mut self, change: &BlockChange, is_done: bool) -> Result {
        let place = Place { world: change.in_world, at: change.position };
        let key = place.key();
        let Some(request) = self.asked.remove(&key) else { return Ok(()) };
        if is_done && !request.is_withdrawn && self.step(place, &request).is_ok() {
            return Ok(());
        }
        // It fails only if the world has gone or closed since the request.
        let _ = place.set(&request.fallback, request.sign.as_ref());
        // Nothing is owed where the hooks allowed nothing.
        if let Some(earlier) = self.altered.remove(&key).filter(|earlier| earlier.original != request.fallback) {
            self.altered.insert(key, Alteration { set: request.fallback, ..earlier });
        }
        Ok(())
    }

    fn request(&self, key: &str) -> Option<Request> {
        self.asked.get(key).filter(|request| worlds::current_tick() < request.tick + ANSWER_PATIENCE_TICKS).cloned()
    }

    fn ask(&mut self, place: Place, wanted: &str) -> Result {
        let (key, wanted) = (place.key(), wanted.to_owned());
        if let Some(request) = self.request(&key) {
            self.asked.insert(key, Request { wanted, is_withdrawn: false, ..request });
            return Ok(());
        }
        let (fallback, sign) = place.with_sign()?;
        // The block could be put back, but not what is in it.
        if (fallback.contains("chest") || fallback.contains("barrel")) && place.holds_items() {
            return Ok(());
        }
        self.step(place, &Request { tick: worlds::current_tick(), wanted, fallback, sign, is_withdrawn: false })
    }

    fn step(&mut self, place: Place, request: &Request) -> Result {
        let (there, Place { world, at }) = (place.block()?, place);
        if there.name == request.wanted {
            return Ok(());
        }
        if is_air(&there.name) || there.fluid {
            let block = blocks::state_of(&request.wanted)?;
            blocks::request_place(BlockChange { in_world: world, position: at, block, actor: None })?;
        } else {
            // The host refuses to break a barrier, and breaks both halves of a door. Stone is asked about instead.
            if there.hardness < 0.0 || ["half=upper", "half=lower", "part="].iter().any(|it| there.name.contains(it)) {
                place.set("stone", None)?;
            }
            blocks::request_break(world, at, None).inspect_err(|_| _ = place.set(&there.name, None))?;
        }
        self.asked.insert(place.key(), request.clone());
        Ok(())
    }
}

fn full_name(name: &str) -> Result<String> {
    Ok(blocks::info(blocks::state_of(name)?)?.name)
}

/// Returns a block's name without its properties.
fn kind(name: &str) -> &str {
    name.split_once('[').map_or(name, |(kind, _)| kind)
}

fn is_air(name: &str) -> bool {
    matches!(name, "minecraft:air" | "minecraft:cave_air" | "minecraft:void_air")
}
