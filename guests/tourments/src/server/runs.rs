//! A run is one player's go at a level, in a world of its own.

use std::collections::BTreeMap;

use game_kit::{BestTimes, GameClock, Results, lobby};
use mortar_sdk::display::Title;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use mortar_sdk::worlds::Template;
use serde::{Deserialize, Serialize};

use super::switches::Lever;
use super::{Tourments, scenery};
use crate::rules::enemies::Enemy;
use crate::rules::level::{Level, Thing};

const DUSK: u64 = 12_500;
const YAW_ALONG_THE_LEVEL: f32 = -90.0;
const YAW_OUT_OF_A_NICHE: f32 = 180.0;
const VICTORY_TICKS: u64 = 100;

pub struct Runs {
    /// While a run waits for its player, it is under the id that they last had.
    by_player: DurableMap<EntityId, Run>,
    /// The level and the state of each player's latest run, for `tourments status` once it is closed.
    pub results: Results<(String, State)>,
    pub best_times: BestTimes,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    level: String,
    state: State,
    ended_at: u64,
    pub world: WorldId,
    exit_x: f64,
    final_boss: Option<EntityId>,
    /// This is the player's key.
    #[serde(default)]
    pub key: String,
    #[serde(default)]
    clock: GameClock,
    /// A run from before there were records has none, and sets no record.
    #[serde(default)]
    started_at: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum State {
    Playing,
    Won,
    Lost,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

impl Runs {
    pub fn open() -> Result<Self> {
        Ok(Self {
            by_player: DurableMap::open_whole("runs")?,
            results: Results::open()?,
            best_times: BestTimes::open(),
        })
    }

    pub fn player_with(&self, key: &str) -> Option<EntityId> {
        self.by_player.iter().find(|(_, run)| run.key == key).map(|(&player, _)| player)
    }

    pub fn key_of(&self, player: EntityId) -> Option<String> {
        self.by_player.get(&player).map(|run| run.key.clone())
    }

    pub fn clocks(&self) -> BTreeMap<WorldId, GameClock> {
        self.by_player.values().map(|run| (run.world, run.clock)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.by_player.is_empty()
    }

    pub fn has(&self, player: EntityId) -> bool {
        self.by_player.contains_key(&player)
    }

    pub fn is_over(&self, player: EntityId) -> bool {
        self.by_player.get(&player).is_some_and(|run| run.state != State::Playing)
    }

    /// The level and the state of the player's run, or else of the last one that they played to its end.
    pub fn latest(&self, player: EntityId) -> Option<(String, State)> {
        let current = self.by_player.get(&player).map(|run| (run.level.clone(), run.state));
        current.or_else(|| self.results.get(&players::key(player).ok()?).cloned())
    }
}

impl Tourments {
    /// Returns the name of the run's world.
    pub fn open_run(&mut self, player: EntityId, name: &str, level: &Level) -> Result<String> {
        self.close_run(player)?;
        self.enemies.check_room(level.placements.len())?;
        let world_name = worlds::free_name("tourments", 1);
        let world = worlds::create_private(&world_name, &Template::Flat, "overworld", DUSK)?;
        // A command's failure undoes nothing, so a half-built world has to be removed here.
        let final_boss = self.stage(world, level).or_else(|cause| self.remove_world(world).and(Err(cause)))?;

        self.heroes.discharge(player)?;
        let run = Run {
            level: name.to_owned(),
            state: State::Playing,
            ended_at: 0,
            world,
            exit_x: f64::from(scenery::ORIGIN.x + level.exit_x()),
            final_boss,
            key: players::key(player)?,
            clock: GameClock::default(),
            started_at: Some(worlds::current_tick()),
        };
        self.runs.results.remove(&run.key);
        self.runs.by_player.insert(player, run);
        self.call_back(player)?;
        Ok(world_name)
    }

    /// Takes a player back into the run that waits for them, or else gives them what they are owed.
    pub fn welcome(&mut self, player: EntityId) -> Result {
        let Ok(key) = players::key(player) else { return Ok(()) };
        let former = self.runs.player_with(&key).filter(|&former| former != player);
        let Some(run) = former.and_then(|former| self.runs.by_player.remove(&former)) else {
            return self.heroes.belongings.deliver(player);
        };
        display::notify(player, format_args!("You are back in {}.", verbatim(&run.level)));
        self.runs.by_player.insert(player, run);
        self.call_back(player)
    }

    /// Borrows the player of a run, if need be, and lets it go on. One who is not in the level starts at its beginning.
    pub fn call_back(&mut self, player: EntityId) -> Result {
        let Some(world) = self.runs.by_player.get(&player).map(|run| run.world) else { return Ok(()) };
        let Ok(is_borrowed_anew) = self.heroes.belongings.borrow(player) else { return self.close_run(player) };
        if entities::info(player)?.in_world != world {
            if entities::teleport(player, world, scenery::ORIGIN.bottom_centre()).is_err() {
                return self.close_run(player);
            }
            entities::set_look(player, YAW_ALONG_THE_LEVEL, 0.0)?;
        }
        if let Some(mut run) = self.runs.by_player.edit(&player).filter(|run| run.clock.is_paused()) {
            run.clock.resume();
        }
        if self.heroes.get(player).is_none() {
            self.heroes.enlist(player, &self.settings.hero)?;
        }
        if is_borrowed_anew { self.heroes.equip(player) } else { Ok(()) }
    }

    /// Pauses the run of a player who is offline, or closes it if there is nothing to come back to.
    pub fn await_return(&mut self, player: EntityId) -> Result {
        let Some(mut run) = self.runs.by_player.edit(&player) else { return Ok(()) };
        if run.state != State::Playing || !leases::is_held_by::<Self>(&run.key) {
            drop(run);
            return self.close_run(player);
        }
        if !run.clock.is_paused() {
            run.clock.pause();
            let enemies = self.enemies.present_in(run.world);
            enemies.iter().try_for_each(|enemy| entities::set_velocity(enemy.id, Vec3::ZERO))?;
        }
        Ok(())
    }

    /// Builds a level and puts its enemies, levers and gates in it. Returns its final boss.
    fn stage(&mut self, world: WorldId, level: &Level) -> Result<Option<EntityId>> {
        scenery::build(world, level)?;
        let (last, mut final_boss) = (level.final_boss(), None);
        for placement in &level.placements {
            let position = scenery::place_of(placement);
            match placement.thing.clone() {
                Thing::Floor(..) => {}
                Thing::Gate(variable) => self.gates.add(world, position, variable),
                Thing::Lever(variable) => self.switches.add_lever(world, Lever { position, variable })?,
                Thing::Enemy(species, trigger) => {
                    let id = self.enemies.spawn(species, trigger, world, position.bottom_centre(), &self.settings)?;
                    let is_in_niche = position.z > scenery::ORIGIN.z;
                    entities::set_look(id, if is_in_niche { YAW_OUT_OF_A_NICHE } else { -YAW_ALONG_THE_LEVEL }, 0.0)?;
                    if last == Some(placement) {
                        final_boss = Some(id);
                    }
                }
            }
        }
        Ok(final_boss)
    }

    /// Ends the runs that are won or lost, and closes those that are done with.
    pub fn referee_runs(&mut self, now: u64) -> Result {
        for (player, run) in self.runs.by_player.clone() {
            if !entities::exists(player) {
                self.await_return(player)?;
                continue;
            }
            let Some(body) = entities::info(player).ok().filter(|body| body.in_world == run.world) else {
                self.close_run(player)?;
                continue;
            };
            let boss = run.final_boss.and_then(|id| self.enemies.minds.get(&id));
            let is_won =
                body.position.x >= run.exit_x || matches!(boss, Some(Enemy::Putride(boss)) if boss.is_beaten());
            let is_alive = body.health > 0.0;
            match run.state {
                State::Playing if !is_alive => self.end_run(player, run, State::Lost)?,
                State::Playing if is_won => self.end_run(player, run, State::Won)?,
                State::Won if is_alive && now >= run.ended_at + VICTORY_TICKS => self.close_run(player)?,
                // They have respawned.
                State::Lost if is_alive => self.close_run(player)?,
                _ => self.heroes.enlist(player, &self.settings.hero)?,
            }
        }
        Ok(())
    }

    fn end_run(&mut self, player: EntityId, run: Run, state: State) -> Result {
        let (text, sound) = match state {
            State::Won => ("&6Victory", "ui.toast.challenge_complete"),
            _ => ("&cDefeat", "entity.wither.death"),
        };
        let subtitle = format!("/tourments play {} starts again", verbatim(&run.level));
        display::show_title(player, &Title { text: text.into(), subtitle, stay_ticks: 60 })?;
        display::play_sound_to(player, sound, 0.6, 1.0)?;
        let news = json!({ "level": run.level, "player": players::info(player)?.name, "state": state.word() });
        self.runs.results.insert(&run.key, (run.level.clone(), state));
        if let Some(started_at) = run.started_at.filter(|_| state == State::Won)
            && self.runs.best_times.offer(&run.level, run.clock.now() - started_at, &players::info(player)?.name)
        {
            lobby::announce(self);
        }
        self.runs.by_player.insert(player, Run { state, ended_at: worlds::current_tick(), ..run });
        messaging::publish("tourments:level-ended", news)
    }

    /// Sends the player back to where they came from, if they have a run.
    pub fn close_run(&mut self, player: EntityId) -> Result {
        let Some(run) = self.runs.by_player.remove(&player) else { return Ok(()) };
        self.heroes.belongings.let_go(player, &run.key, run.world)?;
        self.heroes.belongings.empty_world(run.world, &run.key)?;
        self.remove_world(run.world)?;
        self.heroes.discharge(player)
    }

    fn remove_world(&mut self, world: WorldId) -> Result {
        if worlds::info(world).is_ok() {
            worlds::remove(world)?;
        }
        self.switches.forget(world);
        self.gates.forget(world);
        self.enemies.forget_the_gone();
        Ok(())
    }
}
