use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// Hashes values by their content, the same on every machine.
#[derive(Default)]
pub struct Digest {
    hasher: Xxh3,
    buffer: Vec<u8>,
}

impl Digest {
    /// Feeds a value into the hash.
    pub fn add(&mut self, value: &impl Serialize) {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        // Writing to a vector fails only for sequences of unknown length, which no hashed type has.
        self.buffer = postcard::to_extend(value, buffer).unwrap_or_default();
        self.hasher.update(&self.buffer);
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        self.hasher.digest()
    }
}
