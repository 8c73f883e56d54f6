//! Brings zombies into the world.

use mortar_sdk::{
    entities::{Slot, StatusEffect, Traits},
    prelude::*,
};

use super::{Turn, palette::Palette, powers::Powers, roster::give_genes};
use crate::rules::{
    breeding::{Breed, USUAL_HEALTH},
    cell::Cell,
    curves::Curves,
    ground::{Ground, Surroundings},
    region::{Region, WORLD},
    shape::HALF_WIDTH,
    spread,
    variants::Variant,
};

/// One tick's births. Waves and powers all come through here, so all of them stop at the cap.
pub struct Spawner<'a> {
    turn: Turn<'a>,
    /// Worked out at the first birth.
    curves: Option<Curves>,
    phase: u32,
    population: usize,
    has_bred: bool,
    /// These are for [`Powers`] to remember, and to forget.
    pub splitters: Vec<EntityId>,
    pub removed: Vec<EntityId>,
}

impl<'a> Spawner<'a> {
    pub fn new(turn: Turn<'a>, phase: u32, population: usize) -> Self {
        Self { turn, curves: None, phase, population, has_bred: false, splitters: Vec::new(), removed: Vec::new() }
    }

    pub fn has_bred(&self) -> bool {
        self.has_bred
    }

    /// Before the first phase, a variant that was spawned by hand still has the first one's room for offspring.
    pub fn curves(&mut self) -> &Curves {
        self.curves.get_or_insert_with(|| Curves::at(self.turn.settings, self.phase.max(1)))
    }

    pub fn room(&mut self) -> usize {
        self.curves().most_zombies().saturating_sub(self.population)
    }

    pub fn remove(&mut self, ids: Vec<EntityId>) -> Result {
        columns::remove(&ids)?;
        self.population -= ids.len();
        self.removed.extend(ids);
        Ok(())
    }

    /// Spawns a zombie. Returns false at the cap, and at the host's limit on the plugin's entities.
    pub fn bear(&mut self, breed: Breed, position: Vec3) -> bool {
        let born = (self.room() > 0).then(|| spawn(self.turn, breed, &[position]).ok()).flatten();
        let Some(ids) = born else { return false };
        (self.population, self.has_bred) = (self.population + 1, true);
        self.splitters.extend(ids.into_iter().filter(|_| breed.variant == Some(Variant::Splitter)));
        true
    }
}

/// For commands, which the cap does not stop: `count` zombies of one breed, on the ground around a point.
pub fn spawn_around(turn: Turn, powers: &mut Powers, breed: Breed, count: usize, point: Vec3) -> Result<Vec<EntityId>> {
    let asked = Cell::of_feet(point);
    if !WORLD.contains(asked) {
        fail!("{asked} is outside the world, where y runs from {} to {}.", WORLD.low.y, WORLD.high.y);
    }
    let mut column = Plot::read(turn, Region::at(asked).grown(0, 384, 384))?;
    let (below, above) = ((WORLD.low.y..=asked.y).rev(), asked.y..WORLD.high.y);
    let heights: Vec<i32> = if column.at(asked).is_solid() { above.collect() } else { below.collect() };
    let stands = |cell: &Cell| column.at(*cell).lets_through() && column.at(cell.below()).is_solid();
    let start = heights.into_iter().map(|y| Cell { y, ..asked }).find(stands).unwrap_or(asked);

    let places = match count {
        1 => vec![Vec3 { y: start.y.into(), ..point }],
        _ => spread::places(&mut Plot::read(turn, spread::reach(start, count))?, start, count),
    };
    let ids = spawn(turn, breed, &places)?;
    if breed.variant == Some(Variant::Splitter) {
        powers.add_splitters(&ids);
    }
    Ok(ids)
}

fn spawn(turn: Turn, breed: Breed, places: &[Vec3]) -> Result<Vec<EntityId>> {
    let breed = breed.capped(turn.settings);
    // A body that starts partly inside a wall could walk through it.
    let slack = 0.5 - HALF_WIDTH * breed.scale;
    let inside = |along: f64| along.floor() + 0.5 + (along - along.floor() - 0.5).clamp(-slack, slack);
    let places = places.iter().map(|place| Vec3::new(inside(place.x), place.y, inside(place.z)));
    let ids = columns::spawn(turn.world, "zombie", &places.collect())?;
    give_genes(&ids, breed.genes())?;
    for &id in &ids {
        entities::set_traits(id, Traits::PHYSICS | Traits::GRAVITY | Traits::JOSTLES)?;
        if breed.health != USUAL_HEALTH {
            entities::set_max_health(id, breed.health)?;
        }
        if breed.scale != 1.0 {
            entities::set_scale(id, breed.scale as f32)?;
        }
        let levels = [("resistance", breed.resistance), ("jump_boost", breed.jump_boost), ("haste", breed.haste)];
        for (effect, level) in levels.into_iter().filter(|&(_, level)| level > 0) {
            let (effect, amplifier) = (effect.to_owned(), (level - 1) as u8);
            entities::set_effect(id, &StatusEffect { effect, amplifier, duration_ticks: i32::MAX as u32 })?;
        }
        if let Some(tool) = breed.tool {
            entities::set_equipment(id, Slot::MainHand, Some(&ItemStack::of(&tool.item())))?;
        }
        if let Some(variant) = breed.variant.filter(|_| turn.settings.special_show_name) {
            let (initial, rest) = variant.name().split_at(1);
            entities::set_name(id, Some(&(initial.to_uppercase() + rest)))?;
        }
    }
    Ok(ids)
}

/// A box of the world, read at once.
struct Plot {
    region: Region,
    cells: Vec<Ground>,
}

impl Plot {
    fn read(turn: Turn, region: Region) -> Result<Self> {
        let region = region.within(WORLD);
        let states = blocks::get_blocks(turn.world, region.low.into(), region.high.into())?;
        Ok(Self { region, cells: Palette::default().grounds(turn, region, &states).0 })
    }
}

impl Surroundings for Plot {
    fn at(&mut self, cell: Cell) -> Ground {
        if self.region.contains(cell) { self.cells[self.region.index_of(cell)] } else { Ground::UNKNOWN }
    }
}
