//! The layer that calls the host.

mod acts;
mod commands;
mod cues;
mod enemies;
mod fighting;
mod heroes;
mod hud;
mod library;
mod loans;
mod projectiles;
mod runs;
mod scenery;
mod status;
mod switches;
mod walls;

use game_kit::Belongings;
use mortar_sdk::prelude::*;

use crate::rules::settings::Settings;
use enemies::Enemies;
use heroes::Heroes;
use runs::Runs;
use switches::Switches;

/// Everything here is durable, so the host can replace the plugin in mid-fight.
pub struct Tourments {
    settings: Durable<Settings>,
    enemies: Enemies,
    heroes: Heroes,
    runs: Runs,
    switches: Switches,
    belongings: Belongings,
}

impl Plugin for Tourments {
    const NAME: &str = "tourments";
    const DATA_FOLDER: &str = "Tourments";
    const STATE_VERSION: u32 = 3;

    fn resume() -> Result<Self> {
        Ok(Self {
            settings: Durable::open("settings")?,
            enemies: Enemies::open()?,
            heroes: Heroes::open()?,
            runs: Runs::open()?,
            switches: Switches::open()?,
            belongings: Belongings::open(loans::is_lent)?,
        })
    }

    fn migrate(from: u32) -> Result {
        match from {
            // It kept the result of everyone who had ever played.
            1 => Runs::forget_old_results(),
            _ => projectiles::take_over_from_the_host(),
        }
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        on.tick(Self::tick);
        on.timer(|game, _| game.belongings.tend());
        on.player(|game, player, event| match event {
            PlayerEvent::Joined => game.welcome(player),
            PlayerEvent::Left { .. } => {
                game.runs.results.prune();
                Ok(())
            }
            _ => Ok(()),
        });
        on.spawn(Scope::Owned, |game, entity, _| game.note_spawn(entity));

        // Enemies can be anywhere, so swings and levers are heard everywhere.
        on.swing(Scope::All, fighting::on_swing);
        on.damage_hook(Scope::Owned, 0, fighting::judge_hit);
        on.damage(Scope::Owned, fighting::on_damage);
        on.death(Scope::Owned, fighting::on_death);
        on.interact_hook(Scope::All, 0, |game, click| game.switches.pull_lever(&click));
        on.event("tourments:set-variable", |game, request| game.switches.obey(request));

        // Nobody digs their way around the boss.
        on.break_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
        on.place_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
    }
}

impl Tourments {
    fn start(&mut self) -> Result {
        config::report(&library::reload(&mut self.settings)?);
        // They may have come back while the plugin was off.
        players::online().into_iter().try_for_each(|player| self.heroes.settle_up(player))?;
        self.runs.call_players_back();
        self.belongings.catch_up()
    }

    fn welcome(&mut self, player: EntityId) -> Result {
        self.heroes.settle_up(player)?;
        self.belongings.deliver(player)
    }

    fn tick(&mut self, now: u64) -> Result {
        if self.enemies.is_empty() && self.heroes.is_empty() && self.runs.is_empty() {
            return Ok(());
        }
        self.referee_runs(now)?;
        let present = self.enemies.present();
        self.heroes.enlist_those_near(&present, &self.settings.hero)?;
        self.heroes.tick(now, &self.settings.hero)?;
        let prey = self.heroes.prey(|player| self.runs.is_over(player));
        self.enemies.tick(now, &present, &prey, &self.switches, &self.settings);
        for (shot, hero) in self.enemies.fly_projectiles(now, &prey)? {
            fighting::on_impact(self, shot, hero)?;
        }
        self.heroes.iter().try_for_each(|(player, hero)| hud::show(player, hero, &present, &self.settings))
    }
}
