//! Which biome a place belongs to.

use crate::relief::{Site, WATER_TOP};

macro_rules! biomes {
    ($($biome:ident $name:literal,)*) => {
        /// A biome of the game, whose number is its place in the palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Biome { $($biome),* }

        impl Biome {
            /// The game's name for each biome, by its place.
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

biomes! {
    Plains "plains",
    Forest "forest",
    BirchForest "birch_forest",
    FlowerForest "flower_forest",
    Desert "desert",
    Taiga "taiga",
    SnowyTaiga "snowy_taiga",
    SnowyPlains "snowy_plains",
    Meadow "meadow",
    StonyPeaks "stony_peaks",
    SnowySlopes "snowy_slopes",
    JaggedPeaks "jagged_peaks",
    Beach "beach",
    SnowyBeach "snowy_beach",
    River "river",
    FrozenRiver "frozen_river",
    Ocean "ocean",
    DeepOcean "deep_ocean",
    FrozenOcean "frozen_ocean",
}

/// Water freezes where it is colder than this.
const FREEZING: f32 = -0.42;
/// Spruces take over where it is colder than this.
const COOL: f32 = -0.2;
/// Dry land is desert where it is warmer than this.
const HOT: f32 = 0.38;

impl Biome {
    /// Chooses the biome of a site. `fray`, from -1 to 1, moves the borders a little so that they are not clean lines.
    pub fn of(site: &Site, fray: f32) -> Self {
        let (warmth, rain) = (site.warmth + fray * 0.012, site.rain + fray * 0.02);
        let or_frozen = |mild, frozen| if warmth < FREEZING { frozen } else { mild };
        if site.height < WATER_TOP as f32 {
            // At sea, the ice breaks up into floes.
            let is_icy = site.warmth + fray * 0.07 < FREEZING + site.inland * 0.6;
            return match site.inland {
                0.02.. => or_frozen(Self::River, Self::FrozenRiver),
                _ if is_icy => Self::FrozenOcean,
                -0.3.. => Self::Ocean,
                _ => Self::DeepOcean,
            };
        }

        let height = site.height + fray * 4.0;
        let snow_line = 138.0 + warmth * 40.0;
        let is_dry = warmth > HOT && rain < 0.16;
        match () {
            () if height > snow_line + 18.0 => Self::JaggedPeaks,
            () if height > snow_line => Self::SnowySlopes,
            () if height > 130.0 || (is_dry && height > 108.0) => Self::StonyPeaks,
            () if is_dry => Self::Desert,
            () if site.inland < 0.025 && site.height < 64.3 + fray * 0.5 => or_frozen(Self::Beach, Self::SnowyBeach),
            () if warmth < FREEZING && rain < -0.08 => Self::SnowyPlains,
            () if warmth < FREEZING => Self::SnowyTaiga,
            () if height > 100.0 && rain < 0.0 => Self::Meadow,
            () if height > 104.0 || (warmth < COOL && rain > -0.3) => Self::Taiga,
            () if rain < -0.08 || (warmth > HOT - 0.05 && rain < 0.22) => Self::Plains,
            () if rain > 0.36 && warmth < 0.12 => Self::BirchForest,
            () if rain > 0.46 => Self::FlowerForest,
            () => Self::Forest,
        }
    }

    /// Says whether snow lies here and water is frozen.
    pub fn is_snowy(self) -> bool {
        use Biome::*;
        matches!(self, SnowyTaiga | SnowyPlains | SnowySlopes | JaggedPeaks | SnowyBeach | FrozenRiver | FrozenOcean)
    }
}
