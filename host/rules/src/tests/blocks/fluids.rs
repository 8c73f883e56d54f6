use mortar_data::{Face, GameMode, Hand};
use mortar_world::Action;

use super::{Plain, assert_is, click, count, held, lying, set};
use crate::players;

#[test]
fn water_spreads_a_block_in_5_ticks_to_a_distance_of_7_and_dries_up_without_its_source() {
    let mut plain = Plain::new();
    set(&mut plain, [0, 64, 0], "water");
    plain.step(4);
    assert_is(&mut plain, [1, 64, 0], "air");
    plain.step(1);
    assert_is(&mut plain, [1, 64, 0], "water[level=1]");
    plain.step(30);
    assert_is(&mut plain, [-3, 64, 4], "water[level=7]");
    plain.step(50);
    // A diamond of radius 7.
    assert_eq!(count(&plain, [-9, 64, -9], [9, 65, 9], "water"), 113);
    assert_eq!(plain.universe.block_updates.count(plain.world), 0);
    set(&mut plain, [0, 64, 0], "stone");
    plain.step(100);
    assert_eq!(count(&plain, [-9, 64, -9], [9, 65, 9], "water"), 0);
}

#[test]
fn lava_spreads_a_block_in_30_ticks_to_a_distance_of_3() {
    let mut plain = Plain::new();
    set(&mut plain, [0, 64, 0], "lava");
    plain.step(29);
    assert_is(&mut plain, [1, 64, 0], "air");
    plain.step(1);
    assert_is(&mut plain, [1, 64, 0], "lava[level=2]");
    plain.step(200);
    assert_is(&mut plain, [3, 64, 0], "lava[level=6]");
    assert_eq!(count(&plain, [-9, 64, -9], [9, 64, 9], "lava"), 25);
}

#[test]
fn water_heads_for_a_drop_within_5_blocks_and_falls_there() {
    for (distance, goes_elsewhere) in [(5, false), (6, true)] {
        let mut plain = Plain::new();
        plain.fill([distance, 60, 0], [distance, 63, 0], "air");
        set(&mut plain, [0, 64, 0], "water");
        plain.step(100);
        assert_is(&mut plain, [distance, 60, 0], "water[level=8]");
        assert_eq!(plain.block([-1, 64, 0]).is_water(), goes_elsewhere);
    }
}

#[test]
fn two_sources_of_water_make_a_third_and_two_of_lava_do_not() {
    for (fluid, between) in [("water", "water"), ("lava", "lava[level=2]")] {
        let mut plain = Plain::new();
        plain.fill([0, 63, 0], [2, 63, 0], "air");
        [0, 2].into_iter().for_each(|x| set(&mut plain, [x, 63, 0], fluid));
        plain.step(100);
        assert_is(&mut plain, [1, 63, 0], between);
    }
}

#[test]
fn water_and_lava_make_obsidian_cobblestone_and_stone() {
    let mut plain = Plain::new();
    plain.fill([0, 63, 0], [0, 63, 0], "lava");
    set(&mut plain, [0, 64, 0], "water");
    // The usual generator: the water runs into a hole, and the lava comes up to it.
    plain.fill([20, 63, 0], [23, 63, 0], "air");
    plain.fill([21, 62, 0], [21, 62, 0], "air");
    set(&mut plain, [20, 63, 0], "water");
    set(&mut plain, [23, 63, 0], "lava");
    plain.fill([40, 63, 0], [40, 63, 0], "water");
    set(&mut plain, [40, 65, 0], "lava");
    plain.step(100);
    for (x, block) in [(0, "obsidian"), (22, "cobblestone"), (23, "lava"), (40, "stone")] {
        assert_is(&mut plain, [x, 63, 0], block);
    }
}

#[test]
fn water_washes_torches_away_with_their_drops_lava_burns_them_and_a_sign_holds_both_back() {
    for (fluid, drops) in [("water", 1), ("lava", 0)] {
        let mut plain = Plain::new();
        plain.fill([1, 64, 0], [1, 64, 0], "torch");
        plain.fill([-1, 64, 0], [-1, 64, 0], "oak_sign");
        set(&mut plain, [0, 64, 0], fluid);
        plain.step(40);
        assert_eq!([[1, 64, 0], [-1, 64, 0]].map(|at| plain.block(at).name()), [fluid, "oak_sign"]);
        assert_eq!(lying(&plain, "torch"), drops);
    }
}

#[test]
fn a_fluid_stays_still_until_something_changes_beside_it() {
    let mut plain = Plain::new();
    plain.fill([0, 64, 0], [0, 64, 0], "water");
    set(&mut plain, [2, 64, 0], "stone");
    plain.step(20);
    assert_is(&mut plain, [-1, 64, 0], "air");
    set(&mut plain, [1, 64, 0], "stone");
    plain.step(5);
    assert_is(&mut plain, [-1, 64, 0], "water[level=1]");
}

#[test]
fn waterlogged_stairs_are_a_source_on_their_open_sides() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.fill([5, 64, 0], [5, 64, 0], "oak_stairs[facing=east]");
    click(&mut plain, alex, ("water_bucket", 1), [5, 64, 0], Face::Up);
    plain.step(5);
    assert_eq!([4, 6].map(|x| plain.block([x, 64, 0]).is_water()), [true, false]);
    assert_eq!(held(&plain, alex), Some(("bucket", 1)));
    click(&mut plain, alex, ("bucket", 1), [5, 64, 0], Face::Up);
    assert_is(&mut plain, [5, 64, 0], "oak_stairs[facing=east]");
    assert_eq!(held(&plain, alex), Some(("water_bucket", 1)));
}

#[test]
fn a_client_fills_and_empties_a_bucket_where_it_looks_and_only_from_a_source() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.give(alex, "bucket", 2);
    // From eyes 1.62 above the ground, this meets it 1.93 blocks to the south.
    let use_it = Action::TurnAndUseItem(Hand::Main, (0.0, 40.0));
    plain.fill([0, 63, 2], [0, 63, 2], "lava[level=2]");
    plain.act(alex, use_it.clone());
    assert_eq!(held(&plain, alex), Some(("bucket", 2)));
    plain.fill([0, 63, 2], [0, 63, 2], "lava");
    plain.act(alex, use_it.clone());
    assert_is(&mut plain, [0, 63, 2], "air");
    assert_eq!(held(&plain, alex), Some(("bucket", 1)));

    plain.act(alex, Action::HoldSlot(1));
    assert_eq!(held(&plain, alex), Some(("lava_bucket", 1)));
    for (mode, block) in [(GameMode::Adventure, "air"), (GameMode::Survival, "lava")] {
        players::set_game_mode(&mut plain.universe.entities, alex, mode).unwrap();
        plain.act(alex, use_it.clone());
        assert_is(&mut plain, [0, 63, 2], block);
    }
    assert_eq!(held(&plain, alex), Some(("bucket", 1)));
}

#[test]
fn a_stream_carries_a_mob_along() {
    let mut plain = Plain::new();
    set(&mut plain, [0, 64, 0], "water");
    plain.step(40);
    let pig = plain.spawn("pig", [2.5, 64.0, 0.5]);
    plain.step(200);
    assert!(plain.body(pig).position.x > 7.0, "{}", plain.body(pig).position);
}
