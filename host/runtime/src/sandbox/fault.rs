use std::fmt;

use wasmtime::{Trap, WasmBacktrace};

use super::{Budget, meter::Exhausted};

const MOST_FRAMES: usize = 12;
/// These frames lie between a `panic!` and its trap, and say nothing of the cause.
const PANIC_MACHINERY: &[&str] =
    &["__rust", "rust_panic", "core::panicking", "std::panicking", "std::process::abort", "std::rt::", "std::sys::"];
/// These frames only hand a call on.
const CALL_MACHINERY: &[&str] = &["core::ops::function::", "std::thread::local::", "mortar_sdk::bindings::exports::"];

/// Why a call was undone.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: String,
    /// The innermost frame comes first.
    pub frames: Vec<String>,
    /// It depends on the machine, so a recording must keep it.
    pub is_interruption: bool,
}

impl Fault {
    /// Makes a fault with no backtrace.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), frames: Vec::new(), is_interruption: false }
    }

    /// Words a trap for the admin, with the guest's backtrace.
    pub fn from_error(error: &wasmtime::Error, panic_message: Option<String>, budget: &Budget) -> Self {
        let trap = error.downcast_ref::<Trap>();
        let cause = match (trap, panic_message) {
            (Some(Trap::OutOfFuel), _) => Exhausted::Fuel(budget.keys.0).to_string(),
            (Some(Trap::StackOverflow), _) => "it overflowed its stack".to_owned(),
            (Some(_), Some(message)) => message,
            _ => format!("{:.2000}", error.root_cause().to_string()),
        };
        let timed_out = matches!(error.downcast_ref::<Exhausted>(), Some(Exhausted::Time(_)));
        // An interpreted plugin reports its own frames, and the interpreter's say nothing.
        let backtrace = error.downcast_ref::<WasmBacktrace>().filter(|_| !cause.contains("\n    at "));
        let frames = backtrace.map(function_names).unwrap_or_default();
        Self { cause, frames, is_interruption: timed_out || trap == Some(&Trap::StackOverflow) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.frames.iter().try_for_each(|frame| write!(f, "\n    at {frame}"))
    }
}

fn function_names(backtrace: &WasmBacktrace) -> Vec<String> {
    let has_names = backtrace.frames().iter().any(|frame| frame.func_name().is_some());
    let names = backtrace.frames().iter().filter_map(|frame| match frame.func_name() {
        Some(name) => Some(format!("{:.200}", format!("{:#}", rustc_demangle::demangle(name)))),
        // Beside named functions, these are the linker's own.
        None => (!has_names).then(|| format!("function {}", frame.func_index())),
    });
    let is_among = |name: &str, prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let names = names.skip_while(|name| is_among(name, PANIC_MACHINERY));
    names.filter(|name| !is_among(name, CALL_MACHINERY)).take(MOST_FRAMES).collect()
}
