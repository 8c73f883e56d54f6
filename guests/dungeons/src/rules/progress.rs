//! The part of a run that changes. It is stored again after each event, so it holds indices into the plan, not names.

use std::collections::{BTreeSet, VecDeque};

use mortar_sdk::{EntityId, ItemStack};
use serde::{Deserialize, Serialize};

use super::actions::{Action, ChestTrigger};
use super::geometry::Area;
use super::plan::Plan;
use super::site::{Order, Site};

/// How often what could not be read is tried again.
pub const RETRY_TICKS: u64 = 40;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub stage: RunState,
    pub members: Vec<Member>,
    pub sites: Vec<Site>,
    pub mobs: Vec<Mob>,
    pub bosses: Vec<Boss>,
    pub bosses_asked_for: u32,
    pub cleared_rooms: BTreeSet<usize>,
    pub chests: Vec<ChestState>,
    pub npcs: Vec<Figure>,
    /// What has yet to happen, in order. It is empty between calls, unless one ran out of its share of the tick.
    pub agenda: VecDeque<Step>,
    pub delayed_chests: Vec<DelayedChest>,
    /// Gates that have yet to move because their land is closed, in order.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub owed_fills: VecDeque<(Area, String)>,
    /// Members who could not be taken in, because the run's world is closed.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub unseated: BTreeSet<EntityId>,
    /// This is true while the building waits for a template that cannot be read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stalled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunState {
    Building { pieces_done: usize },
    Playing { since_tick: u64 },
    Completed { closing_tick: u64 },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    #[serde(default)]
    pub key: String,
    pub presence: Presence,
    pub rooms: Vec<usize>,
    pub visited_rooms: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    Online(EntityId),
    Away { until_tick: u64 },
}

/// An entity, its site, and its wave unless it is offspring. A tuple, since a run stores up to 500.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mob(pub EntityId, pub usize, pub Standing);

/// What a mob's death counts for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "i32", from = "i32")]
pub enum Standing {
    /// The entry made it, or the mob that turned into it, in this wave.
    Original(usize),
    Offspring,
}

/// A phase boss. It counts as one mob from the request on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Boss {
    pub request: u32,
    pub site: usize,
    pub order: Order,
    /// The other plugin's number for it, and its body in this phase.
    pub answer: Option<(u64, EntityId)>,
    pub followers: Vec<EntityId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChestState {
    pub was_triggered: bool,
    pub has_appeared: bool,
    /// What an NPC's chest holds. A block's items are the host's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Option<ItemStack>>,
}

/// An NPC's body, and who is shown it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub entity: Option<EntityId>,
    pub viewers: Vec<EntityId>,
    /// When its body set out on its patrol.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_out_at_tick: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DelayedChest {
    pub due_tick: u64,
    pub chest: usize,
    pub trigger: ChestTrigger,
    pub occasion: Occasion,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Step {
    Entered {
        room: usize,
        player: String,
    },
    Left {
        room: usize,
        player: String,
    },
    Died {
        site: usize,
        entity: EntityId,
        killer: Option<String>,
    },
    WaveStarted {
        site: usize,
        wave: usize,
    },
    WaveCleared {
        site: usize,
        wave: usize,
    },
    SiteCleared {
        site: usize,
    },
    /// Spawns what the site owes, as far as it may.
    Release {
        site: usize,
    },
    Act(Action, Occasion),
}

/// Why an action runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Occasion {
    /// The one player that it runs for. Otherwise it runs for every member online.
    pub player: Option<String>,
    pub room: Option<usize>,
    pub wave: Option<usize>,
}

impl Default for RunState {
    fn default() -> Self {
        Self::Building { pieces_done: 0 }
    }
}

impl From<Standing> for i32 {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Original(wave) => wave as i32 + 1,
            Standing::Offspring => 0,
        }
    }
}

impl From<i32> for Standing {
    fn from(code: i32) -> Self {
        match code {
            0 => Self::Offspring,
            // In stored runs, a drowned mob's wave may be negative.
            _ => Self::Original(code.unsigned_abs() as usize - 1),
        }
    }
}

impl Standing {
    pub fn wave(self) -> Option<usize> {
        match self {
            Self::Original(wave) => Some(wave),
            Self::Offspring => None,
        }
    }
}

impl Member {
    pub fn entity(&self) -> Option<EntityId> {
        if let Presence::Online(entity) = self.presence { Some(entity) } else { None }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl Boss {
    pub fn entities(&self) -> impl Iterator<Item = EntityId> {
        self.answer.map(|(_, body)| body).into_iter().chain(self.followers.iter().copied())
    }
}

impl Progress {
    pub fn new(plan: &Plan) -> Self {
        Self {
            sites: plan.sites.iter().map(|_| Site::default()).collect(),
            chests: vec![ChestState::default(); plan.chests.len()],
            npcs: vec![Figure::default(); plan.npcs.len()],
            ..Self::default()
        }
    }

    pub fn is_built(&self) -> bool {
        !matches!(self.stage, RunState::Building { .. })
    }

    /// What counts against `maxAliveMobs`.
    pub fn mobs_alive(&self) -> usize {
        self.mobs.len() + self.bosses.len()
    }

    /// The living mobs that one entry made.
    pub fn mobs_alive_of(&self, plan: &Plan, mob: &str) -> u32 {
        self.sites.iter().zip(&plan.sites).filter(|(_, placed)| placed.mob == mob).map(|(site, _)| site.alive()).sum()
    }

    pub fn online(&self) -> impl Iterator<Item = (&Member, EntityId)> {
        self.members.iter().filter_map(|member| Some((member, member.entity()?)))
    }

    pub fn member(&self, entity: EntityId) -> Option<&Member> {
        self.members.iter().find(|member| member.entity() == Some(entity))
    }

    /// Everything that belongs to the run.
    pub fn entities(&self) -> Vec<EntityId> {
        let mut entities: Vec<EntityId> = self.online().map(|(_, entity)| entity).collect();
        entities.extend(self.npcs.iter().filter_map(|npc| npc.entity));
        entities.extend(self.bosses.iter().flat_map(Boss::entities));
        entities.extend(self.mobs.iter().map(|mob| mob.0));
        entities
    }

    pub fn due_site(&self, now: u64) -> Option<usize> {
        self.sites.iter().position(|site| site.next_wave_tick.is_some_and(|tick| tick <= now))
    }

    pub fn due_chest(&self, now: u64) -> Option<usize> {
        self.delayed_chests.iter().position(|delayed| delayed.due_tick <= now)
    }

    pub fn expired_member(&self, now: u64) -> Option<&Member> {
        self.members.iter().find(|member| matches!(member.presence, Presence::Away { until_tick } if until_tick <= now))
    }

    pub fn has_work(&self, now: u64) -> bool {
        let has_retries = !(self.owed_fills.is_empty() && self.unseated.is_empty());
        (has_retries && now.is_multiple_of(RETRY_TICKS))
            || !self.agenda.is_empty()
            || self.due_site(now).is_some()
            || self.due_chest(now).is_some()
    }

    pub fn is_over(&self, now: u64) -> bool {
        self.members.is_empty() || matches!(self.stage, RunState::Completed { closing_tick } if closing_tick <= now)
    }

    /// Puts actions ahead of all else on the agenda.
    pub fn act_next<'a>(&mut self, actions: impl IntoIterator<Item = &'a Action>, occasion: &Occasion) {
        let waiting = self.agenda.len();
        self.agenda.extend(actions.into_iter().map(|action| Step::Act(action.clone(), occasion.clone())));
        self.agenda.rotate_left(waiting);
    }
}
