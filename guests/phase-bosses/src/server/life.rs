//! A boss's life: its spawn, each change of phase, and the ways that it ends.

use std::rc::Rc;

use game_kit::bosses::Audience;
use mortar_sdk::prelude::*;

use super::boss::{Boss, BossId, Origin, PhaseState, Spot, Switches};
use super::fight::Fight;
use super::{PhaseBosses, body, clock, events, scene};
use crate::files::boss_file::BossFile;
use crate::files::power_list::Moment;
use crate::rules::text::{Values, styled};
use crate::rules::up;
use crate::script::Event;

/// This bound lets the plugin always resume within a tick's fuel.
pub const MOST_BOSSES: usize = 2_500;

pub struct Birth<'a> {
    pub file: Rc<BossFile>,
    pub spot: Spot,
    pub level: Option<u32>,
    pub origin: Origin,
    pub audience: Option<Audience>,
    /// This is the request of the `boss:spawn` that the spawn answers.
    pub request: Option<&'a str>,
    /// How many riders are above it.
    pub riders: usize,
    /// It comes without its spawn message.
    pub is_quiet: bool,
}

impl Birth<'_> {
    pub fn new(file: Rc<BossFile>, spot: Spot, origin: Origin) -> Self {
        Self { file, spot, level: None, origin, audience: None, request: None, riders: 0, is_quiet: false }
    }
}

impl PhaseBosses {
    pub(super) fn spawn(&mut self, birth: Birth) -> Result<BossId> {
        let Birth { file, spot, origin, .. } = birth;
        if self.roster.all().len() >= MOST_BOSSES {
            fail!("{MOST_BOSSES} bosses are alive already");
        }
        let level = birth.level.or(file.level).unwrap_or(self.library.settings.default_level);
        let anchor = body::standing_place(&file, spot);
        let id = body::spawn(&file, level, anchor)?;
        if anchor.position.block() != spot.position.block() && matches!(origin, Origin::Point(_)) {
            self.warn_once(format!("a spawn point of {} is inside blocks, so its boss is raised", file.file_name()));
        }
        let is_leashed = matches!(origin, Origin::Point(_)) && file.kind != "ender_dragon";
        let timeout_ticks = file.timeout_ticks.filter(|_| origin != Origin::Request);
        let boss = Boss {
            id,
            body: id,
            former_body: None,
            origin,
            audience: birth.audience,
            chain: file.chain(),
            level,
            is_level_fixed: birth.level.is_some(),
            home: spot,
            anchor,
            leash_radius: file.region.leash_radius.filter(|_| is_leashed),
            homing: None,
            escapes_at_tick: timeout_ticks.map(|ticks| worlds::current_tick() + ticks),
            follow_range: 0.0,
            combat_check_tick: None,
            threat: Default::default(),
            phase: PhaseState::default(),
            switches: Switches::default(),
            reinforcements: Vec::new(),
            mounts: Vec::new(),
            music: None,
            is_watched: false,
            has_trails: false,
            trackers: Vec::new(),
        };
        events::spawned(&boss, &file, birth.request);
        let mut fight = Fight::new(self, boss, file);
        if !birth.is_quiet {
            fight.announce_spawn();
        }
        fight.begin_phase(birth.riders);
        fight.finish();
        Ok(id)
    }

    /// What one call has no fuel for goes in the next ticks.
    pub(super) fn remove_all(&mut self, ids: &[BossId]) {
        const MOST_AT_ONCE: usize = 200;
        for (count, &id) in ids.iter().enumerate() {
            if count < MOST_AT_ONCE || clock::remove_later(id, 1).is_err() {
                self.dismiss(id);
            }
        }
    }
}

impl Fight<'_> {
    pub fn advance_phase(&mut self, attacker: Option<EntityId>) {
        let target = self.target();
        if self.file.culls_reinforcements == Some(true) {
            self.dismiss_reinforcements();
        }
        self.boss.chain.advance();
        if self.change_body().is_none() {
            return;
        }
        self.announce_spawn();
        self.begin_phase(0);
        self.cue_switch();
        if self.boss.is_in_combat() {
            // The next look for players is a second away, which is the grace.
            let target = target.filter(|&player| Spot::of(player).is_some_and(|at| at.world == self.spot.world));
            self.begin_combat(target.or(attacker));
            self.set_target(target);
        }
    }

    /// Full health, no threat, and phase 1.
    pub fn heal_fully(&mut self) {
        self.boss.threat = Default::default();
        self.cue(Event::Heal, None);
        if self.boss.chain.number() == 1 {
            self.set_health_share(1.0);
            self.stop_tasks();
            self.start_tasks();
            return self.ride(0);
        }
        self.dismiss_reinforcements();
        self.dismiss_mounts();
        self.stop_music();
        self.boss.chain.rewind();
        (self.boss.anchor, self.spot) = (self.boss.home, self.boss.home);
        if self.change_body().is_some() {
            self.begin_phase(0);
            self.cue_switch();
        }
    }

    pub fn die(&mut self, death: &Death) {
        self.spot = Spot::new(death.in_world, death.position);
        if self.file.culls_reinforcements != Some(false) {
            self.dismiss_reinforcements();
        }
        // The blow that killed it was reported when the body had already gone.
        self.cue_hit(&death.cause, death.killer);
        self.leave_the_stage();
        self.cue(Event::Death, None);
        self.summon(Moment::Death);
        self.reward_damagers();
        self.plugin.bouts.note_death(self.boss.id);
        events::died(&self.boss, &self.file, death.killer);
        self.end(true);
    }

    /// Its time is up.
    pub fn escape(&mut self) {
        if let Some(message) = self.file.messages.escape.as_ref().filter(|_| self.file.messages.are_announced) {
            let is_here = |&player: &EntityId| Spot::of(player).is_some_and(|at| at.world == self.spot.world);
            let in_its_world = || players::online().into_iter().filter(is_here).collect();
            let hearers = self.boss.audience.as_ref().map_or_else(in_its_world, Audience::players);
            hearers.into_iter().for_each(|player| _ = display::tell(player, &styled(message)));
        }
        self.vanish(true);
    }

    /// Removes the boss without a death, and so without loot.
    pub fn remove(&mut self) {
        self.vanish(false);
    }

    /// A boss is whole or gone: never a name without its powers.
    pub fn give_up(&mut self, file_id: &str) {
        let fault = self.plugin.library.fault_of(file_id).unwrap_or_default();
        self.plugin.warn_once(format!("a boss was removed, since {fault}"));
        self.remove();
    }

    fn vanish(&mut self, is_spent: bool) {
        if self.file.culls_reinforcements != Some(false) {
            self.dismiss_reinforcements();
        }
        self.dismiss_mounts();
        self.leave_the_stage();
        let _ = columns::remove(&[self.boss.body]);
        events::removed(&self.boss);
        self.end(is_spent);
    }

    /// `is_spent` is for a death or a timeout, which can be the end of a spawn point too.
    fn end(&mut self, is_spent: bool) {
        self.is_over = true;
        self.stop_tasks();
        self.stop_music();
        self.hide_bars();
        self.set_blocks(false);
        self.restore_blocks();
        self.vacate_point(is_spent);
    }

    /// Replaces the body by that of the chain's current phase. If there can be none, the boss is removed.
    fn change_body(&mut self) -> Option<()> {
        let phase = self.boss.chain.current().clone();
        let Some(file) = self.plugin.library.boss_in_play(&phase.file) else {
            self.give_up(&phase.file);
            return None;
        };
        self.set_blocks(false);
        // A reset ends the fight.
        if self.boss.chain.number() == 1 {
            self.restore_blocks();
        }
        self.stop_tasks();
        self.leave_the_stage();
        // A rider's place is its seat, which is in the air.
        let on_foot = Spot::of(self.carrier()).filter(|_| self.boss.chain.number() > 1);
        self.spot = on_foot.unwrap_or(self.spot);
        scene::puff(self.spot.shifted(up(1.0)), "poof", 30, 0.6);
        let home = (self.boss.chain.number() == 1).then_some(self.boss.home);
        if let Some(spot) = self.phase_spot(&file).or(home).map(|spot| body::standing_place(&file, spot)) {
            (self.boss.anchor, self.spot) = (spot, spot);
        }
        if !self.boss.is_level_fixed {
            self.boss.level = file.level.unwrap_or(self.boss.level);
        }
        let _ = columns::remove(&[self.boss.body]);
        let body = body::spawn(&file, self.boss.level, self.spot).map_err(|cause| {
            self.plugin.warn_once(format!("a boss was removed, since {} could not spawn: {cause}", file.file_name()));
            self.remove();
        });
        self.boss.former_body = Some(std::mem::replace(&mut self.boss.body, body.ok()?));
        (self.boss.homing, self.boss.switches) = (None, Switches::default());
        let old_file = std::mem::replace(&mut self.file, file);
        self.set_health_share(phase.share);
        events::switched(&self.boss, &old_file, &self.file);
        Some(())
    }

    fn phase_spot(&mut self, file: &BossFile) -> Option<Spot> {
        let location = file.phase_location.as_ref().filter(|_| self.boss.chain.number() > 1)?;
        let world = location.world.as_deref().map_or(Some(self.spot.world), worlds::find);
        if let (None, Some(name)) = (world, &location.world) {
            self.plugin.warn_once(format!("{} stays where it is, since there is no world {name}", file.file_name()));
        }
        Some(Spot { world: world?, position: location.position, yaw: location.yaw })
    }

    /// The spawn routine, which every phase runs.
    fn begin_phase(&mut self, riders: usize) {
        self.boss.follow_range = body::follow_range(&self.file);
        self.update_body();
        self.set_blocks(true);
        self.cue(Event::Spawn, None);
        self.start_tasks();
        self.ride(riders);
        self.change_music();
        self.run_commands(&self.file.commands.spawn, &Values::default());
        self.show();
    }

    fn announce_spawn(&self) {
        if let Some(message) = self.file.messages.spawn.as_ref().filter(|_| self.file.messages.are_announced) {
            self.announce(message);
        }
    }
}
