use mortar_data::{EntityKind, Face};

use super::{Plain, area, assert_is, click, count, count_entities, held, lying, set};
use crate::blocks::update_box;

#[test]
fn a_column_of_sand_falls_whole_and_breaks_on_a_torch() {
    let mut plain = Plain::new();
    plain.fill([3, 64, 0], [3, 64, 0], "torch");
    for (x, block) in [(0, "sand"), (3, "gravel")] {
        plain.fill([x, 70, 0], [x, 74, 0], block);
        set(&mut plain, [x, 69, 0], "air");
    }
    plain.step(1);
    assert_is(&mut plain, [0, 70, 0], "sand");
    plain.step(1);
    assert_eq!(count_entities(&plain, EntityKind::FALLING_BLOCK), 2);
    plain.step(60);
    assert_eq!([count(&plain, [0, 64, 0], [0, 68, 0], "sand"), count(&plain, [0, 69, 0], [0, 80, 0], "sand")], [5, 0]);
    assert_eq!((lying(&plain, "gravel"), lying(&plain, "sand"), plain.block([3, 64, 0]).name()), (5, 0, "torch"));
}

#[test]
fn powder_sets_in_water_and_an_anvil_hurts_by_the_height_of_its_fall() {
    let mut plain = Plain::new();
    plain.fill([0, 63, 0], [0, 63, 0], "water");
    set(&mut plain, [0, 70, 0], "red_concrete_powder");
    let golem = plain.spawn("iron_golem", [5.5, 64.0, 0.5]);
    set(&mut plain, [5, 69, 0], "anvil");
    plain.step(22);
    assert_is(&mut plain, [0, 63, 0], "red_concrete");
    assert_is(&mut plain, [5, 64, 0], "anvil");
    assert_eq!(plain.body(golem).health, 100.0 - 2.0 * 4.0);
}

#[test]
fn what_loses_its_support_drops_once() {
    for (base, parts, item, dropped) in [
        ("stone", &["torch"][..], "torch", 1),
        ("stone", &["oak_door", "oak_door[half=upper]"], "oak_door", 1),
        ("stone", &["red_carpet", "red_carpet"], "red_carpet", 2),
        ("dirt", &["poppy"], "poppy", 1),
        ("farmland", &["wheat"], "wheat_seeds", 1),
        ("sand", &["cactus", "cactus", "cactus"], "cactus", 3),
    ] {
        let mut plain = Plain::new();
        (64..).zip([base].iter().chain(parts)).for_each(|(y, block)| set(&mut plain, [0, y, 0], block));
        plain.step(5);
        assert_eq!(lying(&plain, item), 0);
        set(&mut plain, [0, 64, 0], "air");
        plain.step(5);
        assert_eq!((count(&plain, [0, 64, 0], [0, 68, 0], "air"), lying(&plain, item)), (5, dropped), "{item}");
    }
}

#[test]
fn a_block_in_mid_air_stays_until_its_own_support_changes_or_a_plugin_asks() {
    let mut plain = Plain::new();
    set(&mut plain, [0, 70, 0], "ladder[facing=north]");
    set(&mut plain, [1, 70, 0], "stone");
    plain.step(5);
    assert_is(&mut plain, [0, 70, 0], "ladder[facing=north]");
    update_box(&mut plain.universe, plain.world, area([0, 70, 0], [0, 70, 0]));
    plain.step(1);
    assert_is(&mut plain, [0, 70, 0], "air");
}

#[test]
fn a_player_places_only_what_finds_support() {
    for (base, item, placed) in [
        ("farmland", "wheat_seeds", "wheat"),
        ("farmland", "carrot", "carrots"),
        ("farmland", "potato", "potatoes"),
        ("dirt", "wheat_seeds", "air"),
        ("dirt", "oak_sapling", "oak_sapling"),
        ("stone", "oak_sapling", "air"),
        ("oak_fence", "torch", "torch"),
        ("oak_slab", "torch", "air"),
        ("oak_slab[type=top]", "oak_door", "oak_door"),
        ("oak_leaves", "oak_door", "air"),
        ("sand", "cactus", "cactus"),
        ("sand", "sugar_cane", "air"),
        ("stone", "ladder", "air"),
        ("ice", "snow", "air"),
    ] {
        let mut plain = Plain::new();
        let alex = plain.player();
        plain.fill([3, 64, 0], [3, 64, 0], base);
        click(&mut plain, alex, (item, 1), [3, 64, 0], Face::Up);
        assert_eq!(plain.block([3, 65, 0]).name(), placed, "{item} on {base}");
        assert_eq!(held(&plain, alex).is_some(), placed == "air");
    }
}

#[test]
fn slabs_merge_only_into_their_empty_half_and_take_in_water() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.fill([4, 64, 0], [4, 64, 0], "water");
    click(&mut plain, alex, ("oak_slab", 1), [3, 63, 0], Face::Up);
    click(&mut plain, alex, ("oak_slab", 1), [3, 64, 0], Face::East);
    assert_is(&mut plain, [4, 64, 0], "oak_slab[type=bottom,waterlogged=true]");
    click(&mut plain, alex, ("stone_slab", 1), [3, 64, 0], Face::Up);
    assert_is(&mut plain, [3, 64, 0], "oak_slab[type=bottom]");
    click(&mut plain, alex, ("oak_slab", 2), [4, 64, 0], Face::Up);
    assert_is(&mut plain, [4, 64, 0], "oak_slab[type=double]");
    assert_eq!(held(&plain, alex), Some(("oak_slab", 1)));
}

#[test]
fn fences_panes_walls_gates_and_stairs_join_up_at_once_and_part_again() {
    for (block, east, joined) in [
        ("oak_fence", "birch_fence", "oak_fence[east=true]"),
        ("oak_fence", "nether_brick_fence", "oak_fence"),
        ("oak_fence", "stone", "oak_fence[east=true]"),
        ("oak_fence", "pumpkin", "oak_fence"),
        ("oak_fence", "oak_fence_gate[facing=north]", "oak_fence[east=true]"),
        ("oak_fence", "oak_fence_gate[facing=east]", "oak_fence"),
        ("glass_pane", "iron_bars", "glass_pane[east=true]"),
        ("iron_bars", "oak_fence", "iron_bars"),
        ("cobblestone_wall", "glass_pane", "cobblestone_wall[east=low]"),
        ("oak_fence_gate[facing=north]", "brick_wall", "oak_fence_gate[facing=north,in_wall=true]"),
        ("oak_stairs[facing=east]", "oak_stairs[facing=north]", "oak_stairs[facing=east,shape=outer_left]"),
        ("oak_stairs[facing=west]", "oak_stairs[facing=north]", "oak_stairs[facing=west,shape=inner_right]"),
    ] {
        let mut plain = Plain::new();
        set(&mut plain, [1, 64, 0], east);
        set(&mut plain, [0, 64, 0], block);
        assert_is(&mut plain, [0, 64, 0], joined);
        set(&mut plain, [1, 64, 0], "air");
        assert_is(&mut plain, [0, 64, 0], block);
    }
}

#[test]
fn a_straight_wall_has_a_post_only_for_a_torch_and_is_tall_under_a_block() {
    let mut plain = Plain::new();
    (0..3).for_each(|x| set(&mut plain, [x, 64, 0], "brick_wall"));
    for (above, wall) in [
        ("air", "east=low,west=low,up=false"),
        ("torch", "east=low,west=low,up=true"),
        ("stone", "east=tall,west=tall,up=false"),
    ] {
        set(&mut plain, [1, 65, 0], above);
        assert_is(&mut plain, [1, 64, 0], &format!("brick_wall[{wall}]"));
    }
}
