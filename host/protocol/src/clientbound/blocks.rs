//! Which chunks a client holds, and changes to their blocks.

use std::collections::BTreeMap;

use mortar_data::{BlockPos, BlockState, ChunkPos};

use crate::{Frames, Put, packet_ids::play_clientbound as id};

const BLOCK_BROKEN_EVENT: i32 = 2001;
const LAST_CRACK_STAGE: u8 = 9;

/// Due before the first chunk and at each chunk crossing: a client drops chunks that are too far from it.
pub fn view_centre(frames: &mut Frames, centre: ChunkPos) {
    frames.packet(id::UPDATE_VIEW_POSITION, |out| out.var_int(centre.x).var_int(centre.z));
}

pub fn chunk_batch_start(frames: &mut Frames) {
    frames.packet(id::CHUNK_BATCH_START, |out| out);
}

pub fn chunk_batch_end(frames: &mut Frames, chunk_count: usize) {
    frames.packet(id::CHUNK_BATCH_FINISHED, |out| out.count(chunk_count));
}

pub fn unload_chunk(frames: &mut Frames, pos: ChunkPos) {
    frames.packet(id::UNLOAD_CHUNK, |out| out.i32(pos.z).i32(pos.x));
}

/// The client works out the new light, and makes a block entity if the block needs one.
pub fn block_update(frames: &mut Frames, pos: BlockPos, state: BlockState) {
    frames.packet(id::BLOCK_CHANGE, |out| out.block_pos(pos).var_int(state.id().into()));
}

/// Any blocks, as one packet for each section that they touch. The last change to a block counts.
pub fn block_updates(frames: &mut Frames, changes: impl IntoIterator<Item = (BlockPos, BlockState)>) {
    let mut sections: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    for (BlockPos { x, y, z }, state) in changes {
        let section = i64::from(x >> 4) << 42 | i64::from(z >> 4 & 0x3f_ffff) << 20 | i64::from(y >> 4 & 0xf_ffff);
        let place = (x & 15) << 8 | (z & 15) << 4 | y & 15;
        sections.entry(section).or_default().push(i64::from(state.id()) << 12 | i64::from(place));
    }
    for (section, records) in sections {
        frames.packet(id::MULTI_BLOCK_CHANGE, |out| out.i64(section).list(records, Put::var_long));
    }
}

/// Ends the client's own guesses up to `sequence`, so the true blocks must have been sent first.
pub fn acknowledge_blocks(frames: &mut Frames, sequence: i32) {
    frames.packet(id::ACKNOWLEDGE_PLAYER_DIGGING, |out| out.var_int(sequence));
}

/// Shows a stage from 0 to 9, or takes the crack away. Each digger has one crack at a time.
pub fn crack(frames: &mut Frames, digger_entity: i32, pos: BlockPos, stage: Option<u8>) {
    let stage = stage.map_or(0xff, |stage| stage.min(LAST_CRACK_STAGE));
    frames.packet(id::BLOCK_BREAK_ANIMATION, |out| out.var_int(digger_entity).block_pos(pos).u8(stage));
}

/// The sound and dust of a block that breaks. The player who broke it has already made their own.
pub fn block_broken(frames: &mut Frames, pos: BlockPos, state: BlockState) {
    world_event(frames, BLOCK_BROKEN_EVENT, pos, state.id().into());
}

/// The sound and spray of a potion that bursts, in its red, green and blue.
pub fn potion_splash(frames: &mut Frames, pos: BlockPos, colour: u32) {
    const POTION_SPLASH_EVENT: i32 = 2002;
    world_event(frames, POTION_SPLASH_EVENT, pos, (colour & 0xff_ffff) as i32);
}

pub fn world_event(frames: &mut Frames, event: i32, pos: BlockPos, data: i32) {
    let is_global = false;
    frames.packet(id::WORLD_EVENT, |out| out.i32(event).block_pos(pos).i32(data).bool(is_global));
}

/// For a chest's lid, `action` is 1 and `parameter` is how many players look inside.
pub fn block_action(frames: &mut Frames, pos: BlockPos, block: BlockState, action: u8, parameter: u8) {
    frames
        .packet(id::BLOCK_ACTION, |out| out.block_pos(pos).u8(action).u8(parameter).var_int(block.block().id().into()));
}

/// Opens the editor on the front or the back of a sign that the client has.
pub fn open_sign(frames: &mut Frames, position: BlockPos, is_front: bool) {
    frames.packet(id::OPEN_SIGN_ENTITY, |out| out.block_pos(position).bool(is_front));
}
