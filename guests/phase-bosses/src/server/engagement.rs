//! A boss's tick, and the beginning and end of combat.

use mortar_sdk::EntityId;

use super::boss::Origin;
use super::fight::Fight;
use super::fuse;
use super::tasks::{PUNCH_TICKS, Task};
use crate::files::power_list::Moment;
use crate::rules::text::Values;
use crate::script::Event;

const COMBAT_CHECK_TICKS: u64 = 20;

impl Fight<'_> {
    pub fn tick(&mut self, has_routine: bool) {
        let now = self.now;
        let is_due = |tick: Option<u64>| tick.is_some_and(|tick| tick <= now);
        if is_due(self.boss.escapes_at_tick) {
            return self.escape();
        }
        self.run_tasks();
        if is_due(self.boss.combat_check_tick) {
            self.look_for_players();
        }
        if !self.is_over {
            self.heed_leash();
        }
        if self.is_over {
            return;
        }
        if has_routine {
            self.show();
        }
        self.show_trails();
        if has_routine || self.boss.music.as_ref().is_some_and(|music| music.is_due(now)) {
            self.play_music();
        }
    }

    pub fn engage(&mut self, player: EntityId) {
        if !self.boss.is_in_combat() && !self.is_recalled() {
            self.begin_combat(Some(player));
        }
    }

    /// Begins combat. It does so after a switch too, since the new phase is new to the fight.
    pub fn begin_combat(&mut self, player: Option<EntityId>) {
        self.boss.combat_check_tick = Some(self.now + COMBAT_CHECK_TICKS);
        self.boss.homing = None;
        self.update_body();
        self.run_commands(&self.file.commands.enter_combat, &Values::default());
        self.summon(Moment::CombatStarts);
        self.cue(Event::EnterCombat, player);
        if self.is_unarmed_archer() {
            self.schedule(PUNCH_TICKS, Task::Punch);
        } else if self.is_disguised_archer() {
            self.schedule(PUNCH_TICKS, Task::Shoot);
        } else if self.is_creeper() {
            self.schedule(fuse::WATCH_TICKS, Task::LightFuse);
        }
    }

    pub fn end_combat(&mut self) {
        if self.boss.combat_check_tick.take().is_some() {
            self.run_commands(&self.file.commands.leave_combat, &Values::default());
            self.cue(Event::ExitCombat, None);
        }
        if self.file.culls_reinforcements != Some(false) {
            self.dismiss_reinforcements();
        }
        self.stop_tasks();
        self.start_tasks();
        self.set_target(None);
        self.update_body();
    }

    fn look_for_players(&mut self) {
        self.boss.combat_check_tick = Some(self.now + COMBAT_CHECK_TICKS);
        if self.now < self.boss.phase.fights_until_tick || !self.players_within(self.boss.follow_range).is_empty() {
            return;
        }
        self.end_combat();
        let is_in_dungeon = self.file.is_instanced && self.boss.origin == Origin::Request;
        if self.plugin.library.settings.heals_after_combat && self.file.kind != "phantom" && !is_in_dungeon {
            self.heal_fully();
        }
    }
}
