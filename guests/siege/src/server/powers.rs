//! The variants that act on the horde: screamers, healers, necromancers and splitters.

use mortar_sdk::{prelude::*, random::Dice};

use super::{
    Turn,
    bombs::{self, Bombs},
    land::Land,
    nursery::Spawner,
    roster::Roster,
    storage,
};
use crate::rules::{
    TICKS_PER_ACTIVATION,
    breeding::Breed,
    cell::Cell,
    genes::Flag,
    steering::nearest,
    variants::{Variant, health_per_pulse},
};

/// The others wait for their next turn.
const MOST_POWERS_PER_TICK: usize = 8;
const MOST_ZOMBIES_TOUCHED: usize = 256;
const MOST_SPLITS_WAITING: usize = 64;
const MOST_SPLITS_PER_TICK: usize = 8;

pub struct Powers {
    bombs: Durable<Bombs>,
    /// An entity's column has gone by the time that its death is told.
    splitters: DurableMap<EntityId, ()>,
    /// Where splitters have died.
    splits: Durable<Vec<Vec3>>,
}

impl Powers {
    pub fn open(world: WorldId) -> Result<Self> {
        let key = |name| storage::key(world, name);
        let splitters = DurableMap::open_whole(&key("splitters"))?;
        Ok(Self { bombs: Durable::open(&key("bombs"))?, splitters, splits: Durable::open(&key("splits"))? })
    }

    pub fn is_busy(&self) -> bool {
        !self.bombs.is_empty() || !self.splits.is_empty()
    }

    pub fn clear(&mut self) {
        self.splitters.clear();
        if self.is_busy() {
            self.bombs.set(Bombs::default());
            self.splits.set(Vec::new());
        }
    }

    pub fn add_splitters(&mut self, ids: &[EntityId]) {
        for &id in ids {
            self.splitters.insert(id, ());
        }
    }

    pub fn note_comings_and_goings(&mut self, nursery: &Spawner) {
        self.add_splitters(&nursery.splitters);
        for id in &nursery.removed {
            self.splitters.remove(id);
        }
    }

    pub fn note_death(&mut self, death: &Death) {
        let leaves_remains = !matches!(death.cause.as_str(), "generic_kill" | "out_of_world");
        if self.splitters.remove(&death.entity).is_some() && leaves_remains && self.splits.len() < MOST_SPLITS_WAITING {
            self.splits.edit().push(death.position);
        }
    }

    pub fn act<'a>(
        &mut self,
        turn: Turn<'a>,
        phase: u32,
        roster: &mut Roster,
        land: &mut Land,
        nursery: &mut Spawner<'a>,
        dice: &mut Dice,
    ) -> Result {
        let s = turn.settings;
        let period = u64::from(s.special_action_interval) * TICKS_PER_ACTIVATION;
        let has_power = |&zombie: &usize| {
            matches!(roster.genes[zombie].variant(), Some(Variant::Screamer | Variant::Healer | Variant::Necromancer))
                && turn.is_due(period, roster.ids[zombie])
        };
        let acting: Vec<usize> = roster.quirky.iter().copied().filter(has_power).collect();
        let mut brood = Brood { turn, land, nursery, dice };
        for zombie in brood.dice.some_of(&acting, turn.share(MOST_POWERS_PER_TICK) as u32) {
            match roster.genes[zombie].variant() {
                Some(Variant::Healer) => heal(turn, roster, zombie)?,
                _ if !has_target(turn, roster, brood.land, zombie) => {}
                Some(Variant::Screamer) => scream(turn, roster, brood.land, zombie)?,
                _ => brood.summon(roster, zombie),
            }
        }
        if !self.splits.is_empty() {
            let count = self.splits.len().min(MOST_SPLITS_PER_TICK);
            for position in self.splits.edit().drain(..count) {
                brood.bear(
                    s.special_splitter_children,
                    position,
                    s.special_splitter_spread,
                    s.special_splitter_child_scale,
                );
            }
        }
        bombs::arm(&mut self.bombs, turn, roster, dice)?;
        bombs::tick(&mut self.bombs, turn, phase, roster, dice)
    }
}

fn has_target(turn: Turn, roster: &Roster, land: &Land, zombie: usize) -> bool {
    let feet = roster.feet(zombie);
    !roster.goals.is_empty()
        && (roster.genes[zombie].is(Flag::Tireless)
            || land.survey.covers(roster.cell(zombie))
            || nearest(&roster.goals, feet).distance(feet) <= turn.settings.target_detect_radius)
}

fn scream(turn: Turn, roster: &mut Roster, land: &Land, screamer: usize) -> Result {
    let near = roster.crowd.within(turn.settings.special_screamer_radius, roster.cell(screamer));
    let idle =
        near.filter(|&zombie| !land.survey.covers(roster.cell(zombie)) && !roster.genes[zombie].is(Flag::Tireless));
    for zombie in idle.take(MOST_ZOMBIES_TOUCHED).collect::<Vec<_>>() {
        roster.set_genes(zombie, roster.genes[zombie].with(Flag::Tireless, true))?;
    }
    let _ = display::play_sound(turn.world, roster.feet(screamer), "entity.zombie.ambient", 4.0, 1.6);
    Ok(())
}

fn heal(turn: Turn, roster: &Roster, healer: usize) -> Result {
    let near = roster.crowd.within(turn.settings.special_healer_radius, roster.cell(healer));
    let others = near.filter(|&zombie| zombie != healer).take(MOST_ZOMBIES_TOUCHED);
    let ids: Vec<EntityId> = others.map(|zombie| roster.ids[zombie]).collect();
    let healed: Vec<f64> =
        columns::healths(&ids)?.iter().map(|health| health + health_per_pulse(turn.settings)).collect();
    puff(turn, "happy_villager", roster.feet(healer), 1.0);
    Ok(columns::set_healths(&ids, &healed)?)
}

/// Plain zombies that a variant brings forth.
struct Brood<'a, 'turn> {
    turn: Turn<'turn>,
    land: &'a mut Land,
    nursery: &'a mut Spawner<'turn>,
    dice: &'a mut Dice,
}

impl Brood<'_, '_> {
    fn summon(&mut self, roster: &Roster, necromancer: usize) {
        let s = self.turn.settings;
        let mut near = roster.crowd.within(s.special_necromancer_density_radius, roster.cell(necromancer));
        if near.nth(s.special_necromancer_density_cap as usize).is_none() {
            let count = self.dice.whole(s.special_necromancer_min_children, s.special_necromancer_max_children);
            self.bear(count, roster.feet(necromancer), s.special_necromancer_spread, 1.0);
        }
    }

    fn bear(&mut self, count: u32, origin: Vec3, spread: u32, scale: f64) {
        for _ in 0..count {
            let breed = Breed { scale, ..Breed::of_phase(self.turn.settings, self.nursery.curves(), self.dice) };
            let Some(place) = self.place_near(origin, spread.into()) else { continue };
            if !self.nursery.bear(breed, place) {
                return;
            }
            puff(self.turn, "soul", place, 0.3);
        }
    }

    /// Never in a wall or behind one, since nothing goes through stone.
    fn place_near(&mut self, origin: Vec3, spread: f64) -> Option<Vec3> {
        let mut offset = || self.dice.between(-spread, spread) * std::f64::consts::FRAC_1_SQRT_2;
        let (place, waist) = (origin + Vec3::new(offset(), 0.0, offset()), Vec3::new(0.0, 0.9, 0.0));
        let mut is_solid = |feet: Vec3, height| self.land.look_at(self.turn, Cell::of_feet(feet).up(height)).is_solid();
        let is_in_sight = combat::line_of_sight(self.turn.world, origin + waist, place + waist) == Ok(true);
        let scattered = (is_in_sight && is_solid(place, -1)).then_some(place);
        scattered.into_iter().chain([origin]).find(|&feet| !is_solid(feet, 0) && !is_solid(feet, 1))
    }
}

pub fn puff(turn: Turn, kind: &str, feet: Vec3, width: f64) {
    let (position, spread) = (feet + Vec3::new(0.0, 0.5, 0.0), Vec3::new(width, 0.3, width));
    // Only the look is lost if the tick's events are used up.
    let _ = display::puff(turn.world, kind, position, 16, spread);
}
