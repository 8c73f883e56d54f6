//! One tick of a projectile's flight.

use mortar_sdk::Vec3;

use super::turn::Figure;

/// What is left of its speed after a tick, as for the game's own projectiles.
pub const DRAG: f64 = 0.99;
/// A player's box from their feet, with the 0.3 blocks that the game adds all round for a projectile.
const HERO_BOX: [(f64, f64); 3] = [(-0.6, 0.6), (-0.3, 2.1), (-0.6, 0.6)];

/// The first hero on the way, and where the projectile meets them. Nobody else stops it.
pub fn first_hero(start: Vec3, motion: Vec3, heroes: &[Figure]) -> Option<(Figure, Vec3)> {
    let met = heroes.iter().filter_map(|&hero| Some((hero, share_to_meet(start - hero.feet, motion)?)));
    met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(hero, share)| (hero, start + motion * share))
}

fn share_to_meet(start: Vec3, motion: Vec3) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for ((from, step), (low, high)) in
        [(start.x, motion.x), (start.y, motion.y), (start.z, motion.z)].into_iter().zip(HERO_BOX)
    {
        if step != 0.0 {
            let [a, b] = [low, high].map(|face| (face - from) / step);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if !(low..high).contains(&from) {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_projectile_meets_the_nearer_hero_on_its_line() {
        let heroes =
            [(1, 8.0, 0.0), (2, 4.0, 0.0), (3, 2.0, 0.7)].map(|(id, x, z)| Figure { id, feet: Vec3::new(x, 0.0, z) });
        let met = |length| first_hero(Vec3::UP, Vec3::new(length, 0.0, 0.0), &heroes).map(|(hero, _)| hero.id);
        assert_eq!([met(3.3), met(3.5), met(10.0)], [None, Some(2), Some(2)]);
    }
}
