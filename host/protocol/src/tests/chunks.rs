use std::{ops::RangeInclusive, sync::Arc};

use mortar_data::{
    Biome, Biomes, BlockBox, BlockEntity, BlockEntityKind, BlockPos, BlockState, Chunk, ChunkLight, ChunkPos,
    Dimension, DyeColour, KeptTags, LightSection, Section, Sign, SignText, block_in,
};
use mortar_nbt::{CompoundWriter, Value};

use super::packets;
use crate::{Reader, clientbound, error::Result};

/// A chunk packet, read the way a client reads it.
struct Received {
    heightmaps: Vec<(i32, Vec<u16>)>,
    non_air_counts: Vec<i16>,
    states: Vec<u16>,
    biomes: Vec<u16>,
    block_entities: Vec<(u8, i16, i32)>,
    /// From the section below the world.
    sky_light: Vec<u8>,
    block_light: Vec<u8>,
}

impl Received {
    fn of(chunk: &Chunk, dimension: Dimension) -> Self {
        Self::lit(chunk, &ChunkLight::default(), dimension)
    }

    fn lit(chunk: &Chunk, light: &ChunkLight, dimension: Dimension) -> Self {
        let packet =
            packets(|frames| clientbound::chunk(frames, ChunkPos::new(-1, 2), chunk, light, dimension)).remove(0);
        Reader::packet(&packet, |id, reader| {
            assert_eq!((id, reader.i32()?, reader.i32()?), (0x2c, -1, 2));
            let heightmaps = reader.list(2, |reader| {
                let kind = reader.var_int()?;
                assert_eq!(reader.var_int()?, 37);
                Ok((kind, unpack(reader, 9, 256)))
            })?;
            let mut sections = Reader::new(reader.byte_array(usize::MAX)?);
            let (mut non_air_counts, mut states, mut biomes) = (Vec::new(), Vec::new(), Vec::new());
            for _ in 0..24 {
                non_air_counts.push(sections.i16()?);
                states.extend(read_container(&mut sections, 4096, 4..=8, 15)?);
                biomes.extend(read_container(&mut sections, 64, 1..=3, 7)?);
            }
            assert!(sections.remaining().is_empty());
            let block_entities = reader.list(usize::MAX, |reader| {
                let entity = (reader.u8()?, reader.i16()?, reader.var_int()?);
                assert_eq!(reader.u8()?, 0);
                Ok(entity)
            })?;
            let [sky_light, block_light] = read_both_lights(reader)?;
            Ok(Self { heightmaps, non_air_counts, states, biomes, block_entities, sky_light, block_light })
        })
        .unwrap()
    }
}

fn read_container(
    reader: &mut Reader,
    count: usize,
    palette_bits: RangeInclusive<u8>,
    direct_bits: usize,
) -> Result<Vec<u16>> {
    Ok(match reader.u8()? {
        0 => vec![reader.var_int()? as u16; count],
        bits if palette_bits.contains(&bits) => {
            let palette = reader.list(1 << bits, Reader::var_int)?;
            unpack(reader, bits.into(), count).into_iter().map(|index| palette[usize::from(index)] as u16).collect()
        }
        _ => unpack(reader, direct_bits, count),
    })
}

fn read_both_lights(reader: &mut Reader) -> Result<[Vec<u8>; 2]> {
    let [sky, block, dark_sky, dark_block] = [(); 4].map(|()| reader.list(1, Reader::i64).unwrap().iter().sum::<i64>());
    assert_eq!([sky ^ dark_sky, block ^ dark_block], [(1 << 26) - 1; 2]);
    Ok([read_light(reader, sky)?, read_light(reader, block)?])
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
fn biomes_survive_every_kind_of_palette_and_default_to_the_dimensions_own() {
    let ids: [u16; 1536] = std::array::from_fn(|at| (at % 64 % [1, 2, 3, 8, 9, 64][at / 64 % 6]) as u16);
    let biomes = Biomes::from_cells(&ids.map(|id| Biome::from_id(id.into()).unwrap()));
    let chunk = Chunk { biomes: Some(biomes.into()), ..Chunk::default() };
    assert_eq!(Received::of(&chunk, Dimension::Nether).biomes, ids);
    assert_eq!(Received::of(&Chunk::default(), Dimension::Overworld).biomes, [40; 1536]);
}

#[test]
fn light_arrives_with_a_chunk_or_alone_and_the_nether_has_no_sky() {
    let mut light = ChunkLight::default();
    light.sky[5..].fill(LightSection::Uniform(15));
    light.block[5] = LightSection::from_levels(&std::array::from_fn(|at| (at % 16) as u8));
    let received = Received::lit(&Chunk::default(), &light, Dimension::End);
    assert_eq!([-1, 0, 335].map(|y| level(&received.sky_light, [3, y, 3])), [0, 15, 15]);
    assert_eq!([[6, 0, 2], [7, 15, 2], [7, 16, 2]].map(|at| level(&received.block_light, at)), [6, 7, 0]);
    assert_eq!(received.non_air_counts, [0; 24]);
    assert!(Received::lit(&Chunk::default(), &light, Dimension::Nether).sky_light.iter().all(|&level| level == 0));

    let packet =
        packets(|frames| clientbound::chunk_light(frames, ChunkPos::new(-1, 2), &light, Dimension::End)).remove(0);
    let alone = Reader::packet(&packet, |id, reader| {
        assert_eq!((id, reader.var_int()?, reader.var_int()?), (0x2f, -1, 2));
        read_both_lights(reader)
    });
    assert!(alone.unwrap() == [received.sky_light, received.block_light]);
}

/// What a client is told of a block that holds `entity`.
fn drawn(kind: BlockEntityKind, entity: &BlockEntity) -> Option<Value> {
    let packet =
        packets(|frames| clientbound::block_entity(frames, BlockPos::new(0, 5, 0), kind, Some(entity))).pop()?;
    assert_eq!(packet[..10], [0x06, 0, 0, 0, 0, 0, 0, 0, 5, kind.id() as u8]);
    Value::read_network(&mut &packet[10..]).unwrap()
}

fn keeping(snbt: &str) -> BlockEntity {
    let tags = Value::parse(snbt).unwrap();
    let document =
        tags.as_map().unwrap().iter().fold(CompoundWriter::default(), |all, (name, tag)| all.value(name, tag));
    BlockEntity {
        kept: Some(KeptTags { data_version: 3700, document: document.into_document() }),
        ..BlockEntity::default()
    }
}

#[test]
fn a_sign_is_sent_with_both_sides() {
    let lines = ["R&&D", "&cRed", "", ""].map(String::from);
    let sign = Sign { front: SignText { lines, colour: DyeColour::Lime, is_glowing: true }, ..Sign::default() };
    let entity = BlockEntity { sign: Some(sign.into()), ..BlockEntity::default() };
    let expected = r#"{is_waxed:0b,back_text:{color:"black",has_glowing_text:0b,messages:["","","",""]},front_text:
        {color:"lime",has_glowing_text:1b,messages:["R&D",{text:"",extra:[{text:"Red",color:"red"}]},"",""]}}"#;
    assert_eq!(drawn(BlockEntityKind::HANGING_SIGN, &entity), Some(Value::parse(expected).unwrap()));
}

#[test]
fn old_banners_and_heads_are_sent_in_todays_form_and_other_data_is_not_sent() {
    let banner = keeping(r#"{Patterns:[{Pattern:"drs",Color:4},{Pattern:"moj",Color:14}],CustomName:"x"}"#);
    let expected = r#"{patterns:[{pattern:"stripe_downright",color:"yellow"},{pattern:"mojang",color:"red"}]}"#;
    assert_eq!(drawn(BlockEntityKind::BANNER, &banner), Value::parse(expected).ok());
    let head = keeping(r#"{SkullOwner:{Properties:{textures:[{Value:"e30="}]}}}"#);
    let expected = r#"{profile:{properties:[{name:"textures",value:"e30="}]}}"#;
    assert_eq!(drawn(BlockEntityKind::SKULL, &head), Value::parse(expected).ok());
    assert_eq!(drawn(BlockEntityKind::CHEST, &keeping(r#"{Lock:"secret"}"#)), None);
}

#[test]
fn a_chunk_full_of_long_signs_still_fits_in_a_packet() {
    let front = SignText { lines: [(); 4].map(|()| "x".repeat(2_000)), ..SignText::default() };
    let entity =
        Arc::new(BlockEntity { sign: Some(Sign { front, ..Sign::default() }.into()), ..BlockEntity::default() });
    let mut chunk = scene(&[("oak_sign", [0, 0, 0], [15, 1, 15])]);
    (0..512)
        .for_each(|index| _ = chunk.block_entities.set(block_in(ChunkPos::default(), 4, index), Some(entity.clone())));
    let sent = packets(|frames| {
        clientbound::chunk(frames, ChunkPos::default(), &chunk, &ChunkLight::default(), Dimension::End)
    });
    assert!(matches!(&sent[..], [packet] if packet.len() > 1_000_000));
}
