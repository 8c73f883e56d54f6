//! The variables that wake sentinels, and the levers that set them. Each world has its own.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::level::{Variables, variable_name};

/// Each world has at most this many variables.
const MOST_VARIABLES: usize = 256;
const MOST_LEVERS: usize = 256;

static NO_VARIABLES: Variables = Variables::new();

pub struct Switches {
    variables: DurableMap<WorldId, Variables>,
    levers: DurableMap<WorldId, Vec<Lever>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lever {
    pub position: BlockPos,
    pub variable: String,
}

/// The payload of `tourments:set-variable`.
#[derive(Deserialize)]
pub struct Request {
    /// Text or a number.
    variable: serde_json::Value,
    value: i32,
    /// Every world if it is left out.
    world: Option<String>,
}

impl Switches {
    pub fn open() -> Result<Self> {
        Ok(Self { variables: DurableMap::open_whole("variables")?, levers: DurableMap::open_whole("levers")? })
    }

    pub fn variables(&self, world: WorldId) -> &Variables {
        self.variables.get(&world).unwrap_or(&NO_VARIABLES)
    }

    pub fn set(&mut self, world: WorldId, name: &str, value: i32) -> Result {
        let mut variables = self.variables(world).clone();
        variables.insert(name.to_owned(), value);
        if variables.len() > MOST_VARIABLES {
            fail!("A world has at most {MOST_VARIABLES} variables. `tourments clear` forgets them.");
        }
        self.variables.insert(world, variables);
        Ok(())
    }

    /// In the main world, in every level, and wherever else there is an enemy.
    pub fn set_everywhere(&mut self, name: &str, value: i32) -> Result {
        let bodies = entities::owned().into_iter().filter_map(|id| entities::info(id).ok());
        let mut worlds: Vec<WorldId> = bodies.map(|body| body.in_world).chain([worlds::main_world()]).collect();
        worlds.sort_unstable();
        worlds.dedup();
        worlds.into_iter().try_for_each(|world| self.set(world, name, value))
    }

    pub fn obey(&mut self, Request { variable, value, world }: Request) -> Result {
        let mut attempt = || {
            let typed = variable.as_str().map_or_else(|| variable.to_string(), str::to_owned);
            let name = variable_name(&typed).map_err(Failure::new)?;
            match world.as_deref().map(worlds::find) {
                None => self.set_everywhere(&name, value),
                Some(Some(world)) => self.set(world, &name, value),
                Some(None) => fail!("there is no such world"),
            }
        };
        // Another plugin's mistake must not be this one's fault.
        if let Err(cause) = attempt() {
            log::warn(format_args!("ignored a tourments:set-variable event: {cause}"));
        }
        Ok(())
    }

    /// Sets a lever block down, and ties it to a variable.
    pub fn add_lever(&mut self, world: WorldId, lever: Lever) -> Result {
        let mut levers = self.levers.get(&world).cloned().unwrap_or_default();
        levers.retain(|other| other.position != lever.position);
        if levers.len() >= MOST_LEVERS {
            fail!("A world has at most {MOST_LEVERS} levers. `tourments clear` forgets them.");
        }
        set_lever_block(world, lever.position, false)?;
        levers.push(lever);
        self.levers.insert(world, levers);
        Ok(())
    }

    pub fn pull_lever(&mut self, click: &Interaction) -> Result<Verdict> {
        let (world, Clicked::Block(position)) = (click.in_world, &click.target) else { return Ok(Verdict::Allow) };
        let lever = self.levers.get(&world).into_iter().flatten().find(|lever| lever.position == *position);
        let Some(Lever { position, variable }) = lever.cloned() else { return Ok(Verdict::Allow) };
        let Ok(block) = blocks::get_block(world, position) else {
            // The land is closed, so there is no telling what was clicked.
            return Ok(Verdict::Allow);
        };
        // Someone may have broken it and built something else there.
        if !blocks::info(block)?.name.starts_with("minecraft:lever") {
            return Ok(Verdict::Allow);
        }
        let turns_on = self.variables(world).get(&variable) != Some(&1);
        match self.set(world, &variable, turns_on.into()) {
            Ok(()) => set_lever_block(world, position, turns_on)?,
            Err(cause) => log::warn(cause),
        }
        display::play_sound(world, position.bottom_centre(), "block.lever.click", 1.0, 1.0)?;
        Ok(Verdict::Deny)
    }

    pub fn forget(&mut self, world: WorldId) {
        self.variables.remove(&world);
        self.levers.remove(&world);
    }
}

fn set_lever_block(world: WorldId, position: BlockPos, is_on: bool) -> Result {
    Ok(blocks::set_block(
        world,
        position,
        blocks::state_of(&format!("lever[face=floor,facing=west,powered={is_on}]"))?,
    )?)
}
