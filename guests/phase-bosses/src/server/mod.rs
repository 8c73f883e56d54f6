//! The layer that calls the host: it keeps the bosses, judges their hits, and shows what they do.

mod actions;
mod alterations;
mod arenas;
mod audience;
mod body;
mod boss;
mod bouts;
mod catalog;
mod clock;
mod commands;
mod engagement;
mod events;
mod fight;
mod followers;
mod fuse;
mod hits;
mod leash;
mod library;
mod life;
mod loading;
mod masonry;
mod progress;
mod regional;
mod rewards;
mod roster;
mod scene;
mod show;
mod tasks;

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;

use arenas::Arenas;
use bouts::Bouts;
use library::Library;
use masonry::Masonry;
use regional::SpawnPoints;
use roster::Roster;

/// Everything here is durable, so the host can replace the plugin between any two calls.
pub struct PhaseBosses {
    library: Library,
    roster: Roster,
    points: SpawnPoints,
    arenas: Arenas,
    masonry: Masonry,
    bouts: Bouts,
    /// Players whose next blow removes a boss.
    removers: Durable<BTreeSet<EntityId>>,
    /// What has been warned of since the files were last read.
    warnings: Durable<BTreeSet<String>>,
}

impl Plugin for PhaseBosses {
    const NAME: &str = "phase-bosses";
    const DATA_FOLDER: &str = "EliteMobs";
    const GRANTS: &[Grant] = &[Grant::RunCommands];

    fn resume() -> Result<Self> {
        Ok(Self {
            library: Library::open()?,
            roster: Roster::open()?,
            points: SpawnPoints::open()?,
            arenas: Arenas::open()?,
            masonry: Masonry::open()?,
            bouts: Bouts::open()?,
            removers: Durable::open("removers")?,
            warnings: Durable::open("warnings")?,
        })
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        events::subscribe(on);
        on.start(Self::start);
        bouts::subscribe(on);
        on.timer(clock::on_timer);
        on.damage_hook(Scope::Owned, 0, hits::judge);
        on.target_hook(Scope::Owned, 0, hits::judge_target);
        on.damage(Scope::Owned, hits::on_damage);
        on.death(Scope::Owned, hits::on_death);
        on.removal(Scope::Owned, |plugin, entity| {
            plugin.with_body(entity, |fight| fight.remove());
            Ok(())
        });
        on.block_changes(
            Scope::Owned,
            |plugin, change, is_done| plugin.masonry.alterations.settle(&change, is_done),
            |plugin, change, is_done| plugin.masonry.alterations.settle(&change, is_done),
        );
        on.interact_hook(Scope::All, 0, |plugin, click| plugin.arenas.click(&click));
        on.interact_hook(Scope::Owned, 0, |plugin, click| plugin.bouts.clicked(&click));
    }
}

impl PhaseBosses {
    fn start(&mut self) -> Result {
        self.load(true)?;
        // While the plugin was off, its bosses may have gone with their world. Under 1.0.0, so may its timers.
        self.points.restart_timers();
        self.arenas.forget_the_absent();
        let lost = self.roster.all().filter(|boss| !entities::exists(boss.body));
        self.remove_all(&lost.map(|boss| boss.id).collect::<Vec<_>>());
        if self.roster.all().len() > 0 {
            clock::start();
        }
        Ok(())
    }

    /// Logs a warning once, which would otherwise be logged at every spawn.
    fn warn_once(&mut self, text: String) {
        const MOST_WARNINGS: usize = 200;
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&text) {
            log::warn(crate::rules::text::verbatim(&text));
            self.warnings.edit().insert(text);
        }
    }
}
