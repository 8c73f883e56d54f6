//! The shields of `shield_wall`.

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

const SIDES: [Vec3; 4] =
    [Vec3::new(1.0, 0.0, 0.0), Vec3::new(-1.0, 0.0, 0.0), Vec3::new(0.0, 0.0, 1.0), Vec3::new(0.0, 0.0, -1.0)];

/// The damage that each compass side can still take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shields([f64; 4]);

impl Shields {
    pub fn raise(strength: f64, open_side: usize) -> Self {
        Self(std::array::from_fn(|side| if side == open_side { 0.0 } else { strength }))
    }

    /// Says whether a shield takes a hit that comes from this direction.
    pub fn absorb(&mut self, towards_attacker: Vec3, damage: f64) -> bool {
        let Vec3 { x, z, .. } = towards_attacker;
        let side = if x.abs() >= z.abs() { usize::from(x < 0.0) } else { 2 + usize::from(z < 0.0) };
        let stands = self.0[side] > 0.0;
        self.0[side] = (self.0[side] - damage).max(0.0);
        stands
    }

    /// The direction of each shield that is left.
    pub fn standing(&self) -> impl Iterator<Item = Vec3> {
        SIDES.into_iter().zip(self.0).filter(|&(_, strength)| strength > 0.0).map(|(side, _)| side)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shield_cancels_hits_from_its_side_until_it_is_used_up() {
        let mut shields = Shields::raise(50.0, 0);
        let (east, north) = (Vec3::new(2.0, 0.0, 1.0), Vec3::new(1.0, 0.0, -2.0));
        assert!(!shields.absorb(east, 30.0));
        assert_eq!([30.0; 3].map(|damage| shields.absorb(north, damage)), [true, true, false]);
        assert_eq!(shields.standing().count(), 2);
    }
}
