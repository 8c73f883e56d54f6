//! What a block means to a zombie, in one byte.

use super::cell::{Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground(pub u8);

impl Ground {
    pub const OPEN: Self = Self(0);
    /// Open ground where zombies died has the number of deaths, up to this.
    pub const MOST_DEATHS: u8 = 4;
    /// Open, but a block placed here was refused.
    pub const NO_BUILDING: Self = Self(5);
    pub const WATER: Self = Self(6);
    /// It is filled as water is, but never waded.
    pub const LAVA: Self = Self(7);
    pub const UNKNOWN: Self = Self(8);
    /// Placed by zombies, who wait for it to expire rather than dig it.
    pub const PLACED: Self = Self(9);
    /// Land that the server cannot read just now. Zombies wait for it too: they do not enter, dig or climb it.
    pub const CLOSED: Self = Self::PLACED;
    pub const UNBREAKABLE: Self = Self(10);
    /// Being dug, which draws the rest of the horde.
    pub const CRACKED: Self = Self(11);
    /// From this value on, the steps are tenths of hardness up to `FINE_HARDNESS`, and then halves.
    const SOFTEST: u8 = 12;
    const FINE_HARDNESS: f32 = 15.0;

    pub fn of_hardness(hardness: f32) -> Self {
        let steps = hardness.min(Self::FINE_HARDNESS) * 10.0 + (hardness - Self::FINE_HARDNESS).max(0.0) * 2.0;
        Self(Self::SOFTEST.saturating_add(steps.round() as u8))
    }

    pub fn of_deaths(deaths: u8) -> Self {
        Self(deaths.min(Self::MOST_DEATHS))
    }

    #[inline]
    pub fn deaths(self) -> u8 {
        if self.0 <= Self::MOST_DEATHS { self.0 } else { 0 }
    }

    pub fn hardness(self) -> Option<f32> {
        let steps = f32::from(self.0.checked_sub(Self::SOFTEST)?);
        let fine_steps = steps.min(Self::FINE_HARDNESS * 10.0);
        Some(fine_steps / 10.0 + (steps - fine_steps) / 2.0)
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self <= Self::NO_BUILDING
    }

    #[inline]
    pub fn is_solid(self) -> bool {
        self >= Self::PLACED
    }

    #[inline]
    pub fn is_fluid(self) -> bool {
        self == Self::WATER || self == Self::LAVA
    }

    /// Says whether this is a fluid that a zombie whose feet are in `here` keeps out of.
    #[inline]
    pub fn bars(self, here: Self) -> bool {
        self.is_fluid() && self != here && here != Self::LAVA
    }

    /// Open, or a fluid.
    #[inline]
    pub fn lets_through(self) -> bool {
        self <= Self::LAVA
    }

    /// Solid, and not placed by zombies: what a rung must touch.
    #[inline]
    pub fn is_wall(self) -> bool {
        self > Self::PLACED
    }

    pub fn is_diggable(self) -> bool {
        self >= Self::CRACKED
    }
}

/// Says whether this is ankle-deep water under a roof, given the column from its floor up. Dirt there would take away
/// the headroom, so it is waded.
pub fn is_wet_floor(column: impl IntoIterator<Item = Ground>) -> bool {
    const HIGHEST_ROOF: usize = 16;
    let mut column = column.into_iter();
    column.next().is_some_and(Ground::is_solid)
        && column.next() == Some(Ground::WATER)
        && column.next().is_some_and(Ground::is_open)
        && column.take(HIGHEST_ROOF).any(Ground::is_solid)
}

/// Where a zombie looks.
pub trait Surroundings {
    fn at(&mut self, cell: Cell) -> Ground;

    fn has_room(&mut self, feet: Cell) -> bool {
        self.at(feet).is_open() && self.at(feet.up(1)) <= Ground::WATER
    }

    fn is_walkable(&mut self, feet: Cell) -> bool {
        self.has_room(feet) && self.at(feet.below()).is_solid()
    }

    /// A side on which a rung in this cell would be held.
    fn wall_beside(&mut self, cell: Cell) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.at(cell.beside(side)).is_wall())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_hardnesses_survive_the_byte() {
        for hardness in [0.0, 0.3, 0.5, 1.5, 3.0, 5.0, 22.5, 50.0] {
            assert_eq!(Ground::of_hardness(hardness).hardness(), Some(hardness));
        }
    }
}
