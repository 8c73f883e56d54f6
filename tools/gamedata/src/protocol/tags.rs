//! The tags that a client needs, to load the registries and to swim, climb and dig.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::synced;
use crate::{azalea::Azalea, dataset::Dataset, source::Source};

/// A tag's name and its members' names.
type NamedTag = (&'static str, &'static [&'static str]);

/// Neither source has the tags of the registries that the server sends.
const SYNCED_TAGS: [(&str, &[NamedTag]); 3] = [
    ("dialog", &[("pause_screen_additions", &[]), ("quick_actions", &[])]),
    ("enchantment", &[("curse", &["binding_curse", "vanishing_curse"])]),
    (
        "timeline",
        &[
            ("in_end", &["villager_schedule"]),
            ("in_nether", &["villager_schedule"]),
            ("in_overworld", &["villager_schedule", "day", "moon", "early_game"]),
            ("universal", &["villager_schedule"]),
        ],
    ),
];

pub fn tags(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let mut registries = vec![("fluid", azalea.tags("fluids", "Fluid")?)];
    for (registry, table, type_name) in
        [("block", "blocks", "BlockKind"), ("entity_type", "entities", "EntityKind"), ("item", "items", "ItemKind")]
    {
        let (ours, theirs) = (dataset.table::<Vec<Value>>(table)?, azalea.registry(type_name)?);
        let agree = ours.len() == theirs.len() && ours.iter().zip(&theirs).all(|(a, b)| a["name"] == b.name.as_str());
        ensure!(agree, "the two sources number {table} differently");
        registries.push((registry, azalea.tags(table, type_name)?));
    }
    for (registry, tags) in SYNCED_TAGS {
        let names = synced::names(dataset, registry)?;
        let id_of = |member: &&str| names.iter().position(|name| name == member).context("unknown member of a tag");
        let tag =
            |(name, members): &NamedTag| Ok((name.to_string(), members.iter().map(id_of).collect::<Result<_>>()?));
        registries.push((registry, tags.iter().map(tag).collect::<Result<_>>()?));
    }

    let mut source = Source::default();
    source.line("/// A tag's name and the ids of its members.");
    source.line("pub type Tag = (&'static str, &'static [u16]);");
    source.line("pub static TAGS: &[(&str, &[Tag])] = &[");
    for (registry, tags) in registries {
        source.line(format!("({registry:?}, &["));
        tags.iter().for_each(|(name, members)| source.line(format!("({name:?},&{members:?}),").replace(' ', "")));
        source.line("]),");
    }
    source.line("];");
    Ok(source)
}
