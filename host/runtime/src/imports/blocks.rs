use mortar_data::{BlockBox, BlockState, Chunk, Error, Result, WorldId};
use mortar_rules::{
    blocks::{alterations, random_ticks, update_box, with_surroundings},
    building,
};
use mortar_world::{EntityId, Universe, check_lengths};

use super::{
    FUEL_PER_LOOKUP, generated::owe_if_remote, players::FUEL_PER_INVENTORY, slots_for_guest, slots_from_guest,
    slots_fuel,
};
use crate::{
    bindings::{
        block_state,
        mortar::plugin::{
            blocks::{BlockInfo, Host, Sign, SignText},
            types::{BlockChange, BlockPos, ItemStack, Vec3},
        },
    },
    context::{Answer, Context, Pending, over_limit},
};

const MOST_BLOCKS: u64 = 1 << 22;
const MOST_BLOCKS_UPDATED: u64 = 1 << 15;
const FUEL_PER_BLOCK_UPDATED: usize = 400;
/// Each kind that `random-ticks` is given, and each block that it returns, costs this much.
const FUEL_PER_KIND: usize = 50;
const FUEL_PER_BLOCK_READ: usize = 8;
const FUEL_PER_BLOCK_WRITTEN: usize = 20;
/// A chunk may have to be loaded, or a section copied.
const FUEL_PER_CHUNK: usize = 10_000;
const FUEL_PER_SIGN: usize = 4_000;

impl Host for Context {
    fn state_of(&mut self, name: String) -> Answer<u16> {
        self.reading(FUEL_PER_LOOKUP + name.len(), |_| Ok(BlockState::parse(&name)?.id()))
    }

    fn info(&mut self, block: u16) -> Answer<BlockInfo> {
        self.reading(FUEL_PER_LOOKUP, |_| {
            let block = block_state(block)?;
            let solid = !block.collision_boxes().is_empty();
            Ok(BlockInfo { name: block.to_string(), hardness: block.hardness(), solid, fluid: block.is_fluid() })
        })
    }

    fn collision_boxes(&mut self, block: u16) -> Answer<Vec<(Vec3, Vec3)>> {
        self.reading(FUEL_PER_LOOKUP, |_| {
            let corner = |at: &[f32]| Vec3 { x: at[0].into(), y: at[1].into(), z: at[2].into() };
            Ok(block_state(block)?.collision_boxes().iter().map(|at| (corner(&at[..3]), corner(&at[3..]))).collect())
        })
    }

    fn blast_resistance(&mut self, block: u16) -> Answer<f32> {
        self.reading(0, |_| Ok(block_state(block)?.blast_resistance()))
    }

    fn digging_speed(&mut self, item: String, block: u16) -> Answer<f32> {
        self.reading(3 * FUEL_PER_LOOKUP + super::item_fuel(&item), |_| {
            Ok(mortar_data::ItemStack::parse(&item, 1)?.digging_speed(block_state(block)?).min(f32::MAX.into()) as f32)
        })
    }

    fn get_block(&mut self, world: u32, position: BlockPos) -> Answer<u16> {
        owe_if_remote(self, world, position.into());
        let fuel = fuel_to_reach(&mut self.pending, world, position.into());
        self.reading(fuel, |this| Ok(open_chunk(this.universe(), world, position.into())?.get(position.into()).id()))
    }

    fn get_blocks(&mut self, world: u32, corner: BlockPos, opposite: BlockPos) -> Answer<Vec<u16>> {
        let area = prepare_box(self, world, [corner, opposite], FUEL_PER_BLOCK_READ)?;
        self.reading(0, |this| {
            let (area, blocks) = (area?, this.universe().worlds.blocks(WorldId(world))?);
            let mut states = vec![0; area.volume() as usize];
            for (pos, part) in area.by_chunk() {
                let chunk = blocks.chunk(pos);
                part.positions().for_each(|block| states[area.index_of(block)] = chunk.get(block).id());
            }
            Ok(states)
        })
    }

    fn highest_block(&mut self, world: u32, x: i32, z: i32) -> Answer<Option<i32>> {
        let column = mortar_data::BlockPos::new(x, 0, z);
        owe_if_remote(self, world, column);
        let fuel = fuel_to_reach(&mut self.pending, world, column);
        self.reading(1_000 + fuel, |this| Ok(open_chunk(this.universe(), world, column)?.top(x, z)))
    }

    fn set_block(&mut self, world: u32, position: BlockPos, block: u16) -> Answer<()> {
        self.writing(500, |this| {
            let block = block_state(block)?;
            write_box(this, WorldId(world), BlockBox::between(position.into(), position.into())?, |_| block)
        })
    }

    fn set_blocks(&mut self, world: u32, corner: BlockPos, opposite: BlockPos, blocks: Vec<u16>) -> Answer<()> {
        let area = prepare_box(self, world, [corner, opposite], FUEL_PER_BLOCK_WRITTEN)?;
        self.writing(blocks.len() * 2, |this| {
            let area = area?;
            check_lengths(area.volume() as usize, blocks.len())?;
            let states = blocks.into_iter().map(block_state).collect::<Result<Vec<_>>>()?;
            write_box(this, WorldId(world), area, |pos| states[area.index_of(pos)])
        })
    }

    fn fill(&mut self, world: u32, corner: BlockPos, opposite: BlockPos, block: u16) -> Answer<()> {
        let area = prepare_box(self, world, [corner, opposite], FUEL_PER_BLOCK_WRITTEN)?;
        self.writing(0, |this| {
            let block = block_state(block)?;
            write_box(this, WorldId(world), area?, |_| block)
        })
    }

    fn chest_items(&mut self, world: u32, position: BlockPos) -> Answer<Vec<Option<ItemStack>>> {
        owe_if_remote(self, world, position.into());
        self.reading(FUEL_PER_INVENTORY, |this| {
            let slots = this.universe().worlds.chest_items(WorldId(world), position.into())?;
            this.meter.add_debt(slots.iter().flatten().map(super::components_fuel).sum());
            Ok(slots_for_guest(&slots))
        })
    }

    fn set_chest_items(&mut self, world: u32, position: BlockPos, slots: Vec<Option<ItemStack>>) -> Answer<()> {
        owe_if_remote(self, world, position.into());
        let fuel = slots_fuel(&slots);
        self.writing(FUEL_PER_INVENTORY + fuel, |this| {
            // Items cost memory and disk for good, as new sections do.
            spend_new_sections(this, fuel as u64 / 16_384 + 1)?;
            this.universe().worlds.set_chest_items(WorldId(world), position.into(), slots_from_guest(slots)?)
        })
    }

    fn request_break(&mut self, world: u32, position: BlockPos, actor: Option<u64>) -> Answer<()> {
        self.writing(2_000, |this| {
            spend_on_request(this, WorldId(world), position)?;
            building::request_break(this.universe(), WorldId(world), position.into(), actor.map(EntityId))
        })
    }

    fn request_place(&mut self, change: BlockChange) -> Answer<()> {
        self.writing(2_000, |this| {
            spend_on_request(this, WorldId(change.in_world), change.position)?;
            building::request_place(this.universe(), change.try_into()?)
        })
    }

    fn get_sign(&mut self, world: u32, position: BlockPos) -> Answer<Option<Sign>> {
        owe_if_remote(self, world, position.into());
        let fuel = fuel_to_reach(&mut self.pending, world, position.into());
        self.reading(FUEL_PER_SIGN + fuel, |this| {
            let side = |mortar_data::SignText { lines, colour, is_glowing }| SignText {
                lines: lines.into(),
                colour: colour.name().to_owned(),
                glowing: is_glowing,
            };
            let sign = this.core.universe.worlds.sign(WorldId(world), position.into())?;
            Ok(sign.map(|sign| Sign { front: side(sign.front), back: side(sign.back), waxed: sign.is_waxed }))
        })
    }

    fn set_sign(&mut self, world: u32, position: BlockPos, sign: Sign) -> Answer<()> {
        owe_if_remote(self, world, position.into());
        let fuel = [&sign.front, &sign.back].map(|side| super::strings_fuel(&side.lines) + side.colour.len());
        self.writing(FUEL_PER_CHUNK + FUEL_PER_SIGN + fuel[0] + fuel[1], |this| {
            let side = |SignText { lines, colour, glowing }| -> Result<_> {
                let (lines, colour) = (mortar_world::check_sign_lines(lines)?, mortar_data::DyeColour::parse(&colour)?);
                Ok(mortar_data::SignText { lines, colour, is_glowing: glowing })
            };
            let sign = mortar_data::Sign { front: side(sign.front)?, back: side(sign.back)?, is_waxed: sign.waxed };
            // Text costs memory and disk for good, as new sections do.
            spend_new_sections(this, 1)?;
            this.universe().worlds.set_sign(WorldId(world), position.into(), sign)
        })
    }

    fn container_items(&mut self, world: u32, position: BlockPos) -> Answer<Vec<Option<ItemStack>>> {
        owe_if_remote(self, world, position.into());
        let fuel = fuel_to_reach(&mut self.pending, world, position.into());
        self.reading(FUEL_PER_LOOKUP + fuel, |this| {
            open_chunk(this.universe(), world, position.into())?;
            let slots = this.universe().worlds.container_items(WorldId(world), position.into());
            this.meter
                .add_debt(slots.iter().flatten().map(|it| FUEL_PER_LOOKUP / 2 + super::components_fuel(it)).sum());
            Ok(slots_for_guest(&slots))
        })
    }

    fn set_container_items(&mut self, world: u32, position: BlockPos, slots: Vec<Option<ItemStack>>) -> Answer<()> {
        owe_if_remote(self, world, position.into());
        let (fuel, reach) = (slots_fuel(&slots), fuel_to_reach(&mut self.pending, world, position.into()));
        self.writing(FUEL_PER_INVENTORY + fuel + reach, |this| {
            // Items cost memory and disk for good, but a furnace that goes on smelting takes no more of either.
            let is_new =
                open_chunk(this.universe(), world, position.into())?.block_entities.get(position.into()).is_none();
            spend_new_sections(this, fuel as u64 / 16_384 + u64::from(is_new))?;
            this.universe().worlds.set_container_items(WorldId(world), position.into(), slots_from_guest(slots)?)
        })
    }

    fn update_blocks(&mut self, world: u32, corner: BlockPos, opposite: BlockPos) -> Answer<()> {
        self.begin_write(0)?;
        let area = match BlockBox::between(corner.into(), opposite.into()).map(BlockBox::volume) {
            Ok(volume) if volume > MOST_BLOCKS_UPDATED => {
                Err(Error::Invalid(format!("at most {MOST_BLOCKS_UPDATED} blocks are updated at once, not {volume}")))
            }
            _ => prepare_box(self, world, [corner, opposite], 0)?,
        };
        let fuel = area.as_ref().map_or(0, |&area| {
            let around = with_surroundings(area);
            let reached = around.by_chunk().map(|(_, part)| fuel_to_reach(&mut self.pending, world, part.min()));
            reached.sum::<usize>() + around.volume() as usize * FUEL_PER_BLOCK_UPDATED
        });
        self.writing(fuel, |this| {
            let area = area?;
            // Fences that join up are written.
            spend_sections(this, WorldId(world), area)?;
            update_box(this.universe(), WorldId(world), area);
            Ok(())
        })
    }

    fn request_replace(&mut self, change: BlockChange, replaced: u16) -> Answer<()> {
        self.writing(2_000, |this| {
            spend_on_request(this, WorldId(change.in_world), change.position)?;
            alterations::request_replace(this.universe(), change.try_into()?, block_state(replaced)?)
        })
    }

    fn random_ticks(&mut self, world: u32, kinds: Vec<u16>) -> Answer<Vec<(BlockPos, u16)>> {
        self.begin_read(kinds.len() * FUEL_PER_KIND)?;
        let (world, players) = (WorldId(world), self.core.universe.players.online().count());
        let chunks = random_ticks::chunks_in_turn(&self.core.universe, world);
        self.reading(players * FUEL_PER_LOOKUP + chunks.len() * FUEL_PER_CHUNK, |this| {
            this.core.universe.worlds.get(world)?;
            let kinds = kinds.into_iter().map(|kind| Ok(block_state(kind)?.block())).collect::<Result<_>>()?;
            let mut picked = Vec::new();
            for chunk in chunks {
                picked.extend(random_ticks::pick(&this.core.universe, world, chunk, &kinds, this.core.seed)?);
            }
            this.meter.add_debt(picked.len() * FUEL_PER_KIND);
            Ok(picked.into_iter().map(|(position, block)| (position.into(), block.id())).collect())
        })
    }

    fn harvests(&mut self, item: String, block: u16) -> Answer<bool> {
        self.reading(super::item_fuel(&item), |_| {
            let is_bare_hand = mortar_data::Item::parse(&item) == Ok(mortar_data::Item::AIR);
            let tool =
                if is_bare_hand { mortar_data::Item::AIR } else { mortar_data::ItemStack::parse(&item, 1)?.item };
            Ok(tool.harvests(block_state(block)?))
        })
    }
}

/// Returns the fuel for the call's first read in a chunk, since reading one block brings its whole chunk into memory.
pub(super) fn fuel_to_reach(pending: &mut Pending, world: u32, position: mortar_data::BlockPos) -> usize {
    if pending.chunks_read.insert((world, position.chunk())) { FUEL_PER_CHUNK / 4 } else { 0 }
}

fn open_chunk(universe: &mut Universe, world: u32, position: mortar_data::BlockPos) -> Result<&Chunk> {
    let blocks = universe.worlds.blocks(WorldId(world))?;
    blocks.check_chunk_open(position.chunk())?;
    Ok(blocks.chunk(position.chunk()))
}

/// Checks a box, pays for it, and loads its chunks with an eye on the clock, since that can be slow.
fn prepare_box(
    context: &mut Context,
    world: u32,
    [a, b]: [BlockPos; 2],
    fuel_per_block: usize,
) -> wasmtime::Result<Result<BlockBox>> {
    context.begin_read(0)?;
    let area = match BlockBox::between(a.into(), b.into()) {
        Ok(area) if area.volume() <= MOST_BLOCKS => area,
        Ok(area) => {
            return Ok(Err(Error::Invalid(format!("a box has at most {MOST_BLOCKS} blocks, not {}", area.volume()))));
        }
        Err(error) => return Ok(Err(error)),
    };
    context.meter.charge(area.volume() as usize * fuel_per_block)?;
    for (pos, part) in area.by_chunk() {
        owe_if_remote(context, world, part.min());
        context.meter.charge(FUEL_PER_CHUNK)?;
        if let Err(error) =
            context.universe().worlds.blocks(WorldId(world)).and_then(|blocks| blocks.check_chunk_open(pos))
        {
            return Ok(Err(error));
        }
    }
    Ok(Ok(area))
}

fn write_box(
    context: &mut Context,
    world: WorldId,
    area: BlockBox,
    state_at: impl Fn(mortar_data::BlockPos) -> BlockState,
) -> Result<()> {
    spend_sections(context, world, area)?;
    context.universe().worlds.set_blocks(world, area, state_at)
}

fn spend_on_request(context: &mut Context, world: WorldId, position: BlockPos) -> Result<()> {
    context.spend_events(1)?;
    spend_sections(context, world, BlockBox::between(position.into(), position.into())?)
}

/// Takes from the allowance of new sections. A section's first write costs memory and disk for good, so a plugin's
/// spread over the map has a pace.
fn spend_sections(context: &mut Context, world: WorldId, area: BlockBox) -> Result<()> {
    context.pending.chunks_lit.clear();
    area.by_chunk().for_each(|(_, part)| owe_if_remote(context, world.0, part.min()));
    let blocks = &context.core.universe.worlds.get(world)?.blocks;
    let new = area.by_chunk().map(|(_, part)| blocks.unwritten_sections(part)).sum::<u32>();
    spend_new_sections(context, new.into())
}

pub(super) fn spend_new_sections(context: &mut Context, count: u64) -> Result<()> {
    let left = context.allowances.new_sections.checked_sub(count);
    context.allowances.new_sections =
        left.ok_or_else(|| over_limit("new sections", "new-sections", context.limits.new_sections))?;
    context.meter.add_debt(count as usize * FUEL_PER_CHUNK);
    Ok(())
}
