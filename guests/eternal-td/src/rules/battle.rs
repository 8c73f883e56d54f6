//! One tick of a wave: enemies appear, walk and escape, and towers shoot.

use serde::{Deserialize, Serialize};

use super::Dice;
use super::board::Board;
use super::combat::{self, Enemy};
use super::enemy::{Flags, Splitterlings, Stats};
use super::grid::{Grid, Point, Tile};
use super::session::Scenario;
use super::waves::Wave;

/// While this many are on the field, the rest wait their turn. It keeps one game's share of a tick bounded.
pub const MAX_LIVING_ENEMIES: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub enemies: Vec<Enemy>,
    wave: u32,
    total: u32,
    released: u32,
    next_release_tick: u64,
    unhatched: Vec<(Point, Splitterlings)>,
    /// When each tower of the board may fire next. Fractions carry over, so that fire rates are exact.
    ready_ticks: Vec<f64>,
}

/// What one tick of battle did.
#[derive(Debug, Default)]
pub struct BattleEvents {
    pub shots: Vec<Shot>,
    pub killed: Vec<Enemy>,
    pub escaped: Vec<Enemy>,
}

#[derive(Debug)]
pub struct Shot {
    /// An index into the board's towers.
    pub tower: usize,
    pub end: Point,
    pub at_flyer: bool,
}

impl Battle {
    pub fn begin(wave: &Wave, now: u64) -> Self {
        let next_release_tick = now + u64::from(wave.gap_ticks());
        Self { wave: wave.number, total: wave.total(), next_release_tick, ..Self::default() }
    }

    pub fn tick(&mut self, scenario: &Scenario, board: &Board, now: u64, dice: Dice) -> BattleEvents {
        let escaped = self.advance(&scenario.grid, board);
        self.release(scenario, now, dice);
        let shots = self.fire(scenario, board, now);
        let killed: Vec<Enemy> = self.enemies.extract_if(.., |enemy| !enemy.is_alive()).collect();
        for parent in &killed {
            let young = Splitterlings::of(&parent.entity_type, parent.wave, parent.flags);
            self.unhatched.extend(young.map(|young| (parent.position, young)));
        }
        self.hatch(dice);
        BattleEvents { shots, killed, escaped }
    }

    /// Enemies on the field and still to come. The wave is over at zero.
    pub fn enemies_left(&self) -> u32 {
        let unhatched: u32 = self.unhatched.iter().map(|(_, young)| young.count).sum();
        self.total - self.released + self.enemies.len() as u32 + unhatched
    }

    /// Returns how much of the wave is left, from 1 at its start to 0 at its end.
    pub fn share_left(&self) -> f64 {
        (f64::from(self.enemies_left()) / f64::from(self.total.max(1))).min(1.0)
    }

    /// The tiles that must keep a route because an enemy is on foot there.
    pub fn occupied_tiles(&self) -> Vec<Tile> {
        let walkers = self.enemies.iter().filter(|enemy| !enemy.flies()).map(|enemy| enemy.position);
        walkers.chain(self.unhatched.iter().map(|(position, _)| *position)).map(Point::tile).collect()
    }

    /// Keeps reload times in step with the board after its `index`th tower is removed.
    pub fn forget_tower(&mut self, index: usize) {
        if index < self.ready_ticks.len() {
            self.ready_ticks.remove(index);
        }
    }

    /// Moves everyone, and takes out those who reach an end.
    fn advance(&mut self, grid: &Grid, board: &Board) -> Vec<Enemy> {
        for enemy in &mut self.enemies {
            let blocks = enemy.speed();
            if enemy.flies() {
                let end = grid.nearest_end(enemy.position);
                enemy.position.approach(end, blocks);
            } else {
                board.routes.walk(grid, &mut enemy.position, blocks);
            }
            enemy.suffer();
        }
        let at_an_end = |enemy: &Enemy| grid.ends.iter().any(|end| end.centre() == enemy.position);
        self.enemies.extract_if(.., |enemy| enemy.is_alive() && at_an_end(enemy)).collect()
    }

    fn release(&mut self, scenario: &Scenario, now: u64, dice: Dice) {
        if self.released == self.total || now < self.next_release_tick || self.enemies.len() >= MAX_LIVING_ENEMIES {
            return;
        }
        let Some(wave) = scenario.waves.wave(self.wave) else { return };
        let starts = &scenario.grid.starts;
        let start = starts.get((dice() * starts.len() as f64) as usize).or(starts.last());
        if let (Some(entry), Some(start)) = (wave.entry_at(self.released), start) {
            let stats = wave.stats(entry);
            self.enemies.push(Enemy::new(&entry.entity_type, self.wave, entry.flags, stats, start.centre(), dice()));
        }
        self.released += 1;
        self.next_release_tick = now + u64::from(wave.gap_ticks());
    }

    fn fire(&mut self, scenario: &Scenario, board: &Board, now: u64) -> Vec<Shot> {
        let now = now as f64;
        let nearest_exit_first = self.by_distance_to_exit(&scenario.grid, board);
        self.ready_ticks.resize(board.towers.len(), 0.0);
        let mut shots = Vec::new();
        for (index, (tower, ready_tick)) in board.towers.iter().zip(&mut self.ready_ticks).enumerate() {
            let Some(gun) = tower.gun.as_ref().filter(|_| *ready_tick <= now) else { continue };
            let muzzle = tower.tile.centre();
            let in_range = |enemy: &Enemy| enemy.position.distance(muzzle) <= gun.range_blocks && enemy.is_alive();
            let Some(&target) = nearest_exit_first.iter().find(|&&i| in_range(&self.enemies[i])) else { continue };
            let end = combat::shoot(gun, &scenario.towers, muzzle, target, &mut self.enemies);
            shots.push(Shot { tower: index, end, at_flyer: self.enemies[target].flies() });
            let was_idle = now - *ready_tick >= 1.0;
            *ready_tick = if was_idle { now } else { *ready_tick } + gun.reload_ticks;
        }
        shots
    }

    fn by_distance_to_exit(&self, grid: &Grid, board: &Board) -> Vec<usize> {
        let blocks_left = |enemy: &Enemy| match enemy.flies() {
            true => enemy.position.distance(grid.nearest_end(enemy.position)),
            false => board.routes.blocks_left(grid, enemy.position),
        };
        let distances: Vec<f64> = self.enemies.iter().map(blocks_left).collect();
        let mut order: Vec<usize> = (0..distances.len()).collect();
        order.sort_by(|&a, &b| distances[a].total_cmp(&distances[b]));
        order
    }

    /// Newest first, so that a long chain of splits finishes a branch before it opens the next.
    fn hatch(&mut self, dice: Dice) {
        while self.enemies.len() < MAX_LIVING_ENEMIES
            && let Some((position, young)) = self.unhatched.last_mut()
        {
            let flags = Flags::default();
            let stats = Stats { bounty: 0, ..Stats::scaled(young.wave, flags, 1.0, 0) };
            self.enemies.push(Enemy::new(&young.entity_type, young.wave, flags, stats, *position, dice()));
            young.count -= 1;
            if young.count == 0 {
                self.unhatched.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemy::Flag::{Air, Boss, Fast};
    use crate::rules::fixtures::{Table, assert_close, entry};
    use crate::rules::session::Phase;
    use crate::rules::towers::TowerKind::{Barricade, Basic, Sugar};
    use crate::rules::waves::Entry;

    const LANE: [&str; 2] = ["S..................E", "...................."];

    fn tough(entry: Entry) -> Entry {
        Entry { health_multiplier: 1000.0, ..entry }
    }

    #[test]
    fn the_gap_passes_before_each_enemy_and_speed_is_blocks_per_tick() {
        let mut table = Table::new(&LANE, vec![vec![entry("zombie", 10, &[])]]);
        table.start_fighting();
        table.run(35);
        assert_eq!(table.enemies().len(), 0);
        table.run(1 + 36);
        assert_eq!(table.enemies().len(), 2);
        assert_close(table.enemies()[0].position.x, 36.0 * 0.301);
    }

    #[test]
    fn each_enemy_draws_its_own_start() {
        let mut table = Table::new(
            &["S...............", "...............E", "S..............."],
            vec![vec![entry("zombie", 300, &[])]],
        );
        table.start_fighting();
        table.run(100);
        let from_the_top = table.enemies().iter().filter(|enemy| enemy.position.z == 0.0).count();
        assert!((30..=70).contains(&from_the_top), "{from_the_top} of 100");
    }

    #[test]
    fn flyers_pass_straight_over_towers() {
        let mut table = Table::new(&["S...E", "....."], vec![vec![entry("phantom", 1, &[Air, Boss])]]);
        table.place(Barricade, &[(2, 0)]).unwrap();
        table.start_fighting();
        table.run_until(|table| table.enemy_tiles() == [Tile::new(2, 0)]);
        assert_eq!(table.enemies()[0].position.z, 0.0);
    }

    #[test]
    fn a_tower_shoots_the_enemy_nearest_to_an_exit() {
        // The fast one appears second and has overtaken by the time it is in range.
        let wave = vec![tough(entry("zombie", 1, &[Boss])), tough(entry("husk", 1, &[Boss, Fast]))];
        let mut table = Table::new(&LANE, vec![wave]);
        table.start_fighting();
        table.run_until(|table| matches!(table.enemies(), [slow, fast] if fast.position.x > slow.position.x + 1.0));
        table.place(Basic, &[(table.enemy_tiles()[0].column, 1)]).unwrap();
        table.run(1);
        let damage: Vec<f64> = table.enemies().iter().map(|enemy| enemy.max_health - enemy.health).collect();
        assert_eq!(damage, [0.0, 1.0]);
    }

    #[test]
    fn a_tower_opens_fire_at_ten_blocks() {
        let mut table = Table::new(&LANE, vec![vec![tough(entry("zombie", 1, &[Boss]))]]);
        table.place(Basic, &[(10, 1)]).unwrap();
        table.start_fighting();
        table.run_until(|table| table.enemies().iter().any(|enemy| enemy.health < enemy.max_health));
        let distance = table.enemies()[0].position.distance(Tile::new(10, 1).centre());
        assert!((9.7..=10.0).contains(&distance), "{distance}");
    }

    #[test]
    fn fractional_reload_times_add_up() {
        let mut table = Table::new(&LANE, vec![vec![tough(entry("zombie", 1, &[Boss, Air]))]]);
        table.scenario.towers.range_blocks = 100.0;
        table.place(Basic, &[(5, 1)]).unwrap();
        table.place(Sugar, &[(4, 1), (6, 1)]).unwrap();
        table.start_fighting();
        table.run(40 + 257);
        // One shot as it appears, then ten in 256 ticks at 25.6 each.
        assert_close(table.enemies()[0].max_health - table.enemies()[0].health, 11.0);
    }

    #[test]
    fn splitterlings_start_where_the_parent_died_pay_nothing_and_chain() {
        let mut table = Table::new(&LANE, vec![vec![entry("zombie", 1, &[Boss])]; 41]);
        table.scenario.towers.damage = 1e6;
        table.place(Basic, &[(5, 1)]).unwrap();
        table.set_wave(40);
        table.run_until(|table| table.enemies().iter().any(|enemy| enemy.wave == 20));
        let young: Vec<_> = table.enemies().iter().filter(|enemy| enemy.wave == 20).collect();
        assert_eq!(young.len(), 2);
        assert_eq!((young[0].entity_type.as_str(), young[0].bounty), ("minecraft:cave_spider", 0));
        assert!((9.66..=10.0).contains(&young[0].position.distance(Tile::new(5, 1).centre())));
        // 19^1.2 = 34.237679.
        assert_close(young[0].max_health, 17.618839);

        table
            .run_until(|table| table.enemies().iter().any(|e| e.entity_type == "minecraft:silverfish" && e.wave == 10));
        assert_eq!(table.session.phase, Phase::Defensive);
    }

    #[test]
    fn a_crowded_field_holds_enemies_back_and_loses_none() {
        let long_lane = format!("S{}E", ".".repeat(62));
        let mut table = Table::new(&[&long_lane], vec![vec![entry("zombie", 999, &[])]]);
        table.session.lives = 2000;
        table.start_fighting();
        table.run(500);
        assert_eq!(table.enemies().len(), MAX_LIVING_ENEMIES);
        table.run_until(|table| table.session.is_over());
        assert_eq!(table.session.lives, 1000);
    }
}
