//! The towers of one game: placing, upgrading and selling them.

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Tile};
use super::gun::Gun;
use super::prices;
use super::routes::Routes;
use super::session::{Scenario, Session};
use super::towers::{MAX_TIER, TowerKind, TowerSettings};

/// Keeps one game's share of a tick bounded, even on the largest grid with cheat gold.
pub const MAX_TOWERS: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// Oldest first.
    pub towers: Vec<Tower>,
    pub routes: Routes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tower {
    pub kind: TowerKind,
    pub tile: Tile,
    /// The tier runs from 1 to [`MAX_TIER`].
    pub tier: u32,
    pub gun: Option<Gun>,
    /// The entity that shows it, which the rules never look at.
    pub body: Option<u64>,
    /// Its blocks show this tier, or 0 while it has none. The rules never look at it either.
    #[serde(default)]
    pub built_tier: u32,
    pub price: u64,
    pub placed_tick: u64,
}

/// Why the board was left as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    OffTheGrid(Tile),
    Hole(Tile),
    StartOrEnd(Tile),
    Taken(Tile, TowerKind),
    NamedTwice(Tile),
    EnemyOnTile(Tile),
    CutsOffStart { tile: Tile, start: Tile },
    TrapsEnemy(Tile),
    TooManyTowers,
    TooDear { price: u64, gold: u64 },
    NoTower(Tile),
    NotUpgradable(TowerKind),
    TopTier(TowerKind),
}

impl Board {
    pub fn new(grid: &Grid) -> Self {
        Self { towers: Vec::new(), routes: Routes::find(grid, []) }
    }

    /// Builds on every tile or on none. Returns the total price.
    pub fn place(
        &mut self,
        scenario: &Scenario,
        session: &mut Session,
        kind: TowerKind,
        tiles: &[Tile],
        now: u64,
    ) -> Result<u64, Refusal> {
        let standing = self.towers.len();
        if standing + tiles.len() > MAX_TOWERS {
            return Err(Refusal::TooManyTowers);
        }
        let walkers = session.battle.occupied_tiles();
        for (index, &tile) in tiles.iter().enumerate() {
            self.check_free(&scenario.grid, tile, &tiles[..index], &walkers)?;
        }
        let routes = self.routes_with(&scenario.grid, tiles, &walkers)?;
        let price_of = |index| prices::tower(scenario.towers.cost(kind), standing + index);
        let total = (0..tiles.len()).map(price_of).sum();
        pay(session, total)?;

        self.towers.extend(tiles.iter().enumerate().map(|(index, &tile)| Tower::new(kind, tile, price_of(index), now)));
        self.routes = routes;
        self.refit_guns_around(tiles, &scenario.towers);
        Ok(total)
    }

    /// Returns the price.
    pub fn upgrade(&mut self, scenario: &Scenario, session: &mut Session, tile: Tile) -> Result<u64, Refusal> {
        let tower = self.towers.iter_mut().find(|tower| tower.tile == tile).ok_or(Refusal::NoTower(tile))?;
        let price = tower.upgrade_price()?;
        pay(session, price)?;
        tower.tier += 1;
        self.refit_guns_around(&[tile], &scenario.towers);
        Ok(price)
    }

    /// Returns the tower and its refund.
    pub fn sell(
        &mut self,
        scenario: &Scenario,
        session: &mut Session,
        tile: Tile,
        now: u64,
    ) -> Result<(Tower, u64), Refusal> {
        let index = self.towers.iter().position(|tower| tower.tile == tile).ok_or(Refusal::NoTower(tile))?;
        let tower = self.towers.remove(index);
        let refund = tower.refund(now);
        session.gold = session.gold.saturating_add(refund);
        session.battle.forget_tower(index);
        self.routes = Routes::find(&scenario.grid, self.tiles());
        self.refit_guns_around(&[tile], &scenario.towers);
        Ok((tower, refund))
    }

    pub fn tower_at(&self, tile: Tile) -> Option<&Tower> {
        self.towers.iter().find(|tower| tower.tile == tile)
    }

    fn check_free(&self, grid: &Grid, tile: Tile, earlier: &[Tile], walkers: &[Tile]) -> Result<(), Refusal> {
        Err(match self.tower_at(tile) {
            Some(tower) => Refusal::Taken(tile, tower.kind),
            None if grid.index(tile).is_none() => Refusal::OffTheGrid(tile),
            None if !grid.is_floor(tile) => Refusal::Hole(tile),
            None if !grid.is_buildable(tile) => Refusal::StartOrEnd(tile),
            None if earlier.contains(&tile) => Refusal::NamedTwice(tile),
            None if walkers.contains(&tile) => Refusal::EnemyOnTile(tile),
            None => return Ok(()),
        })
    }

    /// The routes once `tiles` are built on, or the first of them that leaves someone without a way out.
    fn routes_with(&self, grid: &Grid, tiles: &[Tile], walkers: &[Tile]) -> Result<Routes, Refusal> {
        let with_first = |count: usize| Routes::find(grid, self.tiles().chain(tiles[..count].iter().copied()));
        let stranded =
            |routes: &Routes| grid.starts.iter().chain(walkers).copied().find(|&t| routes.steps(grid, t).is_none());
        let routes = with_first(tiles.len());
        if stranded(&routes).is_none() {
            return Ok(routes);
        }
        let counts: Vec<usize> = (1..tiles.len()).collect();
        let harmless = counts.partition_point(|&count| stranded(&with_first(count)).is_none());
        let Some(&tile) = tiles.get(harmless) else { return Ok(routes) };
        Err(match stranded(&with_first(harmless + 1)) {
            Some(start) if grid.starts.contains(&start) => Refusal::CutsOffStart { tile, start },
            _ => Refusal::TrapsEnemy(tile),
        })
    }

    fn refit_guns_around(&mut self, changed: &[Tile], settings: &TowerSettings) {
        for index in 0..self.towers.len() {
            let tile = self.towers[index].tile;
            if changed.iter().any(|&other| other == tile || other.touches(tile)) {
                self.towers[index].gun = Gun::of(&self.towers[index], &self.towers, settings);
            }
        }
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.towers.iter().map(|tower| tower.tile)
    }
}

impl Tower {
    pub fn new(kind: TowerKind, tile: Tile, price: u64, now: u64) -> Self {
        Self { kind, tile, tier: 1, gun: None, body: None, built_tier: 0, price, placed_tick: now }
    }

    pub fn upgrade_price(&self) -> Result<u64, Refusal> {
        match self.kind {
            TowerKind::Barricade => Err(Refusal::NotUpgradable(self.kind)),
            _ if self.tier >= MAX_TIER => Err(Refusal::TopTier(self.kind)),
            _ => Ok(prices::upgrade(self.price, self.tier)),
        }
    }

    pub fn refund(&self, now: u64) -> u64 {
        let upgrades: u64 = (1..self.tier).map(|tier| prices::upgrade(self.price, tier)).sum();
        prices::refund(self.price + upgrades, now.saturating_sub(self.placed_tick))
    }
}

fn pay(session: &mut Session, price: u64) -> Result<(), Refusal> {
    session.gold = session.gold.checked_sub(price).ok_or(Refusal::TooDear { price, gold: session.gold })?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::TowerKind::{Barricade, Basic, GoldMine, Sugar};
    use super::*;
    use crate::rules::enemy::Flag;
    use crate::rules::fixtures::{Table, entry};

    fn table(rows: &[&str]) -> Table {
        Table::new(rows, vec![vec![entry("zombie", 1, &[Flag::Boss])]])
    }

    #[test]
    fn a_wall_across_the_level_is_refused_whole_and_costs_nothing() {
        let mut table = table(&["....", "S..E", "...."]);
        let refusal = table.place(Barricade, &[(2, 0), (1, 0), (1, 1), (1, 2), (2, 2)]);
        assert_eq!(refusal, Err(Refusal::CutsOffStart { tile: Tile::new(1, 2), start: Tile::new(0, 1) }));
        assert_eq!((table.session.gold, table.board.towers.len()), (150, 0));
        assert_eq!(table.place(Barricade, &[(1, 0), (1, 1)]), Ok(6));
        assert_eq!(table.session.gold, 144);
    }

    #[test]
    fn every_start_must_keep_a_route_whatever_the_tower() {
        let mut table = table(&["S..E", " .  ", "S.  "]);
        let cut = Refusal::CutsOffStart { tile: Tile::new(1, 1), start: Tile::new(0, 2) };
        assert_eq!(table.place(Sugar, &[(1, 1)]), Err(cut));
    }

    #[test]
    fn a_living_enemy_may_be_neither_built_on_nor_walled_in() {
        let mut table = table(&["S...E", ".   .", "....."]);
        table.start_fighting();
        table.run_until(|table| table.enemy_tiles() == [Tile::new(2, 0)]);
        assert_eq!(table.place(Barricade, &[(2, 0)]), Err(Refusal::EnemyOnTile(Tile::new(2, 0))));
        assert_eq!(table.place(Barricade, &[(3, 0), (1, 0)]), Err(Refusal::TrapsEnemy(Tile::new(1, 0))));
        assert_eq!(table.place(Barricade, &[(3, 0)]), Ok(3));
        table.run_until(|table| table.enemy_tiles() == [Tile::new(2, 2)]);
    }

    #[test]
    fn each_unfit_tile_has_its_reason() {
        let mut table = table(&["S..E", ". .."]);
        table.place(Basic, &[(0, 1)]).unwrap();
        assert_eq!(table.place(Basic, &[(9, 0)]), Err(Refusal::OffTheGrid(Tile::new(9, 0))));
        assert_eq!(table.place(Basic, &[(1, 1)]), Err(Refusal::Hole(Tile::new(1, 1))));
        assert_eq!(table.place(Basic, &[(3, 0)]), Err(Refusal::StartOrEnd(Tile::new(3, 0))));
        assert_eq!(table.place(Sugar, &[(0, 1)]), Err(Refusal::Taken(Tile::new(0, 1), Basic)));
        assert_eq!(table.place(Basic, &[(2, 1), (2, 1)]), Err(Refusal::NamedTwice(Tile::new(2, 1))));
        assert_eq!(table.place(GoldMine, &[(2, 1), (3, 1)]), Err(Refusal::TooDear { price: 200, gold: 140 }));
    }

    #[test]
    fn the_price_rises_in_the_middle_of_one_order() {
        let mut table = table(&["S...............E", "................."]);
        let row: Vec<_> = (0..17).map(|column| (column, 1)).collect();
        assert_eq!(table.place(Barricade, &row), Ok(15 * 3 + 2 * 4));
    }

    #[test]
    fn upgrades_stop_at_five_tiers_and_count_towards_the_refund() {
        let mut table = table(&["S.E", "..."]);
        table.session.gold = 10_000;
        table.place(Basic, &[(1, 1)]).unwrap();
        table.place(Barricade, &[(0, 1)]).unwrap();
        assert_eq!(
            [(); 5].map(|()| table.upgrade(1, 1)),
            [Ok(40), Ok(160), Ok(640), Ok(2560), Err(Refusal::TopTier(Basic))]
        );
        assert_eq!(table.upgrade(0, 1), Err(Refusal::NotUpgradable(Barricade)));
        assert_eq!(table.sell(0, 1), Ok(3));
        table.run(101);
        assert_eq!(table.sell(1, 1), Ok(3410 * 3 / 4));
        assert_eq!(table.sell(1, 1), Err(Refusal::NoTower(Tile::new(1, 1))));
    }

    #[test]
    fn selling_a_support_takes_its_effect_away_and_reopens_its_tile() {
        let mut table = table(&["S.E", "...", "..."]);
        table.place(Basic, &[(1, 1)]).unwrap();
        table.place(Sugar, &[(1, 0)]).unwrap();
        let state = |table: &Table| {
            let steps = table.board.routes.steps(&table.scenario.grid, Tile::new(0, 0));
            (table.board.towers[0].gun.as_ref().unwrap().reload_ticks, steps)
        };
        assert_eq!(state(&table), (32.0, Some(6)));
        table.sell(1, 0).unwrap();
        assert_eq!(state(&table), (40.0, Some(2)));
    }
}
