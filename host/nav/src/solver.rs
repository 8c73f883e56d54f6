//! Solves fields on a thread of its own, in the order in which they were asked for.

use std::{
    mem,
    str::FromStr,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{Costs, Gpu, Grid, Point, Solution, race::Race};

/// A card that was asked for by name gets this long for one field.
const PATIENCE_WITH_CARD: Duration = Duration::from_secs(30);

/// Where fields are solved. The solutions are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Fields are solved on a graphics card where there is one and it proves faster, and otherwise on the CPU.
    #[default]
    Faster,
    Cpu,
    /// Fields are solved on whatever card wgpu finds, a software one included.
    Gpu,
}

/// It starts no thread and looks for no card until there is work.
#[derive(Default)]
pub struct Solver {
    pub(crate) shared: Arc<Shared>,
    worker: Option<(mpsc::Sender<Weak<Job>>, JoinHandle<()>)>,
}

/// What a solver has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// A card worked out this many solutions.
    pub on_gpu: u64,
    /// Ticks waited this long for solutions that were late.
    pub waited: Duration,
}

/// A question, and its answer once there is one.
pub(crate) struct Job {
    pub costs: Arc<Costs>,
    pub goals: Vec<Point>,
    pub solution: OnceLock<Solution>,
}

#[derive(Default)]
pub(crate) struct Shared {
    choice: Choice,
    /// This card serves [`Choice::Gpu`]. It holds `None` once the card has failed.
    chosen_card: OnceLock<Mutex<Option<Gpu>>>,
    tally: Mutex<Tally>,
    notices: Mutex<Vec<String>>,
}

impl Solver {
    /// Makes a solver that works where `choice` says.
    pub fn new(choice: Choice) -> Self {
        Self { shared: Arc::new(Shared { choice, ..Shared::default() }), worker: None }
    }

    /// Returns what the solver has done so far.
    pub fn tally(&self) -> Tally {
        *locked(&self.shared.tally)
    }

    /// Takes what the admin should hear about the card.
    pub fn take_notices(&self) -> Vec<String> {
        mem::take(&mut locked(&self.shared.notices))
    }

    /// Hands a job to the solver's thread. A job that is dropped before its turn, as an undone one is, costs nothing.
    pub(crate) fn start(&mut self, job: &Arc<Job>) {
        if self.worker.is_none() {
            let ((jobs, queue), shared) = (mpsc::channel(), self.shared.clone());
            let thread = thread::Builder::new().name("fields".into()).spawn(move || work(&shared, &queue));
            self.worker = thread.ok().map(|thread| (jobs, thread));
        }
        // Without a thread, `finish` does the work.
        let _ = self.worker.as_ref().map(|(jobs, _)| jobs.send(Arc::downgrade(job)));
    }

    /// Does the work here unless it is under way on the CPU, so that nothing waits behind another field or a slow card.
    pub(crate) fn finish(&self, job: &Job) {
        if job.solution.get().is_none() {
            let started = Instant::now();
            self.shared.solve(job);
            locked(&self.shared.tally).waited += started.elapsed();
        }
    }
}

impl Drop for Solver {
    /// Waits for the thread, since a graphics driver may crash if the process ends under it.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

fn work(shared: &Shared, queue: &mpsc::Receiver<Weak<Job>>) {
    let mut race = Race::default();
    for job in queue.iter().filter_map(|job| job.upgrade()).filter(|job| job.solution.get().is_none()) {
        match shared.choice {
            Choice::Faster => race.solve(&job, shared),
            Choice::Cpu | Choice::Gpu => shared.solve(&job),
        }
    }
}

impl Shared {
    /// Keeps a notice for the admin.
    pub fn note(&self, text: String) {
        locked(&self.notices).push(text);
    }

    /// Counts a solution that the card worked out.
    pub fn count_on_gpu(&self) {
        locked(&self.tally).on_gpu += 1;
    }

    pub fn solve(&self, job: &Job) {
        job.solution.get_or_init(|| {
            let grid = job.grid();
            let on_card = (self.choice == Choice::Gpu).then(|| self.solve_on_chosen_card(&grid));
            on_card.flatten().unwrap_or_else(|| grid.solve_on_cpu())
        });
    }

    fn solve_on_chosen_card(&self, grid: &Grid) -> Option<Solution> {
        let give_up = |cause| self.note(format!("distance fields are solved on the CPU: {cause}"));
        let open = || {
            let card = Gpu::open_any().map_err(give_up).ok();
            card.iter().for_each(|card| self.note(format!("distance fields are solved on {}", card.name())));
            Mutex::new(card)
        };
        let mut card = locked(self.chosen_card.get_or_init(open));
        let solution = card.as_ref()?.solve(grid, PATIENCE_WITH_CARD).map_err(give_up).ok();
        match solution {
            Some(_) => self.count_on_gpu(),
            None => *card = None,
        }
        solution
    }
}

impl Job {
    pub fn new(costs: Arc<Costs>, goals: Vec<Point>) -> Self {
        Self { costs, goals, solution: OnceLock::new() }
    }

    /// Lays the job's costs and goals out for a solver.
    pub fn grid(&self) -> Grid {
        Grid::new(&self.costs, &self.goals)
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "" | "auto" => Ok(Self::Faster),
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err(format!("`{text:.40}` is not one of cpu, gpu and auto")),
        }
    }
}

/// Locks a mutex even if it is poisoned, since nothing that these locks guard can be left half done.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
