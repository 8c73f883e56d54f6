//! Where each metadata field sits, and which types of entity have it.

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::{dataset::Dataset, source::Source};

/// A type of entity, and the fields of it that Mortar sets. A field whose name is taken gets another after a colon.
const USED_FIELDS: &[(&str, &str)] = &[
    ("zombie", "shared_flags custom_name custom_name_visible silent no_gravity pose ticks_frozen"),
    ("zombie", "living_entity_flags health mob_flags"),
    ("player", "player_main_hand player_mode_customisation"),
    ("mannequin", "profile description"),
    ("zombie", "air_supply sleeping_pos"),
    ("player", "player_absorption"),
    ("snowball", "item_stack:thrown_item"),
    ("item", "item"),
    ("item_display", "item_stack"),
    ("block_display", "block_state"),
    ("tnt", "fuse"),
    ("text_display", "pos_rot_interpolation_duration translation scale billboard_render_constraints text"),
    ("zombie", "baby"),
    ("creeper", "swell_dir"),
    ("guardian", "attack_target"),
];

pub fn metadata(dataset: &Dataset) -> Result<Source> {
    let entities: Vec<Entity> = dataset.table("entities")?;
    let words = entities.len().div_ceil(64);
    let mut source = Source::default();
    source.line("/// A field's index, and a bit for each type of entity that has it.");
    source.line(format!("pub type Field = (u8, [u64; {words}]);"));
    for &(owner, keys) in USED_FIELDS {
        let owner = entities.iter().find(|entity| entity.name == owner).with_context(|| format!("no {owner}"))?;
        for key in keys.split(' ') {
            let (key, name) = key.split_once(':').unwrap_or((key, key));
            let index = owner.metadata_keys.iter().position(|known| known == key).context(key)?;
            let mut kinds = vec![0u64; words];
            // Fields are inherited, so the same fields up to this one mean the same class declared it.
            for entity in entities.iter().filter(|e| e.metadata_keys.starts_with(&owner.metadata_keys[..=index])) {
                kinds[entity.id / 64] |= 1 << (entity.id % 64);
            }
            let kinds: Vec<String> = kinds.iter().map(|word| format!("{word:#x}")).collect();
            source.line(format!("pub const {}: Field = ({index}, [{}]);", name.to_uppercase(), kinds.join(", ")));
        }
    }
    Ok(source)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    id: usize,
    name: String,
    metadata_keys: Vec<String>,
}
