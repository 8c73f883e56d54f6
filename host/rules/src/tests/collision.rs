use mortar_data::{BlockPos, DVec3, EntityKind, Random};
use mortar_world::{
    Body,
    physics::{Aabb, Collider},
};

use super::Plain;

#[test]
fn a_clear_floor_is_one_on_which_sliding_would_meet_nothing() {
    let (mut plain, mut random) = (Plain::new(), Random::new(0, "floor"));
    let mut between = |low: f64, high: f64| low + (high - low) * f64::from(random.next_u64() as u16) / 65_536.0;
    let clutter = ["stone", "air", "oak_fence", "stone_slab", "water", "short_grass", "white_carpet"];
    for block in clutter.repeat(30) {
        let at = [between(-12.0, 12.0), between(62.0, 67.0), between(-12.0, 12.0)].map(|at| at.floor() as i32);
        plain.fill(at, at, block);
    }
    let (blocks, mut clear) = (plain.universe.worlds.blocks(plain.world).unwrap(), 0);
    for kind in ["zombie", "chicken", "enderman", "spider", "marker"].repeat(2_000) {
        let position = DVec3::new(between(-12.0, 12.0), 64.0, between(-12.0, 12.0));
        let body = Aabb::of(&Body::new(EntityKind::parse(kind).unwrap(), plain.world, position, None));
        let wanted = DVec3::new(between(-0.6, 0.6), between(-3.0, -0.01), between(-0.6, 0.6));
        if body.has_clear_floor(blocks, wanted) {
            clear += 1;
            assert_eq!(Collider::default().slide(blocks, body, wanted, true), wanted.with_y(0.0), "{body:?}");
            assert!(!blocks.get(BlockPos::containing(position + wanted.with_y(0.0))).is_fluid());
        }
    }
    assert!(clear > 2_000, "only {clear} floors were clear");
}
