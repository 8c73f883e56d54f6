//! Parsing files without running out of fuel, which would be a fault.

use super::unreadable;
use crate::{
    budget,
    config::{self, Problem, limits::MAX_FILE_BYTES},
    files,
};

/// This is the most that a byte of weight was seen to cost, with the reading of its values and their problems.
const FUEL_PER_BYTE: u64 = 1_000;
/// A list of one-letter mistakes costs far more to read than its size suggests.
const BYTES_PER_ITEM: usize = 40;
/// A field is one `key=value` within a line.
const BYTES_PER_FIELD: usize = 12;
const LEAST_WEIGHT: usize = 1 << 10;
/// A call needs this much to reply.
const SPARE_FUEL: u64 = 2_000_000;

/// Returns what a file counts as, in bytes: its size, but at least 1 KiB, and at least 40 for each line or list item.
/// Each `=` adds 12 to its size.
///
/// ```
/// use mortar_sdk::content::weight;
/// assert_eq!([weight(b"a: 1"), weight(&b"- a\n".repeat(100)), weight(&[b'#'; 5_000])], [1_024, 4_000, 5_000]);
/// ```
pub fn weight(bytes: &[u8]) -> usize {
    let (mut items, mut fields, mut depth) = (0, 0, 0usize);
    // A larger file is refused unparsed, and going through it would cost too much.
    for byte in if bytes.len() > MAX_FILE_BYTES { &[] } else { bytes } {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth > 0 => items += 1,
            b'\n' => items += 1,
            b'=' => fields += 1,
            _ => {}
        }
    }
    (bytes.len() + fields * BYTES_PER_FIELD).max(items * BYTES_PER_ITEM).max(LEAST_WEIGHT)
}

/// Returns the most that it costs to parse a file of this [`weight`] and to read its values.
pub fn fuel_to_parse(weight: usize) -> u64 {
    weight as u64 * FUEL_PER_BYTE
}

/// What the running call can still spend on files. It goes by the fuel that is left, so it follows the admin's limits.
///
/// It keeps back half as much as has been spent, for storing what was read and reporting what was wrong.
#[non_exhaustive]
pub struct Allowance {
    fuel_at_start: u64,
    most_file_bytes: usize,
    most_weight: usize,
    weight_read: usize,
}

impl Allowance {
    /// Starts counting.
    pub fn of_this_call() -> Self {
        let fuel_at_start = budget::fuel_left();
        Self { fuel_at_start, most_file_bytes: MAX_FILE_BYTES, most_weight: usize::MAX, weight_read: 0 }
    }

    /// Also refuses a file of more than `most_file_bytes`, and those that pass `most_weight` in all.
    pub fn within(self, most_file_bytes: usize, most_weight: usize) -> Self {
        Self { most_file_bytes, most_weight, ..self }
    }

    /// Says whether the call can still spend this much fuel.
    pub fn covers(&self, fuel: u64) -> bool {
        let left = budget::fuel_left();
        fuel.saturating_add(self.fuel_at_start.saturating_sub(left) / 2 + SPARE_FUEL) <= left
    }

    /// Returns the share of its fuel that the call has spent since counting began.
    pub fn share_spent(&self) -> f64 {
        1.0 - budget::fuel_left() as f64 / self.fuel_at_start as f64
    }

    /// Reads a file of the data folder, if there is the fuel to parse it.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, Problem> {
        let fix = "shorten it, or move files that you do not use out of the folder";
        let lacks_fuel = || config::error(path, "there is not the fuel left to read this file", fix);
        if !self.covers(0) {
            return Err(lacks_fuel());
        }
        let bytes = files::read(path).map_err(|cause| unreadable(path, &cause))?;
        if bytes.len() > self.most_file_bytes {
            let message = format!("the file is larger than {} KiB", self.most_file_bytes >> 10);
            return Err(config::error(path, message, "shorten it"));
        }
        let weight = weight(&bytes);
        if weight > self.most_weight - self.weight_read {
            let message = format!("the plugin's files come to more than {} KiB in all", self.most_weight >> 10);
            return Err(config::error(path, message, fix));
        }
        self.weight_read += weight;
        self.covers(fuel_to_parse(weight)).then_some(bytes).ok_or_else(lacks_fuel)
    }
}
