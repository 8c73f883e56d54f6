//! A constant for each entry and each tag of the registries that rules name, so that a typo does not compile.

use anyhow::Result;

use crate::{azalea::Azalea, dataset::Dataset, protocol::synced, registries::names, source::Source};

const REGISTRIES: [(&str, &str); 6] = [
    ("Block", "blocks"),
    ("Effect", "effects"),
    ("EntityKind", "entities"),
    ("Item", "items"),
    ("Particle", "particles"),
    ("Sound", "sounds"),
];
/// Our type for the tags, the table, and azalea's type for the members.
const TAGGED: [(&str, &str, &str); 3] =
    [("BlockTag", "blocks", "BlockKind"), ("EntityTag", "entities", "EntityKind"), ("ItemTag", "items", "ItemKind")];

pub fn constants(dataset: &Dataset, azalea: &Azalea) -> Result<Source> {
    let mut source = Source::default();
    let mut registries = Vec::new();
    for (type_name, table) in REGISTRIES {
        registries.push((type_name, names(dataset, table)?));
    }
    registries.push(("Component", azalea.registry("DataComponentKind")?.into_iter().map(|entry| entry.name).collect()));
    registries.push(("Enchantment", synced::names(dataset, "enchantment")?));
    for (type_name, names) in registries {
        of_registry(&mut source, type_name, &names);
    }
    for (type_name, table, member_type) in TAGGED {
        source.line(format!("crate::tags::constants! {{ {type_name}:"));
        let tags = azalea.tags(table, member_type)?;
        source.wrapped(tags.iter().map(|(name, members)| format!("{}={members:?}", constant(name)).replace(' ', "")));
        source.line("}");
    }
    Ok(source)
}

pub fn of_registry(source: &mut Source, type_name: &str, names: &[String]) {
    source.line(format!("crate::ids::constants! {{ {type_name}:"));
    source.wrapped(names.iter().enumerate().map(|(id, name)| format!("{}={id}", constant(name))));
    source.line("}");
}

fn constant(name: &str) -> String {
    name.to_uppercase().replace(['.', '/'], "_")
}
