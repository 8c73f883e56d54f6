//! Brings the tags that a map gave a block to the forms of today's game, as far as they show.

use mortar_nbt::{Map, Value};

use super::{DyeColour, KeptTags};
use crate::{
    BlockEntityKind,
    text_component::{NBT_TEXT_DATA_VERSION, from_json},
};

/// How banners named their patterns before 1.20.5, as pairs of the old name and the new.
const OLD_PATTERNS: &str = "b base bl square_bottom_left br square_bottom_right tl square_top_left \
    tr square_top_right bs stripe_bottom ts stripe_top ls stripe_left rs stripe_right cs stripe_center \
    ms stripe_middle drs stripe_downright dls stripe_downleft ss small_stripes cr cross sc straight_cross \
    bt triangle_bottom tt triangle_top bts triangles_bottom tts triangles_top ld diagonal_left rd diagonal_up_right \
    lud diagonal_up_left rud diagonal_right mc circle mr rhombus vh half_vertical hh half_horizontal \
    vhr half_vertical_right hhb half_horizontal_bottom bo border cbo curly_border gra gradient gru gradient_up \
    bri bricks glb globe cre creeper sku skull flo flower moj mojang pig piglin";

impl KeptTags {
    /// Returns the name of the tag that a client draws on this kind of block, if it draws one.
    pub fn name_of_drawn(kind: BlockEntityKind) -> Option<&'static str> {
        match kind {
            BlockEntityKind::BANNER => Some("patterns"),
            BlockEntityKind::SKULL => Some("profile"),
            BlockEntityKind::DECORATED_POT => Some("sherds"),
            _ => None,
        }
    }

    /// Returns a banner's patterns, a head's skin or a pot's sherds.
    pub fn drawn(&self, kind: BlockEntityKind) -> Option<Value> {
        let tags = self.tags()?;
        match kind {
            BlockEntityKind::BANNER => patterns(&tags),
            BlockEntityKind::SKULL => profile(&tags),
            _ => tags.get(Self::name_of_drawn(kind)?).cloned(),
        }
    }

    /// Returns all the tags, for a file of today's game. What is drawn and the block's name get today's forms.
    pub fn for_today(&self, kind: BlockEntityKind) -> Map {
        let mut tags = self.tags().unwrap_or_default();
        if let Some((name, value)) = Self::name_of_drawn(kind).zip(self.drawn(kind)) {
            tags.entry(name.to_owned()).or_insert(value);
        }
        if self.data_version < NBT_TEXT_DATA_VERSION
            && let Some(name) = tags.get("CustomName").and_then(Value::as_str).map(from_json)
        {
            tags.insert("CustomName".to_owned(), name);
        }
        tags
    }

    fn tags(&self) -> Option<Map> {
        mortar_nbt::parse(&self.document).ok()?.to_map().ok()
    }
}

fn patterns(tags: &Map) -> Option<Value> {
    let upgraded = |layer: &Value| {
        let (code, mut names) = (layer.get("Pattern")?.as_str()?, OLD_PATTERNS.split(' '));
        let pattern = names.position(|name| name == code).and_then(|_| names.next())?;
        let colour = DyeColour::NAMES.get(usize::try_from(layer.get("Color")?.as_integer()?).ok()?)?;
        Some(Value::compound([("pattern", pattern.into()), ("color", (*colour).into())]))
    };
    let old = || Some(Value::List(tags.get("Patterns")?.as_list()?.iter().filter_map(upgraded).collect()));
    tags.get("patterns").cloned().or_else(old)
}

/// Only the skin is given, or else the name by which a client looks the skin up.
fn profile(tags: &Map) -> Option<Value> {
    // Some editors put quotes round every string.
    let text = |value: &Value| Some(Value::from(value.as_str()?.trim_matches('"')));
    let owner = ["profile", "SkullOwner", "Owner", "ExtraType"].into_iter().find_map(|name| tags.get(name))?;
    let is_skin = |property: &&Value| property.get("name").and_then(text) == Some("textures".into());
    let skin = owner.get("properties").and_then(|properties| properties.as_list()?.iter().find(is_skin)?.get("value"));
    let old_skin = || owner.get("Properties")?.get("textures")?.as_list()?.first()?.get("Value");
    Some(match skin.or_else(old_skin).and_then(text) {
        Some(skin) => {
            let property = Value::compound([("name", "textures".into()), ("value", skin)]);
            Value::compound([("properties", Value::List(vec![property]))])
        }
        None => Value::compound([("name", text(owner.get("name").or(owner.get("Name")).unwrap_or(owner))?)]),
    })
}
