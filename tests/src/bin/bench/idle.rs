//! How soon a new server is ready, and what it uses while nobody plays. The second part reads Linux's `/proc`.

use std::{
    fs,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use mortar_tests::{Folder, Process};

use crate::{median, milliseconds};

const STARTS: usize = 11;
const IDLE: Duration = Duration::from_secs(30);

pub fn run(mortar: &str) {
    let cache = Folder::empty();
    let start = |folder: &Folder| {
        let (mut command, launched) = (Command::new(mortar), Instant::now());
        command
            .args(["run", "--listen", "127.0.0.1:0"])
            .arg(folder.path())
            .arg("--json")
            .env("MORTAR_CACHE", cache.path());
        (Process::start(&mut command), launched.elapsed())
    };
    let cold = start(&Folder::bundled()).1;
    let warm = median((0..STARTS).map(|_| start(&Folder::bundled()).1).collect());
    println!("| Figure | Measured |\n|---|---|");
    println!("| Launch to ready, cold cache | {:.0} ms |", milliseconds(cold));
    println!("| Launch to ready, warm cache | {:.0} ms |", milliseconds(warm));

    let folder = Folder::bundled();
    let (server, _) = start(&folder);
    let Some(before) = cpu_time(server.id()) else { return };
    thread::sleep(IDLE);
    let used = cpu_time(server.id()).unwrap() - before;
    println!("| Idle CPU | {:.2} % of a core |", 100.0 * used.as_secs_f64() / IDLE.as_secs_f64());
    println!("| Idle memory, resident | {:.0} MB |", resident_kilobytes(server.id()).unwrap() / 1024.0);
}

/// Of all its threads.
fn cpu_time(process: u32) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    let nanoseconds = threads
        .map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok());
    nanoseconds.sum::<Option<u64>>().map(Duration::from_nanos)
}

pub fn resident_kilobytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?.parse().ok()
}
