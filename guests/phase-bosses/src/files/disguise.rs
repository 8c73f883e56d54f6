//! `disguise`, and the `customDisguiseData` that LibsDisguises writes.

use mortar_config::Node;
use mortar_sdk::Skin;
use serde_json::Value;

use super::boss_file::Skipped;
use super::content::{self, Catalog};
use super::{filled, quoted};

/// What shows a player's shape.
pub const MANNEQUIN: &str = "mannequin";
/// These two are the most that the host takes.
const MAX_SKIN_BYTES: usize = 2_048;
const MAX_SIGNATURE_BYTES: usize = 1_024;

/// Returns the kind to be shown as, and a player's skin.
pub(super) fn read(root: Node, catalog: &dyn Catalog, skipped: &mut Skipped) -> Option<(String, Option<Skin>)> {
    let (node, typed) = filled(root, "disguise")?;
    let is_custom = typed.get(.."custom:".len()).is_some_and(|start| start.eq_ignore_ascii_case("custom:"));
    let data = if is_custom { root.get("customDisguiseData").and_then(Node::string) } else { Some(typed) };
    let mut skip = |why: &str| skipped.add(node, format!("the `disguise` {} ({why})", quoted(typed)));
    let Some((kind, data)) = data.and_then(|data| Some((data.split([' ', ':']).find(|it| !it.is_empty())?, data)))
    else {
        skip("it has no `customDisguiseData`");
        return None;
    };
    if !kind.eq_ignore_ascii_case("player") {
        let mob = content::mob(kind, catalog).or_else(|_| content::mob(data, catalog));
        return mob.map_err(|_| skip("neither a mob nor a player")).ok().map(|mob| (mob, None));
    }
    let skin = skin(data);
    if skin.is_none() {
        skipped.add(node, format!("the skin of the `disguise` {} (it is not in the file)", quoted(typed)));
    }
    Some((MANNEQUIN.into(), skin))
}

/// The data holds a profile as JSON, and may go on after it.
fn skin(data: &str) -> Option<Skin> {
    let profile: Value = serde_json::Deserializer::from_str(&data[data.find('{')?..]).into_iter().next()?.ok()?;
    let properties = ["properties", "textureProperties"].iter().find_map(|&key| profile[key].as_array())?;
    let textures = properties.iter().find(|property| property["name"] == "textures")?;
    let is_base64 = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
    let part =
        |key: &str, most| textures[key].as_str().filter(|it| it.len() <= most && is_base64(it)).map(str::to_owned);
    Some(Skin { value: part("value", MAX_SKIN_BYTES)?, signature: part("signature", MAX_SIGNATURE_BYTES) })
}
