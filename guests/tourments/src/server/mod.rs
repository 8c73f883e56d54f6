//! The layer that calls the host.

mod acts;
mod commands;
mod cues;
mod enemies;
mod fighting;
mod gates;
mod heroes;
mod hud;
mod library;
mod listing;
mod migration;
mod projectiles;
mod runs;
mod scenery;
mod status;
mod switches;
mod walls;

use game_kit::{Borrower, SOLO_WAIT_TICKS, lobby};
use mortar_sdk::LeaseEvent;
use mortar_sdk::leases::Parts;
use mortar_sdk::prelude::*;

use crate::rules::settings::Settings;
use enemies::Enemies;
use gates::Gates;
use heroes::Heroes;
use runs::Runs;
use switches::Switches;

/// Everything here is durable, so the host can replace the plugin in mid-fight.
pub struct Tourments {
    settings: Durable<Settings>,
    enemies: Enemies,
    gates: Gates,
    heroes: Heroes,
    runs: Runs,
    switches: Switches,
}

impl Plugin for Tourments {
    const NAME: &str = "tourments";
    const DATA_FOLDER: &str = "Tourments";
    const STATE_VERSION: u32 = 4;

    fn resume() -> Result<Self> {
        Ok(Self {
            settings: Durable::open("settings")?,
            enemies: Enemies::open()?,
            gates: Gates::open()?,
            heroes: Heroes::open()?,
            runs: Runs::open()?,
            switches: Switches::open()?,
        })
    }

    fn migrate(from: u32) -> Result {
        match from {
            1 => migration::forget_old_results(),
            2 => projectiles::take_over_from_the_host(),
            _ => migration::to_leases(),
        }
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        lobby::subscribe(on);
        on.menu_click(listing::choose_level);
        on.tick(Self::tick);
        on.timer(|game, _| game.heroes.belongings.tend());
        on.player(|game, player, event| match event {
            PlayerEvent::Joined => game.welcome(player),
            PlayerEvent::Left { .. } => {
                game.runs.results.prune();
                game.await_return(player)
            }
            _ => Ok(()),
        });
        on.lease(|game, event| match event {
            LeaseEvent::Returned { player, .. } => game.welcome(player),
            // The plugin's start may have borrowed them again.
            LeaseEvent::Ended { key } if !leases::is_held_by::<Self>(&key) => {
                game.runs.player_with(&key).map_or(Ok(()), |player| game.close_run(player))
            }
            _ => Ok(()),
        });
        on.drop(Scope::Owned, |game, player, item, _| {
            game.heroes.belongings.note_drop(player, game.runs.key_of(player), item)
        });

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

impl Borrower for Tourments {
    const PARTS: Parts = Parts::PLACE.union(Parts::HEALTH).union(Parts::GAME_MODE);
    const WAIT_TICKS: u32 = SOLO_WAIT_TICKS;
    const KEEPSAKES: &str = "loans";

    fn is_lent(stack: &ItemStack) -> bool {
        stack.name.as_deref() == Some(heroes::SHIELD_NAME)
    }
}

impl Tourments {
    fn start(&mut self) -> Result {
        config::report(&library::reload(&mut self.settings)?);
        // While the plugin was off, its leases may have ended, and players may have come back.
        self.heroes.discharge_the_unleased()?;
        for player in players::online() {
            self.welcome(player)?;
            self.call_back(player)?;
        }
        self.heroes.belongings.catch_up()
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
        self.enemies.tick(now, &self.runs.clocks(), &present, &prey, &self.switches, &self.settings);
        self.gates.tick(&present, &prey, &self.switches)?;
        for (shot, hero) in self.enemies.fly_projectiles(now, &prey)? {
            fighting::on_impact(self, shot, hero)?;
        }
        self.heroes.iter().try_for_each(|(player, hero)| hud::show(player, hero, &present, &self.settings))
    }
}
