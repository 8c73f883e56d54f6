//! What a client needs to draw chests, signs, banners, heads and pots. It is never told what a container holds.

use mortar_data::{BlockEntity, BlockEntityKind, BlockPos, Chunk, ChunkPos, KeptTags, Sign, SignText, block_in};
use mortar_nbt::{CompoundWriter, Value, kind};

use crate::{
    Frames, Put,
    packet_ids::play_clientbound as id,
    text::{self, Place},
};

/// Past this much data in one chunk, the rest is drawn blank, so that the chunk still fits in a packet.
const MOST_BYTES_PER_CHUNK: usize = 1 << 20;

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
    if kind.is_sign() {
        return Some(sign(entity.sign.as_deref().unwrap_or(&Sign::default())));
    }
    let name = KeptTags::name_of_drawn(kind)?;
    let value = entity.kept.as_ref().and_then(|kept| kept.drawn(kind));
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
