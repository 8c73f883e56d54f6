//! Counts open connections, in all and by address.

use std::{
    collections::BTreeMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// Counts open connections, in all and by address, against their limits.
pub struct ConnectionLimiter {
    limit: usize,
    limit_per_address: Option<usize>,
    open: Mutex<Open>,
    emptied: Condvar,
}

#[derive(Default)]
struct Open {
    total: usize,
    by_origin: BTreeMap<IpAddr, usize>,
}

/// One connection's share of the limits, until it is dropped.
pub struct Permit {
    limiter: Arc<ConnectionLimiter>,
    origin: IpAddr,
}

impl ConnectionLimiter {
    /// Makes a limiter with no connection inside.
    pub fn new(limit: usize, limit_per_address: Option<usize>) -> Arc<Self> {
        Arc::new(Self { limit, limit_per_address, open: Mutex::default(), emptied: Condvar::new() })
    }

    /// Takes a place for a connection, unless that would pass a limit.
    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Option<Permit> {
        let origin = origin_of(address);
        let mut open = self.open();
        let from_origin = open.by_origin.get(&origin).copied().unwrap_or(0);
        let origin_is_full = !address.is_loopback() && self.limit_per_address.is_some_and(|limit| from_origin >= limit);
        if open.total >= self.limit || origin_is_full {
            return None;
        }
        open.total += 1;
        open.by_origin.insert(origin, from_origin + 1);
        Some(Permit { limiter: self.clone(), origin })
    }

    /// Says whether every place is taken.
    pub fn is_full(&self) -> bool {
        self.open().total >= self.limit
    }

    /// Waits until every connection has ended, or for `at_most`.
    pub fn wait_until_empty(&self, at_most: Duration) {
        drop(self.emptied.wait_timeout_while(self.open(), at_most, |open| open.total > 0));
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut open = self.limiter.open();
        open.total -= 1;
        if let Some(count @ 2..) = open.by_origin.remove(&self.origin) {
            open.by_origin.insert(self.origin, count - 1);
        }
        if open.total == 0 {
            self.limiter.emptied.notify_all();
        }
    }
}

/// Returns the address that a connection is counted under. One IPv6 customer has a whole /64 to pick addresses from.
fn origin_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gets_its_share_and_loopback_gets_what_is_left() {
        let limiter = ConnectionLimiter::new(7, Some(2));
        let enter = |address: &str| limiter.enter(address.parse().unwrap());
        let [first, _second] = ["192.0.2.1"; 2].map(|address| enter(address).unwrap());
        let _same_network = ["2001:db8::1", "2001:db8::2"].map(|address| enter(address).unwrap());
        assert!(enter("192.0.2.1").is_none() && enter("2001:db8::3").is_none());
        assert!(enter("192.0.2.2").is_some() && enter("2001:db8:0:1::1").is_some());

        let _local = ["127.0.0.1"; 3].map(|address| enter(address).unwrap());
        assert!(enter("127.0.0.1").is_none());
        drop(first);
        assert!(enter("192.0.2.1").is_some());
    }
}
