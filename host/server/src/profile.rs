//! Where the time of the last minute's ticks went. It is no part of the simulation.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use mortar_runtime::{Runtime, generators, wit::Level};
use mortar_world::OwnerId;

use crate::server::{TICK, TICKS_PER_SECOND};

const TICKS_KEPT: usize = 60 * TICKS_PER_SECOND as usize;
const TIME_BETWEEN_OVERRUN_NOTICES: Duration = Duration::from_secs(15);

/// What the tick's thread works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickStage {
    Commands,
    ClientInput,
    PluginTicks,
    Simulation,
    Events,
    Output,
    ClientOutput,
    Saving,
}

impl TickStage {
    /// These are all the stages, in the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self::Commands,
        Self::ClientInput,
        Self::PluginTicks,
        Self::Simulation,
        Self::Events,
        Self::Output,
        Self::ClientOutput,
        Self::Saving,
    ];

    /// Returns the name that `profile` and `/metrics` show.
    pub fn name(self) -> &'static str {
        match self {
            Self::Commands => "commands",
            Self::ClientInput => "client-input",
            Self::PluginTicks => "plugin-ticks",
            Self::Simulation => "simulation",
            Self::Events => "events",
            Self::Output => "output",
            Self::ClientOutput => "client-output",
            Self::Saving => "saving",
        }
    }
}

/// One tick, with all that was done since the one before.
#[derive(Clone)]
pub struct TickRecord {
    pub tick: u64,
    ended: Instant,
    /// Times are indexed by [`TickStage`].
    pub stages: [Duration; TickStage::ALL.len()],
    /// Usage is indexed by [`OwnerId`], and is part of the stages' time.
    plugins: Vec<Usage>,
    /// The tick waited this long for land to be generated, which is part of the stages' time too.
    pub generation: Duration,
}

/// The time and fuel that one plugin used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub calls: Duration,
    /// This is the plugin's share of the simulation, in which the server moves its entities.
    pub entities: Duration,
    pub fuel: u64,
}

/// The timings of the last minute's ticks, and totals since the start.
#[derive(Default)]
pub struct Profile {
    pub ticks: VecDeque<TickRecord>,
    pub overruns: u64,
    pub last_overrun: Option<String>,
    /// These are the totals since the server started, indexed by [`TickStage`].
    pub stage_totals: [Duration; TickStage::ALL.len()],
    stages: [Duration; TickStage::ALL.len()],
    /// These are each plugin's totals at the end of the last tick.
    counted: Vec<Usage>,
    /// This was the thread's total time on generators at the end of the last tick.
    generation_counted: Duration,
    last_notice: Option<Instant>,
}

/// The start of a stage that is being timed.
pub struct Stopwatch {
    started: Instant,
    counted_before: Duration,
}

impl Usage {
    /// Returns all the time that is charged to the plugin.
    pub fn time(self) -> Duration {
        self.calls + self.entities
    }
}

impl TickRecord {
    /// Returns the time of all stages together.
    pub fn time(&self) -> Duration {
        self.stages.iter().sum()
    }

    /// Returns what one plugin used in this tick.
    pub fn usage_of(&self, plugin: OwnerId) -> Usage {
        self.plugins.get(usize::from(plugin.0)).copied().unwrap_or_default()
    }
}

impl Profile {
    /// Counts time against a stage of the tick that is under way.
    pub fn add(&mut self, stage: TickStage, time: Duration) {
        self.stages[stage as usize] += time;
        self.stage_totals[stage as usize] += time;
    }

    /// Starts to time a stage, which [`end`](Self::end) then counts.
    pub fn begin(&self) -> Stopwatch {
        Stopwatch { started: Instant::now(), counted_before: self.stage_totals.iter().sum() }
    }

    /// Counts the time since `stopwatch` began, less that of the stages inside it, which have counted themselves.
    pub fn end(&mut self, stage: TickStage, stopwatch: Stopwatch) {
        let inner = self.stage_totals.iter().sum::<Duration>() - stopwatch.counted_before;
        self.add(stage, stopwatch.started.elapsed().saturating_sub(inner));
    }

    /// Closes the record of the tick that has just run, and warns if a real-time tick overran.
    pub fn record_tick(&mut self, runtime: &mut Runtime, is_real_time: bool) {
        let record = self.take(runtime);
        if record.time() > TICK {
            let notice =
                format!("tick {} took {:.0} ms: {}", record.tick, milliseconds(record.time()), blame(runtime, &record));
            let is_due = self.last_notice.is_none_or(|then| then.elapsed() > TIME_BETWEEN_OVERRUN_NOTICES);
            // A simulation's output stays the same from run to run.
            if is_due && is_real_time {
                self.last_notice = Some(Instant::now());
                runtime.log(Level::Warn, format!("{notice}. `profile` has more"));
            }
            (self.overruns, self.last_overrun) = (self.overruns + 1, Some(notice));
        }
        if self.ticks.len() == TICKS_KEPT {
            self.ticks.pop_front();
        }
        self.ticks.push_back(record);
    }

    /// Keeps work that no tick waited for, such as start-up, from being counted against the next one.
    pub fn skip(&mut self, runtime: &Runtime) {
        self.take(runtime);
    }

    /// Ticks a second over the last `span`, or since the first tick if that is less.
    pub fn rate(&self, span: Duration) -> f64 {
        let Some(first) = self.ticks.front() else { return 0.0 };
        let span = span.min(first.ended.elapsed() + TICK);
        let ticks = self.ticks.iter().rev().take_while(|record| record.ended.elapsed() < span).count();
        (ticks as f64 / span.as_secs_f64()).min(TICKS_PER_SECOND as f64)
    }

    /// Sums up some part of each of the last minute's ticks.
    pub fn spread(&self, part: impl Fn(&TickRecord) -> Duration) -> Spread {
        let mut times: Vec<f64> = self.ticks.iter().map(|record| milliseconds(part(record))).collect();
        times.sort_by(f64::total_cmp);
        let at = |share: f64| times.get(((times.len() as f64 - 1.0) * share).round() as usize).copied().unwrap_or(0.0);
        let mean_ms = times.iter().fold(0.0, |sum, time| sum + time) / times.len().max(1) as f64;
        Spread { mean_ms, median_ms: at(0.5), p99_ms: at(0.99), worst_ms: at(1.0) }
    }

    /// Returns the time that a plugin's entities have taken since the server started.
    pub fn entities_total(&self, plugin: OwnerId) -> Duration {
        self.counted.get(usize::from(plugin.0)).map_or(Duration::ZERO, |usage| usage.entities)
    }

    fn take(&mut self, runtime: &Runtime) -> TickRecord {
        let mut plugins = Vec::new();
        // Timing each entity would cost more than moving it, so the simulation's time is shared out by upkeep.
        let (upkeep, simulation) = (&runtime.universe().upkeep, self.stages[TickStage::Simulation as usize]);
        let all_upkeep =
            runtime.plugins().map(|(owner, _)| upkeep.spent(Some(owner))).sum::<u64>() + upkeep.spent(None);
        for (owner, _) in runtime.plugins() {
            let (place, costs) = (usize::from(owner.0), runtime.costs(owner));
            self.counted.resize(self.counted.len().max(place + 1), Usage::default());
            plugins.resize(self.counted.len(), Usage::default());
            let entities = simulation.mul_f64(upkeep.spent(Some(owner)) as f64 / all_upkeep.max(1) as f64);
            let before = self.counted[place];
            self.counted[place] = Usage { calls: costs.time, entities: before.entities + entities, fuel: costs.fuel };
            plugins[place] = Usage {
                calls: costs.time.saturating_sub(before.calls),
                entities,
                fuel: costs.fuel.saturating_sub(before.fuel),
            };
        }
        let stages = std::mem::take(&mut self.stages);
        let total = generators::spent_on_this_thread().time;
        let generation = total.saturating_sub(std::mem::replace(&mut self.generation_counted, total));
        TickRecord { tick: runtime.universe().tick(), ended: Instant::now(), stages, plugins, generation }
    }
}

/// The mean, median, 99th percentile and worst of some times.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Spread {
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
}

/// Converts a time to milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

/// Names the plugin that took the longest, or else the stage that did.
fn blame(runtime: &Runtime, record: &TickRecord) -> String {
    if record.generation * 2 > record.time() {
        return format!("the server waited {:.0} ms for land to be generated", milliseconds(record.generation));
    }
    let stage =
        TickStage::ALL.into_iter().max_by_key(|&stage| record.stages[stage as usize]).unwrap_or(TickStage::Output);
    let (stage_time, universe) = (record.stages[stage as usize], runtime.universe());
    let slowest = runtime.plugins().max_by_key(|&(owner, _)| record.usage_of(owner).calls);
    if let Some((owner, plugin)) = slowest.filter(|&(owner, _)| record.usage_of(owner).calls * 2 > stage_time) {
        return format!("{} ran for {:.0} ms", plugin.name(), milliseconds(record.usage_of(owner).calls));
    }
    let heaviest = runtime.plugins().max_by_key(|&(owner, _)| universe.upkeep.spent(Some(owner)));
    let cause = match heaviest {
        Some((owner, plugin))
            if stage == TickStage::Simulation && universe.upkeep.spent(Some(owner)) > universe.upkeep.spent(None) =>
        {
            format!(", mostly on {}'s {} entities", plugin.name(), universe.entities.count_owned_by(owner))
        }
        _ => String::new(),
    };
    format!("the server spent {:.0} ms in {}{cause}", milliseconds(stage_time), stage.name())
}
