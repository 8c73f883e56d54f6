//! While some zombies pillar up a wall, those who wait at its foot dig at one place.

use mortar_sdk::prelude::*;

use super::{
    Turn,
    breaches::Breaches,
    land::{Land, Sight},
    roster::Roster,
    storage,
};
use crate::rules::{
    breaking::CROWD_RADIUS,
    cell::{Cell, Side},
    ground::{Ground, Surroundings},
    steering::nearest,
};

/// Columns this near each other are on the same wall.
const SAME_WALL_BLOCKS: f64 = 24.0;
const MOST_SAPS: usize = 16;
/// A column that is higher has been looked at before.
const MOST_RUNGS: i32 = 8;
/// Along the wall from the column, nearest first.
const OFFSETS: [i32; 8] = [1, -1, 2, -2, 3, -3, 4, -4];

/// Where walls have been attacked lately, and until which tick that counts.
pub struct AttackedWalls(Durable<Vec<(Cell, u64)>>);

impl AttackedWalls {
    pub fn open(world: WorldId) -> Result<Self> {
        Ok(Self(Durable::open(&storage::key(world, "saps"))?))
    }

    /// Opens a breach beside the column that has just got `rung`, unless its wall has one.
    pub fn begin(&mut self, turn: Turn, roster: &Roster, land: &mut Land, breaches: &mut Breaches, rung: Cell) {
        let mut recent = self.0.iter().filter(|&&(_, until_tick)| until_tick > turn.now);
        if recent.clone().count() >= MOST_SAPS || recent.any(|(foot, _)| foot.is_within(SAME_WALL_BLOCKS, rung)) {
            return;
        }
        let sight = &mut Sight::new(land, turn);
        sight.look_around(rung);
        let Some((stand, foot)) = find_place(sight, roster, rung) else { return };
        let goal = Cell::of_feet(nearest(&roster.goals, rung.feet()));
        if !breaches.has_one_near(turn, stand) && breaches.dig_out(turn, land, stand, &[foot, foot.up(1)], goal) {
            let mut saps = self.0.edit();
            saps.retain(|&(_, until_tick)| until_tick > turn.now);
            saps.push((foot, turn.now + u64::from(turn.settings.placed_block_lifetime_ticks)));
        }
    }
}

/// Where to stand and where to dig. The wall must go on to both sides, or the climbers would lose what holds their rungs.
fn find_place(sight: &mut Sight, roster: &Roster, rung: Cell) -> Option<(Cell, Cell)> {
    let height = (1..=MOST_RUNGS).take_while(|&depth| sight.at(rung.up(-depth)) == Ground::PLACED).last()?;
    let base = rung.up(-height);
    let wall = sight.wall_beside(base)?;
    let along: Side = wall.turned();
    OFFSETS.into_iter().map(|offset| base.offset(along.x * offset, 0, along.z * offset)).find_map(|stand| {
        let foot = stand.beside(wall);
        let frame = [foot.beside(along), foot.beside(along.opposite()), foot.up(2)];
        let fits = sight.is_walkable(stand)
            && [foot, foot.up(1)].into_iter().all(|cell| sight.at(cell).is_diggable())
            && frame.into_iter().all(|cell| sight.at(cell).is_wall())
            && roster.crowd.within(CROWD_RADIUS, foot).any(|zombie| roster.cell(zombie).y == stand.y);
        fits.then_some((stand, foot))
    })
}
