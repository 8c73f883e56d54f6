use mortar_data::{
    BlockPos, BlockState, ChunkPos, DATA_VERSION, DVec3, Difficulty, Dimension, GameRule, Weather, WorldId,
};
use mortar_runtime::save::GeneratorFile;
use mortar_world::{Access, Generation, Source, WorldInfo, save::SavedWorld};

use super::{Persist, persist_enum, persist_id, persist_name, persist_struct};
use crate::{SAVE_FORMAT_VERSION, schema::v2};

/// The row `header` holds what the worlds and the runtime each save whole.
#[derive(Debug)]
pub struct Header {
    pub world: mortar_world::save::Header,
    pub runtime: mortar_runtime::save::Header,
}

impl Persist for Header {
    type Stored = v2::Header;

    fn store(&self) -> Self::Stored {
        let mortar_world::save::Header {
            tick,
            worlds,
            worlds_made,
            main_world,
            client_tick,
            access,
            columns,
            requests,
            block_updates,
            leases,
            paused_leases,
        } = &self.world;
        let mortar_runtime::save::Header { seed, console_lines } = &self.runtime;
        v2::Header {
            format: SAVE_FORMAT_VERSION,
            data_version: DATA_VERSION,
            seed: *seed,
            tick: *tick,
            client_tick: *client_tick,
            worlds: worlds.store(),
            worlds_made: *worlds_made,
            main_world: main_world.store(),
            access: access.store(),
            columns: columns.store(),
            requests: requests.store(),
            block_updates: block_updates.store(),
            console_lines: console_lines.store(),
            leases: leases.store(),
            paused_leases: paused_leases.store(),
        }
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        let world = mortar_world::save::Header {
            tick: stored.tick,
            worlds: Persist::load(stored.worlds, data_version)?,
            worlds_made: stored.worlds_made,
            main_world: WorldId(stored.main_world),
            client_tick: stored.client_tick,
            access: Persist::load(stored.access, data_version)?,
            columns: Persist::load(stored.columns, data_version)?,
            requests: Persist::load(stored.requests, data_version)?,
            block_updates: Persist::load(stored.block_updates, data_version)?,
            leases: Persist::load(stored.leases, data_version)?,
            paused_leases: Persist::load(stored.paused_leases, data_version)?,
        };
        let console_lines = Persist::load(stored.console_lines, data_version)?;
        Ok(Self { world, runtime: mortar_runtime::save::Header { seed: stored.seed, console_lines } })
    }
}

persist_id!(WorldId => WorldId);
persist_struct!(Access => Access { is_whitelist_on, imported, groups, banned_addresses, mutes });
persist_struct!(SavedWorld => World { id, info, difference, built_on });
persist_struct!(WorldInfo => WorldInfo {
    name, owner, source, spawn, day_time, day_runs, dimension, difficulty, weather, weather_ticks_left, rules,
});
persist_name!(@fixed Weather, GameRule);
persist_enum!(Source => Source { Empty, Flat, File(path), Generated(generation) });
persist_struct!(Generation => Generation { plugin, version, fingerprint, data_version, seed, spawn, made_by });
persist_enum!(Dimension => Dimension { Overworld, Nether, End });
persist_enum!(Difficulty => Difficulty { Peaceful, Easy, Normal, Hard });
persist_struct!(BlockPos => BlockPos { x, y, z });
persist_struct!(ChunkPos => ChunkPos { x, z });

impl Persist for GeneratorFile {
    type Stored = v2::Generator;

    fn store(&self) -> Self::Stored {
        v2::Generator { file: self.bytes.to_vec() }
    }

    fn load(stored: Self::Stored, _: i32) -> Result<Self, String> {
        Ok(Self::new(&stored.file))
    }
}

impl Persist for DVec3 {
    type Stored = v2::Vec3;

    fn store(&self) -> Self::Stored {
        self.to_array()
    }

    fn load(stored: Self::Stored, _: i32) -> Result<Self, String> {
        Ok(Self::from_array(stored))
    }
}

impl Persist for BlockState {
    type Stored = v2::BlockState;

    fn store(&self) -> Self::Stored {
        self.to_string()
    }

    fn load(text: Self::Stored, data_version: i32) -> Result<Self, String> {
        Self::parse_at(&text, data_version).map_err(|unknown| unknown.to_string())
    }
}
