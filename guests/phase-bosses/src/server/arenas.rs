//! The blocks that come and go with a regional boss, and recording them in the game.

use std::collections::BTreeMap;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::alterations::Place;
use super::boss::Spot;
use super::fight::Fight;
use crate::files::boss_file::BossFile;
use crate::files::id_of;
use crate::files::places::{BlockStates, MOST_BLOCKS};

pub struct Arenas {
    /// They stand in for a file's own lists, since boss files are never rewritten.
    recorded: DurableMap<String, BlockStates>,
    recordings: DurableMap<EntityId, Recording>,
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
            recorded: DurableMap::open_whole("recorded-blocks")?,
            recordings: DurableMap::open_whole("recordings")?,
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
    /// Sets the blocks of the current phase, around the spawn point of a regional boss.
    pub fn set_blocks(&mut self, on_spawn: bool) {
        if self.boss.point().is_none() {
            return;
        }
        let origin = Place { world: self.boss.home.world, at: self.boss.home.position.block() };
        let blocks = self.plugin.arenas.blocks(&self.file, on_spawn);
        self.plugin.masonry.set(on_spawn.then_some(self.boss.id), origin, blocks);
    }

    /// Puts back what its fight has changed.
    pub fn restore_blocks(&mut self) {
        if self.boss.point().is_some() {
            self.plugin.masonry.restore(self.boss.id);
        }
        self.plugin.loans.end_all_of(&mut self.plugin.masonry, self.boss.id);
    }
}
