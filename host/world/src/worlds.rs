//! Making, changing and removing worlds.

use std::sync::Arc;

use glam::DVec3;
use mortar_data::{BlockBox, BlockPos, BlockState, Difficulty, Dimension, Error, Result, WorldId, nearest};
use serde::{Deserialize, Serialize};

use crate::{
    FixedTerrain, OwnerId, Terrain, Universe,
    blocks::{Blocks, FlatTerrain},
};

pub const TICKS_PER_DAY: u64 = 24_000;
const MAX_NAME_BYTES: usize = 64;

pub struct World {
    pub info: WorldInfo,
    pub blocks: Blocks,
    /// The fingerprint of the terrain that its changes were made on. A save from 1.0.0 does not say.
    pub built_on: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldInfo {
    pub name: String,
    pub owner: Option<OwnerId>,
    pub source: Source,
    pub spawn: DVec3,
    pub day_time: u64,
    pub day_runs: bool,
    pub dimension: Dimension,
    pub difficulty: Difficulty,
}

/// Where a world's terrain is found again after a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Empty,
    Flat,
    /// A path inside the server folder.
    File(String),
}

/// What a new world starts as.
#[derive(Clone)]
pub struct Template {
    pub source: Source,
    pub terrain: Arc<dyn Terrain>,
}

impl Template {
    pub fn empty() -> Self {
        let terrain = FixedTerrain { spawn: BlockPos::new(0, 64, 0), ..FixedTerrain::default() };
        Self { source: Source::Empty, terrain: Arc::new(terrain) }
    }

    pub fn flat() -> Self {
        Self { source: Source::Flat, terrain: Arc::new(FlatTerrain::default()) }
    }
}

impl Universe {
    pub fn main_world(&self) -> WorldId {
        self.main_world
    }

    pub fn set_main_world(&mut self, id: WorldId) {
        self.main_world = id;
    }

    pub fn worlds(&self) -> impl Iterator<Item = (WorldId, &World)> {
        self.worlds.iter().map(|(&id, world)| (id, world))
    }

    pub fn world(&self, id: WorldId) -> Result<&World> {
        self.worlds.get(&id).ok_or_else(|| no_world(id))
    }

    /// As [`world`](Self::world), with an error if it is closed.
    pub fn open_world(&self, id: WorldId) -> Result<&World> {
        let world = self.world(id)?;
        match world.blocks.closures().of_world() {
            Some(cause) => Err(Error::Denied(format!("the world {} is closed: {cause}", world.info.name))),
            None => Ok(world),
        }
    }

    /// Mutable because reading a block may load its chunk.
    pub fn blocks(&mut self, id: WorldId) -> Result<&mut Blocks> {
        self.worlds.get_mut(&id).map(|world| &mut world.blocks).ok_or_else(|| no_world(id))
    }

    pub fn find_world(&self, name: &str) -> Option<WorldId> {
        self.worlds().find(|(_, world)| world.info.name == name).map(|(id, _)| id)
    }

    /// As [`find_world`](Self::find_world), with an error for a person.
    pub fn world_named(&self, name: &str) -> Result<WorldId> {
        self.find_world(name).ok_or_else(|| {
            let near = nearest(name, self.worlds.values().map(|world| world.info.name.as_str()));
            let hint = near.map_or("`worlds` lists them".to_owned(), |near| format!("did you mean {near}?"));
            Error::NotFound(format!("there is no world \"{name}\"; {hint}"))
        })
    }

    /// Inside a transaction, the world belongs to its author.
    pub fn create_world(&mut self, name: &str, template: Template) -> Result<WorldId> {
        let id = self.next_world_id(name)?;
        let info = WorldInfo {
            name: name.to_owned(),
            owner: self.author(),
            source: template.source,
            spawn: template.terrain.spawn().bottom_centre(),
            day_time: 0,
            day_runs: true,
            dimension: Dimension::Overworld,
            difficulty: Difficulty::Normal,
        };
        let built_on = Some(template.terrain.fingerprint());
        self.add_world(id, World { info, blocks: Blocks::new(id, template.terrain, self.shelf.clone()), built_on });
        Ok(id)
    }

    /// A world with the blocks that another has now.
    pub fn copy_world(&mut self, name: &str, original: WorldId) -> Result<WorldId> {
        let id = self.next_world_id(name)?;
        let World { info, built_on, .. } = self.open_world(original)?;
        let (info, built_on) = (WorldInfo { name: name.to_owned(), owner: self.author(), ..info.clone() }, *built_on);
        let blocks = self.blocks(original)?.fork(id)?;
        self.add_world(id, World { info, blocks, built_on });
        Ok(id)
    }

    /// A world that holds all of a terrain itself, so that the files can go. Returns its count of non-air blocks too.
    pub fn import_world(&mut self, name: &str, terrain: &dyn Terrain, on_chunk: impl Fn()) -> Result<(WorldId, u64)> {
        self.next_world_id(name)?;
        let mut chunks = Vec::new();
        for pos in terrain.chunk_positions() {
            chunks.extend(terrain.chunk(pos).map_err(Error::Invalid)?.map(|chunk| (pos, chunk)));
            on_chunk();
        }
        let count = chunks.iter().map(|(_, chunk)| chunk.non_air_count()).sum();
        let id = self.create_world(name, Template::empty())?;
        self.edit_world(id, |info| info.spawn = terrain.spawn().bottom_centre())?;
        let blocks = self.blocks(id)?;
        blocks.difference = terrain.fingerprint();
        chunks.into_iter().for_each(|(pos, chunk)| blocks.adopt(pos, chunk));
        Ok((id, count))
    }

    /// Its entities go with it, and its players go to the main world.
    pub fn remove_world(&mut self, id: WorldId) -> Result<()> {
        if id == self.main_world {
            return Err(Error::Denied("the main world cannot be removed".to_owned()));
        }
        self.world(id)?;
        if self.players().any(|player| self.entities.body(player).world == id) {
            self.open_world(self.main_world)?;
        }
        self.evacuate(id);
        self.forget_lost_chests(id, None);
        let inside: Vec<_> = self.entities.all().filter(|(_, body)| body.world == id).map(|(index, _)| index).collect();
        inside.into_iter().for_each(|index| self.remove_entity(index));
        if let Some(world) = self.worlds.remove(&id) {
            self.on_undo(move |universe| drop(universe.worlds.insert(id, world)));
        }
        Ok(())
    }

    pub fn edit_world(&mut self, id: WorldId, change: impl FnOnce(&mut WorldInfo)) -> Result<()> {
        let info = &mut self.worlds.get_mut(&id).ok_or_else(|| no_world(id))?.info;
        let before = info.clone();
        change(info);
        self.on_undo(move |universe| {
            universe.worlds.get_mut(&id).into_iter().for_each(|world| world.info = before.clone())
        });
        Ok(())
    }

    pub fn set_block(&mut self, world: WorldId, pos: BlockPos, state: BlockState) -> Result<()> {
        self.set_blocks(world, BlockBox::between(pos, pos)?, |_| state)
    }

    pub fn set_blocks(
        &mut self,
        world: WorldId,
        area: BlockBox,
        mut state_at: impl FnMut(BlockPos) -> BlockState,
    ) -> Result<()> {
        self.blocks(world)?.check_open(area)?;
        for (_, part) in area.by_chunk() {
            let undo = self.blocks(world)?.write(part, &mut state_at);
            self.on_undo(move |universe| drop(universe.blocks(world).map(|blocks| blocks.undo(undo))));
        }
        self.forget_lost_chests(world, Some(area));
        Ok(())
    }

    /// The chunks written since the last call. An undone write may be among them.
    pub fn take_touched_chunks(&mut self) -> Vec<(WorldId, mortar_data::ChunkPos)> {
        let touched = self.worlds.iter_mut().map(|(&id, world)| (id, std::mem::take(&mut world.blocks.touched)));
        touched.flat_map(|(id, chunks)| chunks.into_iter().map(move |pos| (id, pos))).collect()
    }

    /// The worlds put on another terrain since the last call.
    pub fn take_touched_worlds(&mut self) -> Vec<WorldId> {
        let touched =
            |(&id, world): (&WorldId, &mut World)| std::mem::take(&mut world.blocks.is_all_touched).then_some(id);
        self.worlds.iter_mut().filter_map(touched).collect()
    }

    /// Lets go of chunks that no longer need memory. Call it about once a second, with the last save known to be on disk.
    pub fn unload_idle_chunks(&mut self, finished_save: u64) {
        const COMFORTABLE_CHUNKS: usize = 4096;
        let resident: usize = self.worlds.values().map(|world| world.blocks.resident_chunks()).sum();
        let idle_sweeps = if resident > COMFORTABLE_CHUNKS { 1 } else { 30 };
        self.worlds.values_mut().for_each(|world| world.blocks.sweep(idle_sweeps, finished_save));
    }

    fn next_world_id(&self, name: &str) -> Result<WorldId> {
        check_world_name(name)?;
        if self.find_world(name).is_some() {
            return Err(Error::Invalid(format!("there is already a world \"{name}\"")));
        }
        self.worlds_made
            .checked_add(1)
            .map(WorldId)
            .ok_or_else(|| Error::OverLimit("world ids have run out".to_owned()))
    }

    fn add_world(&mut self, id: WorldId, world: World) {
        self.worlds.insert(id, world);
        self.worlds_made += 1;
        self.on_undo(move |universe| {
            universe.worlds.remove(&id);
            universe.worlds_made -= 1;
        });
    }
}

fn no_world(id: WorldId) -> Error {
    Error::NotFound(format!("there is no world {}", id.0))
}

pub fn check_world_name(name: &str) -> Result<()> {
    let allowed = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(allowed) {
        return Err(Error::Invalid(format!(
            "a world's name has 1 to {MAX_NAME_BYTES} letters, digits, `_`, `-` and `.`; \"{name:.80}\" does not"
        )));
    }
    Ok(())
}
