use mortar_data::{BlockPos, DVec3, Error, Result};
use mortar_nav::{Area, Field, Point};
use mortar_world::check_lengths;

use super::MAX_KEY_BYTES;
use crate::{
    PluginState,
    bindings::mortar::plugin::{
        columns::Vectors,
        fields::{Host, Samples, StepCosts},
        types,
    },
    context::{Answer, Context, check_size, over_limit},
};

/// With `field-cells`, this bounds the solving that can fall due in one tick, and so how long the tick may wait.
const MOST_FIELDS: usize = 16;
/// Copying a tile that is shared, and hashing it for the next save.
const FUEL_PER_TILE_CHANGED: usize = 4_000;
/// The list of a field's tiles is copied for the undo.
const FUEL_PER_TILE_LISTED: usize = 10;
/// This is less than solving takes, since the work is done off the tick.
const FUEL_PER_CELL_SOLVED: usize = 8;
const FUEL_PER_GOAL: usize = 100;
const FUEL_PER_SAMPLE: usize = 40;

impl Host for Context {
    fn set_box(&mut self, key: String, corner: types::BlockPos, opposite: types::BlockPos) -> Answer<()> {
        self.writing(key.len(), |this| {
            check_size("a field's key", key.len(), MAX_KEY_BYTES)?;
            let area = area_between(corner, opposite)?;
            if field(this.plugin(), &key).is_ok_and(|field| field.area() == area) {
                return Ok(());
            }
            check_field_room(this, &key, area)?;
            this.meter.add_debt(area.tiles() * FUEL_PER_TILE_CHANGED);
            keep_fields(this);
            let entry = this.plugin_mut().fields.entry(key);
            entry.and_modify(|field| field.set_area(area)).or_insert_with(|| Field::new(area));
            Ok(())
        })
    }

    fn set_costs(
        &mut self,
        key: String,
        corner: types::BlockPos,
        opposite: types::BlockPos,
        costs: StepCosts,
    ) -> Answer<()> {
        let StepCosts { west, east, down, up, north, south } = &costs;
        let ways = [west, east, down, up, north, south].map(Vec::as_slice);
        self.writing(key.len() + ways.iter().map(|costs| size_of_val(*costs)).sum::<usize>(), |this| {
            let (area, part) = (field(this.plugin(), &key)?.area(), area_between(corner, opposite)?);
            if !area.encloses(part) {
                return Err(Error::Invalid(format!("{part} is not all in the box of the field `{key}`, {area}")));
            }
            if let Some(costs) = ways.iter().find(|costs| ![0, part.cells()].contains(&costs.len())) {
                let (cells, given) = (part.cells(), costs.len());
                return Err(Error::Invalid(format!("{part} has {cells} cells, and a list of costs has {given}")));
            }
            this.meter.add_debt(part.tiles() * FUEL_PER_TILE_CHANGED + area.tiles() * FUEL_PER_TILE_LISTED);
            keep_fields(this);
            this.plugin_mut().fields.entry(key).and_modify(|field| field.set_costs(part, ways));
            Ok(())
        })
    }

    fn solve(&mut self, key: String, goals: Vec<types::BlockPos>) -> Answer<u64> {
        self.writing(key.len() + goals.len() * FUEL_PER_GOAL, |this| {
            let mut field = field(this.plugin(), &key)?.clone();
            if let Some(due_tick) = field.due_tick() {
                return Err(Error::OverLimit(format!("the field `{key}` is being solved until tick {due_tick}")));
            }
            this.meter.add_debt(field.area().counted_cells() as usize * FUEL_PER_CELL_SOLVED);
            let (goals, tick) = (goals.into_iter().map(point_of).collect(), this.core.universe.tick());
            let due_tick = field.solve(goals, tick, &mut this.core.solver);
            keep_fields(this);
            this.plugin_mut().fields.insert(key, field);
            Ok(due_tick)
        })
    }

    fn sample(&mut self, key: String, points: Vectors) -> Answer<Samples> {
        let Vectors { xs, ys, zs } = points;
        self.reading(key.len() + xs.len().max(ys.len()).max(zs.len()) * FUEL_PER_SAMPLE, |this| {
            check_lengths(xs.len(), ys.len())?;
            check_lengths(xs.len(), zs.len())?;
            if let Some(value) = [&xs, &ys, &zs].into_iter().find_map(|all| all.iter().find(|at| !at.is_finite())) {
                return Err(Error::Invalid(format!("a point must be finite, not {value}")));
            }
            let sample = field(this.plugin(), &key)?.sampler();
            // In two short loops, the processor can wait for many reads of the field at once.
            let cells = xs.iter().zip(&ys).zip(&zs).map(|((&x, &y), &z)| BlockPos::containing(DVec3::new(x, y, z)));
            let cells: Vec<BlockPos> = cells.collect();
            let (mut distances, mut steps) = (vec![0; cells.len()], vec![0; cells.len()]);
            for ((distance, step), BlockPos { x, y, z }) in distances.iter_mut().zip(&mut steps).zip(cells) {
                (*distance, *step) = sample([x, y, z]);
            }
            Ok(Samples { distances, steps })
        })
    }

    fn remove(&mut self, key: String) -> wasmtime::Result<()> {
        self.begin_write(key.len())?;
        keep_fields(self);
        self.plugin_mut().fields.remove(&key);
        Ok(())
    }
}

fn field<'a>(plugin: &'a PluginState, key: &str) -> Result<&'a Field> {
    plugin.fields.get(key).ok_or_else(|| Error::NotFound(format!("there is no field `{key:.80}`")))
}

/// Keeps a copy of the fields for the undo, once in a call and before the first change. The copy shares all that is
/// large.
fn keep_fields(context: &mut Context) {
    if !std::mem::replace(&mut context.pending.has_kept_fields, true) {
        let before = context.plugin().fields.clone();
        context.on_undo(move |plugin| plugin.fields = before);
    }
}

fn check_field_room(context: &Context, key: &str, area: Area) -> Result<()> {
    let (plugin, field) = (context.plugin(), field(context.plugin(), key).ok());
    if field.is_none() && plugin.fields.len() >= MOST_FIELDS {
        return Err(Error::OverLimit(format!("a plugin has at most {MOST_FIELDS} fields")));
    }
    let before = field.map_or(0, |field| field.counted_cells_with(field.area()));
    let after = field.map_or(area.counted_cells(), |field| field.counted_cells_with(area));
    // Shrinking is always allowed, so that a plugin can get back under a limit that was lowered.
    if after > before && plugin.field_cells() - before + after > context.limits.field_cells {
        return Err(over_limit("cells in fields", "field-cells", context.limits.field_cells));
    }
    Ok(())
}

fn area_between(corner: types::BlockPos, opposite: types::BlockPos) -> Result<Area> {
    Area::between(point_of(corner), point_of(opposite)).map_err(Error::Invalid)
}

fn point_of(types::BlockPos { x, y, z }: types::BlockPos) -> Point {
    [x, y, z]
}
