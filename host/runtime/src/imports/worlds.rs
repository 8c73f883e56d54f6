use mortar_data::{Dimension, Result, WorldId};
use mortar_rules::worlds;

use super::{blocks::spend_new_sections, files::data_path};
use crate::{
    bindings::mortar::plugin::worlds::{Host, Template, WorldInfo},
    context::{Answer, Context, over_limit},
};

const FUEL_PER_NEW_WORLD: usize = 200_000;
/// Worlds are found by looking at each.
const FUEL_PER_WORLD: usize = 20;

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
        self.writing(FUEL_PER_NEW_WORLD + name.len() + path_bytes, |this| Ok(create_world(this, &name, from)?.0))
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
            let inside = this.core.universe.entities.awake().filter(|(_, body)| body.world == WorldId(id));
            Ok(this.ids(inside.map(|(index, _)| index).collect()))
        })
    }
}

fn create_world(context: &mut Context, name: &str, from: Template) -> Result<WorldId> {
    let owned = context.core.universe.worlds.iter().filter(|(_, world)| world.info.owner == Some(context.me)).count();
    if owned as u64 >= context.limits.worlds {
        return Err(over_limit("worlds", "worlds", context.limits.worlds));
    }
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
