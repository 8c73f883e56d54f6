//! Turns the `tag` of a stack from before 1.20.5 into components as 1.20.5 wrote them.

use mortar_nbt::{Map, Value};

/// The entries that only changed their names.
const RENAMED: [(&str, &str); 5] = [
    ("BlockStateTag", "block_state"),
    ("CustomModelData", "custom_model_data"),
    ("Damage", "damage"),
    ("RepairCost", "repair_cost"),
    ("Trim", "trim"),
];

/// What has no component stays in `custom_data`, as it does in the game.
pub(super) fn components_of(mut tag: Map) -> Map {
    let mut components = Map::new();
    let mut put = |name: &str, value: Option<Value>| components.extend(value.map(|value| (name.to_owned(), value)));
    RENAMED.into_iter().for_each(|(old, new)| put(new, tag.remove(old)));
    put("unbreakable", tag.remove("Unbreakable").filter(|flag| flag.as_integer() != Some(0)).map(|_| empty()));

    for (old, new) in [("Enchantments", "enchantments"), ("StoredEnchantments", "stored_enchantments")] {
        if let Some(listed) = tag.get(old).and_then(Value::as_list) {
            let level = |entry: &Value| Some((entry.get("id")?.as_str()?.to_owned(), entry.get("lvl")?.clone()));
            let levels: Map = listed.iter().filter_map(level).collect();
            // Map makers listed an empty entry to get the glint alone.
            put("enchantment_glint_override", (levels.is_empty() && !listed.is_empty()).then_some(true.into()));
            put(new, Some(Value::Compound(levels)));
            tag.remove(old);
        }
    }
    if let Some(Value::Compound(display)) = tag.get_mut("display") {
        for (old, new) in [("Name", "custom_name"), ("Lore", "lore"), ("color", "dyed_color")] {
            put(new, display.remove(old));
        }
        if display.is_empty() {
            tag.remove("display");
        }
    }
    tag.retain(|key, value| (key.as_str(), value.as_str()) != ("Potion", Some("minecraft:empty")));
    let potion =
        [("Potion", "potion"), ("CustomPotionColor", "custom_color"), ("custom_potion_effects", "custom_effects")];
    put("potion_contents", gathered(&mut tag, &potion));
    if tag.contains_key("title") && tag.contains_key("author") {
        let book = ["title", "author", "generation", "pages", "resolved"].map(|name| (name, name));
        put("written_book_content", gathered(&mut tag, &book));
    }
    put("profile", tag.remove("SkullOwner").map(profile));
    put("custom_data", Some(Value::Compound(tag)));
    components
}

fn empty() -> Value {
    Value::Compound(Map::new())
}

/// Moves entries into a compound of their own, under their new names.
fn gathered(tag: &mut Map, names: &[(&str, &str)]) -> Option<Value> {
    let entries: Map = names.iter().filter_map(|&(old, new)| Some((new.to_owned(), tag.remove(old)?))).collect();
    (!entries.is_empty()).then_some(Value::Compound(entries))
}

fn profile(owner: Value) -> Value {
    let Value::Compound(mut owner) = owner else { return owner };
    let mut properties = Vec::new();
    for (name, values) in owner.get("Properties").and_then(Value::as_map).into_iter().flatten() {
        for entry in values.as_list().unwrap_or_default() {
            let fields = [("Value", "value"), ("Signature", "signature")];
            let fields = fields.into_iter().filter_map(|(old, new)| Some((new, entry.get(old)?.clone())));
            properties.push(Value::compound(fields.chain([("name", name.as_str().into())])));
        }
    }
    // Heads from catalogues have titles where a player's name belongs, and the game drops those too.
    owner.retain(|key, value| key != "Name" || value.as_str().is_some_and(|name| name.len() <= 16));
    owner.insert("Properties".into(), Value::List(properties));
    gathered(&mut owner, &[("Name", "name"), ("Id", "id"), ("Properties", "properties")]).unwrap_or_else(empty)
}
