//! Files that come to `plugins/`, change there and go.

mod absences;
mod in_a_running_server;
mod refusals;
mod swaps;

/// `eternal-td.wasm` with "Welcome to" spelled "Hello from".
pub fn reworded(eternal_td: &[u8]) -> Vec<u8> {
    let (old, new) = (b"Welcome to ", b"Hello from ");
    let mut bytes = eternal_td.to_vec();
    let places = eternal_td.windows(old.len()).enumerate().filter(|(_, window)| window == old);
    places.for_each(|(place, _)| bytes[place..place + new.len()].copy_from_slice(new));
    assert!(bytes != eternal_td);
    bytes
}
