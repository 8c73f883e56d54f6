//! Writes a Sponge schematic.

use mortar_data::{BlockPos, BlockState, DATA_VERSION};
use mortar_nbt::CompoundWriter;

use crate::{FormatError, compression::gzip, extent::Extent};

/// The bytes of a Sponge version 3 `.schem` file; the same blocks always give the same bytes.
///
/// `size` is along x, y and z, and `block_at` is asked for every block from (0, 0, 0) up to it.
/// A size that Mortar would refuse to read is an error.
pub fn write_schematic(size: [u16; 3], block_at: impl Fn(BlockPos) -> BlockState) -> Result<Vec<u8>, FormatError> {
    let extent = Extent::new(size.map(i32::from))?;
    let mut palette = Vec::new();
    let mut index_of_state = vec![None; 1 << u16::BITS];
    let mut data = Vec::new();
    for state in extent.positions().map(block_at) {
        let index = *index_of_state[usize::from(state.id())].get_or_insert_with(|| {
            palette.push(state);
            palette.len() - 1
        });
        push_varint(&mut data, index);
    }

    let palette = (palette.iter().zip(0..))
        .fold(CompoundWriter::default(), |entries, (state, index)| entries.int(&state.to_string(), index));
    let [width, height, length] = size;
    let schematic = CompoundWriter::default()
        .int("Version", 3)
        .int("DataVersion", DATA_VERSION)
        .short("Width", width)
        .short("Height", height)
        .short("Length", length)
        .compound("Blocks", CompoundWriter::default().compound("Palette", palette).byte_array("Data", &data));
    Ok(gzip(&CompoundWriter::default().compound("Schematic", schematic).into_document())?)
}

pub(crate) fn push_varint(bytes: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}
