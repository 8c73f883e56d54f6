//! What a script does, and when.

use mortar_sdk::display::BarColour;
use mortar_sdk::worlds::Weather;
use serde::{Deserialize, Serialize};

use super::{Amount, Conditions, Offset, Relative, Target};
use crate::files::routines::Command;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// It comes from its type and from how many of that type are before it, so that an edit to the others leaves it be.
    pub id: u32,
    pub line: u32,
    pub deed: Deed,
    pub target: Target,
    /// `FinalTarget`.
    pub destination: Option<Box<Target>>,
    pub wait: Amount,
    pub period: Amount,
    pub times: Amount,
    pub conditions: Option<Box<Conditions>>,
    /// These scripts start after each run.
    pub calls: Vec<String>,
    pub calls_only_one: bool,
    /// These scripts start where a thing lands. Built-in: also on what was hit, picked or summoned.
    pub sequels: Vec<String>,
    pub marks_targets: bool,
}

impl Action {
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let relatives: Vec<&Relative> = match &self.deed {
            Deed::Particles { particles, .. } => particles.iter().filter_map(|it| it.heading.as_deref()).collect(),
            Deed::Push { vector: Vector::Relative(it), .. }
            | Deed::Reinforce { velocity: Some(Vector::Relative(it)), .. }
            | Deed::FallingBlock { velocity: Some(Vector::Relative(it)), .. }
            | Deed::Summon { velocity: Some(Vector::Relative(it)), .. }
            | Deed::Face(Vector::Relative(it)) => vec![it],
            _ => Vec::new(),
        };
        let own = [&self.target].into_iter().chain(self.destination.as_deref());
        own.chain(self.conditions.iter().map(|it| &it.target))
            .chain(relatives.into_iter().flat_map(|it| [&it.source, &it.destination]))
    }
}

/// Each `ticks` is how long the change lasts, where 0 is for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// It only starts other scripts.
    Nothing,
    Particles {
        particles: Vec<Particle>,
        is_centred: bool,
    },
    Potion {
        effect: String,
        ticks: Amount,
        amplifier: Amount,
    },
    Damage {
        multiplier: Amount,
        amount: Amount,
    },
    Ai {
        is_on: bool,
        ticks: Amount,
    },
    Aware {
        is_on: bool,
        ticks: Amount,
    },
    Invulnerable {
        is_on: bool,
        ticks: Amount,
    },
    Message(String),
    ActionBar(String),
    Title {
        title: String,
        subtitle: String,
        times: [Amount; 3],
    },
    Bar {
        text: String,
        colour: BarColour,
        ticks: Amount,
    },
    Push {
        vector: Vector,
        adds: bool,
        is_at_once: bool,
    },
    PlaceBlock {
        block: String,
        ticks: Amount,
    },
    Reinforce {
        file: String,
        ticks: Amount,
        velocity: Option<Vector>,
        count: u32,
        inherits_level: bool,
    },
    Teleport,
    Sound {
        sound: String,
        volume: Amount,
        pitch: Amount,
    },
    Burn(Amount),
    Tag {
        tags: Vec<String>,
        is_added: bool,
        ticks: Amount,
    },
    /// It is the game's, or else deals the boss's blow.
    Lightning {
        is_real: bool,
    },
    Frost(Amount),
    FallingBlock {
        block: String,
        velocity: Option<Vector>,
    },
    Fireworks {
        bursts: Vec<Burst>,
        flickers: bool,
        trails: bool,
        power: Amount,
        velocity: Option<Offset>,
    },
    Time(Amount),
    Weather {
        weather: Weather,
        ticks: Amount,
    },
    Summon {
        kind: String,
        velocity: Option<Vector>,
        ticks: Amount,
    },
    ConsoleCommand(Command),
    PlayerCommand(Command),
    ModifyDamage(Amount),
    Heal(Amount),
    Navigate {
        speed: Amount,
        ticks: Amount,
        teleports: bool,
    },
    Scale {
        scale: Amount,
        ticks: Amount,
    },
    Face(Vector),
    Remove,

    // The rest are built-in.
    CancelDamage,
    /// Raw damage: once, or for each point of a ray that touches the victim.
    Hurt {
        amount: f64,
        is_per_point: bool,
        heeds_shields: bool,
    },
    Shoot(Box<Shot>),
    Blast {
        power: f64,
        burns: bool,
    },
    /// Starts the sequels with each place as their landing.
    CallAt,
    /// Starts the sequels with one of the entities as their direct target.
    Pick,
    /// Shows a line in place of a name: from the power's file under `key`, or else from `lines`.
    Say {
        key: String,
        lines: Vec<String>,
        ticks: u64,
        chance: f64,
    },
    /// These two are looked up when a death's loot is rolled.
    RollLoot(u32),
    Coins,
    Routine(Routine),
}

impl Deed {
    pub fn changes_damage(&self) -> bool {
        matches!(self, Self::ModifyDamage(_) | Self::CancelDamage)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Vector {
    Plain(Offset),
    Relative(Box<Relative>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    pub kind: String,
    pub count: Amount,
    pub spread: Offset,
    pub speed: Amount,
    /// Red, green and blue: of the particle, and of what it fades to.
    pub colours: Vec<[Amount; 3]>,
    pub heading: Option<Box<Relative>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    pub shape: BurstShape,
    /// As 0xrrggbb.
    pub colours: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BurstShape {
    Ball,
    LargeBall,
    Star,
    Burst,
    Creeper,
}

/// Built-in: `count` projectiles from each place, at each of the action's destinations if it has any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub kind: String,
    /// What an `item_display` shows.
    pub item: Option<String>,
    pub trail: Option<String>,
    pub count: u32,
    /// Without a destination, `drift` is scaled to it.
    pub speed: Option<f64>,
    pub drift: Offset,
    /// This much speed is added in any direction.
    pub scatter: f64,
    pub gravity: f64,
    pub lifetime_ticks: u64,
    pub is_harmless: bool,
    /// The sequels start only on an entity that it hits, rather than wherever it ends.
    pub needs_a_victim: bool,
    pub guidance: Guidance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guidance {
    None,
    /// It keeps its velocity.
    Steady,
    /// It keeps its velocity, and ends where it was aimed.
    ToTheSpot,
    /// Every 10 ticks it gains this much towards its player, for this long.
    Homing(f64, u64),
    /// It flies straight at its player, until a blow turns it.
    Chasing,
    /// It circles the boss, and then flies outward and down.
    Circling,
}

/// Built-in: what no script can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Routine {
    RaiseShields,
    LinesOfLightning,
    RocketForEachDamager,
    AwaitLanding,
    Rise,
    Hole,
    Chill,
    FindFloor,
    Glide,
    FindPatient,
    Tend,
    DeathSlice,
    HarmlessRay,
    PhotonRay,
    Pillars,
    FrostBoots,
    Raise,
    WatchTheRaised,
    Chant,
    MarkShockwave,
    Shockwave,
    Tornado,
}
