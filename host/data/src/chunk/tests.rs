use std::sync::Arc;

use super::*;
use crate::{Item, ItemStack, Random};

fn state(id: u64) -> BlockState {
    BlockState::from_id(id as u32).unwrap()
}

fn form(section: &Section) -> &'static str {
    match section {
        Section::Uniform(_) => "uniform",
        Section::Nibbles(_) => "nibbles",
        Section::Bytes(_) => "bytes",
        Section::Direct(_) => "direct",
    }
}

#[test]
fn a_section_takes_the_smallest_form_for_its_number_of_states() {
    let forms = [(1, "uniform"), (2, "nibbles"), (16, "nibbles"), (17, "bytes"), (256, "bytes"), (257, "direct")];
    for (distinct, expected) in forms {
        let states = std::array::from_fn(|index| state(index as u64 % distinct * 7));
        let section = Section::from_states(states);
        assert_eq!(form(&section), expected);
        assert!(section.states() == states && (0..SECTION_VOLUME).all(|index| section.get(index) == states[index]));
    }
}

#[test]
fn writes_through_every_form_match_a_plain_array_and_leave_clones_alone() {
    let mut random = Random::new(7, "sections");
    let (mut section, mut plain) = (Section::default(), [BlockState::AIR; SECTION_VOLUME]);
    for distinct in [2, 16, 40, 256, 2_000] {
        let (clone, cloned_states) = (section.clone(), plain);
        for _ in 0..3_000 {
            let (index, new) = (random.next_u64() as usize % SECTION_VOLUME, state(random.next_u64() % distinct));
            assert_eq!(section.set(index, new), std::mem::replace(&mut plain[index], new));
        }
        assert!(section.states() == plain && clone.states() == cloned_states);
        assert!(section == Section::from_states(plain) && section != clone);
    }
}

#[test]
fn states_that_were_overwritten_neither_grow_a_section_nor_count_for_equality() {
    let mut section = Section::default();
    (1..500).for_each(|id| _ = section.set(9, state(id)));
    section.set(9, BlockState::AIR);
    assert_eq!(form(&section), "nibbles");
    assert_eq!(section, Section::default());
}

#[test]
fn a_box_is_written_in_order_and_shares_the_sections_that_it_leaves_as_they_were() {
    for width in [2, 15] {
        let area = BlockBox::between(BlockPos::new(-16, -3, 16), BlockPos::new(-16 + width, 20, 31)).unwrap();
        let state_at = |pos: BlockPos| state((pos.x + pos.y * 3 + pos.z).rem_euclid(20) as u64);
        let (mut chunk, mut asked, mut changes) = (Chunk::default(), Vec::new(), 0);
        let ask = |pos| {
            asked.push(pos);
            state_at(pos)
        };
        chunk.set_box(area, ask, |_, _, _| changes += 1);
        assert!(asked.into_iter().eq(area.positions()) && area.positions().all(|pos| chunk.get(pos) == state_at(pos)));
        assert_eq!(chunk.non_air_count(), changes);

        let before = chunk.clone();
        chunk.set_box(area, state_at, |pos, _, _| panic!("{pos} changed"));
        assert!(chunk.sections.iter().zip(&before.sections).all(|(now, then)| now.is_shared_with(then)));
    }
}

#[test]
fn a_biome_covers_four_blocks_each_way() {
    let mut cells = [Biome::PLAINS; CHUNK_CELLS];
    // The cell at x = 1, z = 2, in the layer from y = 0 to y = 3.
    cells[16 * 16 + 2 * 4 + 1] = Biome::THE_END;
    let biomes = Biomes::from_cells(&cells);
    let is_end = |[x, y, z]: [i32; 3]| biomes.get(BlockPos::new(x, y, z)) == Biome::THE_END;
    assert_eq!([[4, 0, 8], [7, 3, 11], [-9, 0, -8]].map(is_end), [true; 3]);
    assert_eq!([[3, 0, 8], [4, 4, 8], [4, -1, 8], [4, 0, 12], [4, 9_999, 8]].map(is_end), [false; 5]);
    assert_eq!(Biomes::from_runs(biomes.runs()), Some(biomes));
    assert!(Biomes::from_runs(vec![(Biome::PLAINS, 1_535)]).is_none());
}

#[test]
fn block_entities_differ_where_one_was_added_changed_or_emptied() {
    let apples = |count| vec![Some(ItemStack::new(Item::parse("apple").unwrap(), count))];
    let holding = |slots| Some(Arc::new(BlockEntity::default().with_slots(slots)));
    let [kept, changed, emptied, added] = [0, 1, 40, 200].map(|y| BlockPos::new(-3, y, 20));
    let mut before = BlockEntities::default();
    [kept, changed, emptied].into_iter().for_each(|pos| _ = before.set(pos, holding(apples(1))));
    let mut after = before.clone();
    after.set(kept, holding(apples(1)));
    after.set(changed, holding(apples(2)));
    after.set(emptied, holding(vec![None]));
    after.set(added, holding(apples(1)));
    let mut found = before.differences(&after, kept.chunk());
    found.sort();
    assert_eq!(found, [changed, emptied, added]);
    assert!(after.iter(kept.chunk()).map(|(pos, _)| pos).eq([kept, changed, added]));
}
