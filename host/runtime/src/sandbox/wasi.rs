//! WASI 0.2, so that components built for it load: tick time, seeded randomness, printing to the log, and no files,
//! network or waiting.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use mortar_data::Random;
use wasmtime::component::{HasSelf, Linker, Resource, ResourceTable};
use wasmtime_wasi::{
    HostWallClock, WasiCtx, WasiCtxView, WasiView,
    clocks::WasiClocksView as _,
    p2::{DynPollable, bindings::clocks::monotonic_clock},
};

use super::printed::Printed;
use crate::{context::Context, wit::Level};

const TICK: Duration = Duration::from_millis(50);
const MOST_RANDOM_BYTES: u64 = 4096;
const MOST_HANDLES: usize = 1024;
/// WASI's functions are slow next to ours, and this keeps a loop of them within its fuel's worth of time.
const FUEL_PER_CALL: usize = 2_000;

pub(crate) struct Wasi {
    context: WasiCtx,
    handles: ResourceTable,
    tick: Arc<AtomicU64>,
    printed: [(Level, Printed); 2],
}

impl Wasi {
    /// Makes the WASI context of one instance. `random` is not the plugin's durable stream: languages draw on these
    /// sources whenever an instance starts, and a reload must not move the game's dice.
    pub fn new(mut random: Random) -> Self {
        let tick = Arc::new(AtomicU64::new(0));
        let (output, errors) = (Printed::default(), Printed::default());
        let context = WasiCtx::builder()
            .stdout(output.clone())
            .stderr(errors.clone())
            .wall_clock(TickClock(tick.clone()))
            .insecure_random_seed(random.next_u64().into())
            .insecure_random(Seeded(Random::new(random.next_u64(), "insecure")))
            .secure_random(Seeded(random))
            .max_random_size(MOST_RANDOM_BYTES)
            .allow_tcp(false)
            .allow_udp(false)
            .allow_ip_name_lookup(false)
            .build();
        let mut handles = ResourceTable::new();
        handles.set_max_capacity(MOST_HANDLES);
        Self { context, handles, tick, printed: [(Level::Info, output), (Level::Warn, errors)] }
    }

    /// Takes what the plugin has written to its standard output and error, with the level that each is logged at.
    pub fn take_printed(&self) -> [(Level, Vec<u8>); 2] {
        self.printed.each_ref().map(|(level, printed)| (*level, printed.take()))
    }

    /// Sets the time that WASI's clocks tell.
    pub fn set_tick(&self, tick: u64) {
        self.tick.store(tick, Ordering::Relaxed);
    }
}

pub(crate) fn link_wasi(linker: &mut Linker<Context>) -> wasmtime::Result<()> {
    wasmtime_wasi::p2::add_to_linker_sync(linker)?;
    // The stock subscriptions sleep on real timers, whatever clock they are given.
    linker.allow_shadowing(true);
    monotonic_clock::add_to_linker::<_, HasSelf<_>>(linker, |context| context)?;
    linker.allow_shadowing(false);
    Ok(())
}

impl WasiView for Context {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.meter.add_debt(FUEL_PER_CALL);
        WasiCtxView { ctx: &mut self.wasi.context, table: &mut self.wasi.handles }
    }
}

impl monotonic_clock::Host for Context {
    fn now(&mut self) -> wasmtime::Result<u64> {
        self.meter.charge(FUEL_PER_CALL)?;
        Ok(TickClock(self.wasi.tick.clone()).now().as_nanos() as u64)
    }

    fn resolution(&mut self) -> wasmtime::Result<u64> {
        Ok(TICK.as_nanos() as u64)
    }

    fn subscribe_instant(&mut self, _: u64) -> wasmtime::Result<Resource<DynPollable>> {
        self.subscribe_duration(0)
    }

    fn subscribe_duration(&mut self, _: u64) -> wasmtime::Result<Resource<DynPollable>> {
        self.meter.charge(FUEL_PER_CALL)?;
        self.clocks().subscribe_duration(0)
    }
}

/// Game time, counted from the Unix epoch.
struct TickClock(Arc<AtomicU64>);

impl HostWallClock for TickClock {
    fn resolution(&self) -> Duration {
        TICK
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.0.load(Ordering::Relaxed).saturating_mul(TICK.as_millis() as u64))
    }
}

struct Seeded(Random);

impl rand::TryRng for Seeded {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next_u64() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.0.next_u64().to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}
