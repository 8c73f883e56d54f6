//! One boss, taken out of the roster to be worked on. The modules beside this one give [`Fight`] its methods.
//!
//! The host refuses a change to an entity that has just gone, and one that passes a limit. In a fight that is ordinary,
//! so such refusals are passed over.

use std::rc::Rc;

use mortar_sdk::prelude::*;

use super::PhaseBosses;
use super::boss::{Boss, BossId, Spot};
use super::scene::{self, Player};
use crate::files::boss_file::BossFile;
use crate::rules::text;

pub struct Fight<'a> {
    pub plugin: &'a mut PhaseBosses,
    pub boss: Boss,
    /// This is the file of the current phase.
    pub file: Rc<BossFile>,
    /// Where it is, or where it last was.
    pub spot: Spot,
    pub now: u64,
    pub is_over: bool,
}

impl PhaseBosses {
    /// A boss whose file has been turned off is removed instead.
    pub(super) fn with_boss<T>(&mut self, id: BossId, act: impl FnOnce(&mut Fight) -> T) -> Option<T> {
        let boss = self.roster.get(id)?.clone();
        let file = self.library.boss_in_play(&boss.chain.current().file);
        let has_file = file.is_some();
        let mut fight = Fight::new(self, boss, file.unwrap_or_default());
        let outcome = has_file.then(|| act(&mut fight));
        if !has_file {
            fight.give_up(&fight.boss.chain.current().file.clone());
        }
        fight.finish();
        outcome
    }

    /// Acts on the boss whose current body this is.
    pub(super) fn with_body<T>(&mut self, entity: EntityId, act: impl FnOnce(&mut Fight) -> T) -> Option<T> {
        let id = self.roster.in_body(entity)?.id;
        self.with_boss(id, act)
    }
}

impl<'a> Fight<'a> {
    pub fn new(plugin: &'a mut PhaseBosses, boss: Boss, file: Rc<BossFile>) -> Self {
        let spot = Spot::of(boss.body).unwrap_or(boss.anchor);
        plugin.scripts.open_fights += 1;
        Self { plugin, boss, file, spot, now: worlds::current_tick(), is_over: false }
    }

    /// Puts the boss back. Scripts hear of its events once no boss is out of the roster, since they may act on any.
    pub fn finish(self) {
        if self.is_over {
            self.plugin.roster.remove(self.boss.id)
        } else {
            self.plugin.roster.put(self.boss)
        }
        self.plugin.scripts.open_fights -= 1;
        self.plugin.play_cues();
        if self.is_over {
            self.plugin.keep_time();
        }
    }

    pub fn name(&self) -> String {
        text::name(&self.file.name, self.boss.level)
    }

    /// Returns the boss's share of its maximum health, unless its body is gone.
    pub fn health_share(&self) -> Option<f64> {
        entities::info(self.boss.body).ok().map(|info| info.health / info.max_health)
    }

    /// The living players within `radius` who are not spectators, nearest first.
    pub fn players_within(&self, radius: f64) -> Vec<Player> {
        scene::players_around(self.spot, radius)
    }

    /// Lists the players within `radius` who can be hurt.
    pub fn foes_within(&self, radius: f64) -> Vec<Player> {
        self.players_within(radius).into_iter().filter(|player| player.can_be_hurt).collect()
    }
}
