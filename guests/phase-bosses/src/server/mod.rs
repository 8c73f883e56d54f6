//! The layer that calls the host: it keeps the bosses, judges their hits, and shows what they do.

mod alterations;
mod arenas;
mod audience;
mod body;
mod boss;
mod bouts;
mod catalog;
mod changes;
mod charms;
mod clock;
mod commands;
mod effects;
mod engagement;
mod events;
mod fight;
mod followers;
mod frost;
mod fuse;
mod hits;
mod leash;
mod library;
mod life;
mod loading;
mod loans;
mod masonry;
mod migration;
mod power_shelf;
mod progress;
mod regional;
mod rewards;
mod roster;
mod scene;
mod scripts;
mod show;
mod spells;
mod stage;
mod tasks;
mod trace;
mod unsupported;
mod wardrobe;
mod wounds;

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;

use arenas::Arenas;
use bouts::Bouts;
use charms::Charms;
use frost::Frost;
use library::Library;
use loans::Loans;
use masonry::Masonry;
use regional::SpawnPoints;
use roster::Roster;
use scripts::Scripts;
use spells::Spells;
use trace::Tracers;

/// Everything here is durable, so the host can replace the plugin between any two calls.
pub struct PhaseBosses {
    library: Library,
    roster: Roster,
    points: SpawnPoints,
    arenas: Arenas,
    masonry: Masonry,
    loans: Loans,
    scripts: Scripts,
    tracers: Tracers,
    frost: Frost,
    spells: Spells,
    charms: Charms,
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
    const STATE_VERSION: u32 = 2;

    fn migrate(_: u32) -> Result {
        migration::from_version_1()
    }

    fn resume() -> Result<Self> {
        Ok(Self {
            library: Library::open()?,
            roster: Roster::open()?,
            points: SpawnPoints::open()?,
            arenas: Arenas::open()?,
            masonry: Masonry::open()?,
            loans: Loans::open()?,
            scripts: Scripts::open()?,
            tracers: Tracers::open()?,
            frost: Frost::open()?,
            spells: Spells::open()?,
            charms: Charms::open()?,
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
        on.player(|plugin, player, event| plugin.spells.on_player(player, &event));
        on.projectile_hit(Scope::Owned, hits::on_impact);
        // Only while scripts' blocks stand.
        on.loot_hook(Scope::Nothing, 0, |plugin, loot| {
            Ok(plugin.masonry.alterations.is_borrowed(&loot).then(Vec::new))
        });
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
        self.loans.subscribe();
        self.charms.subscribe();
        self.spells.subscribe();
        self.keep_time();
        Ok(())
    }

    /// Runs the tick's timer for as long as there is anything for it to do.
    fn keep_time(&self) {
        let is_idle = self.roster.all().len() == 0 && self.scripts.is_idle() && self.frost.is_empty();
        if is_idle { clock::stop() } else { clock::start() }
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
