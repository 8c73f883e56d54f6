//! The tables that only the network protocol needs.

mod ids;
mod metadata;
pub mod synced;
pub mod tags;

use anyhow::Result;

use crate::{azalea::Azalea, dataset::Dataset, source::Source};

pub fn modules(dataset: &Dataset, azalea: &Azalea) -> Result<Vec<(&'static str, Source)>> {
    Ok(vec![
        ("ids", ids::content_ids(dataset, azalea)?),
        ("metadata", metadata::metadata(dataset)?),
        ("packet_ids", ids::packet_ids(dataset)?),
        ("registries", synced::registries(dataset)?),
    ])
}
