//! How much memory this process has. Each figure is `None` on a system without Linux's `/proc`.

use std::fs;

/// Returns the megabytes that the process has now.
pub fn resident_mb() -> Option<f64> {
    megabytes("VmRSS:")
}

/// Returns the most megabytes that the process has had.
pub fn peak_rss_mb() -> Option<f64> {
    megabytes("VmHWM:")
}

fn megabytes(label: &str) -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(label))?.trim().strip_suffix(" kB")?;
    Some((kilobytes.parse::<f64>().ok()? / 102.4).round() / 10.0)
}
