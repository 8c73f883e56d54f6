//! Carries out what scripts show, say, deal and spawn.

use mortar_sdk::combat::{Explosion, Projectile};
use mortar_sdk::display::{Particles, Title};
use mortar_sdk::entities::{Appearance, Slot, Traits};
use mortar_sdk::mobs::{Behaviour, Habits};
use mortar_sdk::prelude::*;

use super::changes::within_the_speed_limit;
use super::followers::MOST_FOLLOWERS;
use super::life::Birth;
use super::stage::HostStage;
use super::{clock, events, rewards, scene, wounds};
use crate::engine::{Cloud, Effect, Harm, Identity, Place, Role, Stage, Thing};
use crate::rules::shields::Shields;
use crate::rules::{damage, text, up};

/// Particles take from the same allowance of the host's as hits do, so they get less than half of it.
const MOST_PARTICLE_PLACES_PER_TICK: usize = 8_000;
/// A client is shown particles within 64 blocks, and a zone reaches 100 from any of its places.
const SIGHT_BLOCKS: f64 = 264.0;
const FUEL_PER_HIT: u64 = 120_000;
const LIGHTNING_DAMAGE: f64 = 5.0;
/// The engine ends a flight sooner.
const PROJECTILE_TICKS: u32 = 6_100;
/// What a boss summons after its death has no fight to end with.
const ORPHAN_TICKS: u64 = 6_000;

pub fn perform(stage: &mut HostStage, who: &Identity, effect: Effect) {
    match effect {
        Effect::Particles { cloud, world, points } => show(stage, cloud, world, &points),
        Effect::Sound { place, sound, volume, pitch } => {
            let (volume, pitch) = (volume.clamp(0.0, 1_000.0) as f32, pitch.clamp(0.0, 2.0) as f32);
            let _ = display::play_sound(place.world, place.position, &sound, volume, pitch);
        }
        Effect::Hurt { entity, harm, depth } => hurt(stage, who, entity, harm, depth),
        Effect::Message(player, text) => display::notify(player, text),
        Effect::ActionBar(player, text) => _ = display::action_bar(player, &text),
        Effect::Title { player, title: text, subtitle, times: [fade_in, stay_ticks, fade_out] } => {
            let _ = display::show_title(player, &Title { text, subtitle, stay_ticks });
            let _ = display::time_title(player, fade_in, stay_ticks, fade_out);
        }
        Effect::Blocks { world, positions, block, ticks, outlast_the_fight } => {
            let (plugin, boss) = (&mut *stage.plugin, Some(who.boss).filter(|_| !outlast_the_fight));
            if plugin.loans.set(&mut plugin.masonry, boss, world, &positions, &block, ticks).is_none() {
                plugin.warn_once(format!(
                    "{}.yml sets blocks faster than they can be placed, so some are left out",
                    who.file
                ));
            }
        }
        Effect::Lightning(place) => scene::lightning(place.into()),
        Effect::Blast { place, power, turned_by } => {
            stage.fuel_owed += 4 * FUEL_PER_HIT;
            let (position, source) = (place.position + up(0.05), turned_by.or(Some(who.body)));
            let _ = combat::explode(place.world, Explosion { position, power, source, breaks_blocks: false });
        }
        Effect::Command { player, line } => rewards::run_line(player, &line),
        Effect::Say { entity, line, ticks } => {
            if stage.with_body(entity, |fight| fight.say(&line, ticks)).is_none() && entity == who.body {
                let _ = last_words(who.last_place, &line, ticks);
            }
        }
        Effect::RaiseShields { open_side } => {
            stage.with_body(who.body, |fight| fight.boss.phase.shields = Shields::raise(who.level.into(), open_side));
        }
        Effect::StayInCombat { ticks } => {
            stage.with_body(who.body, |fight| fight.boss.phase.fights_until_tick = fight.now + ticks);
        }
        Effect::Boots(item) => _ = entities::set_equipment(who.body, Slot::Feet, Some(&ItemStack::of(&item))),
        Effect::Dismiss(prefix) => {
            stage.reinforcements(who, &prefix).into_iter().for_each(|id| stage.plugin.dismiss(id));
            stage.forget(None);
        }
    }
}

pub fn spawn(stage: &mut HostStage, who: &Identity, thing: Thing, place: Place, velocity: Vec3) -> Result<EntityId> {
    let (Place { world, position, .. }, velocity) = (place, within_the_speed_limit(velocity));
    if matches!(thing, Thing::Boss { .. } | Thing::Entity(_)) && !stage.plugin.has_room(who.boss) {
        fail!("its boss has {MOST_FOLLOWERS} followers already");
    }
    let entity = match thing {
        Thing::Boss { file, inherits_level } => {
            let (level, audience) = (inherits_level.then_some(who.level), who.audience.clone());
            let adjust = |birth: Birth<'static>| Birth { level, audience, is_quiet: true, ..birth };
            let follower = stage.plugin.spawn_follower(&file, who.leader, place.into(), adjust)?;
            stage.plugin.enlist(who.boss, follower);
            follower
        }
        Thing::Entity(kind) => {
            let entity = entities::spawn(world, &kind, position)?;
            // A giant has no AI in the game.
            if kind != "giant" && entities::size(entity)?.living {
                let behave = |usual: Behaviour| Behaviour { habits: usual.habits - Habits::MULTIPLIES, ..usual };
                mobs::set_behaviour(entity, mobs::usual_behaviour(&kind).ok().map(behave))?;
                events::summoned(who.leader, entity);
            }
            match stage.has_boss(who.boss) {
                true => stage.plugin.enlist(who.boss, entity),
                false => clock::remove_later(entity, ORPHAN_TICKS)?,
            }
            entity
        }
        Thing::FallingBlock(block) => {
            let (block, entity) = (blocks::state_of(&block)?, entities::spawn(world, "falling_block", position)?);
            entities::set_appearance(entity, &Appearance::Block(block))?;
            entity
        }
        Thing::Projectile { kind, item, gravity, is_harmless } => {
            let damage = if is_harmless { 0.0 } else { damage::to_player(damage_multiplier(stage, who), 20.0) };
            let shooter = Some(who.body);
            let shot =
                Projectile { kind, position, velocity, shooter, damage, gravity, lifetime_ticks: PROJECTILE_TICKS };
            let entity = combat::launch(world, &shot)?;
            if let Some(item) = item {
                entities::set_appearance(entity, &Appearance::Item(ItemStack::of(&item)))?;
                entities::set_scale(entity, 0.5)?;
            }
            return Ok(entity);
        }
    };
    if velocity != Vec3::ZERO {
        entities::set_velocity(entity, velocity)?;
    }
    Ok(entity)
}

fn show(stage: &mut HostStage, cloud: Cloud, world: WorldId, points: &[Vec3]) {
    let is_in_sight = |stage: &mut HostStage, player| {
        stage.being(player).is_some_and(|it| it.place.world == world && it.feet().distance(points[0]) <= SIGHT_BLOCKS)
    };
    if points.is_empty() || !stage.online().iter().any(|&player| is_in_sight(stage, player)) {
        return;
    }
    let (tick, shown) = stage.plugin.scripts.particles_shown;
    let shown = if tick == stage.now { shown } else { 0 };
    let points = &points[..points.len().min(MOST_PARTICLE_PLACES_PER_TICK - shown)];
    stage.plugin.scripts.particles_shown = (stage.now, shown + points.len());
    let Cloud { kind, count, spread, speed, colours } = cloud;
    let particles = Particles { kind, position: Vec3::ZERO, spread, speed: speed.clamp(0.0, 1_000.0) as f32, count };
    let _ = display::show_particles_at(world, &particles, &points.iter().copied().collect(), &colours);
}

fn hurt(stage: &mut HostStage, who: &Identity, target: EntityId, harm: Harm, depth: u8) {
    let Some(victim) = stage.being(target) else { return };
    let blow = damage::of_boss(damage_multiplier(stage, who));
    let (amount, cause) = match harm {
        Harm::Blow(multiplier) => (blow * multiplier, wounds::BY_SCRIPT),
        Harm::Plain(amount) => (amount, wounds::BY_SCRIPT),
        Harm::Raw(amount) => (amount, wounds::BY_HAZARD),
        Harm::Lightning => (LIGHTNING_DAMAGE, wounds::BY_LIGHTNING),
        Harm::Bolt => (blow, wounds::BY_LIGHTNING),
    };
    let amount = if victim.role == Role::Player { damage::survivable(amount, victim.max_health) } else { amount };
    stage.fuel_owed += FUEL_PER_HIT;
    wounds::note_depth(target, depth);
    let attacker = Some(who.body).filter(|_| harm != Harm::Lightning);
    let _ = combat::request_damage(&Damage { target, amount, cause: cause.into(), attacker });
}

fn damage_multiplier(stage: &HostStage, who: &Identity) -> f64 {
    stage.plugin.library.boss_in_play(&who.file).map_or(1.0, |file| file.damage_multiplier)
}

fn last_words(place: Place, line: &str, ticks: u64) -> Result {
    let words = entities::spawn(place.world, "text_display", place.position + up(2.0))?;
    clock::remove_later(words, ticks)?;
    entities::set_traits(words, Traits::empty())?;
    Ok(entities::set_name(words, Some(&text::label(line)))?)
}
