use glam::{DVec2, Vec3Swizzles as _};
use mortar_data::DVec3;
use mortar_world::{Index, Traits};

use super::Plain;

fn jostler(plain: &mut Plain, kind: &str, at: [f64; 3]) -> Index {
    let index = plain.spawn(kind, at);
    plain.universe.entities.set_traits(index, plain.body(index).traits | Traits::JOSTLES);
    index
}

#[test]
fn two_that_overlap_part_evenly_and_come_to_rest() {
    for (kind, width, start) in [("zombie", 0.6, 0.0), ("zombie", 0.6, 0.5), ("ravager", 1.95, 1.5)] {
        let mut plain = Plain::new();
        let pair = [-start / 2.0, start / 2.0].map(|x| jostler(&mut plain, kind, [x, 64.0, 0.0]));
        plain.step(100);
        let [a, b] = pair.map(|index| plain.body(index));
        assert!((width - 1e-3..width + 2.0).contains(&a.position.distance(b.position)), "{a:?} {b:?}");
        assert!(a.position.midpoint(b.position).distance(DVec3::new(0.0, 64.0, 0.0)) < 1e-6);
        assert_eq!([a.velocity.xz(), b.velocity.xz()], [DVec2::ZERO; 2]);
    }
}

#[test]
fn only_those_with_the_trait_that_overlap_are_pushed() {
    let mut plain = Plain::new();
    plain.fill([0, 66, 0], [1, 66, 0], "stone");
    let places = [[0.5, 64.0, 0.5], [1.11, 64.0, 0.5], [0.6, 67.0, 0.5]];
    let apart = places.map(|at| jostler(&mut plain, "zombie", at));
    let without_trait = plain.spawn("zombie", places[0]);
    plain.step(50);
    assert_eq!(apart.map(|index| plain.body(index).position.to_array()), places);
    assert_eq!(plain.body(without_trait).position.to_array(), places[0]);
}

#[test]
fn a_push_does_not_go_through_a_wall() {
    let mut plain = Plain::new();
    plain.fill([-1, 64, -1], [1, 65, 1], "stone");
    plain.fill([0, 64, 0], [0, 65, 0], "air");
    let penned: Vec<Index> = (0..30).map(|_| jostler(&mut plain, "zombie", [0.5, 64.0, 0.5])).collect();
    plain.step(50);
    assert!(penned.iter().all(|&index| (plain.body(index).position.xz() - 0.5).abs().max_element() < 0.2 + 1e-6));
}

#[test]
fn a_hundred_thousand_on_one_spot_all_spread_within_the_default_upkeep() {
    let mut plain = Plain::new();
    let spot = DVec3::new(0.5, 64.0, 0.5);
    let horde: Vec<Index> = (0..100_000).map(|_| jostler(&mut plain, "zombie", spot.into())).collect();
    plain.step(1);
    for body in horde.iter().map(|&index| plain.body(index)) {
        let moved = body.position.distance(spot);
        assert!(moved > 0.0 && moved < 0.15 + 1e-6, "{body:?}");
    }
}
