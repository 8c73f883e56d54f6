//! The blocks that come and go with a regional boss, and recording them in the game.

use std::collections::BTreeMap;

use game_kit::land;
use mortar_sdk::Error;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::boss::Spot;
use super::clock;
use super::fight::Fight;
use crate::files::boss_file::BossFile;
use crate::files::id_of;
use crate::files::places::{BlockStates, MOST_BLOCKS};

const MOST_CHUNKS_PER_RETRY: usize = 4;

pub struct Arenas {
    /// They stand in for a file's own lists, since boss files are never rewritten.
    recorded: DurableMap<String, BlockStates>,
    recordings: DurableMap<EntityId, Recording>,
    /// Blocks that could not be set because their land is closed, by world and chunk.
    waiting: DurableMap<String, (WorldId, Vec<(BlockPos, String)>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub list: String,
    pub origin: Spot,
    pub blocks: BlockStates,
    /// Clicks mark the two corners of a box, rather than single blocks.
    pub is_area: bool,
    pub corner: Option<BlockPos>,
}

impl Arenas {
    pub fn open() -> Result<Self> {
        Ok(Self {
            recorded: DurableMap::open("recorded-blocks")?,
            recordings: DurableMap::open("recordings")?,
            waiting: DurableMap::open("waiting-blocks")?,
        })
    }

    pub fn list_name(file: &BossFile, on_spawn: bool) -> String {
        format!("{}/{}", id_of(&file.path), if on_spawn { "onSpawnBlockStates" } else { "onRemoveBlockStates" })
    }

    pub fn blocks<'a>(&'a self, file: &'a BossFile, on_spawn: bool) -> &'a BlockStates {
        let listed = if on_spawn { &file.region.blocks_on_spawn } else { &file.region.blocks_on_removal };
        self.recorded.get(&Self::list_name(file, on_spawn)).unwrap_or(listed)
    }

    pub fn begin(&mut self, player: EntityId, recording: Recording) {
        self.forget_the_absent();
        self.recordings.insert(player, recording);
    }

    /// A player has a new id on each visit, so nobody can finish these.
    pub fn forget_the_absent(&mut self) {
        for player in self.recordings.keys().copied().filter(|&id| !entities::exists(id)).collect::<Vec<_>>() {
            self.recordings.remove(&player);
        }
    }

    pub fn set_waiting_blocks(&mut self) {
        let is_open = |(world, blocks): &(WorldId, Vec<(BlockPos, String)>)| {
            blocks.first().is_none_or(|&(position, _)| !land::is_closed(*world, position))
        };
        let open = self.waiting.iter().filter(|(_, chunk)| is_open(chunk)).map(|(key, _)| key.clone());
        for key in open.take(MOST_CHUNKS_PER_RETRY).collect::<Vec<_>>() {
            self.waiting.remove(&key).into_iter().for_each(|(world, blocks)| self.set(world, blocks));
        }
        self.retry_later();
    }

    fn set(&mut self, world: WorldId, blocks: Vec<(BlockPos, String)>) {
        let (mut states, mut refused) = (BTreeMap::new(), BTreeMap::<(i32, i32), Vec<_>>::new());
        let (chunk_of, key_of) = (|at: BlockPos| (at.x >> 4, at.z >> 4), |(x, z)| format!("{world} {x} {z}"));
        for (position, name) in &blocks {
            let Some(state) = *states.entry(name).or_insert_with(|| blocks::state_of(name).ok()) else { continue };
            // Behind the blocks that already wait there, or those would undo it.
            let chunk = chunk_of(*position);
            let waits =
                refused.contains_key(&chunk) || (!self.waiting.is_empty() && self.waiting.contains_key(&key_of(chunk)));
            match (!waits).then(|| blocks::set_block(world, *position, state)) {
                Some(Ok(())) => {}
                None | Some(Err(Error::Denied(_))) => refused.entry(chunk).or_default().push((*position, name.clone())),
                // The world is gone, or a limit is reached: the rest would be refused too.
                Some(Err(_)) => break,
            }
        }
        for (chunk, new) in refused {
            let old = self.waiting.remove(&key_of(chunk)).into_iter().flat_map(|(_, blocks)| blocks);
            let latest: BTreeMap<_, _> = old.chain(new).map(|(at, name)| ((at.x, at.y, at.z), (at, name))).collect();
            self.waiting.insert(key_of(chunk), (world, latest.into_values().collect()));
        }
        self.retry_later();
    }

    fn retry_later(&self) {
        if !self.waiting.is_empty() && timers::remaining_ticks(clock::ARENAS).is_none() {
            let _ = timers::set(clock::ARENAS, clock::CLOSED_LAND_RETRY_TICKS, None);
        }
    }

    pub fn end(&mut self, player: EntityId) -> Option<Recording> {
        self.recordings.remove(&player)
    }

    /// An empty recording gives the file its say back.
    pub fn keep(&mut self, Recording { list, blocks, .. }: Recording) {
        if blocks == BlockStates::default() {
            self.recorded.remove(&list);
        } else {
            self.recorded.insert(list, blocks);
        }
    }

    pub fn click(&mut self, click: &Interaction) -> Result<Verdict> {
        let recording =
            self.recordings.edit(&click.player).filter(|recording| recording.origin.world == click.in_world);
        let (Some(mut recording), Clicked::Block(clicked)) = (recording, &click.target) else {
            return Ok(Verdict::Allow);
        };
        let outcome = recording.mark(*clicked).unwrap_or_else(|cause| format!("&c{cause}"));
        let _ = display::tell(click.player, &outcome);
        Ok(Verdict::Deny)
    }
}

impl Recording {
    fn mark(&mut self, clicked: BlockPos) -> Result<String> {
        let corner = match self.corner.take() {
            None if self.is_area => {
                self.corner = Some(clicked);
                return Ok("Now right-click the opposite corner".into());
            }
            corner => corner.unwrap_or(clicked),
        };
        let span = |first: i32, second: i32| first.min(second)..=first.max(second);
        let (xs, ys, zs) = (span(corner.x, clicked.x), span(corner.y, clicked.y), span(corner.z, clicked.z));
        let layers = ys.flat_map(|y| zs.clone().map(move |z| (y, z)));
        let places = layers.flat_map(|(y, z)| xs.clone().map(move |x| BlockPos::new(x, y, z)));
        let origin = self.origin.position.block();
        let mut marked: BTreeMap<_, _> =
            self.blocks.iter().map(|(at, name)| ((at.x, at.y, at.z), name.to_owned())).collect();
        for (count, at) in places.enumerate() {
            if count.max(marked.len()) >= MOST_BLOCKS {
                fail!("A list holds at most {MOST_BLOCKS} blocks");
            }
            let offset = (at.x - origin.x, at.y - origin.y, at.z - origin.z);
            if marked.remove(&offset).is_none() || self.is_area {
                marked.insert(offset, blocks::info(blocks::get_block(self.origin.world, at)?)?.name);
            }
        }
        self.blocks = marked.iter().map(|(&(x, y, z), name)| (BlockPos::new(x, y, z), name)).collect();
        Ok(format!("Blocks recorded: {}", marked.len()))
    }
}

impl Fight<'_> {
    /// Those of the current phase, around the spawn point of a regional boss.
    pub fn set_blocks(&mut self, on_spawn: bool) {
        if self.boss.point().is_none() {
            return;
        }
        let (world, origin) = (self.boss.home.world, self.boss.home.position.block());
        let blocks =
            self.plugin.arenas.blocks(&self.file, on_spawn).iter().map(|(offset, name)| (origin + offset, name));
        let blocks = blocks.filter(|(position, _)| (-64..320).contains(&position.y));
        let blocks = blocks.map(|(position, name)| (position, name.to_owned())).collect();
        self.plugin.arenas.set(world, blocks);
    }
}
