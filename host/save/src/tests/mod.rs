mod coverage;
mod migration;
mod snapshot;
