//! The ids of packets, and of the content that packets name by number.

use anyhow::{Context, Result};
use serde_json::Value;

use super::synced;
use crate::{azalea::Azalea, dataset::Dataset, source::Source};

pub fn packet_ids(dataset: &Dataset) -> Result<Source> {
    let protocol: Value = dataset.table("protocol")?;
    let mut source = Source::default();
    source.line("//! The id of every packet, by state and direction, under minecraft-data's names.");
    for state in ["handshaking", "status", "login", "configuration", "play"] {
        for (key, direction) in [("toServer", "serverbound"), ("toClient", "clientbound")] {
            let ids = mapping(&protocol[state][key]["types"]["packet"][1][0]["type"])?;
            if !ids.is_empty() {
                source.constants(&format!("{state}_{direction}"), ids);
            }
        }
    }
    Ok(source)
}

pub fn content_ids(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let version: Value = dataset.table("version")?;
    let types = &dataset.table::<Value>("protocol")?["types"];
    let mut source = Source::default();
    source.line("/// The number by which a client names its version in the handshake.");
    source.line(format!("pub const PROTOCOL_VERSION: i32 = {};", version["version"]));

    let built_in = |type_name| -> Result<Vec<_>> {
        Ok(azalea.registry(type_name)?.into_iter().map(|entry| entry.name).zip(0..).collect())
    };
    let sent = |registry| -> Result<Vec<_>> { Ok(synced::names(dataset, registry)?.into_iter().zip(0..).collect()) };
    let serializers = mapping(&types["entityMetadataEntry"][1][1]["type"])?;
    let parsers = mapping(&types["command_node"][1][3]["type"][1]["fields"]["2"][1][1]["type"])?;
    let modules = [
        (
            "attribute",
            built_in("Attribute")?,
            "armor armor_toughness attack_speed max_health mining_efficiency movement_efficiency movement_speed scale \
             sneaking_speed submerged_mining_speed water_movement_efficiency",
        ),
        ("dimension_type", sent("dimension_type")?, "overworld the_end the_nether"),
        (
            "menu",
            built_in("MenuKind")?,
            "crafting furnace generic_9x1 generic_9x2 generic_9x3 generic_9x4 generic_9x5 generic_9x6",
        ),
        ("parser", parsers, "brigadier:string"),
        (
            "serializer",
            serializers,
            "block_state boolean byte component float humanoid_arm int item_stack optional_block_pos \
             optional_component pose resolvable_profile vector3",
        ),
    ];
    for (module, ids, used) in modules {
        let find = |name| ids.iter().find(|(known, _)| known == name).cloned().with_context(|| format!("no {name}"));
        source.constants(module, used.split(' ').map(find).collect::<Result<Vec<_>>>()?);
    }
    source.array("DAMAGE_TYPES", "&str", synced::names(dataset, "damage_type")?.iter().map(|name| format!("{name:?}")));
    Ok(source)
}

/// The names and numbers of a `mapper` type in protocol.json.
fn mapping(mapper: &Value) -> Result<Vec<(String, usize)>> {
    let entry = |(number, name): (&String, &Value)| {
        let id = number.strip_prefix("0x").map_or_else(|| number.parse(), |hex| usize::from_str_radix(hex, 16))?;
        Ok((name.as_str().context("a mapping's name is not text")?.to_owned(), id))
    };
    mapper[1]["mappings"].as_object().context("expected a mapper")?.iter().map(entry).collect()
}
