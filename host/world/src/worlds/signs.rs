//! The text on signs. It is part of a chunk, as the block's entity.

use mortar_data::{BlockEntity, BlockEntityKind, BlockPos, BlockState, Error, Result, Sign, WorldId};

use crate::Worlds;

/// This is the most that a game client types on a line.
const MAX_LINE_BYTES: usize = 384;

/// Returns whether a block is a standing, wall or hanging sign.
pub fn is_sign(block: BlockState) -> bool {
    BlockEntityKind::of(block).is_some_and(BlockEntityKind::is_sign)
}

/// Fills lines up to the four of a sign, or refuses them.
pub fn check_sign_lines(mut lines: Vec<String>) -> Result<[String; 4]> {
    let fits = lines.iter().all(|line| line.len() <= MAX_LINE_BYTES && !line.contains('\n'));
    lines.resize(lines.len().max(4), String::new());
    let refusal = || format!("a sign has four lines, each of at most {MAX_LINE_BYTES} bytes and without a line break");
    lines.try_into().ok().filter(|_| fits).ok_or_else(|| Error::Invalid(refusal()))
}

impl Worlds {
    /// Returns what a block says, if it is a sign.
    pub fn sign(&self, world: WorldId, position: BlockPos) -> Result<Option<Sign>> {
        let blocks = self.blocks(world)?;
        blocks.check_chunk_open(position.chunk())?;
        let written = || blocks.block_entity(position).and_then(|entity| entity.sign.as_deref()).cloned();
        Ok(is_sign(blocks.get(position)).then(|| written().unwrap_or_default()))
    }

    /// Replaces what a sign says, and refuses any other block.
    pub fn set_sign(&mut self, world: WorldId, position: BlockPos, sign: Sign) -> Result<()> {
        let Some(before) = self.sign(world, position)? else {
            let name = self.block_at(world, position).name();
            return Err(Error::Invalid(format!("the block at {position} is {name}, not a sign")));
        };
        if sign != before {
            let blocks = self.blocks_mut(world)?;
            let kept = blocks.block_entity(position).and_then(|entity| entity.kept.clone());
            let undo =
                blocks.write_block_entity(position, BlockEntity { items: Vec::new(), sign: Some(sign.into()), kept });
            self.undo.push(move |store| drop(store.blocks_mut(world).map(|blocks| blocks.undo(undo))));
        }
        Ok(())
    }
}
