//! `disguise`, and the `customDisguiseData` that LibsDisguises writes.

use mortar_config::Node;
use mortar_sdk::Skin;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::boss_file::Skipped;
use super::content::{self, Catalog};
use super::{filled, quoted};

/// What shows a player's shape.
pub const MANNEQUIN: &str = "mannequin";
/// These two are the most that the host takes.
const MAX_SKIN_BYTES: usize = 2_048;
const MAX_SIGNATURE_BYTES: usize = 1_024;

/// The kind to be shown as, and a player's skin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disguise {
    pub kind: String,
    pub skin: Option<Skin>,
}

/// `custom:NAME`. One file's data describes it for all the files that name it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Custom {
    pub name: String,
    pub line: u32,
    pub is_described_here: bool,
}

pub(super) fn read(root: Node, catalog: &dyn Catalog, skipped: &mut Skipped) -> (Option<Disguise>, Option<Custom>) {
    let Some((node, typed)) = filled(root, "disguise") else { return (None, None) };
    let name =
        typed.split_once(':').filter(|(word, _)| word.eq_ignore_ascii_case("custom")).map(|(_, name)| name.trim());
    let data = if name.is_some() { root.get("customDisguiseData").and_then(Node::string) } else { Some(typed) };
    let data = data.and_then(|data| Some((data.split([' ', ':']).find(|word| !word.is_empty())?, data)));
    let custom =
        name.map(|name| Custom { name: name.to_lowercase(), line: node.line(), is_described_here: data.is_some() });
    let Some((kind, data)) = data else { return (None, custom) };
    if kind.eq_ignore_ascii_case("player") {
        let skin = skin(data);
        if skin.is_none() {
            skipped.add(node, format!("the skin of the `disguise` {} (it is not in the file)", quoted(typed)));
        }
        return (Some(Disguise { kind: MANNEQUIN.into(), skin }), custom);
    }
    let mob = content::mob(kind, catalog).or_else(|_| content::mob(data, catalog));
    if mob.is_err() {
        skipped.add(node, format!("the `disguise` {} (neither a mob nor a player)", quoted(typed)));
    }
    (mob.ok().map(|kind| Disguise { kind, skin: None }), custom)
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
