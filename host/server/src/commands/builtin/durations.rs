//! Lengths of time, in the game and on the clock.

use anyhow::{Result, anyhow};
use mortar_world::TICKS_PER_DAY;

use crate::server::TICKS_PER_SECOND;

const UNITS: [(char, f64); 5] = [('s', 1.0), ('m', 60.0), ('h', 3_600.0), ('d', 86_400.0), ('w', 604_800.0)];

/// Reads a time as Minecraft does: ticks, or a number followed by `t`, `s` or `d`.
pub fn duration_ticks(word: &str) -> Result<u64> {
    let (number, unit) = match word.strip_suffix(['t', 's', 'd']) {
        Some(number) if word.ends_with('s') => (number, TICKS_PER_SECOND),
        Some(number) if word.ends_with('d') => (number, TICKS_PER_DAY),
        other => (other.unwrap_or(word), 1),
    };
    let ticks = number.parse::<f64>().ok().map(|number| (number * unit as f64).round());
    let ticks = ticks.filter(|ticks| (0.0..=f64::from(i32::MAX)).contains(ticks));
    ticks.map(|ticks| ticks as u64).ok_or_else(|| anyhow!("`{word:.40}` is not a time; try 40, 5s or 1d"))
}

/// Reads a length of real time, such as `30s`, `2h` or `1d12h`, in seconds.
pub fn duration_seconds(word: &str) -> Result<f64> {
    let of_part = |part: &str| {
        let seconds = |&(unit, seconds): &(char, f64)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * seconds);
        UNITS.iter().find_map(seconds).filter(|&seconds| seconds >= 0.0)
    };
    let seconds = word.split_inclusive(char::is_alphabetic).map(of_part).sum::<Option<f64>>();
    seconds.filter(|_| !word.is_empty()).ok_or_else(|| anyhow!("`{word:.40}` is not a time; try 30s, 5m, 2h or 1d"))
}
