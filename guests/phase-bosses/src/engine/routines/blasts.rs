//! Powers that tear up the ground. It grows back.

use std::f64::consts::TAU;

use mortar_sdk::{EntityId, Vec3};

use crate::engine::act::{Act, Scene};
use crate::engine::deeds::set_blocks;
use crate::engine::stage::{Being, Block, Change, Cloud, Effect, Harm, Place, Role};
use crate::rules::{around, heading, up};

const REGROWTH_TICKS: u64 = 600;
const BURN_TICKS: u32 = 100;
/// What stands up to blasts as well as this is left alone, where a power names no strength.
const STURDY: f64 = 7.0;
const WAVE_RADIUS: u64 = 30;
const WAVE_ARC: f64 = 0.75 * TAU;

/// Sets off a blast. Its crater is the game's in the open, without its chance.
pub fn blast(scene: &mut Scene, place: Place, power: f64, burns: bool, turned_by: Option<EntityId>) {
    const MAX_CRATER_REACH: f64 = 3.0;
    scene.spend(100);
    scene.perform(Effect::Blast { place, power, turned_by });
    let reach = power.min(MAX_CRATER_REACH) as i32;
    tear_up(scene, cube(place, reach), |block, at| {
        let depth = (at.position.distance(place.position) - 0.5).max(0.3);
        depth * (1.05 + block.blast_resistance) < power
    });
    for victim in
        scene.stage.players(scene.who).iter().filter(|it| burns && !it.is_protected && it.is_near(place, power, power))
    {
        scene.change(Change::Burn(victim.id, BURN_TICKS));
    }
}

pub fn hole(act: &mut Act) {
    for place in act.places(1) {
        tear_up(act.scene, cube(place, 1), |block, _| block.blast_resistance < STURDY);
    }
}

pub fn mark_shockwave(act: &mut Act) {
    let Some(&centre) = act.places(1).first() else { return };
    let first_angle = act.dice_of_the_start().fraction() * TAU;
    let points = (1..=WAVE_RADIUS / 2).flat_map(|ring| arc(centre, first_angle, 2.0 * ring as f64, 2.0));
    act.scene.show(Cloud::of("large_smoke"), centre.world, points.map(|it| it.position + up(0.2)).collect());
}

/// The wave is one block further out at each run.
pub fn shockwave(act: &mut Act) {
    const DAMAGE: f64 = 20.0;
    let Some(&centre) = act.places(1).first() else { return };
    let (first_angle, radius) = (act.dice_of_the_start().fraction() * TAU, (act.turn + 1) as f64);
    let front: Vec<Place> = arc(centre, first_angle, radius, 0.7).collect();
    act.scene.show(Cloud::of("explosion"), centre.world, front.iter().step_by(4).map(|it| it.position).collect());
    let ground = front.iter().flat_map(|place| [place.shifted(up(-1.0)), *place]).collect();
    tear_up(act.scene, ground, |block, _| block.blast_resistance < STURDY);
    for victim in living_near(act, centre, radius + 4.0) {
        let away = victim.feet() - centre.position;
        let is_in_the_arc = (away.z.atan2(away.x) - first_angle).rem_euclid(TAU) <= WAVE_ARC;
        let is_at_the_front = away.flat().length().ceil().max(1.0) == radius;
        if is_in_the_arc && is_at_the_front && (-1.0..=3.0).contains(&away.y) && !victim.is_protected {
            act.hurt(&victim, Harm::Raw(DAMAGE));
            let velocity = (heading(centre.position, victim.feet()) + up(1.0)).unit() * 3.0;
            act.scene.change(Change::Velocity { entity: victim.id, velocity, adds: false });
        }
    }
}

/// It runs every 2 ticks.
pub fn tornado(act: &mut Act) {
    const TORN_BLOCKS: usize = 5;
    let Some(&origin) = act.places(1).first() else { return };
    let way = around(act.dice_of_the_start().fraction() * TAU);
    let foot = origin.shifted(way * (0.4 * (act.turn + 1) as f64));
    let spiral = (0..60)
        .map(|it| (f64::from(it), act.turn as f64))
        .map(|(it, turn)| around(it + turn) * (0.5 + it / 12.0) + up(it / 3.0));
    act.scene.show(Cloud::of("cloud"), foot.world, spiral.map(|it| foot.position + it).collect());
    for victim in living_near(act, foot, 24.0).iter().filter(|it| !it.is_spectator && it.is_near(foot, 7.0, 21.0)) {
        let outward = heading(foot.position, victim.feet());
        let velocity = Vec3::new(-outward.z, 1.0, outward.x) * 0.5;
        act.scene.change(Change::Velocity { entity: victim.id, velocity, adds: true });
    }
    let surface = |_| {
        let column = foot.shifted(Vec3::new(act.dice().between(-5.0, 5.0), 0.0, act.dice().between(-5.0, 5.0)));
        Some(column.at(Vec3 { y: act.scene.stage.surface(column)? - 1.0, ..column.position }))
    };
    let torn = (0..TORN_BLOCKS).filter_map(surface).collect();
    tear_up(act.scene, torn, |block, _| block.blast_resistance < STURDY);
}

/// Players, and the mobs that are no bosses.
pub fn living_near(act: &mut Act, centre: Place, radius: f64) -> Vec<Being> {
    let mut found = act.scene.stage.mobs_near(centre, radius);
    act.scene.spend(4 * (1 + found.len() as u64));
    found.extend(act.scene.stage.players(act.scene.who));
    found.retain(|being| being.role != Role::Elite && being.place.world == centre.world);
    found
}

fn arc(centre: Place, first_angle: f64, radius: f64, gap: f64) -> impl Iterator<Item = Place> {
    let steps = (WAVE_ARC * radius / gap) as u32;
    (0..=steps).map(move |step| centre.shifted(around(first_angle + f64::from(step) * gap / radius) * radius))
}

/// The middles of the blocks within `reach` of a place's own, on each axis.
fn cube(place: Place, reach: i32) -> Vec<Place> {
    let (middle, span) = (place.position.block().bottom_centre() + up(0.5), || (-reach..=reach).map(f64::from));
    let offsets = span().flat_map(|y| span().flat_map(move |z| span().map(move |x| Vec3::new(x, y, z))));
    offsets.map(|offset| place.at(middle + offset)).collect()
}

fn tear_up(scene: &mut Scene, mut places: Vec<Place>, gives_way: impl Fn(&Block, Place) -> bool) {
    places.retain(|&place| {
        let block = scene.block(place);
        !block.is_air() && !block.is_fluid && gives_way(&block, place)
    });
    set_blocks(scene, &places, "air", REGROWTH_TICKS, false);
}
