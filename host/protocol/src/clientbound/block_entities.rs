//! What a client needs to draw chests, signs, banners, heads and pots. It is never told what a container holds.

use mortar_data::{BlockEntity, BlockEntityKind, BlockPos, Chunk, ChunkPos, DyeColour, Sign, SignText, block_in};
use mortar_nbt::{CompoundWriter, Map, Value, kind};

use crate::{
    Frames, Put,
    packet_ids::play_clientbound as id,
    text::{self, Place},
};

/// Past this much data in one chunk, the rest is drawn blank, so that the chunk still fits in a packet.
const MOST_BYTES_PER_CHUNK: usize = 1 << 20;
/// How banners named their patterns before 1.20.5, as pairs of the old name and the new.
const OLD_PATTERNS: &str = "b base bl square_bottom_left br square_bottom_right tl square_top_left \
    tr square_top_right bs stripe_bottom ts stripe_top ls stripe_left rs stripe_right cs stripe_center \
    ms stripe_middle drs stripe_downright dls stripe_downleft ss small_stripes cr cross sc straight_cross \
    bt triangle_bottom tt triangle_top bts triangles_bottom tts triangles_top ld diagonal_left rd diagonal_up_right \
    lud diagonal_up_left rud diagonal_right mc circle mr rhombus vh half_vertical hh half_horizontal \
    vhr half_vertical_right hhb half_horizontal_bottom bo border cbo curly_border gra gradient gru gradient_up \
    bri bricks glb globe cre creeper sku skull flo flower moj mojang pig piglin";

/// Tells a client what a block that it already has now shows. It sends nothing for a kind that shows no data.
pub fn block_entity(frames: &mut Frames, pos: BlockPos, kind: BlockEntityKind, entity: Option<&BlockEntity>) {
    if let Some(data) = drawn(kind, entity.unwrap_or(&BlockEntity::default())) {
        frames.packet(id::TILE_ENTITY_DATA, |out| out.block_pos(pos).var_int(kind.id().into()).bytes(&data));
    }
}

/// Lists every block that has a block entity, since a client draws no chest or bed without one.
pub fn put_all(out: &mut Vec<u8>, chunk: &Chunk) {
    let mut found = Vec::new();
    for (index, section) in chunk.sections.iter().enumerate() {
        if section.may_hold(|state| BlockEntityKind::of(state).is_some()) {
            let kinds = section.map(BlockEntityKind::of).into_iter().enumerate();
            found.extend(kinds.filter_map(|(at, kind)| Some((block_in(ChunkPos::default(), index, at), kind?))));
        }
    }
    let mut room = MOST_BYTES_PER_CHUNK;
    out.count(found.len());
    for (pos, kind) in found {
        let data = chunk.block_entities.get(pos).and_then(|entity| drawn(kind, entity));
        let data = data.as_deref().filter(|data| data.len() <= room);
        room -= data.map_or(0, <[u8]>::len);
        out.u8((pos.x << 4 | pos.z) as u8).i16(pos.y as i16).var_int(kind.id().into());
        out.bytes(data.unwrap_or(&[kind::END]));
    }
}

/// The network NBT of what is drawn, or `None` for a kind whose looks follow from its block alone.
fn drawn(kind: BlockEntityKind, entity: &BlockEntity) -> Option<Vec<u8>> {
    let (name, convert): (_, fn(&Map) -> Option<Value>) = match kind {
        _ if kind.is_sign() => return Some(sign(entity.sign.as_deref().unwrap_or(&Sign::default()))),
        BlockEntityKind::BANNER => ("patterns", patterns),
        BlockEntityKind::SKULL => ("profile", profile),
        BlockEntityKind::DECORATED_POT => ("sherds", |tags| tags.get("sherds").cloned()),
        _ => return None,
    };
    let tags = entity.kept.as_ref().and_then(|kept| mortar_nbt::parse(&kept.document).ok()?.to_map().ok());
    let value = tags.as_ref().and_then(convert);
    Some(value.iter().fold(CompoundWriter::default(), |data, value| data.value(name, value)).into_network())
}

fn sign(sign: &Sign) -> Vec<u8> {
    let line = |markup: &String| Value::read_network(&mut &text::nbt(markup, Place::Anywhere)[..]).ok().flatten();
    let side = |side: &SignText| {
        let lines = side.lines.iter().map(|markup| line(markup).unwrap_or("".into())).collect();
        let data = CompoundWriter::default().value("messages", &Value::List(lines));
        data.string("color", side.colour.name()).flag("has_glowing_text", side.is_glowing)
    };
    let data = CompoundWriter::default().compound("front_text", side(&sign.front));
    data.compound("back_text", side(&sign.back)).flag("is_waxed", sign.is_waxed).into_network()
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

/// Only the skin is sent, or else the name by which a client looks the skin up.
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
