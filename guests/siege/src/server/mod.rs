//! The layer that calls the host: each tick it reads the horde, decides, and writes back.

mod bombs;
mod breaches;
mod building;
mod campaign;
mod commands;
mod config_file;
mod demo;
mod fighting;
mod keepsakes;
mod land;
mod march;
mod marks;
mod nursery;
mod palette;
mod powers;
mod quirks;
mod roster;
mod survey;
mod waves;

use mortar_sdk::prelude::*;

use crate::{rules::dice::Dice, settings::Settings};
use breaches::Breaches;
use campaign::Campaign;
use config_file::ConfigFile;
use keepsakes::Keepsakes;
use land::Land;
use nursery::Nursery;
use powers::Powers;
use roster::Roster;

/// Everything here is durable, or follows from what is. Zombies have no records: their one column is in [`roster`].
pub struct Siege {
    config: ConfigFile,
    campaign: Durable<Campaign>,
    land: Land,
    breaches: Breaches,
    powers: Powers,
    keepsakes: Keepsakes,
}

/// What every part of a tick needs to know.
#[derive(Clone, Copy)]
struct Turn<'a> {
    settings: &'a Settings,
    world: WorldId,
    now: u64,
}

impl Turn<'_> {
    /// True once in each `period`, at a moment that depends on `who`, so that periodic work is spread out.
    fn is_due(&self, period: u64, who: u64) -> bool {
        self.now.wrapping_add(who).is_multiple_of(period.max(1))
    }
}

impl Plugin for Siege {
    const NAME: &str = "siege";
    const DATA_FOLDER: &str = "Siege";
    const GRANTS: &[Grant] = &[Grant::WriteFiles];

    fn resume() -> Result<Self> {
        Ok(Self {
            config: ConfigFile::open()?,
            campaign: Durable::open("campaign")?,
            land: Land::open()?,
            breaches: Breaches::open()?,
            powers: Powers::open()?,
            keepsakes: Keepsakes::open()?,
        })
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        on.tick(Self::tick);
        on.death(Scope::Owned, Self::died);
        on.block_changes(Scope::All, Self::block_broken, Self::block_placed);
        on.damage_hook(Scope::Owned, i32::MIN, |siege, hit| Ok(fighting::cap(&siege.config.settings, &hit)));
    }
}

impl Siege {
    fn start(&mut self) -> Result {
        commands::offer_words()?;
        self.read_config();
        Ok(())
    }

    /// Whether the file could be used.
    fn read_config(&mut self) -> bool {
        let before = self.config.settings.clone();
        let is_read = self.config.read();
        if self.config.settings != before {
            self.land.forget();
        }
        is_read
    }

    fn tick(&mut self, now: u64) -> Result {
        self.keepsakes.drop_the_waiting(now);
        let Some(world) = self.campaign.world else { return Ok(()) };
        let Ok(sky) = worlds::info(world) else { return self.stop().map(drop) };
        let turn = Turn { settings: &self.config.settings, world, now };
        campaign::advance(&mut self.campaign, turn)?;
        self.land.expire_marks(turn);

        let wave_is_due = waves::is_due(&self.campaign, turn, &sky);
        if self.campaign.has_horde || wave_is_due {
            self.play(world, now, &sky, wave_is_due)?;
        } else if !self.campaign.is_running && self.land.marks.is_empty() {
            self.campaign.edit().world = None;
        }
        Ok(())
    }

    fn play(&mut self, world: WorldId, now: u64, sky: &worlds::WorldInfo, wave_is_due: bool) -> Result {
        let turn = Turn { settings: &self.config.settings, world, now };
        let (phase, dice) = (self.campaign.clock.phase, &mut Dice(random::next()));
        // A player who came to watch would be the demo's cheaper goal.
        let spares_players =
            !self.campaign.is_running && self.campaign.demo.is_some_and(|demo| entities::exists(demo.villager));
        let mut roster = Roster::call(turn, spares_players)?;

        self.land.survey(turn, &roster, &self.breaches)?;
        let mut motion = march::steer(turn, &roster, &mut self.land, &mut self.breaches)?;
        let broken_into = self.breaches.work(turn, &roster, &mut self.land);
        quirks::act(turn, &mut roster, &mut self.land, &mut motion, dice)?;
        motion.apply(turn, &roster)?;
        quirks::burn(turn, &roster, phase, sky)?;
        fighting::strike(turn, &roster);
        self.keepsakes.pick_up(turn, &mut roster)?;

        let mut nursery = Nursery::new(turn, phase, roster.ids.len());
        self.powers.act(turn, phase, &mut roster, &mut self.land, &mut nursery, dice)?;
        if wave_is_due {
            waves::send(&mut self.campaign, turn, &roster, &mut nursery, dice)?;
        }
        self.powers.note_comings_and_goings(&nursery);
        if let Some(cell) = broken_into {
            demo::tell_of_breach(&mut self.campaign, cell)?;
        }

        let has_horde = !roster.ids.is_empty() || nursery.has_bred() || self.powers.is_busy();
        if has_horde != self.campaign.has_horde {
            self.campaign.edit().has_horde = has_horde;
        }
        if !has_horde {
            self.breaches.clear(world);
            self.land.forget();
            self.powers.clear();
        }
        Ok(())
    }

    /// Ends everything, and returns how many zombies went.
    fn stop(&mut self) -> Result<usize> {
        let zombies = roster::zombies()?;
        self.keepsakes.drop_all();
        columns::remove(&[&zombies[..], self.campaign.demo.map(|demo| demo.villager).as_slice()].concat())?;
        if let Some(world) = self.campaign.world {
            self.breaches.clear(world);
            self.land.clear(world);
        }
        self.powers.clear();
        // The world stays the siege's for as long as it has blocks to take away.
        let world = self.campaign.world.filter(|_| !self.land.marks.is_empty());
        self.campaign.set(Campaign { world, ..Campaign::default() });
        Ok(zombies.len())
    }

    fn died(&mut self, death: Death) -> Result {
        self.keepsakes.drop_one(&death);
        self.powers.note_death(&death);
        demo::tell_of_death(&mut self.campaign, &death)
    }

    fn block_broken(&mut self, change: BlockChange, done: bool) -> Result {
        if self.campaign.world == Some(change.in_world) {
            self.land.note_break(&self.config.settings, change, done);
        }
        Ok(())
    }

    fn block_placed(&mut self, change: BlockChange, done: bool) -> Result {
        if self.campaign.world == Some(change.in_world) {
            self.land.note_place(change, done);
        }
        Ok(())
    }
}
