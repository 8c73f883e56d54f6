//! The world of a bout: a ring of sand inside tiers of seats, on the plain.

use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;

/// The plain's top block is here.
const FLOOR_Y: i32 = 63;
/// A player and a boss at opposite walls are still within a sample boss's `followDistance`.
const RING_RADIUS: i32 = 14;
const TIERS: i32 = 5;
const REACH: i32 = RING_RADIUS + TIERS + 2;
const WALL_HEIGHT: i32 = 3;
const HEIGHT: i32 = WALL_HEIGHT + TIERS + 5;
const PLAYER_PLACE: Vec3 = Vec3::new(0.5, FLOOR_Y as f64 + 1.0, 9.5);
pub const BOSS_PLACE: Vec3 = Vec3::new(0.5, FLOOR_Y as f64 + 1.0, -6.5);
const YAW_TOWARDS_THE_BOSS: f32 = 180.0;

#[derive(Clone, Copy)]
enum Part {
    Air,
    Sand,
    Marking,
    Wall,
    Seat,
    Cloth,
    Lamp,
    Fence,
}

/// In the order of [`Part`].
const BLOCKS: [&str; 8] = [
    "air",
    "smooth_sandstone",
    "red_terracotta",
    "cut_sandstone",
    "smooth_stone",
    "red_wool",
    "shroomlight",
    "barrier",
];

pub fn create() -> Result<WorldId> {
    let states = BLOCKS.into_iter().map(blocks::state_of).collect::<Result<Vec<_>, _>>()?;
    let span = || -REACH..=REACH;
    let rings: Vec<_> = span().flat_map(|z| span().map(move |x| (x, z, ring_of(x, z)))).collect();
    let parts = (0..=HEIGHT).flat_map(|y| rings.iter().map(move |&(x, z, ring)| part_at(x, y, z, ring)));
    let all: Vec<BlockState> = parts.map(|part| states[part as usize]).collect();
    let world =
        worlds::create_private(&worlds::free_name("boss_arena", 1), &Template::Flat, "overworld", worlds::NOON)?;
    let (low, high) = (BlockPos::new(-REACH, FLOOR_Y, -REACH), BlockPos::new(REACH, FLOOR_Y + HEIGHT, REACH));
    let built = blocks::set_blocks(world, low, high, &all).and_then(|()| worlds::set_spawn(world, PLAYER_PLACE));
    Ok(built.or_else(|cause| worlds::remove(world).and(Err(cause))).map(|()| world)?)
}

pub fn seat(player: EntityId, world: WorldId) -> Result {
    entities::teleport(player, world, PLAYER_PLACE)?;
    Ok(entities::set_look(player, YAW_TOWARDS_THE_BOSS, 0.0)?)
}

/// Says whether a place is over the ring.
pub fn holds(position: Vec3) -> bool {
    (position - Vec3::splat(0.5)).flat().length() <= f64::from(RING_RADIUS + 1)
}

/// A column's distance from the middle, in whole blocks.
fn ring_of(x: i32, z: i32) -> i32 {
    f64::from(x * x + z * z).sqrt().round() as i32
}

/// `y` counts from the floor.
fn part_at(x: i32, y: i32, z: i32, ring: i32) -> Part {
    let (tier, is_on_a_spoke) = (ring - RING_RADIUS - 1, x == 0 || z == 0 || x.abs() == z.abs());
    let top = WALL_HEIGHT + tier;
    match tier {
        ..0 if y == 0 && matches!(ring, 0 | 4 | 12) => Part::Marking,
        _ if y == 0 => Part::Sand,
        ..0 => Part::Air,
        0 if y == WALL_HEIGHT && is_on_a_spoke => Part::Lamp,
        0 if y <= WALL_HEIGHT => Part::Wall,
        0 => Part::Fence,
        1..=TIERS if y < top => Part::Wall,
        1..=TIERS if y == top => {
            if is_on_a_spoke {
                Part::Cloth
            } else {
                Part::Seat
            }
        }
        _ if ring != REACH => Part::Air,
        // The outer wall is an arcade under a red cornice.
        _ if y <= top || y == HEIGHT - 1 || (y < HEIGHT && (x.abs().min(z.abs())) % 3 == 0) => Part::Wall,
        _ if y == HEIGHT => Part::Cloth,
        _ => Part::Air,
    }
}
