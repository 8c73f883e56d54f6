//! Powers that hurt along lines and circles that no zone has.

use std::f64::consts::TAU;

use mortar_sdk::Vec3;

use super::blasts::living_near;
use crate::engine::act::Act;
use crate::engine::stage::{Being, Cloud, Harm, Place};
use crate::rules::{around, direction, up};

const POINT_REACH: f64 = 0.5;
const SPOKES: usize = 16;
const SPOKE_LENGTH: u8 = 15;
/// It runs every 2 ticks.
const SMOKING_RUNS: u64 = 50;
const RAY_POINTS: usize = 120;
const RAY_STEP: f64 = 0.5;
const PILLAR_RADIUS: f64 = 7.0;
const TICKS_PER_TURN: f64 = 60.0;
/// In semitones from the middle of a note block's range.
const TUNE: [f64; 6] = [2.0, 2.0, 1.0, 1.0, -6.0, -3.0];
#[rustfmt::skip]
const SPARED: [&str; 17] = [
    "camel", "cat", "chicken", "cow", "donkey", "goat", "horse", "llama", "mooshroom", "mule", "parrot", "pig", "rabbit",
    "sheep", "villager", "wandering_trader", "wolf",
];

pub fn death_slice(act: &mut Act) {
    let Some(&centre) = act.places(1).first() else { return };
    let safe = act.dice_of_the_start().index(SPOKES);
    let spokes = (0..SPOKES).filter(|&spoke| spoke != safe).map(|spoke| around(TAU * spoke as f64 / SPOKES as f64));
    let floor = spokes.flat_map(|way| (1..=SPOKE_LENGTH).map(move |step| centre.position + way * f64::from(step)));
    let points: Vec<Vec3> = floor.flat_map(|point| [point + up(0.5), point + up(1.5)]).collect();
    let burns = act.turn >= SMOKING_RUNS;
    if burns {
        let victims = living_near(act, centre, f64::from(SPOKE_LENGTH) + 3.0);
        scorch(act, &victims, &points);
    }
    act.scene.show(Cloud::of(if burns { "flame" } else { "smoke" }), centre.world, points);
}

/// Its place is where its player was.
pub fn photon_ray(act: &mut Act, hurts: bool) {
    let Some(&aim) = act.places(1).first() else { return };
    let itself = act.scene.itself();
    let mut place = itself.place.at(itself.chest());
    let (mut step, mut points) = (direction(place.position, aim.position + up(1.0)) * RAY_STEP, Vec::new());
    for _ in 0..RAY_POINTS {
        let mut is_blocked = |place: Place, step: Vec3| act.scene.block(place.shifted(step)).is_solid;
        if is_blocked(place, step) {
            let axes = [Vec3::new(step.x, 0.0, 0.0), up(step.y), Vec3::new(0.0, 0.0, step.z)];
            let bounced = axes
                .into_iter()
                .fold(Vec3::ZERO, |sum, part| if is_blocked(place, part) { sum - part } else { sum + part });
            // Into a corner, it comes straight back.
            step = if bounced == step { step * -1.0 } else { bounced };
        }
        place = place.shifted(step);
        points.push(place.position);
    }
    if hurts {
        let mut players = act.scene.stage.players(act.scene.who);
        players.retain(|player| player.place.world == place.world);
        scorch(act, &players, &points);
    }
    let colours = vec![if hurts { 0x40c0ff } else { 0x808080 }];
    act.scene.show(Cloud { colours, ..Cloud::of("dust") }, place.world, points);
}

pub fn pillars(act: &mut Act) {
    let (centre, turn) = (act.scene.itself().place, act.turn);
    let way = around(TAU * turn as f64 / TICKS_PER_TURN) * PILLAR_RADIUS;
    let pillars = [centre.shifted(way), centre.shifted(way * -1.0)];
    let points = pillars.iter().flat_map(|pillar| [0.0, 2.0, 4.0].map(|height| pillar.position + up(height)));
    act.scene.show(Cloud::of("explosion"), centre.world, points.collect());
    if turn.is_multiple_of(5) {
        act.scene.sound(centre, "block.note_block.xylophone", (TUNE[turn as usize / 5 % TUNE.len()] / 12.0).exp2());
    }
    for victim in living_near(act, centre, PILLAR_RADIUS + 7.0) {
        if !SPARED.contains(&&*victim.kind) && pillars.iter().any(|&pillar| victim.is_near(pillar, 2.0, 5.0)) {
            act.hurt(&victim, Harm::Plain(1.0));
        }
    }
}

/// Each point that touches a victim deals 1.
fn scorch(act: &mut Act, victims: &[Being], points: &[Vec3]) {
    for victim in victims {
        act.scene.spend(points.len() as u64 / 20);
        if let touching @ 1.. = points.iter().filter(|&&point| victim.gap_to(point).length() <= POINT_REACH).count() {
            act.hurt(victim, Harm::Raw(touching as f64));
        }
    }
}
