//! What each type of action does.

use mortar_sdk::worlds::Weather;
use mortar_sdk::{BlockPos, EntityId, Vec3};

use super::act::{Act, Flow, MOST_PARTICLE_PLACES, Scene};
use super::stage::{Being, Change, Cloud, Effect, Harm, Place, Role};
use super::state::Undo;
use super::targets::MOST_PLACES;
use super::{flights, routines};
use crate::files::routines::Command;
use crate::rules::text::styled;
use crate::rules::{TICKS_PER_DAY, up};
use crate::script::{Amount, Deed, Particle, TargetKind, Vector};

/// One run makes at most this many entities, bolts or sounds.
pub const MOST_THINGS: usize = 256;
const WEATHER_TICKS: u64 = 6_000;
const NAVIGATION_TICKS: u64 = 100;
/// These three are the game's.
const LIGHTNING_REACH: f64 = 3.0;
const LIGHTNING_HEIGHT: f64 = 6.0;
const LIGHTNING_BURN_TICKS: u32 = 160;
/// A boss sets about as many blocks in a tick as the hooks are asked about.
const WORK_PER_BLOCK: u64 = 12;

pub fn carry_out(act: &mut Act) -> Flow {
    match &act.action.deed {
        Deed::Nothing | Deed::RollLoot(_) | Deed::Coins => {}
        Deed::Routine(routine) => return routines::run(act, *routine),
        Deed::Particles { particles, is_centred } => show_particles(act, particles, *is_centred),
        Deed::ConsoleCommand(command) => run_command(act, command, None),
        Deed::ModifyDamage(multiplier) if act.depth == 0 => {
            let multiplier = multiplier.draw(act.dice()).max(0.0);
            act.scene.engine.hit_factor.iter_mut().for_each(|factor| *factor *= multiplier);
        }
        Deed::ModifyDamage(_) => act.trace(|| "does nothing in a called script".into()),
        Deed::CancelDamage => act.scene.engine.hit_factor = None,
        Deed::PlaceBlock { block, ticks } => {
            let (places, ticks) = (act.places(MOST_PLACES), ticks.ticks(act.dice()));
            set_blocks(act.scene, &places, block, ticks, act.scene.book.is_built_in);
        }
        Deed::Time(time) => {
            let mut worlds: Vec<_> = act.places(MOST_PARTICLE_PLACES).iter().map(|place| place.world).collect();
            worlds.dedup();
            let time = time.whole(act.dice()).rem_euclid(TICKS_PER_DAY as i64) as u64;
            worlds.into_iter().for_each(|world| act.scene.change(Change::Time(world, time)));
        }
        Deed::Reinforce { .. }
        | Deed::Summon { .. }
        | Deed::FallingBlock { .. }
        | Deed::Fireworks { .. }
        | Deed::Shoot(_) => flights::bring_forth(act),
        Deed::Sound { .. } | Deed::Lightning { .. } | Deed::Blast { .. } | Deed::CallAt => {
            act.places(MOST_THINGS).into_iter().for_each(|place| at_place(act, place));
        }
        Deed::Pick => {
            let beings = act.beings();
            let picked = beings.get(act.dice().index(beings.len()));
            picked.into_iter().for_each(|being| act.go_on(Some(being.id), None, 0));
        }
        Deed::Say { key, lines, ticks, chance } => {
            let lines = act.scene.book.lines.get(key).unwrap_or(lines);
            // The dead have a last word.
            let target = &act.action.target;
            for being in act.lookup().beings(target) {
                if let Some(line) = lines.get(act.dice().index(lines.len())).filter(|_| act.dice().chance(*chance)) {
                    act.scene.perform(Effect::Say { entity: being.id, line: line.clone(), ticks: *ticks });
                }
            }
        }
        Deed::Teleport | Deed::Navigate { .. } => {
            let Some(&to) = act.lookup().destinations(1).first() else {
                act.trace(|| "finds no place for `FinalTarget`".into());
                return Flow::Go;
            };
            act.beings().iter().for_each(|being| send(act, being, to));
        }
        _ => act.beings().iter().for_each(|being| on_being(act, being)),
    }
    Flow::Go
}

pub fn set_ai(scene: &mut Scene, entity: EntityId, is_on: bool, ticks: u64) {
    let subject = format!("ai {entity}");
    // A power must not wake a boss that its file or its scripts have stilled.
    let is_stilled =
        !scene.engine.agenda.state.later.contains_key(&format!("{subject} false")) && !scene.itself().has_ai;
    if !(scene.book.is_built_in && is_stilled) {
        switch(scene, subject, |is_on| Change::Ai(entity, is_on), is_on, ticks);
    }
}

pub fn switch(scene: &mut Scene, subject: String, change: impl Fn(bool) -> Change, is_on: bool, ticks: u64) {
    scene.hold(format!("{subject} {is_on}"), [is_on, !is_on].map(|is_on| Undo::Change(change(is_on))), ticks);
}

pub fn set_tag(scene: &mut Scene, key: u64, tag: &str, is_added: bool, ticks: u64) {
    let both = [is_added, !is_added].map(|is_added| Undo::Tag { key, tag: tag.to_owned(), is_added });
    scene.hold(format!("tag {key} {is_added} {}", &tag[..tag.floor_char_boundary(100)]), both, ticks);
}

pub fn set_blocks(scene: &mut Scene, places: &[Place], block: &str, ticks: u64, outlast_the_fight: bool) {
    for places in places.chunk_by(|one, other| one.world == other.world) {
        let mut positions: Vec<BlockPos> = places.iter().map(|place| place.position.block()).collect();
        positions.dedup();
        scene.spend(WORK_PER_BLOCK * positions.len() as u64);
        scene.perform(Effect::Blocks {
            world: places[0].world,
            positions,
            block: block.into(),
            ticks,
            outlast_the_fight,
        });
    }
}

/// Deals the game's lightning, or else the boss's blow to players.
pub fn strike(act: &mut Act, place: Place, is_real: bool) {
    act.scene.perform(Effect::Lightning(place));
    let mut victims = act.scene.stage.players(act.scene.who);
    if is_real {
        victims.extend(
            act.scene.stage.mobs_near(place, 3.0 * LIGHTNING_REACH).into_iter().filter(|it| it.role != Role::Elite),
        );
    }
    act.scene.spend(10 + victims.len() as u64);
    let middle = place.shifted(up(LIGHTNING_HEIGHT - LIGHTNING_REACH));
    for victim in victims.iter().filter(|it| !it.is_protected && it.is_near(middle, LIGHTNING_REACH, LIGHTNING_HEIGHT))
    {
        act.hurt(victim, if is_real { Harm::Lightning } else { Harm::Bolt });
        is_real.then(|| act.scene.change(Change::Burn(victim.id, LIGHTNING_BURN_TICKS)));
    }
}

fn at_place(act: &mut Act, place: Place) {
    match &act.action.deed {
        Deed::Sound { sound, volume, pitch } => {
            let (volume, pitch) = (volume.draw(act.dice()), pitch.draw(act.dice()));
            act.scene.perform(Effect::Sound { place, sound: sound.clone(), volume, pitch });
        }
        Deed::Lightning { is_real } => strike(act, place, *is_real),
        Deed::Blast { power, burns } => routines::blast(act.scene, place, *power, *burns, None),
        _ => act.go_on(act.step.start.direct, Some(place), 0),
    }
}

fn send(act: &mut Act, being: &Being, to: Place) {
    let Deed::Navigate { speed, ticks, teleports } = act.action.deed else {
        return act.scene.change(Change::Teleport(being.id, to));
    };
    let (speed, ticks) = (speed.draw(act.dice()), Some(ticks.ticks(act.dice())).filter(|&it| it > 0));
    if being.role == Role::Elite {
        act.scene.change(Change::Navigate {
            entity: being.id,
            to,
            speed,
            ticks: ticks.unwrap_or(NAVIGATION_TICKS),
            teleports,
        });
    }
}

fn on_being(act: &mut Act, being: &Being) {
    let (entity, is_player, action) = (being.id, being.role == Role::Player, act.action);
    let dice = &mut act.scene.engine.dice;
    let mut short_ticks = |ticks: &Amount| ticks.ticks(dice).min(u32::MAX.into()) as u32;
    let change = match &action.deed {
        Deed::Potion { effect, ticks, amplifier } => {
            // An instant effect needs no duration.
            let ticks = short_ticks(ticks).max(effect.starts_with("instant_").into());
            Change::Potion { entity, effect: effect.clone(), amplifier: short_ticks(amplifier).min(255) as u8, ticks }
        }
        Deed::Burn(ticks) => Change::Burn(entity, short_ticks(ticks)),
        Deed::Frost(ticks) if is_player => Change::Frost(entity, short_ticks(ticks)),
        Deed::Heal(amount) => Change::Heal(entity, amount.draw(dice).max(0.0)),
        Deed::Remove if being.role == Role::Elite => Change::Remove(being.key),
        Deed::Face(vector) => Change::Face(entity, act.lookup().vector(vector, being.place)),
        Deed::Push { vector, adds, is_at_once } => return push(act, being, vector, *adds, *is_at_once),
        Deed::Damage { multiplier, amount } => {
            let (multiplier, amount) = (multiplier.draw(dice).max(0.0), amount.draw(dice).max(0.0));
            let is_a_blow = is_player && act.scene.itself().is_alive();
            return act.hurt(being, if is_a_blow { Harm::Blow(multiplier) } else { Harm::Plain(amount) });
        }
        Deed::Hurt { amount, is_per_point, heeds_shields } => {
            let touching = |act: &mut Act| act.lookup().shapes().iter().map(|it| it.points_touching(being)).sum();
            let points: usize = if *is_per_point { touching(act) } else { 1 };
            if being.role != Role::Elite && !(*heeds_shields && being.is_blocking) {
                act.hurt(being, Harm::Raw(amount * points as f64));
            }
            return;
        }
        Deed::Message(_) | Deed::ActionBar(_) | Deed::Title { .. } | Deed::Bar { .. } | Deed::PlayerCommand(_) => {
            return if is_player {
                address(act, entity)
            };
        }
        _ => return for_a_while(act, being),
    };
    act.scene.change(change);
}

/// The actions that do their opposite after a `duration`.
fn for_a_while(act: &mut Act, being: &Being) {
    let (entity, is_player, scene) = (being.id, being.role == Role::Player, &mut *act.scene);
    let dice = &mut scene.engine.dice;
    match &act.action.deed {
        Deed::Ai { is_on, ticks } if !is_player => {
            let ticks = ticks.ticks(dice);
            set_ai(scene, entity, *is_on, ticks);
        }
        Deed::Aware { is_on, ticks } if !is_player => {
            let ticks = ticks.ticks(dice);
            switch(scene, format!("aware {entity}"), |is_on| Change::Aware(entity, is_on), *is_on, ticks);
        }
        Deed::Invulnerable { is_on, ticks } => {
            let (ticks, subject, change) =
                (ticks.ticks(dice), format!("invulnerable {entity}"), |is_on| Change::Invulnerable(entity, is_on));
            match is_player {
                true => scene.hold_on_a_player(
                    format!("{subject} {is_on}"),
                    [*is_on, !is_on].map(change),
                    ticks,
                    change(false),
                ),
                false => switch(scene, subject, change, *is_on, ticks),
            }
        }
        Deed::Scale { scale, ticks } => {
            let (both, ticks) = ([scale.draw(dice), 1.0].map(|it| Change::Scale(entity, it)), ticks.ticks(dice));
            match is_player {
                true => scene.hold_on_a_player(format!("scale {entity}"), both, ticks, Change::Scale(entity, 1.0)),
                false => scene.hold(format!("scale {entity}"), both.map(Undo::Change), ticks),
            }
        }
        Deed::Tag { tags, is_added, ticks } if being.role != Role::Mob => {
            let ticks = ticks.ticks(dice);
            tags.iter().for_each(|tag| set_tag(scene, being.key, tag, *is_added, ticks));
        }
        Deed::Weather { weather, ticks } => {
            let (world, ticks) = (being.place.world, Some(ticks.ticks(dice)).filter(|&it| it > 0));
            let both = [*weather, Weather::Clear].map(|it| Undo::Change(Change::Weather(world, it)));
            scene.hold(format!("weather {world}"), both, ticks.unwrap_or(WEATHER_TICKS));
        }
        _ => {}
    }
}

fn address(act: &mut Act, player: EntityId) {
    let action = act.action;
    if let Deed::PlayerCommand(command) = &action.deed {
        return run_command(act, command, Some(player));
    }
    act.scene.spend(30);
    let values = act.scene.stage.values(act.scene.who, act.step.start.direct, false);
    let fill = |template: &str| styled(&values.fill(template).unwrap_or_default());
    let effect = match &action.deed {
        Deed::Message(text) => Effect::Message(player, fill(text)),
        Deed::ActionBar(text) => Effect::ActionBar(player, fill(text)),
        Deed::Title { title, subtitle, times } => {
            let times = times.map(|ticks| ticks.ticks(act.dice()).min(u32::MAX.into()) as u32);
            Effect::Title { player, title: fill(title), subtitle: fill(subtitle), times }
        }
        Deed::Bar { text, colour, ticks } => {
            let key = format!("script {} {} {player}", act.scene.who.body, action.line);
            let bar = |bar| Change::Bar { key: key.clone(), player, bar };
            let (text, ticks) = (values.fill(text).unwrap_or_default(), ticks.ticks(act.dice()));
            return act.scene.hold_on_a_player(key.clone(), [Some((text, *colour)), None].map(bar), ticks, bar(None));
        }
        _ => return,
    };
    act.scene.perform(effect);
}

fn run_command(act: &mut Act, command: &Command, player: Option<EntityId>) {
    const WORK_PER_COMMAND: u64 = 200;
    act.scene.spend(WORK_PER_COMMAND);
    let mut values = act.scene.stage.values(act.scene.who, act.step.start.direct, true);
    if let Some(name) = player.and_then(|it| act.scene.stage.values(act.scene.who, Some(it), true).fill("$playerName"))
    {
        values = values.with("$targetName", name);
    }
    if let Some(line) = values.fill(&command.template).filter(|_| act.dice().chance(command.chance)) {
        act.scene.perform(Effect::Command { player, line });
    }
}

fn push(act: &mut Act, being: &Being, vector: &Vector, adds: bool, is_at_once: bool) {
    let change = Change::Velocity { entity: being.id, velocity: act.lookup().vector(vector, being.place), adds };
    if is_at_once {
        return act.scene.change(change);
    }
    // Pushes are kept apart, and in order, since one may add to another.
    let subject = format!("push {} {:06}", act.scene.stage.now(), act.scene.engine.agenda.state.later.len());
    act.scene.spend(10);
    act.scene.postpone(subject, Undo::Change(change), 1);
}

fn show_particles(act: &mut Act, particles: &[Particle], is_centred: bool) {
    let kind = act.action.target.kind;
    let is_of_blocks = kind.is_a_zone() || matches!(kind, TargetKind::Locations | TargetKind::Landing);
    let shift = if is_centred && is_of_blocks { Vec3::new(0.5, 0.0, 0.5) } else { Vec3::ZERO };
    let places: Vec<Place> = act.places(MOST_PARTICLE_PLACES).iter().map(|place| place.shifted(shift)).collect();
    for particle in particles {
        let dice = act.dice();
        let rgb = |parts: &[Amount; 3]| parts.iter().fold(0, |rgb, part| rgb << 8 | part.ticks(dice).min(255) as u32);
        let colours = particle.colours.iter().map(rgb).collect();
        let (count, spread, speed) =
            (particle.count.ticks(dice), particle.spread.draw(dice), particle.speed.draw(dice));
        let cloud = Cloud { kind: particle.kind.clone(), count: count.min(1_000) as u32, spread, speed, colours };
        let Some(heading) = &particle.heading else {
            act.show_at(cloud, &places);
            continue;
        };
        for &place in &places {
            if act.scene.engine.has_work_left(act.scene.who.body) {
                let spread = act.lookup().relative(heading, place);
                act.show_at(Cloud { count: 0, spread, ..cloud.clone() }, &[place]);
            }
        }
    }
}
