use super::{GROUND, Plain};
use crate::footing;

fn footing(plain: &mut Plain, wanted: [f64; 3]) -> Option<[f64; 3]> {
    footing::safe_footing(&plain.universe.worlds, plain.world, wanted.into()).map(Into::into)
}

#[test]
fn a_good_place_is_kept_and_a_jump_ends_below_it_even_beside_a_wall() {
    let mut plain = Plain::new();
    plain.fill([1, 64, -5], [1, 65, 5], "stone");
    assert_eq!(footing(&mut plain, [0.7, GROUND, 0.25]), Some([0.7, GROUND, 0.25]));
    assert_eq!(footing(&mut plain, [0.7, GROUND + 1.25, 0.25]), Some([0.7, GROUND, 0.25]));
    assert_eq!(footing(&mut plain, [40.5, 200.0, 0.5]), Some([40.5, GROUND, 0.5]));
}

#[test]
fn a_shaft_a_hazard_a_cover_or_a_false_floor_is_stepped_away_from() {
    for (low, high, block) in [
        (34, 63, "air"),
        (63, 63, "lava"),
        (63, 63, "magma_block"),
        (64, 64, "fire"),
        (64, 70, "stone"),
        (65, 65, "stone"),
        (34, 63, "oak_trapdoor[open=true]"),
    ] {
        let mut plain = Plain::new();
        plain.fill([0, low, 0], [0, high, 0], block);
        let [x, y, z] = footing(&mut plain, [0.5, GROUND, 0.5]).unwrap();
        assert_eq!((y, (x - 0.5).abs() + (z - 0.5).abs()), (GROUND, 1.0), "{block} from {low}");
    }
}

#[test]
fn a_wide_pit_is_left_behind_and_a_diver_comes_up() {
    let mut plain = Plain::new();
    plain.fill([-30, -64, -30], [30, 63, 30], "air");
    let [x, y, z] = footing(&mut plain, [0.5, GROUND, 0.5]).unwrap();
    assert!(y == GROUND && x.abs().max(z.abs()) < 40.0);
    plain.fill([100, 57, 0], [100, 63, 0], "water");
    assert_eq!(footing(&mut plain, [100.5, 57.0, 0.5]), Some([100.5, 63.0, 0.5]));
}

#[test]
fn a_low_block_is_stood_on_and_the_buried_come_up() {
    let mut plain = Plain::new();
    plain.fill([-2, 64, -2], [2, 64, 2], "stone_slab");
    assert_eq!(footing(&mut plain, [0.5, GROUND, 0.5]), Some([0.5, GROUND + 0.5, 0.5]));
    assert_eq!(footing(&mut plain, [50.5, 10.0, 0.5]), Some([50.5, GROUND, 0.5]));
}
