//! Smelting. A furnace is known from the moment that someone opens it, until it is cold and nobody looks at it.

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use mortar_sdk::{Location, Window, crafting};
use serde::{Deserialize, Serialize};

use super::{Survival, harvest, key_of, palette, pass_over};
use crate::rules::furnace::{Charge, Fire, Slots};
use crate::rules::round_by_chance;

/// The others wait, and make up for the time when their turn comes.
const MOST_PER_TICK: usize = 64;
/// A furnace in land that cannot be read is tried again after this long.
const RETRY_TICKS: u64 = 200;
const FURTHEST_VIEWER: f64 = 12.0;

#[derive(Clone, Serialize, Deserialize)]
struct Furnace {
    world: WorldId,
    position: BlockPos,
    fire: Fire,
    /// The fire and the slots are as of this tick.
    as_of: u64,
    /// Nothing changes by itself before this tick.
    due: u64,
    /// These players have it open, the latest last.
    viewers: Vec<EntityId>,
    /// The result slot held this many of this item. What goes from there was taken, and earns experience.
    output: Option<(String, u8)>,
}

pub struct Furnaces(DurableMap<String, Furnace>);

impl Furnaces {
    pub fn open() -> Result<Self> {
        Ok(Self(DurableMap::open_whole("furnaces")?))
    }

    pub fn forget(&mut self, world: WorldId, position: BlockPos) {
        self.0.remove(&key_of(world, position));
    }

    pub fn count_lit(&self, world: WorldId) -> usize {
        self.0.values().filter(|furnace| furnace.world == world && furnace.fire.is_lit()).count()
    }
}

pub fn window_changed(survival: &mut Survival, player: EntityId, window: Window, is_open: bool) -> Result {
    let Window::Container((world, position)) = window else { return Ok(()) };
    let (key, now) = (key_of(world, position), worlds::current_tick());
    let is_new =
        || survival.lands.has(world) && survival.palette.at(world, position).is_ok_and(|it| it.name == "furnace");
    let mut furnace = match survival.furnaces.0.get(&key) {
        Some(known) => known.clone(),
        None if is_new() => {
            Furnace { world, position, fire: Fire::default(), as_of: now, due: now, viewers: Vec::new(), output: None }
        }
        None => return Ok(()),
    };
    furnace.viewers.retain(|&viewer| viewer != player);
    furnace.viewers.push(player);
    tend(survival, furnace, (!is_open).then_some(player), now);
    Ok(())
}

pub fn tick(survival: &mut Survival, now: u64) {
    let mut due: Vec<&Furnace> = survival.furnaces.0.values().filter(|furnace| furnace.due <= now).collect();
    due.sort_by_key(|furnace| furnace.due);
    let due: Vec<Furnace> = due.into_iter().take(MOST_PER_TICK).cloned().collect();
    due.into_iter().for_each(|furnace| tend(survival, furnace, None, now));
}

/// Brings a furnace up to date, lets a viewer go, and stores the furnace if there is more to do for it.
fn tend(survival: &mut Survival, mut furnace: Furnace, leaver: Option<EntityId>, now: u64) {
    let outcome = pass_over(smelt(survival, &mut furnace, now));
    // A window may have closed while the plugin was stopped.
    let (world, middle) = (furnace.world, furnace.position.bottom_centre());
    let is_near = |place: Location| place.in_world == world && place.position.distance(middle) <= FURTHEST_VIEWER;
    furnace.viewers.retain(|&viewer| Some(viewer) != leaver && entities::locate(viewer).is_ok_and(is_near));
    let wait = match outcome {
        None => survival.lands.has(furnace.world).then_some(RETRY_TICKS),
        Some(None) => None,
        // A viewer can change the slots at any time.
        Some(Some(_)) if !furnace.viewers.is_empty() => Some(1),
        Some(Some(ticks)) => furnace.fire.is_lit().then_some(ticks.into()),
    };
    match wait {
        Some(ticks) => drop(
            survival
                .furnaces
                .0
                .insert(key_of(furnace.world, furnace.position), Furnace { due: now + ticks, ..furnace }),
        ),
        None => survival.furnaces.forget(furnace.world, furnace.position),
    }
}

/// Runs the fire until now. Returns the ticks until its next change, unless the furnace is gone or out of use.
fn smelt(survival: &Survival, furnace: &mut Furnace, now: u64) -> Result<Option<u32>> {
    let (world, position) = (furnace.world, furnace.position);
    let block = survival.palette.at(world, position)?;
    if block.name != "furnace" {
        return Ok(None);
    } else if !survival.lands.has(world) {
        return palette::put(world, position, &block.with("lit", false)).map(|()| None);
    }
    let mut items = blocks::container_items(world, position)?.into_iter();
    let [input, fuel, output] = [(); 3].map(|()| items.next().flatten());
    let before = Slots { input, fuel, output };
    let (charge, mut fire, mut slots) = (charge_of(survival, &before)?, furnace.fire.clone(), before.clone());
    fire.run(&mut slots, &charge, now.saturating_sub(furnace.as_of).try_into().unwrap_or(u32::MAX));
    if slots != before {
        blocks::set_container_items(world, position, &[slots.input.clone(), slots.fuel.clone(), slots.output.clone()])?;
    }
    // Nothing below may fail, since the slots are written.
    reward_taker(survival, furnace, before.output.as_ref());
    if block.is("lit") != fire.is_lit() {
        pass_over(palette::put(world, position, &block.with("lit", fire.is_lit())));
    }
    let (flame, arrow) = fire.gauges();
    furnace.viewers.iter().for_each(|&viewer| _ = display::show_furnace(viewer, flame, arrow));
    let ticks = fire.ticks_to_change(&slots, &charge);
    (furnace.fire, furnace.as_of) = (fire, now);
    furnace.output = slots.output.map(|output| (output.item_name().to_owned(), output.count));
    Ok(Some(ticks))
}

fn charge_of(survival: &Survival, slots: &Slots) -> Result<Charge> {
    let product = slots.input.as_ref().map(|input| crafting::smelted(input.item_name())).transpose()?.flatten();
    let product = product.map(|product| names::stack_size(&product.item).map(|size| (product, size))).transpose()?;
    Ok(Charge {
        product,
        burn_ticks: slots.fuel.as_ref().map_or(0, |fuel| survival.cookbook.burn_ticks(fuel.item_name())),
    })
}

fn reward_taker(survival: &Survival, furnace: &Furnace, output: Option<&ItemStack>) {
    let (Some((item, count)), Some(&taker)) = (&furnace.output, furnace.viewers.last()) else { return };
    let taken = count.saturating_sub(output.map_or(0, |output| output.count));
    if taken > 0 {
        let points = f64::from(taken) * survival.cookbook.experience_for(item);
        harvest::give_experience(taker, round_by_chance(points, &mut Dice::from_stream()));
    }
}
