use mortar_data::{BlockBox, Difficulty, Dimension, GameRule, Result, WorldId};
use mortar_rules::{footing, worlds};
use mortar_world::check_position;

use super::{
    FUEL_PER_VALUE,
    blocks::{fuel_to_reach, spend_new_sections},
    files::data_path,
    generated::{self, check_world_room, owe_if_remote},
};
use crate::{
    bindings::mortar::plugin::{
        types::{BlockPos, Vec3},
        worlds::{Generation, Host, Light, Template, Weather, WorldInfo, WorldSettings},
    },
    context::{Answer, Context},
};

const FUEL_PER_NEW_WORLD: usize = 200_000;
/// Worlds are found by looking at each.
const FUEL_PER_WORLD: usize = 20;
/// A rule's name is read in any spelling.
const FUEL_PER_RULE: usize = 2_000;
/// A chunk's light is worked out from the nine chunks around it.
const FUEL_PER_LIT_CHUNK: usize = 4_000_000;
/// A search for ground that finds none at once may look at thousands of columns.
const FUEL_PER_WIDE_SEARCH: usize = 20_000_000;

impl Host for Context {
    fn current_tick(&mut self) -> wasmtime::Result<u64> {
        self.begin_read(0)?;
        Ok(self.universe().tick())
    }

    fn main_world(&mut self) -> wasmtime::Result<u32> {
        self.begin_read(0)?;
        Ok(self.universe().worlds.main().0)
    }

    fn find(&mut self, name: String) -> wasmtime::Result<Option<u32>> {
        self.begin_read(name.len() + self.core.universe.worlds.iter().count() * FUEL_PER_WORLD)?;
        Ok(self.universe().worlds.find(&name).map(|id| id.0))
    }

    fn info(&mut self, id: u32) -> Answer<WorldInfo> {
        self.reading(500, |this| {
            let info = &this.core.universe.worlds.get(WorldId(id))?.info;
            Ok(WorldInfo {
                name: info.name.clone(),
                owner: this.core.owner_name(info.owner),
                spawn: info.spawn.into(),
                day_time: info.day_time,
                difficulty: info.difficulty.name().to_owned(),
            })
        })
    }

    fn create(&mut self, name: String, from: Template) -> Answer<u32> {
        let path_bytes = if let Template::File(path) = &from { path.len() } else { 0 };
        self.writing(FUEL_PER_NEW_WORLD + name.len() + path_bytes, |this| {
            let id = create_world(this, &name, from)?;
            worlds::report(this.universe(), id, true);
            Ok(id.0)
        })
    }

    fn remove(&mut self, id: u32) -> Answer<()> {
        self.writing(FUEL_PER_NEW_WORLD, |this| {
            let info = &this.core.universe.worlds.get(WorldId(id))?.info;
            if info.owner != Some(this.me) {
                return Err(this.not_mine(&format!("the world {}", info.name), info.owner));
            }
            this.charge_scan();
            worlds::remove_world(this.universe(), WorldId(id))
        })
    }

    fn set_day_time(&mut self, id: u32, day_time: u64, running: bool) -> Answer<()> {
        self.writing(500, |this| {
            this.universe().worlds.edit(WorldId(id), |info| (info.day_time, info.day_runs) = (day_time, running))
        })
    }

    fn set_dimension(&mut self, id: u32, dimension: String) -> Answer<()> {
        self.writing(500 + dimension.len(), |this| {
            let dimension = Dimension::parse(dimension.trim_start_matches("minecraft:"))?;
            this.universe().worlds.edit(WorldId(id), |info| info.dimension = dimension)
        })
    }

    fn entities_in(&mut self, id: u32) -> Answer<Vec<u64>> {
        self.reading(0, |this| {
            this.core.universe.worlds.get(WorldId(id))?;
            this.charge_scan();
            let ids = this.core.universe.entities.ids_in(WorldId(id));
            this.meter.add_debt(ids.len() * FUEL_PER_VALUE);
            Ok(ids)
        })
    }

    fn all(&mut self) -> wasmtime::Result<Vec<u32>> {
        self.begin_read(self.core.universe.worlds.iter().count() * FUEL_PER_WORLD)?;
        Ok(self.universe().worlds.iter().map(|(id, _)| id.0).collect())
    }

    fn settings(&mut self, id: u32) -> Answer<WorldSettings> {
        self.reading(500, |this| {
            let info = &this.core.universe.worlds.get(WorldId(id))?.info;
            let dimension = info.dimension.name().to_owned();
            Ok(WorldSettings {
                dimension,
                day_runs: this.core.universe.worlds.day_runs(WorldId(id)),
                weather: info.weather.into(),
            })
        })
    }

    fn set_spawn(&mut self, id: u32, spawn: Vec3) -> Answer<()> {
        self.writing(500, |this| {
            check_position(spawn.into())?;
            this.universe().worlds.edit(WorldId(id), |info| info.spawn = spawn.into())
        })
    }

    fn set_weather(&mut self, id: u32, weather: Weather) -> Answer<()> {
        self.writing(500, |this| {
            this.universe()
                .worlds
                .edit(WorldId(id), |info| (info.weather, info.weather_ticks_left) = (weather.into(), None))
        })
    }

    fn set_difficulty(&mut self, id: u32, difficulty: String) -> Answer<()> {
        self.writing(500 + difficulty.len(), |this| {
            let difficulty = Difficulty::parse(&difficulty)?;
            this.universe().worlds.edit(WorldId(id), |info| info.difficulty = difficulty)
        })
    }

    fn biome_at(&mut self, id: u32, position: BlockPos) -> Answer<String> {
        let position = mortar_data::BlockPos::from(position);
        owe_if_remote(self, id, position);
        let fuel = fuel_to_reach(&mut self.pending, id, position);
        self.reading(500 + fuel, |this| {
            let world = this.core.universe.worlds.get(WorldId(id))?;
            world.blocks.check_open(BlockBox::between(position, position)?)?;
            Ok(world.blocks.chunk(position.chunk()).biome(position, world.info.dimension).to_string())
        })
    }

    fn light_at(&mut self, id: u32, position: BlockPos) -> Answer<Light> {
        let position = mortar_data::BlockPos::from(position);
        let is_first = self.pending.chunks_lit.insert((id, position.chunk()));
        self.reading(if is_first { FUEL_PER_LIT_CHUNK } else { 200 }, |this| {
            let world = this.core.universe.worlds.get(WorldId(id))?;
            world.blocks.check_open(BlockBox::between(position, position)?)?;
            let light = world.blocks.light(position);
            Ok(Light { sky: if world.info.dimension.has_sky_light() { light.sky } else { 0 }, block: light.block })
        })
    }

    fn safe_footing(&mut self, id: u32, near: Vec3) -> Answer<Option<Vec3>> {
        owe_if_remote(self, id, mortar_data::BlockPos::containing(near.into()));
        self.reading(FUEL_PER_NEW_WORLD / 10, |this| {
            let (worlds, near) = (&this.core.universe.worlds, near.into());
            worlds.get_open(WorldId(id))?;
            check_position(near)?;
            let found = footing::safe_footing(worlds, WorldId(id), near);
            let reach = found.map_or(f64::MAX, |found| (found - near).with_y(0.0).length());
            this.meter.add_debt(((reach * reach * 20_000.0) as usize).min(FUEL_PER_WIDE_SEARCH));
            Ok(found.map(Into::into))
        })
    }

    fn generate(&mut self, name: String, generation: Generation) -> Answer<u32> {
        generated::generate(self, &name, &generation)
    }

    fn rule(&mut self, id: u32, name: String) -> Answer<u32> {
        self.reading(FUEL_PER_RULE + name.len(), |this| {
            let worlds = &this.core.universe.worlds;
            worlds.get(WorldId(id))?;
            Ok(worlds.rule(WorldId(id), GameRule::parse_any(&name)?))
        })
    }

    fn set_usual_rules(&mut self, id: u32, rules: Vec<(String, u32)>) -> Answer<()> {
        self.writing(500 + rules.iter().map(|(name, _)| FUEL_PER_RULE + name.len()).sum::<usize>(), |this| {
            let parsed = rules.iter().map(|(name, value)| Ok((GameRule::parse_any(name)?, *value)));
            let (rules, me) = (parsed.collect::<Result<_>>()?, this.me);
            this.universe().worlds.set_usual_rules(WorldId(id), me, rules)
        })
    }
}

fn create_world(context: &mut Context, name: &str, from: Template) -> Result<WorldId> {
    check_world_room(context)?;
    let template = match from {
        Template::Empty => mortar_world::Template::empty(),
        Template::Flat => mortar_world::Template::flat(),
        Template::File(path) => {
            let path = data_path(context.plugin(), &path)?;
            context.meter.excuse(|| context.core.environment.template(&path))?
        }
        Template::CopyOf(original) => {
            // The copy shares these chunks in memory, but the save holds them again.
            let chunks = context.core.universe.worlds.get(WorldId(original))?.blocks.written_positions().len();
            spend_new_sections(context, chunks as u64)?;
            return context
                .meter
                .excuse(|| context.core.universe.worlds.copy(name, WorldId(original), Some(context.me)));
        }
    };
    context.core.universe.worlds.create(name, template, Some(context.me))
}
