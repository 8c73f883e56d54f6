use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread::{self, Thread},
    time::Duration,
};

use wasmtime::Engine;

/// Makes running guests look at the clock every few milliseconds. It sleeps while none runs.
#[derive(Clone)]
pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    thread: Thread,
}

#[derive(Default)]
struct Shared {
    beats: AtomicU64,
    calls_running: AtomicU64,
    asleep: AtomicBool,
}

impl Watchdog {
    /// The watchdog beats this often while a call runs.
    pub const PERIOD: Duration = Duration::from_millis(4);

    /// Starts the thread that moves an engine's epoch on.
    pub fn start(engine: &Engine) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let (engine, watched) = (engine.clone(), Arc::downgrade(&shared));
        let thread = thread::Builder::new().name("watchdog".into()).spawn(move || beat(&engine, &watched))?;
        Ok(Self { shared, thread: thread.thread().clone() })
    }

    /// Returns how many times the watchdog has beaten.
    pub fn beats(&self) -> u64 {
        self.shared.beats.load(Ordering::Relaxed)
    }

    /// Notes that a call is running, so that the watchdog beats.
    pub fn call_began(&self) {
        self.shared.calls_running.fetch_add(1, Ordering::SeqCst);
        if self.shared.asleep.load(Ordering::SeqCst) {
            self.thread.unpark();
        }
    }

    /// Notes that the call has returned.
    pub fn call_ended(&self) {
        self.shared.calls_running.fetch_sub(1, Ordering::SeqCst);
    }
}

fn beat(engine: &Engine, watched: &Weak<Shared>) {
    while let Some(shared) = watched.upgrade() {
        // Said before looking, so that a call which begins in between is sure to wake us.
        shared.asleep.store(true, Ordering::SeqCst);
        if shared.calls_running.load(Ordering::SeqCst) == 0 {
            // Not for ever, so that the thread notices when its engine is no longer used.
            thread::park_timeout(Duration::from_secs(5));
        }
        shared.asleep.store(false, Ordering::SeqCst);
        thread::sleep(Watchdog::PERIOD);
        shared.beats.fetch_add(1, Ordering::Relaxed);
        engine.increment_epoch();
    }
}
