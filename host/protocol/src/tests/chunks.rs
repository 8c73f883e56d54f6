use mortar_data::{BlockBox, BlockPos, BlockState, ChunkPos, Dimension};
use mortar_world::{Chunk, blocks::Section};

use super::packets;
use crate::{Reader, error::Result};

/// A chunk packet, read the way a client reads it.
struct Received {
    heightmaps: Vec<(i32, Vec<u16>)>,
    non_air_counts: Vec<i16>,
    states: Vec<u16>,
    block_entities: Vec<(u8, i16, i32)>,
    /// From the section below the world.
    sky_light: Vec<u8>,
    block_light: Vec<u8>,
}

impl Received {
    fn of(chunk: &Chunk, dimension: Dimension) -> Self {
        let packet = packets(|frames| frames.chunk(ChunkPos::new(-1, 2), chunk, dimension)).remove(0);
        Reader::packet(&packet, |id, reader| {
            assert_eq!((id, reader.i32()?, reader.i32()?), (0x2c, -1, 2));
            let heightmaps = reader.list(2, |reader| {
                let kind = reader.var_int()?;
                assert_eq!(reader.var_int()?, 37);
                Ok((kind, unpack(reader, 9, 256)))
            })?;
            let mut sections = Reader::new(reader.byte_array(usize::MAX)?);
            let (non_air_counts, states): (_, Vec<_>) = (0..24).map(|_| read_section(&mut sections).unwrap()).unzip();
            assert!(sections.remaining().is_empty());
            let block_entities = reader.list(usize::MAX, |reader| {
                let entity = (reader.u8()?, reader.i16()?, reader.var_int()?);
                assert_eq!(reader.u8()?, 0);
                Ok(entity)
            })?;
            let [sky, block, dark_sky, dark_block] =
                [(); 4].map(|()| reader.list(1, Reader::i64).unwrap().iter().sum::<i64>());
            assert_eq!([sky ^ dark_sky, block ^ dark_block], [(1 << 26) - 1; 2]);
            let (sky_light, block_light) = (read_light(reader, sky)?, read_light(reader, block)?);
            Ok(Self { heightmaps, non_air_counts, states: states.concat(), block_entities, sky_light, block_light })
        })
        .unwrap()
    }
}

fn read_section(reader: &mut Reader) -> Result<(i16, Vec<u16>)> {
    let non_air_count = reader.i16()?;
    let states = match reader.u8()? {
        0 => vec![reader.var_int()? as u16; 4096],
        bits @ 4..=8 => {
            let palette = reader.list(1 << bits, Reader::var_int)?;
            unpack(reader, bits.into(), 4096).into_iter().map(|index| palette[usize::from(index)] as u16).collect()
        }
        _ => unpack(reader, 15, 4096),
    };
    assert!(reader.u8()? == 0 && reader.var_int()? < 65, "expected one biome");
    Ok((non_air_count, states))
}

fn unpack(reader: &mut Reader, bits: usize, count: usize) -> Vec<u16> {
    let per_long = 64 / bits;
    let longs: Vec<i64> = (0..count.div_ceil(per_long)).map(|_| reader.i64().unwrap()).collect();
    (0..count).map(|at| (longs[at / per_long] >> (at % per_long * bits) & ((1 << bits) - 1)) as u16).collect()
}

fn read_light(reader: &mut Reader, mask: i64) -> Result<Vec<u8>> {
    assert_eq!(reader.var_int()? as u32, mask.count_ones());
    let mut levels = Vec::new();
    for section in 0..26 {
        let array = if mask >> section & 1 == 1 { reader.byte_array(2048)? } else { &[0; 2048] };
        assert_eq!(array.len(), 2048);
        levels.extend(array.iter().flat_map(|pair| [pair & 15, pair >> 4]));
    }
    Ok(levels)
}

fn level(light: &[u8], [x, y, z]: [i32; 3]) -> u8 {
    light[((y + 80) * 256 + z * 16 + x) as usize]
}

/// Stone up to y = -1, then boxes of blocks.
fn scene(boxes: &[(&str, [i32; 3], [i32; 3])]) -> Chunk {
    let mut chunk = Chunk::default();
    chunk.sections[..4].fill(Section::Uniform(BlockState::STONE));
    for &(block, from, to) in boxes {
        let [from, to] = [from, to].map(|[x, y, z]| BlockPos::new(x, y, z));
        for pos in BlockBox::between(from, to).unwrap().positions() {
            chunk.set(pos, BlockState::parse(block).unwrap());
        }
    }
    chunk
}

#[test]
fn blocks_survive_every_kind_of_palette() {
    let mut chunk = Chunk::default();
    let mut expected = vec![0; 24 * 4096];
    for (index, distinct) in [2, 16, 17, 256, 257, 4096].into_iter().enumerate() {
        let ids: [u16; 4096] = std::array::from_fn(|at| (at % distinct * 7) as u16);
        chunk.sections[index] = Section::from_states(ids.map(|id| BlockState::from_id(id.into()).unwrap()));
        expected[index * 4096..][..4096].copy_from_slice(&ids);
    }
    let received = Received::of(&chunk, Dimension::Overworld);
    assert!(received.states == expected);
    assert_eq!([received.non_air_counts[0], received.non_air_counts[23]], [2048, 0]);
}

#[test]
fn heightmaps_and_block_entities_follow_the_blocks() {
    let boxes =
        [("torch", [1, 0, 0], [1, 0, 0]), ("stone", [2, 319, 0], [2, 319, 0]), ("chest", [3, -5, 4], [3, -5, 4])];
    let received = Received::of(&scene(&boxes), Dimension::Overworld);
    let first_columns: Vec<_> = received.heightmaps.iter().map(|(kind, heights)| (*kind, &heights[..3])).collect();
    assert_eq!(first_columns, [(1, &[64, 65, 384][..]), (4, &[64, 64, 384])]);
    assert_eq!(received.block_entities, [(0x34, -5, 1)]);
}

#[test]
fn sky_light_fades_under_a_roof_and_in_water() {
    let chunk = scene(&[("stone", [4, 3, 0], [15, 3, 15]), ("water", [0, -3, 0], [0, -1, 0])]);
    let sky = Received::of(&chunk, Dimension::Overworld).sky_light;
    assert_eq!([3, 4, 5, 15].map(|x| level(&sky, [x, 1, 8])), [15, 14, 13, 3]);
    assert_eq!([330, 100, 4, 3, -1].map(|y| level(&sky, [8, y, 8])), [15, 15, 15, 0, 0]);
    assert_eq!([0, -1, -2, -3, -4].map(|y| level(&sky, [0, y, 0])), [15, 14, 13, 12, 0]);
    assert!(Received::of(&chunk, Dimension::Nether).sky_light.iter().all(|&level| level == 0));
}

#[test]
fn block_light_goes_round_walls_and_into_the_next_section() {
    let chunk = scene(&[("torch", [8, 15, 8], [8, 15, 8]), ("stone", [9, 15, 8], [9, 15, 8])]);
    let light = Received::of(&chunk, Dimension::Overworld).block_light;
    assert_eq!([7, 8, 9, 10].map(|x| level(&light, [x, 15, 8])), [13, 14, 0, 10]);
    assert_eq!([16, 28, 29].map(|y| level(&light, [8, y, 8])), [13, 1, 0]);
}

#[test]
fn an_empty_chunk_is_all_sky() {
    let received = Received::of(&Chunk::default(), Dimension::End);
    assert!(received.sky_light[4096..].iter().all(|&level| level == 15));
    assert_eq!(received.non_air_counts, [0; 24]);
}
