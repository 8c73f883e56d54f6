//! Telling the admin of chunks that could not be read, and trying them again.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::WorldId;
use mortar_runtime::wit::Level;
use mortar_world::ClosedChunk;

use crate::{
    Server,
    outside::{Frame, Input},
};

/// One missing map closes every chunk in view. The rest are counted in `worlds`.
const MOST_NAMED_PER_WORLD: usize = 5;

/// What has been said of each world since it was last whole.
#[derive(Default)]
pub(crate) struct ClosedChunks(BTreeMap<WorldId, BTreeSet<String>>);

impl Server {
    /// Call it about once a second. It is no input while all is well.
    pub fn retry_closed_land(&mut self) {
        if self.closed_chunk_count() > 0 || !self.closed_worlds().is_empty() {
            self.apply(&Input::Retry);
        }
    }

    pub(crate) fn closed_chunk_count(&self) -> usize {
        self.universe().worlds.iter().map(|(_, world)| world.blocks.closures().chunk_count()).sum()
    }

    pub(crate) fn retry_closed_chunks(&mut self) {
        for id in self.universe().worlds.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let opened = self.runtime.universe_mut().worlds.retry_closed_chunks(id).unwrap_or(0);
            let whole = self.universe().worlds.get(id).ok().filter(|world| world.blocks.closures().chunk_count() == 0);
            if let Some(name) = whole.filter(|_| opened > 0).map(|world| world.info.name.clone()) {
                self.closed_chunks.0.remove(&id);
                self.log(Level::Info, format!("all of the world {name} can be read again"));
            }
        }
    }

    pub(crate) fn note_closed_chunks(&mut self) {
        for closed in self.runtime.universe_mut().worlds.take_closed_chunks() {
            self.outside.recorder().inspect(|recorder| recorder.write(&Frame::Closed(closed.clone())));
            let ClosedChunk { world, pos, cause } = closed;
            let name = self.universe().worlds.get(world).map(|world| world.info.name.clone()).unwrap_or_default();
            let said = self.closed_chunks.0.entry(world).or_default();
            if said.len() < MOST_NAMED_PER_WORLD && said.insert(cause.clone()) {
                let (x, z) = (pos.x * 16, pos.z * 16);
                let more = if said.len() == MOST_NAMED_PER_WORLD { ". `worlds` counts any others" } else { "" };
                let text = format!("the land at x={x} z={z} in the world {name} is closed until it can be read");
                self.log(Level::Error, format!("{text}: {cause}{more}"));
            }
        }
    }

    /// What reading templates had to guess or leave out.
    pub(crate) fn note_template_warnings(&mut self) {
        let warnings = self.universe().worlds.iter().flat_map(|(_, world)| world.blocks.terrain().take_warnings());
        warnings.collect::<Vec<_>>().into_iter().for_each(|warning| self.log(Level::Warn, warning));
    }
}
