use std::collections::BTreeSet;

use mortar_data::{Block, BlockPos, DVec3, EntityKind};
use mortar_world::{BlockUpdate, MOST_BLOCK_UPDATES, OwnerId, Template, UpdateKind};

use super::{Plain, area, assert_is, at, count, count_entities, set};
use crate::{
    blocks::{after_change, random_ticks, tnt::MOST_BLASTS_PER_TICK, update_box, updates::MOST_UPDATES_PER_TICK},
    spawning, worlds,
};

#[test]
fn updates_wait_until_a_player_comes_near() {
    let mut plain = Plain::new();
    let alex = plain.player();
    set(&mut plain, [1_000, 64, 0], "water");
    plain.step(50);
    assert_is(&mut plain, [1_001, 64, 0], "air");
    spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(900.0, 64.0, 0.0)).unwrap();
    plain.step(1);
    assert_is(&mut plain, [1_001, 64, 0], "water[level=1]");
}

#[test]
fn a_falling_sea_is_bounded_in_each_tick_and_holds_up_neither_other_chunks_nor_other_worlds() {
    let mut plain = Plain::new();
    let (from, to) = ([-32, 90, -32], [31, 90, 31]);
    plain.fill(from, to, "water");
    update_box(&mut plain.universe, plain.world, area(from, to));
    set(&mut plain, [60, 64, 0], "water");
    let other = plain.universe.worlds.create("other", Template::flat(), None).unwrap();
    plain.universe.worlds.set_block(other, at([0, 64, 0]), Block::WATER.default_state()).unwrap();
    after_change(&mut plain.universe, other, at([0, 64, 0]), None);
    plain.step(5);
    assert_eq!(count(&plain, [-32, 89, -32], [31, 89, 31], "water"), MOST_UPDATES_PER_TICK - 2);
    plain.step(30);
    assert_is(&mut plain, [67, 64, 0], "water[level=7]");
    assert!(plain.universe.worlds.block_at(other, at([7, 64, 0])).is_water());
}

#[test]
fn a_field_of_tnt_goes_off_a_few_at_a_time_and_all_in_the_end() {
    let mut plain = Plain::new();
    plain.fill([-30, 63, -30], [30, 63, 30], "bedrock");
    plain.fill([0, 64, 0], [9, 66, 9], "tnt");
    set(&mut plain, [0, 67, 0], "fire");
    let left = |plain: &Plain| count(plain, [0, 64, 0], [9, 66, 9], "tnt") + count_entities(plain, EntityKind::TNT);
    let mut most_at_once = 0;
    for _ in 0..250 {
        let before = left(&plain);
        plain.step(1);
        most_at_once = most_at_once.max(before - left(&plain));
    }
    assert_eq!((most_at_once, left(&plain)), (MOST_BLASTS_PER_TICK, 0));
}

#[test]
fn a_full_store_forgets_its_oldest_updates_and_an_undo_brings_them_back() {
    let mut plain = Plain::new();
    let update = |number: usize| BlockUpdate {
        due_tick: number as u64,
        position: BlockPos::new(number as i32, 64, 0),
        kind: UpdateKind::Water,
        actor: None,
    };
    (0..MOST_BLOCK_UPDATES).for_each(|number| plain.universe.block_updates.schedule(plain.world, update(number)));
    let full = plain.hash();
    plain.universe.begin(OwnerId(0));
    plain.universe.block_updates.schedule(plain.world, update(MOST_BLOCK_UPDATES));
    let kept: Vec<_> = plain.universe.block_updates.all().map(|(_, update)| update).collect();
    assert_eq!(kept, (MOST_BLOCK_UPDATES / 4..=MOST_BLOCK_UPDATES).map(update).collect::<Vec<_>>());
    assert_ne!(plain.hash(), full);
    plain.universe.roll_back();
    assert_eq!(plain.hash(), full);
}

#[test]
fn updates_go_with_their_world_or_its_reset() {
    let mut plain = Plain::new();
    let main = plain.world;
    set(&mut plain, [0, 64, 0], "water");
    plain.world = plain.universe.worlds.create("other", Template::flat(), None).unwrap();
    set(&mut plain, [0, 64, 0], "water");
    worlds::remove_world(&mut plain.universe, plain.world).unwrap();
    assert_eq!(plain.universe.block_updates.worlds().collect::<Vec<_>>(), [main]);
    worlds::reset_world(&mut plain.universe, main, Template::flat()).unwrap();
    assert_eq!(plain.universe.block_updates.all().count(), 0);
}

#[test]
fn water_neither_enters_closed_land_nor_dries_up_for_a_source_in_it() {
    let mut plain = Plain::new();
    set(&mut plain, [16, 64, 0], "water");
    plain.step(50);
    let closed = mortar_world::ClosedChunk { world: plain.world, pos: at([16, 64, 0]).chunk(), cause: "lost".into() };
    plain.universe.worlds.close_chunk(closed);
    set(&mut plain, [15, 65, 0], "stone");
    plain.step(300);
    assert_is(&mut plain, [15, 64, 0], "water[level=1]");
    assert_is(&mut plain, [16, 64, 0], "barrier");
}

#[test]
fn chance_picks_a_block_near_a_player_once_in_1365_ticks() {
    let mut plain = Plain::new();
    plain.player();
    let (kinds, mut picked) = (BTreeSet::from([Block::GRASS_BLOCK]), Vec::new());
    for _ in 0..1_365 {
        plain.universe.begin_tick();
        for chunk in random_ticks::chunks_in_turn(&plain.universe, plain.world) {
            picked.extend(random_ticks::pick(&plain.universe, plain.world, chunk, &kinds, 7).unwrap());
        }
    }
    let near = area([-64, 63, -64], [79, 63, 79]);
    assert!(picked.iter().all(|&(position, _)| near.contains(position)));
    let share = picked.len() as f64 / near.volume() as f64;
    assert!((0.95..1.05).contains(&share), "{share}");
    // By Poisson's law, 1 - 1/e of them are picked at least once.
    let reached = picked.iter().collect::<BTreeSet<_>>().len() as f64 / near.volume() as f64;
    assert!((0.6..0.66).contains(&reached), "{reached}");
}
