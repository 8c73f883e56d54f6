//! The store of worlds: their settings and their blocks.

mod closed_land;
mod containers;
mod generation;
mod remote_land;
mod rules;
mod signs;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec3;
use mortar_data::{
    BlockBox, BlockPos, BlockState, Difficulty, Dimension, Error, GameRule, Result, Weather, WorldId, nearest,
};
use serde::Serialize;

use crate::{
    Digest, FixedTerrain, OwnerId, Terrain,
    blocks::{Blocks, ChunkStorage, FlatTerrain, Snapshot},
    undo::{UndoLog, Undoable},
};

pub use self::{
    closed_land::ClosedChunk,
    containers::is_chest,
    generation::Generation,
    remote_land::is_remote,
    rules::WorldSettings,
    signs::{check_sign_lines, is_sign},
};

/// How many ticks a day and its night take.
pub const TICKS_PER_DAY: u64 = 24_000;
/// The times of day that have names, in ticks after dawn.
pub const TIMES_OF_DAY: [(&str, u64); 4] = [("day", 1_000), ("noon", 6_000), ("night", 13_000), ("midnight", 18_000)];
const MAX_NAME_BYTES: usize = 64;

/// One world's settings and blocks.
pub struct World {
    pub info: WorldInfo,
    pub blocks: Blocks,
    /// The fingerprint of the terrain that its changes were made on. A save from 1.0.0 does not say.
    pub built_on: Option<u64>,
    /// The values that running plugins give its rules. They are not saved, since each plugin sets them as it starts.
    pub(crate) usual_rules: BTreeMap<OwnerId, BTreeMap<GameRule, u32>>,
}

impl World {
    pub(crate) fn new(info: WorldInfo, blocks: Blocks, built_on: Option<u64>) -> Self {
        Self { info, blocks, built_on, usual_rules: BTreeMap::new() }
    }
}

/// All of a world but its blocks and its entities.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WorldInfo {
    pub name: String,
    pub owner: Option<OwnerId>,
    pub source: Source,
    pub spawn: DVec3,
    pub day_time: u64,
    pub day_runs: bool,
    pub dimension: Dimension,
    pub difficulty: Difficulty,
    pub weather: Weather,
    /// The sky clears after this many ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather_ticks_left: Option<u64>,
    /// These were set by a command.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub rules: BTreeMap<GameRule, u32>,
}

/// Where a world's terrain is found again after a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Source {
    Empty,
    Flat,
    /// A path inside the server folder.
    File(String),
    /// A plugin's generator, of which the save keeps a copy.
    Generated(Arc<Generation>),
}

impl Source {
    /// Returns how the land is generated, if it is.
    pub fn generation(&self) -> Option<&Generation> {
        if let Self::Generated(generation) = self { Some(generation) } else { None }
    }

    /// Says whether the land goes on for ever.
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Flat | Self::Generated(_))
    }
}

/// What a new world starts as.
#[derive(Clone)]
pub struct Template {
    pub source: Source,
    pub terrain: Arc<dyn Terrain>,
}

impl Template {
    /// A template of nothing but air.
    pub fn empty() -> Self {
        let terrain = FixedTerrain { spawn: BlockPos::new(0, 64, 0), ..FixedTerrain::default() };
        Self { source: Source::Empty, terrain: Arc::new(terrain) }
    }

    /// The template of an endless plain.
    pub fn flat() -> Self {
        Self { source: Source::Flat, terrain: Arc::new(FlatTerrain::default()) }
    }
}

/// Every world, by its id.
#[derive(Default)]
pub struct Worlds {
    pub(crate) by_id: BTreeMap<WorldId, World>,
    pub(crate) made: u32,
    pub(crate) main: WorldId,
    /// The worlds reset since the last save, which must let go of their chunks.
    pub(crate) reset: BTreeSet<WorldId>,
    pub(crate) storage: Option<Arc<dyn ChunkStorage>>,
    settings: BTreeMap<String, WorldSettings>,
    undo: UndoLog<Self>,
}

impl Undoable for Worlds {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

impl Worlds {
    /// The block at a place, which is air in a world that is gone.
    pub fn block_at(&self, world: WorldId, position: BlockPos) -> BlockState {
        self.blocks(world).map(|blocks| blocks.get(position)).unwrap_or_default()
    }

    /// The world where players first join, and where they go when theirs is removed.
    pub fn main(&self) -> WorldId {
        self.main
    }

    /// Makes another world the main one.
    pub fn set_main(&mut self, id: WorldId) {
        self.main = id;
    }

    /// Every world, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (WorldId, &World)> {
        self.by_id.iter().map(|(&id, world)| (id, world))
    }

    /// Finds a world by its id, be it open or closed.
    pub fn get(&self, id: WorldId) -> Result<&World> {
        self.by_id.get(&id).ok_or_else(|| no_world(id))
    }

    /// Finds a world by its id, with an error if it is closed.
    pub fn get_open(&self, id: WorldId) -> Result<&World> {
        let world = self.get(id)?;
        match world.blocks.closures().of_world() {
            Some(cause) => Err(Error::Denied(format!("the world {} is closed: {cause}", world.info.name))),
            None => Ok(world),
        }
    }

    /// A world's blocks, to read.
    #[inline]
    pub fn blocks(&self, id: WorldId) -> Result<&Blocks> {
        Ok(&self.get(id)?.blocks)
    }

    pub(crate) fn blocks_mut(&mut self, id: WorldId) -> Result<&mut Blocks> {
        self.by_id.get_mut(&id).map(|world| &mut world.blocks).ok_or_else(|| no_world(id))
    }

    /// Finds a world by its name.
    pub fn find(&self, name: &str) -> Option<WorldId> {
        self.iter().find(|(_, world)| world.info.name == name).map(|(id, _)| id)
    }

    /// Finds a world by its name, with an error that suggests another.
    pub fn named(&self, name: &str) -> Result<WorldId> {
        self.find(name).ok_or_else(|| {
            let near = nearest(name, self.by_id.values().map(|world| world.info.name.as_str()));
            let hint = near.map_or("`worlds` lists them".to_owned(), |near| format!("did you mean {near}?"));
            Error::NotFound(format!("there is no world \"{name}\"; {hint}"))
        })
    }

    /// Makes a world on a template, for a plugin or with `None` for the server.
    pub fn create(&mut self, name: &str, template: Template, owner: Option<OwnerId>) -> Result<WorldId> {
        let id = self.next_id(name)?;
        let info = WorldInfo {
            name: name.to_owned(),
            owner,
            source: template.source,
            spawn: template.terrain.spawn().bottom_centre(),
            day_time: 0,
            day_runs: true,
            dimension: Dimension::Overworld,
            difficulty: Difficulty::Normal,
            weather: Weather::Clear,
            weather_ticks_left: None,
            rules: BTreeMap::new(),
        };
        let built_on = Some(template.terrain.fingerprint());
        self.add(id, World::new(info, Blocks::new(id, template.terrain, self.storage.clone()), built_on));
        Ok(id)
    }

    /// Makes a world with the blocks that another has now.
    pub fn copy(&mut self, name: &str, original: WorldId, owner: Option<OwnerId>) -> Result<WorldId> {
        let id = self.next_id(name)?;
        let World { info, built_on, .. } = self.get_open(original)?;
        let (info, built_on) = (WorldInfo { name: name.to_owned(), owner, ..info.clone() }, *built_on);
        let blocks = self.blocks(original)?.fork(id)?;
        self.add(id, World::new(info, blocks, built_on));
        Ok(id)
    }

    /// Makes a world that holds all of a terrain itself, so that the files can go. Also returns its count of blocks
    /// other than air.
    pub fn import(&mut self, name: &str, terrain: &dyn Terrain, on_chunk: impl Fn()) -> Result<(WorldId, u64)> {
        self.next_id(name)?;
        let mut chunks = Vec::new();
        for pos in terrain.chunk_positions() {
            chunks.extend(terrain.chunk(pos).map_err(Error::Invalid)?.map(|chunk| (pos, chunk)));
            on_chunk();
        }
        let count = chunks.iter().map(|(_, chunk)| chunk.non_air_count()).sum();
        let id = self.create(name, Template::empty(), None)?;
        self.edit(id, |info| info.spawn = terrain.spawn().bottom_centre())?;
        let blocks = self.blocks_mut(id)?;
        blocks.difference = terrain.fingerprint();
        chunks.into_iter().for_each(|(pos, chunk)| blocks.adopt(pos, chunk));
        Ok((id, count))
    }

    /// Keeps an open world's blocks as they are now, for another thread to read. The game sees no change.
    pub fn snapshot(&mut self, id: WorldId) -> Result<Snapshot> {
        self.get_open(id)?;
        Ok(self.blocks_mut(id)?.snapshot())
    }

    /// Takes a world away. The caller has taken its entities out.
    pub fn remove(&mut self, id: WorldId) {
        if let Some(world) = self.by_id.remove(&id) {
            self.undo.push(move |store| drop(store.by_id.insert(id, world)));
        }
    }

    /// Changes a world's settings.
    pub fn edit(&mut self, id: WorldId, change: impl FnOnce(&mut WorldInfo)) -> Result<()> {
        let info = &mut self.by_id.get_mut(&id).ok_or_else(|| no_world(id))?.info;
        let before = info.clone();
        change(info);
        self.undo.push(move |store| store.by_id.get_mut(&id).into_iter().for_each(|world| world.info = before.clone()));
        Ok(())
    }

    /// Writes one block, without asking the hooks.
    pub fn set_block(&mut self, world: WorldId, pos: BlockPos, state: BlockState) -> Result<()> {
        self.set_blocks(world, BlockBox::between(pos, pos)?, |_| state)
    }

    /// Writes a box of blocks, without asking the hooks. Nothing is written if any of the land is closed.
    pub fn set_blocks(
        &mut self,
        world: WorldId,
        area: BlockBox,
        mut state_at: impl FnMut(BlockPos) -> BlockState,
    ) -> Result<()> {
        self.blocks(world)?.check_open(area)?;
        for (_, part) in area.by_chunk() {
            let undo = self.blocks_mut(world)?.write(part, &mut state_at);
            self.undo.push(move |store| drop(store.blocks_mut(world).map(|blocks| blocks.undo(undo))));
        }
        Ok(())
    }

    /// The chunks written since the last call. An undone write may be among them.
    pub fn take_touched_chunks(&mut self) -> Vec<(WorldId, mortar_data::ChunkPos)> {
        let touched = self.by_id.iter_mut().map(|(&id, world)| (id, std::mem::take(&mut world.blocks.touched)));
        touched.flat_map(|(id, chunks)| chunks.into_iter().map(move |pos| (id, pos))).collect()
    }

    /// The worlds put on another terrain since the last call.
    pub fn take_touched_worlds(&mut self) -> Vec<WorldId> {
        let touched =
            |(&id, world): (&WorldId, &mut World)| std::mem::take(&mut world.blocks.is_all_touched).then_some(id);
        self.by_id.iter_mut().filter_map(touched).collect()
    }

    /// Lets go of chunks that no longer need memory. Call it about once a second, with the last save known to be on disk.
    pub fn unload_idle_chunks(&mut self, finished_save: u64) {
        const COMFORTABLE_CHUNKS: usize = 4096;
        let resident: usize = self.by_id.values().map(|world| world.blocks.resident_chunks()).sum();
        let idle_sweeps = if resident > COMFORTABLE_CHUNKS { 1 } else { 30 };
        self.by_id.values_mut().for_each(|world| world.blocks.sweep(idle_sweeps, finished_save));
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.add(&(self.made, self.main));
        for (id, world) in &self.by_id {
            digest.add(&(id, &world.info, world.built_on.unwrap_or(0), world.blocks.difference, &world.usual_rules));
        }
    }

    /// Refuses a name that a new world cannot have.
    pub fn check_free(&self, name: &str) -> Result<()> {
        check_world_name(name)?;
        if self.find(name).is_some() {
            return Err(Error::Invalid(format!("there is already a world \"{name}\"")));
        }
        Ok(())
    }

    fn next_id(&self, name: &str) -> Result<WorldId> {
        self.check_free(name)?;
        self.made.checked_add(1).map(WorldId).ok_or_else(|| Error::OverLimit("world ids have run out".to_owned()))
    }

    fn add(&mut self, id: WorldId, mut world: World) {
        self.settings.get(&world.info.name).into_iter().for_each(|settings| settings.apply_to(&mut world.info));
        self.by_id.insert(id, world);
        self.made += 1;
        self.undo.push(move |store| {
            store.by_id.remove(&id);
            store.made -= 1;
        });
    }
}

fn no_world(id: WorldId) -> Error {
    Error::NotFound(format!("there is no world {}", id.0))
}

/// Refuses a name that a world cannot have.
pub fn check_world_name(name: &str) -> Result<()> {
    let allowed = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(allowed) {
        return Err(Error::Invalid(format!(
            "a world's name has 1 to {MAX_NAME_BYTES} letters, digits, `_`, `-` and `.`; \"{name:.80}\" does not"
        )));
    }
    Ok(())
}
