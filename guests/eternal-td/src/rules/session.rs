//! The course of one game: its four states, its gold and its lives.

use serde::{Deserialize, Serialize};

use super::battle::{Battle, BattleEvents};
use super::board::Board;
use super::combat::Enemy;
use super::grid::Grid;
use super::towers::TowerSettings;
use super::waves::Waves;
use super::{Dice, TICKS_PER_SECOND, enemy, prices, tutorial};

pub const CONSTRUCTION_TICKS: u64 = 10 * TICKS_PER_SECOND;
pub const STARTING_GOLD: u64 = 150;
pub const STARTING_LIVES: u32 = 20;
const CHEAT_GOLD: u64 = 10_000_000;
const CHEAT_LIVES: u32 = 1_000_000;

/// What a game is played with. It is copied at the start, so that reloading the files leaves running games alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub grid: Grid,
    pub waves: Waves,
    pub towers: TowerSettings,
    pub is_tutorial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub phase: Phase,
    /// The wave being built for or fought; 0 before the start, and the last one played after the end.
    pub wave: u32,
    pub gold: u64,
    pub lives: u32,
    /// Once set it stays, and the game cannot set a high score.
    pub cheated: bool,
    pub battle: Battle,
    cheat_is_on: bool,
    last_played_wave: u32,
    lost_a_life_this_wave: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Starting,
    Construction { until_tick: u64 },
    Defensive,
    Ending(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
    Quit,
}

/// A turn in the game that the player should hear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    ConstructionBegan { tutorial_gold: u64 },
    WaveBegan,
    WaveCleared { wave: u32, bonus: u64, perfect_bonus: Option<u64> },
    Ended(Outcome),
}

#[derive(Debug, Default)]
pub struct Report {
    pub clash: BattleEvents,
    pub milestones: Vec<Milestone>,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Starting => "STARTING",
            Self::Construction { .. } => "CONSTRUCTION_PHASE",
            Self::Defensive => "DEFENSIVE_PHASE",
            Self::Ending(_) => "ENDING",
        }
    }
}

impl Default for Session {
    fn default() -> Self {
        Self {
            phase: Phase::Starting,
            wave: 0,
            gold: STARTING_GOLD,
            lives: STARTING_LIVES,
            cheated: false,
            battle: Battle::default(),
            cheat_is_on: false,
            last_played_wave: 0,
            lost_a_life_this_wave: false,
        }
    }
}

impl Session {
    /// Opens the construction phase of wave 1. `None` if the game has already started.
    pub fn start(&mut self, scenario: &Scenario, now: u64) -> Option<Milestone> {
        (self.phase == Phase::Starting).then(|| self.begin_construction(scenario, 1, now))
    }

    /// Ends the countdown, so that the wave begins at the next tick. Returns whether there was one to end.
    pub fn call_wave(&mut self, scenario: &Scenario, board: &Board, now: u64) -> bool {
        let is_counting = matches!(self.phase, Phase::Construction { .. }) && !self.is_held(scenario, board);
        if is_counting {
            self.phase = Phase::Construction { until_tick: now };
        }
        is_counting
    }

    /// Says whether [`Self::tick`] would change anything, so that an idle game is not stored again.
    pub fn needs_tick(&self, scenario: &Scenario, board: &Board, now: u64) -> bool {
        match self.phase {
            Phase::Construction { until_tick } => now >= until_tick && !self.is_held(scenario, board),
            Phase::Defensive => true,
            Phase::Starting | Phase::Ending(_) => false,
        }
    }

    pub fn tick(&mut self, scenario: &Scenario, board: &Board, now: u64, dice: Dice) -> Report {
        match self.phase {
            _ if !self.needs_tick(scenario, board, now) => Report::default(),
            Phase::Defensive => self.fight(scenario, board, now, dice),
            _ => Report { milestones: vec![self.begin_wave(scenario, now)], ..Report::default() },
        }
    }

    /// Says whether the tutorial is still waiting for towers.
    pub fn is_held(&self, scenario: &Scenario, board: &Board) -> bool {
        let building = matches!(self.phase, Phase::Construction { .. });
        building && scenario.is_tutorial && !tutorial::is_built(self.wave, board)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Ending(_))
    }

    /// Returns whether cheat mode is now on. Turning it off gives nothing back.
    pub fn toggle_cheat(&mut self) -> bool {
        self.cheat_is_on = !self.cheat_is_on;
        if self.cheat_is_on {
            (self.gold, self.lives, self.cheated) = (CHEAT_GOLD, CHEAT_LIVES, true);
        }
        self.cheat_is_on
    }

    /// Jumps to the construction phase of `wave`, and hands back the enemies that were on the field.
    /// `None` if the level has no such wave.
    pub fn set_wave(&mut self, scenario: &Scenario, wave: u32, now: u64) -> Option<(Milestone, Vec<Enemy>)> {
        scenario.waves.wave(wave)?;
        self.cheated = true;
        let swept = std::mem::take(&mut self.battle.enemies);
        Some((self.begin_construction(scenario, wave, now), swept))
    }

    pub fn end(&mut self, outcome: Outcome) -> Milestone {
        self.phase = Phase::Ending(outcome);
        self.wave = self.last_played_wave;
        self.battle = Battle::default();
        Milestone::Ended(outcome)
    }

    /// The wave that a finished game may enter as a high score.
    pub fn score(&self) -> Option<u32> {
        (!self.cheated).then_some(self.last_played_wave)
    }

    fn fight(&mut self, scenario: &Scenario, board: &Board, now: u64, dice: Dice) -> Report {
        let clash = self.battle.tick(scenario, board, now, dice);
        self.gold = clash.killed.iter().fold(self.gold, |gold, enemy| gold.saturating_add(enemy.bounty));
        for enemy in &clash.escaped {
            self.lives = self.lives.saturating_sub(enemy::lives_cost(enemy.flags));
            self.lost_a_life_this_wave = true;
        }
        let milestones = if self.lives == 0 {
            vec![self.end(Outcome::Lost)]
        } else if self.battle.enemies_left() == 0 {
            // Paying and leaving the phase are one step, so no wave can pay twice.
            vec![self.pay_wave(), self.move_on(scenario, now)]
        } else {
            Vec::new()
        };
        Report { clash, milestones }
    }

    fn pay_wave(&mut self) -> Milestone {
        let bonus = prices::wave_bonus(self.wave);
        let perfect_bonus = (!self.lost_a_life_this_wave).then(|| prices::perfect_bonus(self.wave));
        self.gold = self.gold.saturating_add(bonus + perfect_bonus.unwrap_or(0));
        Milestone::WaveCleared { wave: self.wave, bonus, perfect_bonus }
    }

    fn move_on(&mut self, scenario: &Scenario, now: u64) -> Milestone {
        match scenario.waves.wave(self.wave + 1) {
            Some(next) => self.begin_construction(scenario, next.number, now),
            None => self.end(Outcome::Won),
        }
    }

    fn begin_construction(&mut self, scenario: &Scenario, wave: u32, now: u64) -> Milestone {
        self.phase = Phase::Construction { until_tick: now + CONSTRUCTION_TICKS };
        self.wave = wave;
        self.battle = Battle::default();
        let tutorial_gold = if scenario.is_tutorial { tutorial::bonus_gold(wave) } else { 0 };
        self.gold = self.gold.saturating_add(tutorial_gold);
        Milestone::ConstructionBegan { tutorial_gold }
    }

    fn begin_wave(&mut self, scenario: &Scenario, now: u64) -> Milestone {
        let Some(wave) = scenario.waves.wave(self.wave) else { return self.end(Outcome::Won) };
        self.phase = Phase::Defensive;
        self.battle = Battle::begin(&wave, now);
        self.last_played_wave = self.wave;
        self.lost_a_life_this_wave = false;
        Milestone::WaveBegan
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemy::Flag::{self, Boss};
    use crate::rules::fixtures::{Table, entry};
    use crate::rules::towers::TowerKind::Basic;

    fn table(waves: usize, amount: u32, flags: &[Flag]) -> Table {
        Table::new(&["S....E", "......"], vec![vec![entry("zombie", amount, flags)]; waves])
    }

    #[test]
    fn a_game_passes_through_the_four_states() {
        let mut table = table(1, 1, &[]);
        table.run(500);
        assert_eq!((table.session.phase.name(), table.session.gold, table.session.lives), ("STARTING", 150, 20));
        table.start();
        table.run(199);
        assert_eq!(table.session.phase.name(), "CONSTRUCTION_PHASE");
        assert_eq!(table.session.start(&table.scenario, 0), None);
        table.run(1);
        assert_eq!(table.session.phase.name(), "DEFENSIVE_PHASE");
        table.run(500);
        assert_eq!(table.session.phase.name(), "ENDING");
    }

    #[test]
    fn a_perfect_wave_pays_bounties_the_bonus_and_half_again() {
        let mut table = table(3, 1, &[]);
        table.place(Basic, &[(2, 1)]).unwrap();
        table.start();
        table.run_until(|table| table.session.wave == 2);
        assert_eq!(table.session.gold, 140 + 2 + 10 + 5);
        table.run_until(|table| table.session.wave == 3);
        assert_eq!(table.session.gold, 157 + 2 + 20 + 10);
    }

    #[test]
    fn a_leak_forfeits_the_perfect_bonus_of_that_wave_only() {
        let mut table = table(3, 1, &[]);
        table.start();
        table.run_until(|table| table.session.wave == 2);
        assert_eq!((table.session.gold, table.session.lives), (160, 18));
        table.place(Basic, &[(2, 1)]).unwrap();
        table.run_until(|table| table.session.wave == 3);
        assert!(table.milestones.contains(&Milestone::WaveCleared { wave: 2, bonus: 20, perfect_bonus: Some(10) }));
    }

    #[test]
    fn four_bosses_end_the_game_and_the_lost_wave_pays_nothing() {
        let mut table = table(9, 1, &[Boss]);
        table.start();
        table.run_until(|table| table.session.is_over());
        let session = &table.session;
        assert_eq!((session.phase, session.wave, session.lives), (Phase::Ending(Outcome::Lost), 4, 0));
        assert_eq!(session.gold, 150 + 10 + 20 + 30);
    }

    #[test]
    fn the_score_is_the_last_wave_actually_played() {
        let mut won = table(2, 1, &[]);
        won.start();
        won.run_until(|table| table.session.is_over());
        assert_eq!((won.session.phase, won.session.score()), (Phase::Ending(Outcome::Won), Some(2)));

        let mut quit = table(5, 1, &[]);
        quit.start();
        quit.run_until(|table| table.session.wave == 3);
        quit.session.end(Outcome::Quit);
        assert_eq!((quit.session.wave, quit.session.score()), (2, Some(2)));
    }

    #[test]
    fn sudden_death_keeps_counting_from_the_regular_waves() {
        let mut table = table(1, 1, &[]);
        table.scenario.waves.sudden_death = vec![vec![entry("husk", 1, &[Boss])]];
        table.start();
        table.run_until(|table| table.session.is_over());
        assert_eq!((table.session.phase, table.session.wave), (Phase::Ending(Outcome::Lost), 5));
    }

    #[test]
    fn turning_the_cheat_off_restores_nothing() {
        let mut session = Session::default();
        assert!(session.toggle_cheat());
        assert!(!session.toggle_cheat());
        assert_eq!((session.gold, session.lives, session.cheated), (10_000_000, 1_000_000, true));
        assert_eq!(session.score(), None);
    }

    #[test]
    fn a_wave_jumped_back_to_pays_again_and_marks_the_game() {
        let mut table = table(5, 1, &[]);
        table.start();
        table.run_until(|table| table.session.wave == 3 && !table.enemies().is_empty());
        let gold = table.session.gold;
        table.set_wave(2);
        assert!(table.session.cheated && table.enemies().is_empty());
        table.run_until(|table| table.session.wave == 3);
        assert_eq!(table.session.gold, gold + 20);
        assert!(table.session.set_wave(&table.scenario, 6, 0).is_none());
    }
}
