//! The walls around one instance: fuel, time, memory, and a WASI that reaches nothing.

mod fault;
mod instance;
mod meter;
mod printed;
mod wasi;
mod watchdog;

pub(crate) use fault::Fault;
pub(crate) use instance::{Exports, Instance};
pub(crate) use meter::{Budget, Meter, thread_time};
pub(crate) use wasi::{Wasi, link_wasi};
pub(crate) use watchdog::Watchdog;
