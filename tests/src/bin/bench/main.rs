//! Measures the figures of `docs/performance.md`, and prints them as its tables. `./x bench [NAME]` runs it.

mod bosses;
mod built_in;
mod chunks;
mod containment;
mod dungeons;
mod idle;
mod saves;
mod soak;
mod twins;

use std::{
    env,
    process::{Command, ExitCode, Stdio},
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;
use serde_json::Value;

/// Each is given the path of the `mortar` program.
type Benchmark = fn(&str);

const BENCHMARKS: [(&str, Benchmark); 13] = [
    ("idle", idle::run),
    ("containment", containment::run),
    ("saves", saves::run),
    ("chunks", chunks::run),
    ("fanout", twins::fanout),
    ("join", twins::join),
    ("dungeons", dungeons::run),
    ("bosses", bosses::run),
    ("field", built_in::field),
    ("boundary", built_in::boundary),
    ("horde", built_in::horde),
    ("terrain", built_in::terrain),
    ("soak", soak::run),
];

fn main() -> ExitCode {
    let (mortar, wanted) = (env::args().nth(1), env::args().nth(2));
    let chosen: Vec<_> =
        BENCHMARKS.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name)).collect();
    let Some(mortar) = mortar.filter(|_| !chosen.is_empty()) else {
        eprintln!("Usage: ./x bench [{}]", BENCHMARKS.map(|(name, _)| name).join("|"));
        return ExitCode::from(2);
    };
    for (name, benchmark) in chosen {
        println!("\n## {name}\n");
        benchmark(&mortar);
    }
    ExitCode::SUCCESS
}

fn figures_of(command: &mut Command) -> Value {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Wall time and this thread's CPU time. On a busy machine, only the second is the work's own.
fn timed(work: impl FnOnce()) -> (Duration, Duration) {
    let (wall, cpu) = (Instant::now(), ThreadTime::now());
    work();
    (wall.elapsed(), cpu.elapsed())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
