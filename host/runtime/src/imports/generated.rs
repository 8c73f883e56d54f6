//! Making generated worlds, and paying for the land in them that no worker makes ahead.

use mortar_data::{BlockPos, Result, WorldId};
use mortar_rules::worlds;
use mortar_world::{WorldInfo, is_remote};

use crate::{
    bindings::mortar::plugin::worlds::Generation,
    context::{Answer, Context, over_limit},
    generators,
};

/// The generator looks for a spawn, and makes the chunk there.
const FUEL_PER_GENERATED_WORLD: usize = 10_000_000;
/// The tick may have to wait while the chunk is made.
const FUEL_PER_REMOTE_CHUNK: usize = 500_000;

/// Runs the import `worlds.generate`.
pub(super) fn generate(context: &mut Context, name: &str, generation: &Generation) -> Answer<u32> {
    let &Generation { ref generator, seed, permanent } = generation;
    context.writing(name.len() + generator.len(), |this| {
        check_world_room(this)?;
        this.core.universe.worlds.check_free(name)?;
        this.meter.add_debt(FUEL_PER_GENERATED_WORLD);
        let template = generators::template_for(&mut this.core, generator, seed, Some(this.me))?;
        let id = this.core.universe.worlds.create(name, template, (!permanent).then_some(this.me))?;
        worlds::report(this.universe(), id, true);
        Ok(id.0)
    })
}

/// Fails if the plugin has all the worlds that it may. The permanent ones that it made count too.
pub(super) fn check_world_room(context: &Context) -> Result<()> {
    let counts = |info: &WorldInfo| match info.owner {
        Some(owner) => owner == context.me,
        None => info.source.generation().and_then(|it| it.made_by.as_deref()) == Some(context.plugin().name()),
    };
    let count = context.core.universe.worlds.iter().filter(|(_, world)| counts(&world.info)).count();
    if count as u64 >= context.limits.worlds {
        return Err(over_limit("worlds", "worlds", context.limits.worlds));
    }
    Ok(())
}

/// Owes the fuel for a call's first use of a block's chunk, if that is remote land of a generated world and was never changed.
pub(super) fn owe_if_remote(context: &mut Context, world: u32, block: BlockPos) {
    let (universe, id, pos) = (&context.core.universe, WorldId(world), block.chunk());
    if let Ok(world) = universe.worlds.get(id)
        && world.info.source.generation().is_some()
        && context.pending.chunks_generated.insert((id, pos))
        && !world.blocks.is_written(pos)
        && is_remote(universe, id, pos)
    {
        context.meter.add_debt(FUEL_PER_REMOTE_CHUNK);
    }
}
