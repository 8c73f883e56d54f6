//! The worlds that survival is on in.

use std::collections::BTreeMap;

use mortar_sdk::prelude::*;
use mortar_sdk::requests::{Answer, Asked, Request};
use mortar_sdk::subscriptions;
use serde::{Deserialize, Serialize};

use super::{Resident, Survival, watch};
use crate::rules::daylight::Sky;

const USUAL_RULES: [(&str, u32); 3] = [("crafting", 1), ("hunger", 1), ("keep_inventory", 0)];

/// What survival does in one world, of the parts that another plugin can turn off.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub has_monsters: bool,
    pub has_sleep: bool,
}

pub struct Lands {
    /// Other plugins have asked for these.
    asked: Durable<BTreeMap<WorldId, Land>>,
    /// These are the ones that were asked for, and the ones that the settings name.
    all: Durable<BTreeMap<WorldId, Land>>,
}

/// Turns survival on in a world of the sender's, until that world goes.
#[derive(Serialize, Deserialize)]
pub struct Enable {
    world: String,
    monsters: Option<bool>,
    sleep: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct Enabled {}

impl Request for Enable {
    const PLUGIN: &str = Survival::NAME;
    const NAME: &str = "enable";
    type Answer = Enabled;
}

impl Lands {
    pub fn open() -> Result<Self> {
        Ok(Self { asked: Durable::open("asked-lands")?, all: Durable::open("lands")? })
    }

    pub fn all(&self) -> &BTreeMap<WorldId, Land> {
        &self.all
    }

    pub fn get(&self, world: WorldId) -> Option<Land> {
        self.all.get(&world).copied()
    }

    pub fn has(&self, world: WorldId) -> bool {
        self.all.contains_key(&world)
    }

    pub fn holds(&self, entity: EntityId) -> bool {
        entities::locate(entity).is_ok_and(|place| self.has(place.in_world))
    }

    pub fn residents(&self) -> Vec<Resident> {
        let resident = |id| {
            let place = entities::locate(id).ok().filter(|place| self.has(place.in_world))?;
            let mode = players::info(id).ok()?.game_mode;
            Some(Resident { id, world: place.in_world, position: place.position, mode })
        };
        players::online().into_iter().filter_map(resident).collect()
    }
}

pub fn enable(survival: &mut Survival, Asked { sender, request, .. }: Asked<Enable>) -> Result<Answer<Enabled>> {
    let is_senders = |&world: &WorldId| worlds::info(world).is_ok_and(|info| info.owner.as_ref() == Some(&sender));
    let Some(world) = worlds::find(&request.world).filter(is_senders) else {
        return Ok(Answer::Refused(format!("{sender} owns no world {}", config::quoted(&request.world))));
    };
    let land = Land { has_monsters: request.monsters.unwrap_or(true), has_sleep: request.sleep.unwrap_or(true) };
    survival.lands.asked.edit().insert(world, land);
    refresh(survival).map(|()| Answer::Done(Enabled {}))
}

pub fn world_changed(survival: &mut Survival, world: WorldId, exists: bool) -> Result {
    if !exists && survival.lands.has(world) {
        survival.farms.forget_world(world)?;
        survival.herds.forget_world(world)?;
    }
    refresh(survival)
}

/// Turns survival on and off in worlds, after they or the settings have changed.
pub fn refresh(survival: &mut Survival) -> Result {
    let had_none = survival.lands.all.is_empty();
    if !update(survival)? {
        return Ok(());
    }
    if had_none != survival.lands.all.is_empty() {
        survival.cookbook.publish(had_none);
    }
    apply(&survival.lands)
}

/// Does as [`refresh`] does, and tells the host again all that it forgets when the plugin stops.
pub fn restart(survival: &mut Survival) -> Result {
    if update(survival)? || !survival.lands.all.is_empty() {
        survival.cookbook.publish(!survival.lands.all.is_empty());
    }
    apply(&survival.lands)
}

pub fn sky_of(world: WorldId) -> Result<Sky> {
    Ok(Sky::at(worlds::info(world)?.day_time, worlds::settings(world)?.weather))
}

/// Works out the worlds anew, and says whether they have changed.
fn update(Survival { lands, settings, .. }: &mut Survival) -> Result<bool> {
    let existing = worlds::all();
    if lands.asked.keys().any(|world| !existing.contains(world)) {
        lands.asked.edit().retain(|world, _| existing.contains(world));
    }
    let named = settings.worlds.iter().filter_map(|name| worlds::find(name));
    let mut all: BTreeMap<_, _> = named.map(|world| (world, Land { has_monsters: true, has_sleep: true })).collect();
    all.extend(lands.asked.iter());
    if all == *lands.all {
        return Ok(false);
    }
    for &world in lands.all.keys().filter(|world| !all.contains_key(world) && existing.contains(world)) {
        worlds::set_usual_rules(world, &[])?;
    }
    lands.all.set(all);
    Ok(true)
}

fn apply(lands: &Lands) -> Result {
    let rules = USUAL_RULES.map(|(rule, value)| (rule.to_owned(), value));
    lands.all.keys().try_for_each(|&world| worlds::set_usual_rules(world, &rules))?;
    subscriptions::subscribe("teleports", if lands.all.is_empty() { Scope::Nothing } else { Scope::All }, 0)?;
    if !lands.residents().is_empty() {
        watch(true)
    } else if lands.all.is_empty() && entities::owned().is_empty() {
        watch(false)
    } else {
        // The tick stops by itself, once it has put the animals away.
        Ok(())
    }
}
