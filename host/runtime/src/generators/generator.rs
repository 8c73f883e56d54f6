//! Calling a plugin's `generator` export, on any thread.

use std::time::Duration;

use mortar_data::{BlockBox, BlockPos, ChunkPos, Random};
use wasmtime::{Store, component::InstancePre};

pub(super) use self::bindings::exports::mortar::plugin::generator::{Chunk as RawChunk, Palette as RawPalette};
use self::bindings::exports::mortar::plugin::generator::{Guest, GuestIndices};
use super::{GeneratorFile, spent};
use crate::{
    Limits,
    compiler::interface,
    context::Context,
    sandbox::{Budget, Fault, Instance, Watchdog},
};

mod bindings {
    wasmtime::component::bindgen!({ path: "../../wit", world: "land" });
}

// `server.yml` has no say in these limits, since a change to them would change which land exists.
const FUEL_PER_CHUNK: u64 = 500_000_000;
const FUEL_FOR_SPAWN: u64 = 4_000_000_000;
const MEMORY_MB: u64 = 128;
/// This is the backstop for work that is slow for its fuel.
const MOST_TIME: Duration = Duration::from_secs(10);

/// A compiled generator. Each call gets a new instance, so none can remember another.
pub(crate) struct Generator {
    pub file: GeneratorFile,
    linked: InstancePre<Context>,
    indices: GuestIndices,
    watchdog: Watchdog,
}

impl Generator {
    /// Finds the generator in a plugin, if it has one. An error is worded to follow the file's name.
    pub fn of(bytes: &[u8], linked: &InstancePre<Context>, watchdog: &Watchdog) -> Result<Option<Self>, String> {
        if linked.component().get_export_index(None, interface("generator")).is_none() {
            return Ok(None);
        }
        let indices = GuestIndices::new(linked)
            .map_err(|cause| format!("has a malformed `generator` ({:.300}); tell its author", cause.to_string()))?;
        Ok(Some(Self { file: GeneratorFile::new(bytes), linked: linked.clone(), indices, watchdog: watchdog.clone() }))
    }

    pub(super) fn palette(&self) -> Result<RawPalette, String> {
        self.call(FUEL_PER_CHUNK, |guest, store| guest.call_get_palette(store))
    }

    pub(super) fn find_spawn(&self, seed: u64) -> Result<BlockPos, String> {
        let (x, y, z) = spent::counted(0, || self.call(FUEL_FOR_SPAWN, |it, store| it.call_find_spawn(store, seed)))?;
        let spawn = BlockPos::new(x, y, z);
        BlockBox::between(spawn, spawn).map(|_| spawn).map_err(|_| format!("its spawn, {spawn}, is outside the world"))
    }

    pub(super) fn generate(&self, seed: u64, pos: ChunkPos) -> Result<RawChunk, String> {
        self.call(FUEL_PER_CHUNK, |guest, store| guest.call_generate(store, seed, pos.x, pos.z))
    }

    fn call<T>(
        &self,
        fuel: u64,
        call: impl FnOnce(&Guest, &mut Store<Context>) -> wasmtime::Result<T>,
    ) -> Result<T, String> {
        let limits = Limits { memory_mb: MEMORY_MB, ..Limits::default() };
        let context = Context::new(self.watchdog.clone(), &limits, Random::default());
        let mut budget = Budget { fuel, time: MOST_TIME, ..Budget::default() };
        let outcome =
            Instance::new(self.linked.engine(), context).metered(&mut budget, |Instance { store, .. }| {
                let instance = self.linked.instantiate(&mut *store)?;
                call(&self.indices.load(&mut *store, &instance)?, store)
            });
        outcome.map_err(|fault| in_one_line(&fault))
    }
}

/// Leaves out the key of `server.yml` that a plugin's fault would name.
fn in_one_line(fault: &Fault) -> String {
    let cause = fault.cause.lines().next().unwrap_or_default();
    let cause = cause.split_once(" (the limit `").map_or(cause, |(cause, _)| cause);
    match fault.frames.first() {
        Some(frame) => format!("{cause:.300}, in {frame}"),
        None => format!("{cause:.300}"),
    }
}
