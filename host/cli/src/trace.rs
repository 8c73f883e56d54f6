//! Prints the spans that `MORTAR_TRACE` asks for. Without it, a span costs one comparison.

use std::{env, io};

use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt::{self, format::FmtSpan},
    prelude::*,
};

const VARIABLE: &str = "MORTAR_TRACE";
/// Only Mortar's own targets can be named, since a library's might print a secret.
const TARGETS: [&str; 4] = ["ticks", "plugins", "saves", "connections"];

pub fn start() -> Result<(), String> {
    let setting = env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().to_lowercase();
    let names: Vec<&str> = setting.split([',', ' ']).filter(|name| !name.is_empty()).collect();
    if let Some(unknown) = names.iter().find(|&&name| name != "all" && !TARGETS.contains(&name)) {
        return Err(format!("{VARIABLE} has `{unknown}`; it takes `all`, or some of {}", TARGETS.join(",")));
    }
    if names.is_empty() {
        return Ok(());
    }
    let wanted = TARGETS.into_iter().filter(|target| names.contains(target) || names.contains(&"all"));
    let filter: Targets = wanted.map(|target| (target, LevelFilter::DEBUG)).collect();
    // Its report of a failed write would go to standard error too, and panic.
    let lines = fmt::layer().with_writer(io::stderr).with_span_events(FmtSpan::CLOSE).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(filter).try_init().map_err(|cause| cause.to_string())
}
