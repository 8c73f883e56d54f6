//! What the tests of the rules share.

use super::board::{Board, Refusal};
use super::combat::Enemy;
use super::enemy::{Flag, Flags};
use super::grid::{Grid, Tile};
use super::session::{Milestone, Phase, Scenario, Session};
use super::towers::{TowerKind, TowerSettings};
use super::waves::{DEFAULT_BASE_MOB_AMOUNT, Entry, Waves};

/// A whole game, with its own clock and dice.
pub struct Table {
    pub scenario: Scenario,
    pub board: Board,
    pub session: Session,
    pub milestones: Vec<Milestone>,
    pub seed: u64,
    now: u64,
}

impl Table {
    pub fn new(rows: &[&str], regular: Vec<Vec<Entry>>) -> Self {
        let towers = TowerSettings::default();
        Self::of(Scenario { grid: grid(rows), waves: waves(regular), towers, is_tutorial: false })
    }

    pub fn of(scenario: Scenario) -> Self {
        let board = Board::new(&scenario.grid);
        Self { scenario, board, session: Session::default(), milestones: Vec::new(), seed: 1, now: 0 }
    }

    pub fn place(&mut self, kind: TowerKind, tiles: &[(i32, i32)]) -> Result<u64, Refusal> {
        let tiles: Vec<Tile> = tiles.iter().map(|&(column, row)| Tile::new(column, row)).collect();
        self.board.place(&self.scenario, &mut self.session, kind, &tiles, self.now)
    }

    pub fn upgrade(&mut self, column: i32, row: i32) -> Result<u64, Refusal> {
        self.board.upgrade(&self.scenario, &mut self.session, Tile::new(column, row))
    }

    pub fn sell(&mut self, column: i32, row: i32) -> Result<u64, Refusal> {
        self.board.sell(&self.scenario, &mut self.session, Tile::new(column, row), self.now).map(|(_, refund)| refund)
    }

    pub fn start(&mut self) {
        self.session.start(&self.scenario, self.now).unwrap();
    }

    pub fn start_fighting(&mut self) {
        self.start();
        self.run_until(|table| table.session.phase == Phase::Defensive);
    }

    pub fn set_wave(&mut self, wave: u32) {
        self.session.set_wave(&self.scenario, wave, self.now).unwrap();
    }

    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = self.now + 20_000;
        while !done(self) {
            assert!(self.now < deadline, "it never happened");
            self.run(1);
        }
    }

    pub fn run(&mut self, ticks: u64) {
        let mut dice = || {
            self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (self.seed >> 11) as f64 / (1u64 << 53) as f64
        };
        for _ in 0..ticks {
            self.now += 1;
            self.milestones.extend(self.session.tick(&self.scenario, &self.board, self.now, &mut dice).milestones);
        }
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.session.battle.enemies
    }

    pub fn enemy_tiles(&self) -> Vec<Tile> {
        self.enemies().iter().map(|enemy| enemy.position.tile()).collect()
    }
}

/// `S` is a start, `E` an end, `.` floor and a space a hole.
pub fn grid(rows: &[&str]) -> Grid {
    let marked = |mark| -> Vec<Tile> {
        let cells = rows.iter().zip(0..).flat_map(|(line, row)| line.chars().zip(0..).map(move |cell| (cell, row)));
        cells.filter(|((c, _), _)| *c == mark).map(|((_, column), row)| Tile::new(column, row)).collect()
    };
    Grid::new(&marked('.'), marked('S'), marked('E'))
}

pub fn waves(regular: Vec<Vec<Entry>>) -> Waves {
    Waves {
        base_mob_amount: DEFAULT_BASE_MOB_AMOUNT,
        regular,
        sudden_death: Vec::new(),
        prewave_messages: Default::default(),
        wave_messages: Default::default(),
    }
}

pub fn entry(entity_type: &str, amount: u32, with: &[Flag]) -> Entry {
    let entity_type = format!("minecraft:{entity_type}");
    Entry { entity_type, health_multiplier: 1.0, amount: Some(amount), name: None, flags: flags(with) }
}

pub fn flags(with: &[Flag]) -> Flags {
    with.iter().copied().collect()
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-5, "{actual} is not {expected}");
}
