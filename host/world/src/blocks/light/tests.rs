use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{
    BlockBox, BlockPos, BlockState, Chunk, ChunkMemory, ChunkPos, Face, LightFilter, Random, Section, WorldId,
    light_emission,
};

use super::chunks_around;
use crate::blocks::{Blocks, FixedTerrain, FlatTerrain};

fn block(name: &str) -> BlockState {
    BlockState::parse(name).unwrap()
}

fn at([x, y, z]: [i32; 3]) -> BlockPos {
    BlockPos::new(x, y, z)
}

/// Grass at y = 63, without end.
fn plain() -> Blocks {
    Blocks::new(WorldId(1), Arc::new(FlatTerrain::default()), None)
}

fn fill(blocks: &mut Blocks, name: &str, from: [i32; 3], to: [i32; 3]) {
    for (_, part) in BlockBox::between(at(from), at(to)).unwrap().by_chunk() {
        blocks.write(part, |_| block(name));
    }
}

/// One chunk with stone up to y = -1 and then boxes of blocks, in a shaft through solid stone.
fn shaft(boxes: &[(&str, [i32; 3], [i32; 3])]) -> Blocks {
    let solid = Arc::new(Chunk::of_sections(std::array::from_fn(|_| Section::Uniform(BlockState::STONE))));
    let chunks = chunks_around(ChunkPos::default()).map(|pos| (pos, solid.clone())).into();
    let mut blocks = Blocks::new(WorldId(1), Arc::new(FixedTerrain { chunks, ..FixedTerrain::default() }), None);
    fill(&mut blocks, "air", [0, 0, 0], [15, 319, 15]);
    boxes.iter().for_each(|&(name, from, to)| fill(&mut blocks, name, from, to));
    blocks
}

#[test]
fn sky_light_fades_under_a_roof_and_in_water() {
    let blocks = shaft(&[("stone", [4, 3, 0], [15, 3, 15]), ("water", [0, -3, 0], [0, -1, 0])]);
    let sky = |pos| blocks.light(at(pos)).sky;
    assert_eq!([3, 4, 5, 15].map(|x| sky([x, 1, 8])), [15, 14, 13, 3]);
    assert_eq!([330, 100, 4, 3, -1].map(|y| sky([8, y, 8])), [15, 15, 15, 0, 0]);
    assert_eq!([0, -1, -2, -3, -4].map(|y| sky([0, y, 0])), [15, 14, 13, 12, 0]);
}

#[test]
fn block_light_goes_round_walls_and_into_the_next_section() {
    let blocks = shaft(&[("torch", [8, 15, 8], [8, 15, 8]), ("stone", [9, 15, 8], [9, 15, 8])]);
    assert_eq!([7, 8, 9, 10].map(|x| blocks.light(at([x, 15, 8])).block), [13, 14, 0, 10]);
    assert_eq!([16, 28, 29].map(|y| blocks.light(at([8, y, 8])).block), [13, 1, 0]);
}

#[test]
fn a_roof_of_slabs_keeps_the_sky_out_and_one_of_glass_does_not() {
    let under = |roof| [5, 4].map(|y| shaft(&[(roof, [0, 5, 0], [15, 5, 15])]).light(at([8, y, 8])).sky);
    let roofs = ["oak_slab[type=bottom]", "oak_slab[type=top]", "glass", "oak_leaves"];
    assert_eq!(roofs.map(under), [[15, 0], [0, 0], [15, 15], [14, 13]]);
}

#[test]
fn a_torch_lights_the_next_chunk_until_it_is_undone() {
    let mut blocks = plain();
    let levels = |blocks: &Blocks| {
        [[16, 64, 15], [16, 64, 16], [28, 64, 15], [29, 64, 15]].map(|pos| blocks.light(at(pos)).block)
    };
    assert_eq!(levels(&blocks), [0; 4]);
    let torch = at([15, 64, 15]);
    let undo = blocks.write(BlockBox::between(torch, torch).unwrap(), |_| block("torch"));
    assert_eq!(levels(&blocks), [13, 12, 1, 0]);
    blocks.undo(undo);
    assert_eq!(levels(&blocks), [0; 4]);
}

#[test]
fn open_land_and_the_void_need_no_array_of_light() {
    let void = Blocks::new(WorldId(1), Arc::new(FixedTerrain::default()), None);
    assert_eq!([-80, 0, 335, 9_999].map(|y| void.light(at([3, y, 3])).sky), [15; 4]);
    assert_eq!([63, 64].map(|y| plain().light(at([3, y, 3])).sky), [0, 15]);
    for blocks in [void, plain()] {
        let light = blocks.lazy_light(ChunkPos::new(7, -7));
        assert_eq!(ChunkMemory::of_light(light.get()), size_of_val(light.get()));
    }
}

#[test]
fn light_is_worked_out_once_and_stays_as_it_was_for_whoever_holds_it() {
    let mut blocks = plain();
    let before = blocks.lazy_light(ChunkPos::new(0, 0));
    fill(&mut blocks, "glowstone", [40, 64, 0], [40, 64, 0]);
    assert!(Arc::ptr_eq(&before.light, &blocks.lazy_light(ChunkPos::new(0, 0)).light));
    fill(&mut blocks, "glowstone", [16, 64, 0], [16, 64, 0]);
    assert!(before.light.get().is_none(), "a write worked light out");
    assert_eq!((before.get().get(at([15, 64, 0])).block, blocks.light(at([15, 64, 0])).block), (0, 14));
}

#[test]
fn a_chunk_that_still_waits_for_its_light_does_not_keep_its_neighbour_in_the_past() {
    let mut blocks = plain();
    let waiting = blocks.lazy_light(ChunkPos::new(0, 0));
    fill(&mut blocks, "glowstone", [15, 64, 0], [15, 64, 0]);
    assert_eq!((blocks.light(at([16, 64, 0])).block, waiting.get().get(at([14, 64, 0])).block), (14, 0));
}

/// Minecraft's rules over a box, with no regard for chunks, as pairs of sky and block light. The sky is above the box.
fn flood_fill(blocks: &Blocks, area: BlockBox) -> [Vec<u8>; 2] {
    let states: Vec<BlockState> = area.positions().map(|pos| blocks.get(pos)).collect();
    let filter = |pos| LightFilter::of(states[area.index_of(pos)]);
    let (min, max) = (area.min(), area.max());
    let is_inside = |pos: &BlockPos| {
        (min.x..=max.x).contains(&pos.x) && (min.y..=max.y).contains(&pos.y) && (min.z..=max.z).contains(&pos.z)
    };
    [true, false].map(|is_sky| {
        let source =
            |(pos, &state): (BlockPos, _)| if is_sky { 15 * u8::from(pos.y == max.y) } else { light_emission(state) };
        let mut levels: Vec<u8> = area.positions().zip(&states).map(source).collect();
        let mut queue: std::collections::VecDeque<_> =
            area.positions().filter(|&pos| levels[area.index_of(pos)] > 0).collect();
        while let Some(pos) = queue.pop_front() {
            let level = levels[area.index_of(pos)];
            for (face, next) in Face::ALL.map(|face| (face, face.neighbour(pos))) {
                if is_inside(&next) && !filter(pos).seals(face, filter(next)) {
                    let least_loss = u8::from(!(is_sky && level == 15 && face == Face::Down));
                    let arriving = level.saturating_sub(filter(next).opacity().max(least_loss));
                    if arriving > levels[area.index_of(next)] {
                        levels[area.index_of(next)] = arriving;
                        queue.push_back(next);
                    }
                }
            }
        }
        levels
    })
}

#[test]
fn light_after_random_edits_and_undos_equals_light_worked_out_afresh() {
    let names = "air air air stone stone water oak_leaves glass torch glowstone lava oak_slab[type=top] \
                 oak_slab[type=bottom] oak_stairs[facing=east] snow[layers=5] furnace[lit=true] redstone_torch";
    let states: Vec<BlockState> = names.split_whitespace().map(block).collect();
    // Edits straddle the corner of four chunks, and their light stays inside this box.
    let all = BlockBox::between(at([-27, 42, -27]), at([27, 98, 27])).unwrap();
    let mut random = Random::new(14, "light");
    let mut below = |end: i32| (random.next_u64() % end as u64) as i32;
    let mut blocks = plain();
    // These give shade and light whatever the edits are.
    fill(&mut blocks, "stone", [-12, 70, -12], [10, 70, 10]);
    fill(&mut blocks, "torch", [12, 64, 12], [12, 64, 12]);
    for round in 0..4 {
        for _ in 0..25 {
            let corner = [below(16) - 12, below(30) + 44, below(16) - 12];
            let size = if below(2) == 0 { [0; 3] } else { [below(9), below(9), below(9)] };
            let area = BlockBox::between(at(corner), at([0, 1, 2].map(|axis| corner[axis] + size[axis]))).unwrap();
            // Some boxes are a jumble, in which each shape meets each other.
            let kinds = if below(3) == 0 { 31 } else { 1 };
            let mix: Vec<_> = (0..kinds).map(|_| states[below(states.len() as i32) as usize]).collect();
            let state_at = |pos| mix[area.index_of(pos) % kinds];
            let undos: Vec<_> = area.by_chunk().map(|(_, part)| blocks.write(part, state_at)).collect();
            if below(4) == 0 {
                blocks.light(area.min());
                undos.into_iter().rev().for_each(|undo| blocks.undo(undo));
            }
        }
        let [sky, block] = flood_fill(&blocks, all);
        let lights: BTreeMap<_, _> = all.by_chunk().map(|(pos, _)| (pos, blocks.lazy_light(pos))).collect();
        for (index, pos) in all.positions().enumerate() {
            let light = lights[&pos.chunk()].get().get(pos);
            assert_eq!((light.sky, light.block), (sky[index], block[index]), "at {pos} in round {round}");
        }
        assert!(sky.contains(&9) && block.contains(&9), "the edits made no shade or no light");
    }
}
