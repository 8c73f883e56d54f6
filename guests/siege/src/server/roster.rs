//! Who is in the world this tick.
//!
//! One column sorts everyone. A zombie's number is its genes; any other entity gets a small one when it is first seen,
//! so that it is asked about only once.

use mortar_sdk::{columns::Vectors, entities::Traits, players::GameMode, prelude::*};

use super::Turn;
use crate::rules::{
    cell::Cell,
    crowd::Crowd,
    genes::{Genes, Tool},
};

/// The horde crosses the boundary in batches of this many, so that the copies on the way stay in the processor's cache.
pub const BATCH: usize = 2_048;
const COLUMN: &str = "genes";
const UNSEEN: f64 = 0.0;
const BYSTANDER: f64 = 1.0;
const VILLAGER: f64 = 2.0;
const TOOL: f64 = 3.0;
const GOLEM: f64 = 4.0;
const MOST_NEWCOMERS_PER_TICK: usize = 256;
/// Players come first.
const MOST_GOALS: usize = 256;
const MOST_GOALS_IN_ALL_WORLDS: usize = 1_024;

pub struct Roster {
    /// The zombies. `genes`, `lifted_feet` and `crowd.cells` are in the same order.
    pub ids: Vec<EntityId>,
    pub genes: Vec<Genes>,
    /// Raised by [`Cell::LIFT`], as the field is sampled, and by [`BATCH`].
    pub lifted_feet: Vec<Vectors>,
    pub crowd: Crowd,
    /// The indices of the zombies that [have quirks](Genes::has_quirks).
    pub quirky: Vec<usize>,
    pub goal_ids: Vec<EntityId>,
    pub goals: Vec<Vec3>,
    /// Tools that lie on the ground.
    pub tools: Vec<EntityId>,
    /// Golems are fought where they are met, and never hunted.
    pub golems: Vec<EntityId>,
}

impl Roster {
    pub fn call(turn: Turn, players: &[(EntityId, WorldId)], spares_players: bool) -> Result<Self> {
        let mut ids = worlds::entities_in(turn.world)?;
        let (mut genes, mut others, mut quirky) = (Vec::with_capacity(ids.len()), Vec::new(), Vec::new());
        for first in (0..ids.len()).step_by(BATCH) {
            let (batch, count) = (first..ids.len().min(first + BATCH), genes.len());
            let mut numbers = columns::numbers(COLUMN, &ids[batch.clone()])?;
            // Most batches are zombies alone, and are copied whole.
            if Genes::are_all_in(&numbers) {
                ids.copy_within(batch, count);
            } else {
                let rows = ids[batch].iter().copied().zip(numbers);
                let (zombies, rest): (Vec<_>, Vec<_>) = rows.partition(|row| Genes::from_number(row.1).is_some());
                others.extend(rest.into_iter().filter(|&(_, number)| number != BYSTANDER));
                ids[count..].iter_mut().zip(&zombies).for_each(|(id, zombie)| *id = zombie.0);
                numbers = zombies.into_iter().map(|(_, number)| number).collect();
            }
            genes.extend(numbers.into_iter().map(Genes::of_zombie));
            if Genes::have_any_quirks(&genes[count..]) {
                quirky.extend((count..genes.len()).filter(|&zombie| genes[zombie].has_quirks()));
            }
        }
        ids.truncate(genes.len());

        let (mut lifted_feet, mut cells) = (Vec::new(), Vec::with_capacity(ids.len()));
        for ids in ids.chunks(BATCH) {
            let mut feet = columns::positions(ids)?;
            let Vectors { xs, ys, zs } = &mut feet;
            cells.extend(xs.iter().zip(ys).zip(&*zs).map(|((&x, y), &z)| {
                let cell = Cell::of_feet(Vec3::new(x, *y, z));
                *y += Cell::LIFT;
                cell
            }));
            lifted_feet.push(feet);
        }
        let crowd = Crowd::new(cells);

        sort_newcomers(&mut others)?;
        let marked = |mark: f64| others.iter().filter(move |&&(_, number)| number == mark).map(|&(id, _)| id);
        let villagers = marked(VILLAGER).filter(|_| spares_players || !turn.settings.target_players_only);
        let players = players.iter().filter(|&&(_, world)| world == turn.world && !spares_players).map(|&(id, _)| id);
        let goal_ids: Vec<EntityId> =
            players.chain(villagers).take(MOST_GOALS.min(turn.share(MOST_GOALS_IN_ALL_WORLDS))).collect();
        let goals = columns::positions(&goal_ids)?.iter().collect();
        let (tools, golems) = (marked(TOOL).collect(), marked(GOLEM).collect());
        Ok(Self { ids, genes, lifted_feet, crowd, quirky, goal_ids, goals, tools, golems })
    }

    #[inline]
    pub fn feet(&self, zombie: usize) -> Vec3 {
        self.lifted(zombie) - Vec3::new(0.0, Cell::LIFT, 0.0)
    }

    #[inline]
    pub fn lifted(&self, zombie: usize) -> Vec3 {
        let (Vectors { xs, ys, zs }, row) = (&self.lifted_feet[zombie / BATCH], zombie % BATCH);
        Vec3::new(xs[row], ys[row], zs[row])
    }

    pub fn cell(&self, zombie: usize) -> Cell {
        self.crowd.cells[zombie]
    }

    pub fn set_genes(&mut self, zombie: usize, genes: Genes) -> Result {
        self.genes[zombie] = genes;
        give_genes(&[self.ids[zombie]], genes)
    }
}

pub fn give_genes(ids: &[EntityId], genes: Genes) -> Result {
    Ok(columns::set_numbers(COLUMN, ids, &vec![genes.to_number(); ids.len()])?)
}

pub fn is_zombie(id: EntityId) -> bool {
    entities::exists(id)
        && columns::numbers(COLUMN, &[id]).is_ok_and(|numbers| Genes::from_number(numbers[0]).is_some())
}

/// The plugin's zombies in a world.
pub fn zombies(world: WorldId) -> Result<Vec<EntityId>> {
    let ids = worlds::entities_in(world)?;
    let numbers = columns::numbers(COLUMN, &ids)?;
    Ok(ids.into_iter().zip(numbers).filter_map(|(id, number)| Genes::from_number(number).map(|_| id)).collect())
}

/// The level of one of a zombie's effects, or 0.
pub fn effect_level(zombie: EntityId, name: &str) -> u32 {
    let effects = entities::effects(zombie).unwrap_or_default();
    let found = effects.iter().find(|effect| effect.effect.trim_start_matches("minecraft:") == name);
    found.map_or(0, |effect| u32::from(effect.amplifier) + 1)
}

/// Lists the players who are hunted, each with their world.
pub fn hunted_players() -> Vec<(EntityId, WorldId)> {
    let hunted = |player| {
        players::info(player).ok().filter(|info| matches!(info.game_mode, GameMode::Survival | GameMode::Adventure))?;
        entities::info(player).ok().filter(|info| info.health > 0.0).map(|info| (player, info.in_world))
    };
    players::online().into_iter().filter_map(hunted).collect()
}

fn sort_newcomers(others: &mut [(EntityId, f64)]) -> Result {
    let (mut ids, mut numbers) = (Vec::new(), Vec::new());
    for (id, number) in others.iter_mut().filter(|(_, number)| *number == UNSEEN).take(MOST_NEWCOMERS_PER_TICK) {
        let info = entities::info(*id)?;
        let is_tool = |stack: ItemStack| Tool::named(stack.item_name()).is_some();
        *number = match info.kind.as_str() {
            // An invulnerable one is some plugin's shopkeeper.
            "minecraft:villager" if !info.traits.contains(Traits::INVULNERABLE) => VILLAGER,
            "minecraft:iron_golem" | "minecraft:snow_golem" if !info.traits.contains(Traits::INVULNERABLE) => GOLEM,
            "minecraft:item" if entities::dropped_items(*id)?.is_some_and(is_tool) => TOOL,
            _ => BYSTANDER,
        };
        ids.push(*id);
        numbers.push(*number);
    }
    if !ids.is_empty() {
        columns::set_numbers(COLUMN, &ids, &numbers)?;
    }
    Ok(())
}
