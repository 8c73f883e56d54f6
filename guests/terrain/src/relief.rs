//! The large shapes of the land, and its climate.

use crate::{
    chance::Purpose,
    noise::{Noise, curve, lerp, ramp},
};

/// The y of the highest block of water. The game calls the level above it, 63, the sea level.
pub const WATER_TOP: i32 = 62;

/// The height of the land by how far inland it is: deep sea, shelf, beach, lowland and upland.
const SHORE: &[(f32, f32)] =
    &[(-0.6, 30.0), (-0.25, 44.0), (-0.07, 56.5), (0.0, 62.0), (0.04, 64.5), (0.3, 69.0), (0.9, 78.0)];

/// The height of a river's bed and banks by how far away its middle is.
const RIVER_BED: &[(f32, f32)] = &[(0.0, 57.0), (0.008, 58.0), (0.019, 62.2), (0.028, 64.0), (0.3, 70.0)];

/// How much of a mountain's height is left by how far away a river is.
const VALLEY: &[(f32, f32)] = &[(0.02, 0.0), (0.12, 0.25), (0.3, 0.8), (0.45, 1.0)];

/// What the land is like at one place.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// The y of the surface.
    pub height: f32,
    /// It is 0 at the coast, and negative at sea.
    pub inland: f32,
    /// It goes from 0 in the lowland to 1 in the heart of a range.
    pub mountain: f32,
    /// It goes from -1 to 1.
    pub warmth: f32,
    /// It goes from -1 to 1.
    pub rain: f32,
    /// It goes from -1 in a clearing to 1 where trees stand closest.
    pub grove: f32,
    /// It goes from 0 where caves stay deep to 1 where they may reach the surface.
    pub opening: f32,
}

impl Site {
    /// Goes from this site to another as `share` goes from 0 to 1.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            height: lerp(self.height, other.height, share),
            inland: lerp(self.inland, other.inland, share),
            mountain: lerp(self.mountain, other.mountain, share),
            warmth: lerp(self.warmth, other.warmth, share),
            rain: lerp(self.rain, other.rain, share),
            grove: lerp(self.grove, other.grove, share),
            opening: lerp(self.opening, other.opening, share),
        }
    }
}

/// The noises of one seed's map.
pub struct Relief {
    warp: [Noise; 2],
    continents: Noise,
    roughness: Noise,
    hills: Noise,
    bluffs: Noise,
    ranges: Noise,
    ridges: Noise,
    knolls: Noise,
    rivers: Noise,
    warmth: Noise,
    rain: Noise,
    groves: Noise,
    openings: Noise,
}

impl Relief {
    /// Makes the map of a seed.
    pub fn new(seed: u64) -> Self {
        let noise = |purpose, size, octaves| Noise::new(seed, purpose, size, octaves);
        Self {
            warp: [noise(Purpose::WarpX, 210.0, 2), noise(Purpose::WarpZ, 210.0, 2)],
            continents: noise(Purpose::Continents, 2100.0, 5),
            roughness: noise(Purpose::Roughness, 620.0, 1),
            hills: noise(Purpose::Hills, 210.0, 4),
            bluffs: noise(Purpose::Bluffs, 260.0, 2),
            ranges: noise(Purpose::Ranges, 1700.0, 1),
            ridges: noise(Purpose::Ridges, 380.0, 1),
            knolls: noise(Purpose::Knolls, 58.0, 2),
            rivers: noise(Purpose::Rivers, 1250.0, 2),
            warmth: noise(Purpose::Warmth, 2300.0, 2),
            rain: noise(Purpose::Rain, 950.0, 2),
            groves: noise(Purpose::Groves, 130.0, 2),
            openings: noise(Purpose::Openings, 90.0, 1),
        }
    }

    /// Works out the land at a block's x and z.
    pub fn site(&self, x: i32, z: i32) -> Site {
        // Bending the map makes rivers wind, and frays coasts and the borders of biomes.
        let [bend_x, bend_z] = self.warp.each_ref().map(|warp| f64::from(warp.at(x, z)));
        let bent = |blocks: f64| (f64::from(x) + bend_x * blocks, f64::from(z) + bend_z * blocks);
        let (far_x, far_z) = bent(36.0);

        let hills = self.hills.at(x, z);
        let grove = self.groves.at(x, z);
        let inland = self.continents.at(far_x, far_z) + 0.2 + hills * 0.03;
        let from_river = self.rivers.at(far_x, far_z).abs();
        let roughness = ramp(self.roughness.at(x, z), -0.6, 0.6);
        let mountain = ramp(self.ranges.at(x, z), 0.0, 0.8) * ramp(inland, -0.1, 0.4) * curve(from_river, VALLEY);

        let mut height = curve(inland, SHORE);
        height += (hills + 0.35) * lerp(6.0, 24.0, roughness) * lerp(0.3, 1.0, ramp(inland, 0.0, 0.16));
        // A bluff is a step up to a shelf. Its edge is a cliff in places, with banks between them to walk up.
        let edge = lerp(0.3, 0.03, ramp(grove, 0.35, -0.2));
        let bluff = ramp(self.bluffs.at(far_x, far_z) + hills * 0.25, 0.35 - edge, 0.35 + edge);
        height += bluff * lerp(3.0, 11.0, roughness) * ramp(inland, -0.06, 0.05) * (1.0 - mountain);
        if mountain > 0.0 {
            height += mountain * (4.0 + 150.0 * self.ridge(bent(14.0)));
            height += ramp(mountain, 0.03, 0.45) * 6.0 * self.knolls.at(x, z);
        }
        let bed = curve(from_river, RIVER_BED) + hills * 1.5;
        if height > bed {
            height = lerp(bed, height, ramp(from_river, 0.01, lerp(0.19, 0.14, roughness)));
        }

        Site {
            height,
            inland,
            mountain,
            warmth: self.warmth.at(far_x, far_z) + grove * 0.03 + hills * 0.03,
            rain: self.rain.at(far_x, far_z) + grove * 0.06,
            grove,
            opening: ramp(self.openings.at(x, z), 0.3, 0.68) * ramp(height, 64.0, 68.0),
        }
    }

    /// Gives sharp crests with spurs, from 0 to 1. Detail counts less low down, which leaves the valleys smooth.
    fn ridge(&self, (x, z): (f64, f64)) -> f32 {
        let (mut sum, mut weight) = (0.0, 1.0);
        for (scale, share) in [(1.0, 0.56), (2.1, 0.26), (4.3, 0.12), (9.1, 0.06)] {
            let crest = 1.0 - self.ridges.at(x * scale, z * scale).abs();
            let crest = crest * (0.3 + 0.7 * crest);
            sum += crest * share * weight;
            weight = (0.25 + crest * weight * 1.3).min(1.0);
        }
        sum
    }
}
