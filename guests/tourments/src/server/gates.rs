//! Gates across the lane. Each stays shut until the hero has dealt with all that comes before it.

use mortar_sdk::prelude::*;
use mortar_sdk::text::counted;
use serde::{Deserialize, Serialize};

use super::enemies::{ByWorld, Present};
use super::scenery;
use super::switches::Switches;

/// A gate heeds a hero only this near, so that they have passed the statues before it.
const NEAR_BLOCKS: f64 = 3.0;

/// The gates that are still shut, by their worlds.
pub struct Gates(DurableMap<WorldId, Vec<Gate>>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Gate {
    /// This is the middle of its foot.
    position: BlockPos,
    variable: Option<String>,
    /// The hero who stands at it has been told this.
    told: Option<Hindrance>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Hindrance {
    Enemies(usize),
    Lever,
}

impl Gates {
    pub fn open() -> Result<Self> {
        DurableMap::open_whole("gates").map(Self)
    }

    pub fn add(&mut self, world: WorldId, position: BlockPos, variable: Option<String>) {
        let mut gates = self.0.get(&world).cloned().unwrap_or_default();
        gates.push(Gate { position, variable, told: None });
        self.0.insert(world, gates);
    }

    pub fn forget(&mut self, world: WorldId) {
        self.0.remove(&world);
    }

    pub fn tick(&mut self, enemies: &[Present], heroes: &ByWorld, switches: &Switches) -> Result {
        for (&world, heroes) in heroes {
            let Some(before) = self.0.get(&world) else { continue };
            let mut shut = Vec::new();
            for gate in before {
                let is_near = |x: f64| (x - gate.position.bottom_centre().x).abs() <= NEAR_BLOCKS;
                let Some(hero) = heroes.iter().find(|hero| is_near(hero.feet.x)) else {
                    shut.push(Gate { told: None, ..gate.clone() });
                    continue;
                };
                let hindrance = gate.hindrance(world, enemies, switches);
                // It fails on land that is closed, and is tried again.
                if hindrance.is_none() && scenery::raise_gate(world, gate.position).is_ok() {
                    display::play_sound(world, gate.position.bottom_centre(), "block.iron_door.open", 1.0, 0.6)?;
                    continue;
                }
                if let Some(hindrance) = hindrance.filter(|_| hindrance != gate.told) {
                    display::notify(hero.id, hindrance.hint());
                }
                shut.push(Gate { told: hindrance, ..gate.clone() });
            }
            if shut != *before {
                self.0.insert(world, shut);
            }
        }
        Ok(())
    }
}

impl Gate {
    fn hindrance(&self, world: WorldId, enemies: &[Present], switches: &Switches) -> Option<Hindrance> {
        // One that has got over a wall may never come back, and must not hold the hero up for good.
        let holds_it = |enemy: &&Present| {
            let at = enemy.body.position;
            enemy.body.in_world == world
                && at.x < self.position.bottom_centre().x
                && scenery::is_between_the_walls(at)
                && enemy.mind.is_a_threat()
        };
        let lacks_lever = self.variable.as_ref().is_some_and(|name| switches.variables(world).get(name) != Some(&1));
        match enemies.iter().filter(holds_it).count() {
            0 => lacks_lever.then_some(Hindrance::Lever),
            count => Some(Hindrance::Enemies(count)),
        }
    }
}

impl Hindrance {
    fn hint(self) -> String {
        match self {
            Self::Enemies(count) => format!("&eThe gate is shut: {} left to beat.", counted(count, "enemy", "enemies")),
            Self::Lever => "&eThe gate is shut: go back, and right-click the lever by the north wall.".to_owned(),
        }
    }
}
