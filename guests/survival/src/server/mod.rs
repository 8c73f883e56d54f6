//! The layer that calls the host.

mod beds;
mod commands;
mod cookbook;
mod farming;
mod furnaces;
mod gear;
mod growth;
mod harvest;
mod herds;
mod hunger;
mod lands;
mod leaves;
mod notes;
mod palette;
mod population;
mod spawning;
mod travel;

use std::cell::OnceCell;

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::subscriptions;
use serde::{Serialize, de::DeserializeOwned};

use crate::files::settings::Settings;
use cookbook::Cookbook;
use farming::Farms;
use furnaces::Furnaces;
use harvest::Scorched;
use herds::Herds;
use lands::{Enable, Lands};
use leaves::Fellings;
use palette::Palette;
use travel::Visitors;

/// Protection plugins are asked about a click first.
const CLICK_PRIORITY: i32 = -1_000;
/// Other plugins see the loot as survival makes it.
const LOOT_PRIORITY: i32 = 1_000;
/// These hear of every world, so they are on only while someone is in one of survival's.
const WATCHED_TOPICS: [(&str, i32); 9] = [
    ("ticks", 0),
    ("moves", 0),
    ("windows", 0),
    ("uses", 0),
    ("damages", 0),
    ("block-changes", 0),
    ("loot-hook", LOOT_PRIORITY),
    ("block-click-hook", CLICK_PRIORITY),
    ("interact-hook", CLICK_PRIORITY),
];

/// Everything here is durable, or follows from the game's tables. So the host can replace the plugin between any two calls.
pub struct Survival {
    settings: Durable<Settings>,
    lands: Lands,
    cookbook: Cookbook,
    visitors: Visitors,
    furnaces: Furnaces,
    farms: Farms,
    fellings: Fellings,
    herds: Herds,
    scorched: Scorched,
    palette: Palette,
    growing_kinds: OnceCell<Vec<BlockState>>,
}

/// A player in one of survival's worlds.
#[derive(Clone, Copy)]
struct Resident {
    id: EntityId,
    world: WorldId,
    position: Vec3,
    mode: GameMode,
}

impl Plugin for Survival {
    const NAME: &str = "survival";
    const DATA_FOLDER: &str = "Survival";

    fn resume() -> Result<Self> {
        Ok(Self {
            settings: Durable::open("settings")?,
            lands: Lands::open()?,
            cookbook: Cookbook::open()?,
            visitors: Visitors::open(),
            furnaces: Furnaces::open()?,
            farms: Farms::open()?,
            fellings: Fellings::open()?,
            herds: Herds::open()?,
            scorched: Scorched::open()?,
            palette: Palette::default(),
            growing_kinds: OnceCell::new(),
        })
    }

    fn setup(on: &mut Setup<Self>) {
        commands::subscribe(on);
        game_kit::lobby::subscribe(on);
        on.request::<Enable>(lands::enable);
        on.world(Scope::All, lands::world_changed);
        on.player(travel::player_did);
        on.teleport(Scope::All, travel::note_departure);

        on.tick(Self::tick);
        on.moves(Scope::All, hunger::tire_from_moving);
        on.window(Scope::All, furnaces::window_changed);
        on.item_use(Scope::All, gear::item_used);
        on.damage(Scope::All, gear::hit_settled);
        on.damage(Scope::All, harvest::note_fire);
        on.block_changes(Scope::All, Self::block_broken, farming::block_placed);
        on.loot_hook(Scope::All, LOOT_PRIORITY, harvest::change_loot);
        on.block_click_hook(Scope::All, CLICK_PRIORITY, beds::take_click);
        on.block_click_hook(Scope::All, CLICK_PRIORITY, farming::take_click);
        on.interact_hook(Scope::All, CLICK_PRIORITY, herds::take_click);
    }
}

impl Survival {
    fn tick(&mut self, now: u64) -> Result {
        let residents = self.lands.residents();
        furnaces::tick(self, now);
        leaves::tick(self, now);
        growth::tick(self, &residents);
        hunger::tick(&residents, now);
        beds::tick(self, &residents, now);
        spawning::tick(self, &residents, now);
        herds::bring_back(self, &residents, now);
        self.scorched.forget_old(now);
        let has_mobs = population::tick(self, &residents, now);
        if residents.is_empty() && !has_mobs {
            self.farms.drop_jobs();
            watch(false)?;
        }
        Ok(())
    }

    fn block_broken(&mut self, change: BlockChange, is_done: bool) -> Result {
        if is_done && self.lands.has(change.in_world) {
            self.furnaces.forget(change.in_world, change.position);
            pass_over(leaves::block_broken(self, change));
            pass_over(farming::block_broken(self, change));
        }
        Ok(())
    }
}

/// Starts or stops hearing of the ticks, and of what players do.
fn watch(is_watching: bool) -> Result {
    let scope = if is_watching { Scope::All } else { Scope::Nothing };
    Ok(WATCHED_TOPICS.into_iter().try_for_each(|(topic, priority)| subscriptions::subscribe(topic, scope, priority))?)
}

/// Goes on after a piece of work has met closed land, a stale id or a limit. None of those is the plugin's fault.
fn pass_over<T>(outcome: Result<T>) -> Option<T> {
    outcome.map_err(|cause| log::debug(format_args!("passed over: {cause}"))).ok()
}

fn is_on(world: WorldId, rule: &str) -> bool {
    worlds::rule(world, rule).is_ok_and(|value| value != 0)
}

/// Says whether an entity is a player who gets hungry and uses things up.
fn is_mortal(entity: EntityId) -> bool {
    players::info(entity).is_ok_and(|info| matches!(info.game_mode, GameMode::Survival | GameMode::Adventure))
}

/// Makes the key for what is stored about a place. All keys of one world start alike.
fn key_of(world: WorldId, at: BlockPos) -> String {
    format!("{world}/{}/{}/{}", at.x, at.y, at.z)
}

/// Deletes what a map holds about a world that is gone, up to as much as one call can afford.
fn forget_places<V: Serialize + DeserializeOwned>(map: &mut DurableMap<String, V>, world: WorldId) -> Result {
    const PAGES: usize = 20;
    const PER_PAGE: u32 = 50;
    let prefix = format!("{world}/");
    for _ in 0..PAGES {
        let mut page = map.page(Some(&prefix), PER_PAGE)?;
        page.retain(|(key, _)| key.starts_with(&prefix));
        if page.is_empty() {
            break;
        }
        page.iter().for_each(|(key, _)| drop(map.remove(key)));
    }
    Ok(())
}

fn above(at: BlockPos, blocks: i32) -> BlockPos {
    at + BlockPos::new(0, blocks, 0)
}
