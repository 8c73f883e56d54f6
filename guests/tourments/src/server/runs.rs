//! A run is one player's go at a level, in a world of its own.

use game_kit::{Ledger, Owner, Results};
use mortar_sdk::display::Title;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use mortar_sdk::worlds::Template;
use serde::{Deserialize, Serialize};

use super::loans::account;
use super::switches::Lever;
use super::{Tourments, scenery};
use crate::rules::enemies::Enemy;
use crate::rules::level::{Level, Thing};

const DUSK: u64 = 12_500;
const YAW_ALONG_THE_LEVEL: f32 = -90.0;
const YAW_OUT_OF_A_NICHE: f32 = 180.0;
const VICTORY_TICKS: u64 = 100;

pub struct Runs {
    by_player: DurableMap<EntityId, Run>,
    /// The level and the state of each account's latest run, for `tourments status` once it is closed.
    pub results: Results<(String, State)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    level: String,
    state: State,
    ended_at: u64,
    world: WorldId,
    exit_x: f64,
    final_boss: Option<EntityId>,
    home_world: WorldId,
    home: Vec3,
    #[serde(default)]
    owner: Option<Owner>,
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
        Ok(Self { by_player: DurableMap::open_whole("runs")?, results: Results::open()? })
    }

    pub fn forget_old_results() -> Result {
        let mut old = Ledger::new("results");
        let accounts = old.keys();
        Results::<(String, State)>::open()?.take_over(&mut old, &accounts)
    }

    /// Disabling the plugin sends its players to the main world. They start the lane again, as they left it.
    pub fn call_players_back(&self) {
        for (&player, run) in self.by_player.iter() {
            if entities::info(player).is_ok_and(|body| body.in_world == worlds::main_world()) {
                // If the level is gone, the next tick closes the run.
                let _ = entities::teleport(player, run.world, scenery::ORIGIN.bottom_centre())
                    .and_then(|()| entities::set_look(player, YAW_ALONG_THE_LEVEL, 0.0));
            }
        }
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
        current.or_else(|| self.results.get(&account(player).ok()?).cloned())
    }
}

impl Tourments {
    /// Returns the name of the run's world.
    pub fn open_run(&mut self, player: EntityId, name: &str, level: &Level) -> Result<String> {
        self.close_run(player)?;
        self.enemies.check_room(level.placements.len())?;
        let visitor = entities::info(player)?;
        let mut names = (1u32..).map(|number| format!("tourments_{number}"));
        let world_name = names.find(|name| worlds::find(name).is_none()).unwrap_or_default();
        let world = worlds::create(&world_name, &Template::Flat)?;
        // A command's failure undoes nothing, so a half-built world has to be removed here.
        let final_boss = self.stage(world, level).or_else(|cause| self.remove_world(world).and(Err(cause)))?;

        self.heroes.discharge(player)?;
        entities::teleport(player, world, scenery::ORIGIN.bottom_centre())?;
        entities::set_look(player, YAW_ALONG_THE_LEVEL, 0.0)?;
        self.heroes.enlist(player, &self.settings.hero)?;
        self.heroes.loans.lend_kit(player)?;
        let run = Run {
            level: name.to_owned(),
            state: State::Playing,
            ended_at: 0,
            world,
            exit_x: f64::from(scenery::ORIGIN.x + level.exit_x()),
            final_boss,
            home_world: visitor.in_world,
            home: visitor.position,
            owner: Owner::of(player),
        };
        self.runs.by_player.insert(player, run);
        self.runs.results.remove(&account(player)?);
        Ok(world_name)
    }

    /// Builds a level and puts its enemies and levers in it. Returns its final boss.
    fn stage(&mut self, world: WorldId, level: &Level) -> Result<Option<EntityId>> {
        worlds::set_day_time(world, DUSK, false)?;
        scenery::build(world, level)?;
        let (last, mut final_boss) = (level.final_boss(), None);
        for placement in &level.placements {
            let position = scenery::place_of(placement);
            match placement.thing.clone() {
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
        self.runs.results.insert(&account(player)?, (run.level.clone(), state));
        self.runs.by_player.insert(player, Run { state, ended_at: worlds::current_tick(), ..run });
        messaging::publish("tourments:level-ended", news)
    }

    /// Sends the player back to where they came from, if they have a run.
    pub fn close_run(&mut self, player: EntityId) -> Result {
        let Some(run) = self.runs.by_player.remove(&player) else { return Ok(()) };
        if entities::info(player).is_ok_and(|body| body.in_world == run.world) {
            // If home is gone or closed, removing the level's world sends them to the main one.
            let _ = entities::teleport(player, run.home_world, run.home);
        }
        match run.owner.or_else(|| Owner::of(player)) {
            Some(owner) => self.belongings.empty_world(run.world, &owner)?,
            // A run from 1.0.0 does not say whose it is. Its player will look where they joined from.
            None => {
                for item in self.belongings.lying_in(run.world, |_| true) {
                    let _ = entities::teleport(item, run.home_world, run.home);
                }
            }
        }
        self.remove_world(run.world)?;
        self.heroes.discharge(player)?;
        self.belongings.deliver(player)
    }

    /// Enemies outside a level shoot too, and what lies there is safe.
    pub fn note_spawn(&mut self, entity: EntityId) -> Result {
        let is_in_a_level = |world| self.runs.by_player.values().any(|run| run.world == world);
        match entities::info(entity) {
            Ok(body) if is_in_a_level(body.in_world) => self.belongings.note_spawn(entity),
            _ => Ok(()),
        }
    }

    fn remove_world(&mut self, world: WorldId) -> Result {
        if worlds::info(world).is_ok() {
            worlds::remove(world)?;
        }
        self.switches.forget(world);
        self.enemies.forget_the_gone();
        Ok(())
    }
}
