//! The registries that a server sends to its clients, with each entry as network NBT.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::{dataset::Dataset, source::Source};

/// A client does without these, and enchantments would need tags that neither source has.
const LEFT_OUT: [&str; 3] = ["enchantment", "test_environment", "test_instance"];
/// Every Mortar world has the overworld's height, whatever its sky looks like.
const HEIGHT: [(&str, i32); 3] = [("min_y", -64), ("height", 384), ("logical_height", 384)];
/// minecraft-data's names for the types of tag, by id.
const TAG_TYPES: [&str; 11] =
    ["end", "byte", "short", "int", "long", "float", "double", "byteArray", "string", "list", "compound"];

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
            let mut nbt = vec![tag_type(&entry["value"])?];
            write_payload(&mut nbt, &entry["value"]["type"], &entry["value"]["value"])?;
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

fn write_payload(nbt: &mut Vec<u8>, kind: &Value, value: &Value) -> Result<()> {
    let number = || value.as_f64().context("expected a number");
    match kind.as_str().unwrap_or_default() {
        "byte" => nbt.push(number()? as i8 as u8),
        "int" => nbt.extend((number()? as i32).to_be_bytes()),
        "float" => nbt.extend((number()? as f32).to_be_bytes()),
        "double" => nbt.extend(number()?.to_be_bytes()),
        "string" => write_string(nbt, value.as_str().context("expected text")?)?,
        "list" => {
            let items = value["value"].as_array().context("expected a list")?;
            nbt.push(tag_type(value)?);
            nbt.extend((items.len() as i32).to_be_bytes());
            items.iter().try_for_each(|item| write_payload(nbt, &value["type"], item))?;
        }
        "compound" => {
            for (name, tag) in value.as_object().context("expected a compound")? {
                nbt.push(tag_type(tag)?);
                write_string(nbt, name)?;
                write_payload(nbt, &tag["type"], &tag["value"])?;
            }
            nbt.push(0);
        }
        other => bail!("cannot write a tag of type {other}"),
    }
    Ok(())
}

fn tag_type(tag: &Value) -> Result<u8> {
    Ok(TAG_TYPES.iter().position(|name| tag["type"] == *name).context("unknown type of tag")? as u8)
}

fn write_string(nbt: &mut Vec<u8>, text: &str) -> Result<()> {
    ensure!(text.is_ascii(), "{text} would need modified UTF-8");
    nbt.extend(u16::try_from(text.len())?.to_be_bytes());
    nbt.extend(text.as_bytes());
    Ok(())
}
