//! The layer that calls the host: each tick it reads the horde, decides, and writes back.

mod bombs;
mod breaches;
mod budget;
mod building;
mod campaign;
mod commands;
mod config_file;
mod demo;
mod field;
mod fighting;
mod held_tools;
mod horde;
mod hordes;
mod land;
mod leads;
mod loot;
mod march;
mod marks;
mod motion;
mod nursery;
mod palette;
mod play;
mod powers;
mod quirks;
mod roster;
mod sapping;
mod screen;
mod stalls;
mod storage;
mod survey;
mod waves;

use mortar_sdk::prelude::*;

use crate::settings::Settings;
use budget::Budget;
use config_file::ConfigFile;
use held_tools::HeldTools;
use horde::SharedTickState;
use hordes::Hordes;
use play::Games;

/// Everything here is durable, or follows from what is. Zombies have no records, only numbers in columns.
pub struct Siege {
    config: ConfigFile,
    writes: Durable<screen::Writes>,
    hordes: Hordes,
    held_tools: HeldTools,
    games: Games,
}

/// What every part of a tick needs to know.
#[derive(Clone, Copy)]
struct Turn<'a> {
    settings: &'a Settings,
    world: WorldId,
    now: u64,
    /// How many worlds are under siege.
    hordes: usize,
}

impl<'a> Turn<'a> {
    fn of_command(settings: &'a Settings, world: WorldId) -> Self {
        Self { settings, world, now: worlds::current_tick(), hordes: 1 }
    }

    /// This world's part of a bound on the whole plugin.
    fn share(&self, most: usize) -> usize {
        (most / self.hordes).max(1)
    }

    /// Returns true once in each `period`, at a moment that depends on `who`, so that periodic work is spread out.
    fn is_due(&self, period: u64, who: u64) -> bool {
        self.now.wrapping_add(who).is_multiple_of(period.max(1))
    }
}

impl Plugin for Siege {
    const NAME: &str = "siege";
    const DATA_FOLDER: &str = "Siege";
    const GRANTS: &[Grant] = &[Grant::WriteFiles];
    const STATE_VERSION: u32 = 3;

    fn resume() -> Result<Self> {
        Ok(Self {
            config: ConfigFile::open()?,
            writes: Durable::open("writes")?,
            hordes: Hordes::open()?,
            held_tools: HeldTools::open()?,
            games: Games::open()?,
        })
    }

    fn migrate(from: u32) -> Result {
        match from {
            1 => storage::migrate_single_horde(),
            2 => storage::drop_campaigns_worlds(),
            _ => fail!("it has no migration from state version {from}"),
        }
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        on.tick(Self::tick);
        on.menu_click(screen::click);
        on.death(Scope::Owned, Self::died);
        on.block_changes(Scope::All, Self::block_broken, Self::block_placed);
        on.damage_hook(Scope::Owned, i32::MIN, |siege, hit| Ok(fighting::cap(&siege.config.settings, &hit)));
        play::subscribe(on);
    }
}

impl Siege {
    fn start(&mut self) -> Result {
        commands::offer_words()?;
        self.read_config();
        Ok(())
    }

    /// Reads the config file, and says whether it could be used.
    fn read_config(&mut self) -> bool {
        let before = self.config.settings.clone();
        let is_read = self.config.read();
        if self.config.settings != before {
            self.settings_changed();
        }
        is_read
    }

    fn settings_changed(&mut self) {
        self.hordes.forget_land();
        game_kit::lobby::announce(self);
    }

    fn tick(&mut self, now: u64) -> Result {
        self.held_tools.drop_the_waiting(now);
        play::tick(self, now)?;
        if screen::write_one(self, now) {
            return Ok(());
        }
        let mut active: Vec<WorldId> = self.hordes.active().map(|(world, _)| world).collect();
        let count = active.len();
        // Whichever goes first may use up the budget.
        active.rotate_left((now % count.max(1) as u64) as usize);
        let mut shared =
            SharedTickState { budget: Budget::of_a_tick(), held_tools: &mut self.held_tools, players: None };
        let mut lost = None;
        for world in active {
            let turn = Turn { settings: &self.config.settings, world, now, hordes: count };
            match (self.hordes.by_world.get_mut(&world), worlds::info(world)) {
                (Some(horde), Ok(sky)) => horde.tick(turn, &sky, &mut shared)?,
                _ => lost = Some(world),
            }
        }
        // One in a tick, since each may have thousands of keys.
        if let Some(world) = lost {
            self.held_tools.forget_the_gone();
            self.hordes.remove(world);
        }
        Ok(())
    }

    fn died(&mut self, death: Death) -> Result {
        self.held_tools.drop_one(&death);
        let Some(horde) = self.hordes.by_world.get_mut(&death.in_world) else { return Ok(()) };
        horde.powers.note_death(&death);
        horde.land.note_death(&self.config.settings, &death);
        horde.spoils.leave(&death)?;
        demo::tell_of_death(&mut horde.campaign, &death)
    }

    fn block_broken(&mut self, change: BlockChange, done: bool) -> Result {
        if let Some(horde) = self.hordes.by_world.get_mut(&change.in_world) {
            horde.land.note_break(&self.config.settings, change, done);
        }
        Ok(())
    }

    fn block_placed(&mut self, change: BlockChange, done: bool) -> Result {
        if let Some(horde) = self.hordes.by_world.get_mut(&change.in_world) {
            horde.land.note_place(&self.config.settings, change, done);
        }
        Ok(())
    }
}
