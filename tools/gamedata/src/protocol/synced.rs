//! The registries that a server sends to its clients, with each entry as network NBT.

use anyhow::{Context, Result, bail};
use mortar_nbt::Value as Nbt;
use serde_json::Value;

use crate::{dataset::Dataset, source::Source};

/// A client does without these.
const LEFT_OUT: [&str; 2] = ["test_environment", "test_instance"];
/// The effects of enchantments that a client shows or predicts, and that Mortar has. Others would make it act alone,
/// as riptide does, or refer to tags that neither source has.
const ENCHANTMENT_EFFECTS: [&str; 2] = ["minecraft:attributes", "minecraft:prevent_armor_change"];
/// Every Mortar world has the overworld's height, whatever its sky looks like.
const HEIGHT: [(&str, i32); 3] = [("min_y", -64), ("height", 384), ("logical_height", 384)];

pub fn registries(dataset: &Dataset) -> Result<Source> {
    let mut source = Source::default();
    source.line("/// An entry's name and NBT. Its place in its registry is its id.");
    source.line("pub type Entry = (&'static str, &'static [u8]);");
    source.line("pub static REGISTRIES: &[(&str, &[Entry])] = &[");
    for (registry, entries) in read(dataset)?.into_iter().filter(|(name, _)| !LEFT_OUT.contains(&name.as_str())) {
        source.line(format!("({registry:?}, &["));
        for mut entry in entries {
            if registry == "dimension_type" {
                HEIGHT.iter().for_each(|&(key, value)| entry["value"]["value"][key]["value"] = value.into());
            }
            if registry == "enchantment" {
                trim_enchantment(&mut entry["value"]["value"]);
            }
            let mut nbt = Vec::new();
            tag(&entry["value"]["type"], &entry["value"]["value"])?.write_network(&mut nbt);
            let literal = nbt.escape_ascii();
            source.line(format!("({:?},b\"{literal}\"),", short_name(&entry["key"])?));
        }
        source.line("]),");
    }
    source.line("];");
    Ok(source)
}

/// The names of a registry's entries, by id.
pub fn names(dataset: &Dataset, registry: &str) -> Result<Vec<String>> {
    let (_, entries) = read(dataset)?.into_iter().find(|(name, _)| name == registry).context("no such registry")?;
    entries.iter().map(|entry| short_name(&entry["key"])).collect()
}

fn read(dataset: &Dataset) -> Result<Vec<(String, Vec<Value>)>> {
    let login: Value = dataset.table("loginPacket")?;
    let registry = |value: &Value| {
        Ok((short_name(&value["id"])?, value["entries"].as_array().context("a registry has no entries")?.clone()))
    };
    login["dimensionCodec"].as_object().context("no registries")?.values().map(registry).collect()
}

fn short_name(name: &Value) -> Result<String> {
    name.as_str().and_then(|name| name.strip_prefix("minecraft:")).map(str::to_owned).context("not a vanilla name")
}

fn trim_enchantment(enchantment: &mut Value) {
    if let Some(effects) = enchantment.pointer_mut("/effects/value").and_then(Value::as_object_mut) {
        effects.retain(|name, _| ENCHANTMENT_EFFECTS.contains(&name.as_str()));
    }
    // Only an anvil or an enchanting table would need it.
    enchantment.as_object_mut().map(|entries| entries.remove("exclusive_set"));
}

/// Converts minecraft-data's JSON for a tag, in which each value comes with its type.
fn tag(kind: &Value, value: &Value) -> Result<Nbt> {
    let number = || value.as_f64().context("expected a number");
    Ok(match kind.as_str().unwrap_or_default() {
        "byte" => Nbt::Byte(number()? as i8),
        "int" => Nbt::Int(number()? as i32),
        "float" => Nbt::Float(number()? as f32),
        "double" => Nbt::Double(number()?),
        "string" => value.as_str().context("expected text")?.into(),
        "list" => {
            let elements = value["value"].as_array().context("expected a list")?;
            Nbt::List(elements.iter().map(|element| tag(&value["type"], element)).collect::<Result<_>>()?)
        }
        "compound" => {
            let entry = |(name, entry): (&String, &Value)| Ok((name.clone(), tag(&entry["type"], &entry["value"])?));
            Nbt::Compound(value.as_object().context("expected a compound")?.iter().map(entry).collect::<Result<_>>()?)
        }
        other => bail!("cannot write a tag of type {other}"),
    })
}
