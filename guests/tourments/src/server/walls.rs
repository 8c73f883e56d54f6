//! Blocks stop blows, the hero's and the enemies' alike.

use mortar_sdk::prelude::*;

use super::enemies::Present;

/// The hero's waist and eyes, so that a step or a low wall is no cover.
const HERO_HEIGHTS: [f64; 2] = [0.9, 1.6];

/// Says whether a blow can pass between an enemy and a hero who stands at `feet`.
pub fn is_exposed(enemy: &Present, feet: Vec3) -> bool {
    let height = enemy.mind.species().size().height;
    // A giant strikes, and is struck, at the height of its belly.
    let middle = enemy.body.position + Vec3::UP * (height / 2.0).min(HERO_HEIGHTS[1]);
    is_within_sight(enemy.body.in_world, middle, feet)
}

pub fn is_within_sight(world: WorldId, point: Vec3, feet: Vec3) -> bool {
    HERO_HEIGHTS.iter().any(|&height| combat::line_of_sight(world, feet + Vec3::UP * height, point) == Ok(true))
}
