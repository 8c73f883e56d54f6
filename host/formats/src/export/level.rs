//! Writes a world's `level.dat`.

use mortar_data::{Biome, BlockPos, BlockState, DATA_VERSION, Difficulty, Dimension, GAME_VERSION, GameMode, Weather};
use mortar_nbt::{CompoundWriter, Value};

use crate::{compression::gzip, error::Cause};

/// This number marks a world as Anvil.
const ANVIL_VERSION: i32 = 19_133;

/// All of an exported world but its chunks.
pub struct Level {
    pub name: String,
    pub spawn: BlockPos,
    pub day_time: u64,
    pub difficulty: Difficulty,
    pub weather: Weather,
    /// It gives the biome of land that has none. The land is written as the overworld, which alone is tall enough.
    pub dimension: Dimension,
    /// The game fills each column beyond the chunks with these blocks, from the bottom of the world up.
    pub layers: Vec<BlockState>,
    /// The time of the export, in milliseconds since 1970.
    pub milliseconds: u64,
}

impl Level {
    pub(super) fn to_file(&self) -> Result<Vec<u8>, Cause> {
        let version = tags().int("Id", DATA_VERSION).string("Name", GAME_VERSION);
        let spawn = tags()
            .string("dimension", "minecraft:overworld")
            .value("pos", &Value::IntArray(vec![self.spawn.x, self.spawn.y, self.spawn.z]))
            .value("yaw", &Value::Float(0.0))
            .value("pitch", &Value::Float(0.0));
        let data_packs =
            tags().value("Enabled", &Value::List(vec!["vanilla".into()])).value("Disabled", &Value::List(Vec::new()));
        let data = tags()
            .int("DataVersion", DATA_VERSION)
            .int("version", ANVIL_VERSION)
            .compound("Version", version.string("Series", "main").flag("Snapshot", false))
            .string("LevelName", &self.name)
            .value("LastPlayed", &Value::Long(self.milliseconds.cast_signed()))
            // Without this, the game would choose a spawn of its own.
            .flag("initialized", true)
            .compound("spawn", spawn)
            .int("GameType", GameMode::Creative as i32)
            .flag("allowCommands", true)
            .value("Difficulty", &Value::Byte(self.difficulty as i8))
            .value("Time", &Value::Long(0))
            .value("DayTime", &Value::Long(self.day_time.cast_signed()))
            .flag("raining", self.weather != Weather::Clear)
            .flag("thundering", self.weather == Weather::Thunder)
            .compound("DataPacks", data_packs)
            .compound("DragonFight", tags().flag("NeedsStateScanning", true))
            .compound("WorldGenSettings", self.generation());
        gzip(&tags().compound("Data", data).into_document())
    }

    /// The overworld is flat, so that the game raises no hills of its own around the land. The rest is as usual.
    fn generation(&self) -> CompoundWriter {
        let layers = if self.layers.is_empty() { &[BlockState::AIR][..] } else { &self.layers[..] };
        let layer =
            |run: &[BlockState]| tags().string("block", &run[0].block().to_string()).int("height", run.len() as i32);
        let flat = tags()
            .string("biome", &Biome::usual_in(self.dimension).to_string())
            .list("layers", layers.chunk_by(|a, b| a == b).map(layer))
            .flag("features", false)
            .flag("lakes", false)
            .value("structure_overrides", &Value::List(Vec::new()));
        let noise = |settings, biomes| typed("noise").string("settings", settings).compound("biome_source", biomes);
        let generators = [
            ("overworld", typed("flat").compound("settings", flat)),
            ("the_nether", noise("minecraft:nether", typed("multi_noise").string("preset", "minecraft:nether"))),
            ("the_end", noise("minecraft:end", typed("the_end"))),
        ];
        let dimensions = generators.into_iter().fold(tags(), |all, (name, generator)| {
            all.compound(&format!("minecraft:{name}"), typed(name).compound("generator", generator))
        });
        let settings = tags().value("seed", &Value::Long(0)).flag("generate_features", false);
        settings.flag("bonus_chest", false).compound("dimensions", dimensions)
    }
}

fn tags() -> CompoundWriter {
    CompoundWriter::default()
}

fn typed(name: &str) -> CompoundWriter {
    tags().string("type", &format!("minecraft:{name}"))
}
