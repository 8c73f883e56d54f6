use std::{fmt, time::Duration};

use cpu_time::ThreadTime;
use wasmtime::{ResourceLimiter, Result, bail};

use super::Watchdog;
use crate::generators::spent_on_this_thread;

/// Touching a fresh page costs the machine about as much as this many instructions.
const FUEL_PER_PAGE: usize = 10_000;
const PAGE_BYTES: usize = 64 * 1024;
/// This much of a call may go to loading world templates and generating land without counting against it.
const MOST_TIME_EXCUSED: Duration = Duration::from_secs(5);

/// What a plugin may still spend.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub fuel: u64,
    pub time: Duration,
    /// The fuel and the time came from these keys of `server.yml`.
    pub keys: (&'static str, &'static str),
}

/// Counts what wasmtime's own fuel does not: the host's work, time and memory.
pub(crate) struct Meter {
    pub watchdog: Watchdog,
    pub memory_limit_bytes: usize,
    pub memory_bytes: usize,
    budget: Budget,
    host_fuel: u64,
    last_beat: u64,
    /// The clock is read at a call's first beat, so that short calls never pay for a look at it.
    clock: Option<Duration>,
    excused: Duration,
    /// The thread had spent this long on generators when the clock was read.
    generated_before: Duration,
}

/// A limit that a call reached.
#[derive(Debug)]
pub(crate) enum Exhausted {
    Fuel(&'static str),
    Time(&'static str),
}

impl fmt::Display for Exhausted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fuel(key) => write!(f, "it ran out of fuel (the limit `{key}`)"),
            Self::Time(key) => write!(f, "it ran out of time (the limit `{key}`)"),
        }
    }
}

impl std::error::Error for Exhausted {}

impl Meter {
    pub fn new(watchdog: Watchdog, memory_limit_bytes: usize) -> Self {
        Self {
            watchdog,
            memory_limit_bytes,
            memory_bytes: 0,
            budget: Budget::default(),
            host_fuel: 0,
            last_beat: 0,
            clock: None,
            excused: Duration::ZERO,
            generated_before: Duration::ZERO,
        }
    }

    /// Starts to meter a call.
    pub fn begin(&mut self, budget: Budget) {
        (self.budget, self.host_fuel, self.clock, self.excused) = (budget, 0, None, Duration::ZERO);
        self.last_beat = self.watchdog.beats();
    }

    /// Returns what is left, given what wasmtime says of the guest's own instructions.
    pub fn remaining(&self, wasm_fuel_left: u64) -> Budget {
        let time = self.budget.time.saturating_sub(self.time_spent());
        Budget { fuel: self.fuel_left(wasm_fuel_left), time, ..self.budget }
    }

    /// Returns the call's fuel that neither wasm nor the host has used.
    pub fn fuel_left(&self, wasm_fuel_left: u64) -> u64 {
        wasm_fuel_left.saturating_sub(self.host_fuel)
    }

    /// Pays for work of the host's, before it is done wherever its size is known.
    #[inline]
    pub fn charge(&mut self, fuel: usize) -> Result<()> {
        self.add_debt(fuel);
        if self.host_fuel > self.budget.fuel {
            return Err(Exhausted::Fuel(self.budget.keys.0).into());
        }
        self.check_time()
    }

    /// Notes work whose size was not known beforehand. The next [`charge`](Self::charge) collects it.
    #[inline]
    pub fn add_debt(&mut self, fuel: usize) {
        self.host_fuel = self.host_fuel.saturating_add(fuel as u64);
    }

    /// Traps if the call is out of time. Time is this thread's own, so that a busy machine does not get a plugin
    /// blamed. Nothing a guest does can block.
    #[inline]
    pub fn check_time(&mut self) -> Result<()> {
        let beat = self.watchdog.beats();
        if beat == self.last_beat {
            return Ok(());
        }
        self.last_beat = beat;
        self.start_clock();
        if self.time_spent() > self.budget.time {
            return Err(Exhausted::Time(self.budget.keys.1).into());
        }
        Ok(())
    }

    /// Does slow work that is not the plugin's doing.
    pub fn excuse<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.start_clock();
        let started = thread_time();
        let result = work();
        self.excused = self.excused.saturating_add(elapsed(started));
        result
    }

    /// Returns how long the call has run. A call that met a beat is taken to have run for one period before it, which
    /// is right on average.
    fn time_spent(&self) -> Duration {
        let Some(clock) = self.clock else { return Duration::ZERO };
        let excused = self.excused + spent_on_this_thread().cpu_time.saturating_sub(self.generated_before);
        (elapsed(clock) + Watchdog::PERIOD).saturating_sub(excused.min(MOST_TIME_EXCUSED))
    }

    fn start_clock(&mut self) {
        if self.clock.is_none() {
            (self.clock, self.generated_before) = (Some(thread_time()), spent_on_this_thread().cpu_time);
        }
    }

    fn grow(&mut self, bytes: usize) -> Result<bool> {
        let total = self.memory_bytes.saturating_add(bytes);
        if total > self.memory_limit_bytes {
            let (wanted, limit) = (total.div_ceil(1 << 20), self.memory_limit_bytes >> 20);
            bail!("it ran out of memory: it wanted {wanted} MB and may have {limit} (the limit `memory-mb`)");
        }
        self.charge(bytes / PAGE_BYTES * FUEL_PER_PAGE)?;
        self.memory_bytes = total;
        Ok(true)
    }
}

/// Returns how long the calling thread has worked.
pub(crate) fn thread_time() -> Duration {
    ThreadTime::try_now().map(|now| now.as_duration()).unwrap_or_default()
}

fn elapsed(since: Duration) -> Duration {
    thread_time().saturating_sub(since)
}

/// Sums all of an instance's memories and tables, where wasmtime's own limiter would count each alone.
impl ResourceLimiter for Meter {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        self.grow(desired.saturating_sub(current))
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        self.grow(desired.saturating_sub(current).saturating_mul(size_of::<usize>()))
    }

    fn instances(&self) -> usize {
        256
    }

    fn tables(&self) -> usize {
        64
    }

    /// Bounds the number of memories, since each one reserves gigabytes of address space.
    fn memories(&self) -> usize {
        8
    }
}
