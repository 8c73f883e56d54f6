//! What lies on the ground: grass, flowers, cacti, sugar cane, pumpkins and snow.

use crate::{
    biomes::Biome,
    blocks::*,
    canopy::Canopy,
    chance::{Chance, Purpose},
    ground::{Column, Ground, SIDES},
    noise::{Noise, ramp},
    relief::WATER_TOP,
    volume::Volume,
};

/// Puts a plant or snow on each column that gets one.
pub fn sow(volume: &mut Volume, ground: &Ground, columns: &[Column], canopy: &Canopy) {
    let sower = Sower::new(ground);
    for column in columns {
        let Column { x, z, top, .. } = *column;
        if column.biome.is_snowy() {
            snow(volume, column);
            continue;
        }
        // A cave or a trunk may have taken the place of the cover.
        let Some((plant, height)) = sower.choose(column).filter(|_| volume.get(x, top, z) == column.cover) else {
            continue;
        };
        let is_free = |y| volume.get(x, y, z) == if plant == SEAGRASS { WATER } else { AIR };
        let is_crowded = |y| plant == CACTUS && SIDES.iter().any(|side| canopy.fills(x + side.0, y, z + side.1));
        if (top + 1..=top + height).all(|y| is_free(y) && !is_crowded(y)) {
            volume.stack(x, top + 1..=top + height, z, plant);
            if plant == TALL_GRASS {
                volume.set(x, top + 2, z, TALL_GRASS_TOP);
            }
        }
    }
}

/// Lays snow on the highest block of a column, and on the ground under a tree.
fn snow(volume: &mut Volume, column: &Column) {
    let Column { x, z, top, .. } = *column;
    let crown = (top + 1..volume.ceiling()).rev().find(|&y| volume.get(x, y, z) != AIR);
    if let Some(y) = crown.filter(|&y| volume.get(x, y, z) >= OAK_LEAVES) {
        volume.set(x, y + 1, z, SNOW);
    }
    // Steep rock stays bare, which draws the shape of a mountain.
    let surface = volume.get(x, top, z);
    if matches!(surface, GRASS_BLOCK | SAND) && volume.get(x, top + 1, z) == AIR {
        volume.set(x, top + 1, z, SNOW);
        if surface == GRASS_BLOCK {
            volume.set(x, top, z, SNOWY_GRASS_BLOCK);
        }
    }
}

/// Chooses the plants of one chunk.
pub struct Sower<'a> {
    ground: &'a Ground,
    flowers: Noise,
    has_pumpkins: bool,
}

impl<'a> Sower<'a> {
    /// Prepares for the chunk that the ground lies around.
    pub fn new(ground: &'a Ground) -> Self {
        let has_pumpkins = ground.chance(Purpose::Pumpkins, 0, 0).happens(0.015);
        Self { ground, flowers: Noise::new(ground.seed, Purpose::Flowers, 46.0, 1), has_pumpkins }
    }

    /// Gives the plant of a column that has no snow, and its height in blocks.
    pub fn choose(&self, column: &Column) -> Option<(Block, i32)> {
        let Column { x, z, top, cover, patch, .. } = *column;
        let mut chance = self.ground.chance(Purpose::Plants, x, z);
        if column.is_flooded() {
            return (top < WATER_TOP - 1 && chance.happens(patch * -0.3)).then_some((SEAGRASS, 1));
        }
        if top == WATER_TOP && cover != STONE && cover != SANDSTONE && patch > 0.6 && self.is_watered(x, z) {
            return chance.happens(0.45).then(|| (SUGAR_CANE, chance.between(2, 3)));
        }
        match (cover, column.biome) {
            (SAND, Biome::Desert) if chance.happens(0.008) && self.has_room(column) => {
                Some((CACTUS, chance.between(1, 3)))
            }
            (SAND, Biome::Desert) => chance.happens(0.006).then_some((DEAD_BUSH, 1)),
            (GRASS_BLOCK | PODZOL, _) => self.on_grass(column, &mut chance),
            _ => None,
        }
    }

    fn on_grass(&self, column: &Column, chance: &mut Chance) -> Option<(Block, i32)> {
        let (grass, in_beds, flowers): (f32, f32, &[Block]) = match column.biome {
            Biome::Plains => (0.2, 0.12, &[DANDELION, POPPY, OXEYE_DAISY, CORNFLOWER, AZURE_BLUET]),
            Biome::Meadow => (0.3, 0.3, &[CORNFLOWER, ALLIUM, DANDELION, OXEYE_DAISY, POPPY]),
            Biome::FlowerForest => (0.08, 0.4, &[ALLIUM, POPPY, AZURE_BLUET, CORNFLOWER, LILY_OF_THE_VALLEY]),
            Biome::Taiga => (0.06, 0.2, &[FERN]),
            _ => (0.1, 0.06, &[POPPY, LILY_OF_THE_VALLEY, DANDELION]),
        };
        let bed = self.flowers.at(self.ground.corner.0 + column.x, self.ground.corner.1 + column.z);
        if self.has_pumpkins && column.patch > 0.3 && chance.happens(0.08) {
            Some((PUMPKIN, 1))
        } else if chance.happens(in_beds * (0.05 + ramp(bed, 0.25, 0.75))) {
            // Neighbours are mostly of one kind.
            let kind = ((column.site.grove + 2.0) * 6.0 + chance.fraction() * 1.3) as usize;
            Some((flowers[kind % flowers.len()], 1))
        } else if column.biome == Biome::Taiga && chance.happens(0.07) {
            Some((if chance.happens(0.02) { MOSSY_COBBLESTONE } else { FERN }, 1))
        } else if bed < -0.6 && chance.happens(grass * 0.4) {
            Some((TALL_GRASS, 2))
        } else {
            chance.happens(grass * (1.0 - column.patch * 0.8)).then_some((SHORT_GRASS, 1))
        }
    }

    fn is_watered(&self, x: i32, z: i32) -> bool {
        let mut beside = SIDES.iter().map(|side| self.ground.column(x + side.0, z + side.1));
        beside.any(|column| column.is_flooded() && !column.biome.is_snowy())
    }

    /// A cactus breaks beside any solid block. Keeping to the dark squares of a chessboard keeps two apart.
    fn has_room(&self, column: &Column) -> bool {
        let mut beside = SIDES.iter().map(|side| self.ground.column(column.x + side.0, column.z + side.1));
        (column.x + column.z) % 2 == 0 && beside.all(|other| other.top <= column.top && other.cover == SAND)
    }
}
