//! A bout is one player's fight with a boss, in an arena of their own and with a kit that is lent. Any player may.

mod colosseum;
mod kit;
mod offer;

use game_kit::bosses::{Audience, RemoveBoss};
use game_kit::{Belongings, BestTimes, Borrower, SOLO_WAIT_TICKS, TENDING_TIMER, lobby, ui};
use mortar_sdk::LeaseEvent;
use mortar_sdk::display::Title;
use mortar_sdk::leases::Parts;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::offer::{ARENA_BOSSES, enter, leave};
use super::boss::{BossId, Origin, Spot};
use super::life::Birth;
use super::{PhaseBosses, events};
use crate::rules::text::verbatim;

/// It runs only while there are bouts.
const TIMER: &str = "bouts";
const REFEREE_TICKS: u64 = 5;
const COUNTDOWN_TICKS: u64 = 100;
const VICTORY_TICKS: u64 = 160;

pub struct Bouts {
    by_key: DurableMap<String, Bout>,
    belongings: Belongings<PhaseBosses>,
    best_times: BestTimes,
}

#[derive(Clone, Serialize, Deserialize)]
struct Bout {
    /// While the player is away, this is the id that they last had.
    player: EntityId,
    world: WorldId,
    file: String,
    boss: Option<BossId>,
    stage: Stage,
    /// The stage began at this tick.
    since_tick: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Countdown,
    Fighting,
    /// The boss has died, and the player has yet to be told.
    Slain {
        in_ticks: u64,
    },
    Won,
    Lost,
}

impl Borrower for PhaseBosses {
    const PARTS: Parts =
        Parts::PLACE.union(Parts::INVENTORY).union(Parts::GAME_MODE).union(Parts::HEALTH).union(Parts::EFFECTS);
    const WAIT_TICKS: u32 = SOLO_WAIT_TICKS;
    const KEEPSAKES: &str = "keepsakes";

    fn is_lent(stack: &ItemStack) -> bool {
        kit::is_lent(stack)
    }
}

pub fn subscribe(on: &mut Setup<PhaseBosses>) {
    on.start(|plugin| {
        plugin.suggest_arena_bosses()?;
        // While the plugin was off, its leases may have ended, and players may have come back.
        plugin.referee_bouts()?;
        players::online().into_iter().try_for_each(|player| plugin.bouts.belongings.deliver(player))
    });
    lobby::subscribe(on);
    on.timer(|plugin, name| match name.as_str() {
        TIMER => plugin.referee_bouts(),
        TENDING_TIMER => plugin.bouts.belongings.tend(),
        _ => Ok(()),
    });
    on.player(|plugin, player, event| match event {
        PlayerEvent::Joined => plugin.bouts.belongings.deliver(player),
        // Time may be frozen, and a client can respawn before the timer has seen it dead.
        PlayerEvent::Respawned => players::key(player).map_or(Ok(()), |key| plugin.end_bout(&key)),
        _ => players::key(player).map_or(Ok(()), |key| plugin.referee_bout(&key)),
    });
    on.lease(|plugin, event| match event {
        LeaseEvent::Returned { key, .. } | LeaseEvent::Ended { key } => plugin.referee_bout(&key),
        _ => Ok(()),
    });
    on.menu_click(offer::clicked);
}

impl Bouts {
    pub fn open() -> Result<Self> {
        let (by_key, belongings) = (DurableMap::open_whole("bouts")?, Belongings::open()?);
        Ok(Self { by_key, belongings, best_times: BestTimes::open() })
    }

    pub fn note_death(&mut self, boss: BossId) {
        let fought = self.by_key.iter().find(|(_, bout)| bout.boss == Some(boss) && bout.stage == Stage::Fighting);
        if let Some(mut bout) = fought.map(|(key, _)| key.clone()).and_then(|key| self.by_key.edit(&key)) {
            bout.stage = Stage::Slain { in_ticks: worlds::current_tick() - bout.since_tick };
        }
    }

    /// Takes a right click with the kit's item for leaving.
    pub fn clicked(&self, click: &Interaction) -> Result<Verdict> {
        let is_own_arena = |bout: &Bout| bout.player == click.player && bout.world == click.in_world;
        if click.held.as_ref().is_some_and(kit::is_for_leaving) && self.by_key.values().any(is_own_arena) {
            return offer::ask_before_leaving(click.player).map(|()| Verdict::Deny);
        }
        Ok(Verdict::Allow)
    }

    fn set_stage(&mut self, key: &str, stage: Stage) {
        if let Some(mut bout) = self.by_key.edit(key) {
            (bout.stage, bout.since_tick) = (stage, worlds::current_tick());
        }
    }
}

impl PhaseBosses {
    fn open_bout(&mut self, player: EntityId, file: &str) -> Result {
        let key = players::key(player)?;
        self.referee_bout(&key)?;
        if self.bouts.by_key.contains_key(&key) {
            fail!("You are in the arena already. Leave it first with {}", ui::link("/em leave", "em leave"));
        }
        leases::refuse_if_busy::<Self>(player)?;
        let world = colosseum::create()?;
        // A command's failure undoes nothing.
        self.bouts
            .belongings
            .borrow(player)
            .or_else(|cause| worlds::remove(world).map_err(Into::into).and(Err(cause)))?;
        let (stage, since_tick) = (Stage::Countdown, worlds::current_tick());
        let bout = Bout { player, world, file: file.to_owned(), boss: None, stage, since_tick };
        self.bouts.by_key.insert(key.clone(), bout);
        timers::set(TIMER, timers::remaining_ticks(TIMER).unwrap_or(REFEREE_TICKS), Some(REFEREE_TICKS))?;
        messaging::set_fact(&audience_of(&key).fact, [players::info(player)?.name])?;
        players::set_game_mode(player, GameMode::Adventure)?;
        entities::set_health(player, entities::info(player)?.max_health)?;
        kit::lend(player)?;
        colosseum::seat(player, world)
    }

    fn referee_bouts(&mut self) -> Result {
        self.bouts.by_key.keys().cloned().collect::<Vec<_>>().iter().try_for_each(|key| self.referee_bout(key))
    }

    fn referee_bout(&mut self, key: &str) -> Result {
        let Some(bout) = self.bouts.by_key.get(key).cloned() else { return Ok(()) };
        let Some(player) = players::lookup(key).and_then(|profile| profile.online) else {
            let waits = leases::is_held_by::<Self>(key) && !matches!(bout.stage, Stage::Won | Stage::Lost);
            return if waits { Ok(()) } else { self.close_bout(key) };
        };
        if player != bout.player {
            self.bouts.by_key.insert(key.to_owned(), Bout { player, ..bout.clone() });
        }
        let body = entities::info(player)?;
        if !leases::is_held_by::<Self>(key) || body.in_world != bout.world {
            return self.close_bout(key);
        }
        // Once they are offline or the plugin is stopped, it is too late.
        if self.bouts.belongings.put_gifts_aside(player)? {
            display::notify(player, "What you picked up is kept for after the fight.");
        }
        let (elapsed, is_alive) = (worlds::current_tick() - bout.since_tick, body.health > 0.0);
        match bout.stage {
            Stage::Slain { in_ticks } => self.crown(key, player, &bout, in_ticks),
            Stage::Countdown | Stage::Fighting if !is_alive => {
                self.bouts.set_stage(key, Stage::Lost);
                show_title(player, "&cDefeat", "Respawn to go back", "entity.wither.death")
            }
            // They have respawned while the plugin was off.
            Stage::Lost if is_alive => self.close_bout(key),
            Stage::Won if is_alive && elapsed >= VICTORY_TICKS => self.close_bout(key),
            Stage::Countdown if elapsed >= COUNTDOWN_TICKS => self.release_boss(key, player, &bout),
            Stage::Countdown => {
                let seconds = (COUNTDOWN_TICKS - elapsed).div_ceil(20);
                Ok(display::action_bar(player, &format!("&eThe fight starts in {seconds}"))?)
            }
            Stage::Fighting if bout.boss.is_none_or(|boss| self.roster.get(boss).is_none()) => {
                display::notify(player, "&eThe boss is gone, so the fight is over.");
                self.close_bout(key)
            }
            // Some bosses throw a player a long way.
            Stage::Fighting if !colosseum::holds(body.position) => colosseum::seat(player, bout.world),
            _ => Ok(()),
        }
    }

    fn release_boss(&mut self, key: &str, player: EntityId, bout: &Bout) -> Result {
        let spawned = self.library.spawnable(&bout.file).and_then(|file| {
            let birth = Birth::new(file, Spot::new(bout.world, colosseum::BOSS_PLACE), Origin::Request);
            self.spawn(Birth { audience: Some(audience_of(key)), ..birth })
        });
        match spawned {
            Ok(boss) => {
                let (stage, since_tick) = (Stage::Fighting, worlds::current_tick());
                let fighting = Bout { player, boss: Some(boss), stage, since_tick, ..bout.clone() };
                self.bouts.by_key.insert(key.to_owned(), fighting);
                show_title(player, "&cFight!", "", "event.raid.horn")
            }
            Err(cause) => {
                display::notify(player, format_args!("&c{} cannot come: {cause}", verbatim(&bout.file)));
                self.close_bout(key)
            }
        }
    }

    fn crown(&mut self, key: &str, player: EntityId, bout: &Bout, ticks: u64) -> Result {
        self.bouts.set_stage(key, Stage::Won);
        // Its mount would fight on.
        bout.boss.into_iter().try_for_each(|boss| events::remove(self, RemoveBoss { boss }))?;
        let info = players::info(player)?;
        let is_record =
            info.game_mode == GameMode::Adventure && self.bouts.best_times.offer(&bout.file, ticks, &info.name);
        if is_record {
            lobby::announce(self);
        }
        let time = format!("{}{}", ui::clock(ticks), if is_record { ", a new record" } else { "" });
        display::notify(player, format_args!("&6You won in {time}.&r The loot goes home with you in a moment."));
        show_title(player, "&6Victory", &time, "ui.toast.challenge_complete")
    }

    /// Closes a bout, once a win that has just come is noted.
    fn end_bout(&mut self, key: &str) -> Result {
        self.referee_bout(key)?;
        self.close_bout(key)
    }

    /// Sends a player back to where they came from, with their things and their loot.
    fn close_bout(&mut self, key: &str) -> Result {
        let Some(bout) = self.bouts.by_key.remove(key) else { return Ok(()) };
        if self.bouts.by_key.is_empty() {
            timers::cancel(TIMER);
        }
        bout.boss.into_iter().try_for_each(|boss| events::remove(self, RemoveBoss { boss }))?;
        messaging::remove_fact(&audience_of(key).fact)?;
        let belongings = &mut self.bouts.belongings;
        belongings.let_go(bout.player, key, bout.world)?;
        belongings.empty_world(bout.world, key)?;
        if worlds::info(bout.world).is_ok() {
            worlds::remove(bout.world)?;
        }
        belongings.deliver(bout.player)
    }
}

/// Only its player hears what a bout's boss says.
fn audience_of(key: &str) -> Audience {
    Audience { plugin: PhaseBosses::NAME.to_owned(), fact: format!("arena/{key}") }
}

fn show_title(player: EntityId, text: &str, subtitle: &str, sound: &str) -> Result {
    display::show_title(player, &Title { text: text.into(), subtitle: subtitle.into(), stay_ticks: 40 })?;
    Ok(display::chime(player, sound)?)
}
