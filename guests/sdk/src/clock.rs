//! The time of day in the real world. Unlike ticks, it goes on while the server is off.

use std::time::Duration;

pub use crate::bindings::mortar::plugin::clock::now;

const UNITS: [(char, u64); 4] = [('d', 86_400), ('h', 3_600), ('m', 60), ('s', 1)];

/// Reads a length of time such as `30s`, `5m` or `1d12h`.
///
/// ```
/// use mortar_sdk::clock::parse_duration;
/// assert_eq!(parse_duration("1h30m").map(|time| time.as_secs()), Some(5_400));
/// assert_eq!([parse_duration("5"), parse_duration(""), parse_duration("-1s")], [None; 3]);
/// ```
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = text.to_ascii_lowercase();
    let seconds_in = |part: &str| {
        UNITS
            .iter()
            .find_map(|&(unit, seconds)| Some(u64::from(part.strip_suffix(unit)?.parse::<u32>().ok()?) * seconds))
    };
    let mut parts = text.split_inclusive(|letter: char| letter.is_ascii_alphabetic());
    let seconds = parts.try_fold(0_u64, |sum, part| sum.checked_add(seconds_in(part)?))?;
    (!text.is_empty()).then(|| Duration::from_secs(seconds))
}

/// Writes a length of time as [`parse_duration`] reads it, rounded up to a second.
///
/// ```
/// use std::time::Duration;
/// assert_eq!(mortar_sdk::clock::format_duration(Duration::from_millis(5_399_100)), "1h30m");
/// ```
pub fn format_duration(time: Duration) -> String {
    let (mut text, mut left) = (String::new(), time.as_millis().div_ceil(1_000) as u64);
    for (unit, seconds) in UNITS {
        if left >= seconds || (seconds == 1 && text.is_empty()) {
            text += &format!("{}{unit}", left / seconds);
            left %= seconds;
        }
    }
    text
}
