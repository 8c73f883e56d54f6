//! Where a run takes place: its world or slot, copying its blocks there, and wiping them away.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::Error;
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;
use serde::{Deserialize, Serialize};

use super::runs::{RunId, WorkBudget};
use crate::rules::geometry::{Area, Spot};
use crate::rules::plan::{Piece, Plan};
use crate::rules::rotation;

const TEMPLATES_FOLDER: &str = "templates";
/// A template is read through a world, which lasts only for the call.
const SCRATCH_WORLD: &str = "dungeons.template";
/// Each costs two calls. No real room has so many kinds of block, and any more keep their facing.
const MOST_TURNED_STATES: usize = 1_024;
/// What one call has fuel for, of chests and of signs.
const MOST_FITTINGS_PER_PIECE: usize = 512;

/// The part of a run that never changes.
#[derive(Serialize, Deserialize)]
pub struct Venue {
    pub dungeon: String,
    pub world: WorldId,
    pub world_name: String,
    /// The run has this slot, if its world is shared.
    pub slot: Option<u32>,
    pub seed: u64,
    pub plan: Plan,
}

/// A slot that its run has left, and that nobody may have until it is empty.
#[derive(Serialize, Deserialize)]
pub struct Wipe {
    pub world: WorldId,
    pub slot: u32,
    pub areas: Vec<Area>,
}

pub fn world_name(dungeon: &str, run: Option<RunId>) -> String {
    run.map_or_else(|| format!("{dungeon}_shared"), |run| format!("{dungeon}_run_{run}"))
}

/// A file of the plugin's own, or else one of the server's worlds.
pub fn find_template(name: &str) -> Result<Template> {
    let is_a_game = |world| worlds::info(world).is_ok_and(|info| info.owner.is_some());
    let found = worlds::find_template(TEMPLATES_FOLDER, name)?;
    let found = found.filter(|template| !matches!(*template, Template::CopyOf(world) if is_a_game(world)));
    let fix = "put its .schem, .nbt or world folder in plugins/Dungeons/templates/";
    found.ok_or_else(|| Failure::new(format!("there is no template `{name}`; {fix}")))
}

pub fn look_into<T>(template: &Template, read: impl FnOnce(WorldId) -> T) -> Result<T> {
    let scratch = worlds::create(SCRATCH_WORLD, template)?;
    let found = read(scratch);
    worlds::remove(scratch)?;
    Ok(found)
}

fn stand_at(entity: EntityId, world: WorldId, spot: Spot) -> Result {
    entities::teleport(entity, world, spot.at.bottom_centre())?;
    Ok(entities::set_look(entity, spot.yaw, spot.pitch)?)
}

pub fn send_to_main_world(player: EntityId) -> Result {
    let main = worlds::main_world();
    Ok(entities::teleport(player, main, worlds::info(main)?.spawn)?)
}

impl Venue {
    /// Copies pieces for as long as `effort` lasts, and returns how many are done then.
    pub fn build(&self, mut pieces_done: usize, effort: &mut WorkBudget) -> Result<usize> {
        while let Some(piece) = self.plan.pieces.get(pieces_done).filter(|_| effort.is_left()) {
            effort.spend_on_blocks(piece.pose.source.volume());
            let (blocks, fittings) = read_blocks(piece, self.slot.is_none())?;
            let fit = |(at, fitting): &(BlockPos, Fitting)| match fitting {
                Fitting::Chest(slots) => blocks::set_chest_items(self.world, piece.pose.place(*at), slots),
                // A walled-up door may have taken its place.
                Fitting::Sign(sign) => blocks::set_sign(self.world, piece.pose.place(*at), sign).or(Ok(())),
            };
            effort.spend(fittings.len());
            match self.paste(piece, &blocks).and_then(|()| fittings.iter().try_for_each(fit)) {
                Ok(()) => pieces_done += 1,
                // The allowance of new sections grows back.
                Err(Error::OverLimit(_)) => effort.use_up(),
                Err(other) => return Err(other.into()),
            }
        }
        Ok(pieces_done)
    }

    fn paste(&self, piece: &Piece, blocks: &[BlockState]) -> Result<(), Error> {
        let area = piece.pose.area();
        if self.slot.is_none() && piece.fills.is_empty() {
            blocks::paste(self.world, area.min, area.max, blocks)?;
        } else {
            blocks::set_blocks(self.world, area.min, area.max, blocks)?;
        }
        piece
            .fills
            .iter()
            .try_for_each(|(area, block)| blocks::fill(self.world, area.min, area.max, blocks::state_of(block)?))
    }

    /// Takes away what lies or stands in the slot: dropped items, arrows, and visitors. One from another run goes back to it.
    pub fn sweep<'a>(&self, venue_of: impl Fn(EntityId) -> Option<&'a Self>) -> Result {
        let (inside, territory) = (worlds::entities_in(self.world)?, self.plan.territory());
        let positions = columns::positions(&inside)?;
        let online = players::online();
        for (entity, _) in inside.into_iter().zip(positions.iter()).filter(|(_, at)| territory.contains(at.block())) {
            if let Some(own) = venue_of(entity).filter(|own| own.world == self.world) {
                // It fails only for another plugin's boss.
                let _ = stand_at(entity, own.world, own.plan.spawn);
            } else if online.contains(&entity) {
                send_to_main_world(entity)?;
            } else {
                // Another plugin's entities are that plugin's to remove.
                let _ = entities::remove(entity);
            }
        }
        Ok(())
    }
}

impl Wipe {
    /// Empties areas for as long as `effort` lasts.
    pub fn carry_on(&mut self, effort: &mut WorkBudget) {
        while let Some(area) = self.areas.last().filter(|_| effort.is_left()) {
            effort.spend_on_blocks(area.volume());
            match blocks::fill(self.world, area.min, area.max, blocks::AIR) {
                Err(Error::OverLimit(_) | Error::Denied(_)) => effort.use_up(),
                _ => drop(self.areas.pop()),
            }
        }
    }
}

/// What a block holds beyond its state.
enum Fitting {
    Chest(Vec<Option<ItemStack>>),
    Sign(blocks::Sign),
}

/// Each fitting is with its place in the template.
type Contents = (Vec<BlockState>, Vec<(BlockPos, Fitting)>);

/// The blocks of an area and the text of its signs. With `has_chests`, also what its chests and barrels hold.
fn read_area(world: WorldId, area: Area, has_chests: bool) -> Result<Contents> {
    let blocks = blocks::get_blocks(world, area.min, area.max)?;
    let kinds: BTreeSet<BlockState> = blocks.chunk_by(|a, b| a == b).map(|same| same[0]).collect();
    let words = if has_chests { &["_sign", "chest", "barrel"][..] } else { &["_sign"] };
    let is_fitted =
        |&block: &BlockState| blocks::info(block).is_ok_and(|info| words.iter().any(|word| info.name.contains(word)));
    let kinds: Vec<BlockState> = kinds.into_iter().filter(is_fitted).collect();
    if kinds.is_empty() {
        return Ok((blocks, Vec::new()));
    }
    let fitting_at = |at| match blocks::get_sign(world, at).ok()? {
        Some(sign) => Some(Fitting::Sign(sign)),
        None => {
            blocks::chest_items(world, at).ok().filter(|slots| slots.iter().any(Option::is_some)).map(Fitting::Chest)
        }
    };
    let size = area.size();
    let places = (0..).zip(&blocks).filter(|(_, block)| kinds.contains(block));
    let places = places.map(|(n, _)| area.min + BlockPos::new(n % size.x, n / size.x / size.z, n / size.x % size.z));
    let fittings = places.take(MOST_FITTINGS_PER_PIECE).filter_map(|at| Some((at, fitting_at(at)?))).collect();
    Ok((blocks, fittings))
}

/// A piece's blocks, turned and ready to set. With `has_chests`, also what a world of the server has in its chests.
fn read_blocks(piece: &Piece, has_chests: bool) -> Result<Contents> {
    let (mut blocks, fittings) = match find_template(&piece.template)? {
        Template::CopyOf(world) => read_area(world, piece.pose.source, has_chests)?,
        file => look_into(&file, |world| read_area(world, piece.pose.source, false))??,
    };
    if piece.pose.turns == 0 {
        return Ok((blocks, fittings));
    }
    let mut palette = BTreeMap::new();
    for same in blocks.chunk_by_mut(|a, b| a == b) {
        let turn = |&block: &BlockState| {
            let name = blocks::info(block).map(|info| rotation::turned(&info.name, piece.pose.turns));
            name.and_then(|name| blocks::state_of(&name)).unwrap_or(block)
        };
        if palette.len() < MOST_TURNED_STATES || palette.contains_key(&same[0]) {
            same.fill(*palette.entry(same[0]).or_insert_with_key(turn));
        }
    }
    Ok((rotation::rearranged(&blocks, piece.pose), fittings))
}
