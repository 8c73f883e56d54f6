//! A rocket's bursts, drawn in coloured dust.

use std::f64::consts::TAU;

use mortar_sdk::Vec3;
use mortar_sdk::random::Dice;

use super::act::Scene;
use super::stage::{Cloud, Place};
use crate::rules::{any_direction, up};
use crate::script::{Burst, BurstShape};

const SPARKS: usize = 60;
const CREEPER_FACE: [&str; 5] = ["##..##", "##..##", "..##..", ".####.", ".#..#."];

pub fn burst(scene: &mut Scene, place: Place, bursts: &[Burst], flickers: bool) {
    for Burst { shape, colours } in bursts {
        let sparks = sparks(*shape, &mut scene.engine.dice);
        for (index, &colour) in colours.iter().enumerate() {
            let points = sparks.iter().skip(index).step_by(colours.len()).map(|&spark| place.position + spark);
            scene.show(Cloud { colours: vec![colour], ..Cloud::puff("dust", 3, 0.1) }, place.world, points.collect());
        }
    }
    scene.sound(place, "entity.firework_rocket.blast", 1.0);
    if flickers {
        scene.show(Cloud::puff("firework", 40, 1.5), place.world, vec![place.position]);
        scene.sound(place, "entity.firework_rocket.twinkle", 1.0);
    }
}

fn sparks(shape: BurstShape, dice: &mut Dice) -> Vec<Vec3> {
    let mut all_round = |radius: f64| (0..SPARKS).map(|_| any_direction(dice) * radius).collect::<Vec<_>>();
    match shape {
        BurstShape::Ball => all_round(2.0),
        BurstShape::LargeBall => all_round(4.0),
        BurstShape::Burst => all_round(1.5).into_iter().map(|spark| spark + up(spark.y.abs() + 1.5)).collect(),
        BurstShape::Star => {
            // Joining every second corner of a pentagon draws a star.
            let corner = |index: usize| (TAU * 0.4 * index as f64).sin_cos();
            let spark = |index: usize| {
                let (edge, share) = (index * 5 / SPARKS, (index * 5 % SPARKS) as f64 / SPARKS as f64);
                let [from, to] = [edge, edge + 1].map(corner).map(|(x, y)| Vec3::new(x, y, 0.0) * 3.0);
                from + (to - from) * share
            };
            (0..SPARKS).map(spark).collect()
        }
        BurstShape::Creeper => {
            let cells = CREEPER_FACE
                .iter()
                .zip(0..)
                .flat_map(|(row, y)| row.bytes().zip(0..).map(move |(cell, x)| (cell, x, y)));
            let spark = |(_, x, y): (u8, i32, i32)| Vec3::new(f64::from(x) - 2.5, 2.0 - f64::from(y), 0.0) * 0.7;
            cells.filter(|(cell, ..)| *cell == b'#').map(spark).collect()
        }
    }
}
