//! Each shape: its places, and whom it holds. The zone lies on the boss, and offsets are given from there.

use std::collections::BTreeSet;

use super::*;

const EAST_10: &str = "Target2: {offset: '10,0,0'}";

fn offsets_at(tick: u64, zone: &str, part: &str) -> Vec<Vec3> {
    let action = format!(
        "{{action: SPAWN_PARTICLE, particles: [{{x: 0}}], wait: {tick}, Target: {{targetType: ZONE_{part}, coverage: 1}}}}"
    );
    let mut play = on_hit(&action, &format!("Zone: {{{zone}}}"));
    play.model.blocks.insert([4, 64, 0], "stone".into());
    play.hit().step(tick).points().into_iter().map(|point| point - HOME - Vec3::new(0.5, 0.0, 0.5)).collect()
}

fn cells(zone: &str, part: &str) -> BTreeSet<[i32; 3]> {
    offsets_at(0, zone, part).into_iter().map(|it| [it.x, it.y, it.z].map(|part| part.round() as i32)).collect()
}

/// The cells within 12 on each axis that a rule picks.
fn those(rule: impl Fn(i32, i32, i32) -> bool) -> BTreeSet<[i32; 3]> {
    let all = (-12..=12).flat_map(|x| (-12..=12).flat_map(move |y| (-12..=12).map(move |z| [x, y, z])));
    all.filter(|&[x, y, z]| rule(x, y, z)).collect()
}

#[track_caller]
fn assert_holds(zone: &str, part: &str, cases: &[([f64; 3], bool)]) {
    for &([x, y, z], expected) in cases {
        let mut play = on_hit(&format!("{{action: SET_ON_FIRE, Target: ZONE_{part}}}"), &format!("Zone: {{{zone}}}"));
        play.put(ALEX, HOME.x + x, HOME.y + y, HOME.z + z);
        assert_eq!(play.hit().burnt() == [ALEX], expected, "{zone} at {x} {y} {z}");
    }
}

#[test]
fn a_cylinder() {
    let zone = "radius: 4.5, borderRadius: 3, height: 2";
    let is_in =
        |x: i32, y, z: i32| (-4..4).contains(&x) && (-4..4).contains(&z) && (0..2).contains(&y) && x * x + z * z < 21;
    assert_eq!(cells(zone, "FULL"), those(is_in));
    assert_eq!(cells(zone, "BORDER"), those(|x, y, z| is_in(x, y, z) && x * x + z * z >= 9));
    assert_eq!(cells("", "FULL"), those(|x, y, z| y == 0 && x * x + z * z < 25), "the defaults");
    let cases = [
        ([4.7, 0.0, 0.0], true),
        ([4.9, 0.0, 0.0], false),
        ([4.0, 0.0, 4.0], false),
        ([0.0, -1.7, 0.0], true),
        ([0.0, 2.0, 0.0], false),
    ];
    assert_holds(zone, "FULL", &cases);
    assert_holds("height: 1", "FULL", &[([1.0, 0.0, 0.0], true)]);
    assert_holds(zone, "BORDER", &[([3.2, 0.0, 0.0], false), ([3.4, 0.0, 0.0], true)]);
}

#[test]
fn a_sphere_and_a_dome() {
    let is_in = |x, y, z| x * x + y * y + z * z < 16;
    assert_eq!(cells("shape: SPHERE, radius: 4", "FULL"), those(is_in));
    assert_eq!(cells("shape: DOME, radius: 4", "FULL"), those(|x, y, z| is_in(x, y, z) && y >= 0));
    assert_eq!(
        cells("shape: SPHERE, radius: 4, borderRadius: 3", "BORDER"),
        those(|x, y, z| is_in(x, y, z) && x * x + y * y + z * z >= 9)
    );
    // Half a player's eye height is 0.81.
    assert_holds(
        "shape: SPHERE, radius: 4",
        "FULL",
        &[([4.8, -0.81, 0.0], true), ([4.82, -0.81, 0.0], false), ([0.0, -5.6, 0.0], true)],
    );
    assert_holds("shape: DOME, radius: 4", "FULL", &[([0.0, -0.9, 0.0], true), ([0.0, -1.1, 0.0], false)]);
}

#[test]
fn a_cuboid() {
    let zone = "shape: CUBOID, x: 6, y: 3, z: 5, xBorder: 4, yBorder: 1";
    let is_in = |x, y, z| (-3..3).contains(&x) && (0..3).contains(&y) && (-2..3).contains(&z);
    assert_eq!(cells(zone, "FULL"), those(is_in));
    assert_eq!(cells(zone, "BORDER"), those(|x, y, z| is_in(x, y, z) && y <= 1 && (x.abs() >= 2 || z.abs() >= 2)));
    assert_eq!(cells("shape: CUBOID, x: 2, y: 1", "FULL").len(), 4, "a `z` of 0 copies `x`");
    assert_holds(
        zone,
        "FULL",
        &[
            ([3.2, 0.0, 2.7], true),
            ([3.4, 0.0, 0.0], false),
            ([0.0, 0.0, 2.9], false),
            ([0.0, 2.9, 0.0], true),
            ([0.0, 3.0, 0.0], false),
        ],
    );
    assert_holds(zone, "BORDER", &[([2.2, 0.0, 0.0], false), ([2.4, 0.0, 0.0], true)]);
}

#[test]
fn a_static_ray() {
    let zone = format!("shape: STATIC_RAY, {EAST_10}");
    assert_eq!(
        offsets_at(0, &zone, "FULL"),
        (0..=20).map(|step| Vec3::new(f64::from(step) / 2.0, 0.0, 0.0)).collect::<Vec<_>>()
    );
    assert_eq!(offsets_at(0, &zone, "BORDER"), []);
    assert_eq!(
        offsets_at(0, &format!("{zone}, ignoresSolidBlocks: false"), "FULL").last(),
        Some(&Vec3::new(3.0, 0.0, 0.0))
    );
    assert_eq!(offsets_at(0, "shape: STATIC_RAY, Target2: {offset: '999,0,0'}", "FULL").len(), 501);
    assert_holds(
        &zone,
        "FULL",
        &[([7.0, 0.0, 0.75], true), ([7.0, 0.0, 0.85], false), ([10.75, -2.0, 0.0], true), ([11.0, 0.0, 0.0], false)],
    );
}

#[test]
fn a_rotating_ray_turns_evenly_from_east_towards_north_and_also_backwards() {
    let end = |tick, keys: &str| {
        let points =
            offsets_at(tick, &format!("shape: ROTATING_RAY, {EAST_10}, animationDuration: 40, {keys}"), "FULL");
        assert_eq!(points.len(), 11, "its points are twice `pointRadius` apart");
        points[10]
    };
    assert_near(end(10, "yawRotation: 360"), Vec3::new(0.0, 0.0, -10.0));
    assert_near(end(10, "yawRotation: -360"), Vec3::new(0.0, 0.0, 10.0));
    assert_near(end(60, "yawPreRotation: 90, yawRotation: 90"), Vec3::new(-10.0, 0.0, 0.0));
    assert_near(end(20, "pitchPreRotation: 45, pitchRotation: 90"), Vec3::new(0.0, 10.0, 0.0));
}

#[test]
fn a_translating_ray_slides_both_its_ends() {
    let finals = "FinalTarget: {offset: '0,0,8'}, FinalTarget2: {offset: '10,0,8'}";
    let points = offsets_at(10, &format!("shape: TRANSLATING_RAY, {EAST_10}, {finals}, animationDuration: 40"), "FULL");
    assert_eq!((points.len(), points[0], points[20]), (21, Vec3::new(0.0, 0.0, 2.0), Vec3::new(10.0, 0.0, 2.0)));
}

#[test]
fn a_cone() {
    let zone = "shape: CONE, radius: 4, Target: {offset: '-0.5,0,-0.5'}, Target2: {offset: '7.5,0,-0.5'}";
    let shifted =
        offsets_at(0, zone, "FULL").into_iter().map(|it| [it.x + 0.5, it.y, it.z + 0.5].map(|part| part as i32));
    assert_eq!(shifted.collect::<BTreeSet<_>>(), those(|x, y, z| (0..=8).contains(&x) && 4 * (y * y + z * z) <= x * x));
    assert_holds(
        zone,
        "FULL",
        &[([5.5, 0.0, 2.4], true), ([5.5, 0.0, 2.6], false), ([5.5, -4.7, -0.5], true), ([8.0, 0.0, 0.0], false)],
    );
}

#[test]
fn there_is_a_shape_for_each_place_of_the_zones_target() {
    let mut play = on_hit(
        "{action: PLAY_SOUND, sValue: x, Target: ZONE_FULL}",
        "Zone: {radius: 1, Target: {targetType: NEARBY_PLAYERS}}",
    );
    play.model.add(Role::Player, at(-3.25, 64.0, 2.0));
    assert_eq!(play.hit().sounded(), [Vec3::new(5.5, 64.0, 0.5), Vec3::new(-3.25, 64.0, 2.0)]);
}
