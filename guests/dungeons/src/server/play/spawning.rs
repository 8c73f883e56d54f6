//! Starting waves, and making their mobs.

use game_kit::footing;
use mortar_sdk::entities::{Slot, Traits};
use mortar_sdk::mobs::{Behaviour, Habits, Instincts};
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::Play;
use crate::files::reader::words;
use crate::rules::progress::{Mob, Standing, Step};
use crate::rules::site::Order;
use crate::rules::spawns::{Foe, MobSpawn, Outfit};
use crate::rules::species::{self, Build};
use crate::server::tolerate;

/// This bound keeps a step from taking a call far past its share of the tick.
const MOST_PER_STEP: usize = 150;
const TRIES_PER_SPREAD: usize = 4;

impl Play<'_> {
    /// Returns whether there was one left to start.
    pub(super) fn start_wave(&mut self, site: usize) -> bool {
        let placed = &self.venue.plan.sites[site];
        let Some(entry) = self.entry(site) else {
            self.run.sites[site].next_wave_tick = None;
            return false;
        };
        let room = placed.room.filter(|_| !entry.counts_whole_run);
        let players =
            self.run.online().filter(|(member, _)| room.is_none_or(|room| member.rooms.contains(&room))).count();
        let Some(wave) = self.run.sites[site].start_wave(entry, placed.positions.len(), players, self.now) else {
            return false;
        };
        self.run.agenda.push_front(Step::WaveStarted { site, wave });
        self.run.agenda.push_front(Step::Release { site });
        true
    }

    pub(super) fn release(&mut self, site: usize) -> Option<()> {
        let entry = self.entry(site)?;
        let is_peaceful = is_peaceful(self.venue.world);
        let may_appear =
            |foe: &Foe| !is_peaceful || (foe.boss.is_none() && !foe.kind.as_deref().is_some_and(is_hostile));
        let room_under_cap = self.dungeon.max_alive_mobs.saturating_sub(self.run.mobs_alive());
        let release = self.run.sites[site].release(entry, room_under_cap.min(MOST_PER_STEP), may_appear);
        let trimmings = entry.outfit.equipment.len() + entry.spread as usize / 8;
        self.effort.spend(release.orders.len() * (1 + trimmings / 4));

        let (dice, mut has_failed) = (&mut Dice::from_stream(), false);
        for order in release.orders {
            let foe = self.run.sites[site].foe(entry, order.wave);
            let made = match &foe.boss {
                _ if has_failed => None,
                Some(file) => self.ask_for_boss(site, order, file, dice),
                None => self.make_mob(site, order, dice),
            };
            if made.is_none() {
                has_failed = true;
                self.run.sites[site].owe_again(order);
            }
        }

        if release.is_held_by_cap && room_under_cap > MOST_PER_STEP && !has_failed {
            self.run.agenda.push_front(Step::Release { site });
            return Some(());
        }

        if release.is_refused {
            self.run.sites[site].awaits_difficulty |= self.venue.plan.sites[site].room.is_none();
            self.warn_of_peaceful(site);
        }
        let (label, mob, state) = (self.label(), self.mob_id(site), &mut self.run.sites[site]);
        if release.is_held_by_cap && !std::mem::replace(&mut state.has_logged_cap, true) {
            let (cap, owed) = (self.dungeon.max_alive_mobs, state.held_back());
            log::warn(format_args!("{label}: maxAliveMobs is {cap}, so {owed} of `{mob}` stay owed"));
        }
        Some(())
    }

    pub(super) fn warn_of_peaceful(&mut self, site: usize) {
        if !std::mem::replace(&mut self.run.sites[site].has_logged_peaceful, true) {
            let (label, mob) = (self.label(), self.mob_id(site));
            log::warn(format_args!("{label}: `{mob}` is hostile and the world is Peaceful, so its mobs stay owed"));
        }
    }

    /// Spawns the mob of an order that its site already counts as alive.
    pub(super) fn make_mob(&mut self, site: usize, order: Order, dice: &mut Dice) -> Option<()> {
        let entry = self.entry(site)?;
        let kind = self.run.sites[site].foe(entry, order.wave).kind.as_deref()?;
        let place = self.place_for(site, order, dice);
        let spawned = entities::spawn(self.venue.world, kind, place);
        let entity = tolerate(format_args!("{} cannot spawn a {kind}", self.label()), spawned)?;
        let falls = || entities::info(entity).is_ok_and(|body| body.traits.contains(Traits::GRAVITY));
        if !footing::has_floor(self.venue.world, place.block())
            && falls()
            && let Some(ground) = self.ground_instead(site, place)
        {
            tolerate("cannot move a mob", entities::teleport(entity, self.venue.world, ground));
        }
        self.run.mobs.push(Mob(entity, site, Standing::Original(order.wave)));
        tolerate(format_args!("{} cannot equip a {kind}", self.label()), bring_to_life(entity, kind, entry, dice));
        Some(())
    }

    /// Within the entry's spread, on a floor and on this side of any wall. Failing that, the placement itself.
    pub(super) fn place_for(&mut self, site: usize, order: Order, dice: &mut Dice) -> Vec3 {
        let listed = self.venue.plan.sites[site].positions[order.placement];
        let centre = footing::out_of_the_floor(self.venue.world, listed.bottom_centre());
        if centre.block() != listed {
            self.warn_of_footing(site, listed, "is inside blocks, so its mobs are raised to", centre);
        }
        let (spread, world) = (self.entry(site).map_or(0.0, |entry| entry.spread), self.venue.world);
        let is_solid = |at: Vec3, above: f64| {
            let block = blocks::get_block(world, (at + Vec3::new(0.0, above, 0.0)).block());
            block.is_ok_and(blocks::is_solid)
        };
        let waist = Vec3::new(0.0, 1.0, 0.0);
        for _ in 0..if spread > 0.0 { TRIES_PER_SPREAD } else { 0 } {
            let mut draw = || dice.between(-spread, spread);
            let at = (centre + Vec3::new(draw(), 0.0, draw())).block().bottom_centre();
            if at.distance(centre) <= spread
                && [-1.0, 0.0, 1.0].into_iter().all(|above| is_solid(at, above) == (above < 0.0))
                && combat::line_of_sight(world, centre + waist, at + waist).unwrap_or(false)
            {
                return at;
            }
        }
        centre
    }

    /// Where to go instead, if `place` is over the void. A mob that fell would count as beaten.
    pub(super) fn ground_instead(&mut self, site: usize, place: Vec3) -> Option<Vec3> {
        let (world, plan) = (self.venue.world, &self.venue.plan);
        footing::is_over_the_void(world, place.block(), footing::WORLD_BOTTOM).filter(|&is_void| is_void)?;
        let middle =
            plan.sites[site].room.map(|room| BlockPos { y: place.block().y, ..plan.rooms[room].shape.bounds.middle() });
        let mut others = plan.sites[site].positions.iter().copied().chain(middle);
        let ground = others.find(|&at| footing::has_floor(world, at)).unwrap_or(plan.spawn.at);
        let ground = footing::out_of_the_floor(world, ground.bottom_centre());
        self.warn_of_footing(site, place.block(), "is over the void, so its mobs are moved to", ground);
        Some(ground)
    }

    fn warn_of_footing(&mut self, site: usize, listed: BlockPos, problem: &str, instead: Vec3) {
        if !std::mem::replace(&mut self.run.sites[site].has_logged_footing, true) {
            let [listed, instead] = [listed, instead.block()].map(|at| words(at - self.venue.plan.offset));
            log::warn(format_args!(
                "{}: the position {listed} of `{}` {problem} {instead}",
                self.label(),
                self.mob_id(site)
            ));
        }
    }
}

pub fn is_hostile(kind: &str) -> bool {
    mobs::usual_behaviour(kind).is_ok_and(|usual| usual.habits.contains(Habits::HUNTS))
}

pub fn is_peaceful(world: WorldId) -> bool {
    worlds::info(world).is_ok_and(|info| info.difficulty == "peaceful")
}

pub fn dress(entity: EntityId, outfit: &Outfit) -> Result {
    if outfit.name.is_some() {
        entities::set_name(entity, outfit.name.as_deref())?;
    }
    outfit.equipment.iter().try_for_each(|gear| Ok(entities::set_equipment(entity, gear.slot, Some(&gear.item))?))
}

fn bring_to_life(entity: EntityId, kind: &str, entry: &MobSpawn, dice: &mut Dice) -> Result {
    let (attributes, usual) = (entry.attributes, mobs::usual_behaviour(kind)?);
    let build = if entry.randomize_data { Build::random(kind, dice) } else { Build::usual(kind) };
    let behaviour = Behaviour {
        habits: if entry.block_damage { usual.habits | Habits::BREAKS_BLOCKS } else { usual.habits },
        speed: attributes.movement_speed.unwrap_or(usual.speed * build.speed_factor),
        damage: attributes.attack_damage.unwrap_or(usual.damage),
        range: attributes.follow_range.unwrap_or(usual.range),
    };
    mobs::set_behaviour(entity, Some(behaviour))?;
    let traits = entities::info(entity)?.traits;
    entities::set_traits(entity, traits | Traits::JOSTLES)?;
    // A run's mobs fight only its members, and a flier that strayed could end up out of their reach.
    let mut instincts = Instincts::all() - Instincts::DEFENDS;
    instincts.set(Instincts::WANDERS, traits.contains(Traits::GRAVITY));
    mobs::set_instincts(entity, instincts)?;
    if build.is_baby {
        entities::set_baby(entity, true)?;
    }
    let scale = attributes.scale.unwrap_or(build.scale);
    if scale != 1.0 {
        entities::set_scale(entity, scale as f32)?;
    }
    if let Some(health) = attributes.max_health.or(species::is_slime(kind).then_some((scale * scale).max(1.0))) {
        entities::set_max_health(entity, health)?;
    }
    for (slot, item) in [(Slot::MainHand, species::weapon(kind)), (Slot::Head, build.helmet)] {
        item.map(|item| entities::set_equipment(entity, slot, Some(&ItemStack::of(item)))).transpose()?;
    }
    dress(entity, &entry.outfit)
}
