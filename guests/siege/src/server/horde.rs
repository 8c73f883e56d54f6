//! The siege of one world, and its tick.

use mortar_sdk::{prelude::*, worlds::WorldInfo};

use super::{
    Turn,
    breaches::Breaches,
    budget::Budget,
    campaign::{self, Campaign},
    demo, fighting,
    held_tools::HeldTools,
    land::Land,
    loot::Spoils,
    march, motion,
    nursery::Spawner,
    powers::Powers,
    quirks,
    roster::{self, Roster},
    sapping::AttackedWalls,
    stalls, storage, waves,
};

pub struct Horde {
    pub campaign: Durable<Campaign>,
    pub land: Land,
    pub breaches: Breaches,
    pub powers: Powers,
    pub spoils: Spoils,
    saps: AttackedWalls,
}

/// What the hordes of all worlds share in a tick.
pub struct SharedTickState<'a> {
    pub budget: Budget,
    pub held_tools: &'a mut HeldTools,
    /// The players who can be hunted, with their worlds. They are asked for once, by the first horde that needs them.
    pub players: Option<Vec<(EntityId, WorldId)>>,
}

impl Horde {
    pub fn open(world: WorldId) -> Result<Self> {
        Ok(Self {
            campaign: Durable::open(&storage::key(world, "campaign"))?,
            land: Land::open(world)?,
            breaches: Breaches::open(world)?,
            powers: Powers::open(world)?,
            spoils: Spoils::open(world)?,
            saps: AttackedWalls::open(world)?,
        })
    }

    /// Says whether the horde has anything to do in a tick.
    pub fn is_active(&self) -> bool {
        self.campaign.is_running || self.campaign.has_horde || !self.land.marks.is_empty()
    }

    pub fn tick(&mut self, turn: Turn, sky: &WorldInfo, shared: &mut SharedTickState) -> Result {
        campaign::advance(&mut self.campaign, turn, sky)?;
        self.land.expire_marks(turn);
        let wave_is_due = waves::is_due(&self.campaign, turn, sky);
        if self.campaign.has_horde || wave_is_due {
            self.play(turn, sky, shared, wave_is_due)?;
        }
        Ok(())
    }

    fn play(&mut self, turn: Turn, sky: &WorldInfo, shared: &mut SharedTickState, wave_is_due: bool) -> Result {
        let (phase, dice) = (self.campaign.clock.phase, &mut random::Dice::from_stream());
        // A player who came to watch would be the demo's cheaper goal.
        let spares_players =
            !self.campaign.is_running && self.campaign.demo.is_some_and(|demo| entities::exists(demo.villager));
        let mut roster = Roster::call(turn, shared.players.get_or_insert_with(roster::hunted_players), spares_players)?;

        self.land.survey(turn, &roster, &self.breaches, &mut shared.budget)?;
        let march = march::steer(turn, &roster, &mut self.land, &mut self.breaches)?;
        stalls::dig_free(turn, &mut roster, &mut self.land, &mut self.breaches, &march.leads)?;
        if let Some(rung) = march.rung {
            self.saps.begin(turn, &roster, &mut self.land, &mut self.breaches, rung);
        }
        for cell in self.land.take_clutter() {
            self.breaches.dig_out(turn, &mut self.land, cell, &[cell], cell);
        }
        let broken_into = self.breaches.work(turn, &roster, &mut self.land);
        quirks::act(turn, &mut roster, &mut self.land, &march.leads, dice)?;
        fighting::fight_golems(turn, &roster, &mut self.land)?;
        motion::turn_heads(turn, &roster)?;
        march.start_falls(turn, &roster);
        quirks::burn(turn, &roster, phase, sky)?;
        fighting::strike(turn, &roster);
        shared.held_tools.pick_up(turn, &mut roster)?;

        let mut nursery = Spawner::new(turn, phase, roster.ids.len());
        self.powers.act(turn, phase, &mut roster, &mut self.land, &mut nursery, dice)?;
        if wave_is_due {
            waves::send(&mut self.campaign, turn, &roster, &mut self.land.palette, &mut nursery, dice)?;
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
            self.breaches.clear(turn.world);
            self.land.forget();
            self.powers.clear();
        }
        Ok(())
    }

    /// Ends the siege, and takes away up to `most_blocks` of its blocks. The rest go when their time is up.
    pub fn stop(&mut self, world: WorldId, most_blocks: usize) -> Result {
        columns::remove(self.campaign.demo.map(|demo| demo.villager).as_slice())?;
        self.breaches.clear(world);
        self.land.clear(world, most_blocks);
        self.powers.clear();
        self.campaign.set(Campaign::default());
        Ok(())
    }
}
