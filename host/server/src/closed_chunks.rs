//! Telling the admin of chunks that could not be read, and trying them again.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::WorldId;
use mortar_runtime::{Runtime, wit::Level};
use mortar_world::{ClosedChunk, Universe};

use crate::outside::{Frame, Outside};

/// One missing map closes every chunk in view. The rest are counted in `worlds`.
const MOST_NAMED_PER_WORLD: usize = 5;

/// What has been said of each world since it was last whole.
#[derive(Default)]
pub(crate) struct ClosedChunks(BTreeMap<WorldId, BTreeSet<String>>);

impl ClosedChunks {
    /// Tries to read every closed chunk again, and says which worlds are now whole.
    pub fn retry(&mut self, runtime: &mut Runtime) {
        for id in runtime.universe().worlds.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let opened = runtime.universe_mut().worlds.retry_closed_chunks(id).unwrap_or(0);
            let whole =
                runtime.universe().worlds.get(id).ok().filter(|world| world.blocks.closures().chunk_count() == 0);
            if let Some(name) = whole.filter(|_| opened > 0).map(|world| world.info.name.clone()) {
                self.0.remove(&id);
                runtime.log(Level::Info, format!("all of the world {name} can be read again"));
            }
        }
    }

    /// Records and reports the chunks that have closed since the last call.
    pub fn note(&mut self, runtime: &mut Runtime, outside: &Outside) {
        for closed in runtime.universe_mut().worlds.take_closed_chunks() {
            outside.recorder().inspect(|recorder| recorder.write(&Frame::Closed(closed.clone())));
            let ClosedChunk { world, pos, cause } = closed;
            let name = runtime.universe().worlds.get(world).map(|world| world.info.name.clone()).unwrap_or_default();
            let said = self.0.entry(world).or_default();
            if said.len() < MOST_NAMED_PER_WORLD && said.insert(cause.clone()) {
                let (x, z) = (pos.x * 16, pos.z * 16);
                let more = if said.len() == MOST_NAMED_PER_WORLD { ". `worlds` counts any others" } else { "" };
                let text = format!("the land at x={x} z={z} in the world {name} is closed until it can be read");
                runtime.log(Level::Error, format!("{text}: {cause}{more}"));
            }
        }
    }
}

/// Counts the closed chunks of all worlds.
pub fn closed_chunk_count(universe: &Universe) -> usize {
    universe.worlds.iter().map(|(_, world)| world.blocks.closures().chunk_count()).sum()
}

/// Logs what reading templates had to guess or leave out.
pub fn log_template_warnings(runtime: &mut Runtime) {
    let warnings = runtime.universe().worlds.iter().flat_map(|(_, world)| world.blocks.terrain().take_warnings());
    warnings.collect::<Vec<_>>().into_iter().for_each(|warning| runtime.log(Level::Warn, warning));
}
