//! `siege demo`: a shelter with a villager in it, and a horde outside.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Siege, Turn, campaign::Campaign, nursery::spawn_around};
use crate::rules::{
    breeding::Breed,
    cell::{Cell, Side},
    region::{Region, WORLD},
};

const ZOMBIES: usize = 40;
/// This is the distance from the middle to the hut's wall. The yard's follows.
const HUT: i32 = 3;
const YARD: i32 = 8;
const HUT_HEIGHT: i32 = 3;
const YARD_HEIGHT: i32 = 4;
/// This is the distance from the middle to the horde. That from the sender to the middle follows.
const HORDE_DISTANCE: i32 = 16;
const SITE_DISTANCE: i32 = 24;
const RINGS_SEARCHED: i32 = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Demo {
    pub villager: EntityId,
    since_tick: u64,
    /// The last breach that was told of.
    breach: Option<Cell>,
}

pub fn start(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (world, now) = (call.world, worlds::current_tick());
    let demo = siege.hordes.by_world.get(&world).and_then(|horde| horde.campaign.demo);
    if demo.is_some_and(|demo| entities::exists(demo.villager)) {
        fail!("A demo is under way. `siege stop` ends it.");
    }
    refuse_foreign_world::<Siege>(world)?;
    let sender = match call.sender {
        Some(player) => entities::info(player)?.position,
        None => worlds::info(world)?.spawn,
    };
    let Some((middle, away)) = find_site(world, Cell::of_feet(sender)) else {
        fail!("The demo needs {0} by {0} blocks of level, empty ground, and there is none near here.", 2 * YARD + 1);
    };
    let horde = siege.hordes.settle_in(world)?;
    build(world, middle)?;
    let villager = entities::spawn(world, "villager", middle.feet())?;
    let mut campaign = horde.campaign.edit();
    (campaign.demo, campaign.has_horde) = (Some(Demo { villager, since_tick: now, breach: None }), true);

    let camp = middle.offset(away.x * HORDE_DISTANCE, 0, away.z * HORDE_DISTANCE);
    spawn_around(
        Turn::of_command(&siege.config.settings, world),
        &mut horde.powers,
        Breed::PLAIN,
        ZOMBIES,
        camp.feet(),
    )?;
    Reply::text(format!(
        "A villager hides at {middle}, behind two walls, and {ZOMBIES} zombies are coming from {camp}.\n\
         Once it has fallen, they hunt you. &esiege status&r follows the digging, and &esiege stop&r ends it."
    ))
    .with_data(json!({ "villager": villager, "x": middle.x, "y": middle.y, "z": middle.z, "zombies": ZOMBIES }))
}

/// The middle of a site where nothing would be overwritten, and the side of it that is away from `near`.
fn find_site(world: WorldId, near: Cell) -> Option<(Cell, Side)> {
    let sides = [Side::SOUTH, Side::EAST, Side::NORTH, Side::WEST];
    (1..=RINGS_SEARCHED).flat_map(|ring| sides.map(|side| (ring * SITE_DISTANCE, side))).find_map(|(distance, side)| {
        let column = near.offset(side.x * distance, 0, side.z * distance);
        let middle = Cell { y: blocks::highest_block(world, column.x, column.z).ok()?? + 1, ..column };
        let site = Region::at(middle).grown(YARD, 1, YARD_HEIGHT);
        let states = blocks::get_blocks(world, site.low.into(), site.high.into()).ok()?;
        let (floor, above) = states.split_at((2 * YARD as usize + 1).pow(2));
        let is_level = !floor.contains(&blocks::AIR) && blocks::info(floor[floor.len() / 2]).ok()?.solid;
        (site.within(WORLD) == site && is_level && above.iter().all(|&state| state == blocks::AIR))
            .then_some((middle, side))
    })
}

fn build(world: WorldId, middle: Cell) -> Result {
    let fill = |radius: i32, low: i32, high: i32, block: &str| -> Result {
        let Region { low, high } = Region::at(middle).grown(radius, -low, high);
        Ok(blocks::fill(world, low.into(), high.into(), blocks::state_of(block)?)?)
    };
    fill(YARD, 0, YARD_HEIGHT - 1, "stone_bricks")?;
    fill(YARD - 1, 0, YARD_HEIGHT - 1, "air")?;
    fill(HUT, 0, HUT_HEIGHT - 1, "oak_planks")?;
    fill(HUT - 1, 0, HUT_HEIGHT - 1, "air")?;
    // The villager is seen from above.
    fill(HUT, HUT_HEIGHT, HUT_HEIGHT, "glass")?;
    fill(0, HUT_HEIGHT, HUT_HEIGHT, "glowstone")
}

pub fn tell_of_breach(campaign: &mut Durable<Campaign>, cell: Cell) -> Result {
    let Some(demo) = campaign.demo.filter(|demo| demo.breach != Some(cell)) else { return Ok(()) };
    campaign.edit().demo = Some(Demo { breach: Some(cell), ..demo });
    Ok(display::broadcast(&format!("&eThe horde breaks through at {cell}, after {}.", elapsed(demo)))?)
}

pub fn tell_of_death(campaign: &mut Durable<Campaign>, death: &Death) -> Result {
    let Some(demo) = campaign.demo.filter(|demo| demo.villager == death.entity) else { return Ok(()) };
    campaign.edit().demo = None;
    let text = format!("&cThe villager has fallen, after {}.&r &esiege stop&r clears the horde away.", elapsed(demo));
    Ok(display::broadcast(&text)?)
}

fn elapsed(demo: Demo) -> String {
    super::commands::duration(worlds::current_tick() - demo.since_tick)
}
