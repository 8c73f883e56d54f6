use glam::Vec2;
use mortar_data::{DVec3, EntityKind, Random};
use mortar_world::{
    Body, Details,
    physics::{self, Collider, Mover, Reliefs},
};

use super::Plain;

#[test]
fn a_mover_does_exactly_what_a_step_among_the_blocks_does_even_as_they_change() {
    let (mut plain, mut reliefs, mut random) = (Plain::new(), Reliefs::default(), Random::new(0, "floor"));
    let mut between = |low: f64, high: f64| low + (high - low) * f64::from(random.next_u64() as u16) / 65_536.0;
    let mut bodies = Vec::new();
    for kind in ["zombie", "chicken", "enderman", "spider", "marker", "giant"].repeat(200) {
        let position = DVec3::new(between(-20.0, 20.0), between(64.0, 67.0).floor(), between(-20.0, 20.0));
        bodies.push(Body::new(EntityKind::parse(kind).unwrap(), plain.world, position, None));
    }
    let clutter = ["stone", "stone", "air", "oak_fence", "stone_slab", "water", "short_grass", "white_carpet"];
    for tick in 0..40 {
        for block in clutter.repeat(if tick % 4 == 0 { 10 } else { 0 }) {
            let at = [between(-20.0, 20.0), between(62.0, 67.0), between(-20.0, 20.0)].map(|at| at.floor() as i32);
            plain.fill(at, at, block);
        }
        let worlds = &plain.universe.worlds;
        reliefs.begin_tick(worlds, tick);
        let (mut mover, blocks) = (Mover::new(worlds, &reliefs), worlds.blocks(plain.world).unwrap());
        for body in &mut bodies {
            let jump = if between(0.0, 1.0) < 0.05 { 0.42 } else { 0.0 };
            body.velocity += DVec3::new(between(-0.4, 0.4), jump, between(-0.4, 0.4));
            let (before, mut expected) = (*body, *body);
            let fallen = physics::step(&mut expected, Details::NONE, blocks, &mut Collider::default());
            assert_eq!((mover.step(body, Vec2::ZERO, None), *body), (fallen, expected), "{before:?}");
        }
    }
}
